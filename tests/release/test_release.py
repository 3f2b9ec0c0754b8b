"""What the release promised still holds. The folder 254cc61 was recorded from that commit by record.py."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from odyssey_sim.bots.linking import CHECKED
from odyssey_sim.games.points_odyssey.bots.learner import search
from odyssey_sim.studies import study
from tests.release import fields, games, names

RELEASE = Path(__file__).with_name("254cc61")


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text())


PINNED = json.loads(games.PINS.read_text())


@pytest.mark.filterwarnings("ignore:--set adds")
@pytest.mark.parametrize("table", games.tables())
@pytest.mark.costly
def test_a_bot_plays_its_pinned_games(table, monkeypatch):
    """The moves come from a watched game, with bounds checks, and the means from a run without them."""
    monkeypatch.delenv(CHECKED)
    assert games.digests(games.tables()[table]) == PINNED[table]


@pytest.mark.costly
def test_a_processor_without_wide_vectors_plays_the_same_games():
    pinned = {name: each for name, each in PINNED.items() if name.startswith("points-odyssey, quick")}
    script = (
        "import json, sys; from tests.release import games; "
        "print(json.dumps({name: games.digests(games.tables()[name]) for name in sys.argv[1:]}))"
    )
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, *pinned], env=environment, cwd=RELEASE.parents[2]
    )
    assert json.loads(printed) == pinned


CHANGED_DEFAULTS = {"*seats=False": "*seats=None"}  # each with its upgrade step in the changelog


@pytest.mark.parametrize("module", recorded("python"))
def test_public_names_take_the_same_arguments(module):
    now = names.module_names(module)
    for name, before in recorded("python")[module].items():
        assert now[name].get("value") == before.get("value"), name
        assert set(before.get("members", [])) <= set(now[name].get("members", [])), name
        old = [CHANGED_DEFAULTS.get(each, each) for each in before.get("parameters", [])]
        new = now[name].get("parameters", [])
        ordered = [each for each in old if not each.startswith("*")]
        assert new[: len(ordered)] == ordered, name
        assert set(old) <= set(new), name
        assert all("=" in added for added in set(new) - set(old)), name


def test_the_records_fields_were_recorded():
    assert "round_number" in recorded("python")["odyssey_sim.games.points_odyssey.kit"]["Table"]["members"]


def test_commands_keep_their_flags():
    now = names.command_flags()
    lost = {command: set(flags) - set(now[command]) for command, flags in recorded("flags").items()}
    assert {command: flags for command, flags in lost.items() if flags} == {}


@pytest.mark.parametrize("command", recorded("json_keys"))
@pytest.mark.costly
def test_commands_keep_their_json_keys(command, tmp_path, monkeypatch, brief_training, quick_bots):
    monkeypatch.chdir(tmp_path)
    if command.startswith("rebalance"):  # only among learners has it any other bots to try
        monkeypatch.setattr(study, "seats_learner", quick_bots)
    retired = {f".*.weights.{name}" for name in search.WEIGHTS.retired}  # the changelog has the upgrade step
    assert set(recorded("json_keys")[command]) - set(names.json_keys(command)) - retired == set()


def test_a_runs_frames_keep_their_columns():
    now = names.result_columns()
    for table, columns in recorded("columns").items():
        assert set(columns) <= set(now[table]), table


@pytest.mark.parametrize("decorator", ["", "@kit.jit"], ids=["plain", "compiled"])
@pytest.mark.parametrize("game", recorded("fields"))
def test_a_bot_reads_the_same_values_from_the_documented_fields(game, decorator, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert fields.as_read(game, decorator) == recorded("fields")[game]
