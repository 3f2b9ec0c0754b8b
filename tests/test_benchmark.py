"""That the benchmark reports what it should. No test judges a timing."""

import pytest

from odyssey_sim.benchmark import speed
from odyssey_sim.benchmark.figures import Figure

pytestmark = pytest.mark.filterwarnings("ignore:no comparison with OpenSpiel")


@pytest.mark.parametrize(
    ("target", "met"),
    [({"at_least": 2}, True), ({"at_least": 3}, False), ({"at_most": 1}, False), ({}, None)],
)
def test_a_figure_is_judged_by_its_target(target, met):
    assert Figure("key", "meaning", 2, "times", **target).is_met is met


def test_a_ratio_is_taken_turn_by_turn(monkeypatch):
    """The machine halves its speed in the second turn, and the planner alone is disturbed in the third."""

    def timed(players, turns):
        return {name: [100, 50, 100] for name in players} | {"planner": [2, 1, 0.1]}

    monkeypatch.setattr(speed, "_timed_in_turn", timed)
    figures = {figure.key: figure.value for figure in speed.speed_figures(3)}
    assert figures["planner_to_greedy"] == 0.02
    assert figures["turn_greedy"] == pytest.approx(1e9 / 100 / 60)  # six players, ten rounds


def test_the_speed_part_times_every_contender(cli, monkeypatch):
    monkeypatch.setattr(speed, "_SLICE_SECONDS", 0.005)
    figures = cli("benchmark", "speed", "--quick", "--json").json["figures"]
    assert {"greedy", "default_mix", "floor", "planner", "turn_largest", "turns_frequent-flyer"} <= set(
        figures
    )
    assert min(figure["value"] for figure in figures.values()) > 0


def test_an_unknown_part_is_refused(cli):
    finished = cli("benchmark", "sped")
    assert (finished.code, "Did you mean 'speed'" in finished.err) == (2, True)
