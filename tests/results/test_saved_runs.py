"""`--out` and `load`."""

import csv
import json
import math
import shutil
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import odyssey_sim
from odyssey_sim import InputError, load, simulate
from odyssey_sim.core.paths import PACKAGE, shipped
from odyssey_sim.results.folder import Destination, RunFolder
from odyssey_sim.results.result import Table
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study
from tests.results.folders import contents

FIXTURES = Path(__file__).parents[1] / "fixtures" / "saved_runs_v1"
RUN = ["run", "--games", 20, "--jobs", 1]


@pytest.fixture(autouse=True)
def _work_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def result():
    return simulate(games=20, jobs=1)


def save(result, overwrite=False):
    folder = RunFolder(
        Destination(Path("run"), resume=False, overwrite=overwrite, per_game=False), result.kind, []
    )
    folder.claim()
    folder.save(result, is_chart=lambda _: False)
    folder.release()


@pytest.mark.parametrize("game", ["points-odyssey", "frequent-flyer"])
def test_load_gives_back_the_whole_result_without_the_rule_files(game):
    shutil.copytree(shipped("data", game), "mine")
    result = simulate(game=game, games=20, data="mine", out="deep/run")
    shutil.rmtree("mine")
    assert load("deep/run") == result


def test_the_files_hold_the_summary_and_say_what_was_played(cli):
    Path("idle.py").write_text("def take_turn(rules, table, me):\n    pass\n")
    done = cli(*RUN, "--seed", 7, "--set", "rounds=4", "--bots", "idle.py,greedy", "--out", "run", "--json")
    assert json.loads(Path("run/summary.json").read_text()) == done.json
    table = pd.read_csv("run/characters.csv")
    rates = {name: row["win_rate"] for name, row in done.json["cells"][0]["characters"].items()}
    assert dict(zip(table.character, table.win_rate, strict=True)) == pytest.approx(rates)
    manifest = json.loads(Path("run/manifest.json").read_text())
    assert (manifest["format"], manifest["seed"], manifest["package_version"]) == (
        1,
        7,
        version("odyssey-sim"),
    )
    assert manifest["rules"]["base"]["rounds"] == 4
    assert len({bot["source_sha256"] for bot in manifest["bots"].values()}) == 2
    assert {*manifest["contents"], "manifest.json", ".checkpoint"} == {
        path.name for path in Path("run").iterdir()
    }


def test_the_same_run_gives_the_same_bytes_and_no_path_of_this_machine(tmp_path):
    simulate(games=300, jobs=1, out="one")
    simulate(games=300, jobs=3, out=tmp_path / "two")
    assert contents(Path("one")) == contents(Path("two"))
    for content in contents(Path("two")).values():
        assert str(tmp_path).encode() not in content
        assert str(PACKAGE.parent).encode() not in content


def test_later_variants_are_stored_as_changes():
    result = simulate(games=2, variants=["base", "sprint", "co-op", "expert"], out="four")
    simulate(games=2, out="one")
    assert Path("four/manifest.json").stat().st_size < 1.2 * Path("one/manifest.json").stat().st_size
    assert json.dumps(load("four").manifest["rules"]) == json.dumps(result.manifest["rules"])


def test_rules_keep_their_order_and_lose_removed_rows(result):
    rules = {
        "a": {"cards": {"x": 1, "y": 2}},
        "b": {"cards": {"y": 2, "x": 1}},
        "c": {"cards": {"y": 2}},
        "d": {},
    }
    save(replace(result, manifest=result.manifest | {"rules": rules}))
    assert json.dumps(load("run").manifest["rules"]) == json.dumps(rules)


def test_awkward_values_and_extra_files_come_back_unchanged(result):
    rows = [{"a": "007", "b": None, "c": -math.inf}, {"a": "", "b": True, "c": np.int64(3)}, {"c": [1, 2]}]
    tables = {"odd": Table("Odd", rows, {"c": None}, "A note", "never"), "none": Table("None", [])}
    odd = replace(result, tables=tables, summary={"high": math.inf}, files={"variant.toml": "rounds = 9\n"})
    save(odd)
    assert load("run") == odd
    assert Path("run/variant.toml").read_text() == "rounds = 9\n"
    for path in Path("run").glob("*.json"):
        json.loads(path.read_text(), parse_constant=pytest.fail)


