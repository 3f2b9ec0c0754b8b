import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from odyssey_sim.present.terminal import print_result
from tests.charts.made_up import AWKWARD, in_cell, rate, result, uneven


def printed(study, width=80, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    print_result(study, Console(file=file, width=width, force_terminal=True, color_system=None))
    file.seek(0)
    return file.read().splitlines()


@given(st.lists(st.floats(0, 1), min_size=1, max_size=4), st.integers(70, 120))
def test_the_dot_is_between_the_brackets_just_when_the_rate_is_fair(rates, width):
    lines = printed(result(characters=[rate("ann", each) for each in rates]), width)
    for each, line in zip(rates, (line for line in lines if line.startswith("ann")), strict=True):
        assert (line.index("●") < line.index("[")) == (each < 0.225)
        assert (line.index("●") > line.index("]")) == (each > 0.275)


def test_win_rates_fit_80_columns_on_a_line_each():
    lines = printed(uneven())
    (bob,) = (line for line in lines if line.startswith("bob"))
    assert bob.split()[:6] == ["bob", "40.0%", "39.0%", "to", "41.0%", "overpowered"]
    assert any("fair share 25.0%" in line for line in lines)


@pytest.mark.parametrize("width", [40, 80])
def test_a_wide_table_is_continued_with_no_figure_cut(width):
    figures = {f"source_{n}": 1000.5 + n for n in range(14)}
    lines = printed(result(sources=in_cell([{"character": "ann", **figures}])), width)
    rows = [line for line in lines if line.startswith("ann")]
    assert [float(word) for row in rows for word in row.split()[1:]] == list(figures.values())
    assert max(map(len, rows)) <= width


def test_a_terminal_without_unicode_gets_a_plain_gauge():
    (bob,) = (line for line in printed(uneven(), encoding="ascii") if line.startswith("bob"))
    assert bob.index("]") < bob.rindex("o")


def test_a_name_is_not_markup():
    assert any(AWKWARD in line for line in printed(result(characters=[rate(AWKWARD, 0.3)]), 120))
