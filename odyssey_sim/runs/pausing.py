"""A function that stops at each question until it is answered, as a generator would.

Compiled code cannot yield, so the function has a thread. Only one of it and its caller runs at a time.
"""

import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from odyssey_sim.core.threads import abandon_thread
from odyssey_sim.runs.stalls import WAKE_SECONDS, Watch

Ask = Callable[[Any], Any]


class Stop(BaseException):
    """Leaves a game midway. Not an Exception, which a match would blame on the seat's bot."""


class Pausing:
    """Its thread ends with the function, or when this object is dropped."""

    def __init__(self, function: Callable[[Ask], object]) -> None:
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._questions: SimpleQueue[Any] = SimpleQueue()
        arguments = (function, self._questions, self._answers)
        self._thread = threading.Thread(target=_run, args=arguments, name="stepped game", daemon=True)
        weakref.finalize(self, self._answers.put, Stop()).atexit = False
        self._thread.start()

    @property
    def is_alive(self) -> bool:
        """It is not in a process that was forked since."""
        return self._thread.is_alive()

    def answer(self, value: object) -> None:
        self._answers.put(value)

    def next(self) -> Any:
        """The function's next question, or else its result. A bot that never answers is a failure."""
        return _unless_failure(self._awaited())

    def _awaited(self) -> Any:
        watch = Watch()
        try:
            while True:
                with suppress(Empty):
                    return self._questions.get(timeout=WAKE_SECONDS)
                watch.look([self._thread.ident])
        except BaseException:
            self._answers.put(Stop())
            abandon_thread(self._thread)
            raise


def _run(function: Callable[[Ask], object], questions: SimpleQueue[Any], answers: SimpleQueue[Any]) -> None:
    def ask(question: object) -> Any:
        questions.put(question)
        return _unless_failure(answers.get())

    try:
        questions.put(function(ask))
    except Stop:
        pass
    except BaseException as error:
        questions.put(error)


def _unless_failure(item: Any) -> Any:
    if isinstance(item, BaseException):
        raise item
    return item
