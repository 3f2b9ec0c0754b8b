"""This machine's cores: threads for compiled bots, and processes for plain ones, which hold the GIL."""

import os
import signal
import sys
import threading
import time
from collections.abc import Collection
from concurrent.futures import Executor, Future
from contextlib import suppress
from math import inf
from multiprocessing import active_children
from multiprocessing.process import BaseProcess

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.functions import is_function
from odyssey_sim.bots.identity import parts_of
from odyssey_sim.compiler.entries import is_compiled
from odyssey_sim.core.machine import core_count
from odyssey_sim.engine.game import Game
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.payloads import pack, play_payload
from odyssey_sim.runs.runner import Chunk, Task, Threads

SECONDS_WORTH_PROCESSES = 8.0
"""A process takes a couple of seconds to start, so less work than this stays in a thread."""
_SECONDS_ALONE = 0.15


class LocalWorkers(Threads):
    def __init__(self, count: int | None) -> None:
        """By default one for each core, once the work has lasted long enough to be worth counting them."""
        super().__init__(count or 1)
        self._count_cores_at = inf if count else None
        self._task: Task | None = None
        self._payload: bytes | None = None
        """The task, if it would gain from processes."""
        self._began = self._earlier_seconds = 0.0
        self._processes: Executor | None = None
        self._children: set[BaseProcess] = set()

    def ready(self, task: Task, seconds_of_work: float) -> int:
        if self._count_cores_at is None and seconds_of_work:  # the first game, which loads the code, is over
            self._count_cores_at = time.monotonic() + _SECONDS_ALONE
        if time.monotonic() > (self._count_cores_at or inf):
            self.count = core_count()
            self._count_cores_at, self._task = inf, None
        if task is not self._task:
            if self._payload:  # a search is many short tasks
                self._earlier_seconds += time.monotonic() - self._began
            self._task, self._began = task, time.monotonic()
            self._payload = pack(task) if self.count > 1 and _gains_from_processes(task) else None
        is_long = self._earlier_seconds + seconds_of_work > SECONDS_WORTH_PROCESSES
        if self._payload and is_long and not self._processes:
            others = set(active_children())
            self._processes = _start_processes(self.count)
            self._children = set(active_children()) - others
        return 1 if self._payload and not self._processes else self.count

    def submit(self, task: Task, start: int, stop: int) -> Future[Chunk]:
        if self._payload and self._processes:
            return self._processes.submit(play_payload, self._payload, start, stop)
        return super().submit(task, start, stop)

    def abandon(self, futures: Collection[Future[Chunk]], *, interrupt: bool) -> None:
        self._stop_processes()
        super().abandon(futures, interrupt=interrupt)

    def close(self) -> None:
        self._stop_processes()
        super().close()

    def _stop_processes(self) -> None:
        if self._processes:
            for child in self._children:  # loky's own `kill_workers` trips over chunks still in its queue
                child.terminate()
            self._processes.shutdown()
        self._processes = None


def _gains_from_processes(task: Task) -> bool:
    parts = list(parts_of(task))
    games = [part.game for part in parts if isinstance(part, Ruleset) and isinstance(part.game, Game)]
    bots = [part for part in parts if isinstance(part, Bot)]
    if not games or any(bot.stand_ins or is_function(bot) for bot in bots):  # those live in this process
        return False
    return not all(is_compiled(hook) for bot in bots for hook in bot.hooks(games[0]).values())


def _start_processes(count: int) -> Executor:
    from joblib.externals.loky import ProcessPoolExecutor

    processes: Executor = ProcessPoolExecutor(count, initializer=_prepare_process, initargs=(os.getpid(),))
    # A terminal sends Ctrl-C to the whole group. Children inherit this, and leave it to us to stop them.
    is_main = threading.current_thread() is threading.main_thread()
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if is_main else None
    try:
        processes.submit(int)
    finally:
        if handler is not None:
            signal.signal(signal.SIGINT, handler)
    return processes


def _prepare_process(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, or from a thread, it was not inherited
    sys.stdout = sys.stderr  # what a bot prints must stay out of --json
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    """Not by `os.getppid`, which never changes on Windows."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
