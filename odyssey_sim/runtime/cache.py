"""The disk cache of compiled functions, in place of numba's own.

An entry is one file, named by the function's fingerprint, checksummed and renamed into place. So it is never
stale, a damaged one is compiled again, and processes that start together cannot mix their files up.
"""

import hashlib
import os
import pickle
import shutil
import sys
import time
import uuid
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import numba
import numpy
from numba.core import compiler, serialize, sigutils
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from odyssey_sim.runtime.fingerprint import fingerprint

VERSIONS_KEPT = 6
"""Per function and signature: enough to switch between branches or drafts of a bot without compiling."""
IN_USE_SECONDS = 3600
"""What was used this lately is never surplus, so that runs side by side do not evict each other's code."""
UNUSED_SECONDS = 30 * 24 * 3600
_HARMLESS_OPTIONS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")
_FOLDERS = "compiled-" + "[0-9a-f]" * 20  # exact, as the root may hold the user's own files too
_CHECKSUM_BYTES = 32
_HASHING_SYMBOL = b"_numba_hashsecret"


def cache_root() -> Path:
    chosen = os.environ.get("ODYSSEY_SIM_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("odyssey-sim")


@cache
def _folder() -> Path:
    here = Path(__file__).parent
    toolchain = (sys.version, numba.__version__, llvmlite.__version__, numpy.__version__)
    sources = [
        (here / name).read_bytes()
        for name in ("native.py", "lowering.py", "jit.py", "cache.py", "fingerprint.py")
    ]
    options = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("NUMBA_") and name not in _HARMLESS_OPTIONS
    )
    return cache_root() / f"compiled-{_short_digest((toolchain, sources, options))}"


def _short_digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


def _checksum(path: Path, payload: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + payload).digest()


class FunctionCache:
    """What a numba dispatcher expects of its `_cache`."""

    def __init__(self, function: FunctionType) -> None:
        self._function = function

    @property
    def cache_path(self) -> str:
        return str(_folder())

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context)
        try:
            stored = path.read_bytes()
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if _checksum(path, payload) != checksum:
                return None
            parts = pickle.loads(payload)
        except Exception:  # missing or unreadable, or it refers to something that has since moved
            return None
        with suppress(OSError):
            os.utime(path)
            os.utime(path.parent)
        # A refresh is slow, and of all that it sets up, compiled code needs only these two things.
        rtsys.initialize(context)
        if _HASHING_SYMBOL in payload:
            context.refresh()
        return compiler.CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.lifted or compiled.library.has_dynamic_globals:
            return  # the code holds addresses that are valid in this process only
        path = self._path(signature, compiled.target_context)
        payload = serialize.dumps(compiled._reduce())
        # Not `tempfile`, whose files only their owner can read: one user may fill a cache for another.
        temporary = path.with_name(f"{uuid.uuid4().hex}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(_checksum(path, payload) + payload)
            temporary.replace(path)
        except OSError as error:
            _warn_unwritable(error.strerror)
            return
        finally:
            with suppress(OSError):
                temporary.unlink()
        _prune_versions(path)
        _prune_unused()

    def flush(self) -> None:
        """Entries never go stale, so there is nothing to drop."""

    def _path(self, signature: Any, context: Any) -> Path:
        function = self._function
        arguments, _ = sigutils.normalize_signature(signature)
        module = Path(function.__code__.co_filename).stem
        family = _short_digest((module, list(map(str, arguments)), context.codegen().magic_tuple()))
        version = _short_digest((function.__module__, fingerprint(function)))
        name = "".join(letter for letter in function.__name__ if letter.isalnum() or letter == "_")
        return _folder() / f"{name[:40]}-{family}-{version}.bin"


@cache
def _warn_unwritable(cause: str | None) -> None:
    warnings.warn(
        f"cannot write to the cache in {cache_root()} ({cause}), so every run compiles again. "
        "Set ODYSSEY_SIM_CACHE to a writable folder.",
        stacklevel=1,
    )


def _prune_versions(newest: Path) -> None:
    family = newest.name.rpartition("-")[0]
    _prune(newest.parent, f"{family}-*.bin", VERSIONS_KEPT)


@cache
def _prune_unused() -> None:
    """Once in a process that compiles: drop what no run has used for a month, and surplus toolchains."""
    _prune(cache_root(), _FOLDERS, VERSIONS_KEPT)
    _prune(_folder(), "*", sys.maxsize)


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
