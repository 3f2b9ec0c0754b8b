"""Generated effects, turn orders, seat bonuses and achievements, re-scored by the referee."""

import os
from copy import deepcopy

import pytest

from tests.games.points_odyssey.generated_mechanics import mechanics
from tests.games.points_odyssey.matches import BUILT_IN_BOTS, QUICK_BOTS, new_match, transcripts
from tests.games.points_odyssey.quoting_bot import QuotingBot
from tests.games.points_odyssey.referee.book import DATA, read_book
from tests.games.points_odyssey.referee.table import rescore

pytestmark = pytest.mark.filterwarnings("ignore:--set adds")

RULE_SETS = int(os.environ.get("RULE_SETS", "30"))
BOTS = [f"{bot}:budget=10:depth=3" if bot == "planner" else bot for bot in BUILT_IN_BOTS]
RECIPES = sorted(path.stem for path in (DATA / "cookbook").glob("*.toml"))


@pytest.mark.parametrize("seed", range(RULE_SETS))
def test_the_referee_agrees_with_every_bots_games(seed):
    settings, players = mechanics(seed)
    bots = (BOTS * 2)[seed % len(BOTS) :][:players]
    (game,) = transcripts(new_match(settings=settings, players=players, bots=bots, seed=seed), [0])
    assert len(rescore(game, read_book(settings=settings)).players) == players


def test_the_kit_lists_the_trips_that_are_open_with_their_prices_and_their_vp():
    trips = 0
    for seed in range(RULE_SETS, RULE_SETS * 4 // 3):
        settings, players = mechanics(seed)
        bot = QuotingBot(new_match(settings=settings, players=players, bots="random", seed=seed))
        (game,) = transcripts(bot.match, [0])
        assert bot.bookings == rescore(game, read_book(settings=settings), list_trips=True).bookings, seed
        trips += len(bot.bookings)
    assert trips > RULE_SETS


@pytest.mark.parametrize("players", [3, 6])
def test_the_whole_cookbook_at_once(players):
    stack = "+".join(RECIPES)
    tables = [
        rescore(game, read_book(stack))
        for game in transcripts(new_match(variants=stack, players=players, bots=QUICK_BOTS), range(2))
    ]
    assert all(table.effects.fired for table in tables)


PLAYED = {
    "turn_order": "snake",
    "seats.2.start_vp": 2,
    "seats.3.start_points.amex": 4000,
    "achievements.tourist": {"counts": "cities", "needs": 4, "vp": 3},
    "effects.toll": {"owner": "seats.1", "when": "landing", "by": "rival", "if": ["hub"], "do": "take_vp"},
    "effects.toll.amount": 1,
    "effects.toll.from": "actor",
    "effects.toll.limit": "once_per_round",
    "effects.sale": {"owner": "everyone", "when": "ticket", "do": "price_percent", "amount": -20},
    "effects.sale.lasts": "until_used",
}
MISREADINGS = {
    "turn_order": "rotate",
    "seats.2.start_vp": 3,
    "seats.3.start_points.amex": 4001,
    "achievements.tourist.counts": "flights",
    "effects.toll.owner": "seats.2",
    "effects.toll.when": "flight",
    "effects.toll.by": "anyone",
    "effects.toll.if": ["not hub"],
    "effects.toll.do": "gain_vp",
    "effects.toll.per": "cards",
    "effects.toll.to": "last",
    "effects.toll.from": "leader",
    "effects.toll.limit": "once_per_turn",
    "effects.sale.amount": -21,
    "effects.sale.target": "stays",
    "effects.sale.lasts": "game",
    "effects.sale.enabled": False,
    "effects.strike": {"owner": "everyone", "when": "flight", "do": "block", "target": "delta"},
}


@pytest.fixture(scope="module")
def fair_game():
    (game,) = transcripts(new_match(settings=PLAYED, bots="greedy"), [0])
    rescore(game, read_book(settings=PLAYED))
    return game


@pytest.mark.parametrize("key", MISREADINGS)
def test_the_referee_catches_a_game_played_by_other_rules(fair_game, key):
    with pytest.raises(AssertionError):
        rescore(fair_game, read_book(settings=PLAYED | {key: MISREADINGS[key]}))


def test_the_referee_catches_a_firing_that_a_replay_leaves_out(fair_game):
    game = deepcopy(fair_game)
    game["effects"].pop()
    with pytest.raises(AssertionError, match="due but not told"):
        rescore(game, read_book(settings=PLAYED))


def test_an_effect_counts_one_brands_nights():
    loyalty = {"owner": "everyone", "when": "game_end", "do": "gain_vp", "amount": 7, "brand": "hyatt"}
    settings = {
        "effects.loyalty": loyalty | {"per": "brand_nights"},
        "effects.regular": loyalty | {"if": ["brand_nights >= 2"], "amount": 1},
        "stay_price_percent": 10,
    }
    (game,) = transcripts(new_match(settings=settings, bots="hotel-hoarder"), [0])
    rescore(game, read_book(settings=settings))
    for key, value in (("loyalty.brand", "hilton"), ("loyalty.per", "nights"), ("regular.brand", "hilton")):
        with pytest.raises(AssertionError):
            rescore(game, read_book(settings=settings | {f"effects.{key}": value}))
