"""The disk cache of compiled functions, in place of numba's own.

An entry is one file, named by the function's fingerprint, checksummed and renamed into place. So it is never
stale, a damaged one is compiled again, and processes that start together cannot mix their files up.
"""

import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import time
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
from platformdirs import user_cache_path

from odyssey_sim.runtime.fingerprint import fingerprint

VERSIONS_KEPT = 6
"""Per function and signature: enough to switch between branches or drafts of a bot without compiling."""
UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = 32


def cache_root() -> Path:
    chosen = os.environ.get("ODYSSEY_SIM_CACHE")
    return Path(chosen) if chosen else user_cache_path("odyssey-sim")


@cache
def _folder() -> Path:
    here = Path(__file__).parent
    toolchain = (sys.version, numba.__version__, llvmlite.__version__, numpy.__version__)
    sources = [(here / name).read_bytes() for name in ("native.py", "jit.py", "cache.py", "fingerprint.py")]
    options = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return cache_root() / f"compiled-{_short_digest((toolchain, sources, options))}"


def _short_digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


class FunctionCache:
    """What a numba dispatcher expects of its `_cache`."""

    def __init__(self, function: FunctionType) -> None:
        self._function = function

    @property
    def cache_path(self) -> str:
        return str(_folder())

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context)
        try:
            stored = path.read_bytes()
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(payload).digest() != checksum:
                return None
            parts = pickle.loads(payload)
        except (OSError, ImportError, AttributeError):  # the last two: it refers to a module that has moved
            return None
        with suppress(OSError):
            os.utime(path)
            os.utime(path.parent)
        return compiler.CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.lifted or compiled.library.has_dynamic_globals:
            return  # the code holds addresses that are valid in this process only
        path = self._path(signature, compiled.target_context)
        payload = serialize.dumps(compiled._reduce())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".tmp", delete=False) as file:
                file.write(hashlib.sha256(payload).digest() + payload)
            Path(file.name).replace(path)
        except OSError as error:
            _warn_unwritable(error.strerror)
            return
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
    with suppress(OSError):  # another process may be pruning too
        versions = sorted(newest.parent.glob(f"{family}-*.bin"), key=lambda path: -path.stat().st_mtime)
        for path in versions[VERSIONS_KEPT:]:
            path.unlink()


@cache
def _prune_unused() -> None:
    """Once in a process that compiles: drop what no run has used for a month, and surplus toolchains."""
    cutoff = time.time() - UNUSED_SECONDS
    with suppress(OSError):
        folders = sorted(cache_root().glob("compiled-*"), key=lambda path: -path.stat().st_mtime)
        for rank, folder in enumerate(folders):
            if folder != _folder() and (rank >= VERSIONS_KEPT or folder.stat().st_mtime < cutoff):
                shutil.rmtree(folder, ignore_errors=True)
        for path in _folder().iterdir():
            if path.stat().st_mtime < cutoff:
                path.unlink()
