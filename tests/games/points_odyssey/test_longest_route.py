import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odyssey_sim.compiler.records import new
from odyssey_sim.games.points_odyssey.engine.longest_route import longest_route
from odyssey_sim.games.points_odyssey.engine.state import Player, RouteSearch
from odyssey_sim.games.points_odyssey.rules.limits import MAX_CITIES
from tests.games.points_odyssey.referee.book import read_book
from tests.games.points_odyssey.referee.traveller import longest_walk


def engine_length(routes):
    player = new(Player)
    player.distinct_routes = len(routes)
    for a, b in routes:
        player.flown[a] |= 1 << b
        player.flown[b] |= 1 << a
    return longest_route(new(RouteSearch), player, MAX_CITIES)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 10)), min_size=4, max_size=16))
def test_it_matches_exhaustive_search_on_any_connected_map(steps):
    cities, routes = [0], set()
    for known, city in steps:
        start = cities[known % len(cities)]
        if start != city:
            routes.add(frozenset((start, city)))
            cities.append(city)
    assert engine_length(routes) == longest_walk(routes)


def test_it_matches_exhaustive_search_on_journeys_over_the_board():
    book, dice = read_book(), random.Random(1)
    number = list(book["cities"]).index
    board = [frozenset(map(number, route)) for route in book["routes"]]
    for _ in range(60):
        journey = [dice.randrange(16)]
        for _ in range(dice.randint(10, 26)):
            journey += dice.choice([route for route in board if journey[-1] in route]) - {journey[-1]}
        routes = set(map(frozenset, pairwise(journey)))
        assert engine_length(routes) == longest_walk(routes)


def ring(size, start=0):
    return [(start + n, start + (n + 1) % size) for n in range(size)]


# Thirty rounds allow sixty legs, and these maps make a search over walks explode.
@pytest.mark.parametrize(
    ("routes", "length"),
    [
        # Every city has an even number of routes, so one walk covers all 55.
        (list(combinations(range(11), 2)), 55),
        # All ten are odd: two end the walk, and the other eight lose a route between each pair.
        (list(combinations(range(10), 2)), 45 - 4),
        # Two rings of 17 joined by rungs: 34 odd cities, and 16 of the rungs are left out.
        (ring(17) + ring(17, 17) + [(n, 17 + n) for n in range(17)], 51 - 16),
        # A star: in by one arm and out by another.
        ([(0, n) for n in range(1, 31)], 2),
        # A ring of 20 with a spur at each city: one spur, the ring but for one route, and another spur.
        (ring(20) + [(n, 20 + n) for n in range(20)], 21),
        # Three hubs joined to 10 cities: a walk passes each city once, or uses its third route as an end.
        ([(hub, city) for hub in range(3) for city in range(3, 13)], 2 * 10 + 2),
    ],
    ids=["complete-11", "complete-10", "prism", "star", "spurs", "three-hubs"],
)
def test_the_worst_maps_of_a_long_game(routes, length):
    assert engine_length(routes) == length
