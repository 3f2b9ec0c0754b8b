import errno
import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from odyssey_sim import load_game
from odyssey_sim.games.frequent_flyer.game import FrequentFlyer
from odyssey_sim.present.playable import Playable

FLYER = ("--game", "frequent-flyer", "--players", 2)
each_game = pytest.mark.parametrize(
    ("arguments", "entries"), [(("--players", 3), ["1 2", "9", "13"]), (FLYER, ["choose den", "1", "1"])]
)


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *arguments)

    return run


def last_screen(out):
    return out.rpartition("== Seat")[2].partition("\n> ")[0]


@each_game
def test_a_saved_game_goes_on_where_it_stopped_and_can_be_undone(play, arguments, entries):
    saved = play([*entries, "save my game.json"], *arguments).out
    assert re.search("""odyssey-sim play --load ['"]my game.json['"]""", saved)
    assert last_screen(play([], "--load", "my game.json").out) == last_screen(saved)
    earlier = play(entries[:-1], *arguments).out
    assert last_screen(play(["undo", "save"], "--load", "my game.json").out) == last_screen(earlier)
    assert last_screen(play([], "--load", "my game.json").out) == last_screen(earlier)


def test_save_asks_before_it_replaces_another_file(play, tmp_path):
    file = tmp_path / "notes.json"
    file.write_text("notes")
    (tmp_path / "games").mkdir()
    shown = play(["save games", "save notes.json", "", "save notes.json", "no"], *FLYER).out
    for text in ("as it is a folder", "Nothing done", "Not saved"):
        assert text in shown
    assert file.read_text() == "notes"
    assert play(["save notes.json", "y", "1", "save"], *FLYER).out.count("Replace it") == 1
    assert round_in(file) == 2


def round_in(file):
    return load_game(file).view()["round"]


def typing(monkeypatch, *entries):
    """An entry may be a function, which is called for it."""
    waiting = iter(entries)
    monkeypatch.setattr("builtins.input", lambda _: each() if callable(each := next(waiting)) else each)


@pytest.mark.parametrize(("ending", "code"), [("q", 0), (EOFError, 0), (KeyboardInterrupt, 130)])
def test_every_way_of_leaving_keeps_the_game(play, monkeypatch, ending, code):
    def leave():
        assert round_in("frequent-flyer-1-0.json") == 2, "so even a kill loses nothing"
        if ending == "q":
            return ending
        raise ending

    typing(monkeypatch, "1", leave)
    finished = play([], *FLYER)
    assert finished.code == code
    assert finished.out.endswith("odyssey-sim play --load frequent-flyer-1-0.json\n")


def test_each_game_has_its_own_file_and_one_without_a_move_has_none(play, tmp_path):
    for entries in ([], ["1"], ["save mark.json", "1", "1"]):
        play(entries, *FLYER)
    rounds = {file.stem: round_in(file) for file in tmp_path.iterdir()}
    assert rounds == {"frequent-flyer-1-0": 2, "frequent-flyer-1-0-2": 3, "mark": 1}
    play(["1"], "--load", "mark.json")
    assert round_in("mark.json") == 2


@pytest.mark.parametrize(
    ("entries", "rounds"), [(["save"], 1), (["1"], 2), (["save game.json", "no", "1"], 2)]
)
def test_a_stale_terminal_leaves_a_later_position_alone(play, monkeypatch, entries, rounds):
    def play_on_elsewhere():
        other = load_game("game.json")
        while other.view()["round"] < 5:
            other.play(other.legal_moves()[0])
        other.save("game.json")
        return ""

    play(["save game.json"], *FLYER)
    typing(monkeypatch, play_on_elsewhere, *entries, "q")
    assert play([], "--load", "game.json").out.endswith("--load game-2.json\n")
    assert (round_in("game.json"), round_in("game-2.json")) == (5, rounds)


@pytest.mark.parametrize(("entries", "code"), [(["1"], 2), (["1", "save elsewhere.json", "1"], 0)])
def test_a_game_that_cannot_be_saved_says_so_and_goes_on(play, monkeypatch, entries, code):
    def unless_it_is_the_usual(path, content, write=Path.write_bytes):
        if "frequent-flyer" in path.name:
            raise OSError(errno.ENOSPC, "full")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", unless_it_is_the_usual)
    finished = play(entries, *FLYER)
    assert (finished.code, finished.out.count("The game is not saved")) == (code, 1)
    assert code or round_in("elsewhere.json") == 3


