"""The cost of a default answer from players who adapt."""

import os
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

import odyssey_sim
from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.benchmark.gains import VersionTimer
from odyssey_sim.benchmark.versions import RUNNING, Version
from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.compiler.cache import CACHE

_UNIT = 1_000_000  # six-player games by the quick bots


class Answer(NamedTuple):
    meaning: str
    study: str
    settings: Mapping[str, int]
    most_units: float


COMPARISONS = {
    "compare_easy": Answer(
        "a default compare that needs no new strategy", "compare", {"characters.executive.income_vp": 0}, 0.3
    ),
    "compare_hard": Answer(
        "a default compare that needs a new strategy", "compare", {"achievements.hyatt_week.vp": 100}, 1.0
    ),
}
SEARCHES = {"rebalance": Answer("a default rebalance", "rebalance", {}, 10.0)}


def answer_figures(
    answers: Mapping[str, Answer], quick_games: int, release: Version | None
) -> Iterator[Figure]:
    """The unit is timed on so many games before and after each answer: the release's, if there is one."""
    odyssey_sim.compare(settings={"rounds": 2}, bots=f"{LEARNER}:training=0.001", games=12)  # compiles
    odyssey_sim.simulate(games=12)
    with ExitStack() as running:
        quick_rate = partial(VersionTimer(release or RUNNING, running).rate, None, 1, quick_games)
        for key, (meaning, study, settings, most) in answers.items():
            with nothing_trained():
                before, began = quick_rate(), time.process_time()
                getattr(odyssey_sim, study)(settings=settings)
                units = (time.process_time() - began) * (before + quick_rate()) / 2 / _UNIT
            yield Figure(key, f"{meaning} / a million quick games", units, "times", at_most=most)


@contextmanager
def nothing_trained() -> Iterator[None]:
    """With an empty cache. Code that this process has compiled stays loaded."""
    usual = os.environ.get(CACHE, "")
    with tempfile.TemporaryDirectory() as os.environ[CACHE]:
        try:
            yield
        finally:
            os.environ[CACHE] = usual
