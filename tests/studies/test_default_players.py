"""Who plays when no bots are named, and the first look that comes before the learner's answer."""

import json

import pandas as pd
import pytest

import odyssey_sim
from odyssey_sim.training.course import Course
from tests.studies.clones import VARIANT

pytestmark = [pytest.mark.default_players, pytest.mark.usefixtures("brief_training"), pytest.mark.costly]

QUICK = ["greedy", "ticket-chaser", "hotel-hoarder"]
FEW = {"games": 60, "players": 3, "jobs": 1}
CHANGED = {"settings": {"rounds": 3}}
STUDIES = {
    "run": lambda **options: odyssey_sim.simulate(**options),
    "compare": lambda **options: odyssey_sim.compare(**options),
    "sweep": lambda **options: odyssey_sim.sweep({"characters.nomad.stay_vp": [0, 4]}, **options),
    "explain": lambda **options: odyssey_sim.explain("consultant", **options),
    "audit": lambda **options: odyssey_sim.audit(only="airlines", **options),
    "rebalance": lambda **options: odyssey_sim.rebalance(vary="characters.nomad.new_city_vp", **options),
}
MAIN_COLUMNS = {
    "run": ("characters", "win_rate"),
    "compare": ("differences", "difference"),
    "sweep": ("sweep", "win_rate"),
    "explain": ("skills", "win_rate_effect"),
    "audit": ("components", "worth_vp"),
}


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.setattr(Course, "teach", lambda *_: pytest.fail("it trained"))


def seated(**options):
    return list(odyssey_sim.simulate(**FEW | options).manifest["bots"])


@pytest.mark.parametrize("variant", ["base", "sprint", "expert", "co-op", "open-table"])
def test_printed_rules_seat_the_quick_bots(variant):
    assert seated(variants=variant) == QUICK


@pytest.mark.parametrize("variant", ["base", "express-5", "extended"])
def test_in_frequent_flyer_too(variant):
    assert "learner" not in seated(game="frequent-flyer", variants=variant)


def test_printed_rules_are_known_by_their_content(cli, tmp_path):
    cli("rules", "export", tmp_path / "mine")
    assert seated(data=tmp_path / "mine") == seated(settings={"rounds": 10}) == QUICK
    assert seated(settings={"co_op.enabled": True}) == QUICK
    (tmp_path / "mine/variants/sprint.toml").write_text("rounds = 3")
    assert seated(data=tmp_path / "mine", variants="sprint") == ["learner"]


@pytest.mark.parametrize(
    "options", [CHANGED, {"variants": "balanced"}, {"variants": ["base", "second-edition"]}], ids=str
)
def test_any_other_rules_seat_the_learner_at_every_table(options):
    assert seated(**options) == ["learner"]


def test_a_replay_is_a_game_of_the_run():
    for options, bots in (({}, set(QUICK)), (CHANGED, {"learner"})):
        assert {each["bot"] for each in odyssey_sim.replay(players=3, **options)["seats"]} == bots


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_answers_with_the_learner_after_a_first_look(study):
    looks = []
    result = STUDIES[study](**FEW | CHANGED, first_look=looks.append)
    assert next(iter(result.manifest["bots"])) == "learner"
    (look,) = looks
    assert list(look.manifest["bots"]) == result.summary["first_look"]["bots"] == QUICK
    assert "first look" in look.findings[0] and "follows in about" in look.findings[0]
    table, column = MAIN_COLUMNS.get(study, ("characters", "win_rate"))
    assert getattr(result, table).first_look.notna().all()
    if study in MAIN_COLUMNS:
        quick = getattr(STUDIES[study](**FEW | CHANGED, bots="quick"), table)
        assert sorted(getattr(result, table).first_look) == sorted(quick[column])


@pytest.mark.parametrize("bots", ["quick", "greedy", "nomad=greedy"])
@pytest.mark.parametrize("study", STUDIES)
def test_named_bots_train_nothing(study, bots, no_training):
    result = STUDIES[study](**FEW | CHANGED, bots=bots)
    assert "learner" not in result.manifest["bots"]
    assert "first_look" not in result.summary