def test_a_failed_save_or_hint_does_not_end_the_game(play, tmp_path):
    (tmp_path / "crash.py").write_text("def take_turn(rules, table, me):\n    1 / 0\n")
    cheat = (
        "from odyssey_sim.games.frequent_flyer import kit\ntake_turn = lambda _, __, me: kit.pick(me, 99)\n"
    )
    (tmp_path / "cheat.py").write_text(cheat)
    saves, hints = (
        ["save crash.py/game.json", "save ~nobody-here/x"],
        ["gredy", "crash.py", "cheat.py", "miser"],
    )
    finished = play([*saves, *(f"hint {bot}" for bot in hints), "1"], *FLYER)
    assert "bot 'cheat' advises an illegal move" in finished.out
    for text in (
        "cannot write",
        "Did you mean 'greedy'",
        "ZeroDivisionError",
        "miser would: roll",
        "Round 2",
    ):
        assert text in finished.out
    assert finished.code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--seed", 2], "give --load no other option"), ([], "game.json: no such file")],
)
def test_a_game_that_cannot_be_loaded_exits_with_2(play, arguments, message):
    finished = play([], "--load", "game.json", *arguments)
    assert (finished.code, message in finished.err) == (2, True)


def test_frequent_flyer_can_be_played_to_the_end(play):
    out = play(["1", "2", "1"] * 100, *FLYER, "--variant", "express-10").out
    assert "The game ends after" in out
    assert set(re.findall(r" (\d)  (Roll|Pick a city)", out)) == {("1", "Roll"), ("2", "Pick a city")}


def test_frequent_flyers_menu_has_the_prices_and_its_commands_give_reasons(play):
    out = play(
        ["upgrade", "choose atlanta", "map denver", "auto sea", "players"],
        *FLYER,
        "--set",
        "start_miles=21000",
    ).out
    for text in [
        "5,000 miles    3  Choose your destination",
        "20,000 miles   4  Take an automatic flight",
        "Not allowed. It is not the time for that; this decision takes roll",
        "Nobody may choose the city they stand in",
        "From denver",
        "In seattle, Miles 1,000, Cities to go 18",
    ]:
        assert text in out


def test_a_game_with_no_scene_of_its_own_gets_a_plain_table(play, monkeypatch):
    monkeypatch.setattr(FrequentFlyer, "scene", Playable.scene)
    out = play(
        ["help", "players", "choose seattle", *["1", "5", "1"] * 100], *FLYER, "--variant", "express-5"
    ).out
    for text in ("choose_city TO", "Miles 5000", "2  Choose city...", "for Seattle", "The game ends after"):
        assert text in out


def test_bots_can_name_the_peoples_seats(play):
    out = play([], *FLYER, "--bots", "miser,human").out
    assert re.findall(r"Seat \d, [\w ]+ \((\w+)\) starts", out) == ["miser", "human"]


def test_only_a_terminal_without_a_seed_gets_a_fresh_deal(play, cli, monkeypatch):
    assert "game 0 of seed 1\n" in play([], *FLYER).out
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert "game 0 of seed 1\n" in cli("play", *FLYER, "--seed", 1).out
    outs = [cli("play", *FLYER).out for _ in range(4)]
    seeds = [re.search(r"add --seed (\d+)\n.*game 0 of seed \1\n", out)[1] for out in outs]
    assert len(set(seeds)) > 1


@pytest.mark.costly
@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_a_closed_input_leaves_the_game_unfinished(tmp_path):
    command = f"{shlex.quote(sys.executable)} -m odyssey_sim play <&-"
    finished = subprocess.run(command, shell=True, capture_output=True, text=True, cwd=tmp_path)
    assert finished.returncode == 0
    assert re.search(r"== Seat 1.*The game was left unfinished.\n$", finished.stdout, re.DOTALL)


@pytest.mark.costly
@pytest.mark.skipif(os.name != "posix", reason="needs a pipe that can break")
def test_a_reader_that_leaves_ends_the_game_quietly_and_loses_no_move(tmp_path):
    command = [sys.executable, "-m", "odyssey_sim", "play", *map(str, FLYER)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, cwd=tmp_path, **pipes) as process:
        process.stdin.write("1\n")
        process.stdin.flush()
        assert any("round 2 ==" in line for line in process.stdout)
        process.stdout.close()
        _, complaints = process.communicate("help\n")
    assert (process.returncode, "Error" in complaints) == (0, False)
    assert round_in(tmp_path / "frequent-flyer-1-0.json") == 2


@pytest.mark.costly
@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_real_terminal_hides_each_persons_screen_and_exits_cleanly(tmp_path):
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "odyssey_sim", "play", "--players", "3", "--human", "1,2"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, cwd=tmp_path) as process:
        os.close(terminal)
        out = b""
        for prompt, entry in [
            (b"screen. ", b"\n"),
            (b"> ", b"1 2\n"),
            (b"screen. ", b"quit\n"),
            (b"unfinished", b""),
        ]:
            start = len(out)
            while prompt not in out[start:]:
                out += os.read(keyboard, 4096)
            os.write(keyboard, entry)
    os.close(keyboard)
    assert process.returncode == 0
    assert re.search(rb"fresh deal.*\[\?1049h.*of these tickets.*\[\?1049l.*Seat 2", out, re.DOTALL)
