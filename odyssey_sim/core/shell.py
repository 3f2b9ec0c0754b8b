"""Commands and paths as this machine's user would type them."""

import os
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path


def as_command(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words))


def _for_windows(word: str) -> str:
    """cmd.exe keeps single quotes, and PowerShell splits at a bare comma. Both take double quotes."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{doubled}"'


def way_to(path: Path, folder: Path) -> str:
    """Relative, unless they are on different drives."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        return path.absolute().as_posix()
