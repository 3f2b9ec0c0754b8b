"""The charts and the report against the tables that the studies really give, at their smallest."""

import pytest
from matplotlib.figure import Figure

import odyssey_sim
from odyssey_sim import charts

KEY = "characters.executive.income_vp"
SMALL = {"games": 12, "players": 3, "bots": "greedy,random", "jobs": 1}


@pytest.mark.parametrize(
    ("study", "arguments", "expected"),
    [
        ("compare", {"settings": {KEY: 0}}, "differences"),
        ("sweep", {"ranges": {KEY: [0, 4]}}, "sweep"),
        ("sweep", {"ranges": {KEY: [0, 4], "rounds": [3]}}, "sweep"),
        ("explain", {"character": "nomad"}, "skills"),
        ("verdict", {"character": "nomad"}, "verdicts"),
        ("tournament", {"ladder": "random,greedy"}, "ladder"),
    ],
)
def test_a_saved_study_has_its_chart_and_a_report(tmp_path, study, arguments, expected):
    result = getattr(odyssey_sim, study)(**arguments, **SMALL, out=tmp_path / "run")
    assert expected in charts.names(result)
    page = odyssey_sim.save_report(tmp_path / "run", tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<img") == len(charts.names(result))


@pytest.mark.parametrize(
    ("variant", "expected"), [("co-op", "teams"), ("open-table", "picks"), ("base", "map")]
)
def test_every_chart_of_a_single_game_can_be_drawn(variant, expected):
    result = odyssey_sim.simulate(**SMALL | {"games": 1}, variants=variant)
    assert expected in charts.names(result)
    for name in charts.names(result):
        assert charts.draw(result, name, Figure().add_subplot()).get_title("left")
