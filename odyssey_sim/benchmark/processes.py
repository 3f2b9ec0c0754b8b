"""What a user waits for, and the memory that it takes: whole `odyssey-sim run` commands."""

import subprocess
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from odyssey_sim.benchmark.figures import NO_WORSE, Figure
from odyssey_sim.benchmark.versions import PYTHON, RUNNING, Version
from odyssey_sim.core.errors import WorkerError

_FIRST_RUNS_GAIN = 1.5
_LATER_RUNS = 9  # each takes about a second, and one alone can be a third out
# Runs the command, then prints its peak memory. A process that the benchmark started itself would report
# the benchmark's own peak, which Linux hands down.
_WITH_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def start_figures(release: Version | None) -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        versions = [
            each._replace(cache=Path(scratch, str(n))) for n, each in enumerate([RUNNING, release]) if each
        ]
        cold = [_run(1000, version)[0] for version in versions]
        warm = [[_run(1000, version)[0] for version in versions] for _ in range(_LATER_RUNS)]
    yield Figure("cold_start", "the first run of 1,000 games, which compiles", cold[0], "s", at_most=40)
    yield Figure("warm_start", "a later run of 1,000 games", median(each[0] for each in warm), "s", at_most=2)
    if release:
        gains = {"cold": cold[1] / cold[0], "warm": median(theirs / ours for ours, theirs in warm)}
        for (key, gain), meaning in zip(gains.items(), ("first", "later"), strict=True):
            yield Figure(
                f"{key}_start_gain",
                f"the release's {meaning} run / this one's",
                gain,
                "times",
                at_least=_FIRST_RUNS_GAIN if key == "cold" else NO_WORSE,
            )


def memory_figures(games: int, release: Version | None) -> Iterator[Figure]:
    if sys.platform == "win32":
        warnings.warn("peak memory is not measured on Windows", stacklevel=1)
        return
    seconds, peak = _with_peak(games, RUNNING)
    yield Figure("run_seconds", f"a run of {games:,} games on every core", seconds, "s")
    yield Figure("peak_memory", f"peak memory at {games:,} games", peak, "MB", at_most=500)
    growth = _with_peak(10 * games, RUNNING)[1] / peak
    yield Figure("memory_growth", f"at {10 * games:,} games / at {games:,}", growth, "times", at_most=1.05)
    if release:
        share = peak / _with_peak(games, release)[1]
        yield Figure("memory_to_release", "peak memory / the release's", share, "times", at_most=1.05)


def _with_peak(games: int, version: Version) -> tuple[float, float]:
    """Seconds and megabytes."""
    _run(1, version)  # compiles
    seconds, printed = _run(games, version, [*PYTHON, "-c", _WITH_PEAK])
    return seconds, int(printed) / 1e6


def _run(games: int, version: Version, wrapper: Sequence[str] = ()) -> tuple[float, str]:
    """The seconds that it takes, and what it prints."""
    command = [*wrapper, *PYTHON, "-m", "odyssey_sim", "run", "--games", str(games)]
    began = time.perf_counter()
    finished = subprocess.run(command, env=version.environment, capture_output=True, text=True, check=False)
    if finished.returncode:
        raise WorkerError(f"'odyssey-sim run --games {games}' failed:\n{finished.stderr}")
    return time.perf_counter() - began, finished.stdout
