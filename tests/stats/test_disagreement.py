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


def coverage(deviations, read=lambda tally: tally):
    random, covered = np.random.default_rng(1), 0
    for _ in range(TRIALS):
        own = random.normal(RATES, deviations, (NETWORKS, len(RATES))).T.clip(0, 1)
        estimates = table_estimates(
            read(tally_of(random.binomial(GAMES, own))), "win", len(RATES), is_rate=True
        )
        covered += all(each.low <= RATES[row] <= each.high for row, each in estimates.items())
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


def test_without_the_networks_it_would_not():
    assert coverage(0.03 * np.sqrt(RATES), chance_alone) < 0.5


def test_networks_that_agree_leave_the_intervals_as_they_were():
    tally = tally_of(np.repeat((RATES * GAMES).astype(int)[:, np.newaxis], NETWORKS, axis=1))
    assert table_estimates(tally, "win", 6, is_rate=True) == table_estimates(
        chance_alone(tally), "win", 6, is_rate=True
    )
