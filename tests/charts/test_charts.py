from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from odyssey_sim import InputError, charts
from odyssey_sim.results.colours import character_colours
from tests.charts.made_up import AWKWARD, CHARACTERS, in_cell, rate, result, uneven

COLOURS = character_colours(CHARACTERS)


@pytest.fixture
def ax():
    return Figure().add_subplot()


def row_names(ax):
    return {tick: label.get_text() for tick, label in zip(ax.get_yticks(), ax.get_yticklabels(), strict=True)}


def marks(ax, marker):
    """By row name, the line drawn with this marker."""
    return {row_names(ax)[line.get_ydata()[0]]: line for line in ax.lines if line.get_marker() == marker}


def curves(ax):
    by_colour = {colour: name for name, colour in COLOURS.items()}
    return {
        by_colour[line.get_color()]: line.get_xydata().tolist()
        for line in ax.lines
        if line.get_marker() == "o"
    }


def bands(ax):
    return [tuple(shape.get_paths()[0].get_extents().intervalx) for shape in ax.collections]


def words(ax):
    return " ".join(text.get_text() for text in ax.texts)


def cells(ax):
    columns = [label.get_text() for label in ax.get_xticklabels()]
    return {
        (row_names(ax)[text.get_position()[1]], columns[text.get_position()[0]]): text.get_text()
        for text in ax.texts
        if not hasattr(text, "xy")
    }


def test_win_rates_puts_each_rate_and_interval_on_its_own_row_over_the_fair_band(ax):
    assert charts.win_rates(uneven(), ax) is ax
    assert list(row_names(ax).values()) == ["bob", "cat", "dan", "ann"]
    assert marks(ax, "o")["ann"].get_xdata()[0] == 0.1
    assert list(marks(ax, "|")["bob"].get_xdata()) == pytest.approx([0.39, 0.41])
    assert bands(ax) == [pytest.approx((0.225, 0.275))]


def test_each_player_count_has_its_own_band(ax):
    charts.win_rates(result(characters=[rate("ann", 0.5, players=2), rate("ann", 0.25)]), ax)
    assert bands(ax) == [pytest.approx((0.45, 0.55)), pytest.approx((0.225, 0.275))]


def test_a_cooperative_game_has_no_band(ax):
    charts.win_rates(result(characters=[rate("ann", 0.6) | {"fair_share": None, "verdict": None}]), ax)
    assert bands(ax) == []


def test_a_character_keeps_its_colour_whoever_else_plays(ax):
    charts.win_rates(result(characters=[rate("dan", 0.5), rate("bob", 0.1)]), ax)
    assert {name: dot.get_color() for name, dot in marks(ax, "o").items()} == {
        "dan": COLOURS["dan"],
        "bob": COLOURS["bob"],
    }


def test_twenty_characters_have_twenty_colours_and_more_still_get_one():
    assert len(set(character_colours([str(n) for n in range(20)]).values())) == 20
    assert len(character_colours([str(n) for n in range(60)])) == 60


def test_player_counts_compares_multiples_of_the_fair_share(ax):
    charts.player_counts(result(characters=[rate("ann", 0.5), rate("ann", 0.5, players=2)]), ax)
    assert curves(ax) == {"ann": [[2, 1], [4, 2]]}


def test_a_sweep_of_numbers_is_drawn_in_their_order(ax):
    rows = [rate("cat", win_rate, rounds=rounds) for rounds, win_rate in ((12, 0.3), (8, 0.1), (9, 0.2))]
    charts.sweep(result("sweep", summary={"keys": ["rounds"]}, sweep=rows), ax)
    assert curves(ax) == {"cat": [[8, 0.1], [9, 0.2], [12, 0.3]]}


def test_a_sweep_of_two_keys_shows_the_character_that_moves_most(ax):
    rows = [
        rate(name, 0.25 + slope * a * b, a=a, b=b)
        for name, slope in (("ann", 0), ("bob", 0.1))
        for a in (0, 1)
        for b in (2, 3)
    ]
    charts.sweep(result("sweep", summary={"keys": ["a", "b"]}, sweep=rows), ax)
    assert "bob" in ax.get_title("left")
    assert cells(ax) == {
        ("0", "2"): "25.0% ●",
        ("0", "3"): "25.0% ●",
        ("1", "2"): "45.0% ▲",
        ("1", "3"): "55.0% ▲",
    }


def test_verdicts_shows_the_character_asked_about_unless_another_is_named(ax):
    rows = [
        rate(name, x, bots="mix", reading="plain", appearances=8) for name, x in (("ann", 0.1), ("bob", 0.4))
    ]
    study = result("verdict", summary={"character": "bob"}, grid=rows)
    assert list(cells(charts.verdicts(study, ax)).values()) == ["40.0% ▲"]
    assert list(cells(charts.verdicts(study, Figure().add_subplot(), character="Ann")).values()) == [
        "10.0% ▼"
    ]


def test_the_ladder_counts_its_own_games_and_not_the_tournaments(ax):
    rows = [rate(name, 0.25, rung=rung, appearances=60) for rung in ("weak", "strong") for name in CHARACTERS]
    charts.ladder(result("tournament", summary={"cells": in_cell([{"games": 300}])}, ladder=rows), ax)
    assert "60 games each" in words(ax)


