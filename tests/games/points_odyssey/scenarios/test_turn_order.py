"""The four turn orders, and what follows the order of a round and not the seats."""

from collections import Counter

import pytest

from odyssey_sim import replay
from tests.games.points_odyssey.scenarios.stage import BARE

SCORELESS = BARE | {
    "rounds": 4,
    "ticket_limit": 0,
    "start_points.chase": 0,
    "rest_points": 0,
    "card_limit": 1,
}
SCORELESS |= {"award_tickets": 0, "events.free_night.copies": 0}


def rounds_played(**settings):
    game = replay(
        players=3, characters="consultant,nomad,landlord", bots="greedy", settings=SCORELESS | settings
    )
    seats = "".join(str(turn["seat"]) for turn in game["turns"])
    return [seats[start : start + 3] for start in range(0, len(seats), 3)]


@pytest.mark.parametrize(
    ("order", "rounds"),
    [
        ("fixed", ["123", "123", "123", "123"]),
        ("rotate", ["123", "231", "312", "123"]),
        ("snake", ["123", "321", "123", "321"]),
        ("trailing_first", ["123", "321", "321", "321"]),  # all level, so the later seat first
    ],
)
def test_each_order(order, rounds):
    assert rounds_played(turn_order=order) == rounds


def test_trailing_first_reads_the_scores_as_each_round_begins():
    climb = {"owner": "seats.1", "when": "income", "do": "gain_vp", "amount": 2}
    settings = {"seats.2.start_vp": 4, "seats.3.start_vp": 5, "effects.climb": climb}
    assert rounds_played(turn_order="trailing_first", **settings) == ["123", "123", "213", "231"]


@pytest.mark.parametrize("order", ["rotate", "snake", "trailing_first"])
def test_award_tickets_refill_as_a_round_begins_whoever_begins_it(order):
    rich = {f"start_points.{airline}": 500_000 for airline in ("united", "delta", "american")}
    turns = replay(bots="greedy", settings={"turn_order": order, "award_tickets": 1, **rich})["turns"]
    flights = Counter(
        (turn["round"], move["airline"]) for turn in turns for move in turn["actions"] if move["do"] == "fly"
    )
    assert set(flights.values()) == {1}
    assert {number for number, _ in flights} == set(range(1, 11))
