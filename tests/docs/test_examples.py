"""The examples in the docs run as they are printed, page by page in an empty folder, with few games."""

import io
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

from odyssey_sim.compiler import vectors
from odyssey_sim.compiler.jit import jit
from odyssey_sim.studies.question import Question
from odyssey_sim.studies.tune import Tune

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
PLUG_IN = "adding-a-game.md"
ELSEWHERE = ("benchmark", "--scheduler", "serve")  # tests/benchmark, tests/runs and tests/app start these
CHECK_CODES = {"passes": (0,), "fails": (1,)}  # by the remark beside the command
SHORTER = {
    "tune": ["--generations", "1", "--trial-games", "8"],
    "verdict": ["--players", "4"],
    "audit": ["--only", "airlines"],
    "check": ["--games", "4000", "--bots", "quick"],
    "exploits": ["--attempts", "1"],
    "rebalance": ["--budget", "7k", "--vary", "characters.*.ticket_vp"],
}


def examples(page, part=0):
    text = PAGES[page].read_text("utf-8").split("## A game as a package")[part]
    return re.findall(r"(?ms)^```(sh|python|toml)\n(.*?)^```", text)


def commands(language, code):
    """Each with its remark."""
    if language == "sh":
        lines = [(shlex.split(line, comments=True), line.partition("# ")[2]) for line in code.splitlines()]
        return [
            (words[1:], remark)
            for words, remark in lines
            if words[:1] == ["odyssey-sim"] and not set(words) & set(ELSEWHERE)
        ]
    Path("example.toml").write_text(code, "utf-8")
    keys = tomllib.loads(code)
    if "checks" in keys:
        return [(["check", "example.toml", "--update-baseline"], "")]
    if "command" in keys:
        return [(["experiment", "example.toml"], "")]
    game = ["--game", keys.get("game", "points-odyssey")]
    return [(["run", *game, "--bots" if "bot" in keys else "--variant", "example.toml"], "")]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
@pytest.mark.default_players
@pytest.mark.costly
def test_a_pages_examples_run(page, cli, tmp_path, monkeypatch, brief_training):
    for folder in ("experiments", "results"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    for question in (Question, Tune):
        monkeypatch.setattr(
            question, "games", lambda self, asked: asked.games if self.name == "check" else 24
        )
    if page == "studies.md":  # it takes up the bot that bots.md starts
        cli("bots", "new", "my_bot")
    names = {**vars(vectors), "jit": jit, "np": np} if page == "compiler.md" else {}
    for language, code in examples(page):
        if language == "python":
            if saved_as := re.match(r"# (\w+\.py)\n", code):  # a bot, which tests/bots plays
                Path(saved_as[1]).write_text(code, "utf-8")
            else:
                exec(compile(code, page, "exec"), names)
            continue
        for words, remark in commands(language, code):
            needs_learner = page == "depth.md"
            shorter = ["--games", "24"] if needs_learner else SHORTER.get(words[0], [])
            finished = cli(*words, *shorter)
            codes = CHECK_CODES.get(remark, (0, 1, 3)) if words[0] == "check" else (0,)
            assert finished.code in codes, (words, finished.err)


def test_the_walk_through_quotes_the_plug_in():
    """tests/sdk runs it."""
    source = "".join(
        path.read_text() for path in (ROOT / "tests/sdk/pig").rglob("*") if path.suffix in (".py", ".toml")
    )
    quoted = [code for language, code in examples(PLUG_IN, 1) if language != "sh"]
    assert quoted
    assert [code for code in quoted if code not in source] == []


def test_the_one_file_game_is_quoted_whole():
    assert (ROOT / "docs/examples/pig.py").read_text() in PAGES[PLUG_IN].read_text()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page].read_text("utf-8")):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (
                anchor
            )
