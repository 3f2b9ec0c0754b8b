"""The process that compiles the engine beside the bots on a first run."""

import subprocess
import uuid

import numba
import pytest

import odyssey_sim
from odyssey_sim.bots import linking

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")


@pytest.fixture
def helpers(monkeypatch, tmp_path):
    """The processes started, as if nothing had been played yet, in a folder that holds a random.py."""
    odyssey_sim.simulate(games=1, bots="greedy")
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])
    monkeypatch.setattr(linking, "core_count", lambda: 2)
    monkeypatch.setattr(linking, "_engines", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / "random.py").write_text("raise SystemExit(1)")
    return started


def new_bot(folder, body):
    """The comment makes it new to the cache."""
    header = "from odyssey_sim.games.points_odyssey.kit import jit\n@jit\ndef take_turn(rules, table, me):"
    (folder / "new.py").write_text(f"{header}\n    {body}  # {uuid.uuid4()}\n")
    return "new.py"


def test_a_warm_start_needs_none(helpers):
    odyssey_sim.simulate(games=1, bots="greedy")
    assert helpers == []


@pytest.mark.costly
def test_one_runs_while_a_bot_compiles(helpers, tmp_path):
    odyssey_sim.simulate(games=4, bots=new_bot(tmp_path, "pass"), jobs=2)
    assert [helper.returncode for helper in helpers] == [0]


def test_it_is_stopped_when_a_bot_does_not_compile(helpers, tmp_path):
    with pytest.raises(odyssey_sim.BotError):
        odyssey_sim.simulate(games=1, bots=new_bot(tmp_path, "table.nothing"), jobs=1)
    assert [helper.returncode is not None for helper in helpers] == [True]
