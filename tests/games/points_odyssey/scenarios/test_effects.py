"""The corners of effects that random rules seldom reach. A plain character starts in NYC with 3,000 Chase."""

import pytest

from tests.games.points_odyssey.matches import new_match


def effect(owner, when, do, amount, *conditions, **keys):
    written = {"owner": owner, "when": when, "do": do, "amount": amount, "if": list(conditions)}
    return written | {key.rstrip("_"): value for key, value in keys.items()}


def test_conditions_are_all_read_before_any_effect_acts_but_per_is_read_as_it_acts(new_game):
    effects = {
        "first": effect("seats.1", "income", "gain_vp", 3),
        "too_early": effect("seats.1", "income", "gain_vp", 100, "vp >= 3"),
        "doubles": effect("seats.1", "income", "gain_vp", 1, per="vp"),
    }
    assert new_game(effects=effects).turn().vp() == 3 + 3


def test_a_connections_landing_comes_first_and_the_flight_last_whatever_the_order_written(new_game):
    effects = {
        "flight": effect("seats.1", "flight", "gain_vp", 10, per="vp"),
        "arrival": effect("seats.1", "landing", "gain_vp", 2, "city == WAS", per="vp"),
        "connection": effect("seats.1", "landing", "gain_vp", 1, "city == BOS"),
    }
    game = new_game(effects=effects)
    game.hop("WAS", via="BOS")
    assert game.vp() == 1 + 2 + 30


def test_a_prices_limit_is_spent_only_for_the_copies_whose_conditions_held(new_game):
    toll = effect(
        "everyone", "flight", "price_percent", 50, "owner_leading", by="rival", limit="once_per_game"
    )
    game = new_game(effects={"toll": toll})
    prices = []
    for scores, city in [((0, 1, 0), "BOS"), ((0, 1, 0), "NYC"), ((0, 0, 1), "BOS")]:
        game.set_vp(*scores)
        prices.append(game.turn().flight_price("delta", city))
    assert prices == [7500, 5000, 7500]


def test_the_cap_on_vp_counts_every_payer(new_game):
    raid = effect("seats.1", "income", "take_vp", 500, per="points", from_="rivals")
    assert new_game(effects={"raid": raid}).turn().turn().vp() == 100_000


def test_the_cap_on_points_counts_only_what_moved(new_game):
    game = new_game(effects={"ruin": effect("seats.1", "income", "gain_points", -(10**7), target="chase")})
    game.turn().rest("chase")
    assert game.turn().balances() == {}


def test_there_is_no_event_before_the_first_turn(new_game):
    early = effect("everyone", "round_start", "gain_vp", 1, "event == transfer_bonus_united")
    assert new_game(effects={"early": early}).turn().vp() == 0


def test_no_seat_earns_an_achievement_before_its_first_event(new_game):
    game = new_game(achievements={"resident": {"counts": "cities", "needs": 1, "vp": 3}})
    assert (game.vp(1), game.turn().vp(1), game.vp(2)) == (0, 3, 0)


@pytest.mark.filterwarnings("ignore:--set adds")
@pytest.mark.parametrize("bot", ["greedy", "ticket-chaser", "hotel-hoarder", "planner:budget=10:training=0"])
def test_no_bot_counts_on_points_that_its_trip_will_cost(bot):
    settings = {
        f"effects.{when}": effect("everyone", when, "take_points", 3000, by="rival", from_="actor")
        for when in ("landing", "stay")
    }
    settings |= {"start_points.united": 100_000, "start_points.hyatt": 100_000}
    match = new_match(bots=bot, settings=settings)
    assert match.play(range(20)).usage["effects_fired"].sum() > 20