def test_nor_does_a_whole_audit_or_the_default_level(no_training):
    assert list(odyssey_sim.audit(**FEW | CHANGED | {"games": 9}, bots="quick").summary["luck"]) == [
        "these bots"
    ]
    result = STUDIES["rebalance"](**FEW | CHANGED, level="default")
    assert result.summary["cells"][0]["level"] == QUICK


def test_a_mistake_is_found_before_any_training(cli, no_training):
    finished = cli("explain", "nobody", "--set", "rounds=3")
    assert (finished.code, finished.err.count("\n")) == (2, 1)


def test_the_first_look_goes_to_standard_error(cli):
    finished = cli("compare", "--set", "rounds=3", "--games", 60, "--json")
    assert "First look" in finished.err and "The learner's answer follows in about" in finished.err
    assert finished.json["first_look"]["characters"].keys() == finished.json["characters"].keys()


def test_a_first_look_is_no_part_of_the_saved_games(tmp_path):
    odyssey_sim.simulate(**FEW | CHANGED, out=tmp_path / "run", per_game=True)
    rows = pd.read_parquet(tmp_path / "run/games")
    assert set(rows.bot) == {"learner"}
    assert list(rows[rows.game == 17].vp) == [
        each["vp"] for each in odyssey_sim.replay(17, players=3, **CHANGED)["final"]
    ]
    assert odyssey_sim.load(tmp_path / "run").characters.first_look.notna().all()


def test_a_verdict_takes_its_headline_from_the_learner_and_leaves_tuned_out():
    result = odyssey_sim.verdict("executive", **FEW | {"games": 20})
    families = list(dict.fromkeys(result.grid.bots))
    assert families[:2] == ["learner", "quick"] and "tuned" not in families
    assert "With the learner bots" in result.findings[0]
    assert len(result.by_reading) > 1


def test_how_long_it_trains_does_not_follow_from_the_games():
    few, more = (odyssey_sim.simulate(**FEW | CHANGED | {"games": games}) for games in (6, 600))
    assert few.manifest["networks"] == more.manifest["networks"]


def test_rebalance_judges_the_seats_in_python_too():
    result = odyssey_sim.rebalance(variants=VARIANT, **FEW, bots="greedy")
    assert "every character and seat" in result.findings[0]


@pytest.fixture
def gate(tmp_path):
    path = tmp_path / "gate.toml"
    path.write_text(
        'games = 300\n[[checks]]\nname = "a"\nplayers = 3\nmetrics = "seats.*.mean_vp"\ndrift = 8'
    )
    return path


def test_the_gate_answers_with_the_learner(gate):
    result = odyssey_sim.check(gate, update_baseline=True)
    assert list(result.manifest["bots"]) == ["learner"]
    assert result.limits.first_look.notna().all()


@pytest.mark.parametrize("is_oldest", [False, True])
def test_the_gate_says_when_the_bots_are_the_cause(cli, gate, is_oldest):
    cli("check", gate, "--bots", "quick", "--update-baseline")
    if is_oldest:  # the first baselines did not hold their rules
        path = gate.with_suffix(".baseline.json")
        stored = json.loads(path.read_text())
        path.write_text(json.dumps({key: stored[key] for key in stored.keys() - {"rules", "played"}}))
    failed = cli("check", gate, "--json")
    assert (failed.code, failed.json["bots_changed"]) == (1, True)
    assert "and not the rules, is the cause" in failed.json["findings"][1]
    assert cli(*failed.json["findings"][1].partition("again: odyssey-sim ")[2].split()).code == 0
    assert cli("check", gate).code == 0


def test_the_gate_does_not_blame_the_bots_for_a_change_of_rules(cli, gate):
    cli("check", gate, "--bots", "quick", "--update-baseline")
    failed = cli("check", gate, "--bots", "quick", "--set", "rounds=5", "--json")
    assert (failed.code, failed.json["bots_changed"]) == (1, False)
    both = cli("check", gate, "--set", "rounds=5", "--json").json
    assert both["bots_changed"] and both["changed_rules"]
    assert "the rules are not the only cause" in both["findings"][1]


def test_a_check_of_a_quick_bots_own_figure_seats_it(gate, no_training):
    gate.write_text(gate.read_text().replace("seats.*", "bots.greedy").replace("drift", "min"))
    assert odyssey_sim.check(gate, settings={"rounds": 9}).summary["status"] == "pass"
