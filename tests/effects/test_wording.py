"""An effect's printed wording, and the places that show it."""

from pathlib import Path

import pytest

import odyssey_sim
from tests.effects.written import variant

TOLL = {"owner": "characters.landlord", "when": "landing", "by": "rival", "if": ["owner_stayed_here"]}
OWN_TEXT = "<b>Toll</b> {amount} [red]& more[/red]"


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        (
            TOLL | {"limit": "once_per_round"},
            "When a rival lands, if you have stayed in that city, you gain 1 VP. Once per round.",
        ),
        (
            {"when": "game_end", "if": "home"},
            "At the end of the game, if your current city is your home, you",
        ),
        ({"when": "landing", "if": "city == SEA"}, "if the city is Seattle"),
        (
            {"owner": "table", "when": "round_end", "if": "round == 5", "to": "everyone"},
            "round, if the round",
        ),
        ({"per": "brand_nights", "brand": "hyatt"}, "you gain 1 VP for each night with Hyatt"),
        ({"if": ["brand_nights >= 2"], "brand": "hilton"}, "if you have at least 2 nights with Hilton"),
        ({"when": "game_end", "per": "3 cities"}, "you gain 1 VP for every 3 cities"),
        ({"amount": -2, "if": ["not trailing"]}, "unless you are in last place, you lose 2 VP."),
        ({"when": "flight", "do": "price_percent", "amount": -25}, "You pay 25% less for a flight."),
        ({"owner": "table", "when": "stay", "limit": "once_per_game"}, "Once per game, for the whole table."),
        ({"do": "block", "amount": None, "target": "delta", "to": "everyone"}, "until the round ends."),
    ],
)
def test_rules_show_words_it_as_a_card_would(cli, effect, sentence):
    assert sentence in " ".join(cli("rules", "show", "effects", "--variant", variant(effect)).out.split())


def test_the_designers_own_text_stays_text_everywhere(cli):
    path = variant({"text": OWN_TEXT})
    for command in (["rules", "show", "effects"], ["replay"], ["run", "--games", 6]):
        assert OWN_TEXT in " ".join(cli(*command, "--variant", path).out.split())
    assert cli("replay", "--variant", path, "--html", "game.html").code == 0
    odyssey_sim.simulate(variants=path, games=6, jobs=1, out="saved")
    assert cli("report", "saved", "--out", "report.html").code == 0
    for page in ("game.html", "report.html"):
        text = Path(page).read_text(encoding="utf-8")
        assert "{amount} [red]" in text and "<b>Toll" not in text
