import numpy as np
import pytest
from scipy import stats

from odyssey_sim.runs.tallies import group_moments
from odyssey_sim.stats.intervals import Estimate, Moments, judge, mean_estimate, rate_estimate, share_estimate


def moments(values):
    """One group, with a row of values for each game."""
    values = np.array(values, np.int64).reshape(len(values), -1)
    return Moments.of(group_moments(np.zeros_like(values), values, (1,))[0])


@pytest.mark.parametrize(("wins", "games"), [(0, 50), (3, 20), (20, 20), (170, 1000)])
def test_a_share_has_the_exact_binomial_interval(wins, games):
    exact = stats.binomtest(wins, games).proportion_ci(0.95)
    assert share_estimate(wins / games, games).interval == pytest.approx([exact.low, exact.high])


def test_a_mean_has_students_interval_widened_for_its_neighbours():
    values = [3, 9, 4, 12, 7, 7, 1]
    expected = stats.ttest_1samp(values, 0).confidence_interval(1 - 0.05 / 6)
    assert mean_estimate(moments(values), 6).interval == pytest.approx([expected.low, expected.high])


def test_rows_of_one_game_count_once():
    wins = np.random.default_rng(1).integers(0, 2, (400, 1))
    assert rate_estimate(moments(np.tile(wins, 3))) == pytest.approx(rate_estimate(moments(wins)))


@pytest.mark.parametrize("rates", [[1 / 6] * 6, [0.5, 0.44, 0.03, 0.02, 0.007, 0.003]])
def test_a_tables_intervals_hold_together(rates):
    games, tables = 500, np.random.default_rng(2).multinomial(500, rates, size=1000)
    covered = 0
    for table in tables.tolist():
        estimates = [rate_estimate(Moments(games, games, games, x, x, x), 6) for x in table]
        covered += all(each.low <= rate <= each.high for each, rate in zip(estimates, rates, strict=True))
    assert 0.94 <= covered / len(tables) < 0.998


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.23, 0.27, "balanced"),
        (0.276, 0.3, "overpowered"),
        (0.2, 0.224, "underpowered"),
        (0.27, 0.3, "inconclusive"),
        (0.2, 0.3, "inconclusive"),
    ],
)
def test_a_verdict_needs_the_whole_interval_on_one_side(low, high, verdict):
    assert judge(Estimate((low + high) / 2, low, high, 0.0), players=4) == verdict
