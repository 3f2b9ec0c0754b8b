"""A digest of everything that numba freezes into a compiled function.

Numba's own cache looks only at the function's file, so it misses an edit to a callee or to an imported
constant. This follows every global that the code names, through callees and modules, by value. What other
libraries register with numba is out of its sight: see `backend/extensions.py`.
"""

import hashlib
import sys
from collections.abc import Iterator
from enum import EnumMeta
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from odyssey_sim.compiler.records import Record, layout_of

# The name of the cache's folder covers these: the libraries by version, and the compiler by its source.
_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}
_COMPILER = "odyssey_sim.compiler"

_as_first_seen: WeakKeyDictionary[FunctionType, bytes] = WeakKeyDictionary()


class OpaqueError(Exception):
    """Something decides the compiled code that no digest here can follow."""


def fingerprint(function: FunctionType) -> str | None:
    """None if there can be none."""
    functions, whole = [function], hashlib.sha256()
    try:
        for each in functions:  # the list grows as callees turn up
            own_part, callees = _own_part(each)
            functions += [callee for callee in callees if callee not in functions]
            whole.update(own_part + repr(list(map(functions.index, callees))).encode())
    except OpaqueError:
        return None
    return whole.hexdigest()


def _own_part(function: FunctionType) -> tuple[bytes, list[FunctionType]]:
    """A digest of the function alone, and the functions that it names."""
    names, code = _read(function.__code__)
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    scope = {name: function.__globals__[name] for name in names if name in function.__globals__}
    walk = Walk(names)
    text = walk.describe((code, function.__defaults__, function.__kwdefaults__, cells, scope))
    digest = hashlib.sha256(text.encode()).digest()
    if _as_first_seen.setdefault(function, digest) != digest:
        raise OpaqueError  # a global has changed, and code in this process may still hold its old value
    return digest, walk.callees


@lru_cache(maxsize=1024)
def _read(code: CodeType) -> tuple[list[str], str]:
    """The names that it uses, and all else about it, which cannot change."""
    return sorted(set(_names(code))), Walk([]).describe(code)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


class Walk:
    """Puts values into words. Of a module, it takes the attributes that have these names."""

    def __init__(self, names: list[str]) -> None:
        self.callees: list[FunctionType] = []
        self._names = names
        self._modules: set[int] = set()

    def describe(self, value: Any) -> str:
        if isinstance(value, int | float | str | bytes | None):
            return repr(value)
        if isinstance(value, tuple | list):
            return f"{getattr(value, '_fields', '')}({','.join(map(self.describe, value))})"
        if isinstance(value, dict):
            return self.describe(list(value.items()))
        if isinstance(value, set | frozenset):
            return str(sorted(map(self.describe, value)))
        if isinstance(value, ModuleType):
            return self._module(value)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, CodeType):
            arguments = (value.co_varnames, value.co_argcount, value.co_flags)
            return self.describe(
                (value.co_code, value.co_exceptiontable, value.co_consts, value.co_names, arguments)
            )
        if isinstance(value, np.ndarray | np.generic):
            layout = (value.dtype, value.shape, value.strides)
            return f"{layout}{hashlib.sha256(value.tobytes()).hexdigest()}"
        if isinstance(value, type):
            return self._class(value)
        return self._other(value)

    def _function(self, function: FunctionType) -> str:
        if is_covered(function.__module__):
            return f"{function.__module__}.{function.__qualname__}"
        self.callees.append(function)
        return "function"

    def _module(self, module: ModuleType) -> str:
        if is_covered(module.__name__) or id(module) in self._modules:
            return module.__name__
        self._modules.add(id(module))
        return self.describe({name: vars(module)[name] for name in self._names if name in vars(module)})

    def _class(self, kind: type) -> str:
        if hasattr(kind, "class_type"):
            raise OpaqueError  # a jitclass
        if issubclass(kind, Record):
            return layout_of(kind)
        members: dict[str, Any] = dict(kind.__members__) if isinstance(kind, EnumMeta) else {}
        layout = (getattr(kind, "_fields", ()), getattr(kind, "_field_defaults", {}), members)
        return f"{kind.__module__}.{kind.__qualname__}{self.describe(layout)}"

    def _other(self, value: Any) -> str:
        if isinstance(getattr(value, "py_func", None), FunctionType):
            if hasattr(value, "options"):  # compiled by `jit`, and not by numba alone
                return f"{self._function(value.py_func)}{value.options}"
            declared = [] if value._can_compile else value.nopython_signatures
            options = (sorted(value.targetoptions.items()), value.locals, declared)
            return f"{self._function(value.py_func)}{options}"
        if isinstance(getattr(value, "__wrapped__", None), FunctionType):  # a ufunc or an intrinsic
            declared = value.types if getattr(value, "_frozen", False) else []
            return f"{self._function(value.__wrapped__)}{declared}"
        if hasattr(value, "_numba_type_") or " at 0x" in repr(value):
            raise OpaqueError
        return repr(value)


def is_covered(module: str | None) -> bool:
    return module is not None and (module.partition(".")[0] in _LIBRARIES or module.startswith(_COMPILER))
