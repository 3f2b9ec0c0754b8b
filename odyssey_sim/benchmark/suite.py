"""The benchmark's parts, and the machine that they ran on."""

import platform
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import joblib

from odyssey_sim.benchmark.cluster import cluster_figures
from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.benchmark.processes import memory_figures, start_figures
from odyssey_sim.benchmark.speed import scaling_figures, speed_figures
from odyssey_sim.errors import choose


def measure(parts: Sequence[str], *, quick: bool) -> Iterator[Figure]:
    """All parts, if none is named."""
    turns = 3 if quick else 21
    measurers: dict[str, Callable[[], Iterator[Figure]]] = {
        "speed": lambda: speed_figures(turns),
        "scaling": lambda: scaling_figures(turns),
        "start": lambda: start_figures(turns),
        "memory": lambda: memory_figures(20_000 if quick else 1_000_000),
        "cluster": lambda: cluster_figures(*((30, 5_000) if quick else (300, 100_000))),
    }
    for part in [choose("part", name, measurers) for name in parts] or measurers:
        yield from measurers[part]()


def machine() -> dict[str, str]:
    about = {"processor": _processor(), "cores": str(joblib.cpu_count()), "python": platform.python_version()}
    for package in ("odyssey-sim", "numba", "open_spiel"):
        with suppress(PackageNotFoundError):
            about[package] = version(package)
    return about


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()
