"""Whether another library has taught numba something: an `@overload`, a method, a type of its own.

Compiled code can use that without naming it, so no fingerprint follows an edit to it.
"""

from collections.abc import Iterator
from pathlib import Path
from types import FunctionType
from typing import Any

from numba.core import imputils
from numba.core.typing import templates

from odyssey_sim.paths import PACKAGE, shipped

_TRUSTED = ("numba", "odyssey_sim")
_OUR_FOLDERS = (PACKAGE, shipped("bots", ""))


def may_use_extension(function: FunctionType) -> bool:
    if any(map(Path(function.__code__.co_filename).is_relative_to, _OUR_FOLDERS)):
        return False
    return any((each.__module__ or "").partition(".")[0] not in _TRUSTED for each in _implementations())


def _implementations() -> Iterator[Any]:
    typing, lowering = templates.builtin_registry, imputils.builtin_registry
    for template in (*typing.functions, *typing.attributes):
        if written := getattr(template, "_overload_func", None):
            yield getattr(written, "__wrapped__", written)
    for entries in (
        lowering.functions,
        lowering.getattrs,
        lowering.setattrs,
        lowering.casts,
        lowering.constants,
    ):
        yield from (entry[0] for entry in entries)
