"""The learner and `casual` at the table. tests/games puts them through any valid rules."""

import copy
from pathlib import Path

import pytest
from hypothesis import given, settings

import odyssey_sim
from odyssey_sim.core.errors import InputWarning
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.games.points_odyssey.rules.largest import largest_ruleset
from odyssey_sim.learning.forecast import CHANCE
from odyssey_sim.learning.network import HEAD_BIAS, HEAD_WIDTH, HEADS_AT
from odyssey_sim.learning.networks import nearest_shipped
from odyssey_sim.studies.depth import Depth
from odyssey_sim.studies.depth.probe import MEASURES, Probe
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import Study
from odyssey_sim.training.course import Course
from odyssey_sim.training.plans import graduates, self_play
from odyssey_sim.training.trainer import Trainer
from tests.games.points_odyssey.generated_rules import rule_trees
from tests.games.points_odyssey.test_any_valid_rules import validated

pytestmark = pytest.mark.costly
RELEASED = Path(__file__).parents[1] / "fixtures" / "networks_v1" / "points-odyssey-6.json"


def by_bot(column, **options):
    bots = odyssey_sim.simulate(**options).bots
    return dict(zip(bots.bot, bots[column], strict=True))


def assert_trains(ruleset, players):
    match = Request.of().match(ruleset, players, ["learner"])
    plans = self_play([match], 1, 1, 0, nearest_shipped(ruleset, players))
    assert all((each.weights == each.weights).all() for each in graduates(Course(1).teach(plans, ""), 0).each)


@settings(max_examples=8)
@given(rule_trees())
def test_it_trains_under_generated_rules(generated):
    tree, players = generated
    assert_trains(validated(tree), players)


def test_it_trains_under_the_largest_rules():
    assert_trains(largest_ruleset(), 6)


def test_one_course_can_mix_player_counts():
    """A buffer's games have as many chances as it has players, whatever the first buffer has."""
    matches = [Request.of(players=each).only_match("a test", ["learner"]) for each in (3, 6)]
    trainer = Trainer(self_play(matches, 1, 1, 0, nearest_shipped(matches[0].ruleset, 6))[0])
    last_chance = HEADS_AT + (CHANCE + 5) * HEAD_WIDTH + HEAD_BIAS
    before = float(trainer.network.weights[last_chance])
    trainer.iterate()
    assert trainer.network.weights[last_chance] != before


def test_casual_is_below_greedy_and_the_learner_above():
    scores = by_bot("mean_vp", games=600, players=4, bots="random,casual,greedy,learner")
    assert scores["random"] + 20 < scores["casual"] < scores["greedy"] - 5 < scores["learner"] - 15


def test_in_frequent_flyer_too():
    rates = by_bot("win_rate", game="frequent-flyer", games=6000, bots="random,casual,greedy,learner")
    assert rates["random"] < rates["casual"] < min(rates["greedy"], rates["learner"]) - 0.03


def lead_over_the_release(bot, games):
    """In VP, of three seats against three that play as release 254cc61 did."""
    ours, theirs = by_bot("mean_vp", games=games, bots=[bot, f"{RELEASED}:ambition=0:breadth=5"]).values()
    return ours - theirs


def test_it_beats_the_released_networks_which_play_no_worse_than_they_did():
    assert lead_over_the_release("learner", 12_000) > 0.5
    assert lead_over_the_release(str(RELEASED), 12_000) > 0


@pytest.mark.parametrize("bot", ["planner", "learner:lookahead=3"])
def test_searching_is_stronger(bot):
    searching, plain = by_bot("mean_vp", games=2000, bots=[bot, "learner"]).values()
    assert searching > plain + 0.5


def test_a_stored_planners_weights_still_open(tmp_path):
    stored = tmp_path / "thrifty.toml"
    stored.write_text('format = 1\nbot = "planner"\n[weights]\nbudget = 8\n[characters.nomad]\nthrift = 9\n')
    with pytest.warns(InputWarning, match="no longer has the weights thrift"):
        played = by_bot("mean_vp", games=4, bots=str(stored))
    assert list(played.values()) == list(by_bot("mean_vp", games=4, bots="planner:budget=8").values())


@pytest.mark.parametrize(("game", "players"), [("points-odyssey", 4), ("frequent-flyer", 3)])
def test_its_chances_come_true_within_three_points_in_every_tenth(game, players):
    with Study(Depth(), Request.of(game=game, players=players, bots="learner", seed=77)) as study:
        tenths = list(Probe(study, study.matches()[0], 12_000).calibration())
    assert len(tenths) == 10
    assert max(abs(each.gap.value) for each in tenths) < 0.03


