"""Plays a task's games in chunks, on threads or a cluster, and adds up the tallies.

Tallies are whole numbers, so their sum does not depend on how the games were cut up or who played them.
"""

import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import joblib
import numpy as np
from numpy.typing import NDArray

from odyssey_sim.errors import OdysseyError

Tally = dict[str, NDArray[Any]]

_FIRST_CHUNK = 8
_LARGEST_CHUNK = 8192  # bounds memory, and keeps a chunk's sums of squares within 64 bits
_CHUNK_SECONDS = 0.1  # long enough to hide the overhead, short enough for Ctrl-C
_NEAR_OVERFLOW = 2**62


class Task(Protocol):
    """Picklable, and a pure function of the game numbers."""

    def __call__(self, start: int, stop: int, /) -> Tally: ...


class Chunk(NamedTuple):
    start: int
    stop: int
    result: Tally | OdysseyError
    seconds: float


class Workers(Protocol):
    count: int

    def play(self, task: Task, spans: Iterator[tuple[int, int]]) -> Generator[Chunk, None, None]:
        """`play_chunk` for each span, in order. Spans are taken only a little ahead of the results."""

    def close(self) -> None: ...


class Monitor:
    """Told of progress. This one shows nothing."""

    def begin(self, label: str, games: int) -> None: ...

    def advance(self, games: int) -> None: ...

    def close(self) -> None: ...


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the sum over the games from the start that were finished."""

    def __init__(self, tally: Tally, games: int) -> None:
        self.tally, self.games = tally, games


def play_chunk(task: Task, start: int, stop: int) -> Chunk:
    """A failure is returned, not raised, so that the earliest failing game is the one reported."""
    began = time.perf_counter()
    result: Tally | OdysseyError
    try:
        result = task(start, stop)
    except OdysseyError as error:
        result = error
    return Chunk(start, stop, result, time.perf_counter() - began)


def add_tallies(total: Tally, more: Tally) -> Tally:
    summed = dict(total)
    for name, counts in more.items():
        if name in total:
            if np.abs(total[name]).max(initial=0) > _NEAR_OVERFLOW:
                counts = counts.astype(object)  # Python's integers
            counts = np.asarray(total[name] + counts)
        summed[name] = counts
    return summed


@dataclass
class Threads:
    """Compiled games release the GIL, so threads use every core with no copying."""

    count: int

    def play(self, task: Task, spans: Iterator[tuple[int, int]]) -> Generator[Chunk, None, None]:
        # Even one worker gets a thread of its own, which leaves this one free to hear Ctrl-C.
        parallel = joblib.Parallel(
            n_jobs=max(self.count, 2),
            backend="threading",
            return_as="generator",
            batch_size=1,
            pre_dispatch=1 if self.count == 1 else 2 * self.count,
        )
        chunks = parallel(joblib.delayed(play_chunk)(task, *span) for span in spans)
        try:
            for chunk in chunks:  # noqa: UP028 (`yield from` would close it, with a warning, before we can)
                yield chunk
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib warns of the chunks left unread
                chunks.close()

    def close(self) -> None: ...


@dataclass
class Runner:
    workers: Workers
    monitor: Monitor

    def run(self, task: Task, stop: int, *, start: int = 0, label: str = "") -> Tally:
        """The task's tally over games `start` to `stop` - 1."""
        self.monitor.begin(label, stop - start)
        done: tuple[Tally, int] = ({}, 0)  # replaced whole, so that Ctrl-C never finds half a sum
        try:
            done = (task(start, start + 1), 1)  # here, so that compiling happens once and can be interrupted
            self.monitor.advance(1)
            spans = _Spans(start + 1, stop, self.workers.count)
            with closing(self.workers.play(task, iter(spans))) as chunks:
                for chunk in chunks:
                    if isinstance(chunk.result, OdysseyError):
                        raise chunk.result
                    done = (add_tallies(done[0], chunk.result), chunk.stop - start)
                    spans.learn_from(chunk)
                    self.monitor.advance(chunk.stop - chunk.start)
        except KeyboardInterrupt:
            raise Interrupted(*done) from None
        return done[0]

    def close(self) -> None:
        self.monitor.close()
        self.workers.close()


class _Spans:
    """Cuts a range into chunks of about equal time, whether a game takes microseconds or milliseconds."""

    def __init__(self, start: int, stop: int, workers: int) -> None:
        self._next, self._stop, self._workers = start, stop, workers
        self._size = _FIRST_CHUNK

    def __iter__(self) -> Iterator[tuple[int, int]]:
        while self._next < self._stop:
            fair_part = -((self._next - self._stop) // self._workers)
            start = self._next
            self._next = min(start + min(self._size, max(fair_part, self._size // 4)), self._stop)
            yield start, self._next

    def learn_from(self, chunk: Chunk) -> None:
        fitting = (chunk.stop - chunk.start) * _CHUNK_SECONDS / max(chunk.seconds, 1e-6)
        self._size = max(1, min(int(fitting), _LARGEST_CHUNK))
