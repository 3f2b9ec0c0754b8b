"""A file that a spec names is found from the spec's own folder, wherever the command is run."""

import os
import re
from pathlib import Path
from typing import Any

_FILE_IN_A_NAME = re.compile(r"^(?P<pin>[^=:/\\.]+=)?(?P<file>.+\.(?:py|toml))(?=:|$)", re.IGNORECASE)


def beside(spec: Path, path: str) -> str:
    return os.path.normpath(spec.parent / Path(path).expanduser())


def files_beside(spec: Path, names: Any) -> list[str]:
    """For variants and bots, each a name or a file."""
    return [
        _FILE_IN_A_NAME.sub(lambda parts: (parts["pin"] or "") + beside(spec, parts["file"]), part.strip())
        for name in ([names] if isinstance(names, str) else names)
        for part in name.split(",")
    ]
