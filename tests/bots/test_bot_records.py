"""A bot's own memory and data."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.compiler import loader
from odyssey_sim.core.errors import BotError
from odyssey_sim.core.installed import game_ids
from odyssey_sim.runs import local
from tests.games.points_odyssey.matches import new_match

HEADER = """from __future__ import annotations
from typing import Annotated
import numpy as np
from odyssey_sim.games.{package}.kit import Data, Grid, Record, Row, jit
"""
RECORDS = """
class Diary(Record):
    calls: int
    seats: Annotated[Row[np.int16], 5000]

class Net(Data):
    FILE = "net.npz"
    layer: Annotated[Grid[np.int16], 300, 200]
    bias: np.float32
"""
# It checks its memory against me.memory.notes, and then leaves what it has read there for the test.
COUNTER = """
{decorator}
def take_turn(rules, table, me, diary: Diary, net: Net):
    assert diary.calls == me.memory.notes[0]
    assert diary.seats[-1] == (me.number + 1 if diary.calls else 0)
    diary.calls += 1
    diary.seats[-1] = me.number + 1
    me.memory.notes[0] += 1
    me.memory.notes[1] = net.layer[299, 199] + net.bias
    if net.bias < 0:
        net.layer[1, 2] += 1
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save()


def save(corner=7, bias=0.5):
    layer = np.zeros((300, 200), np.int16)
    layer[-1, -1] = corner
    np.savez("net.npz", layer=layer, bias=np.float32(bias))


def write(text, game="points-odyssey", name="mine.py"):
    Path(name).write_text(HEADER.format(package=game.replace("-", "_")) + text)
    return name


def counter(decorator="", game="points-odyssey"):
    return write(RECORDS + COUNTER.format(decorator=decorator), game)


def last_read(match):
    """By each seat, in the last of a few games."""
    read = []

    def watch(rules, state, sitting):
        read[:] = [seat.memory.notes[1] for seat in state.seats[: match.players]]

    match.play(range(3), watch)
    return read


@pytest.mark.parametrize("decorator", ["", "@jit"], ids=["plain", "compiled"])
@pytest.mark.parametrize("game", game_ids())
def test_each_seat_has_its_own_memory_zero_in_each_game_and_reads_the_data(game, decorator):
    assert last_read(new_match(game=game, players=3, bots=counter(decorator, game))) == [7.5] * 3


def test_a_seat_has_room_for_whichever_bot_is_dealt_to_it():
    small = (
        "class Mark(Record):\n    mark: int\ndef take_turn(rules, table, me, own: Mark):\n    own.mark = 9\n"
    )
    match = new_match(players=3, bots=[write(small, name="small.py"), counter(), "greedy"])
    assert sorted(last_read(match)) == [0, 0, 7.5]


def test_a_stand_in_can_wrap_a_hook_that_takes_them():
    match = new_match(players=3, bots=counter("@jit"))
    hook = match.bots.dealt[0].hooks(match.game)["take_turn"]
    wrapped = match.bots.map(lambda bot: replace(bot, stand_ins={"take_turn": lambda *given: hook(*given)}))
    assert last_read(match.with_bots(wrapped)) == [7.5] * 3


def test_new_numbers_make_another_bot_and_need_no_compile(monkeypatch):
    first = new_match(players=3, bots=counter("@jit"))
    last_read(first)
    monkeypatch.setattr(loader, "on_compile", [lambda: pytest.fail("it compiles again")])
    save(corner=100)
    second = new_match(players=3, bots="mine.py")
    assert (last_read(first), last_read(second)) == ([7.5] * 3, [100.5] * 3)
    assert first.bots.dealt[0].source.digest != second.bots.dealt[0].source.digest


def test_a_single_array_is_found_beside_the_bot_wherever_that_is():
    bot = (
        "class Tastes(Data):\n    FILE = 'tastes.npy'\n    cities: Annotated[Row[float], 2]\n"
        "def take_turn(rules, table, me, tastes: Tastes):\n    me.memory.notes[1] = tastes.cities[1]\n"
    )
    for taste in (3, 4):
        Path(f"in{taste}").mkdir()
        np.save(f"in{taste}/tastes.npy", [0, taste])
        assert last_read(new_match(players=3, bots=write(bot, name=f"in{taste}/mine.py"))) == [taste] * 3


