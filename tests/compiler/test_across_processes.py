"""Code that was cached by different processes, or that leans on another library, is never the wrong code."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.costly

PRELUDE = """
import numba, numpy as np
from typing import Annotated
from numba.experimental import jitclass
from numba.extending import overload, overload_attribute, overload_method, register_jitable
from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.records import Record, Row, new
"""


@pytest.fixture
def play(tmp_path):
    """In a new process, with one cache: what a compiled function that returns this expression gives."""
    environment = os.environ | {"ODYSSEY_SIM_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(library, expression, argument="0"):
        (tmp_path / "library.py").write_text(PRELUDE + library)
        (tmp_path / "user.py").write_text(
            f"from library import *\n@jit\ndef play(given):\n    return {expression}\n"
        )
        command = [sys.executable, "-c", f"from user import *; print(play({argument}))"]
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True).strip()

    return run


@pytest.mark.parametrize("inner", ["jit", "numba.njit"])
def test_two_closures_of_one_factory_stay_apart(play, inner):
    library = f"""
def make(miles):
    @{inner}
    def inner():
        return miles
    @jit
    def outer():
        return inner()
    return outer
NEAR, FAR = make(1), make(9)
"""
    assert [play(library, each) for each in ("NEAR()", "FAR()", "NEAR(), FAR()")] == ["1", "9", "(1, 9)"]


def test_one_function_on_rows_of_two_lengths_stays_apart(play):
    library = """
class Decks(Record):
    short: Annotated[Row[int], 2]
    long: Annotated[Row[int], 5]
@jit
def mark_last(row):
    row[-1] = 1
    return row.argmax()
"""
    both = "mark_last(given.short), mark_last(given.long)"
    assert [play(library, each, "new(Decks)") for each in (*both.split(", "), both)] == ["1", "4", "(1, 4)"]


# What the user's function returns, and the library. In each, N is edited from 1 to 2.
EXTENSIONS = {
    "an overload": ("price()", "def price(): ...\n@overload(price)\ndef typed(): return lambda: N"),
    "a jitable function": ("price()", "@register_jitable\ndef price(): return N"),
    "an overload of numpy's": (
        "np.ediff1d(0, 0, 0, 0)",
        "@overload(np.ediff1d)\ndef typed(a, b, c, d): return lambda a, b, c, d: N",
    ),
    "a method": (
        "given.price()",
        "@overload_method(numba.types.Integer, 'price')\ndef typed(n): return lambda n: N",
    ),
    "an attribute": (
        "given.price",
        "@overload_attribute(numba.types.Integer, 'price')\ndef typed(n): return lambda n: N",
    ),
    "a jitclass": (
        "Shop().price()",
        "@jitclass\nclass Shop:\n def __init__(self): pass\n def price(self): return N",
    ),
}


@pytest.mark.parametrize("edited", EXTENSIONS)
def test_an_edit_to_what_a_library_taught_numba_is_played(play, edited):
    expression, library = EXTENSIONS[edited]
    assert [play(library.replace(" N", f" {number}"), expression) for number in "12"] == ["1", "2"]
