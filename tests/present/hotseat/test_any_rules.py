"""Under any valid rules a game can be stepped, saved, and typed at without a crash."""

import io
import os
import random
from contextlib import chdir, redirect_stdout
from unittest import mock

from hypothesis import HealthCheck, Phase, assume, given, settings

from odyssey_sim import load_game
from odyssey_sim.bots.specs import resolve_mix
from odyssey_sim.play.seating import seat_people
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.present.hotseat.game_file import GameFile
from odyssey_sim.present.hotseat.session import Session
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.rules.validation import validate
from odyssey_sim.runs.match import Match
from tests.games.frequent_flyer import test_any_valid_rules as flyer
from tests.games.points_odyssey import test_any_valid_rules as odyssey
from tests.play.steps import play_randomly, seen

EXAMPLES = int(os.environ.get("RULE_SETS", "4"))
WORDS = (
    "hint undo help players map cards characters achievements fly stay apply rest draw transfer assign all"
)
ENTRIES = [*WORDS.split(), *map(str, range(15)), "1 2", "1 2 3", "", "roll", "pick", "assign all best"]
examples = settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def exercise(ruleset, folder):
    rulebook = ruleset.game
    players, cast = rulebook.player_counts[0], rulebook.characters(ruleset.rules)
    assume(len(cast) >= players and not any(rulebook.table_problems(ruleset.rules, players)))
    match = Match(ruleset, players, tuple(cast), resolve_mix(rulebook, ["random"], cast), seed=1)
    game = SteppedGame(seat_people(match, 0, ["1", "3"][: players - 1]), 0)
    play_randomly(game, 15)
    typed = "\n".join(random.Random(0).choices(ENTRIES, k=60))
    with mock.patch("sys.stdin", io.StringIO(typed)), redirect_stdout(io.StringIO()), chdir(folder):
        Session(game, GameFile()).run()
    loaded = load_game(game.save(folder / "game.json"))
    assert loaded.match.ruleset.digest == ruleset.digest
    assert seen(loaded) == seen(game)


@examples
@given(generated=odyssey.rule_trees())
def test_points_odyssey(tmp_path, generated):
    exercise(odyssey.validated(generated[0]), tmp_path)


@examples
@given(tree=flyer.rule_trees())
def test_frequent_flyer(tmp_path, tree):
    draft = Draft(flyer.GAME)
    turns = min(tree["turn_limit"], 100)  # a longer game adds only lines to the log
    draft.change(tree | {"turn_limit": turns}, "generated")
    exercise(Ruleset(flyer.GAME, "generated", validate(draft)), tmp_path)
