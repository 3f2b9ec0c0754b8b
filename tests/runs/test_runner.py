"""The runner, on tasks whose sums are known."""

import _thread
import os
import threading
import time
from contextlib import closing

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.bots import identity
from odyssey_sim.core.errors import BotError, WorkerError
from odyssey_sim.core.threads import is_any_thread_busy
from odyssey_sim.runs import local
from odyssey_sim.runs.runner import LARGEST_BATCH, Chunk, Interrupted, Pace, Runner, Threads
from odyssey_sim.runs.tallies import TallyTask
from odyssey_sim.stats.tallies import add_tallies
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study


def sums(start, stop):
    return {"games": np.array(stop - start), "sum": np.arange(start, stop).sum(keepdims=True)}


def run(task, stop, workers=2, **options):
    with closing(Threads(workers)) as threads:
        return Runner(threads).run(task, stop, **options)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize("workers", [1, 2, 7])
@pytest.mark.parametrize(("start", "stop"), [(0, 1), (0, 3), (5, 1000), (0, 1_000_000)])
def test_each_game_is_played_once_in_batches_of_bounded_size(workers, start, stop):
    sizes = []
    tally = run(lambda a, b: sizes.append(b - a) or sums(a, b), stop, workers, start=start)
    assert (tally["games"], tally["sum"]) == (stop - start, (start + stop - 1) * (stop - start) // 2)
    assert max(sizes) <= LARGEST_BATCH


@pytest.mark.parametrize(("setup", "seconds"), [(0.001, 0.2), (0.01, 0.5), (0.1, 1.0)])
def test_a_chunk_outlasts_its_setting_up_but_not_a_second(setup, seconds):
    pace = Pace()
    pace.note(Chunk(0, 1, {}, 30.0))  # it compiled
    pace.note(Chunk(1, 2, {}, setup))
    pace.note(Chunk(2, 1002, {}, 1.0))
    assert pace.chunk_size(10**6, 2, 0.2) == pytest.approx(1000 * seconds, abs=1)


def test_an_empty_range_plays_nothing():
    assert run(lambda a, b: 1 / 0, 5, start=5) == {}


@pytest.mark.parametrize("workers", [1, 3])
def test_exactly_as_many_threads_play_as_were_asked_for(workers):
    together, players = threading.Barrier(workers, timeout=60), set()

    def task(start, stop):
        players.add(threading.get_ident())
        if start < workers:
            together.wait()
        return sums(start, stop)

    run(task, 1_000_000, workers)
    assert len(players) == workers


def test_the_earliest_failure_is_raised_even_if_a_later_one_comes_first():
    later_failed = threading.Event()

    def task(start, stop):
        if start == 0:
            later_failed.wait(60)
        later_failed.set()
        raise BotError(f"game {start}")

    with pytest.raises(BotError, match="game 0"):
        run(task, 100)


def test_a_tasks_own_timeout_is_not_taken_for_a_slow_chunk():
    def task(start, stop):
        raise TimeoutError("its own")

    with pytest.raises(TimeoutError, match="its own"):
        run(task, 10)


def test_results_do_not_pile_up_behind_a_slow_chunk():
    calls = []

    def task(start, stop):
        calls.append(start)
        if start <= 1000 < stop:
            time.sleep(0.3)
            raise BotError("slow")
        return sums(start, stop)

    with pytest.raises(BotError):
        run(task, 10**12)
    assert len(calls) < 500  # a few chunks; unchecked, there would be tens of thousands


def test_ctrl_c_stops_a_looping_task_and_gives_the_sum_of_the_games_before_it():
    def task(start, stop):
        if start <= 50_000 < stop:
            time.sleep(0.05)
            _thread.interrupt_main()
            while True:
                time.sleep(0.001)
        return sums(start, stop)

    with pytest.raises(Interrupted) as stop:
        run(task, 10**9)
    games = stop.value.games
    assert 0 < games <= 50_000
    assert (stop.value.tally["games"], stop.value.tally["sum"]) == (games, games * (games - 1) // 2)
    until(lambda: not is_any_thread_busy())


def test_sums_go_past_64_bits():
    total = {}
    for _ in range(16):
        total = add_tallies(total, {"squares": np.array([2**61, -(2**61)])})
    assert total["squares"].tolist() == [2**65, -(2**65)]


@pytest.mark.costly
def test_plain_python_bots_move_to_processes_with_the_same_result(tmp_path, monkeypatch, capfd):
    (tmp_path / "idle.py").write_text(
        "import os\n\ndef take_turn(rules, table, me):\n    print('process', os.getpid(), flush=True)\n"
    )
    (tmp_path / "fatal.py").write_text(
        f"import os\n\ndef take_turn(rules, table, me):\n"
        f"    assert os.getpid() != {os.getpid()}\n    os._exit(1)\n"
    )
    monkeypatch.setattr(local, "SECONDS_WORTH_PROCESSES", -1)
    with Study(
        Run(), Request.of(**{"players": 3, "bots": [tmp_path / "idle.py", "greedy"], "jobs": 2})
    ) as study:
        match = study.matches()[0]
        tally, printed = study.tally(match, 30), capfd.readouterr()
        with pytest.raises(WorkerError, match="a worker process died"):
            study.tally(study.match(match.ruleset, 3, [str(tmp_path / "fatal.py")]), 10)
    np.testing.assert_equal(tally, TallyTask(match)(0, 30))
    assert printed.out == ""
    assert "process" in printed.err
    assert f"process {os.getpid()}\n" not in printed.err


def test_compiled_bots_stay_in_threads(monkeypatch):
    monkeypatch.setattr(local, "SECONDS_WORTH_PROCESSES", -1)
    monkeypatch.setattr(local, "_start_processes", lambda count: pytest.fail("started processes"))
    assert odyssey_sim.simulate(games=20, jobs=2).summary["cells"][0]["games"] == 20


def test_a_tasks_digest_follows_what_decides_its_games_and_not_where_files_are(tmp_path):
    def digest(folder="a", code="pass", **options):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "mine.py").write_text(f"def take_turn(rules, table, me):\n    {code}\n")
        options = {"bots": [tmp_path / folder / "mine.py", "greedy"], **options}
        return identity.digest(TallyTask(Study(Run(), Request.of(**options)).matches()[0]))

    weighted = [tmp_path / "a" / "mine.py", "greedy:thrift=1"]
    changes = [
        {},
        {"code": "return"},
        {"seed": 2},
        {"players": 3},
        {"settings": ["rounds=9"]},
        {"bots": weighted},
    ]
    assert len({digest(**change) for change in changes}) == len(changes)
    assert digest("elsewhere") == digest()


def test_the_code_version_follows_the_engines_source_and_not_its_line_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(identity, "PACKAGE", tmp_path)
    (tmp_path / "games" / "chess").mkdir(parents=True)

    def version(source):
        (tmp_path / "games" / "chess" / "moves.py").write_bytes(source)
        return identity.code_version.__wrapped__()

    assert version(b"STEP = 1\n") == version(b"STEP = 1\r\n") != version(b"STEP = 2\n")
