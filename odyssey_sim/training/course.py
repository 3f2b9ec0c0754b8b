"""Taking several pupils through their lessons on this machine's cores, and on again after an interruption."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from odyssey_sim.compiler.cache import cache_root, prune_unused_in
from odyssey_sim.core.files import replacing
from odyssey_sim.core.machine import core_count
from odyssey_sim.core.threads import ThreadPool
from odyssey_sim.matches.identity import code_version, digest
from odyssey_sim.training.pupil import LESSON_GAMES, Plan, Pupil
from odyssey_sim.workers.runner import Progress

_SAVE_SECONDS = 20.0
_WAKE_SECONDS = 0.2


def kept_file(plans: Sequence[Plan], suffix: str) -> Path:
    """In the cache, under a digest of all that decides the training: the rules, the plans and the code."""
    return cache_root() / "networks" / f"{digest([plans, code_version()])[:32]}{suffix}"


@dataclass(frozen=True)
class Course:
    jobs: int | None = None
    progress: Progress | None = None
    is_cancelled: Callable[[], bool] = lambda: False

    def teach(self, plans: Sequence[Plan], label: str) -> list[Pupil]:
        """The workers change nothing: a pupil's lessons come in order, and its diaries are fixed games."""
        for match in plans[0].matches[:1]:
            match.venue()  # compiles here, where Ctrl-C is heard
        pupils, checkpoint = [Pupil(plan) for plan in plans], _Checkpoint(kept_file(plans, ".npz"))
        checkpoint.restore(pupils)
        workers = self.jobs or core_count()
        with closing(ThreadPool(workers)) as teachers, closing(ThreadPool(workers)) as helpers:
            spread = partial(_on_threads, helpers) if workers > len(pupils) else map
            waiting = deque(each for each in pupils if not each.is_done)
            busy: dict[Future[None], Pupil] = {}
            try:
                while waiting or busy:
                    self._report(pupils, label)
                    while waiting and len(busy) < workers:
                        pupil = waiting.popleft()
                        busy[teachers.start(partial(pupil.take_lesson, spread))] = pupil
                    for lesson in wait(busy, _WAKE_SECONDS, FIRST_COMPLETED).done:
                        lesson.result()
                        pupil = busy.pop(lesson)
                        checkpoint.note(pupils.index(pupil), pupil)
                        if not pupil.is_done:
                            waiting.append(pupil)
            except BaseException as error:
                checkpoint.save()
                teachers.abandon(busy, interrupt=isinstance(error, KeyboardInterrupt))
                raise
        self._report(pupils, label)
        checkpoint.discard()
        return pupils

    def _report(self, pupils: Sequence[Pupil], label: str) -> None:
        if self.is_cancelled():
            raise KeyboardInterrupt
        if self.progress:
            done, lessons = (
                sum(each.lessons_done for each in pupils),
                sum(each.plan.lessons for each in pupils),
            )
            self.progress(label, done * LESSON_GAMES, lessons * LESSON_GAMES)


def _on_threads(pool: ThreadPool, job: Callable[[Any], None], items: Sequence[Any]) -> Iterator[None]:
    return (each.result() for each in [pool.start(partial(job, item)) for item in items])


class _Checkpoint:
    """Each pupil as it was after a recent lesson. A cache that cannot be written only loses the resuming."""

    def __init__(self, path: Path) -> None:
        self._path, self._saved_at = path, time.monotonic()
        self._arrays: dict[str, Any] = {}

    def restore(self, pupils: Sequence[Pupil]) -> None:
        try:
            with np.load(self._path) as stored:
                self._arrays = dict(stored)
        except Exception:  # missing, or damaged in one of an archive's many ways
            return
        for number, pupil in enumerate(pupils):
            own = {
                key.partition(".")[2]: each
                for key, each in self._arrays.items()
                if key.startswith(f"{number}.")
            }
            if own:
                pupil.take_up(own)

    def note(self, number: int, pupil: Pupil) -> None:
        self._arrays |= {f"{number}.{name}": each for name, each in pupil.state().items()}
        if time.monotonic() > self._saved_at + _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        self._saved_at = time.monotonic()
        with (
            suppress(OSError),
            replacing(self._path, durable=False) as temporary,
            temporary.open("wb") as file,
        ):
            np.savez(file, **self._arrays)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        prune_unused_in(self._path.parent)
