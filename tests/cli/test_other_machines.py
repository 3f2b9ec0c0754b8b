"""What differs on Windows, as far as another system can show it."""

import ast
import ctypes
import io
import ntpath
import os
import re
import signal
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

import odyssey_sim
from odyssey_sim.charts import canvas
from odyssey_sim.cli import main
from odyssey_sim.core.markdown import plain
from odyssey_sim.core.shell import as_command, way_to
from odyssey_sim.present.hotseat.terminal import CLOSE_PRIVATE_SCREEN, OPEN_PRIVATE_SCREEN, Terminal
from odyssey_sim.runs import local


def test_output_in_a_code_page_that_lacks_a_letter(tmp_path, monkeypatch):
    (tmp_path / "Łódź.toml").write_text("rounds = 2")
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    with pytest.raises(SystemExit) as stop:
        main(["run", "--games", "6", "--variant", str(tmp_path / "Łódź.toml")])
    out.seek(0)
    assert (stop.value.code or 0, "\\u0141ód\\u017a" in out.read()) == (0, True)


def test_no_file_is_read_or_written_in_the_systems_code_page():
    def is_unsaid(call):
        name, words = ast.unparse(call.func), ast.unparse(call)
        is_text = re.search(r"\.(read|write)_text$|^open$|(?<!^os)(?<!tokenize)(?<!archive)\.open$", name)
        return is_text and not re.search(r"utf-8|latin-1|b'", words)

    trees = [ast.parse(path.read_text()) for path in Path(odyssey_sim.__file__).parent.rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    assert [ast.unparse(call) for call in calls if is_unsaid(call)] == []


@pytest.mark.parametrize("command", ["rules check", "explain", "report"])
def test_a_missing_argument_is_named(cli, command):
    """Typer before 0.18 passes None for it, beside a current click."""
    finished = cli(*command.split())
    assert (finished.code, "Missing argument" in finished.err) == (2, True)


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


def test_a_pattern_is_not_taken_for_files(monkeypatch, tmp_path, capsys):
    (tmp_path / "characters.csv").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["odyssey-sim", "characters.*"])
    for name, module in list(sys.modules.items()):
        if name in ("typer.core", "click.core"):
            monkeypatch.setattr(module, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(SystemExit):
        main()
    assert "No such command 'characters.*'" in capsys.readouterr().err


@pytest.mark.parametrize("is_modern", [True, False])
def test_a_hand_is_hidden_on_any_console(monkeypatch, capsys, is_modern):
    kernel = Mock(**{"GetStdHandle.return_value": 7, "SetConsoleMode.return_value": is_modern})
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(os, "system", lambda command: print(f"<{command}>", end=""))
    monkeypatch.setattr("builtins.input", lambda _: "")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    terminal = Terminal(is_shared=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        terminal.hand_to("Seat 1")
        terminal.show(["tickets"])
        terminal.hide()
    opening, closing = (OPEN_PRIVATE_SCREEN, CLOSE_PRIVATE_SCREEN) if is_modern else ("<cls>", "<cls>")
    assert capsys.readouterr().out == f"{opening}tickets\n{closing}"
    assert kernel.SetConsoleMode.call_args.args[1] == 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


@pytest.mark.costly
def test_a_worker_process_ignores_ctrl_c_without_inheriting_that():
    with ThreadPoolExecutor(1) as thread:  # only the main thread can pass it on, and only on POSIX
        processes = thread.submit(local._start_processes, 1).result()
        with processes:
            assert processes.submit(signal.getsignal, signal.SIGINT).result() == signal.SIG_IGN
