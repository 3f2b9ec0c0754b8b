"""Writing a file so that a reader, even after a crash, finds all of it or none."""

import os
from collections.abc import Iterator, Mapping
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
    temporary = path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.tmp")  # machines may share a folder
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


def _expanded(location: Location) -> Path:
    return Path(os.path.expanduser(location))  # noqa: PTH111 (pathlib's raises for an unknown user)


def write_file(location: Location, content: bytes | str, *, durable: bool = True) -> Path:
    """Text is saved as UTF-8."""
    path = _expanded(location)
    try:
        with replacing(path, durable=durable) as temporary:
            temporary.write_bytes(
                content.encode(errors="backslashreplace") if isinstance(content, str) else content
            )
    except OSError as error:
        raise WriteError(path, error) from None
    return path


def write_files(contents: Mapping[Path, bytes]) -> None:
    """All of them or none: each is written aside before any is put in place."""
    new_folders = {folder for path in contents for folder in path.parents if not folder.exists()}
    try:
        with ExitStack() as aside:
            for path, content in contents.items():
                aside.enter_context(replacing(path)).write_bytes(content)
    except OSError as error:
        for folder in sorted(new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise WriteError(path, error) from None


def require_writable(location: Location, option: str, *, replaces: bool = True) -> Path:
    """For a check before any game is played."""
    path = _expanded(location)
    try:
        folder = next((each for each in path.absolute().parents if each.exists()), path)
        if path.is_dir():
            raise InputError(f"{option} {path}: cannot write a file there, as it is a folder")
        if not folder.is_dir():
            raise InputError(f"{option} {path}: cannot write a file there, as {folder.name} is not a folder")
        if path.exists() and not replaces:
            raise InputError(f"{path} exists; choose another name, or replace it with --overwrite")
    except OSError as error:
        raise WriteError(path, error) from None
    return path
