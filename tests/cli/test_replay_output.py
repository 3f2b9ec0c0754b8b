import subprocess
import sys

import pytest

import odyssey_sim

SHORT = ("--players", 3, "--set", "rounds=1")

ASSIGNING_BOT = """
from odyssey_sim.games.points_odyssey import kit

def take_turn(rules, table, me):
    card = table.players[me.number].cards[0]
    kit.assign(me, 0, card)
    kit.assign(me, 1, kit.NONE)
    kit.assign(me, 2, card)
    kit.end_turn(me)
"""


def test_the_text_puts_a_run_of_assignments_on_one_line(cli, tmp_path):
    (bot := tmp_path / "assigner.py").write_text(ASSIGNING_BOT)
    lines = cli("replay", *SHORT, "--bots", bot, "--characters", "foodie,nomad,family").out.splitlines()
    assert lines.count("    put dining, gas on custom_cash; put groceries back on the best-rate card") == 1
    assert sum(line.startswith("    put ") for line in lines) == 3


def test_the_text_goes_up_to_a_bots_fault(cli, tmp_path):
    (bot := tmp_path / "faulty.py").write_text(ASSIGNING_BOT.replace("end_turn(me)", "assign(me, 99, card)"))
    finished = cli("replay", *SHORT, "--bots", bot)
    assert finished.code == 4
    assert finished.out.splitlines()[-1].startswith("    put dining, gas on ")


def test_a_page_replaces_a_file_only_when_told_to(cli, tmp_path):
    (page := tmp_path / "game.html").write_text("mine")
    refused = cli("replay", *SHORT, "--html", page)
    assert (refused.code, page.read_text()) == (2, "mine")
    assert "--overwrite" in refused.err
    assert cli("replay", *SHORT, "--html", page, "--overwrite").code == 0
    assert page.read_text(encoding="utf-8").startswith("<!DOCTYPE html>")


def test_the_api_saves_the_same_page_and_gives_the_same_json(cli, tmp_path):
    ours, theirs = tmp_path / "new" / "api.html", tmp_path / "cli.html"
    game = odyssey_sim.replay(2, html=ours, players=3, settings={"rounds": 1})
    assert cli("replay", *SHORT, "--index", 2, "--html", theirs, "--json").json == game
    assert ours.read_bytes() == theirs.read_bytes()
    with pytest.raises(odyssey_sim.InputError, match="exists"):
        odyssey_sim.replay(html=ours)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--html", "."], "is a folder"),
        (["--html", "--json"], "needs the name of a file"),
        (["--html", "notes.txt/game.html"], "cannot write"),
        (["--html", "game.html", "--count", 2], "one game"),
        (["--overwrite"], "needs --html"),
    ],
)
def test_a_page_that_cannot_be_saved_is_refused(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").touch()
    finished = cli("replay", *SHORT, *arguments)
    assert finished.code == 2
    assert message in finished.err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.costly
def test_a_reader_that_stops_early_is_no_failure():
    command = [sys.executable, "-m", "odyssey_sim", "replay", "--count", "1000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("Points Odyssey")
        process.stdout.close()
        complaints = process.stderr.read()
    assert process.returncode == 0
    assert "Error" not in complaints
