"""Optional functions compile only for a program that is linked with them."""

import numba
import pytest

from odyssey_sim.compiler import IS_OFF
from odyssey_sim.compiler.entries import Entry, kernel
from odyssey_sim.compiler.jit import jit, optional
from odyssey_sim.compiler.loader import Build
from odyssey_sim.compiler.native import call
from odyssey_sim.compiler.records import Record, new

pytestmark = pytest.mark.skipif(IS_OFF, reason="nothing is compiled")


class Box(Record):
    value: int


@optional
def doubled(value) -> int:
    return 2 * value


@optional
def half_of_doubled_twice(value) -> float:
    return doubled(doubled(value)) // 2  # a whole number, which the annotation turns into a float


@optional
def unwritable(value) -> int:
    return value.no_such_field


@jit
def rarely_doubled(value):
    return half_of_doubled_twice(value) if value > 10 else value + 0.0


@jit
def hook(first, second, third):
    first.value = int(rarely_doubled(first.value))


@jit
def broken_hook(first, second, third):
    first.value = unwritable(first.value) if first.value > 10 else first.value + 1


@kernel
def run(address, box):
    call(address, box, box, box)


def played(function, build, value):
    box, entry = new(Box), Entry(function, (Box, Box, Box), build)
    box.value = value
    run(entry.address, box)
    return box.value


@pytest.mark.parametrize("build", [Build.CHECKED, Build.PROVEN])
def test_a_whole_program_has_them(build):
    assert [played(hook, build, value) for value in (3, 21)] == [3, 42]


def test_python_and_numbas_own_functions_have_them():
    assert (rarely_doubled(21), doubled(4), numba.njit(lambda value: rarely_doubled(value))(11)) == (
        42,
        8,
        22,
    )


def test_a_plain_program_never_compiles_them_and_fails_if_it_reaches_one():
    assert played(broken_hook, Build.PLAIN, 3) == 4
    with pytest.raises(StopIteration):
        played(broken_hook, Build.PLAIN, 21)
    with pytest.raises(numba.TypingError):
        played(broken_hook, Build.CHECKED, 3)
