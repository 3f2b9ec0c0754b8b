import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.studies.ranges import parse_values
from odyssey_sim.studies.study import Study
from tests.studies.clones import ARGUMENTS, OPTIONS

KEY = "characters.ann.income_vp"


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("-1..2", [-1, 0, 1, 2]),
        ("0..25:10", [0, 10, 20]),
        ("0:10k:5k", [0, 5000, 10_000]),
        ("1..1.3:0.1", [1, 1.1, 1.2, 1.3]),
        ("3, 1,3", [3, 1]),
        ("shared,per_player", ["shared", "per_player"]),
        (np.arange(2), [0, 1]),
    ],
)
def test_values_as_typed(given, values):
    assert parse_values("key", given) == values


def test_identical_characters_are_balanced_only_without_a_bonus():
    result = odyssey_sim.sweep({KEY: [-3, 0, 3]}, games=5000, **OPTIONS)
    assert (result.summary["keys"], result.summary["character"]) == ([KEY], "ann")
    own = result.sweep.query("character == 'ann'")
    assert list(own.verdict) == ["underpowered", "balanced", "overpowered"]
    (cell,) = result.summary["cells"]
    assert cell["balanced_at"] == [{KEY: 0}]
    enters, leaves = cell["crossings"]
    assert (enters["enters"], leaves["enters"]) == (True, False)
    assert -3 < enters["settings"][KEY] < 0 < leaves["settings"][KEY] < 3


def test_a_point_is_the_same_games_as_a_run():
    point = odyssey_sim.sweep([f"{KEY}=0,2", "rounds=2..3"], games=200, **OPTIONS).summary["cells"][0][
        "points"
    ][2]
    assert point["settings"] == {KEY: 2, "rounds": 2}
    run = odyssey_sim.simulate(settings=point["settings"], games=200, **OPTIONS).summary["cells"][0]
    assert point["characters"]["ann"]["win_rate"] == run["characters"]["ann"]["win_rate"]


def test_a_team_has_rates_but_no_verdicts():
    result = odyssey_sim.sweep(
        "co_op.target_vp=0,9000", variants="co-op", settings={"co_op.meter_limit": 100}, games=30, jobs=1
    )
    assert list(result.measures.query("measure == 'team_wins'")["mean"]) == [1, 0]
    assert result.sweep.verdict.isna().all()


def test_ctrl_c_gives_the_points_played(cli, monkeypatch):
    from odyssey_sim.runs.runner import Interrupted

    play = Study.tally

    def interrupt_at_two(study, match, stop, start=0):
        if match.ruleset.rules.characters["ann"].income_vp == 2:
            raise Interrupted({}, 0)
        return play(study, match, stop, start)

    monkeypatch.setattr(Study, "tally", interrupt_at_two)
    finished = cli("sweep", f"{KEY}=0..5", *ARGUMENTS, "--games", 30, "--json")
    assert (finished.code, finished.json["partial"]) == (130, True)
    assert [point["settings"][KEY] for point in finished.json["cells"][0]["points"]] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rounds"], "needs values"),
        (["rounds=5..2"], "upwards"),
        (["rounds=1..5:0"], "steps above 0"),
        (["rounds=0..3"], "rounds: must be from 1"),
        (["round=1..3"], "Did you mean 'rounds'"),
        (["income=0..30000"], "larger step"),
        (["income=1,000,2,000"], "5k"),
        (["rounds=1,2", "income=1,2", "card_limit=1,2"], "one or two"),
        (["rounds=1,2", "rounds=3"], "twice"),
        (["rounds=1..30", "income=1..300"], "the limit is 5000"),
        (["rounds=1,2", "--set", "rounds=3"], "both swept and fixed"),
        (["rounds=1,2", "--character", "exec"], "Did you mean 'executive'"),
    ],
)
def test_bad_ranges_are_refused(cli, arguments, message):
    finished = cli("sweep", *arguments)
    assert finished.code == 2
    assert message in finished.err
