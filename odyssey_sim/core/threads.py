"""A thread pool that can be walked away from.

The standard library's pool waits for its threads at exit, so a bot stuck in a loop would outlast Ctrl-C.
joblib's polls every 10 ms, which a search pays hundreds of times, and outruns a slow reader without limit.
"""

import ctypes
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

_GRACE_SECONDS = 0.2
_PATIENCE_SECONDS = 5

_running: dict[Future[Any], int] = {}  # to the id of its thread
_running_lock = threading.Lock()
_abandoned: list[threading.Thread] = []


class ThreadPool:
    def __init__(self, count: int) -> None:
        self.count, self._started = count, 0
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()

    def start(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((future, job))
        if self._started < self.count:
            self._started += 1
            threading.Thread(target=self._serve, name="odyssey-sim worker", daemon=True).start()
        return future

    def abandon(self, futures: Collection[Future[Any]], *, interrupt: bool) -> None:
        """Drops the waiting jobs. `interrupt` passes Ctrl-C on to those that do not end soon."""
        begun = [future for future in reversed(list(futures)) if not future.cancel()]
        if not interrupt:
            wait(begun, _PATIENCE_SECONDS)
            return
        for future in wait(begun, _GRACE_SECONDS).not_done:
            with _running_lock:
                if future in _running:
                    _interrupt(_running[future])

    def close(self) -> None:
        for _ in range(self._started):
            self._jobs.put(None)
        self._started = 0

    def _serve(self) -> None:
        while entry := self._jobs.get():
            future, job = entry
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(_interruptible(future, job))
                except BaseException as error:
                    if not future.done():
                        future.set_exception(error)


def _interruptible(future: Future[T], job: Callable[[], T]) -> T:
    try:
        _running[future] = threading.get_ident()
        return job()
    finally:
        with _running_lock:
            del _running[future]


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(KeyboardInterrupt))


def abandon_thread(thread: threading.Thread) -> None:
    """One that belongs to no pool."""
    if thread.ident and thread.is_alive():
        _interrupt(thread.ident)
        _abandoned.append(thread)
        thread.join(_GRACE_SECONDS)


def is_any_thread_busy() -> bool:
    """Compiled code cannot be interrupted, so an abandoned job may still be running."""
    return any(not future.done() for future in list(_running)) or any(each.is_alive() for each in _abandoned)


def thread_of(future: Future[Any]) -> int | None:
    """None unless it is running on one of these."""
    return _running.get(future)
