import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from odyssey_sim import InputError, load_game, new_game
from tests.play.steps import GAMES, midgame, play_first, seen

FIXTURES = Path(__file__).parents[1] / "fixtures" / "saved_games_v1"
IDLE = "def take_turn(rules, table, me):\n    pass\n"
PACED = """
from odyssey_sim.games.points_odyssey import kit

class Memory(kit.Record):
    turns: int

class Pace(kit.Data):
    FILE = "pace.npy"
    turns: int

def take_turn(rules, table, me, memory: Memory, pace: Pace):
    memory.turns += 1
    if memory.turns % pace.turns == 0:
        kit.rest(me, kit.resting_bank(table, me))
    kit.end_turn(me)
"""


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("steps", [0, 25, 10**6])
def test_a_loaded_game_is_the_saved_one(name, steps, tmp_path):
    game = midgame(name, steps, bots=["human", "greedy:thrift=1", "human"], seed=2**63 - 1, index=12)
    loaded = load_game(game.save(tmp_path / "game.json"))
    assert seen(loaded) == seen(game)
    if steps:
        loaded.undo(), game.undo()
    assert play_first(loaded) == play_first(game)


@pytest.mark.parametrize(
    ("name", "seat", "scores"), [("points-odyssey", 3, [7, 45, 8]), ("frequent-flyer", 3, [3, 6, 3])]
)
def test_a_game_saved_in_format_1_still_opens(name, seat, scores):
    game = load_game(FIXTURES / f"{name}.json")
    assert (game.seat, game.scores) == (seat, scores)
    play_first(game)
    assert game.finished


def test_a_saved_game_needs_neither_its_variant_nor_its_weights_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text("rounds = 2\n")
    Path("mean.toml").write_text('bot = "greedy"\n[characters.nomad]\nthrift = 12\n')
    game = midgame(GAMES[0], 3, variant="short.toml", bots=["human", "mean.toml", "tuned"])
    game.save("game.json")
    Path("short.toml").unlink(), Path("mean.toml").unlink()
    loaded = load_game("game.json")
    assert play_first(loaded) == play_first(game)
    assert loaded.view()["round"] == 2


def test_a_bots_file_is_run_only_if_it_is_the_one_that_played(tmp_path):
    bot, saved = tmp_path / "bots" / "idle.py", tmp_path / "game.json"
    bot.parent.mkdir()
    bot.write_text(IDLE)
    game = midgame(GAMES[0], 10, bots=["human", bot, "greedy"])
    assert "def take_turn" not in game.save(saved).read_text()
    bot.write_text(IDLE + "raise SystemExit('this was run')\n")
    with pytest.raises(InputError, match=r"game\.json, seats: the bot .*idle\.py has changed"):
        load_game(saved)
    shutil.rmtree(bot.parent)
    with pytest.raises(InputError, match=r"idle\.py is missing"):
        load_game(saved)
    (tmp_path / "idle.py").write_text(IDLE)
    assert seen(load_game(saved)) == seen(game)


def test_a_bots_memory_and_data_come_back_with_the_game(tmp_path):
    np.save(tmp_path / "pace.npy", 3)
    (tmp_path / "paced.py").write_text(PACED)
    game = midgame(GAMES[0], 15, bots=["human", tmp_path / "paced.py", "greedy"])
    loaded = load_game(game.save(tmp_path / "game.json"))
    assert play_first(loaded) == play_first(game)
    turns = [turn for turn in "\n".join(loaded.log()).split("\n\n") if "(paced)\n" in turn]
    assert [number for number, turn in enumerate(turns, 1) if "rest at" in turn] == [3, 6, 9]


DAMAGE = {
    "format: 2 is newer": lambda saved: saved.update(format=2, novelty=1),
    "this is not a saved game": lambda saved: saved.pop("kind"),
    "seed: is missing": lambda saved: saved.pop("seed"),
    "seed: needs a whole number": lambda saved: saved.update(seed="x"),
    "index: must be": lambda saved: saved.update(index=-1),
    "game: unknown game 'chess'": lambda saved: saved.update(game="chess"),
    "rules: rounds: ": lambda saved: saved["rules"].update(rounds=0),
    "characters: unknown character 'x'": lambda saved: saved["characters"].append("x"),
    "seats: there must be 3 to 6": lambda saved: saved["seats"].append(saved["seats"][0]),
    "seats: unknown bot 'x'": lambda saved: saved["seats"][1]["bot"].update(source="x"),
    "thrift must be from 0 to 12": lambda saved: saved["seats"][1]["bot"].update(weights={"thrift": 99}),
    "answers.0.moves: needs at least 1": lambda saved: saved["answers"][0].update(moves=[]),
    "answers.1: seat 2 decides here, not seat 3": lambda saved: saved["answers"].pop(1),
    "answers.2: a move is a dict": lambda saved: saved["answers"][2].update(moves=[7]),
    "answers.0: illegal move: at setup": lambda saved: saved["answers"][0]["moves"][0].update(tickets=[]),
    "answers.3: illegal move: 'rest at citi'": lambda saved: saved["answers"][3].update(
        moves=[{"do": "rest", "bank": "citi"}]
    ),
    "the game is over before this one": lambda saved: saved["rules"].update(rounds=1),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_file_is_refused_with_the_place_and_the_cause(message, tmp_path):
    saved, path = json.loads((FIXTURES / "points-odyssey.json").read_text()), tmp_path / "game.json"
    DAMAGE[message](saved)
    path.write_text(json.dumps(saved))
    with pytest.raises(InputError) as refusal:
        load_game(path)
    assert str(refusal.value).startswith(str(path))
    assert message in str(refusal.value)


@pytest.mark.parametrize("content", [b"", b'{"kind": "odyssey-sim sav', b"[]", b"[" * 10**5, b"\xff\x00\x81"])
def test_another_kind_of_file_is_refused(content, tmp_path):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(InputError, match=r"game\.json: this (is not a saved game|file is damaged)"):
        load_game(tmp_path / "game.json")


def test_a_place_that_cannot_be_read_or_written_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_game(tmp_path / "absent.json")
    with pytest.raises(InputError, match="cannot write"):
        new_game().save(tmp_path)
