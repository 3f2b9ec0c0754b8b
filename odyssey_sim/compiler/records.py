"""Numpy structured records declared as annotation-only classes.

Compiled code passes records by address with no reference counts, and mypy checks their field names.
"""

import ctypes
import hashlib
import mmap
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, cast, get_args, get_type_hints

import numpy as np

from odyssey_sim.compiler import IS_OFF

T = TypeVar("T")
R = TypeVar("R", bound="Record")

NONE = -1
"""In a field that holds an index: nothing."""
NO_RECORD = "this seat has no such record: its bot declares none, or it is not in a game"

RESERVED_NAMES = ("dtype", "shape", "size", "ndim", "tobytes", "view")
"""Numpy's own attributes, by which shared code or numba reads any record."""

# Narrow numbers make dense rows. Numpy would overflow them in sums, so plain Python gets wide ones.
if TYPE_CHECKING or IS_OFF:
    Int8 = int
    Int16 = int
    Int32 = int
else:
    Int8, Int16, Int32 = np.int8, np.int16, np.int32

_CACHE_LINE, _VECTOR_BYTES = 64, 32
_SCALARS = {int: np.dtype("i8"), float: np.dtype("f8"), bool: np.dtype("i8")}  # a flag is often added up
_Base = object if TYPE_CHECKING else np.void  # mypy should allow the declared fields and nothing else


class _Declaration(type):
    """Gives each field a property, which is many times quicker than the look-up of numpy's own records."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "_Declaration":
        kind = super().__new__(cls, name, bases, {**namespace, "__slots__": ()})
        for field in kind.__annotations__:
            if field in namespace:
                raise TypeError(f"{name}.{field} cannot be given a value: every field starts at zero")
            if field in RESERVED_NAMES:
                raise TypeError(f"{name}.{field} would hide numpy's attribute of that name")
            setattr(kind, field, property(itemgetter(field), _setter(field)))
        return kind


def _setter(field: str) -> Callable[[Any, Any], None]:
    return lambda record, value: record.__setitem__(field, value)


class Record(_Base, metaclass=_Declaration):  # type: ignore[misc, valid-type]
    """Declares only fields: scalars, records, `Annotated[Row[T], n]` or `Annotated[Grid[T], n, m]`.

    A subclass adds fields, or declares one again with a larger record. Compiled code takes either.
    """


class Data(Record):
    """A record that is filled from a file and then only read."""

    if TYPE_CHECKING:
        FILE: ClassVar[str]


class Row(Protocol[T]):
    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Grid(Protocol[T]):
    def __getitem__(self, index: tuple[int, int], /) -> T: ...
    def __setitem__(self, index: tuple[int, int], value: T, /) -> None: ...


@cache
def dtype_of(kind: type[Record]) -> np.dtype[Any]:
    fields, end = {}, 0
    for name, hint in get_type_hints(kind, include_extras=True).items():
        field = _field_dtype(hint, f"{kind.__name__}.{name}")
        offset = end + -end % _alignment(field)
        fields[name], end = (field, offset), offset + field.itemsize
    if not fields:
        raise TypeError(f"{kind.__name__} needs a field, such as `count: int`")
    formats, offsets = zip(*fields.values(), strict=True)
    size = end + -end % max(map(_alignment, formats))
    layout: Any = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((kind, np.dtype(layout, align=True)), align=True)


def offset_of(kind: type[Record], field: str) -> int:
    """In bytes."""
    return int(cast(Any, dtype_of(kind).fields)[field][1])


def _field_dtype(hint: Any, field: str) -> np.dtype[Any]:
    shape = getattr(hint, "__metadata__", ())
    item = next(iter(get_args(hint.__origin__)), None) if shape else hint
    if isinstance(item, type) and all(isinstance(length, int) and 0 < length < 2**24 for length in shape):
        if issubclass(item, Record):
            return np.dtype((dtype_of(item), shape))
        if item in _SCALARS or issubclass(item, np.integer | np.float32 | np.float64):
            return np.dtype((_SCALARS.get(item, item), shape))
    raise TypeError(f"{field} must be a number, a record, or a row such as Annotated[Row[float], 8]")


def _alignment(dtype: np.dtype[Any]) -> int:
    """A long row starts where a vector can be read from it in one piece."""
    if dtype.base.fields:
        return max(_alignment(field[0]) for field in dtype.base.fields.values())
    if dtype.itemsize >= _CACHE_LINE * _CACHE_LINE:  # such as a network's weights
        return _CACHE_LINE
    return _VECTOR_BYTES if dtype.itemsize >= _VECTOR_BYTES else dtype.base.alignment


@cache
def layout_of(kind: type[Record]) -> str:
    """Its name, and a digest of what lies where."""
    fields: Any = dtype_of(kind).fields
    parts = [
        (name, offset, each.shape, layout_of(each.base.type) if each.base.fields else each.base.str)
        for name, (each, offset) in fields.items()
    ]
    return f"{kind.__name__}_{hashlib.sha256(repr(parts).encode()).hexdigest()[:12]}"


def new(kind: type[R]) -> R:
    """A zeroed record. Call it from Python only: compiled code would free the memory under it."""
    dtype = dtype_of(kind)
    room = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)  # zeros(1, dtype) is slow
    start = -room.ctypes.data % _CACHE_LINE
    return cast(R, room[start : start + dtype.itemsize].view(dtype)[0])


def new_sparse(kind: type[R]) -> R:
    """As `new`, for a large record that stays mostly zero: only the pages that are written take memory."""
    dtype = dtype_of(kind)
    return cast(R, np.frombuffer(mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY), dtype)[0])


def field_names(kind: type[Record]) -> tuple[str, ...]:
    return dtype_of(kind).names or ()


def copy_namesakes(record: Record, source: object) -> None:
    """Set each field that holds one whole number or flag from the attribute of its name, if that does too."""
    for name in field_names(type(record)):
        if isinstance(value := getattr(source, name, None), int) and np.ndim(getattr(record, name)) == 0:
            setattr(record, name, value)


@lru_cache(maxsize=256)  # a bot is given the same few records again and again
def record_at(address: int, kind: type[R]) -> R:
    """A view of memory that something else owns. Compiled code can take one too."""
    if not address:
        raise ValueError(NO_RECORD)
    dtype = dtype_of(kind)
    memory = memoryview((ctypes.c_char * dtype.itemsize).from_address(int(address)))
    return cast(R, np.frombuffer(memory.toreadonly() if issubclass(kind, Data) else memory, dtype)[0])


def read_only(record: R) -> R:
    """A view through which plain Python cannot write."""
    return cast(R, np.frombuffer(raw_bytes(record).data.toreadonly(), cast(Any, record).dtype)[0])


def raw_bytes(record: Record) -> np.ndarray:
    """The record's own memory, writable."""
    return np.asarray(record).reshape(1).view(np.uint8)


def snapshot(record: R) -> R:
    """A copy that later moves do not change."""
    return cast(R, np.frombuffer(bytearray(raw_bytes(record)), cast(Any, record).dtype)[0])
