"""Bots that are functions, that are pinned to seats, or that misbehave."""

import subprocess
import sys

import pytest

import odyssey_sim
from odyssey_sim.core.errors import BotError, InputError, InputWarning
from odyssey_sim.runs.stalls import PATIENCE

TURN = "def take_turn(rules, table, me):\n    {}\n"
REST = "kit.rest(me, kit.resting_bank(table, me))"
QUICKLY = ("--variant", "base", "--players", "3", "--games", "3")


@pytest.fixture
def bot(tmp_path):
    def write(body, above=""):
        (tmp_path / "mine.py").write_text(
            f"from odyssey_sim.games.points_odyssey import kit\n{above}\n{TURN.format(body)}"
        )
        return tmp_path / "mine.py"

    return write


def test_a_function_plays_in_the_seat_to_which_it_is_pinned():
    seats = set()

    def idle(rules, table, me):
        seats.add(int(me.number) + 1)

    result = odyssey_sim.simulate(games=12, players=4, bots=["greedy", {2: idle}])
    assert seats == {2}
    assert list(zip(result.bots.bot, result.bots.appearances, strict=True)) == [("greedy", 36), ("idle", 12)]


def test_a_function_that_is_defined_again_is_another_bot():
    def broken(rules, table, me):
        pass

    odyssey_sim.simulate(games=1, bots=broken)

    def broken(rules, table, me):
        raise LookupError

    with pytest.raises(BotError, match=r"bot 'broken'(.|\n)*test_own_bots.py, line \d+: LookupError"):
        odyssey_sim.simulate(games=1, bots=broken)


def test_a_characters_pin_comes_before_its_seats():
    for index in range(6):
        seats = odyssey_sim.replay(index=index, bots="greedy,seat1=random,nomad=ticket-chaser")["seats"]
        for number, seat in enumerate(seats):
            assert seat["bot"] == (
                "ticket-chaser" if seat["character"] == "nomad" else "greedy" if number else "random"
            )
    with pytest.raises(InputError, match="seats are 1 to 3"):
        odyssey_sim.simulate(players=3, bots="4=greedy")


@pytest.mark.parametrize("command", [("run", "--bots"), ("bots", "check")])
def test_an_endless_loop_is_named(cli, bot, monkeypatch, command):
    monkeypatch.setenv(PATIENCE, "1")
    done = cli(*command, bot("while table.round_number > 1: pass"), *QUICKLY)
    assert done.code == 4
    said = " ".join((done.out + done.err).split())
    assert "bot 'mine' failed in game 0" in said
    assert "endless loop" in said


@pytest.mark.costly
def test_so_is_one_in_compiled_code(bot, monkeypatch):
    monkeypatch.setenv(PATIENCE, "1")
    path = bot("while kit.roll(me.dice, 6) < 9: pass", "@kit.jit")
    command = [sys.executable, "-m", "odyssey_sim", "run", "--bots", path, *QUICKLY]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, "endless loop" in done.stderr) == (4, True)


@pytest.mark.parametrize(
    ("above", "body", "code"),
    [
        ("SEEN = []", "SEEN.append(1)", 4),
        (
            "SEEN = set()",
            f"table.round_number in SEEN or {REST}; SEEN.add(table.round_number)",
            4,
        ),
        ("SQUARES = {}", "SQUARES.setdefault(table.round_number, table.round_number**2)", 0),
    ],
)
def test_bots_check_fails_a_memory_of_other_games_and_passes_a_cache(cli, bot, above, body, code):
    done = cli("bots", "check", bot(body, above), *QUICKLY, "--json")
    assert done.code == code
    assert all("from one game to the next" in each for each in done.json["problems"])
    assert done.json["conclusion"].startswith(f"The bot mine {'fails' if code else 'passes'} the check")


@pytest.mark.parametrize("above", ["import random", "import numpy as np\nRNG = np.random.default_rng()"])
def test_chance_of_its_own_is_warned_of(bot, above):
    with pytest.warns(InputWarning, match="random numbers of its own"):
        odyssey_sim.simulate(games=1, bots=bot("pass", above))


@pytest.mark.parametrize(("body", "above"), [("raise GeneratorExit", ""), ("pass", "raise BaseException")])
def test_any_exception_is_the_bots_failure(cli, bot, body, above):
    done = cli("run", "--bots", bot(body, above), *QUICKLY)
    assert (done.code, "mine.py, line" in done.err) == (4, True)
