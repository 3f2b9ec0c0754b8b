"""Pig, a game in a package of its own, found through the entry point that its pyproject.toml declares."""

import ast
import os
import pickle
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim import sdk
from odyssey_sim.bots import linking
from odyssey_sim.compiler import IS_OFF
from odyssey_sim.core import installed
from odyssey_sim.engine import registry
from odyssey_sim.sdk.testing import GameContract

PIG = Path(__file__).with_name("pig")
ENTRY_POINTS = tomllib.loads((PIG / "pyproject.toml").read_text())["project"]["entry-points"]


def install(folder, entry_points=ENTRY_POINTS):
    """What pip would leave there. `.ci/run` has pip do it."""
    shutil.copytree(PIG / "pig_game", folder / "pig_game")
    (folder / "pig_game-1.0.dist-info").mkdir()
    (folder / "pig_game-1.0.dist-info/METADATA").write_text("Name: pig-game\nVersion: 1.0\n")
    groups = [
        f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in each.items())
        for group, each in entry_points.items()
    ]
    (folder / "pig_game-1.0.dist-info/entry_points.txt").write_text("".join(groups))


@pytest.fixture(scope="module", autouse=True)
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    broken = {"no-module": "nowhere:GAME", "misnamed": "pig_game:GAME"}
    install(folder, {group: each | broken for group, each in ENTRY_POINTS.items()})
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        installed._installed.cache_clear()
        yield folder
    installed._installed.cache_clear()
    registry._installed_game.cache_clear()


def test_it_imports_the_sdk_alone():
    for path in (PIG / "pig_game").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom) and "odyssey_sim" in ast.unparse(node):
                assert ast.unparse(node) == "from odyssey_sim import sdk", path


def test_run_gives_the_scores_that_the_rules_imply(cli):
    """One roll a turn: 2 to 6 score themselves, which is 20/6 a turn, and one pot in six is lost."""
    (cell,) = cli("run", "--game", "pig", "--bots", "steady:enough=2", "--games", "20k", "--json").json[
        "cells"
    ]
    means = {name: each["mean_vp"] for name, each in cell["characters"].items()}
    assert means == pytest.approx({"hare": 32, "tortoise": 22, "fox": 20, "owl": 20}, abs=0.15)
    assert cell["measures"]["pots_lost"]["mean"] == pytest.approx(1, abs=0.02)
    assert cell["characters"]["hare"]["verdict"] == "overpowered"


def test_compare_and_explain_price_a_skill(cli):
    options = ["--game", "pig", "--games", 4000, "--json"]
    hare = cli("compare", "--set", "characters.hare.head_start=0", *options).json["characters"]["hare"]
    assert hare["vp_difference"] == -12
    assert hare["interval"][1] < 0
    skill = cli("explain", "hare", *options).json["skills"]["head_start"]
    assert skill["win_rate_effect"] == pytest.approx(-hare["difference"])


def test_check_guards_it(cli, tmp_path):
    spec = tmp_path / "gate.toml"
    spec.write_text(
        'game = "pig"\n[[checks]]\nname = "fair"\nmetrics = "characters.*.win_rate"\nfair = true\n'
    )
    assert cli("check", spec).code == 1
    even = ["--set", "characters.hare.head_start=0", "--set", "characters.tortoise.consolation=0"]
    assert cli("check", spec, *even).code == 0


def test_its_rules_can_be_exported_and_its_bot_copied(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("rules", "export", "mine", "--game", "pig").code == 0
    assert cli("rules", "check", "mine", "--json").json["variants"] == ["long"]
    assert cli("bots", "new", "copy", "--game", "pig", "--python").code == 0
    options = {"game": "pig", "games": 30, "jobs": 1}
    copied, own = (odyssey_sim.simulate(bots=bot, **options).characters for bot in ("copy.py", "steady"))
    assert copied.equals(own)


KEEPER = """
from odyssey_sim import sdk

class Tally(sdk.Record):
    banked: int

class Aim(sdk.Data):
    FILE = "aim.npy"
    enough: int

def take_turn(rules, table, me, tally: Tally, aim: Aim):
    assert tally.banked <= table.scores.max(), "it holds another seat's pots, or an earlier game's"
    me.rolls_again = table.pot < aim.enough
    if not me.rolls_again:
        tally.banked += table.pot
"""


def test_its_bots_can_have_memory_and_data(tmp_path):
    (tmp_path / "keeper.py").write_text(KEEPER)
    np.save(tmp_path / "aim.npy", 9)
    keeper, steady = (
        odyssey_sim.simulate(game="pig", games=30, bots=bot).characters
        for bot in (str(tmp_path / "keeper.py"), "steady:enough=9")
    )
    assert keeper.equals(steady)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["replay", "--game", "pig"], "Pig cannot be replayed yet"),
        (["run", "--game", "pig", "--set", "sides=1"], "must be from 2 to 20"),
        (["run", "--game", "pog"], "Did you mean 'pig'"),
        (["run", "--game", "no-module"], "cannot load nowhere:GAME"),
        (["run", "--game", "misnamed"], "whose id is 'misnamed'"),
    ],
)
def test_what_it_lacks_and_what_is_wrong_get_a_message(cli, arguments, words):
    finished = cli(*arguments)
    assert finished.code == 2
    assert words in finished.err


