"""What `--resume` needs: which run this is, and how far each of its steps got.

A study is a fixed sequence of calls to `Runner.run`. Resuming runs the study again from the top, and each
call takes up its saved sum, so that any study resumes exactly without knowing of checkpoints.
"""

import json
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from odyssey_sim.bots.identity import digest
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import replacing
from odyssey_sim.results.folder import RunFolder
from odyssey_sim.runs.runner import Chunk, Step, Task
from odyssey_sim.stats.tallies import Tally

if TYPE_CHECKING:
    from odyssey_sim.runs.game_rows import RowWriter

SAVE_SECONDS = 1.0


class Identity(NamedTuple):
    command: str
    code: str
    rules: dict[str, str]
    """Digests by name, as are `bots`."""
    bots: dict[str, str]


class Checkpoint:
    def __init__(self, folder: RunFolder, identify: Callable[[], Identity]) -> None:
        self._folder, self._identify = folder, identify
        self._steps = 0

    def open_step(self, task: Task, start: int, stop: int) -> Step:
        with self._folder.writing():
            if self._steps == 0:
                self._begin()
            self._steps += 1
            return _SavedStep(task, start, stop, self._folder, self._steps)

    def _begin(self) -> None:
        folder, identity = self._folder, self._identify()
        if not (folder.resume and folder.identity_file.exists()):
            folder.start_afresh(json.dumps(identity._asdict()).encode())
            return
        try:
            saved = Identity(**json.loads(folder.identity_file.read_bytes()))
            differences = _differences(saved, identity)
        except (ValueError, TypeError):
            raise _refusal(folder, "its checkpoint is damaged, or from another version") from None
        if differences:
            raise _refusal(folder, "; ".join(differences), f"It was started with: {saved.command}\n")


def _differences(saved: Identity, now: Identity) -> list[str]:
    found = []
    for kind, before, after in (("rules", saved.rules, now.rules), ("bots", saved.bots, now.bots)):
        if changed := [name for name in {**before, **after} if before.get(name) != after.get(name)]:
            found.append(f"the {kind} differ ({', '.join(changed)})")
    if saved.code != now.code:
        found.append(f"it was played by Odyssey Sim {saved.code}, and this is {now.code}")
    if not found and saved.command != now.command:
        found.append("the options differ")
    return found


def _refusal(folder: RunFolder, cause: str, advice: str = "") -> InputError:
    return InputError(
        f"cannot resume the run in {folder.path}: {cause}.\n{advice}"
        "To start again, use another --out, or --overwrite in place of --resume."
    )


class _SavedStep(Step):
    def __init__(self, task: Task, start: int, stop: int, folder: RunFolder, number: int) -> None:
        super().__init__(task, start, stop)
        self._folder, self._file = folder, folder.step_file(number)
        self._digest = digest([task, start, stop])
        self._restore()
        self._rows: RowWriter | None = None
        if folder.per_game:
            from odyssey_sim.runs.game_rows import row_writer

            self._rows = row_writer(task, folder.game_rows, number, start)
        if self._rows:
            self.task, self.largest_chunk = self._rows.task, self._rows.largest_chunk
            if not self._rows.take_up(self.reached[1]):
                warnings.warn(f"rows are missing in {folder.game_rows}; playing them again", stacklevel=1)
                self.reached = ({}, start)
                self._rows.take_up(start)
        self._saved_game = self.reached[1]
        self._due: float | None = None

    def add(self, chunk: Chunk) -> None:
        super().add(self._rows.take(chunk) if self._rows else chunk)
        self._due = self._due or time.monotonic() + SAVE_SECONDS
        if time.monotonic() >= self._due or (self._rows and self._rows.is_full):
            self._save(durable=True)
            self._due = time.monotonic() + SAVE_SECONDS

    def end(self) -> None:
        # A search has hundreds of short steps: losing one to a power cut is cheaper than waiting for each.
        self._save(durable=self._file.exists())

    def _save(self, *, durable: bool) -> None:
        tally, next_game = self.reached
        if next_game == self._saved_game:
            return
        with self._folder.writing():
            if self._rows:
                self._rows.write_up_to(next_game)
            _store(self._file, self._digest, next_game, tally, durable=durable)
        self._saved_game = next_game

    def _restore(self) -> None:
        try:
            task, next_game, tally = _load(self._file)
        except FileNotFoundError:
            return
        except Exception:  # a damaged archive fails in many ways, and its checksums see that it does fail
            warnings.warn(f"{self._file} is damaged; playing its games again", stacklevel=1)
            return
        if task != self._digest:
            raise _refusal(self._folder, "the rules, bots or spec differ from those that it played")
        self.reached = (tally, next_game)


def _store(path: Path, task: str, next_game: int, tally: Tally, *, durable: bool) -> None:
    """Sums beyond 64 bits are stored as digits, since loading Python's integers would take pickle."""
    arrays: Any = {name: sums.astype(str) if sums.dtype == object else sums for name, sums in tally.items()}
    with replacing(path, durable=durable) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, _task=task, _next_game=next_game, **arrays)


def _load(path: Path) -> tuple[str, int, Tally]:
    with path.open("rb") as file:
        arrays = dict(np.load(file))
    task, next_game = str(arrays.pop("_task")), int(arrays.pop("_next_game"))
    for name, sums in arrays.items():
        if sums.dtype.kind == "U":
            arrays[name] = np.array(list(map(int, sums.flat)), object).reshape(sums.shape)
    return task, next_game, arrays
