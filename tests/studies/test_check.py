import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.check.judging import judge_limits
from odyssey_sim.training import plans, responses
from tests.studies.clones import VARIANT

CLONES = 'variant = "clones.toml"\nplayers = 3\nbots = "greedy"'
PLANTED = ["--set", "characters.ann.income_vp=1"]
FAIR = 'metrics = "characters.*.win_rate"\nfair = true'
STILL = 'metrics = ["characters.*.mean_vp"]\ndrift = 2'


@pytest.fixture
def spec(tmp_path):
    def write(*checks, games=2000, rules=CLONES, name="check"):
        shutil.copy(VARIANT, tmp_path)
        tables = [f'[[checks]]\nname = "{name} {n}"\n{rules}\n{each}' for n, each in enumerate(checks)]
        (tmp_path / "gate.toml").write_text("\n".join([f"format = 1\ngames = {games}", *tables]))
        return tmp_path / "gate.toml"

    return write


def test_drift_catches_one_vp_per_income_and_passes_other_seeds(cli, spec):
    path = spec(STILL, 'metrics = ["seats.*.win_rate", "bots.greedy.*", "achievements.*"]\ndrift = 1')
    assert "--update-baseline" in cli("check", path).err
    assert cli("check", path, "--update-baseline").code == 0
    path = spec(STILL)
    assert [cli("check", path, "--seed", seed).code for seed in (1, 2, 3, 4)] == [0] * 4
    failed = cli("check", path, *PLANTED, "--json")
    assert failed.code == 1
    (broken,) = [row for row in failed.json["checks"] if row["status"] == "fail"]
    assert broken["metric"] == "characters.ann.mean_vp"
    assert re.fullmatch(
        r"The game fails: 1 of \d limits is broken, in “check 0” at \d players\.", failed.json["conclusion"]
    )
    assert broken["value"] == pytest.approx(4, abs=0.5)


def test_an_intended_change_is_recorded(cli, spec):
    path = spec(STILL, games=1000)
    cli("check", path, *PLANTED, "--update-baseline")
    stored = path.with_name("gate.baseline.json").read_text()
    assert json.loads(stored)["settings"] == {"characters.ann.income_vp": "1"}
    assert (cli("check", path, *PLANTED).code, cli("check", path).code) == (0, 1)
    assert path.with_name("gate.baseline.json").read_text() == stored


def test_a_band_catches_one_vp_per_income_and_passes_other_seeds(cli, spec):
    path = spec(FAIR, games=5000)
    assert [cli("check", path, "--seed", seed).code for seed in (1, 2)] == [0, 0]
    assert cli("check", path, *PLANTED).code == 1


def test_inconclusive_names_a_number_of_games_that_settles_it(cli, spec):
    path = spec(FAIR, games=600)
    unsure = cli("check", path, "--json")
    assert (unsure.code, unsure.json["status"]) == (3, "inconclusive")
    needed = min(unsure.json["games_needed"], 20_000)
    assert f"--games {unsure.json['games_needed']}" in unsure.json["findings"][-1]
    assert cli("check", path, "--games", needed).code == 0


def test_the_games_needed_grow_with_the_square_of_the_doubt():
    estimate = Estimate(0.5, 0.46, 0.54, 0.02)
    assert (
        judge_limits(estimate, (0, 0.5101), 1000).games_needed == 32_000
    )  # (4 / 1)², and twice that to spare
    assert judge_limits(estimate, (0, 0.5), 1000).games_needed is None
    assert judge_limits(estimate, (0, 0.51), 1000, baseline=(0.03, 1000)).needs_larger_baseline
    assert not judge_limits(estimate, (0, 0.51), 1000, baseline=(0.001, 10**6)).needs_larger_baseline


def test_a_metric_that_comes_or_goes_fails(cli, spec):
    cli("check", spec('metrics = "characters.ann.mean_vp"\ndrift = 50', games=50), "--update-baseline")
    finished = cli("check", spec('metrics = "characters.bob.mean_vp"\ndrift = 50', games=50))
    assert finished.code == 1
    assert "bob.mean_vp is not in the baseline" in finished.out
    assert "ann.mean_vp is in the baseline, and no longer measured" in finished.out


def test_reports_for_ci(cli, spec, tmp_path):
    limits = ["min = 0.01", "max = 0.01", "min = 0.333"]
    path = spec(*(f'metrics = "characters.ann.win_rate"\n{each}' for each in limits), games=200, name="<b>|&")
    junit, markdown = tmp_path / "new" / "junit.xml", tmp_path / "summary.md"
    assert cli("check", path, "--junit", junit, "--markdown", markdown).code == 1
    root = ElementTree.parse(junit).getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in root.iter("testcase")] == [[], ["failure"], ["error"]]
    assert root[0].get("name").startswith("<b>|&")
    assert "| at most 1.00% | **fail** |" in markdown.read_text()
    assert "<b>" not in markdown.read_text()