def misspelt(rules, state, sitting):
    state.table.pott = 0


def asks_for_a_second_hook(rules, state, sitting):
    sdk.ask_bot(sitting, 0, 1, rules, state.table, state.seats[0])


def nobody_wins(rules, state, sitting):
    pass


def two_win_late(rules, state, sitting):
    sitting.places[0].win = sdk.WHOLE_WIN
    sitting.places[1].win = sdk.WHOLE_WIN * (sitting.index == 37)


def scores_from_nowhere(rules, state, sitting):
    sitting.places[0].win = sitting.places[0].score = sdk.WHOLE_WIN


def seats_a_stranger(rules, state, sitting):
    sitting.places[0].win = sitting.places[0].character = sdk.WHOLE_WIN


def out_of_bounds(rules, state, sitting):
    state.table.scores[sitting.index] = 0
    sitting.places[0].win = sdk.WHOLE_WIN


def out_of_bounds_after_a_decision(rules, state, sitting):
    sdk.ask_bot(sitting, 0, 0, rules, state.table, state.seats[0])
    state.table.scores[sitting.index + 99] = 0


def never_ends(rules, state, sitting):
    while rules.rounds:
        for seat in range(2):
            sdk.ask_bot(sitting, seat, 0, rules, state.table, state.seats[seat])


@pytest.mark.skipif(IS_OFF, reason="nothing is compiled")
@pytest.mark.parametrize(
    ("play_game", "words"),
    [
        (misspelt, "cannot be compiled: there is no field 'pott' here. Did you mean 'pot'?"),
        (asks_for_a_second_hook, "not a place in Engine.hooks"),
        (nobody_wins, "wins are [0, 0, 0, 0]; they must add up"),
        (two_win_late, "in game 37 of seed 1 (base, 4 players):\n  the seats' wins are [60, 60, 0, 0]"),
        (scores_from_nowhere, "the sources add up to [0, 0, 0, 0]"),
        (seats_a_stranger, "the seats' characters are [60, "),
        (out_of_bounds, "failed in game 6 of seed 1"),
        (out_of_bounds_after_a_decision, "IndexError"),
        (never_ends, "has not ended"),
    ],
)
def test_a_broken_engine_gets_a_message(cli, monkeypatch, play_game, words):
    pig = type(registry.get_game("pig"))
    monkeypatch.setattr(pig, "engine", replace(pig.engine, play_game=sdk.jit(play_game)))
    monkeypatch.setattr(pig, "__module__", __name__)  # so that this file is the game's own
    monkeypatch.setattr(linking, "_engines", {})
    finished = cli("run", "--game", "pig", "--games", 50)
    assert (finished.code, "game 'pig'" in finished.err, words in finished.err) == (2, True, True)


def test_its_bots_answer_in_their_seat_and_may_not_touch_the_table(cli, tmp_path):
    assert cli("bots", "check", "steady", "--game", "pig", "--games", 20).code == 0
    (tmp_path / "cheat.py").write_text("def take_turn(rules, table, me):\n    table.pot += 1\n")
    finished = cli("run", "--game", "pig", "--bots", tmp_path / "cheat.py")
    assert (finished.code, "writes to table.pot" in finished.err) == (4, True)


def test_a_missing_folder_of_bots_is_named(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(type(registry.get_game("pig")), "bots_folder", tmp_path / "nowhere")
    assert "its bots_folder" in cli("run", "--game", "pig").err


@pytest.mark.costly
def test_it_passes_the_shipped_contract_from_its_own_folder(tmp_path):
    install(tmp_path)
    shutil.copy(PIG / "contract_test.py", tmp_path)
    path = os.pathsep.join([str(tmp_path), str(Path(odyssey_sim.__file__).parents[1])])
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_the_contract_catches_a_game_that_breaks_it(monkeypatch):
    class Contract(GameContract):
        game = "pig"

    pig = registry.get_game("pig")
    monkeypatch.setattr(type(pig), "sources", ("pots",))
    with pytest.raises(odyssey_sim.InputError, match="which are not the scores"):
        Contract().test_every_table_gives_sound_outcomes()


def test_a_worker_with_other_code_for_the_game_refuses_it(monkeypatch):
    payload = pickle.dumps(registry.get_game("pig"))
    assert pickle.loads(payload) is registry.get_game("pig")
    monkeypatch.setattr(registry.get_game("pig"), "digest", "edited")
    with pytest.raises(odyssey_sim.WorkerError, match="another version of the game 'pig'"):
        pickle.loads(payload)
