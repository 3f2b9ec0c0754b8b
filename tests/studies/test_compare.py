import re
from math import hypot

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study
from tests.studies.clones import DECISIVE, OPTIONS, ROUNDS, VARIANT, by


def compare(settings, games=1000):
    return odyssey_sim.compare(against=VARIANT, settings=settings, games=games, **OPTIONS)


@pytest.mark.parametrize("change", [[], ["--set", "characters.executive.income_vp=2"]])
def test_no_change_gives_exactly_zero(cli, change):
    result = cli("compare", *change, "--games", 200, "--json").json
    assert len(result["characters"]) == 6
    for each in [*result["characters"].values(), *result["seats"].values(), *result["measures"].values()]:
        assert (each["difference"], each["interval"]) == (0, [0, 0])


def test_a_decisive_skill_takes_every_win_and_adds_its_vp():
    rows = by("character", compare({"characters.ann.income_vp": DECISIVE}).tables["differences"])
    assert rows["ann"]["low"] < 2 / 3 < rows["ann"]["high"]
    assert rows["bob"]["low"] < -1 / 3 < rows["bob"]["high"]
    assert sum(row["difference"] for row in rows.values()) == pytest.approx(0)
    assert rows["ann"]["vp_difference"] == pytest.approx(DECISIVE * ROUNDS, abs=1)
    assert rows["ann"]["verdict"] == "overpowered"


def test_pairing_beats_two_separate_runs():
    result = compare({"characters.ann.income_vp": 1})
    paired = by("character", result.tables["differences"])["ann"]
    apart = [
        row["high"] - row["low"] for row in result.tables["characters"].rows if row["character"] == "ann"
    ]
    assert paired["low"] > 0
    assert paired["high"] - paired["low"] < 0.6 * hypot(*apart)


def test_the_error_is_that_of_the_differences_game_by_game():
    study = Study(Run(), Request.of(**OPTIONS))
    rules = study.rulesets[0]
    matches = [study.match(each, 3) for each in (rules, rules.with_settings({"characters.bob.stay_vp": 5}))]
    outcomes = [match.play(range(400)).outcomes for match in matches]
    before, after = (each.win[each.character == 1] / WHOLE_WIN for each in outcomes)
    task = PairedTask(matches, matches[0].characters)
    estimate = task.difference(task(0, 400), "bob", 1, 0)
    assert estimate.value == pytest.approx(np.mean(after - before))
    assert estimate.standard_error == pytest.approx(np.std(after - before, ddof=1) / 20)


def test_no_win_changing_hands_is_not_proof_of_no_effect():
    same_bonus = {f"characters.{name}.income_vp": 1 for name in ("ann", "bob", "cy")}
    row = by("character", compare(same_bonus, games=100).tables["differences"])["ann"]
    assert row["low"] < 0 < row["high"]


def test_each_variant_and_player_count_has_a_cell(cli):
    arguments = ["--variant", "sprint", "--variant", "open-table", "--players", 3, "--players", 4]
    result = cli("compare", *arguments, "--games", 60, "--json").json
    assert {(cell["variant"], cell["players"]) for cell in result["cells"]} == {
        (variant, players) for variant in ("sprint", "open-table") for players in (3, 4)
    }
    assert "characters" not in result


def test_an_edited_folder_is_compared_with_the_shipped_rules(cli, tmp_path):
    cli("rules", "export", tmp_path / "mine")
    rules = tmp_path / "mine" / "rules.toml"
    rules.write_text(rules.read_text().replace("income_vp = 2", "income_vp = 0"))
    result = cli("compare", "--data", tmp_path / "mine", "--games", 200, "--json").json
    assert result["characters"]["executive"]["vp_difference"] == pytest.approx(-20, abs=3)


def test_a_team_that_needs_nothing_and_cannot_lose_always_wins():
    easy = {"co_op.target_vp": 0, "co_op.meter_limit": 100}
    result = odyssey_sim.compare(against="co-op", variants="co-op", settings=easy, games=100, jobs=1)
    team = result.summary["measures"]["team_wins"]
    assert team["mean"] == 1
    assert team["difference"] == pytest.approx(1 - team["base_mean"])
    assert "team wins" in result.findings[0]


def test_a_whole_edition_is_summed_up_by_its_number_of_changes():
    result = odyssey_sim.compare(variants="second-edition", games=100)
    assert re.search(r"with \d+ changes to the rules:", result.findings[0])
