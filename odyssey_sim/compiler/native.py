"""What compiled code needs and Python has no word for. The compiled twins are in `backend/primitives.py`."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from odyssey_sim.compiler.records import Record, raw_bytes, record_at

R = TypeVar("R", bound=Record)
Hook = Callable[[Any, Any, Any], None]

uncompiled_hooks: dict[int, Hook] = {}
"""By address, when the compiler is off."""


def call(address: int, first: Record, second: Record, third: Record) -> None:
    """Run a hook. That costs about 2 ns, lets exceptions through, and needs no compile for another hook."""
    uncompiled_hooks[address](first, second, third)


def attempt(address: int, first: Record, second: Record, third: Record) -> tuple[int, int]:
    """As `call`, but a compiled hook's exception is given back, for `raise_failure`. Without one, (0, 0)."""
    call(address, first, second, third)
    return 0, 0


def clear(record: Record) -> None:
    """Set every field to zero."""
    raw_bytes(record)[:] = 0


def clear_bytes(address: int, count: int) -> None:
    ctypes.memset(int(address), 0, int(count))


def record_address(record: Record) -> int:
    return int(raw_bytes(record).ctypes.data)


def record_like(address: int, model: R) -> R:
    """As `record_at`, for code that has a record of the kind and not its class."""
    kind: Any = type(model)
    return cast(R, record_at(address, kind))


def copy_bytes(target: int, source: int, count: int) -> None:
    ctypes.memmove(int(target), int(source), int(count))


def same_bytes(first: int, second: int, count: int) -> bool:
    return ctypes.string_at(int(first), int(count)) == ctypes.string_at(int(second), int(count))


def overwrite(target: R, source: R) -> None:
    raw_bytes(target)[:] = raw_bytes(source)


def overwrite_start(target: R, source: R, count: int) -> None:
    """Only so many bytes, as `records.offset_of` gives them."""
    raw_bytes(target)[:count] = raw_bytes(source)[:count]


def prefetch(address: int) -> None:
    """Have the processor fetch what is there, since it will soon be read. Any address is safe."""


def lowest_bit(mask: int) -> int:
    """The smallest member of a set of indices held as bits."""
    return (int(mask) & -int(mask)).bit_length() - 1


def each_bit(mask: int) -> Iterator[int]:
    """The members of such a set, smallest first."""
    left = int(mask) & (2**64 - 1)
    while left:
        yield lowest_bit(left)
        left &= left - 1


def rarely(condition: int) -> bool:
    """Tells the compiler to keep what depends on this out of the way of the usual case."""
    return bool(condition)


def unless_proven() -> None:
    """Marks a branch that a table of built-in bots never takes. Their programs are linked without it."""


def widened(number: int) -> int:
    """A narrow number as a 64-bit one, for a tuple. Arithmetic and calls widen it by themselves."""
    return number


def quotient(amount: int, divisor: int) -> int:
    """`//` for numbers that are not negative, which is less work."""
    return amount // divisor


def hundredth(amount: int) -> int:
    """`// 100` in one multiplication, for a whole number from 0 to 2**57."""
    return amount // 100


def bit_count(mask: int) -> int:
    return (int(mask) & (2**64 - 1)).bit_count()


def raise_failure(status: int, details: int) -> None:
    """Raise the exception that machine code returned as these two numbers."""
    raise AssertionError("only compiled code fails in this way")
