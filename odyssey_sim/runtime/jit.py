"""The one way in which this project compiles a function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from odyssey_sim.runtime.cache import FunctionCache
from odyssey_sim.runtime.lowering import RecordCompiler

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Compile on first use: bounds-checked, free of the GIL and cached on disk."""
    return _compile_lazily(function)


def inline(function: F) -> F:
    """As `jit`, for a small function on a hot path: its body is copied into each caller."""
    return _compile_lazily(function, forceinline=True)


def _compile_lazily(function: F, **options: Any) -> F:
    if numba.config.DISABLE_JIT:
        return function
    if function.__module__.startswith("odyssey_sim."):  # a designer's code keeps Python's negative indices
        options["pipeline_class"] = RecordCompiler
    dispatcher = numba.njit(function, nogil=True, boundscheck=True, no_cfunc_wrapper=True, **options)
    dispatcher._cache = FunctionCache(cast(Any, function))
    resolve_call = dispatcher.get_call_template

    def resolve_without_literals(arguments: Any, keywords: Any) -> Any:
        # Otherwise numba compiles f(0), f(1) and f(x) separately.
        plain = {name: numba.types.unliteral(kind) for name, kind in dict(keywords).items()}
        return resolve_call(tuple(map(numba.types.unliteral, arguments)), plain)

    dispatcher.get_call_template = resolve_without_literals
    return cast(F, dispatcher)
