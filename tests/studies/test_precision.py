import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.runs.runner import Interrupted
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.precision import Stopping
from tests.studies.clones import ARGUMENTS, OPTIONS, VARIANT


def widest(table):
    return max((row["high"] - row["low"]) / 2 for row in table.rows)


def test_run_stops_soon_after_the_intervals_are_narrow_enough_whatever_the_workers():
    one, two = (odyssey_sim.simulate(precision=1.5, **OPTIONS | {"jobs": jobs}) for jobs in (1, 2))
    assert 0.012 < max(widest(one.tables["characters"]), widest(one.tables["seats"])) <= 0.015
    assert one.to_json() == two.to_json()
    same_games = odyssey_sim.simulate(games=one.summary["cells"][0]["games"], **OPTIONS)
    assert same_games.summary == one.summary


def test_games_is_a_limit_and_a_shortfall_is_stated(cli):
    result = cli("run", *ARGUMENTS, "--precision", 0.1, "--games", 1500, "--json").json
    assert result["cells"][0]["games"] == 1500
    assert "short of the ±0.1" in result["findings"][-1]
    assert "--precision 0.1" in result["command"]


def test_the_studies_take_a_precision():
    options = OPTIONS | {"precision": 2, "settings": {"characters.ann.income_vp": 3}}
    assert 0.015 < widest(odyssey_sim.compare(against=VARIANT, **options).tables["differences"]) <= 0.02
    assert 0.015 < widest(odyssey_sim.explain("ann", **options).tables["skills"]) <= 0.02
    assert 0.015 < widest(odyssey_sim.sweep("rounds=2,3", **options).tables["sweep"]) <= 0.02


def test_ctrl_c_keeps_the_earlier_stages():
    def stage(stop, start):
        if start:
            raise Interrupted({"games": np.array(7)}, 7)
        return {"games": np.array(stop)}

    stopping = Stopping(10**6, precision=1)
    tally = stopping.play(stage, lambda _: [Estimate(0.5, 0, 1, 0.25)])
    assert stopping.interrupted
    assert tally["games"] == 1007


@pytest.mark.parametrize("precision", ["0", "-1", "80", "fine"])
def test_a_bad_precision_is_refused(cli, precision):
    finished = cli("run", "--precision", precision)
    assert finished.code == 2
    assert "--precision" in finished.err
