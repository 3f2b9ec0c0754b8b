"""The quick bots do not adapt, but they weigh what a move costs, and they do not strand themselves."""

import pytest

import odyssey_sim
from odyssey_sim.benchmark import idle_bot
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME

FEE = {"owner": "everyone", "do": "gain_vp", "amount": -400}
FEES = {
    "transfer": {"when": "transfer"},
    "card": {"when": "card"},
    "gift": {"when": "flight", "to": "rivals", "amount": 400},
    "rent": {"when": "stay", "by": "rival", "amount": 400},
    "transfers at the end": {"when": "game_end", "per": "transfers"},
    "a brand's nights": {"when": "game_end", "per": "brand_nights", "brand": "hilton"},
    "holding a card": {"when": "game_end", "if": ["holds == amex_gold or amex_platinum"]},
}


def run(**options):
    return odyssey_sim.simulate(**{"games": 200, "players": 4, "bots": "quick", "jobs": 1} | options)


@pytest.mark.parametrize("fee", FEES)
def test_they_pay_no_ruinous_fee(fee):
    assert run(settings={"effects.fee": FEE | FEES[fee]}).effects.per_game[0] == 0


def test_they_pay_a_small_one():
    assert run(settings={"effects.fee": FEE | {"when": "transfer", "amount": -1}}).effects.per_game[0] > 20


def test_under_a_heavy_fee_they_beat_a_bot_that_does_nothing():
    settings = {"effects.fee": FEE | {"when": "transfer", "amount": -50}}
    *quick, idle = run(bots=["quick", idle_bot.__file__], settings=settings).bots.mean_vp
    assert min(quick) > idle


@pytest.mark.parametrize("bots", ["quick", "greedy"])
def test_no_character_is_often_stuck(bots):
    assert run(games=4000, players=3, bots=bots).travel.stuck.max() < 0.005


def test_design_health_reports_a_bot_that_is():
    assert any(each.startswith("Stuck seats") for each in run(bots=idle_bot.__file__).health.remark)


def test_they_play_alike_when_every_number_of_points_is_ten_times_as_large():
    rules = load_ruleset(GAME).rules
    plain = {f"events.{key}.copies": 0 for key, each in rules.events.items() if (each.amount or 0) > 500}
    points = {
        key: getattr(rules, key) for key in dict(rules) if key.endswith("_per_vp") or key == "rest_points"
    }
    points |= {"minimum_transfer": rules.minimum_transfer, "income": rules.income}
    points |= {"start_points.chase": 3000, "achievements.polyglot_points.balance": 5000}
    points |= {f"routes.{key}.miles": each.miles for key, each in rules.routes.items()}
    points |= {f"hotels.{key}.points": each.points for key, each in rules.hotels.items()}
    for key, card in rules.cards.items():
        points |= {f"cards.{key}.signup_bonus": card.signup_bonus, f"cards.{key}.min_spend": card.min_spend}
    for key, character in rules.characters.items():
        points |= {f"characters.{key}.start_points.{to}": each for to, each in character.start_points.items()}
    usual, scaled = (
        run(settings=plain | {key: scale * value for key, value in points.items()}).bots.mean_vp
        for scale in (1, 10)
    )
    assert list(scaled) == pytest.approx(list(usual), abs=1)
