"""Plays a task's games in chunks, on this machine or a cluster, and adds up the tallies.

Chunks are added in order, so at any moment the sum is that of the games up to some number.
"""

import time
from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple, Protocol

from odyssey_sim.core.errors import OdysseyError, WorkerError
from odyssey_sim.core.threads import ThreadPool, thread_of
from odyssey_sim.runs.stalls import WAKE_SECONDS, Watch
from odyssey_sim.stats.tallies import Tally, add_tallies

LARGEST_BATCH = 8192
"""Games in one call of a task. This bounds memory, and keeps sums of squares within 64 bits."""
_LARGEST_CHUNK = 32 * LARGEST_BATCH
_CHUNKS_AHEAD = 3  # for each worker, so that one slow chunk leaves none idle
_PER_SETUP, _LONGEST_SECONDS = 50, 1.0  # a chunk outlasts its setting up so many times, within this limit
_DEATH = "a worker process died: it may have run out of memory, or a bot may have crashed it"


Progress = Callable[[str, int, int], None]
"""Takes what is being played, the games finished and the games in all."""


class Task(Protocol):
    """Picklable, and a pure function of the game numbers."""

    def __call__(self, start: int, stop: int, /) -> Tally: ...


class Chunk(NamedTuple):
    start: int
    stop: int
    tally: Tally
    seconds: float


class Workers(Protocol):
    chunk_seconds: float
    """Long enough to hide the cost of handing a chunk over."""

    def ready(self, task: Task, seconds_of_work: float) -> int:
        """How many chunks of this task can be played at once just now."""

    def submit(self, task: Task, start: int, stop: int) -> Future[Chunk]:
        """Has a worker call `play_chunk`."""

    def abandon(self, futures: Collection[Future[Chunk]], *, interrupt: bool) -> None: ...

    def close(self) -> None: ...


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the sum over the games from the start that were finished."""

    def __init__(self, tally: Tally, games: int) -> None:
        self.tally, self.games = tally, games


def play_chunk(task: Task, start: int, stop: int) -> Chunk:
    began = time.perf_counter()
    tally: Tally = {}
    for first in range(start, stop, LARGEST_BATCH):
        tally = add_tallies(tally, task(first, min(first + LARGEST_BATCH, stop)))
    return Chunk(start, stop, tally, time.perf_counter() - began)


class Threads(ThreadPool):
    """Compiled games release the GIL, so threads use every core with no copying.

    Even one worker gets a thread of its own, which leaves the main one free to hear Ctrl-C.
    """

    chunk_seconds = 0.2

    def ready(self, task: Task, seconds_of_work: float) -> int:
        return self.count

    def submit(self, task: Task, start: int, stop: int) -> Future[Chunk]:
        return self.start(partial(play_chunk, task, start, stop))


class Step:
    """How far one call of `Runner.run` has got. This one lives in memory; a saved run's are on disk too."""

    def __init__(self, task: Task, start: int, stop: int) -> None:
        self.task, self.start, self.stop = task, start, stop
        self.largest_chunk = _LARGEST_CHUNK
        self.reached: tuple[Tally, int] = ({}, start)
        """The sum so far and the next game. Replaced whole, so that Ctrl-C never finds half a sum."""

    def add(self, chunk: Chunk) -> None:
        self.reached = (add_tallies(self.reached[0], chunk.tally), chunk.stop)

    def end(self) -> None:
        """No more chunks will come, whether or not all were played."""


@dataclass
class Pace:
    """Chunks take about equal time, be a game microseconds or seconds, and shrink towards the end."""

    game_seconds: float = 0.0
    setup_seconds: float = inf
    """The shortest chunk's. It is long where each chunk seats a learner under many sets of rules."""

    def note(self, chunk: Chunk) -> None:
        self.game_seconds = max(chunk.seconds, 1e-6) / (chunk.stop - chunk.start)
        self.setup_seconds = min(self.setup_seconds, chunk.seconds)

    def chunk_size(self, games_left: int, workers: int, least_seconds: float) -> int:
        if not self.game_seconds:
            return 1
        seconds = max(least_seconds, min(_PER_SETUP * self.setup_seconds, _LONGEST_SECONDS))
        fitting = max(1, int(seconds / self.game_seconds))
        fair_part = -(-games_left // workers)
        return min(fitting, max(fair_part, fitting // 10))


@dataclass
class Runner:
    workers: Workers
    progress: Progress | None = None
    cancel: Callable[[], bool] | None = None
    """Asked several times a second. True has the effect of Ctrl-C."""
    open_step: Callable[[Task, int, int], Step] = Step
    is_cancelled: bool = False

    def run(self, task: Task, stop: int, start: int = 0, label: str = "") -> Tally:
        """The task's tally over games `start` to `stop` - 1. Of several failures, the first is raised."""
        step = Step(task, start, stop)
        try:
            step = self.open_step(task, start, stop)
            self._play(step, label)
            step.end()
        except KeyboardInterrupt:
            self.open_step = Step  # what a study plays from now on is not what an unbroken run would
            step.end()
            raise Interrupted(step.reached[0], step.reached[1] - start) from None
        except WorkerError:
            with suppress(OdysseyError):
                step.end()
            raise
        return step.reached[0]

    def heeds_cancel(self) -> bool:
        self.is_cancelled |= bool(self.cancel and self.cancel())
        return self.is_cancelled

    def _report(self, step: Step, label: str) -> None:
        if self.progress:
            self.progress(label, step.reached[1] - step.start, step.stop - step.start)

    def _play(self, step: Step, label: str) -> None:
        pending: deque[Future[Chunk]] = deque()
        first, pace, watch = step.reached[1], Pace(), Watch()
        try:
            self._report(step, label)
            while step.reached[1] < step.stop:
                if self.heeds_cancel():
                    raise KeyboardInterrupt
                workers = self.workers.ready(step.task, (step.stop - first) * pace.game_seconds)
                most_pending = workers * (_CHUNKS_AHEAD if pace.game_seconds else 1)
                while first < step.stop and len(pending) < most_pending:
                    size = pace.chunk_size(step.stop - first, workers, self.workers.chunk_seconds)
                    last = min(first + min(size, step.largest_chunk), step.stop)
                    pending.append(self.workers.submit(step.task, first, last))
                    first = last
                if wait([pending[0]], WAKE_SECONDS).done:
                    chunk = pending.popleft().result()
                    step.add(chunk)
                    pace.note(chunk)
                    self._report(step, label)
                else:
                    watch.look(map(thread_of, pending))
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                watch.name_the_stalled()
            self.workers.abandon(pending, interrupt=isinstance(error, KeyboardInterrupt) or watch.has_failed)
            if isinstance(error, BrokenExecutor):
                raise WorkerError(_DEATH) from error
            raise
