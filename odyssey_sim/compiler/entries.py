"""The two crossings between Python and machine code: Python calls a kernel, and a kernel calls hooks."""

import ctypes
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from odyssey_sim.compiler import IS_OFF
from odyssey_sim.compiler.jit import Compiled, jit
from odyssey_sim.compiler.loader import Build, Kind, Program, announce_compile, load, program_slot
from odyssey_sim.compiler.native import Hook, raise_failure, uncompiled_hooks
from odyssey_sim.compiler.records import Record, layout_of, raw_bytes, record_at

F = TypeVar("F", bound=Callable[..., None])

# Numba's return codes. Of its failures, only StopIteration needs no exception object, so hooks use that.
_RETURNED, _RETURNED_NONE, _STOPPED = 0, -2, -3
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 5)

_pending = threading.local()


class Entry:
    """A hook that compiled code can `call` at `address` for as long as this object lives."""

    def __init__(self, hook: Hook, kinds: Sequence[type[Record]], build: Build = Build.CHECKED) -> None:
        self.hook, self._kinds, self.is_harmless = hook, kinds, False
        if IS_OFF:
            self.address = id(self)
            uncompiled_hooks[self.address] = hook
        elif isinstance(hook, Compiled):
            program = _program_of(hook, kinds, build)
            self.address, self.is_harmless = load(program), program.is_harmless
        elif is_compiled(hook):
            from odyssey_sim.compiler.backend.building import numba_address

            self.address = numba_address(hook, kinds)
        else:
            self._callback = _CALLBACK(self._call_python)
            self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

    def _call_python(self, _result: int, _error: int, *addresses: int) -> int:
        try:
            self.hook(*map(record_at, addresses, self._kinds))
        except BaseException as error:  # ctypes would print it and carry on
            vars(_pending).setdefault("error", error)  # one from a hook further in comes first
            return _STOPPED
        return _RETURNED


def _program_of(function: Compiled, kinds: Sequence[Kind], build: Build = Build.CHECKED) -> Program:
    """Machine code that takes these arguments by numba's convention, and returns nothing."""
    described = [kind if isinstance(kind, int) else layout_of(kind) for kind in kinds]
    slot = program_slot(function.py_func, [build.name, *described])
    program: Program | None = slot.read()
    if not program:
        announce_compile()
        from odyssey_sim.compiler.backend.building import native_program

        program = native_program(function.bodies, kinds, slot, build)
    return program


def is_compiled(hook: object) -> bool:
    """By `jit`, or by numba alone."""
    return not IS_OFF and hasattr(hook, "py_func") and hasattr(type(hook), "_numba_type_")


def kernel(function: F) -> F:
    """As `jit`, for a loop that Python starts. Once it is cached, calling it does not import numba.

    It takes records, whole numbers and C-ordered int64 arrays. It allocates nothing and returns nothing.
    """
    if IS_OFF:
        return function
    compiled = Compiled(function, _nrt=False)
    addresses: dict[tuple[Kind, ...], int] = {}

    @wraps(function)
    def run(*arguments: Any) -> None:
        kinds = tuple(type(each) if isinstance(each, Record) else np.ndim(each) for each in arguments)
        if kinds not in addresses:
            addresses[kinds] = load(_program_of(compiled, kinds))
        _run(addresses[kinds], [word for argument in arguments for word in _words(argument)])

    return cast(F, run)


def _words(argument: Any) -> Iterator[int]:
    """As numba passes it."""
    if isinstance(argument, Record):
        yield raw_bytes(argument).ctypes.data
    elif not isinstance(argument, np.ndarray):
        yield int(argument)
    elif argument.dtype == np.int64 and argument.flags.c_contiguous:
        no_owners = (0, 0)
        yield from (*no_owners, argument.size, argument.itemsize, argument.ctypes.data)
        yield from (*argument.shape, *argument.strides)
    else:
        raise TypeError("a kernel's arrays must be int64, in C order")


def _run(address: int, words: list[int]) -> None:
    result, details = ctypes.c_void_p(), ctypes.c_void_p()
    function = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * len(words))(address)
    try:
        status = function(ctypes.byref(result), ctypes.byref(details), *words)
    except SystemError as error:  # a compiled bot called into Python, which left an exception behind
        raise error.__cause__ or error from None
    if status == _STOPPED and (raised := vars(_pending).pop("error", None)):
        raise raised
    if status not in (_RETURNED, _RETURNED_NONE):
        _raise(status, details.value or 0)


@jit
def _raise(status: int, details: int) -> None:
    raise_failure(status, details)
