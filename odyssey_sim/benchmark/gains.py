"""This version's speed against a release's. Each plays in its own process, through the public API."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from odyssey_sim.benchmark.figures import NO_WORSE, Figure
from odyssey_sim.benchmark.speed import PLAIN_BOT, median_ratio, timed_in_turn
from odyssey_sim.benchmark.versions import PYTHON, RUNNING, Version
from odyssey_sim.core.errors import WorkerError

_SLICE_SECONDS = 0.4
_LEARNERS_GAIN = 2.5
_TABLES = {  # the bots, and what to call them
    "greedy": ("greedy", "six greedy bots"),
    "default_mix": (None, "the quick mix"),
    "plain_python": (str(PLAIN_BOT), "a plain Python bot"),
    "learner": ("learner", "six learners"),
    "planner": ("planner", "six planners"),
}


def gain_figures(release: Version, turns: int) -> Iterator[Figure]:
    with ExitStack() as running:
        versions = {"ours": VersionTimer(RUNNING, running), "theirs": VersionTimer(release, running)}
        for key, (bots, meaning) in _TABLES.items():
            timers = {name: partial(timer.rate, bots) for name, timer in versions.items()}
            gain = median_ratio(timed_in_turn(timers, turns, _SLICE_SECONDS), "ours", "theirs")
            least = _LEARNERS_GAIN if key == "learner" else NO_WORSE
            yield Figure(f"{key}_to_release", f"{meaning} / the release's", gain, "times", at_least=least)


class VersionTimer:
    def __init__(self, version: Version, running: ExitStack) -> None:
        command, pipe = [*PYTHON, str(Path(__file__).with_name("timer.py"))], subprocess.PIPE
        self._process: Any = running.enter_context(
            subprocess.Popen(command, env=version.environment, stdin=pipe, stdout=pipe, text=True)
        )
        self._folder = version.folder

    def rate(self, bots: str | None, seed: int, games: int) -> float:
        """Games per CPU-second, without what every run spends on its rules and its result."""
        fixed = min(self._seconds(bots, 1, seed) for _ in range(2))
        return games / max(self._seconds(bots, games + 1, seed) - fixed, 1e-4)

    def _seconds(self, bots: str | None, games: int, seed: int) -> float:
        print(json.dumps({"bots": bots, "games": games, "seed": seed}), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise WorkerError(f"the version in {self._folder} could not play")
        return float(line)
