"""Whatever the rule files accept plays to the end, with every built-in bot."""

import os

import numpy as np
import pytest
import tomlkit
from hypothesis import HealthCheck, assume, given, settings

from odyssey_sim.bots.specs import built_in_bots, resolve_mix
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.points_odyssey.rules.largest import largest_ruleset
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.rulesets import Ruleset, load_ruleset
from odyssey_sim.rules.validation import validate
from odyssey_sim.runs.match import Match
from tests.games.points_odyssey.generated_rules import rule_trees, with_dearer_vp
from tests.rules.folders import GAME

pytestmark = pytest.mark.costly

EXAMPLES = int(os.environ.get("RULE_SETS", "50"))
BASE = load_ruleset(GAME)
BOTS = list(built_in_bots(GAME))
LARGEST_SCORE = 2 * 10**6  # the leftovers' cap plus every other source at its limit is well below this


def play(ruleset, players, bots, games):
    characters = GAME.characters(ruleset.rules)
    match = Match(ruleset, players, tuple(characters), resolve_mix(GAME, bots, characters), seed=1)
    return match.play(range(games)).outcomes


def assert_plays_to_the_end(ruleset, players):
    assert not list(GAME.table_problems(ruleset.rules, players))
    for start in range(0, len(BOTS), players):
        outcomes = play(ruleset, players, BOTS[start : start + players], games=2)
        shared = {0, players * WHOLE_WIN} if ruleset.rules.co_op.enabled else {WHOLE_WIN}
        assert set(outcomes.win.sum(axis=1)) <= shared
        assert np.array_equal(outcomes.sources.sum(axis=2), outcomes.score)
        assert np.abs(outcomes.sources).max() < LARGEST_SCORE


def validated(tree):
    """At the very edge of overflow, if the tree is past it."""
    draft = Draft(GAME)
    draft.change(tree, "generated")
    try:
        return Ruleset(GAME, "generated", validate(draft))
    except InputError as error:
        if "overflow" not in str(error) or "\n" in str(error):
            raise
    milder = with_dearer_vp(tree)
    assume(milder)
    return validated(milder)


@settings(max_examples=EXAMPLES)
@given(rule_trees())
def test_generated_rules(generated):
    tree, players = generated
    assert_plays_to_the_end(validated(tree), players)


@settings(max_examples=EXAMPLES // 10, suppress_health_check=list(HealthCheck))
@given(generated=rule_trees())
def test_generated_rules_from_a_file_to_a_report(cli, tmp_path, generated):
    tree, players = generated
    rules = validated(tree).rules.model_dump(exclude_none=True)
    (tmp_path / "other.toml").write_text(tomlkit.dumps({"remove": ["*"], **rules}))
    options = ["--variant", tmp_path / "other.toml", "--players", players]
    for command in (["run", "--games", 5, "--jobs", 1, "--details"], ["replay"]):
        finished = cli(*command, *options)
        # Whether anything is left to compile depends on which tests ran first.
        complaints = [line for line in finished.err.splitlines() if not line.startswith("Compiling.")]
        assert (finished.code, complaints) == (0, [])
        assert "characters" in finished.out.lower() and " nan" not in finished.out


def everywhere(branch, field, value):
    return {f"{branch}.{name}.{field}": value for name in getattr(BASE.rules, branch)}


@pytest.mark.parametrize(
    "changes",
    [
        {"income": 0, "rest_points": 0, "start_points.chase": 0},
        {"award_tickets": 0},
        {"opening_deal": 0, "opening_keep": 0, "ticket_limit": 0, "race_goals": 0},
        {"minimum_transfer": 10**7},
        {"rounds": 30, "stay_price_percent": 0, "award_tickets": 100, **everywhere("routes", "miles", 0)},
        everywhere("characters", "extra_cards", -8),
        everywhere("tickets", "vp", 0) | everywhere("tickets", "penalty", 0) | everywhere("hotels", "vp", 0),
        everywhere("events", "copies", 0) | {"events.weather_delay.copies": 1},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_degenerate_rules(changes):
    assert_plays_to_the_end(BASE.with_settings(changes), 6)


def test_no_hotels_and_no_achievements(tmp_path):
    (tmp_path / "bare.toml").write_text('remove = ["hotels.*", "achievements.*"]')
    assert_plays_to_the_end(load_ruleset(GAME, str(tmp_path / "bare.toml")), 6)


def test_the_largest_rules_play_like_a_real_game():
    largest = largest_ruleset()
    assert_plays_to_the_end(largest, 6)
    earned = dict(
        zip(GAME.sources, play(largest, 6, GAME.default_bots, 10).sources.sum(axis=(0, 1)), strict=True)
    )
    assert all(earned[source] > 0 for source in ("tickets", "race_goals", "hotels", "achievements"))
