"""However a run is stopped, `--resume` ends with the very files of an unbroken one."""

import errno
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from odyssey_sim import InputError, load, simulate
from odyssey_sim.runs import checkpoint, game_rows, runner
from odyssey_sim.runs.runner import Step, Threads
from odyssey_sim.studies import study as study_module
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study
from tests.results.folders import contents

IDLE = "def take_turn(rules, table, me):\n    pass\n"
TWO_STEPS = ["run", "--games", 120, "--players", 4, "--players", 3, "--json"]


@pytest.fixture(autouse=True)
def _small_pieces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "_LARGEST_CHUNK", 20)
    monkeypatch.setattr(game_rows, "ROWS_PER_FILE", 100)


@pytest.fixture
def played(monkeypatch):
    """The sizes of the chunks that are played."""
    sizes, submit = [], Threads.submit
    monkeypatch.setattr(Threads, "submit", lambda *given: sizes.append(given[3] - given[2]) or submit(*given))
    return sizes


@pytest.fixture
def interrupted(cli, monkeypatch):
    def run(*command, after):
        add, games = Step.add, []

        def add_or_interrupt(step, chunk):
            if sum(games) >= after:
                raise KeyboardInterrupt
            games.append(chunk.stop - chunk.start)
            add(step, chunk)

        with monkeypatch.context() as patch:
            patch.setattr(Step, "add", add_or_interrupt)
            done = cli(*command)
        assert done.code == 130
        return done

    return run


@pytest.mark.parametrize("rows", [[], ["--per-game"]])
def test_ctrl_c_saves_a_partial_result_and_resume_plays_only_the_rest(cli, interrupted, played, rows):
    command = [*TWO_STEPS, *rows, "--out"]
    whole = cli(*command, "whole")
    first = interrupted(*command, "broken", after=60)
    assert "--resume" in first.err
    assert first.json["partial"] is True
    assert load("broken").to_json() == first.json
    so_far = first.json["cells"][0]["games"]
    assert first.json["cells"] == cli("run", "--games", so_far, "--players", 4, "--json").json["cells"]
    second = interrupted(*command, "broken", "--resume", after=90)
    played.clear()
    assert cli(*command, "broken", "--resume", "--jobs", 3).out == whole.out
    assert sum(played) == 240 - sum(cell["games"] for cell in second.json["cells"])
    assert contents(Path("broken")) == contents(Path("whole"))


@pytest.mark.parametrize(
    "command",
    [
        ["compare", "--set", "rounds=4", "--per-game"],
        ["tune", "--generations", 2, "--trial-games", 12, "--shared"],
    ],
    ids=lambda command: command[0],
)
def test_other_commands_resume_too(cli, interrupted, command):
    command = [*command, "--games", 60, "--players", 3, "--json", "--out"]
    whole = cli(*command, "whole")
    interrupted(*command, "broken", after=20)
    assert cli(*command, "broken", "--resume").json == whole.json == load("broken").to_json()
    assert contents(Path("broken")) == contents(Path("whole"))


def test_resume_starts_a_new_run_and_plays_nothing_of_a_finished_one(cli, played):
    command = [*TWO_STEPS, "--per-game", "--out", "run", "--resume"]
    first, before = cli(*command), contents(Path("run"))
    assert sum(played) == 240
    assert cli(*command).out == first.out
    assert sum(played) == 240
    assert contents(Path("run")) == before


@pytest.mark.parametrize(
    ("file", "text", "options", "cause"),
    [
        ("mine.toml", "rounds = 4\n", [], "the rules differ (mine)"),
        ("idle.py", f"import manners\n{IDLE}    pass\n", [], "the bots differ (idle)"),
        ("manners.py", "POLITE = False\n", [], "the bots differ (idle)"),
        ("other", "", ["--set", "card_limit=3"], "the rules differ"),
        ("other", "", ["--bots", "greedy"], "the bots differ (greedy)"),
        ("other", "", ["--seed", 2], "the options differ"),
        ("other", "", ["--games", 500], "the options differ"),
        ("other", "", ["--per-game"], "the options differ"),
    ],
)
def test_resume_refuses_another_run_and_changes_nothing(cli, interrupted, played, file, text, options, cause):
    Path("mine.toml").write_text("rounds = 3\n")
    Path("idle.py").write_text(f"import manners\n{IDLE}")
    Path("manners.py").write_text("POLITE = True\n")
    command = [*TWO_STEPS, "--variant", "mine.toml", "--bots", "idle.py", "--out", "run"]
    interrupted(*command, after=1)
    before = contents(Path("run"))
    Path(file).write_text(text)
    played.clear()
    done = cli(*command, *options, "--resume")
    assert (done.code, played) == (2, [])
    assert cause in done.err
    assert "It was started with: odyssey-sim run --variant mine.toml" in done.err
    assert contents(Path("run")) == before


def test_resume_refuses_a_bot_whose_data_has_changed(cli, interrupted):
    Path("idle.py").write_text(
        "from odyssey_sim.games.points_odyssey.kit import Data\n"
        "class Mood(Data):\n    FILE = 'mood.npy'\n    mood: int\n"
        "def take_turn(rules, table, me, mood: Mood):\n    pass\n"
    )
    np.save("mood.npy", 1)
    command = [*TWO_STEPS, "--bots", "idle.py", "--out", "run"]
    interrupted(*command, after=1)
    np.save("mood.npy", 2)
    assert "the bots differ (idle)" in cli(*command, "--resume").err
    np.save("mood.npy", 1)
    assert cli(*command, "--resume").code == 0


