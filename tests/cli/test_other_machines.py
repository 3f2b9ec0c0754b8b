"""What differs on Windows, as far as another system can show it."""

import io
import ntpath
import os
import sys
import warnings
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim.charts import canvas
from odyssey_sim.cli import main
from odyssey_sim.core.markdown import plain
from odyssey_sim.core.shell import as_command, way_to


def test_output_in_a_code_page_that_lacks_a_letter(tmp_path, monkeypatch):
    (tmp_path / "Łódź.toml").write_text("rounds = 2")
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    with pytest.raises(SystemExit) as stop:
        main(["run", "--games", "6", "--variant", str(tmp_path / "Łódź.toml")])
    out.seek(0)
    assert (stop.value.code or 0, "\\u0141ód\\u017a" in out.read()) == (0, True)


def test_commands_are_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = ["--set", "rounds=3", "a,b", "C:\\my rules\\", 'a "b"', "x>=2&y"]
    assert as_command(words) == '--set rounds=3 "a,b" "C:\\my rules\\\\" "a ""b""" "x>=2&y"'


def test_a_path_on_another_drive_is_given_whole(monkeypatch, tmp_path):
    assert way_to(tmp_path / "bot.py", tmp_path / "weights") == "../bot.py"
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("C:/bot.py", "D:/"))
    assert Path(way_to(tmp_path / "bot.py", tmp_path)) == tmp_path / "bot.py"


def test_markdown_takes_nothing_for_mathematics_or_a_new_line():
    assert "\n" not in plain("a\nb")
    assert plain("$x^$").count("\\$") == 2


def test_a_chart_draws_no_box_for_an_emoji(tmp_path):
    assert (canvas.literal("\N{ROCKET} fast"), canvas.literal("\N{ROCKET}")) == ("fast", "rocket")
    (tmp_path / "go \N{ROCKET}.toml").write_text("rounds = 2")
    result = odyssey_sim.simulate(games=6, variants=tmp_path / "go \N{ROCKET}.toml")
    with warnings.catch_warnings(action="error"):
        odyssey_sim.charts.save(result, "win_rates", tmp_path / "chart.png")
