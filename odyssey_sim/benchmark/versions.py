"""The versions that the benchmark can start: the running one, and a release to compare it with."""

import io
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.paths import PACKAGE

PYTHON = (sys.executable, "-P")
"""With -P, a checkout in the working folder does not hide the version that is meant."""


class Version(NamedTuple):
    folder: Path
    """It holds the package."""
    cache: Path | None = None
    """In place of the user's own."""

    @property
    def environment(self) -> dict[str, str]:
        path = os.pathsep.join(filter(None, [str(self.folder), os.environ.get("PYTHONPATH")]))
        return (
            os.environ | {"PYTHONPATH": path} | ({"ODYSSEY_SIM_CACHE": str(self.cache)} if self.cache else {})
        )


RUNNING = Version(PACKAGE.parent)


@contextmanager
def opened_release(name: str | None) -> Iterator[Version | None]:
    """A folder with a checkout, or a commit of the git repository that the working folder is in."""
    if name is None:
        yield None
        return
    with TemporaryDirectory() as scratch:
        folder = Path(name).expanduser().absolute()
        if not folder.is_dir():
            folder = Path(scratch, "release")
            _export(name, folder)
        if not (folder / PACKAGE.name / "__init__.py").is_file():
            raise InputError(f"--against {name}: it holds no {PACKAGE.name} package")
        yield Version(folder, Path(scratch, "cache"))


def _export(commit: str, folder: Path) -> None:
    def git(*arguments: str) -> bytes:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout

    try:
        top = os.fsdecode(git("rev-parse", "--show-toplevel").strip())
        archive = git("-C", top, "archive", "--format=zip", "--end-of-options", commit)
    except (OSError, subprocess.CalledProcessError):
        raise InputError(
            f"--against {commit}: neither a folder nor a commit of a git repository here"
        ) from None
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
