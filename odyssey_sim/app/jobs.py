"""Work that takes a while, on threads of its own: the page asks how it is going, and may cancel it."""

import threading
import time
import traceback
from collections.abc import Callable
from secrets import token_hex
from typing import Any

from odyssey_sim.app.messages import without_flags
from odyssey_sim.app.workspace import Conflict, Missing
from odyssey_sim.core.errors import Cancelled, OdysseyError
from odyssey_sim.play.steps import Json

MOST_RUNNING = 8
_MOST_KEPT = 100
_PATIENCE = 20.0  # seconds without a question, after which a tab is taken to be closed


class Job:
    def __init__(self, work: Callable[["Job"], None], slot: str, about: Json) -> None:
        self.id, self.slot, self.about = token_hex(8), slot, about
        self.answer: Json | None = None
        """The work may replace it as it goes on."""
        self._progress: tuple[str, int, int] = ("", 0, 0)
        self._state, self._error = "running", ""
        self._asked_at = time.monotonic()
        self._is_cancelled = False
        self.thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)

    @property
    def callbacks(self) -> dict[str, Any]:
        """Options for the public functions."""
        return {"progress": self.note, "cancel": self.is_cancelled}

    def cancel(self) -> None:
        """For one that has failed, this dismisses its message."""
        self._is_cancelled = True
        if self._state == "failed":
            self._state, self._error = "cancelled", ""

    def is_cancelled(self) -> bool:
        self._is_cancelled |= bool(self.slot) and time.monotonic() > self._asked_at + _PATIENCE
        return self._is_cancelled

    def as_json(self) -> Json:
        self._asked_at, state = time.monotonic(), self._state  # before the answer, which is final by then
        progress = dict(zip(("label", "done", "games"), self._progress, strict=True))
        answer = {"id": self.id, "state": state, "error": self._error, "answer": self.answer}
        return answer | progress | self.about

    def note(self, label: str, done: int, games: int) -> None:
        self._progress = label, done, games

    def _run(self, work: Callable[["Job"], None]) -> None:
        try:
            work(self)
        except (Cancelled, KeyboardInterrupt):
            self._is_cancelled = True
        except OdysseyError as error:
            self._error = without_flags(str(error))
        except Exception as error:
            traceback.print_exc()
            self._error = f"Odyssey Sim failed ({error!r}). The terminal has the details."
        self._state = "failed" if self._error else "cancelled" if self._is_cancelled else "done"


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[Job], None], *, slot: str = "", about: Json | None = None) -> Job:
        """A job with a slot saves nothing. So the next in that slot cancels it, and so does a closed tab."""
        with self._lock:
            for each in self._jobs.values():
                if slot and each.slot == slot:
                    each.cancel()
            running = [each for each in self._jobs.values() if each.thread.is_alive()]
            if sum(not each.is_cancelled() for each in running) >= MOST_RUNNING:
                raise Conflict(f"{MOST_RUNNING} runs are going on already. Wait for one, or cancel it.")
            for old in [each for each in self._jobs.values() if each not in running][:-_MOST_KEPT]:
                del self._jobs[old.id]
            job = Job(work, slot, about or {})
            self._jobs[job.id] = job
            job.thread.start()
            return job

    def __getitem__(self, name: str) -> Job:
        if not (job := self._jobs.get(name)):
            raise Missing("That run is no longer going on.")
        return job

    def studies(self) -> list[Job]:
        return [each for each in list(self._jobs.values()) if not each.slot]

    def close(self) -> None:
        for job in (jobs := list(self._jobs.values())):
            job.cancel()
        for job in jobs:
            job.thread.join(1)