@pytest.mark.costly
def test_data_travels_to_other_processes(monkeypatch):
    monkeypatch.setattr(local, "SECONDS_WORTH_PROCESSES", -1)
    monkeypatch.setattr(local, "pack", lambda task, pack=local.pack: Path("net.npz").unlink() or pack(task))
    options = {"games": 12, "players": 3, "bots": [counter(), "greedy"]}
    assert odyssey_sim.simulate(**options, jobs=1) == odyssey_sim.simulate(**options, jobs=2)
    assert not Path("net.npz").exists()


@pytest.mark.parametrize(
    ("decorator", "words"), [("", "line 24: ValueError: .* read-only"), ("@jit", "writes to Net.layer")]
)
def test_a_write_to_the_data_stops_a_run_and_fails_the_check(decorator, words):
    save(bias=-1)
    with pytest.raises(BotError, match=words) as raised:
        odyssey_sim.simulate(games=2, players=3, bots=counter(decorator))
    (problem,) = odyssey_sim.check_bot("mine.py", variants="base", players=3).summary["problems"]
    assert problem.partition("Replay")[0] == str(raised.value).partition("Replay")[0]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda: Path("net.npz").unlink(), "cannot read this bot's data (No such file"),
        (lambda: Path("net.npz").write_text("1,2"), "not an intact .npy or .npz file"),
        (lambda: os.truncate("net.npz", 900), "not an intact .npy or .npz file"),
        (lambda: np.savez("net.npz", layer=np.array([{}])), "not an intact .npy or .npz file"),
        (lambda: np.savez("net.npz", layers=0), "no array 'layer' for Net.layer. Did you mean 'layers'?"),
        (lambda: np.savez("net.npz", layer=[1]), "has the shape (1,), but Net.layer has (300, 200)"),
        (lambda: np.savez("net.npz", layer=np.zeros((300, 200))), "holds float64, but Net.layer holds int16"),
    ],
)
def test_a_bad_data_file_is_named_with_the_cause(cli, spoil, words):
    spoil()
    finished = cli("run", "--games", 1, "--bots", counter())
    assert finished.code == 2
    assert "net.npz: " in finished.err
    assert words in " ".join(finished.err.split())


@pytest.mark.parametrize(
    ("declared", "parameters", "words"),
    [
        ("", "diary", "'diary' only if it is annotated with a Record or Data class"),
        ("", "net: Net, diary: Diary", "may take its memory and then its data"),
        ("class A(Record): name: str", "a: A", "A.name must be a number"),
        ("class A(Record): row: Row[int]", "a: A", "A.row must be a number"),
        ("class A(Record): row: Annotated[Row[int], 0]", "a: A", "A.row must be a number"),
        ("class A(Record): row: Rwo", "a: A", "'Rwo' is not defined"),
        ("class A(Record): pass", "a: A", "A needs a field"),
        ("class A(Record): size: int", "a: A", "A.size would hide numpy's attribute"),
        ("class A(Record): n: int = 3", "a: A", "A.n cannot be given a value"),
        ("class A(Record): grid: Annotated[Grid[int], 9000, 1000]", "a: A", "limit of 64 MB"),
        ("class A(Record): grid: Annotated[Grid[int], 10**6, 10**6]", "a: A", "mine.py: "),
        ("class A(Data): n: int", "a: A", "A needs a line such as FILE"),
        (
            "class A(Record): n: int\ndef keep_tickets(rules, table, me, diary: Diary): pass",
            "a: A",
            "one memory record, but its hooks take A and Diary",
        ),
    ],
)
def test_a_wrong_declaration_is_named_with_the_cause(cli, declared, parameters, words):
    bot = write(f"{RECORDS}\n{declared}\ndef take_turn(rules, table, me, {parameters}): pass\n")
    finished = cli("run", "--games", 1, "--bots", bot)
    assert finished.code == 4
    assert "mine.py" in finished.err
    assert words in " ".join(finished.err.split())


def test_copies_of_a_bot_each_crash_at_their_own_line():
    for name in ("first.py", "second.py"):
        write("def take_turn(rules, table, me):\n    1 / 0\n", name=name)
        with pytest.raises(BotError, match=f"{name}, line 6: ZeroDivisionError"):
            odyssey_sim.simulate(games=1, bots=name)
