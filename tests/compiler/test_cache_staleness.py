"""No edit is masked by the compile cache. A tiny engine stands in for the real one."""

import importlib
import re
import sys

import pytest
from numba.core.typing import templates

from odyssey_sim import replay
from odyssey_sim.compiler import cache
from tests.compiler.noting import noting_compiles

PRELUDE = """
import enum, typing
import numba, numpy as np
from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import Record, new
"""


@pytest.fixture
def run_engine(tmp_path, monkeypatch):
    """Write `tiny_engine` and `tiny_parts`, import them as a new process would, and play."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("ODYSSEY_SIM_CACHE", str(tmp_path))

    def forget():
        for name in ("tiny_engine", "tiny_parts"):
            sys.modules.pop(name, None)

    def run(expression, parts):
        (tmp_path / "tiny_parts.py").write_text(f"{PRELUDE}{parts}\n")
        imports = "import tiny_parts\nfrom tiny_parts import *\n"
        (tmp_path / "tiny_engine.py").write_text(f"{imports}@jit\ndef play():\n    return {expression}\n")
        forget()
        importlib.invalidate_caches()
        play = importlib.import_module("tiny_engine").play
        result, compiled = noting_compiles(play)
        return result, not compiled

    yield run
    forget()


# What the engine returns, and the other file. In each, N is edited from 1 to 2.
EDITS = {
    "the function itself": ("N", ""),
    "an imported constant": ("LIMIT", "LIMIT = N"),
    "a constant read through its module": ("tiny_parts.LIMIT", "LIMIT = N"),
    "a constant in a comprehension": ("[LIMIT for _ in range(1)][0]", "LIMIT = N"),
    "a tuple": ("PRICES[1][0]", "PRICES = ((0,), (N,))"),
    "the middle of a long array": ("PRICES[2500]", "PRICES = np.zeros(5000); PRICES[2500] = N"),
    "an enum": ("Kind.B.value", "class Kind(enum.IntEnum):\n A = 0\n B = N"),
    "an enum's alias": ("Kind.C.value", "class Kind(enum.IntEnum):\n A = 1\n B = 2\n C = N"),
    "a ufunc": ("price(0)", "@numba.vectorize\ndef price(miles): return miles + N"),
    "a named tuple": ("FARE.miles", "class Fare(typing.NamedTuple):\n miles: int\nFARE = Fare(N)"),
    "a callee": ("price()", "@jit\ndef price(): return N"),
    "a callee read through its module": ("tiny_parts.price()", "@inline\ndef price(): return N"),
    "a callee's callee": ("price()", "@inline\ndef base(): return N\n@jit\ndef price(): return base()"),
    "a callee's constant": ("price()", "BASE = N\n@jit\ndef price(): return BASE"),
    "a callee's default": ("price()", "@jit\ndef price(miles=N): return miles"),
    "a callee compiled by numba alone": ("price()", "@numba.njit\ndef price(): return N"),
    "a recursive callee": ("price(2)", "@jit\ndef price(n):\n if n == 0: return N\n return price(n - 1)"),
    "a declared signature": (
        "price(2)",
        "@numba.njit([(numba.boolean,), (numba.int64,)][N - 1])\ndef price(n): return n + 0",
    ),
    "a closure": ("price()", "def make(n): return jit(lambda: n)\nprice = make(N)"),
}


@pytest.mark.parametrize("edited", EDITS)
def test_an_edit_is_compiled_and_undoing_it_finds_the_old_code(run_engine, edited):
    def play(number):
        return run_engine(*(re.sub(r"\bN\b", number, text) for text in EDITS[edited]))

    assert [play("1"), play("2"), play("1")] == [(1, False), (2, False), (1, True)]


def test_a_comment_costs_no_compile(run_engine):
    run_engine("price()", "@jit\ndef price(): return 1")
    assert run_engine("price()", "# Why.\n\n@jit\ndef price(): return 1") == (1, True)


def test_a_global_that_changes_within_a_process_leaves_nothing_stale_behind(run_engine):
    """As in a notebook: `price` keeps the value that it was compiled with, and `play` inherits it."""
    price = "@jit\ndef price(): return BASE\n"
    run_engine("price()", f"BASE = 1\n{price}price()\nBASE = 2")
    assert run_engine("price()", f"BASE = 2\n{price}")[0] == 2


def test_an_overload_that_is_edited_and_imported_again_is_played(run_engine, monkeypatch):
    """As in a notebook that reloads a library. Later tests must not see what it registers."""
    monkeypatch.setattr(templates.builtin_registry, "functions", list(templates.builtin_registry.functions))
    library = "def price(): ...\n@numba.extending.overload(price)\ndef typed(): return lambda: {}"
    assert [run_engine("price()", library.format(number))[0] for number in (1, 2)] == [1, 2]


def test_a_record_with_its_fields_reordered_is_compiled_again(run_engine):
    parts = "class Purse(Record):\n {}: int\n {}: int\n@jit\ndef miles(purse): return purse.miles"
    for fields in (("miles", "vp"), ("vp", "miles")):
        run_engine("0", parts.format(*fields))
        module = sys.modules["tiny_parts"]
        purse = module.new(module.Purse)
        purse.miles = 5
        assert module.miles(purse) == 5


BOT = """
from odyssey_sim.games.points_odyssey import kit
from sums.amounts import amount

@kit.jit
def take_turn(rules, table, me):
    kit.transfer(me, 0, rules.bank_count, amount())
    kit.end_turn(me)
"""
HELPER = """
from odyssey_sim.games.points_odyssey import kit
from .figures import AMOUNT

@kit.jit
def amount():
    return AMOUNT + {}
"""


def test_an_edit_to_a_bots_helper_is_played_even_in_the_same_process(tmp_path):
    (tmp_path / "sums").mkdir()
    (tmp_path / "mover.py").write_text(BOT)
    settings = {"rounds": 1, "start_points.chase": 50000}
    for constant, added in ((1000, 0), (1000, 1), (2000, 1)):
        (tmp_path / "sums" / "figures.py").write_text(f"AMOUNT = {constant}")
        (tmp_path / "sums" / "amounts.py").write_text(HELPER.format(added))
        game = replay(bots=tmp_path / "mover.py", players=3, settings=settings)
        assert game["turns"][0]["actions"][0]["amount"] == constant + added
