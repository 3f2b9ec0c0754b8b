"""The decorators by which this project compiles a function."""

import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np

from odyssey_sim.compiler import IS_OFF
from odyssey_sim.compiler.records import Record

F = TypeVar("F", bound=Callable[..., Any])

_WHOLE = {int, np.int64}
_TYPED_BY_CLASS = (int, float, Record, np.number, np.bool_)


def jit(function: F) -> F:
    """Compile on first use: bounds-checked, and cached on disk."""
    if inspect.isgeneratorfunction(function):  # it is three functions in one, which only numba can link
        import numba

        return cast(F, numba.njit(function, boundscheck=True))
    return function if IS_OFF else cast(F, Compiled(function))


def inline(function: F) -> F:
    """As `jit`, for a small function on a hot path: its body is copied into each caller."""
    return function if IS_OFF else cast(F, Compiled(function, forceinline=True))


class Compiled:
    """A function that compiled code can call, and Python too. Until one does, it costs nothing."""

    def __init__(self, function: Any, **options: Any) -> None:
        if not inspect.isfunction(function):
            raise TypeError(f"@jit goes on a plain function, not on {function!r}")
        update_wrapper(self, function)
        self.py_func, self.options = function, options
        is_variadic = function.__code__.co_flags & inspect.CO_VARARGS
        self._arity = None if is_variadic else function.__code__.co_argcount
        self._callables: dict[object, Callable[..., Any]] = {}

    @cached_property
    def bodies(self) -> Any:
        from odyssey_sim.compiler.backend.bodies import Bodies

        return Bodies(self.py_func, self.options)

    @property
    def _numba_type_(self) -> Any:
        """What numba takes this for, where compiled code names it."""
        return self.bodies._numba_type_

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        # A plain Python bot comes through here a dozen times a turn, nearly always by this short way.
        if not keywords and (known := self._callables.get(tuple(map(type, arguments)))):
            return known(*arguments)
        if keywords or len(arguments) != self._arity:
            arguments = self._in_order(arguments, keywords)
        kinds = _kinds_of(arguments)
        if kinds not in self._callables:
            from odyssey_sim.compiler.backend.building import python_callable

            self._callables[kinds] = python_callable(self.bodies, arguments)
        return self._callables[kinds](*arguments)

    def __reduce__(self) -> str:
        return str(self.py_func.__qualname__)

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.py_func)

    def _in_order(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, ...]:
        try:
            bound = self._signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{self.py_func.__name__}(): {error}") from None
        bound.apply_defaults()
        return tuple(bound.arguments.values())


def _kinds_of(values: tuple[Any, ...]) -> tuple[object, ...]:
    """Equal for values of the same numba types. Where a value's class tells its type, that stands for it."""
    return tuple([type(each) if isinstance(each, _TYPED_BY_CLASS) else _kind_of(each) for each in values])


def _kind_of(value: Any) -> object:
    if isinstance(value, tuple):
        classes = tuple(map(type, value))
        return type(value), classes if _WHOLE.issuperset(classes) else _kinds_of(value)
    from odyssey_sim.compiler.backend.record_types import type_of

    return type_of(value)
