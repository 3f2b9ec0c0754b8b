"""Game i of a seed is the same game however, and wherever, it is played."""

import json
import os
import subprocess
import sys
from functools import reduce
from itertools import pairwise

import numpy as np
import pytest

from odyssey_sim import replay, simulate
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.tallies import TallyTask
from odyssey_sim.stats.tallies import add_tallies
from tests.games.points_odyssey.matches import QUICK_BOTS, new_match, transcripts


def in_another_process(*arguments, **environment):
    command = [sys.executable, "-m", "odyssey_sim", *map(str, arguments), "--json"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_any_number_of_workers_gives_the_same_result():
    one, *others = (simulate(games=3000, seed=4, players=[3, 6], jobs=jobs).to_json() for jobs in (1, 2, 5))
    assert [other["cells"] for other in others] == [one["cells"]] * 2


@pytest.mark.parametrize("cuts", [(0, 1, 200), (0, 7, 8, 121, 200), range(0, 201, 10)])
@pytest.mark.parametrize("variant", ["base", "co-op", "open-table"])
def test_any_chunks_add_up_to_the_same_tally(variant, cuts):
    task = TallyTask(new_match(variants=variant, players=4, bots=QUICK_BOTS))
    in_chunks = reduce(add_tallies, [task(*span) for span in reversed(list(pairwise(cuts)))])
    np.testing.assert_equal(in_chunks, task(0, 200))


def test_a_replay_is_the_game_that_the_run_played():
    outcomes = new_match(seed=9).play(range(500)).outcomes
    for index in (0, 123, 499):
        final = replay(index, seed=9)["final"]
        assert [seat["vp"] for seat in final] == outcomes.score[index].tolist()
        assert [seat["win"] for seat in final] == (outcomes.win[index] / WHOLE_WIN).tolist()


def test_neighbouring_seeds_and_distant_indices_share_no_game():
    indices = [*range(200), *range(2**32, 2**32 + 200)]
    games = [new_match(seed=seed).play(indices).outcomes.sources for seed in (0, 1, 2, 2**32 + 1)]
    assert len({game.tobytes() for game in np.concatenate(games)}) == 1600


@pytest.mark.costly
def test_another_process_gives_the_same_result():
    printed = in_another_process("run", "--games", 500, "--seed", 4, "--jobs", 2, PYTHONHASHSEED="77")
    assert json.loads(printed)["cells"] == simulate(games=500, seed=4, jobs=1).to_json()["cells"]


@pytest.mark.costly
def test_the_same_games_are_played_with_the_jit_off():
    settings = {"random_homes": "true", "card_limit": 3, "approval_percent": 50}
    arguments = ["--variant", "open-table", "--bots", ",".join(QUICK_BOTS), "--count", 4]
    arguments += [f"--set={key}={value}" for key, value in settings.items()]
    printed = in_another_process("replay", *arguments, NUMBA_DISABLE_JIT="1")
    compiled = transcripts(new_match(variants="open-table", bots=QUICK_BOTS, settings=settings), range(4))
    assert [json.loads(line) for line in printed.splitlines()] == compiled


@pytest.mark.costly
def test_a_run_gives_the_same_result_with_the_jit_off():
    printed = in_another_process("run", "--games", 6, "--players", 3, "--jobs", 2, NUMBA_DISABLE_JIT="1")
    assert json.loads(printed)["cells"] == simulate(games=6, players=3, jobs=1).to_json()["cells"]


@pytest.mark.costly
def test_the_learner_plays_the_same_game_in_numpys_arithmetic():
    """So it rests on no processor's own instructions."""
    printed = in_another_process("replay", "--players", 3, "--bots", "learner", NUMBA_DISABLE_JIT="1")
    assert json.loads(printed) == replay(players=3, bots="learner")
