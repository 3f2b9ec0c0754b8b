"""Training several networks on this machine's cores or a cluster's, and carrying on after an interruption."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from odyssey_sim.core.files import replacing
from odyssey_sim.core.machine import core_count
from odyssey_sim.core.threads import ThreadPool
from odyssey_sim.runs.runner import Progress, Runner, Task, Threads, Workers
from odyssey_sim.runs.stalls import WAKE_SECONDS, Watch, in_play
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.training.kept import folder, key_of
from odyssey_sim.training.trainer import Plan, Trainer

_SAVE_SECONDS = 20.0


@dataclass(frozen=True)
class TrainingTask:
    """Its games are whole networks. It gives each one's last state, as a checkpoint names it."""

    plans: Sequence[Plan]

    def __call__(self, start: int, stop: int) -> Tally:
        states: Tally = {}
        for number in range(start, stop):
            trainer = Trainer(self.plans[number])
            while not trainer.is_done:
                trainer.iterate()
            states |= _named_state(number, trainer)
        return states


@dataclass(frozen=True)
class Course:
    jobs: int | None = None
    progress: Progress | None = None
    is_cancelled: Callable[[], bool] = lambda: False
    cluster: Workers | None = None
    _checkpoints: list[Path] = field(default_factory=list)

    def forget(self) -> None:
        """Drop the checkpoints of the courses so far, once what they taught is safely stored."""
        while self._checkpoints:
            with suppress(OSError):
                self._checkpoints.pop().unlink()

    def play(self, task: Task, games: int, label: str) -> Tally:
        """Games that test a training. They are no part of a saved run, which could not resume past them."""
        with closing(Threads(self.jobs or core_count())) as threads:
            return Runner(self.cluster or threads, self.progress, self.is_cancelled).run(
                task, games, label=label
            )

    def teach(self, plans: Sequence[Plan], label: str) -> list[Trainer]:
        """The workers change nothing: a network's iterations come in order, each on fixed games."""
        if self.cluster:
            trainers, states = (
                [Trainer(plan) for plan in plans],
                self.play(TrainingTask(plans), len(plans), label),
            )
            _take_up(trainers, states)
            return trainers
        plans[0].matches[0].game_loop()  # compiles here, where Ctrl-C is heard
        self._checkpoints.append(folder() / f"{key_of(plans)}.npz")
        trainers, checkpoint = [Trainer(plan) for plan in plans], _Checkpoint(self._checkpoints[-1])
        checkpoint.restore(trainers)
        workers = self.jobs or core_count()
        with closing(ThreadPool(workers)) as teachers, closing(ThreadPool(workers)) as helpers:
            spread = partial(_on_threads, helpers) if workers > len(trainers) else map
            waiting = deque(each for each in trainers if not each.is_done)
            busy: dict[Future[None], Trainer] = {}
            watch = Watch()
            try:
                while waiting or busy:
                    watch.look(list(in_play))  # the helpers' threads too
                    self._report(trainers, label)
                    while waiting and len(busy) < workers:
                        trainer = waiting.popleft()
                        busy[teachers.start(partial(trainer.iterate, spread))] = trainer
                    for iteration in wait(busy, WAKE_SECONDS, FIRST_COMPLETED).done:
                        iteration.result()
                        trainer = busy.pop(iteration)
                        checkpoint.note(trainers.index(trainer), trainer)
                        if not trainer.is_done:
                            waiting.append(trainer)
            except BaseException as error:
                checkpoint.save()
                teachers.abandon(busy, interrupt=isinstance(error, KeyboardInterrupt))
                raise
        checkpoint.save()
        self._report(trainers, label)
        return trainers

    def _report(self, trainers: Sequence[Trainer], label: str) -> None:
        if self.is_cancelled():
            raise KeyboardInterrupt
        if self.progress:
            games = sum(each.plan.iterations * each.plan.iteration_games for each in trainers)
            self.progress(label, sum(each.games_done for each in trainers), games)


def _on_threads(pool: ThreadPool, job: Callable[[Any], None], items: Sequence[Any]) -> Iterator[None]:
    return (each.result() for each in [pool.start(partial(job, item)) for item in items])


def _named_state(number: int, trainer: Trainer) -> Tally:
    return {f"{number}.{name}": each for name, each in trainer.state().items()}


def _take_up(trainers: Sequence[Trainer], states: Tally) -> None:
    for number, trainer in enumerate(trainers):
        prefix = f"{number}."
        if own := {key.removeprefix(prefix): each for key, each in states.items() if key.startswith(prefix)}:
            trainer.take_up(own)


class _Checkpoint:
    """Each trainer after a recent iteration. A cache that cannot be written only loses the resuming."""

    def __init__(self, path: Path) -> None:
        self._path, self._saved_at = path, time.monotonic()
        self._arrays: dict[str, Any] = {}

    def restore(self, trainers: Sequence[Trainer]) -> None:
        try:
            with np.load(self._path) as stored:
                self._arrays = dict(stored)
        except Exception:  # missing, or damaged in one of an archive's many ways
            return
        _take_up(trainers, self._arrays)

    def note(self, number: int, trainer: Trainer) -> None:
        self._arrays |= _named_state(number, trainer)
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
