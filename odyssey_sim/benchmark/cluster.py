"""What Dask costs for each chunk of games, measured on a cluster of this machine's own."""

import json
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.benchmark.versions import RUNNING
from odyssey_sim.core.errors import WorkerError
from odyssey_sim.runs.cluster import chunk_seconds_for
from odyssey_sim.runs.tallies import TallyTask
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study

_START_SECONDS = 120


class LocalCluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


class ClusterFigures(NamedTuple):
    seconds_per_chunk: float
    """The overhead: a chunk's whole round trip, one at a time, less the time spent playing it."""
    dispatch_seconds_per_chunk: float
    """The part that no number of workers can share: CPU time in the client and the scheduler."""
    games_per_worker_second: float

    def seconds_for(self, games: int, cores: int) -> float:
        """An extrapolation to cores like this machine's, on a network as quick as its loopback."""
        chunks = games / (self.games_per_worker_second * chunk_seconds_for(cores))
        by_workers = (chunk_seconds_for(cores) + self.seconds_per_chunk) / cores
        return chunks * max(by_workers, self.dispatch_seconds_per_chunk)


def cluster_figures(chunks: int, games: int) -> Iterator[Figure]:
    if not find_spec("distributed"):
        warnings.warn("Dask is not measured: install the extra 'cluster' for it", stacklevel=1)
        return
    found = measure_cluster(chunks, games)
    yield Figure("chunk_overhead", "Dask's overhead for a chunk", 1000 * found.seconds_per_chunk, "ms")
    dispatch = 1000 * found.dispatch_seconds_per_chunk
    yield Figure("chunk_dispatch", "the client's and the scheduler's CPU time for a chunk", dispatch, "ms")
    yield Figure(
        "billion_games", "a billion games on 100 cores, extrapolated", found.seconds_for(10**9, 100), "s"
    )


def measure_cluster(chunks: int, games: int) -> ClusterFigures:
    """Default games on one worker process: `chunks` chunks of one game, then one of `games`."""
    import psutil

    with local_cluster(workers=1) as cluster, Study(Run(), Request.of(scheduler=cluster.address)) as study:
        task, workers = TallyTask(study.matches()[0]), study.runner.workers
        study.runner.run(task, 100)  # connects, and loads the compiled code
        scheduler = psutil.Process(cluster.scheduler.pid)

        def dispatch_clock() -> float:
            return time.process_time() + float(sum(scheduler.cpu_times()[:2]))

        began, dispatch_began = time.perf_counter(), dispatch_clock()
        playing = sum(workers.submit(task, game, game + 1).result(60).seconds for game in range(chunks))
        overhead, dispatch = time.perf_counter() - began - playing, dispatch_clock() - dispatch_began
        seconds = workers.submit(task, 0, games).result().seconds
    return ClusterFigures(overhead / chunks, dispatch / chunks, games / seconds)


@contextmanager
def local_cluster(workers: int) -> Iterator[LocalCluster]:
    """`dask scheduler` and single-threaded `dask worker`s on 127.0.0.1, in an empty folder."""
    from distributed import Client

    with TemporaryDirectory() as folder, ExitStack() as running:
        environment = RUNNING.environment | {"DASK_TEMPORARY_DIRECTORY": folder}

        def start(*words: str) -> subprocess.Popen[bytes]:
            private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *words, *private]
            quiet = subprocess.DEVNULL
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=quiet, stderr=quiet)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        address_file = Path(folder) / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(address_file))
        address = _await_address(address_file, scheduler)
        started = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        if workers:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=_START_SECONDS)
        yield LocalCluster(address, scheduler, started)


def _await_address(file: Path, scheduler: subprocess.Popen[bytes]) -> str:
    deadline = time.monotonic() + _START_SECONDS
    while scheduler.poll() is None and time.monotonic() < deadline:
        try:
            return str(json.loads(file.read_text("utf-8"))["address"])
        except (FileNotFoundError, ValueError):
            time.sleep(0.05)
    raise WorkerError("'dask scheduler' did not start")
