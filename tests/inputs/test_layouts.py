"""Tables as people lay them out."""

import pytest

import odyssey_sim
from odyssey_sim.contract.registry import get_game
from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.rulesets import load_ruleset
from tests.inputs.folders import GAME, Folder, as_csv

PRINTED = load_ruleset(GAME).rules


@pytest.fixture
def flyer(tmp_path):
    return Folder(tmp_path / "flyer", get_game("frequent-flyer"))


def with_column(folder, name, heading, *cells):
    header, *rows = folder.rows(name)
    padded = [*cells, *[""] * len(rows)]
    folder.write(
        name, as_csv([[*header, heading], *([*row, cell] for row, cell in zip(rows, padded, strict=False))])
    )


def test_numbered_ids_are_no_comments(flyer):
    deck = list(flyer.rules().coach_cards.values())
    header, *rows = flyer.rows("coach_cards.csv")
    numbered = [[f"#{number}", *row[1:]] for number, row in enumerate(rows, 1)]
    flyer.write("coach_cards.csv", as_csv([header, *numbered, ["# #99", *rows[0][1:]]]))
    assert list(flyer.rules().coach_cards.values()) == deck
    for unsure in ([numbered[0], *rows[1:]], [[f"#{row[0]}", *row[1:]] for row in rows]):
        flyer.write("coach_cards.csv", as_csv([header, *unsure]))
        assert "look like a comment" in flyer.error()


def test_a_row_is_struck_out_at_its_name_too(folder):
    folder.write("cards.csv", as_csv([[row[1], row[0], *row[2:]] for row in folder.rows("cards.csv")]))
    folder.replace("cards.csv", "Sapphire Reserve", "# Sapphire Reserve")
    assert PRINTED.cards.keys() - folder.rules().cards.keys() == {"sapphire_reserve"}
    folder.replace("cards.csv", "# Sapphire", "#1 Sapphire")
    assert "look like a comment" in folder.error()


@pytest.mark.parametrize("heading", ["Qty", "Count"])
def test_a_deck_needs_no_ids_and_may_count_by_another_name(flyer, heading):
    deck = list(flyer.rules().coach_cards.values())
    rows = [row[1:] for row in flyer.rows("coach_cards.csv")]
    flyer.write("coach_cards.csv", as_csv([*rows, ["Grand total", "30"]]).replace("copies", heading))
    assert list(flyer.rules().coach_cards.values()) == deck


@pytest.mark.parametrize("heading", ["# in deck", "Qty"])
def test_tickets_have_copies(folder, heading):
    with_column(folder, "tickets.csv", heading, "3", "0")
    assert list(folder.rules().ticket_deck)[:4] == ["NYC-LAX", "NYC-LAX#2", "NYC-LAX#3", "BOS-DEN"]


def test_copies_are_dealt_and_counted_as_one_ticket(folder):
    folder.write("tickets.csv", "origin,destination,vp,penalty,qty\nNYC,BOS,5,1,20\nBOS,NYC,5,1,10\n")
    result = odyssey_sim.simulate(data=folder.path, games=600, players=3)
    kept = result.tickets.set_index("ticket").kept_per_game
    assert list(kept.index) == ["NYC-BOS", "BOS-NYC"]
    assert kept["NYC-BOS"] > kept["BOS-NYC"] > 1
    game = odyssey_sim.new_game(data=folder.path, players=3, bots=["human", "greedy", "greedy"])
    game.play(game.legal_moves()[0])
    assert len(game.view()["tickets"]) == 2
    many = {f"tickets.{key}.copies": 4 for key in PRINTED.tickets}
    with pytest.raises(InputError, match="160 cards"):
        load_ruleset(GAME, settings=many)


def test_other_headings_and_names_for_ids(folder):
    names = {key: city.name for key, city in PRINTED.cities.items()}
    rows = [[names.get(cell, cell) for cell in row] for row in folder.rows("tickets.csv")[1:]]
    folder.write("tickets.csv", as_csv([["From", "To", "Points", "Penalty"], *rows]))
    folder.replace("characters.csv", "NYC,freedom_unlimited", "new york,Freedom Unlimited")
    assert folder.rules() == PRINTED


def test_a_route_may_have_a_row_for_each_airline(folder):
    header, *rows = folder.rows("routes.csv")
    folder.write(
        "routes.csv", as_csv([header, *([*row[:3], each] for row in rows for each in row[3].split())])
    )
    assert folder.rules() == PRINTED
    folder.append("routes.csv", "ATL,BOS,9000,united")
    assert "share its figures" in folder.error()


def test_a_column_may_hold_a_skill(folder):
    with_column(folder, "characters.csv", "income_vp", "1", "3")
    with_column(folder, "characters.csv", "start_points.citi", "5,000")
    characters = folder.rules().characters
    assert [each.income_vp for each in characters.values()] == [1, 3, 0, 0, 0, 2]
    assert characters["consultant"].start_points == {"citi": 5000}


def test_rules_check_lists_what_it_skipped(folder, cli):
    with_column(folder, "tickets.csv", "# of playtests", "4")
    folder.append("tickets.csv", "# BOS,LAX,9,3\nTotal,,400,")
    skipped = "\n".join(cli("rules", "check", folder.path, "--json").json["skipped"])
    assert all(
        each in skipped for each in ("column '# of playtests'", "row 42: '# BOS LAX", "row 43: 'Total")
    )
    assert "row 42" in cli("rules", "check", folder.path).out


def test_one_city_too_many_is_blamed_on_what_added_it(folder, tmp_path):
    city = "{ name = 'X', latitude = 40, longitude = -90 }"
    (tmp_path / "big.toml").write_text("".join(f"cities.C{number} = {city}\n" for number in range(25)))
    assert "big.toml, cities: has 41 entries" in folder.error(tmp_path / "big.toml")
