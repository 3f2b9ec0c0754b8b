"""Primitives that need numba's internals. Each is a Python function with a compiled twin.

`call` runs a hook through its address. That costs about 2 ns, lets exceptions through, and leaves the
engine's compiled code, and so its cache entry, the same whichever bots play.
"""

import ctypes
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.core import callconv, cgutils, types
from numba.core.dispatcher import Dispatcher
from numba.extending import intrinsic, overload

from odyssey_sim.runtime.records import Record, dtype_of, raw_bytes

R = TypeVar("R", bound=Record)
Hook = Callable[[Any, Any, Any], None]

_RETURNED = callconv.RETCODE_OK.constant
_RAISED = callconv.RETCODE_STOPIT.constant  # the one failure that needs no exception object
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 5)

_uncompiled: dict[int, Hook] = {}  # by address, when the JIT is off
_pending = threading.local()
_numba_type = cache(numba.from_dtype)


class Entry:
    """A hook that compiled code can `call` at `address` for as long as this object lives."""

    def __init__(self, hook: Hook, kinds: Sequence[type[Record]]) -> None:
        self.hook = hook
        self._dtypes = [dtype_of(kind) for kind in kinds]
        if numba.config.DISABLE_JIT:
            self.address = id(self)
            _uncompiled[self.address] = hook
        elif is_compiled(hook):
            self.address = _compiled_address(hook, self._dtypes)
        else:
            self._callback = _CALLBACK(self._call_python)
            self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

    def _call_python(self, _result: int, _error: int, *addresses: int) -> int:
        try:
            self.hook(*map(_record_at, addresses, self._dtypes))
        except BaseException as error:  # ctypes would print it and carry on
            _pending.error = error
            return int(_RAISED)
        return int(_RETURNED)


def is_compiled(hook: object) -> bool:
    return isinstance(hook, Dispatcher)


def run_hooked(kernel: Callable[..., None], *arguments: Any) -> None:
    """Run compiled code that may `call` Python hooks, and raise what they raise."""
    try:
        kernel(*arguments)
    except StopIteration:
        error = vars(_pending).pop("error", None)
        if error is None:
            raise
        raise error from error.__cause__


def _compiled_address(dispatcher: Any, dtypes: list[np.dtype[Any]]) -> int:
    arguments = tuple(map(_numba_type, dtypes))
    dispatcher.compile(arguments)
    compiled = dispatcher.overloads[arguments]
    if compiled.signature.return_type != types.none:
        raise TypeError(f"{dispatcher.__name__} must not return a value")
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def _record_at(address: int, dtype: np.dtype[Any]) -> Any:
    return np.frombuffer(memoryview((ctypes.c_char * dtype.itemsize).from_address(address)), dtype)[0]


def call(address: int, first: Record, second: Record, third: Record) -> None:
    _uncompiled[address](first, second, third)


def clear(record: Record) -> None:
    """Set every field to zero."""
    raw_bytes(record)[:] = 0


def overwrite(target: R, source: R) -> None:
    raw_bytes(target)[:] = raw_bytes(source)


def lowest_bit(mask: int) -> int:
    """The smallest member of a set of indices held as bits. `mask &= mask - 1` then removes it."""
    return (int(mask) & -int(mask)).bit_length() - 1


def bit_count(mask: int) -> int:
    return (int(mask) & (2**64 - 1)).bit_count()


def _call_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kinds = signature.args[1:]
    function_type = context.call_conv.get_function_type(types.none, kinds)
    function = builder.inttoptr(values[0], function_type.as_pointer())
    status, _ = context.call_conv.call_function(builder, function, types.none, kinds, values[1:])
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return context.get_dummy_value()


def _clear_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.memset(builder, values[0], context.get_constant(types.intp, signature.args[0].size), 0)
    return context.get_dummy_value()


def _overwrite_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    size = context.get_constant(types.intp, signature.args[0].size)
    cgutils.raw_memmove(builder, values[0], values[1], size, 1)
    return context.get_dummy_value()


def _lowest_bit_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], ir.Constant(ir.IntType(1), 0))


def _bit_count_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


_call = intrinsic(lambda _, address, a, b, c: (types.none(types.int64, a, b, c), _call_code))
_clear = intrinsic(lambda _, record: (types.none(record), _clear_code))
_overwrite = intrinsic(lambda _, a, b: (types.none(a, b), _overwrite_code) if a == b else None)
_lowest_bit = intrinsic(lambda _, mask: (types.int64(types.int64), _lowest_bit_code))
_bit_count = intrinsic(lambda _, mask: (types.int64(types.int64), _bit_count_code))

_twin = {"jit_options": {"forceinline": True}, "strict": False}
overload(call, **_twin)(lambda address, a, b, c: lambda address, a, b, c: _call(address, a, b, c))
overload(clear, **_twin)(lambda record: lambda record: _clear(record))
overload(overwrite, **_twin)(lambda a, b: lambda a, b: _overwrite(a, b))
overload(lowest_bit, **_twin)(lambda mask: lambda mask: _lowest_bit(mask))
overload(bit_count, **_twin)(lambda mask: lambda mask: _bit_count(mask))
