"""Whether another library has taught numba something: an `@overload`, a method, a type of its own.

Compiled code can use that without naming it, so no fingerprint follows an edit to it.
"""

from collections.abc import Iterator
from inspect import getclosurevars
from types import FunctionType
from typing import Any

from numba.core import imputils
from numba.core.typing import templates

from odyssey_sim.compiler.backend.lowering import is_ours
from odyssey_sim.compiler.fingerprint import is_covered


def may_use_extension(function: FunctionType) -> bool:
    if is_ours(function.__module__):
        return False
    # Numba writes one of its own at run time, which has no module.
    return any(each.__module__ and not is_covered(each.__module__) for each in _implementations())


def _implementations() -> Iterator[Any]:
    typing, lowering = templates.builtin_registry, imputils.builtin_registry
    for template in (*typing.functions, *typing.attributes):
        if written := getattr(template, "_overload_func", None):
            is_wrapper = written.__qualname__.startswith("register_jitable.")
            yield getclosurevars(written).nonlocals["fn"] if is_wrapper else written
    for entries in (
        lowering.functions,
        lowering.getattrs,
        lowering.setattrs,
        lowering.casts,
        lowering.constants,
    ):
        yield from (entry[0] for entry in entries)
