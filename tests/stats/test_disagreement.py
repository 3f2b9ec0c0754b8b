"""Intervals cover the mean over all networks that training might give, not only over the few that played."""

import numpy as np
import pytest

from odyssey_sim.stats.disagreement import BY_NETWORK, chance_alone, table_estimates

RATES = np.array([0.5, 0.3, 0.1, 0.05, 0.03, 0.02])
NETWORKS, GAMES, TRIALS = 4, 5000, 500


def tally_of(wins):
    games = np.full_like(wins, GAMES)
    split = np.stack([games, games, games, wins, wins, wins], axis=-1)
    return {"win": split.sum(axis=1), "win" + BY_NETWORK: split.swapaxes(0, 1)}


def coverage(deviations, read=lambda tally: tally, rates=RATES):
    random, covered = np.random.default_rng(1), 0
    for _ in range(TRIALS):
        own = random.normal(rates, deviations, (NETWORKS, len(rates))).T.clip(0, 1)
        estimates = table_estimates(
            read(tally_of(random.binomial(GAMES, own))), "win", len(rates), is_rate=True
        )
        covered += all(each.low <= rates[row] <= each.high for row, each in estimates.items())
    return covered / TRIALS


@pytest.mark.parametrize(
    "deviations",
    [
        0 * RATES,
        0.02 * np.sqrt(RATES),
        [0.05, 0, 0, 0, 0, 0],
        [0.05, 0.05, 0, 0, 0, 0],
        [0, 0, 0.02, 0, 0, 0.004],
    ],
    ids=["none", "even", "one row", "two rows", "small rates"],
)
def test_a_table_holds_together(deviations):
    assert coverage(deviations) >= 0.93  # 95%, less the chance in so few trials


@pytest.mark.parametrize("rows", [20, 36])  # home cities; characters by seat
@pytest.mark.parametrize("one_in", [1, 2, 4, 12])
def test_so_does_a_long_one_in_which_some_rows_depend_on_the_network(rows, one_in):
    assert coverage(0.025 * (np.arange(rows) % one_in == 0), rates=np.full(rows, 0.25)) >= 0.93


def test_without_the_networks_it_would_not():
    assert coverage(0.03 * np.sqrt(RATES), chance_alone) < 0.5


def test_networks_that_agree_leave_the_intervals_as_they_were():
    tally = tally_of(np.repeat((RATES * GAMES).astype(int)[:, np.newaxis], NETWORKS, axis=1))
    assert table_estimates(tally, "win", 6, is_rate=True) == table_estimates(
        chance_alone(tally), "win", 6, is_rate=True
    )
