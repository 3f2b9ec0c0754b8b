"""A digest of everything that numba freezes into a compiled function.

Numba's own cache looks only at the function's file, so it misses an edit to a callee or to an imported
constant. This follows every global that the code names, through callees and modules, by value.
"""

import hashlib
from collections.abc import Iterator
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

# The cache folder's name already covers these: the libraries by version, the primitives by source.
_LIBRARIES = {"numba", "numpy", "llvmlite"}
_PRIMITIVES = "odyssey_sim.runtime.native"


def fingerprint(function: FunctionType) -> str:
    return _digest(function, {})


def _digest(function: FunctionType, seen: dict[FunctionType, str]) -> str:
    if function in seen:
        return seen[function]
    seen[function] = function.__qualname__  # what a recursive call sees
    names = sorted(set(_names(function.__code__)))
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    scope = {name: function.__globals__[name] for name in names if name in function.__globals__}
    parts = (function.__code__, function.__defaults__, function.__kwdefaults__, cells, scope)
    seen[function] = hashlib.sha256(_Walk(names, seen).describe(parts).encode()).hexdigest()
    return seen[function]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


class _Walk:
    def __init__(self, names: list[str], seen: dict[FunctionType, str]) -> None:
        self.names = names
        self.seen = seen
        self.modules: set[int] = set()

    def describe(self, value: Any) -> str:
        if isinstance(value, ModuleType):
            return self._module(value)
        if isinstance(getattr(value, "py_func", None), FunctionType):
            options = sorted(getattr(value, "targetoptions", {}).items())
            return f"{self._function(value.py_func)}{options}"
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(getattr(value, "__wrapped__", None), FunctionType):  # a ufunc or an intrinsic
            return self._function(value.__wrapped__)
        if isinstance(value, CodeType):
            return self.describe((value.co_code, value.co_consts, value.co_names, value.co_varnames))
        if isinstance(value, np.ndarray | np.generic):
            return f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
        if isinstance(value, dict):
            return self.describe(list(value.items()))
        if isinstance(value, tuple | list):
            return f"{getattr(value, '_fields', '')}({','.join(map(self.describe, value))})"
        if isinstance(value, set | frozenset):
            return str(sorted(map(self.describe, value)))
        if isinstance(value, EnumMeta):
            return self.describe(dict(value.__members__))
        if isinstance(value, type):
            layout = (getattr(value, "_fields", ()), getattr(value, "_field_defaults", {}))
            return f"{value.__qualname__}{self.describe(layout)}"
        # A repr with an address in it differs in every process, which costs a compile and is never stale.
        return repr(value)

    def _function(self, function: FunctionType) -> str:
        if _is_library(function.__module__) or function.__module__ == _PRIMITIVES:
            return function.__qualname__
        return _digest(function, self.seen)

    def _module(self, module: ModuleType) -> str:
        if _is_library(module.__name__) or id(module) in self.modules:
            return module.__name__
        self.modules.add(id(module))
        used = {name: vars(module)[name] for name in self.names if name in vars(module)}
        return self.describe(used)


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES
