"""The folder that `--out` names: claimed before any game is played, and filled when there is a result."""

import shutil
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError, InputWarning, WriteError
from odyssey_sim.core.files import put_in_place, write_file
from odyssey_sim.results.result import Result
from odyssey_sim.results.saved_runs import (
    CHARTS,
    CHECKPOINT,
    GAME_ROWS,
    MANIFEST,
    REPORT,
    RESULT,
    as_files,
    read_document,
)


class Destination(NamedTuple):
    path: Path
    resume: bool
    overwrite: bool
    per_game: bool


class RunFolder:
    def __init__(self, destination: Destination, kind: str, inputs: Iterable[Path]) -> None:
        """`inputs` are the files that the command reads, which stay as they are."""
        self._kind, self._inputs = kind, {each.resolve() for each in inputs}
        self.path, self.resume, self.overwrite, self.per_game = destination
        self.scratch = self.path / CHECKPOINT
        self.identity_file = self.scratch / "run.json"
        self._new_game_rows = self.scratch / GAME_ROWS
        """Rows wait here for their result, so that the run which they will replace stays whole till then."""
        self._held = ExitStack()

    @property
    def game_rows(self) -> Path:
        return self._new_game_rows if self._new_game_rows.is_dir() else self.path / GAME_ROWS

    @property
    def has_progress(self) -> bool:
        return self.identity_file.exists() and any(self.scratch.glob("step-*"))

    def step_file(self, number: int) -> Path:
        return self.scratch / f"step-{number:05}.npz"

    def start_afresh(self, identity: bytes) -> None:
        self.identity_file.unlink(missing_ok=True)
        for file in self.scratch.glob("step-*"):
            file.unlink()
        shutil.rmtree(self._new_game_rows, ignore_errors=True)
        if self.per_game:
            self._new_game_rows.mkdir()
        write_file(self.identity_file, identity)

    def claim(self) -> None:
        """Refuses a folder that cannot be written, is in use, or holds something that would be lost."""
        try:
            self._refuse_losses()
            missing = [each for each in (self.scratch, *self.scratch.parents) if not each.exists()]
            self._held.callback(self._remove_if_unused, missing)
            self.scratch.mkdir(parents=True, exist_ok=True)
            self._lock()
            write_file(self.scratch / ".gitignore", "*\n", durable=False)
        except (OSError, WriteError) as error:
            self.release()
            raise InputError(self._cannot_write(error)) from None

    def release(self) -> None:
        self._held.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, WriteError) as error:
            advice = "Put that right, then repeat the command with --resume to carry on."
            raise InputError(f"{self._cannot_write(error)}. {advice}") from None

    def _cannot_write(self, error: OSError | WriteError) -> str:
        if not isinstance(error, WriteError):
            return f"--out {self.path}: cannot write there ({error.strerror or error})"
        path = Path(str(error.path))
        place = "there" if self.scratch in path.parents else path.name
        return f"--out {self.path}: cannot write {place} ({error.cause})"

    def save(self, result: Result, is_chart: Callable[[Path], bool]) -> None:
        """Everything is written aside first, so any failure leaves an earlier result as it was."""
        if result.partial and self._saved(MANIFEST).get("partial") is False and self._saved(RESULT):
            warnings.warn(f"{self.path} keeps its finished result until this run is whole", stacklevel=1)
            return
        has_rows = self.per_game and any(self.game_rows.glob("*.parquet"))
        has_new_rows = has_rows and self._new_game_rows.is_dir()
        if self.per_game and not has_rows:
            warnings.warn(f"--per-game has no effect on {result.kind}", InputWarning, stacklevel=1)
        files = as_files(result, with_game_rows=has_rows)
        self._refuse_to_replace_inputs(files)
        staging, rows = self.scratch / "staging", self.path / GAME_ROWS
        with self.writing():
            try:
                staged = {self.path / name: write_file(staging / name, text) for name, text in files.items()}
                outdated = [*self._saved_files(), *self._pictures(files[RESULT], is_chart)]
                if has_new_rows or not has_rows:
                    outdated += rows.glob("*part-*.parquet*")
                if has_new_rows:
                    rows.mkdir(exist_ok=True)
                    staged = {rows / each.name: each for each in self.game_rows.glob("*.parquet")} | staged
                put_in_place(staged, outdated)
                if has_new_rows:
                    shutil.rmtree(self._new_game_rows)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
                for name in (GAME_ROWS, CHARTS):
                    with suppress(OSError):  # it stays if it holds anything, such as the user's own files
                        (self.path / name).rmdir()

    def _refuse_losses(self) -> None:
        path = self.path
        if not path.exists():
            return
        if not path.is_dir():
            raise InputError(f"--out {path}: this is a file, and a run needs a folder. Choose another name.")
        if (path / "rules.toml").exists():
            raise InputError(
                f"--out {path}: this folder holds rules, whose tables a run's would replace. Choose another."
            )
        if self._saved(MANIFEST).get("kind") == self._kind:
            self._refuse_to_replace_inputs(self._saved_contents())
        if self.overwrite or (self.resume and self.identity_file.exists()):
            return
        if self.resume and (path / MANIFEST).exists():
            raise InputError(
                f"--out {path}: the run saved there has no checkpoint to resume from. "
                "--overwrite plays it again from the start."
            )
        if self.has_progress or self._saved_contents():
            raise InputError(
                f"--out {path} already holds a run. Add --resume to finish it, "
                "or --overwrite to replace it, or name another folder."
            )
        if others := sorted(each.name for each in path.iterdir() if not each.name.startswith(".")):
            raise InputError(
                f"--out {path} is not empty (it holds {others[0]}). Name a new folder, "
                "or add --overwrite to save there and replace any files of the same names."
            )

    def _refuse_to_replace_inputs(self, names: Iterable[str]) -> None:
        for name in names:
            if (self.path / name).resolve() in self._inputs:
                raise InputError(
                    f"--out {self.path}: this command reads {name} there, and would replace it. "
                    "Name another folder, or read a copy."
                )

    def _saved(self, name: str) -> dict[str, Any]:
        """Empty if it is missing or damaged."""
        try:
            return read_document(self.path / name)
        except InputError:
            return {}

    def _saved_contents(self) -> list[str]:
        """What an earlier run put here. A manifest may have been edited, so it can name nothing elsewhere."""
        try:
            if not (listed := list(self._saved(MANIFEST).get("contents", ()))):
                result = self._saved(RESULT)
                listed = [*(f"{name}.csv" for name in result["tables"]), *result["files"]]
        except (KeyError, TypeError):
            return []
        return [each.name for each in self.path.iterdir() if each.name in listed]

    def _saved_files(self) -> list[Path]:
        """The result first, since a folder that has one is whole."""
        paths = (self.path / name for name in (RESULT, *self._saved_contents()))
        return [path for path in paths if path.name != GAME_ROWS and path.resolve() not in self._inputs]

    def _pictures(self, new_result: str, is_chart: Callable[[Path], bool]) -> list[Path]:
        """Those of another result, where `report` and `chart` put them by default."""
        old = self.path / RESULT
        if not (old.exists() or (self.path / MANIFEST).exists()):
            return []
        if old.exists() and old.read_bytes() == new_result.encode(errors="backslashreplace") and self.resume:
            return []
        return [self.path / REPORT, *filter(is_chart, (self.path / CHARTS).glob("*.*"))]

    def _lock(self) -> None:
        """The system drops the lock with the process, so a killed run leaves none behind."""
        from filelock import FileLock, Timeout

        try:
            self._held.enter_context(FileLock(self.scratch / "lock", timeout=0, thread_local=False))
        except Timeout:
            self._held.pop_all()  # the folder is the other run's to tidy
            raise InputError(
                f"--out {self.path}: another run is writing there. Wait for it, or choose another folder."
            ) from None

    def _remove_if_unused(self, made: list[Path]) -> None:
        """A command that fails on its input leaves no trace."""
        if made and not self.has_progress:
            shutil.rmtree(self.scratch, ignore_errors=True)
            with suppress(OSError):
                for folder in made[1:]:
                    folder.rmdir()
