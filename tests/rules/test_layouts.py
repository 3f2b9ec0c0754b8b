"""Tables as people lay them out."""

import pytest

import odyssey_sim
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME, Folder, as_csv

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


SHARED_MAP = """City A,City B,Distance,Color
Vancouver,Calgary,3,X
Vancouver,Seattle,1,X
Vancouver,Seattle,1,X
Seattle,Helena,6,Y
Portland,Salt Lake City,6,B
New York,Boston,2,Y
New York,Boston,2,R
"""


def test_a_map_from_another_game_gets_one_list_of_what_it_lacks(folder):
    folder.write("routes.csv", SHARED_MAP)
    assert [line.strip() for line in folder.error().splitlines()] == [
        "2 problems in the rules:",
        "routes.csv: the rules have no city for 5 names: Vancouver, Calgary, Helena, Portland, "
        "Salt Lake City. Add them, or correct them.",
        "routes.csv, row 1: no column 'miles' or 'airlines'. Add them, or rename 'Distance' or 'Color'.",
    ]


def test_a_double_route_is_one_route(folder):
    folder.replace("routes.csv", "a,b,", "City A,City B,")
    folder.append("routes.csv", "ATL,BOS,12500,delta\nBOS,ATL,12500,delta united")
    rules = folder.rules()
    assert (len(rules.routes), rules.routes["ATL-BOS"].airlines) == (46, ["delta", "united"])


def test_a_column_with_a_default_may_be_left_out(folder):
    folder.write("cities.csv", as_csv(row[:4] for row in folder.rows("cities.csv")))
    folder.write("hotels.csv", as_csv([*row[:2], *row[3:]] for row in folder.rows("hotels.csv")))
    rules = folder.rules()
    assert {(city.coast, city.hub) for city in rules.cities.values()} == {("none", False)}
    assert rules.hotels["NYC-hyatt"].model_dump() == {"name": "", "points": 45_000, "vp": 4}


def test_cities_need_no_ids(folder):
    names = {key: city.name for key, city in PRINTED.cities.items()}
    folder.write("cities.csv", as_csv(row[1:] for row in folder.rows("cities.csv")))
    for table in ("routes.csv", "hotels.csv", "tickets.csv", "characters.csv"):
        folder.write(table, as_csv([names.get(cell, cell) for cell in row] for row in folder.rows(table)))
    rules = folder.rules()
    assert list(rules.cities.values()) == list(PRINTED.cities.values())
    assert (rules.tickets["NEW_YORK-LOS_ANGELES"].vp, rules.characters["consultant"].home) == (11, "NEW_YORK")


def test_prices_on_another_scale_are_questioned(tmp_path, cli):
    folder = Folder(tmp_path)
    header, *rows = folder.rows("routes.csv")
    folder.write(
        "routes.csv", as_csv([header, *([a, b, 1 + n % 6, c] for n, (a, b, _, c) in enumerate(rows))])
    )
    question = "46 values of routes.*.miles are 1 to 6, while hotels.*.points is about 32,000"
    assert question in cli("rules", "check", folder.path).err
    assert question in odyssey_sim.simulate(data=folder.path, games=12, jobs=1).findings[-1]


def test_one_price_on_another_scale_is_questioned_in_its_row(flyer, cli):
    flyer.replace("flights.csv", "boston,900", "boston,9")
    assert "flights.csv, row 2 (atlanta-boston), miles: it is 9," in cli("rules", "check", flyer.path).err
