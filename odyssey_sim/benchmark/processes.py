"""What a user waits for, and the memory that it takes: whole `odyssey-sim run` commands."""

import os
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.errors import WorkerError

# Runs the command, then prints its peak memory. A process that the benchmark started itself would report
# the benchmark's own peak, which Linux hands down.
_WITH_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


class Finished(NamedTuple):
    seconds: float
    printed: str


def start_figures(turns: int) -> Iterator[Figure]:
    with TemporaryDirectory() as cache:
        cold = _run(1000, cache=cache).seconds
        warm = median(_run(1000, cache=cache).seconds for _ in range(max(turns // 4, 1)))
    yield Figure("cold_start", "the first run of 1,000 games, which compiles", cold, "s", at_most=40)
    yield Figure("warm_start", "a later run of 1,000 games", warm, "s", at_most=2)


def memory_figures(games: int) -> Iterator[Figure]:
    if sys.platform == "win32":
        warnings.warn("peak memory is not measured on Windows", stacklevel=1)
        return
    _run(1)  # compiles
    short, long = (_run(count, wrapper=_WITH_PEAK) for count in (games, 10 * games))
    first, second = (int(run.printed) / 1e6 for run in (short, long))
    yield Figure("run_seconds", f"a run of {games:,} games on every core", short.seconds, "s")
    yield Figure("peak_memory", f"peak memory at {games:,} games", first, "MB", at_most=500)
    growth = second / first
    yield Figure("memory_growth", f"at {10 * games:,} games / at {games:,}", growth, "times", at_most=1.05)


def _run(games: int, *, cache: str | None = None, wrapper: str | None = None) -> Finished:
    command = [sys.executable, "-m", "odyssey_sim", "run", "--games", str(games)]
    command = [sys.executable, "-c", wrapper, *command] if wrapper else command
    environment = os.environ | ({"ODYSSEY_SIM_CACHE": cache} if cache else {})
    began = time.perf_counter()
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if finished.returncode:
        raise WorkerError(f"'odyssey-sim run --games {games}' failed:\n{finished.stderr}")
    return Finished(time.perf_counter() - began, finished.stdout)
