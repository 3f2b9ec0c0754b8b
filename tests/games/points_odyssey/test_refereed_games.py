"""Whole games by the built-in bots, re-scored move by move by the independent referee."""

import copy
import json

import pytest

from tests.games.points_odyssey.matches import BUILT_IN_BOTS, QUICK_BOTS, new_match, transcripts
from tests.games.points_odyssey.referee.book import read_book
from tests.games.points_odyssey.referee.table import rescore

READINGS = {
    "random_homes": True,
    "opening_pool": 3,
    "card_limit": 3,
    "bonuses_expire": True,
    "award_seats": "per_player",
    "connections_count": False,
    "tickets_count_past_landings": False,
    "first_flight_once": True,
    "apply_needs_travel": True,
    "approval_percent": 40,
}


def referee(games, variant="base", settings=None, bots=QUICK_BOTS, **options):
    match = new_match(variants=variant, settings=settings, bots=bots, **options)
    book = read_book(variant, settings)
    return [rescore(json.loads(json.dumps(game)), book) for game in transcripts(match, range(games))]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("variant", ["base", "sprint", "expert", "open-table", "co-op"])
def test_each_variant_at_each_player_count(variant, players):
    tables = referee(6, variant, players=players, seed=players)
    assert [len(table.players) for table in tables] == [players] * 6


@pytest.mark.parametrize("key", READINGS)
def test_each_other_reading(key):
    assert len(referee(8, settings={key: READINGS[key]}, players=5, seed=11)) == 8


def test_all_the_other_readings_together():
    assert len(referee(12, "expert", READINGS, players=4)) == 12


@pytest.mark.parametrize("bot", BUILT_IN_BOTS)
@pytest.mark.parametrize("variant", ["base", "open-table", "co-op"])
def test_each_bot(bot, variant):
    tables = referee(3, variant, bots=bot, players=3)
    assert any(player.routes for table in tables for player in table.players)


def test_co_op_games_that_end_in_each_way():
    endings = set()
    for settings in ({"co_op.meter_limit": 2}, {"co_op.target_vp": 10}, {"co_op.target_vp": 500}):
        for table in referee(3, "co-op", {"co_op.meter_limit": 20} | settings, players=3):
            endings.add("meter" if table.lost else table.win_credit(table.final_scores())[0])
    assert endings == {"meter", 0, 1}


def test_thirty_rounds_run_the_ticket_deck_dry():
    tables = referee(2, settings={"rounds": 30, "ticket_limit": 8})
    assert any(len(table.deck) == 0 for table in tables)


def test_the_command_prints_what_the_referee_accepts(cli):
    lines = cli("replay", "--seed", 5, "--index", 7, "--count", 2, "--json").out.splitlines()
    games = [json.loads(line) for line in lines]
    assert [(game["seed"], game["index"]) for game in games] == [(5, 7), (5, 8)]
    for game in games:
        rescore(game, read_book())


def first(game, kind):
    return next(action for turn in game["turns"] for action in turn["actions"] if action["do"] == kind)


FOULS = {
    "a point too many": lambda game: first(game, "transfer").update(
        amount=first(game, "transfer")["amount"] + 1
    ),
    "a flight to nowhere": lambda game: first(game, "fly").update(airline="delta", via=None, to="MSY"),
    "a ticket from a hand": lambda game: first(game, "draw").update(drawn=game["seats"][0]["tickets"]),
    "an extra Build": lambda game: game["turns"][0]["actions"].extend([{"do": "rest", "bank": "chase"}] * 2),
    "an event twice": lambda game: game["turns"][1].update(event=game["turns"][0]["event"]),
    "a wrong running score": lambda game: game["turns"][20]["after"].update(vp=-1),
    "a missing turn": lambda game: game["turns"].pop(),
    "a wrong final score": lambda game: game["final"][0].update(vp=game["final"][0]["vp"] + 1),
    "a wrong winner": lambda game: game["final"][0].update(win=0.25),
}


@pytest.fixture(scope="module")
def fair_game():
    return transcripts(new_match(bots=QUICK_BOTS), [0])[0]


@pytest.mark.parametrize("foul", FOULS)
def test_the_referee_catches(fair_game, foul):
    game = copy.deepcopy(fair_game)
    rescore(game, read_book())
    FOULS[foul](game)
    with pytest.raises((AssertionError, KeyError)):
        rescore(game, read_book())
