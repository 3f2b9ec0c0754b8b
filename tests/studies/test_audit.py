"""Each figure has a value that follows from the rules."""

import weakref

import pytest

import odyssey_sim
from odyssey_sim import charts
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.runs.counterfactuals import Denied
from odyssey_sim.studies.request import Request
from tests.studies.clones import DECISIVE, OPTIONS, ROUNDS

GIFT = {"owner": "everyone", "when": "game_end", "do": "gain_vp"}


def worths(only, games=600, **options):
    return odyssey_sim.audit(only=only, games=games, **OPTIONS | options).summary["components"]


def test_a_gift_is_worth_its_amount_and_every_win():
    gift = worths("effects", settings={"effects.gift": GIFT | {"amount": 400}})["effects.gift"]
    assert gift["worth_vp"] == pytest.approx(400)
    assert gift["worth_win_rate"] == pytest.approx(1 / 3, abs=0.06)


def test_an_achievement_that_all_earn_is_worth_its_vp_and_dominates():
    rich = {"achievements.transfer_titan": {"needs": 1, "vp": 60}}
    found = worths("achievements", settings=rich)
    assert found["achievements.transfer_titan"]["worth_vp"] == pytest.approx(60, abs=1)
    assert found["achievements.transfer_titan"]["call"] == "dominant"
    assert found["achievements.sixty_night_legend"]["call"] == "impossible"  # 15 nights in four rounds


def test_an_event_is_worth_its_amount_times_its_draws():
    prize = {"owner": "events.prize", "when": "drawn", "do": "gain_vp", "amount": 10}
    event = worths("events.prize", 3000, settings={"events.prize.copies": 1, "effects.prize": prize})
    draws = ROUNDS / 24  # of a deck of 23 others and this one
    low, high = event["events.prize"]["interval"]
    assert low < 10 * draws < high
    assert event["events.prize"]["per_game"] == pytest.approx(3 * draws, abs=0.04)


def test_a_card_that_nobody_takes_is_dead_and_its_interval_is_not_empty():
    card = worths("cards.double_cash", 1200)["cards.double_cash"]
    assert (card["call"], card["worth_vp"], card["altered"]) == ("dead", 0, 0)
    assert card["wins_interval"][0] < 0 < card["wins_interval"][1]


@pytest.mark.parametrize("bot", ["greedy", "planner:budget=10:training=0", "learner", "random"])
@pytest.mark.parametrize("key", ["ways.staying", "ways.drawing", "ways.applying", "airlines.delta"])
def test_every_bot_does_without(bot, key):
    match = Request.of(players=3, bots=bot).only_match("a test")
    component = next(each for each in match.game.components(match.ruleset.rules) if each.key == key)
    denied = Denied.of(match, component, 1)
    for index in range(4):
        turns = match.game.transcript(denied, index)["turns"]
        moves = [move for turn in turns if turn["seat"] == 2 for move in turn["actions"]]
        banned = {"ways.staying": "stay", "ways.drawing": "draw", "ways.applying": "apply"}.get(key)
        assert not [
            move for move in moves if move["do"] == banned or (not banned and move.get("airline") == "delta")
        ]


def test_a_seats_own_rules_last_while_it_plays_though_another_thread_replaces_them():
    match = Request.of(players=3).only_match("a test")
    delta = next(each for each in match.game.components(match.ruleset.rules) if each.key == "airlines.delta")
    denied = Denied.of(match, delta, 1)
    game_loop = denied.game_loop()
    memory = weakref.ref(vars(denied).pop("_denial").own.base)
    assert memory() is not None
    assert game_loop.sitting.places[1].rules_at == memory().ctypes.data


@pytest.mark.parametrize("game", game_ids())
def test_every_component_can_be_denied(game):
    result = odyssey_sim.audit(game=game, only="*", games=3, players=3, jobs=1)
    listed = get_game(game).components(Request.of(game=game).load("base").rules)
    assert len(result.components) + len(result.ways) == len(listed)


def test_a_decisive_character_explains_everything_and_beats_everyone(tmp_path):
    result = odyssey_sim.audit(**OPTIONS, settings={"characters.ann.income_vp": DECISIVE}, games=300)
    luck = result.summary["luck"]["these bots"]
    assert luck["character"]["share_of_score"] > 0.98 > 0.02 > luck["tickets"]["share_of_score"]
    assert result.summary["duels"]["ann"]["bob"]["finishes_ahead"] == 1
    assert result.summary["duels"]["bob"]["cy"]["finishes_ahead"] == pytest.approx(0.5, abs=0.1)
    mirrors = result.summary["mirrors"]
    assert mirrors["(usual line-ups)"]["half_time_leader_wins"] == 1 > mirrors["ann"]["half_time_leader_wins"]
    assert {"components", "ways", "luck", "mirrors", "duels"} <= set(charts.names(result))
    assert "Luck against skill" in odyssey_sim.save_report(result, tmp_path / "a.html").read_text("utf-8")


def test_a_mistyped_component_is_refused(cli):
    finished = cli("audit", "--only", "cards.amex_glod")
    assert finished.code == 2 and "cards.amex_gold" in finished.err


@pytest.mark.parametrize(
    "whose",
    [
        {"owner": "characters.ann"},
        {"owner": "seats.2"},
        {"if": ["character == bob"]},
        {"owner": "characters.ann", "to": "rivals"},
    ],
    ids=str,
)
def test_an_effect_is_priced_for_those_who_can_have_it(whose):
    gift = worths("effects", 300, settings={"effects.gift": GIFT | {"amount": 6} | whose})["effects.gift"]
    assert (gift["worth_vp"], gift["altered"]) == (pytest.approx(6), 1)


def test_a_starter_card_is_never_dead():
    settings = {"characters.ann.starter_card": "double_cash"}
    assert worths("cards.double_cash", 1200, settings=settings)["cards.double_cash"]["call"] == "starter only"


def test_a_harm_is_not_dominant():
    blow = {"owner": "events.blow", "when": "drawn", "do": "gain_vp", "amount": -100}
    found = worths(
        ["events.blow", "events.road_trip"], settings={"events.blow.copies": 6, "effects.blow": blow}
    )
    assert found["events.blow"]["call"] == "harsh"
