"""Numpy structured records declared as annotation-only classes.

Compiled code passes records by address with no reference counts, and mypy checks their field names.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")
R = TypeVar("R", bound="Record")

NONE = -1
"""In a field that holds an index: nothing."""


class Record:
    """Declares only fields: scalars, records, `Annotated[Row[T], n]` or `Annotated[Grid[T], n, m]`."""


class Row(Protocol[T]):
    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Grid(Protocol[T]):
    def __getitem__(self, index: tuple[int, int], /) -> T: ...
    def __setitem__(self, index: tuple[int, int], value: T, /) -> None: ...


# A flag takes 8 bytes too: numba and numpy disagree on padding, and sums with bytes overflow in plain Python.
_dtypes: dict[type, np.dtype[Any]] = {int: np.dtype("i8"), float: np.dtype("f8"), bool: np.dtype("i8")}


def dtype_of(kind: type) -> np.dtype[Any]:
    if kind not in _dtypes:
        _dtypes[kind] = _record_dtype(kind) if issubclass(kind, Record) else np.dtype(kind)
    return _dtypes[kind]


def _record_dtype(kind: type[Record]) -> np.dtype[Any]:
    fields: list[Any] = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if hasattr(np.record, name):
            raise TypeError(f"{kind.__name__}.{name} would be hidden by numpy's attribute of that name")
        if get_origin(hint) is Annotated:
            container, *shape = get_args(hint)
            fields.append((name, dtype_of(get_args(container)[0]), tuple(shape)))
        else:
            fields.append((name, dtype_of(hint)))
    return np.dtype((np.record, np.dtype(fields, align=True)), align=True)


def new(kind: type[R]) -> R:
    """A zeroed record. Call it from Python only: compiled code would free the memory under it."""
    return cast(
        R, np.zeros(dtype_of(kind).itemsize, np.uint8).view(dtype_of(kind))[0]
    )  # zeros(1, dtype) is slow


def raw_bytes(record: Record) -> np.ndarray:
    """The record's own memory, writable."""
    return np.asarray(record).reshape(1).view(np.uint8)


def snapshot(record: R) -> R:
    """A copy that later moves do not change."""
    return cast(R, np.frombuffer(bytearray(raw_bytes(record)), cast(Any, record).dtype)[0])
