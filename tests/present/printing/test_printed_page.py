import re
from pathlib import Path

import pytest

import odyssey_sim
from tests.present.test_page import Page

EXAMPLES = Path(__file__).parents[3] / "docs/examples"


@pytest.fixture
def printed(tmp_path):
    def page(**options):
        page = Page(odyssey_sim.print_rules(tmp_path / "print.html", **options).read_text())
        page.cards = [each["data-key"] for tag, each in page.tags if tag == "article"]
        return page

    return page


def test_the_whole_game_is_printed_with_the_variants_figures(printed):
    page = printed(
        variant="sprint", settings={"routes.ATL-BOS.miles": 11111, "hotels.NYC-hyatt.points": 1000}
    )
    assert len(page.cards) == 6 + 12 + 40 + 24 + 10
    assert "A game has 4 rounds." in page.text
    assert "Deal each player 2 tickets, those nearest home among the top 5. Keep 1" in page.text
    assert page.text.count("11,111") == 2  # on the map, and among the routes
    assert "Park Hyatt New York1,00047508" in page.text  # 75% of the price, and twice the VP
    assert all(address.startswith("data:") for address in page.addresses)


def test_a_deck_has_all_its_copies(printed):
    assert len(printed(game="frequent-flyer").cards) == 45 + 25


def test_only_what_changed(printed):
    changes = {"characters.executive.income_vp": 0, "events.road_trip.copies": 3, "tickets.NYC-LAX.copies": 0}
    page = printed(settings=changes, changed=True)
    assert page.cards == ["characters.executive", "events.road_trip", "events.road_trip"]
    assert "Leave out the ticket from New York to Los Angeles." in page.text
    assert "The map" not in page.text and "Each turn" not in page.text
    assert "The map" in printed(settings={"routes.ATL-BOS.miles": 100}, changed=True).text


def test_what_differs_by_player_count_says_whom_it_is_for(printed):
    changes = {"by_players.3.characters.nomad.new_city_vp": 7}
    page = printed(settings=changes)
    assert page.cards.count("characters.nomad") == 2
    assert re.search(r"(?s)Scores 7 VP.*?3 players.*Scores 3 VP for each new.*?4, 5 and 6 players", page.text)
    assert "Scores 7 VP" not in printed(settings=changes, players=4).text


def test_an_effect_without_a_card_is_in_the_summary(printed):
    rule = {"owner": "everyone", "when": "game_end", "do": "gain_vp", "amount": 17}
    assert (
        "Each player: At the end of the game, you gain 17 VP." in printed(settings={"effects.x": rule}).text
    )


def test_a_game_in_one_file_prints_its_numbers(printed):
    assert re.search(
        r"(?i)score that wins\s*50", printed(game=EXAMPLES / "pig.py", settings={"goal": 50}).text
    )


def test_names_stay_text(printed):
    names = ("cities.ATL", "brands.hyatt", "airlines.delta", "banks.chase", "hotels.NYC-hyatt", "cards.bilt")
    page = printed(settings={f"{key}.name": "<img src=x>{0}" for key in names})
    assert "img" not in dict(page.tags)
    assert page.text.count("<img src=x>{0}") > len(names)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--changed"], "those of the printed game"), (["--out", "cards.pdf"], "print it from your browser")],
)
def test_mistakes_are_named(cli, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    finished = cli("rules", "print", *options)
    assert finished.code == 2 and message in finished.err
    assert not list(tmp_path.iterdir())


@pytest.mark.costly
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_takes_one_page_and_no_card_overflows(browser, tmp_path, paper):
    wordy = {
        "owner": "characters.family",
        "when": "income",
        "do": "gain_vp",
        "amount": 1,
        "text": "Mow it. " * 12,
    }
    changes = {f"effects.chore{at}": wordy for at in range(4)} | {"cards.bilt.name": "Wide Warm Meadow " * 3}
    path = odyssey_sim.print_rules(
        tmp_path / "print.html", variant="second-edition", players=6, settings=changes
    )
    page = browser.new_page()
    page.goto(path.as_uri())
    overflowing = (
        "parts => parts.filter(each => each.scrollHeight > each.clientHeight + 1).map(e => e.innerText)"
    )
    assert page.eval_on_selector_all(".component, .component-head", overflowing) == []
    card = page.locator(".component").first.bounding_box()
    assert [round(card[side] / 96 * 25.4) for side in ("width", "height")] == [63, 88]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4 + 11  # 92 cards, nine to a page
    page.close()
