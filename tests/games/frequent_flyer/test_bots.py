"""Each bot does what its name says, and the kit's helpers give the values that they promise."""

from pathlib import Path

import numpy as np
import pytest

from odyssey_sim.compiler.records import new
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.frequent_flyer import GAME, kit, starter_bot
from odyssey_sim.games.frequent_flyer.rules.terms import REDEMPTIONS
from tests.games.frequent_flyer.scenes import CITIES, NO_CARDS, all_but, match, measure, number, scene

STARTER = str(Path(starter_bot.__file__))
RIVALS = ["random", "miser", "upgrader", "jet-setter"]


def purchases(bot, settings=None):
    played = match(bot, settings=settings)
    outcomes = played.play(np.arange(300)).outcomes
    return {name: measure(played, outcomes, f"redemptions.{name}").sum() for name in REDEMPTIONS}


def win_rate(bot, rival, variant="base"):
    outcomes = match(f"{bot},{rival}", 2, variant).play(np.arange(10_000)).outcomes
    return outcomes.win[outcomes.bot == 0].mean() / WHOLE_WIN


@pytest.mark.parametrize(
    ("bot", "bought"),
    [
        ("miser", set()),
        ("upgrader", {"upgrade"}),
        ("jet-setter", {"automatic_flight"}),
        ("random", set(REDEMPTIONS)),
        (STARTER, {"choose_city", "upgrade"}),
    ],
    ids=["miser", "upgrader", "jet-setter", "random", "starter"],
)
def test_what_each_bot_buys(bot, bought):
    assert {name for name, count in purchases(bot, {"start_miles": 20_000}).items() if count} == bought


@pytest.mark.parametrize("redemption", REDEMPTIONS)
def test_greedy_buys_more_of_what_gets_cheaper_and_none_of_what_is_off(redemption):
    changes = ({"enabled": False}, {"price": 10_000}, {"price": 2000})
    off, dear, cheap = (
        purchases("greedy", {f"redemptions.{redemption}": each})[redemption] for each in changes
    )
    assert 0 == off < dear < cheap


@pytest.mark.parametrize("variant", ["base", "express-5", "express-10", "extended"])
@pytest.mark.parametrize("rival", RIVALS)
def test_greedy_beats_the_rest(rival, variant):
    assert win_rate("greedy", rival, variant) > 0.52  # four standard errors above even


def test_each_rung_of_the_ladder_beats_the_one_below():
    assert all(win_rate(bot, below) > 0.52 for below, bot in zip(GAME.ladder, GAME.ladder[1:], strict=False))


@pytest.mark.parametrize("bot", ["greedy", *RIVALS, STARTER], ids=["greedy", *RIVALS, "starter"])
@pytest.mark.parametrize(
    "settings",
    [
        {f"redemptions.{name}.price": 0 for name in REDEMPTIONS} | {"visits_per_city": 3},
        {"cities_to_visit": 2, "straight_home": False, "start_miles": 100_000, "board.icon_spacing": 1},
    ],
    ids=["all free", "two cities"],
)
def test_bots_finish_games_under_odd_rules(bot, settings):
    odd = match(bot, settings=settings)
    assert not measure(odd, odd.play(np.arange(200)).outcomes, "turn_limit_reached").any()


def standing(at, visited, variant="base"):
    """Rules, table and seat for a player from Boston who has just flown a space out of `at`."""
    rules = match(variant=variant, settings=NO_CARDS).packed_rules
    table, me = new(kit.Table), new(kit.Seat)
    table.players[0] = scene(at=at, visited=visited, rolls=["seattle"], moves=[1], variant=variant).player
    return rules, table, me


def test_the_kit_measures_the_flight_under_way():
    rules, table, _ = standing("denver", ["denver"])  # 1,000 miles from Seattle: 13 spaces
    player = table.players[0]
    assert (kit.spaces_left(rules, player), kit.flights_needed(rules, player)) == (12, 19)
    assert kit.turns_to_land(rules, player) == pytest.approx(1.05**11)
    assert kit.upgrade_saving(rules, player) == pytest.approx(1.05**11 - 1.05**5)


def test_nearest_and_farthest_look_at_open_cities_only():
    rules, table, _ = standing("atlanta", all_but("boston", "miami", "denver", "seattle"))
    player = table.players[0]
    assert CITIES[kit.nearest_city(rules, player)] == "miami"
    assert CITIES[kit.farthest_city(rules, player)] == "seattle"


def test_city_costs_follow_the_checklist_as_it_changes():
    rules, table, me = standing("atlanta", ["atlanta"])
    kit.rate_cities(rules, table, me, 0.0, 1.0, 0.0)
    _, later, _ = standing("atlanta", all_but("boston", "miami", "seattle"))
    kit.rate_cities(rules, later, me, 0.0, 1.0, 0.0)
    to_open_cities = rules.flight_turns[:, [number("miami"), number("seattle")]]
    assert me.scratch.city_costs == pytest.approx(to_open_cities.mean(axis=1))


def test_rolling_costs_the_mean_over_the_faces_of_the_die():
    rules, table, me = standing("atlanta", all_but("boston", "miami", "seattle"))
    miami, seattle = (rules.flight_turns[number("atlanta"), number(city)] for city in ("miami", "seattle"))
    assert kit.best_city(rules, table, me, False) == (number("miami"), miami)
    assert kit.rolling_cost(rules, table, me, miami) == pytest.approx((19 * miami + seattle) / 20)
