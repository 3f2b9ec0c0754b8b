"""Writing a chart or a page where the user asked."""

from os import PathLike
from pathlib import Path

from odyssey_sim.errors import InputError


def write_file(location: str | PathLike[str], content: bytes) -> Path:
    path = Path(location)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{path}: cannot write this file ({error.strerror})") from None
    return path
