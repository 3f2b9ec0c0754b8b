"""Noticing a bot or a plug-in in an endless loop. Compiled code cannot be stopped, so a thread watches."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from typing import TYPE_CHECKING, TypeVar

from odyssey_sim.core.errors import OdysseyError
from odyssey_sim.core.threads import ThreadPool, thread_of
from odyssey_sim.rules.numbers import parse_count

if TYPE_CHECKING:
    from odyssey_sim.runs.game_loop import GameLoop

T = TypeVar("T")

PATIENCE = "ODYSSEY_SIM_BOT_SECONDS"
_USUAL_SECONDS = 20
_WORTH_NAMING_SECONDS = 1.0
_LONGEST_LOOK = 1.0  # between two looks; a longer gap is a machine that slept
WAKE_SECONDS = 0.2  # on Windows, a wait does not hear Ctrl-C

in_play: "dict[int | None, GameLoop]" = {}
"""By thread."""


class Watch:
    def __init__(self) -> None:
        self._limit = parse_count(os.environ.get(PATIENCE) or _USUAL_SECONDS, PATIENCE)
        self._waits: dict[tuple[int, int, int], tuple[GameLoop, float]] = {}
        self._looked_at, self.has_failed = time.monotonic(), False

    def look(self, threads: Iterable[int | None]) -> None:
        """Raises once one seat of one game has been deciding for too long."""
        now, before, self._waits = time.monotonic(), self._waits, {}
        passed, self._looked_at = min(now - self._looked_at, _LONGEST_LOOK), now
        for thread in threads:
            game_loop = in_play.get(thread)
            if (
                game_loop and (decision := game_loop.decision) and not _is_compiling()
            ):  # read once: it moves on
                key = id(game_loop), *decision
                self._waits[key] = game_loop, before[key][1] + passed if key in before else 0.0
        for game_loop, seconds in self._waits.values():
            if seconds >= self._limit:
                self.has_failed = True
                raise game_loop.blame.for_cause(
                    game_loop,
                    f"no answer in {self._limit} seconds, so it may be in an endless loop. "
                    f"If it is only slow, set {PATIENCE} higher.",
                )

    def name_the_stalled(self) -> None:
        """For Ctrl-C."""
        for game_loop, seconds in sorted(self._waits.values(), key=lambda each: each[1])[-1:]:
            if seconds >= _WORTH_NAMING_SECONDS:
                warnings.warn(
                    str(game_loop.blame.for_cause(game_loop, f"no answer in {seconds:.0f} seconds")),
                    stacklevel=1,
                )


def watched(job: Callable[[], T]) -> T:
    """For games that no runner watches."""
    pool, watch = ThreadPool(1), Watch()
    future = pool.start(job)
    try:
        while not wait([future], WAKE_SECONDS).done:
            watch.look([thread_of(future)])
    except (OdysseyError, KeyboardInterrupt) as stop:
        if isinstance(stop, KeyboardInterrupt):
            watch.name_the_stalled()
        pool.abandon([future], interrupt=True)
        raise
    finally:
        pool.close()
    return future.result()


def _is_compiling() -> bool:
    """A plain bot's first call of a helper may compile it."""
    building = sys.modules.get("odyssey_sim.compiler.backend.building")
    return hasattr(building, "is_compiling") and building.is_compiling()  # type: ignore[union-attr]