def test_resume_refuses_another_engine(cli, interrupted, monkeypatch):
    interrupted(*TWO_STEPS, "--out", "run", after=1)
    monkeypatch.setattr(study_module, "code_version", lambda: "9.9 (source abc)")
    done = cli(*TWO_STEPS, "--out", "run", "--resume")
    assert done.code == 2
    assert "this is 9.9 (source abc)" in done.err


@pytest.mark.parametrize("victim", [".checkpoint/step-00001.npz", "games/part-00001-0000000000025.parquet"])
def test_what_is_damaged_is_played_again(cli, victim):
    command = [*TWO_STEPS, "--per-game", "--out", "run"]
    cli(*command)
    whole = contents(Path("run"))
    Path("run", victim).write_bytes(whole[victim][:-9])
    assert "again" in cli(*command, "--resume").err
    assert contents(Path("run")) == whole


@pytest.mark.parametrize("text", ["", "[1]", '{"command": 1, "code": 2, "rules": 3, "bots": 4}'])
def test_a_checkpoint_that_does_not_say_whose_it_is_is_refused(cli, text):
    command = ["run", "--games", 10, "--out", "run"]
    cli(*command)
    Path("run/.checkpoint/run.json").write_text(text)
    finished = cli(*command, "--resume")
    assert (finished.code, "its checkpoint is damaged" in finished.err) == (2, True)


def test_a_disk_that_fills_at_any_write_loses_neither_the_old_run_nor_the_new(cli, monkeypatch):
    command = ["run", "--games", 60, "--players", 3, "--per-game", "--jobs", 1, "--json", "--out"]
    cli(*command, "whole")
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)
    replace = Path.replace
    for room in itertools.count(1, 5):
        out, writes = f"full-{room}", itertools.count()
        old = simulate(games=2, players=3, out=out) if room % 2 else None

        def replace_if_room(path, target, room=room, writes=writes):
            if path.suffix == ".tmp" and next(writes) >= room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace_if_room)
            done = cli(*command, out, "--overwrite")
        if done.code == 0:
            break
        assert done.code == 2
        assert "No space left" in done.err
        if old and room > 1:
            assert load(out) == old
        assert cli(*command, out, "--resume" if room > 1 else "--overwrite").code == 0
        assert contents(Path(out)) == contents(Path("whole"))
    assert room > 15


@dataclass(frozen=True)
class Powers:
    base: int

    def __call__(self, start, stop):
        return {"huge": np.array([self.base**70 * (stop - start)], object), "games": np.array(stop - start)}


def search(first_base=2, **options):
    """Each step depends on the one before."""
    with Study(Run(), Request.of(**{"out": "run", **options})) as study:
        base = first_base
        for step in range(30):
            base = int(study.runner.run(Powers(base), step + 50, start=step)["huge"][0] % 97) + 2
        return study.result([], {}, {"base": base})


def test_a_search_resumes_step_by_step_and_each_step_is_checked(played):
    whole = search()
    for step in range(21, 31):
        Path(f"run/.checkpoint/step-{step:05}.npz").unlink()
    played.clear()
    assert search(resume=True) == whole
    assert sum(played) == 10 * 50
    with pytest.raises(InputError, match="differ from those that it played"):
        search(3, resume=True)


def start(*command):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    words = [sys.executable, "-m", "odyssey_sim", *map(str, command)]
    return subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for(path, process):
    while not path.exists():
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)


@pytest.mark.costly
def test_a_killed_run_resumes(cli, monkeypatch):
    monkeypatch.setattr(game_rows, "ROWS_PER_FILE", 2**17)
    Path("sleepy.py").write_text(
        "import os, time\n\ndef take_turn(rules, table, me):\n"
        "    if os.path.exists('night'):\n        time.sleep(0.01)\n"
    )
    Path("night").touch()
    command = ["run", "--games", 500, "--players", 3, "--bots", "sleepy.py,greedy", "--jobs", 1, "--per-game"]
    with start(*command, "--out", "killed") as process:
        try:
            wait_for(Path("killed/.checkpoint/step-00001.npz"), process)
        finally:
            process.kill()
    with pytest.raises(InputError, match="no result yet"):
        load("killed")
    Path("night").unlink()
    assert "--resume" in cli(*command, "--out", "killed").err
    assert cli(*command, "--out", "killed", "--resume").out == cli(*command, "--out", "whole").out
    assert contents(Path("killed")) == contents(Path("whole"))


STUCK = """
from odyssey_sim.games.points_odyssey.kit import jit, roll

@jit
def take_turn(rules, table, me):
    if table.player_count == 3:
        while roll(me.dice, 2) < 2:
            pass
"""


@pytest.mark.costly
@pytest.mark.skipif(sys.platform == "win32", reason="no SIGINT")
def test_ctrl_c_ends_a_process_whose_compiled_bot_is_stuck():
    Path("stuck.py").write_text(STUCK)
    with start(*TWO_STEPS, "--bots", "stuck.py", "--jobs", 1, "--out", "run") as process:
        try:
            wait_for(Path("run/.checkpoint/step-00001.npz"), process)
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert "Traceback" not in err
    printed = json.loads(out)
    assert (printed["partial"], [cell["games"] for cell in printed["cells"]]) == (True, [120])
