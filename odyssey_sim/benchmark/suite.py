"""The benchmark's parts, and the machine that they ran on."""

import platform
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from itertools import chain
from pathlib import Path

from odyssey_sim.benchmark.cluster import cluster_figures
from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.benchmark.gains import gain_figures
from odyssey_sim.benchmark.learning import COMPARISONS, SEARCHES, answer_figures
from odyssey_sim.benchmark.processes import memory_figures, start_figures
from odyssey_sim.benchmark.speed import scaling_figures, speed_figures
from odyssey_sim.benchmark.versions import opened_release
from odyssey_sim.compiler.loader import processor
from odyssey_sim.core.errors import choose
from odyssey_sim.core.machine import core_count

_WIDTHS = {"+avx512f": "512 bits (AVX-512)", "+avx2": "256 bits (AVX2)", "+avx": "256 bits (AVX)"}


def measure(parts: Sequence[str], *, quick: bool, against: str | None = None) -> Iterator[Figure]:
    """With no part named it takes all, or if `quick` all but the search. `against` is a release."""
    turns = 3 if quick else 21
    with opened_release(against) as release:
        measurers: dict[str, Callable[[], Iterable[Figure]]] = {
            "speed": lambda: chain(speed_figures(turns), gain_figures(release, turns) if release else ()),
            "learner": lambda: answer_figures(COMPARISONS, 50_000 if quick else 200_000, release),
            "rebalance": lambda: answer_figures(SEARCHES, 200_000, release),
            "scaling": lambda: scaling_figures(turns),
            "start": lambda: start_figures(release),
            "memory": lambda: memory_figures(20_000 if quick else 1_000_000, release),
            "cluster": lambda: cluster_figures(*((30, 5_000) if quick else (300, 100_000))),
        }
        usual = [name for name in measurers if not (quick and name == "rebalance")]
        for part in [choose("part", name, measurers) for name in parts] or usual:
            yield from measurers[part]()


def machine() -> dict[str, str]:
    model, features = processor()
    about = {"processor": _processor(), "model": model, "vectors": vector_width(features.split(","))}
    about |= {"cores": str(core_count()), "python": platform.python_version()}
    for package in ("odyssey-sim", "numba", "open_spiel"):
        with suppress(PackageNotFoundError):
            about[package] = version(package)
    return about


def vector_width(features: Sequence[str]) -> str:
    """Every 64-bit processor has at least SSE2 or NEON."""
    return next((width for feature, width in _WIDTHS.items() if feature in features), "128 bits")


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8")):
            return found[1]
    return platform.processor() or platform.machine()