def test_names_stay_text_in_a_spreadsheet_and_load_unchanged(result):
    names = ["=1+1", "+a", "-b", "@SUM(A1)", "\t=c", "'quoted", 'Zoë, "the" ✈']
    save(replace(result, tables={"names": Table("Names", [{"=name": name, "gain": -1.5} for name in names])}))
    assert Path("run/names.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with Path("run/names.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *cells = csv.reader(file)
    assert header == ["'=name", "gain"]
    assert cells == [[f"'{name}", "-1.5"] for name in names[:5]] + [[name, "-1.5"] for name in names[5:]]
    assert list(load("run").names["=name"]) == names


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "saved"], "already holds a run"),
        (["--out", "notes"], "it holds summary.json"),
        (["--out", "notes", "--resume"], "is not empty"),
        (["--out", "notes/summary.json", "--overwrite"], "is a file"),
        (["--out", "notes/summary.json/run"], "cannot write there"),
        (["--out", "rules", "--overwrite"], "holds rules"),
        (["--out", "saved", "--resume"], "no checkpoint"),
        (["--out", "saved", "--resume", "--overwrite"], "not both"),
        (["--out", ""], "needs the name"),
        (["--resume"], "--resume needs --out"),
        (["--per-game"], "--per-game needs --out"),
        (["--out", "saved", "--overwrite", "--bots", "nobody"], "unknown bot"),
        (["--out", "new/run", "--bots", "nobody"], "unknown bot"),
    ],
)
def test_a_bad_out_is_refused_before_playing_and_nothing_changes(cli, tmp_path, monkeypatch, options, cause):
    shutil.copytree(FIXTURES / "finished", "saved")
    for path in (Path("notes/summary.json"), Path("rules/rules.toml")):
        path.parent.mkdir()
        path.write_text("mine")
    before = contents(tmp_path), sorted(tmp_path.rglob("*"))
    monkeypatch.setattr(Study, "tally", lambda *_: pytest.fail("games were played"))
    done = cli(*RUN, *options)
    assert (done.code, done.out) == (2, "")
    assert cause in done.err
    assert (contents(tmp_path), sorted(tmp_path.rglob("*"))) == before


def test_overwrite_replaces_the_runs_files_and_keeps_the_users():
    simulate(games=20, variants="co-op", per_game=True, out="run")
    assert Path("run/teams.csv").exists()
    Path("run/notes.csv").write_text("mine")
    simulate(games=30, out="run", overwrite=True)
    simulate(games=30, out="fresh")
    assert contents(Path("run")) == contents(Path("fresh")) | {"notes.csv": b"mine"}


def test_an_edited_manifest_cannot_have_files_elsewhere_removed(result):
    save(result)
    Path("precious").write_text("mine")
    Path("run/manifest.json").write_text(json.dumps({"format": 1, "contents": ["../precious"]}))
    save(result, overwrite=True)
    assert Path("precious").exists()


def test_a_bot_that_fails_at_once_leaves_nothing_in_the_way(cli):
    Path("mine.py").write_text("def take_turn(rules, table, me):\n    1 / 0\n")
    assert cli(*RUN, "--bots", "mine.py", "--out", "run").code == 4
    assert not Path("run").exists()


def test_two_runs_cannot_share_a_folder(cli):
    with Study(Run(), Request.of(**{"out": "run"})):
        done = cli(*RUN, "--out", "run", "--overwrite")
        assert Path("run/.checkpoint").exists()
    assert done.code == 2
    assert "another run is writing" in done.err


def test_a_replay_is_not_saved():
    with pytest.raises(InputError, match="not saved"):
        odyssey_sim.replay(out="run")
    assert not Path("run").exists()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("manifest.json", None, "not a saved run"),
        ("result.json", None, "result.json: cannot read"),
        ("result.json", '{"format": 1, "find', "result.json: damaged"),
        ("result.json", '{"format": 1}', "is damaged"),
        ("manifest.json", "[]", "no format number"),
        ("manifest.json", '{"format": 2}', "from a newer Odyssey Sim"),
    ],
)
def test_load_names_what_is_wrong(name, text, cause):
    shutil.copytree(FIXTURES / "finished", "run")
    Path("run", name).unlink()
    if text:
        Path("run", name).write_text(text)
    with pytest.raises(InputError, match=cause):
        load("run")


@pytest.mark.parametrize(("name", "partial"), [("finished", False), ("interrupted", True)])
def test_runs_saved_in_format_1_still_open(name, partial):
    """These folders are never made again: they stand for the runs that users have kept."""
    result = load(FIXTURES / name)
    assert (result.kind, result.partial, result.manifest["seed"]) == ("run", partial, 5)
    assert result.to_json().items() >= json.loads((FIXTURES / name / "summary.json").read_text()).items()
    stored = pd.read_csv(FIXTURES / name / "characters.csv")
    pd.testing.assert_frame_equal(result.characters, stored)
    assert result.findings[0].split()[0] in repr(result)


def test_rule_changes_and_rows_saved_in_format_1_still_open():
    rules = load(FIXTURES / "finished").manifest["rules"]
    assert rules["short"] == rules["base"] | {"rounds": 3}
    assert len(pd.read_parquet(FIXTURES / "finished" / "games")) == 2 * 10 * 3


def test_findings_know_what_they_are_about_even_in_a_run_saved_without_that(tmp_path):
    result = simulate(games=24, players=[3, 4], jobs=1, out=tmp_path / "run")
    about = [each.about() for each in result.findings]
    assert [each.about() for each in load(tmp_path / "run").findings] == about
    stored = json.loads((path := tmp_path / "run" / "result.json").read_text())
    del stored["findings_about"]
    path.write_text(json.dumps(stored))
    assert [each.about() for each in load(tmp_path / "run").findings] == about
