"""What numba allows in a function still works in a bot's, from the cache too."""

import json
import os
import subprocess
import sys

import pytest

import odyssey_sim

HEADER = "import numba, numpy as np\nfrom odyssey_sim.games.points_odyssey import kit\n"
TURN = """
{decorator}
def take_turn(rules, table, me):
    kit.transfer(me, 0, rules.bank_count, 1000 + amount(table, me))
    kit.end_turn(me)
"""
# Each defines amount(table, me), which is 6 in the first turn.
HELPERS = {
    "a generator": """
@kit.jit
def upto(n):
    for each in range(n):
        yield each
@kit.jit
def amount(table, me):
    total = 0
    for each in upto(4):
        total += each
    return total""",
    "mutual recursion": """
@kit.jit
def ping(n):
    if n <= 0:
        return 0
    return 1 + pong(n - 1)
@kit.jit
def pong(n):
    if n <= 0:
        return 2
    return 2 + ping(n - 1)
@kit.jit
def amount(table, me):
    return ping(table.player_count)""",
    "a dictionary and arrays": """
@kit.jit
def amount(table, me):
    prices = {"stay": 2, "flight": 4}
    return prices["stay"] + int(np.ones(prices["flight"]).sum())""",
    "printing": """
@kit.jit
def amount(table, me):
    print("seat", me.number, np.arange(2))
    return 6""",
    "object mode": """
import statistics
@kit.jit
def amount(table, me):
    with numba.objmode(middle="int64"):
        middle = statistics.median([1, 6, 9])
    return middle""",
    "a function as an argument": """
@kit.jit
def double(n):
    return 2 * n
@kit.jit
def apply(function, *numbers):
    return function(numbers[0])
@kit.jit
def amount(table, me):
    return apply(double, table.player_count, 0)""",
    "negative indices, slices and exceptions": """
@kit.jit
def amount(table, me):
    me.memory.notes[-1] = 2
    try:
        return int(me.memory.notes[40 + me.number])
    except Exception:
        return int(me.memory.notes[30:].sum()) * table.player_count""",
    "a large array": """
TABLE = np.arange(200_000)
@kit.jit
def amount(table, me):
    return TABLE[2 * table.player_count]""",
}
ONE_ROUND = {"players": 3, "settings": {"rounds": 1, "start_points.chase": 50_000}}


def write_bot(folder, helper, decorator="@kit.jit"):
    (folder / "mine.py").write_text(HEADER + helper + TURN.format(decorator=decorator))
    return folder / "mine.py"


def first_transfer(game):
    return game["turns"][0]["actions"][0]["amount"]


@pytest.mark.costly
@pytest.mark.parametrize("feature", HELPERS)
def test_a_compiled_bot_may_use(feature, tmp_path):
    bot = write_bot(tmp_path, HELPERS[feature])
    assert first_transfer(odyssey_sim.replay(bots=bot, **ONE_ROUND)) == 1006
    options = ["--bots", bot, "--players", "3", "--set", "rounds=1", "--set", "start_points.chase=50000"]
    command = [sys.executable, "-m", "odyssey_sim", "replay", "--json", *options]
    again = subprocess.run(command, env=os.environ, capture_output=True, check=True)
    assert first_transfer(json.loads(again.stdout)) == 1006


@pytest.mark.parametrize("decorator", ["", "@numba.njit"], ids=["plain Python", "numba alone"])
@pytest.mark.parametrize("feature", ["printing", "mutual recursion", "a dictionary and arrays"])
def test_a_hook_of_another_kind_may_call_compiled_code(feature, decorator, tmp_path):
    bot = write_bot(tmp_path, HELPERS[feature], decorator)
    assert first_transfer(odyssey_sim.replay(bots=bot, **ONE_ROUND)) == 1006


def test_a_call_from_python_takes_keywords_defaults_and_any_kind_of_number(tmp_path):
    helper = """
@kit.jit
def scaled(number, by=2, *more):
    return number * by + len(more)
@kit.jit
def price(trip, extra=1):
    return trip.price + extra
def amount(table, me):
    trips = [kit.Trip(4, 1, 2, 5), kit.Trip(4, 1, 2, 5.5)] * 2
    assert [price(trip) for trip in trips] + [price(trips[0], 3)] == [6, 6.5, 6, 6.5, 8]
    results = [scaled(3), scaled(by=3, number=2), scaled(1.5, 4), scaled(np.int8(2), 2, 0, 0)]
    assert results == [6] * 4 and type(results[2]) is float
    return 6"""
    assert first_transfer(odyssey_sim.replay(bots=write_bot(tmp_path, helper, ""), **ONE_ROUND)) == 1006


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('raise ValueError(f"seat {me.number + 1} gives up")', "ValueError: seat 1 gives up"),
        ("kit.stay_price(rules, table, table.players[0], kit.NONE)", "IndexError"),
        ("kit.spending_power(rules, table, table.players[0], 20)", "IndexError"),
        ("kit.spending_power(rules, table, table.players[0], kit.NONE)", "IndexError"),
        ("kit.turns_left(table, rules)", "cannot be compiled"),
    ],
)
def test_a_compiled_bots_fault_is_a_message(cli, tmp_path, body, words):
    (tmp_path / "mine.py").write_text(f"{HEADER}@kit.jit\ndef take_turn(rules, table, me):\n    {body}\n")
    finished = cli("run", "--games", 1, "--bots", tmp_path / "mine.py")
    assert (finished.code, words in finished.err, "line 5" in finished.err) == (4, True, True)