def test_gains_stack_to_the_right_and_losses_to_the_left(ax):
    row = {"character": "ann", "trips": 10, "fines": -4, "stays": 5, "debts": -1, "total": 10}
    charts.sources(result(sources=in_cell([row])), ax)
    spans = [sorted((bar.get_x(), bar.get_x() + bar.get_width())) for bar in ax.patches]
    assert spans == [[0, 10], [-4, 0], [10, 15], [-5, -4]]


def test_the_median_score_counts_games_and_not_distinct_scores(ax):
    rows = [{"character": "ann", "score": score, "count": n} for score, n in ((1, 5), (2, 15), (90, 80))]
    charts.scores(result(scores=in_cell(rows)), ax)
    assert "90 2 to 90" in words(ax)


def test_an_unbounded_interval_runs_across_the_chart(ax):
    row = {"key": "income", "win_rate_effect": 0.5, "low": float("-inf"), "high": float("inf")}
    charts.skills(result("explain", summary={"character": "ann"}, skills=in_cell([row])), ax)
    assert list(marks(ax, "|")["income"].get_xdata()) == [-1, 1]


def test_a_skill_goes_by_its_wording_unless_that_would_mislead_or_not_fit(ax):
    def skill(key, meaning, variant="long"):
        figures = {"win_rate_effect": 0.1, "low": 0.0, "high": 0.2}
        return {"variant": variant, "players": 4, "key": key, "meaning": meaning, **figures}

    rows = [
        skill("income", "scores 2 VP at every income."),
        skill("cards", "May hold 1 more card."),
        skill("cards", "May hold 2 more cards.", "short"),
        skill("east", "A bonus."),
        skill("west", "A bonus."),
        skill("saga", "Scores " + "very " * 20 + "much."),
        skill("plain", ""),
    ]
    charts.skills(result("explain", summary={"character": "ann"}, skills=rows), ax)
    labels = {each.get_text() for each in ax.get_yticklabels()}
    assert labels == {"Scores 2 VP at every income", "cards", "east", "west", "saga", "plain"}


def test_a_chart_with_room_for_one_cell_says_which_it_shows(ax):
    rows = [
        rate("ann", players / 10, variant=variant, players=players, bot="greedy")
        for variant in ("long", "short")
        for players in (3, 5, 4)
    ]
    charts.character_bots(result(character_bots=rows), ax)
    assert "long · 5 players" in words(ax)
    assert cells(ax) == {("ann", "greedy"): "50.0% ▲"}


def test_a_chart_carries_the_warnings_of_its_result(ax):
    charts.win_rates(uneven(partial=True, about={"caveats": ["The board is a guess."]}), ax)
    assert "PARTIAL" in words(ax)
    assert "The board is a guess." in words(ax)


def test_names_stay_text_in_a_file(tmp_path):
    rows = [rate(name, 0.3, variant=AWKWARD) for name in (AWKWARD, "$5 or $6", "bell\x07")]
    path = charts.save(result(characters=rows), "win_rates", tmp_path / "chart.svg")
    texts = [element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]
    assert {AWKWARD, "$5 or $6"} <= set(texts)


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_saving_twice_gives_the_same_file(tmp_path, ending, start):
    first, second = (
        charts.save(uneven(), "win-rates", tmp_path / f"{n}.{ending}").read_bytes() for n in "ab"
    )
    assert first.startswith(start)
    assert first == second


def test_charts_leave_the_users_figures_and_settings_alone(ax, tmp_path):
    pyplot.switch_backend("agg")
    settings, size = dict(matplotlib.rcParams), list(ax.figure.get_size_inches())
    charts.win_rates(uneven(), ax)
    charts.save(uneven(), "win_rates", tmp_path / "chart.svg")
    assert pyplot.get_fignums() == []
    assert list(ax.figure.get_size_inches()) == size
    assert charts.win_rates(uneven()).figure is pyplot.gcf()
    pyplot.close()
    assert dict(matplotlib.rcParams) == settings


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: charts.win_rates(uneven(), players=6), "no games of 6 players, only of 4"),
        (lambda: charts.win_rates(uneven(), variant="bass"), "Did you mean 'base'"),
        (lambda: charts.win_rates(uneven().characters), "takes a Result"),
        (lambda: charts.sweep(uneven()), "needs a 'sweep' table"),
        (lambda: charts.draw(uneven(), "winrates"), "Did you mean 'win_rates'"),
        (lambda: charts.draw(uneven(), "ladder"), "It has: win_rates"),
        (lambda: charts.draw(uneven(), "win_rates", character="ann"), "takes no 'character'"),
        (lambda: charts.save(uneven(), "win_rates", "chart.gif"), "must end in .png"),
    ],
)
def test_a_mistake_is_explained(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_the_map_draws_a_route_as_wide_as_it_is_flown_from_the_results_own_cities(ax):
    cities = {"W": (-120, 40), "M": (-100, 40), "E": (-80, 40)}
    rules = {"cities": {code: {"longitude": x, "latitude": y} for code, (x, y) in cities.items()}}
    flown = (("W", "M", 1.0), ("M", "E", 3.0), ("W", "E", 0.0))
    routes = in_cell({"a": a, "b": b, "per_game": per_game} for a, b, per_game in flown)
    charts.draw(result(routes=routes, about={"game": "points-odyssey", "rules": {"base": rules}}), "map", ax)
    never, quiet, busy = ax.patches
    assert never.get_linestyle() == ":"
    assert busy.get_linewidth() == pytest.approx(3 * quiet.get_linewidth())
    assert quiet.get_window_extent().x1 == pytest.approx(busy.get_window_extent().x0, abs=1)
