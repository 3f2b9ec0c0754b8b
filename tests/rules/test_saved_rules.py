from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim import InputError
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME, Folder

FEW = {"games": 6, "players": 4, "jobs": 1}


def test_todays_design_against_last_weeks(tmp_path):
    folder = Folder(tmp_path / "rules")
    folder.replace("rules.toml", "rounds = 10", "rounds = 3")
    odyssey_sim.simulate(data=folder.path, out=tmp_path / "monday", **FEW)
    folder.replace("rules.toml", "rounds = 3", "rounds = 4")
    result = odyssey_sim.compare(data=folder.path, against=tmp_path / "monday", **FEW)
    assert result.summary["against"] == "monday"
    assert result.summary["changes"] == [{"key": "rounds", "before": 3, "after": 4}]


def test_a_run_keeps_the_values_of_counts_that_it_did_not_play(tmp_path):
    odyssey_sim.compare(variants="second-edition", out=tmp_path, **FEW)
    saved, wanted = load_ruleset(GAME, f"{tmp_path}+sprint"), load_ruleset(GAME, "second-edition+sprint")
    assert [saved.at(count).digest for count in range(3, 7)] == [
        wanted.at(count).digest for count in range(3, 7)
    ]
    assert load_ruleset(GAME, f"{tmp_path}:base").digest == load_ruleset(GAME).digest


def test_a_run_of_the_last_release_gives_its_rules():
    folder = Path(__file__).parents[1] / "fixtures/saved_runs_v1/interrupted"
    name, rules = next(iter(odyssey_sim.load(folder).manifest["rules"].items()))
    assert load_ruleset(GAME, f"{folder}:{name}").rules.rounds == rules["rounds"]


def test_a_spec_finds_a_run_beside_it(tmp_path):
    odyssey_sim.simulate(variants="sprint", out=tmp_path / "old", **FEW)
    (tmp_path / "spec.toml").write_text('command = "compare"\nagainst = "old"\n')
    assert (
        odyssey_sim.experiment(tmp_path / "spec.toml", out=tmp_path / "new", **FEW).summary["against"]
        == "old"
    )


def test_mistakes_are_named(tmp_path):
    odyssey_sim.simulate(variants=["sprint", "expert"], out=tmp_path, **FEW)
    for variant, options, message in (
        (tmp_path, {}, "played sprint and expert. Name one"),
        (f"{tmp_path}:sprnt", {}, "Did you mean 'sprint'"),
        (f"expert+{tmp_path}:sprint", {}, "put it first"),
        (tmp_path, {"game": "frequent-flyer"}, "a run of Points Odyssey"),
    ):
        with pytest.raises(InputError, match=message):
            odyssey_sim.simulate(variants=variant, **FEW | options)
    (tmp_path / "manifest.json").write_text("[]")
    with pytest.raises(InputError, match="damaged"):
        load_ruleset(GAME, str(tmp_path))


def test_a_variant_never_gets_anothers_values_for_a_count_that_was_not_played(tmp_path):
    (six := tmp_path / "six.toml").write_text("[by_players.6]\nrounds = 7\n")
    odyssey_sim.simulate(variants=["base", six], players=4, games=10, jobs=1, out=tmp_path / "run")
    rounds = [load_ruleset(GAME, f"{tmp_path / 'run'}:{name}").at(6).rules.rounds for name in ("base", "six")]
    assert rounds == [10, 7]
