"""Bots answer effects, and studies reach their keys."""

import pytest

import odyssey_sim
from tests.effects.written import variant

BOTS = ["greedy", "hotel-hoarder", "planner:budget=10:training=0"]
LANDLORDS = {"owner": "characters.landlord", "amount": 3}
FEW = {"games": 60, "jobs": 1}


def firings(effect, bot):
    result = odyssey_sim.simulate(variants=variant(effect), bots=bot, games=12, jobs=1)
    return result.effects.per_game.iloc[0]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    "move",
    [
        {"when": "landing", "if": ["city == DEN"]},
        {"when": "flight", "if": ["airline == delta"]},
        {"when": "flight", "if": ["route == nonstop"]},
        {"when": "stay", "if": ["brand == hyatt"]},
    ],
)
def test_a_bot_seeks_a_move_that_pays_and_shuns_one_that_charges(bot, move):
    assert firings(move | {"amount": 15}, bot) > firings(move | {"amount": 1}, bot)
    assert firings(move | {"amount": -400}, bot) == 0


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("aim", [{"target": "united"}, {"target": "DEN"}, {"when": "stay"}])
def test_a_bot_follows_a_price(bot, aim):
    price = {"when": "flight", "do": "price_percent"} | aim
    assert firings(price | {"amount": -90}, bot) > 1.5 * firings(price | {"amount": 300}, bot)


def test_a_bot_does_not_fear_for_points_that_it_has_not_got():
    fine = {
        "when": "flight",
        "do": "gain_points",
        "target": "united",
        "amount": -(10**6),
        "if": "airline == delta",
    }
    assert firings(fine, "greedy") > 5


def test_set_and_sweep_reach_an_amount():
    path = variant({"owner": "seats.1", "when": "game_end"})
    low, high = (
        odyssey_sim.simulate(variants=path, settings={"effects.mine.amount": amount}, **FEW).seats
        for amount in (1, 401)
    )
    assert high.mean_vp[0] - low.mean_vp[0] == pytest.approx(400)
    swept = odyssey_sim.sweep({"effects.mine.amount": [1, 401]}, variants=path, **FEW).seat_sweep
    assert list(swept[swept.seat == 1].win_rate) == [low.win_rate[0], 1]


def test_explain_prices_a_characters_effect_beside_its_skills():
    skills = odyssey_sim.explain("landlord", variants=variant(LANDLORDS | {"when": "game_end"}), **FEW).skills
    assert skills.set_index("key").vp_effect["effects.mine.amount"] == pytest.approx(3)


def test_rebalance_takes_back_an_effect_that_is_too_generous():
    path = variant(LANDLORDS | {"amount": 20})
    result = odyssey_sim.rebalance(
        variants=f"balanced+{path}", vary=["effects.*.amount=0..20"], games=600, jobs=1
    )
    ((key, amount),) = zip(result.changes.key, result.changes.after, strict=True)
    assert key == "effects.mine.amount" and amount <= 2


@pytest.mark.parametrize(("players", "share"), [(6, 1), (3, 0)])
def test_a_run_says_when_the_ticket_deck_runs_out(players, share):
    settings = {} if share else {"rounds": 2}
    result = odyssey_sim.simulate(players=players, settings=settings, **FEW)
    assert result.measures.set_index("measure")["mean"]["ticket_deck_runs_out"] == pytest.approx(
        share, abs=0.05
    )
    assert ("the ticket deck runs out" in " ".join(result.findings)) == bool(share)
