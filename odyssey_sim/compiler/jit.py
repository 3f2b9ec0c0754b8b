"""The decorators by which this project compiles a function."""

import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np

from odyssey_sim.compiler import IS_OFF
from odyssey_sim.compiler.records import Record

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Compile on first use: bounds-checked, and cached on disk."""
    if inspect.isgeneratorfunction(function):  # it is three functions in one, which only numba can link
        import numba

        return cast(F, numba.njit(function, boundscheck=True))
    return function if IS_OFF else cast(F, Compiled(function))


def inline(function: F) -> F:
    """As `jit`, for a small function on a hot path: its body is copied into each caller."""
    return function if IS_OFF else cast(F, Compiled(function, forceinline=True))


def optional(function: F) -> F:
    """As `jit`, for code that most rules never reach. It is compiled only when a program needs it.

    So its callers go by its annotation: it returns None, a bool, an int or a float.
    """
    return function if IS_OFF else cast(F, _Optional(function, returns=function.__annotations__["return"]))


class Compiled:
    """A function that compiled code can call, and Python too. Until one does, it costs nothing."""

    def __init__(self, function: Any, **options: Any) -> None:
        if not inspect.isfunction(function):
            raise TypeError(f"@jit goes on a plain function, not on {function!r}")
        update_wrapper(self, function)
        self.py_func, self.options = function, options
        self._is_variadic = function.__code__.co_flags & inspect.CO_VARARGS
        self._by_types: dict[object, Callable[..., Any]] = {}
        self._by_classes: dict[object, Callable[..., Any]] = {}

    @cached_property
    def bodies(self) -> Any:
        from odyssey_sim.compiler.backend.bodies import Bodies

        return Bodies(self.py_func, self.options)

    @property
    def _numba_type_(self) -> Any:
        """What numba takes this for, where compiled code names it."""
        return self.bodies._numba_type_

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        # A plain Python bot comes through here dozens of times a turn, with records, numbers and last a trip.
        classes: object = tuple(map(type, arguments))
        if arguments and isinstance(arguments[-1], tuple):
            classes = classes, tuple(map(type, arguments[-1]))
        if not keywords and (known := self._by_classes.get(classes)):
            return known(*arguments)
        complete = self._in_order(arguments, keywords)
        function = self._callable_for(complete)
        if not keywords and not self._is_variadic and _are_typed_by_class(arguments):
            defaults = complete[len(arguments) :]
            self._by_classes[classes] = (lambda *given: function(*given, *defaults)) if defaults else function
        return function(*complete)

    def _callable_for(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        from odyssey_sim.compiler.backend.building import python_callable
        from odyssey_sim.compiler.backend.record_types import type_of

        kinds = tuple(map(type_of, arguments))
        if kinds not in self._by_types:
            self._by_types[kinds] = python_callable(self.bodies, kinds)
        return self._by_types[kinds]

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


class _Optional(Compiled):
    @cached_property
    def bodies(self) -> Any:
        from odyssey_sim.compiler.backend.bodies import OptionalBodies

        return OptionalBodies(self)

    @property
    def _numba_type_(self) -> Any:
        return self.bodies.declarations._numba_type_


def _are_typed_by_class(arguments: tuple[Any, ...]) -> bool:
    """Whether their classes, and those within a last tuple, tell their numba types."""
    if arguments and isinstance(arguments[-1], tuple):
        arguments = (*arguments[:-1], *arguments[-1])
    return all(isinstance(each, int | float | Record | np.number | np.bool_) for each in arguments)
