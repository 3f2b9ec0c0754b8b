"""Several numbers at once, in the processor's vector registers. In plain Python a vector is a numpy array.

A vector has a constant number of lanes and one type. `+ - * / // & | ^ ~ << >>` and the comparisons work lane
by lane, on two vectors of one type or on a vector and a number, which takes the vector's type. Integers wrap
around, and `//` is for those that are not negative. A comparison gives a mask: a vector of flags.

They compile to LLVM's generic vectors, which it fits to AVX2, AVX-512, NEON or plain SSE2, so every
processor gives the same result to the last bit. The compiled twins are in `backend/vector_code.py`.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.records import Row

Vector: TypeAlias = NDArray[Any]


def load(row: Row[Any], start: int, lanes: int) -> Vector:
    """From a row of a record, or a one-dimensional array. Past either end is an IndexError."""
    return _span(row, start, lanes).copy()


def store(row: Row[Any], start: int, vector: Vector) -> None:
    """Converted to the row's type."""
    _span(row, start, len(vector))[:] = vector


def filled(value: float, lanes: int, kind: type) -> Vector:
    """`kind` is a numpy type, or a narrow one from `records.py`."""
    return np.full(lanes, value).astype(kind)


def positions(lanes: int, kind: type) -> Vector:
    """0, 1, 2 and so on."""
    return np.arange(lanes, dtype=kind)


def convert(vector: Vector, kind: type) -> Vector:
    """A flag becomes 0 or 1, and a fraction is cut toward zero."""
    return vector.astype(kind)


def as_reals(vector: Vector) -> Vector:
    """From int64 lanes of 0 to 2**52, which `convert` would take one by one without AVX-512."""
    return vector.astype(np.float64)


def as_integers(vector: Vector) -> Vector:
    """The other way, rounding down."""
    return vector.astype(np.int64)


def where(mask: Vector, chosen: Vector | float, otherwise: Vector | float) -> Vector:
    """At least one of the two is a vector."""
    return np.where(mask, chosen, otherwise).astype(_kind_of(chosen, otherwise))


def larger(one: Vector | float, other: Vector | float) -> Vector:
    return where(np.greater(one, other), one, other)


def smaller(one: Vector | float, other: Vector | float) -> Vector:
    return where(np.less(one, other), one, other)


def roots(vector: Vector) -> Vector:
    """Square roots, of floats. They are rounded correctly, so alike on every processor."""
    return np.sqrt(vector)


def total(vector: Vector) -> Any:
    """In the vector's type, of a power of two of lanes. It adds halves, so floats round alike anywhere."""
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return vector[0]


def largest(vector: Vector) -> Any:
    """Of a power of two of lanes."""
    return vector.max()


def lane(vector: Vector, number: int) -> Any:
    return _span(vector, number, 1)[0]


def as_set(mask: Vector) -> int:
    """The lanes whose flags are up, as the bits of a number."""
    return int(np.bitwise_or.reduce(np.left_shift(1, np.flatnonzero(mask)), initial=0))


def members(bits: int, lanes: int) -> Vector:
    """The mask that `as_set` would turn into the lowest of these bits."""
    return (np.int64(bits) >> np.arange(lanes) & 1).astype(bool)


def _span(row: Any, start: int, lanes: int) -> Vector:
    if not 0 <= start <= len(row) - lanes:
        raise IndexError("index is out of bounds")
    return np.asarray(row)[start : start + lanes]


def _kind_of(*operands: Vector | float) -> np.dtype[Any]:
    return next(each.dtype for each in operands if isinstance(each, np.ndarray))