def test_a_report_never_replaces_the_spec(cli, spec):
    path = spec(FAIR)
    before = path.read_text()
    assert cli("check", path, "--markdown", path).code == 2
    assert path.read_text() == before


def test_a_teams_win_rate_can_be_guarded(cli, spec):
    rules = 'variant = "co-op"\nsettings = { co_op.target_vp = 9000 }'
    assert cli("check", spec('metrics = "team_wins"\nmin = 0.4', games=50, rules=rules)).code == 1


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ('metrics = "seats.1.win_rate"', "needs a limit"),
        ('metrics = "characters.anne.win_rate"\nfair = true', "Did you mean 'characters.ann.win_rate'"),
        ('metrics = "characters.*"\nfair = true', "fair is for win rates"),
        ('metrics = "seats.1.win_rate"\nmax = 40', "write a limit of 20% as 0.2"),
        ('metrics = "seats.1.win_rate"\nmin = 0.4\nmax = 0.3', "min is above max"),
        ('metrics = "seats.1.win_rate"\ndrfit = 0.1', "Did you mean 'drift'"),
        ("metrics = []\nfair = true", "needs at least 1"),
        (f"{FAIR}\nsettings = {{ round = 3 }}", "Did you mean 'rounds'"),
    ],
)
def test_a_bad_spec_is_refused(cli, spec, check, message):
    finished = cli("check", spec(check))
    assert finished.code == 2
    assert "gate.toml" in finished.err
    assert message in finished.err


@pytest.mark.parametrize("text", ["{", "[]", '{"game": "points-odyssey"}', '{"format": 2}'])
def test_a_damaged_baseline_is_refused(cli, spec, text):
    path = spec(STILL)
    path.with_name("gate.baseline.json").write_text(text)
    finished = cli("check", path)
    assert finished.code == 2
    assert "gate.baseline.json" in finished.err


def test_a_version_1_spec_baseline_and_weights_file_still_open(cli):
    finished = cli("check", Path(__file__).parents[1] / "fixtures" / "gate_v1" / "gate.toml", "--json")
    assert finished.code == 0
    assert [row["baseline"] for row in finished.json["checks"]] == [34.235, 32.355, 29.63, None]


def test_a_failure_names_the_rules_that_changed(cli, spec):
    path = spec(STILL, games=1000)
    cli("check", path, "--update-baseline")
    failed = cli("check", path, *PLANTED, "--json").json
    assert failed["changed_rules"] == [{"key": "characters.ann.income_vp", "before": 0, "after": 1}]


def test_it_holds_components_sources_leads_and_margins(cli, spec):
    """With 100 VP at every income, Ann leads from the start, wins by 400, and scores mostly from skills."""
    limits = {
        "leads.half_time": "min = 0.98",
        "margins.mean": "min = 370\nmax = 420",
        "margins.tied": "max = 0.02",
        "sources.skills.share": "min = 0.7",
        "cards.double_cash.use": "max = 0.02",
        "achievements.sixty_night_legend.use": "max = 0.02",
    }
    path = spec(*(f'metrics = "{name}"\n{limit}' for name, limit in limits.items()), games=600)
    assert cli("check", path, "--set", "characters.ann.income_vp=100").code == 0
    rows = cli("check", path, "--json").json["checks"]
    assert {"leads.half_time", "margins.mean", "sources.skills.share"} <= {
        row["metric"] for row in rows if row["status"] == "fail"
    }


@pytest.mark.costly
def test_it_holds_exploits(cli, spec, monkeypatch):
    for module in (plans, responses):
        monkeypatch.setattr(module, "iterations_for", lambda *_: 2)
    path = spec(
        'metrics = "exploits.ann.gain"\nmax = 0.05', games=200, rules=CLONES.replace("greedy", "random")
    )
    assert cli("check", path).code == 1


def test_a_check_may_have_its_own_games_and_band(cli, spec):
    assert cli("check", spec(FAIR, games=300)).code == 3
    assert cli("check", spec(f"{FAIR}\nband = 0.5", games=300)).code == 0
    assert cli("check", spec(f"{FAIR}\ngames = 5000", games=300)).code == 0


def test_init_writes_a_spec_that_passes_until_the_rules_change(cli, tmp_path):
    path, rules = tmp_path / "mine.toml", ["--variant", VARIANT, "--players", 3, "--games", 2000]
    assert cli("check", path, "--init", *rules).code == 0
    assert [cli("check", path, *more).code for more in ([], ["--seed", 2], PLANTED)] == [0, 0, 1]
    assert cli("check", path, "--init", *rules).code == 2  # it would replace the spec
