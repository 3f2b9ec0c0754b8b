"""The disk cache of compiled code, in place of numba's own.

An entry is one file, named by a function's fingerprint, checksummed and renamed into place. So it is never
stale, a damaged one is compiled again, and processes that start together cannot mix their files up.
"""

import hashlib
import os
import pickle
import re
import shutil
import sys
import time
import uuid
import warnings
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import FunctionType
from typing import Any

from platformdirs import user_cache_path

from odyssey_sim.compiler.fingerprint import fingerprint
from odyssey_sim.core.files import replacing

CACHE = "ODYSSEY_SIM_CACHE"
VERSIONS_KEPT = 6
"""Per function and signature: enough to switch between branches or drafts of a bot without compiling."""
IN_USE_SECONDS = 3600
"""What was used this lately is never surplus, so that runs side by side do not evict each other's code."""
UNUSED_SECONDS = 30 * 24 * 3600
_HARMLESS_OPTIONS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")
"""Bodies are the same on every processor, and a program's own name covers its processor."""
_FOLDERS = "compiled-" + "[0-9a-f]" * 20  # exact, as the root may hold the user's own files too
_CHECKSUM_BYTES = 32


def cache_root() -> Path:
    chosen = os.environ.get(CACHE)
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("odyssey-sim")


@cache
def _folder() -> Path:
    toolchain = (sys.version, *map(version, ("numba", "llvmlite", "numpy")))
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("[!.]*.py"))]
    options = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("NUMBA_") and name not in _HARMLESS_OPTIONS
    )
    return cache_root() / f"compiled-{_short_digest((toolchain, sources, options))}"


def _short_digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


class Slot:
    """The place of one product of one function. `form` is all else that decides it: above all, the types."""

    def __init__(self, function: FunctionType, form: object | None) -> None:
        digest = fingerprint(function)
        self.is_lasting = digest is not None and form is not None
        """What cannot be fingerprinted is neither stored nor looked for."""
        title = re.sub(r"\W", "", function.__name__, flags=re.ASCII)[:40]
        family = _short_digest((Path(function.__code__.co_filename).stem, form))
        edition = _short_digest((function.__module__, digest) if self.is_lasting else uuid.uuid4())
        self.name = f"{title}-{family}-{edition}"
        """No other code has it, in any process, so it serves as a symbol too."""

    def read(self) -> Any:
        """None if there is nothing sound."""
        path = self._path
        try:
            stored = path.read_bytes()
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if self._checksum(payload) != checksum:
                return None
            content = pickle.loads(payload)
        except Exception:  # missing or unreadable, or it refers to something that has since moved
            return None
        with suppress(OSError):
            os.utime(path)
            os.utime(path.parent)
        return content

    def write(self, payload: bytes) -> None:
        """Takes a pickle."""
        if not self.is_lasting:
            return
        path = self._path
        try:
            with replacing(path, durable=False) as temporary:
                temporary.write_bytes(self._checksum(payload) + payload)
        except OSError as error:
            _warn_unwritable(error.strerror)
            return
        _prune(path.parent, f"{self.name.rpartition('-')[0]}-*.bin", VERSIONS_KEPT)
        _prune_unused()

    @property
    def _path(self) -> Path:
        return _folder() / f"{self.name}.bin"

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self.name.encode() + payload).digest()


@cache
def _warn_unwritable(cause: str | None) -> None:
    warnings.warn(
        f"cannot write to the cache in {cache_root()} ({cause}), so every run compiles again. "
        "Set ODYSSEY_SIM_CACHE to a writable folder.",
        stacklevel=1,
    )


@cache
def _prune_unused() -> None:
    """Once in a process that compiles: drop what no run has used for a month, and surplus toolchains."""
    _prune(cache_root(), _FOLDERS, VERSIONS_KEPT)
    prune_unused_in(_folder())


def prune_unused_in(folder: Path) -> None:
    _prune(folder, "*", sys.maxsize)


def _prune(folder: Path, pattern: str, kept: int) -> None:
    ages = {}
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):  # another process may be pruning too
                ages[path] = time.time() - path.stat().st_mtime
    for rank, path in enumerate(sorted(ages, key=ages.__getitem__)):
        if ages[path] > (IN_USE_SECONDS if rank >= kept else UNUSED_SECONDS):
            with suppress(OSError):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
