"""Studies spread their games over the learner's networks, and own up to how those differ."""

import json
from dataclasses import replace

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.learning.ensemble import network_number
from odyssey_sim.learning.networks import nearest_shipped
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME

pytestmark = pytest.mark.costly

BRIEF = "learner:training=0.005"


@pytest.fixture(scope="module")
def uneven(tmp_path_factory):
    """Two good networks, and two that see nothing ahead."""
    good = nearest_shipped(load_ruleset(GAME), 3)
    blind = good.each[0]._replace(weights=np.zeros_like(good.each[0].weights))
    path = tmp_path_factory.mktemp("networks") / "uneven.json"
    path.write_text(replace(good, each=[*good.each[:2], blind, blind]).as_text())
    return {"players": 3, "games": 2400, "bots": f"{path},greedy,greedy"}


@pytest.mark.parametrize(("cast", "count"), [(6, 4), (20, 4), (6, 3), (4, 16)])
def test_each_network_plays_as_many_games_of_each_line_up(cast, count):
    numbers = network_number(np.arange(cast * count * 50), cast, count).reshape(-1, cast)
    assert (numbers == numbers[:, :1]).all()
    assert set(np.bincount(numbers[:, 0])) == {50}


def test_run_widens_its_intervals_to_the_networks_spread(uneven):
    result = odyssey_sim.simulate(**uneven)
    own = result.bots.iloc[0]
    assert own.high - own.low > 0.2  # chance alone gives 0.05
    assert result.networks.spread.max() > 0.12  # chance alone gives 0.05
    assert any("4 networks differ by up to" in each for each in result.findings)


def test_a_precision_that_the_networks_rule_out_is_not_chased(uneven):
    result = odyssey_sim.simulate(**uneven | {"games": None}, precision=8)
    assert result.summary["cells"][0]["games"] == 1000
    assert "The learner's networks differ" in result.findings[-1]


@pytest.mark.filterwarnings("ignore:.*trained for other rules")
def test_compare_and_verdict_widen_theirs(uneven):
    options = uneven | {"bots": f"greedy,nomad={uneven['bots'].split(',')[0]}"}
    change = odyssey_sim.compare(**options, settings={"characters.nomad.income_vp": 5}).summary["characters"]
    low, high = change["nomad"]["vp_interval"]
    assert low < 50 < high
    assert np.diff(change["nomad"]["interval"]) > 0.15
    judged = odyssey_sim.verdict("nomad", **options | {"games": 300}).summary["by_players"]["3"]
    assert np.diff(judged["interval"]) > 0.6


@pytest.mark.parametrize("settings", [{"co_op.meter_limit": 9}, {"cards.bilt.name": "Another name"}])
def test_a_change_that_does_nothing_shows_nothing(settings):
    result = odyssey_sim.compare(games=200, players=3, bots=BRIEF, settings=settings)
    assert result.summary["altered_games"] == 0
    for each in result.summary["characters"].values():
        low, high = each["interval"]
        assert -low == high < 0.08  # all that a hundred games in which no win moved can rule out


def test_a_baseline_names_its_networks(tmp_path):
    spec = tmp_path / "gate.toml"
    spec.write_text(
        f'games = 60\n[[checks]]\nname = "a"\nplayers = 3\nbots = "{BRIEF}"\n'
        'metrics = "seats.1.mean_vp"\ndrift = 1'
    )
    recorded = odyssey_sim.check(spec, update_baseline=True)
    stored = json.loads((tmp_path / "gate.baseline.json").read_text())
    assert stored["networks"] == [each["sha256"] for each in recorded.manifest["networks"]]
    assert odyssey_sim.check(spec).summary["status"] == "pass"


@pytest.mark.parametrize(
    ("settings", "untouched"),
    [
        ({"achievements.hyatt_week.vp": 100}, ["achievements.hyatt_week.vp"]),
        ({"achievements.hyatt_week.vp": 100, "rounds": 9}, ["achievements.hyatt_week.vp"]),
        ({"rounds": 9}, []),
    ],
)
def test_compare_points_to_exploits_for_a_rule_that_no_bot_touched(settings, untouched):
    result = odyssey_sim.compare(games=500, players=4, settings=settings)
    assert result.summary["untouched"] == untouched
    assert any("odyssey-sim exploits --set" in each for each in result.findings) == bool(untouched)


def test_so_does_rebalance():
    settings = {"achievements.hyatt_week.vp": 100}
    result = odyssey_sim.rebalance(
        games=200, players=4, settings=settings, vary=["characters.nomad.new_city_vp"]
    )
    assert any("hyatt_week" in each and "odyssey-sim exploits" in each for each in result.findings)
