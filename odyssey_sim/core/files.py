"""Writing a file so that a reader, even after a crash, finds all of it or none."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from odyssey_sim.core.errors import InputError, WriteError

Location = str | os.PathLike[str]


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Gives a temporary file to write, which then becomes `path`. Durable files outlast a power cut."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
        yield path
        return
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = _beside(path)
    try:
        yield temporary
        if durable:
            with temporary.open("r+b") as file:
                os.fsync(file.fileno())
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _beside(path: Path, ending: str = "tmp") -> Path:
    return path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.{ending}")  # machines may share a folder


def _expanded(location: Location) -> Path:
    return Path(os.path.expanduser(location))  # noqa: PTH111 (pathlib's raises for an unknown user)


def write_file(location: Location, content: bytes | str, *, durable: bool = True) -> Path:
    """Text is saved as UTF-8."""
    path = _expanded(location)
    with _writing(path), replacing(path, durable=durable) as temporary:
        temporary.write_bytes(
            content.encode(errors="backslashreplace") if isinstance(content, str) else content
        )
    return path


def write_files(contents: Mapping[Path, bytes]) -> None:
    """All of them or none: each is written aside before any is put in place."""
    new_folders = {folder for path in contents for folder in path.parents if not folder.exists()}
    staged = {path.resolve(): _beside(path.resolve()) for path in contents}  # a link stays a link
    try:
        for (path, temporary), content in zip(staged.items(), contents.values(), strict=True):
            with _writing(path), replacing(temporary) as file:
                file.write_bytes(content)
        put_in_place(staged)
    except BaseException:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()
        for folder in sorted(new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise


def put_in_place(staged: Mapping[Path, Path], outdated: Iterable[Path] = ()) -> None:
    """Removes the outdated files, then moves each staged file to its key, in order. All of that or nothing.

    The old files are only renamed until the end, which fails for one that another program holds open.
    """
    aside = {
        path: _beside(path, "old") for path in (*outdated, *staged) if path.is_file() or path.is_symlink()
    }
    with ExitStack() as undo:
        for path, hidden in aside.items():
            with _writing(path):
                path.replace(hidden)
            undo.callback(hidden.replace, path)
        for path, new in staged.items():
            with _writing(path):
                if path in aside and aside[path].is_file():
                    new.chmod(aside[path].stat().st_mode)
                new.replace(path)
            undo.callback(path.replace, new)
        undo.pop_all()
    for hidden in aside.values():
        with suppress(OSError):
            hidden.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(path, error) from None


def require_writable(location: Location, option: str, *, replaces: bool = True) -> Path:
    """For a check before any game is played."""
    path = _expanded(location)
    with _writing(path):
        folder = next((each for each in path.absolute().parents if each.exists()), path)
        if path.is_dir():
            raise InputError(f"{option} {path}: cannot write a file there, as it is a folder")
        if not folder.is_dir():
            raise InputError(f"{option} {path}: cannot write a file there, as {folder.name} is not a folder")
        if path.exists() and not replaces:
            raise InputError(f"{path} exists; choose another name, or replace it with --overwrite")
    return path


def new_python_file(name: Location, kind: str) -> Path:
    """Where a new bot or game may be written."""
    path = Path(name if str(name).lower().endswith(".py") else f"{name}.py").expanduser()
    if not re.fullmatch(r"\w[\w.-]*", path.stem) or "," in str(name):
        raise InputError(f"'{name}': name a {kind} with letters, digits, hyphens and underscores")
    if os.path.lexists(path):
        raise InputError(f"{path}: this file exists; choose another name")
    return path