@pytest.mark.parametrize("game", game_ids())
def test_each_rated_option_can_be_played_and_the_best_is_the_hint(game):
    played, compared = odyssey_sim.new_game(game=game, players=3, seed=3), 0
    for _ in range(25):
        rated, advised = played.hint(options=True), played.hint("learner")
        for each in rated:
            copy.copy(played).play(each["moves"][0])
            assert 0 <= each["chance"] <= 1
        compared += len(rated) > 1 and rated[0]["moves"][0] == advised[0]
        played.play(advised[0])
        if played.finished:
            break
    assert compared >= 3


@pytest.mark.parametrize(
    ("game", "variant", "lacking"),
    [
        ("points-odyssey", "sprint", set()),
        ("points-odyssey", "open-table", set()),
        ("points-odyssey", "co-op", {"influence", "kingmaker_share", "rival_effect"}),
        ("frequent-flyer", "express-5", set()),
    ],
)
def test_depth_measures_what_has_a_meaning(game, variant, lacking):
    (cell,) = odyssey_sim.depth(game=game, variants=variant, players=3, games=30, bots="learner").summary[
        "cells"
    ]
    assert {name for name in MEASURES if cell[name] is None} == lacking
    assert 1 < cell["real_choices"] < 5
    assert 0 < cell["decided_at"] <= 1


def test_depth_needs_the_learner():
    with pytest.raises(odyssey_sim.InputError, match="with the learner in every seat"):
        odyssey_sim.depth(bots="quick")


def test_it_plays_for_the_team():
    greedy, learner = (
        by_bot("mean_vp", variants="co-op", games=300, bots=bot)[bot] for bot in ("greedy", "learner")
    )
    assert learner > greedy


def test_the_learner_does_not_get_stuck():
    assert odyssey_sim.simulate(games=2000, players=3, bots="learner").travel.stuck.max() < 0.005


def test_it_weighs_a_card_that_is_not_its_banks_best_by_points():
    prize = {
        "owner": "everyone",
        "when": "card",
        "if": ["card == custom_cash"],
        "do": "gain_vp",
        "amount": 150,  # more than a whole game's score, so that no signup bonus could be better
    }
    settings = {"effects.prize": prize, "cards.custom_cash.signup_bonus": 0}
    result = odyssey_sim.simulate(
        games=60, players=3, characters="nomad,family,executive", settings=settings, bots="learner:training=0"
    )
    assert result.effects.per_game[0] == pytest.approx(3, abs=0.1)


def test_it_aims_for_an_effect_that_counts_one_brands_nights():
    week = {
        "owner": "everyone",
        "when": "game_end",
        "if": ["brand_nights >= 4"],
        "do": "gain_vp",
        "amount": 60,
    }
    match = Request.of(settings={"effects.week": week | {"brand": "hilton"}}).only_match("test")
    assert match.syllabus.heads["brand_nights.hilton"] in [
        each.head for each in match.syllabus.quests if each.reward == 60
    ]
    assert "pace.hilton_nights>=4.0" in match.syllabus.features
    assert_trains(match.ruleset, 6)


def test_it_goes_home_for_the_end_of_the_game():
    prize = {"owner": "everyone", "when": "game_end", "if": ["home"], "do": "gain_vp", "amount": 30}
    result = odyssey_sim.simulate(
        games=200, players=4, settings={"effects.prize": prize}, bots="learner:training=0"
    )
    assert result.effects.per_game[0] > 2


def test_it_finds_a_rich_reward_that_no_other_bot_goes_for():
    result = odyssey_sim.simulate(
        games=600,
        players=4,
        characters="family,nomad,executive,foodie",
        settings={"achievements.hyatt_week.vp": 100},
        bots="greedy,family=learner:training=0.4",
    )
    assert result.characters.set_index("character").win_rate["family"] > 0.2  # greedy wins 2%


@pytest.mark.parametrize("game", game_ids())
def test_verdict_and_tournament_take_it_in(game):
    character = get_game(game).characters(Request.of(game=game).load("base").rules)[0]
    grid = odyssey_sim.verdict(character, game=game, players=3, games=20).grid
    assert "learner" in set(grid.bots)
    ranked = odyssey_sim.tournament(game=game, players=3, games=24, ladder="none").bots
    assert {"casual", "learner"} < set(ranked.bot)
