"""The cost of a default answer from players who adapt."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import odyssey_sim
from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.compiler.cache import CACHE

_UNIT = 1_000_000  # six-player games by the quick bots
_CHANGES = {  # what to call it, the change, and the most units that its comparison may take
    "compare_easy": ("needs no new strategy", {"characters.executive.income_vp": 0}, 1.0),
    "compare_hard": ("needs a new strategy", {"achievements.hyatt_week.vp": 100}, 2.5),
}


def answer_figures(quick_games: int) -> Iterator[Figure]:
    """The unit is timed on so many games, before and after each comparison."""
    quick = partial(odyssey_sim.simulate, games=quick_games)
    odyssey_sim.compare(settings={"rounds": 2}, bots=f"{LEARNER}:training=0.001", games=12)  # compiles
    quick(games=12)
    for key, (meaning, settings, most) in _CHANGES.items():
        with nothing_trained():
            before, seconds, after = map(
                _seconds, (quick, partial(odyssey_sim.compare, settings=settings), quick)
            )
        units = seconds / ((before + after) / (2 * quick_games) * _UNIT)
        yield Figure(
            key, f"a default compare that {meaning} / a million quick games", units, "times", at_most=most
        )


@contextmanager
def nothing_trained() -> Iterator[None]:
    """With an empty cache. Code that this process has compiled stays loaded."""
    usual = os.environ.get(CACHE, "")
    with tempfile.TemporaryDirectory() as os.environ[CACHE]:
        try:
            yield
        finally:
            os.environ[CACHE] = usual


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began
