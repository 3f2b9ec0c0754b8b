"""`--scheduler`, against a real scheduler and worker processes on 127.0.0.1."""

import functools
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import odyssey_sim
from odyssey_sim.benchmark.cluster import ClusterFigures, local_cluster, measure_cluster
from odyssey_sim.bots import identity
from odyssey_sim.runs import cluster as cluster_module
from odyssey_sim.runs import runner
from odyssey_sim.runs.runner import Step
from odyssey_sim.training.trainer import Trainer

IDLE_BOT = """
import manners
from odyssey_sim.games.points_odyssey import kit

class Habit(kit.Data):
    FILE = "habit.npy"
    rests: int

def take_turn(rules, table, me, habit: Habit):
    manners.wait(table)
    if table.turn.build_left and habit.rests:
        kit.rest(me, kit.resting_bank(table, me))
"""


@pytest.fixture(scope="module")
def clusters():
    with ExitStack() as running:
        yield functools.cache(lambda: running.enter_context(local_cluster(workers=2)))


@pytest.fixture
def cluster(clusters):
    """Shared by the tests until one of them kills a worker."""
    yield clusters()
    if any(worker.poll() is not None for worker in clusters().workers):
        clusters.cache_clear()


def after_games(monkeypatch, games, act):
    """Calls `act` once, in mid-run."""
    add, waiting = Step.add, [act]

    def add_then_act(step, chunk):
        add(step, chunk)
        if chunk.stop >= games and waiting:
            assert chunk.stop < step.stop
            waiting.pop()()

    monkeypatch.setattr(Step, "add", add_then_act)
    monkeypatch.setattr(cluster_module, "CHUNK_SECONDS", 0.01)


@pytest.mark.costly
def test_a_designers_rules_and_bots_travel_with_the_job(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the workers run elsewhere, so these names mean nothing to them
    Path("short.toml").write_text("rounds = 3\n")
    Path("idle.py").write_text(IDLE_BOT)
    Path("manners.py").write_text("def wait(table):\n    pass\n")
    np.save("habit.npy", 1)
    options = {"games": 300, "variants": ["short.toml", "base"], "bots": "idle.py,greedy", "per_game": True}
    remote = odyssey_sim.simulate(**options, out="remote", scheduler=cluster.address)
    assert remote == odyssey_sim.simulate(**options, out="local", jobs=1)
    assert pd.read_parquet("remote/games").equals(pd.read_parquet("local/games"))


@pytest.mark.costly
def test_the_workers_train_the_same_networks(cluster, monkeypatch):
    asked = {"settings": {"rounds": 3}, "players": 3, "games": 128, "networks": 2}
    here = odyssey_sim.train(**asked).summary["sha256"]
    monkeypatch.delattr(Trainer, "iterate")  # so this process cannot have done it
    assert odyssey_sim.train(**asked, scheduler=cluster.address).summary["sha256"] == here


@pytest.mark.costly
def test_polling_faster_than_a_result_arrives_loses_nothing(cluster, monkeypatch):
    monkeypatch.setattr(runner, "WAKE_SECONDS", 0.0005)
    monkeypatch.setattr(cluster_module, "CHUNK_SECONDS", 0.002)
    assert odyssey_sim.simulate(games=100, scheduler=cluster.address) == odyssey_sim.simulate(games=100)


@pytest.mark.costly
def test_a_failing_bot_is_reported_as_it_is_locally(cluster, cli, tmp_path):
    (tmp_path / "faulty.py").write_text("def take_turn(rules, table, me):\n    1 / 0\n")
    command = ["run", "--games", 50, "--bots", tmp_path / "faulty.py"]
    remote = cli(*command, "--scheduler", cluster.address)
    assert remote.code == 4
    assert "line 2" in remote.err
    assert remote.err.partition("Error: ")[2] == cli(*command).err.partition("Error: ")[2]


@pytest.mark.costly
def test_a_version_mismatch_names_the_worker_and_both_versions(cluster, cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "code_version", lambda: "0.0.1 (source abc)")
    done = cli("run", "--games", 50, "--scheduler", cluster.address)
    assert done.code == 4
    for part in (
        "version mismatch",
        "worker tcp://127.0.0.1:",
        "0.0.1 (source abc)",
        identity.code_version(),
    ):
        assert part in done.err


@pytest.mark.costly
def test_another_python_is_noticed_before_any_code_is_sent(cluster, cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "sys", SimpleNamespace(version_info=(3, 99)))
    monkeypatch.setattr(cluster_module.Cluster, "submit", None)
    done = cli("run", "--games", 50, "--scheduler", cluster.address)
    assert done.code == 4
    assert "runs Python {}.{}, and this is 3.99".format(*sys.version_info) in done.err


@pytest.mark.costly
def test_killing_a_worker_in_mid_run_changes_nothing_until_it_is_the_last(cluster, cli, monkeypatch):
    local = odyssey_sim.simulate(games=4000, jobs=1)
    after_games(monkeypatch, 500, cluster.workers[0].kill)
    assert odyssey_sim.simulate(games=4000, scheduler=cluster.address) == local
    assert cluster.workers[0].wait(5) != 0

    monkeypatch.setattr(cluster_module, "WAIT_FOR_WORKERS_SECONDS", 0)
    after_games(monkeypatch, 1, cluster.workers[1].kill)
    done = cli("run", "--games", 4000, "--scheduler", cluster.address)
    assert done.code == 4
    assert f"dask worker {cluster.address}" in done.err


@pytest.mark.costly
def test_a_run_that_loses_its_scheduler_resumes_locally(cli, tmp_path, monkeypatch):
    command = ["run", "--games", 4000, "--json"]
    with local_cluster(workers=1) as doomed, monkeypatch.context() as patch:
        after_games(patch, 500, doomed.scheduler.kill)
        patch.setattr(cluster_module, "CONNECT_SECONDS", 2)
        done = cli(*command, "--scheduler", doomed.address, "--out", tmp_path)
    assert done.code == 4
    assert "lost the connection" in done.err
    assert cli(*command, "--out", tmp_path).code == 2  # there is progress to lose
    assert cli(*command, "--out", tmp_path, "--resume").json == cli(*command).json


def test_an_unreachable_scheduler_is_an_error_that_leaves_no_folder(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        done = cli("run", "--scheduler", address, "--out", tmp_path / "run")
    assert (done.code, done.out) == (4, "")
    assert f"cannot reach a Dask scheduler at {address}" in done.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "htp://127.0.0.1:0"]
)
def test_a_malformed_address_is_bad_input(cli, address):
    done = cli("run", "--scheduler", address)
    assert done.code == 2
    assert "tcp://HOST:8786" in done.err


def test_without_dask_the_package_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed.comm", None)
    done = cli("run", "--scheduler", "127.0.0.1:0")
    assert done.code == 2
    assert "dask[distributed]" in done.err


def test_the_estimate_is_bound_by_the_workers_or_by_the_dispatch():
    figures = ClusterFigures(0.25, 0.05, 1000)  # so a million games are 1000 chunks of a second
    assert figures.seconds_for(10**6, 10) == pytest.approx(1000 * 1.25 / 10)
    assert figures.seconds_for(10**6, 50) == pytest.approx(1000 * 0.05)


@pytest.mark.costly
def test_the_measurement_gives_figures_that_add_up():
    figures = measure_cluster(chunks=5, games=200)
    assert min(figures) > 0
    assert figures.seconds_for(10**9, 100) > 10**9 / figures.games_per_worker_second / 100
