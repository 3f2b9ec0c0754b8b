"""The shipped tables, and what happens when someone types in their own."""

import shutil
from itertools import combinations
from math import acos, cos, radians, sin

import numpy as np
import pytest

from odyssey_sim.core.errors import InputError
from odyssey_sim.games.frequent_flyer import GAME
from odyssey_sim.games.frequent_flyer.rules.terms import EFFECTS
from odyssey_sim.rules.rulesets import load_ruleset
from tests.games.frequent_flyer.scenes import BASE, CITIES, match, number

# Each city's main airport, from the airportsdata package.
AIRPORTS = {
    "atlanta": (33.637, -84.428),
    "boston": (42.363, -71.006),
    "charlotte": (35.213, -80.951),
    "chicago": (41.977, -87.908),
    "dallas": (32.897, -97.038),
    "denver": (39.862, -104.673),
    "detroit": (42.212, -83.353),
    "houston": (29.984, -95.341),
    "las_vegas": (36.08, -115.152),
    "los_angeles": (33.942, -118.408),
    "memphis": (35.042, -89.977),
    "miami": (25.795, -80.29),
    "minneapolis": (44.882, -93.222),
    "new_york": (40.64, -73.779),
    "orlando": (28.429, -81.309),
    "philadelphia": (39.872, -75.241),
    "phoenix": (33.434, -112.012),
    "san_francisco": (37.619, -122.375),
    "seattle": (47.45, -122.312),
    "washington": (38.947, -77.46),
}
EARTH_RADIUS = 3958.8


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(GAME.data_folder, tmp_path / "mine")


def retype(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_cities_are_numbered_in_alphabetical_order():
    assert sorted(AIRPORTS) == CITIES


def test_the_chart_is_great_circle_distances_to_the_nearest_100():
    for a, b in combinations(CITIES, 2):
        north, east, other_north, other_east = map(radians, (*AIRPORTS[a], *AIRPORTS[b]))
        angle = acos(sin(north) * sin(other_north) + cos(north) * cos(other_north) * cos(east - other_east))
        assert BASE.flights[f"{a}-{b}"].miles == round(EARTH_RADIUS * angle, -2)


@pytest.mark.parametrize(
    ("a", "b", "spaces", "icons"),
    [
        ("denver", "san_francisco", 13, [4, 8, 12]),
        ("atlanta", "miami", 8, [4]),
        ("boston", "new_york", 3, []),
    ],
)
def test_the_board_follows_from_the_chart(a, b, spaces, icons):
    flights = match().packed_rules.flights
    for flight in (flights[number(a), number(b)], flights[number(b), number(a)]):
        assert (flight.spaces, np.flatnonzero(flight.icons).tolist()) == (spaces, icons)


def test_the_cards_use_every_effect():
    assert {card.effect for deck in BASE.decks for card in deck.values()} == set(EFFECTS) - {"none"}


def test_first_class_cards_are_better_on_average():
    def mean(deck, signs):
        total = sum(card.copies * max(card.amount, 1) * signs.get(card.effect, 0) for card in deck.values())
        return total / sum(card.copies for card in deck.values())

    for signs in (
        {"gain_miles": 1, "lose_miles": -1},
        {"move_forward": 1},
        {"roll_again": 1, "lose_turn": -1},
    ):
        assert mean(BASE.first_class_cards, signs) > mean(BASE.coach_cards, signs)


@pytest.mark.parametrize(("typed", "icons"), [("3 7", [3, 7]), ("0", []), ("", [4, 8])])
def test_a_real_board_can_be_typed_in(folder, typed, icons):
    retype(folder / "flights.csv", "denver,san_francisco,1000,,", f"denver,san_francisco,967,9,{typed}")
    rules = GAME.engine.pack(load_ruleset(GAME, data=folder).rules)
    flight = rules.flights[number("denver"), number("san_francisco")]
    assert (flight.miles, flight.spaces, np.flatnonzero(flight.icons).tolist()) == (967, 9, icons)


def test_die_numbers_decide_the_order_of_cities_and_rows_do_not():
    swapped = load_ruleset(GAME, settings={"cities.atlanta.number": 2, "cities.boston.number": 1})
    assert GAME.characters(swapped.rules)[:3] == ["boston", "atlanta", "charlotte"]


def test_twice_the_content_plays(folder, cli):
    towns = [f"town_{each}" for each in range(1, 41)]
    cities = [f"{town},{each}," for each, town in enumerate(towns, start=1)]
    flights = [f"{a},{b},{100 * (each % 54)},," for each, (a, b) in enumerate(combinations(towns, 2))]
    cards = [f"card_{each},,1,go_to_city,,{towns[each % 40]}" for each in range(90)]
    for name, rows in (
        ("cities", cities),
        ("flights", flights),
        ("coach_cards", cards),
        ("first_class_cards", cards),
    ):
        path = folder / f"{name}.csv"
        path.write_text("\n".join([path.read_text().splitlines()[0], *rows]))
    run = cli(
        "run", "--game", GAME.id, "--data", folder, "--set", "cities_to_visit=40", "--games", 200, "--json"
    )
    (cell,) = run.json["cells"]
    assert list(cell["characters"]) == towns
    assert cell["measures"]["turn_limit_reached"]["mean"] == 0
    assert cell["measures"]["rounds"]["mean"] >= 40


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cities_to_visit": 21}, "cities_to_visit: cannot be 21 when there are only 20 cities"),
        ({"cities.boston.number": 1}, "1 is already the number of atlanta"),
        ({"cities.boston.number": 25}, "20 cities must be numbered 1 to 20"),
        ({"cities.reno.number": 21}, "there is none for atlanta-reno, .* and 15 more"),
        ({"cities.san-jose.number": 21}, "write 'san_jose'"),
        ({"cities.none.number": 21}, "reserved word"),
        ({"flights.boston-atlanta.miles": 900}, "already listed, as atlanta-boston"),
        ({"flights.boston-boston.miles": 900}, "two different cities"),
        ({"flights.boston-denvr.miles": 900}, "Did you mean 'denver'"),
        ({"flights.atlanta-miami.icons": "2 8"}, "short of the destination, which is space 8"),
        ({"board.miles_per_space": 10}, "270 spaces, and the most is 255"),
        ({"coach_cards.tailwind.copies": 250}, "add up to 291"),
        ({"coach_cards.tailwind.amount": -3}, "must be from 0"),
        ({"coach_cards.tailwind.city": "denver"}, "move_forward takes no city"),
        ({"coach_cards.free_upgrade.amount": 2}, "upgrade takes no amount"),
        ({"coach_cards.new.effect": "go_to_city"}, "go_to_city needs a city"),
        ({"coach_cards.new.effect": "gain_miles"}, "gain_miles needs an amount"),
        ({"coach_cards.tailwind.effect": "move_back"}, "unknown effect"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        load_ruleset(GAME, settings=settings)


def test_a_mistake_in_a_table_names_the_file_and_the_row(folder):
    retype(folder / "coach_cards.csv", "5000,memphis", "5000,memfis")
    with pytest.raises(InputError, match=r"coach_cards.csv, row 17.*Did you mean 'memphis'"):
        load_ruleset(GAME, data=folder)
