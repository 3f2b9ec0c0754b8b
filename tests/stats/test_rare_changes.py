"""Coverage where few wins change hands, by simulation."""

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.stats.intervals import Moments, rate_estimate, t_interval, with_rare_changes

RUNS = 2000
LEAST = 0.94  # 95%, less two standard errors of these runs


@pytest.mark.parametrize("games", [50, 500, 20_000])
@pytest.mark.parametrize(("gained", "lost"), [(0.5, 0), (2, 0), (4, 1), (8, 0), (20, 20)])
def test_a_paired_difference_covers(games, gained, lost):
    chances = np.array([gained, lost, games - gained - lost]) / games
    covered = 0
    for up, down, _ in np.random.default_rng(1).multinomial(games, chances, RUNS):
        mean = (up - down) / games
        plain = t_interval(mean, ((up + down) / games - mean**2) / (games - 1), games)
        _, low, high, _ = with_rare_changes(plain, games)
        covered += low <= (gained - lost) / games <= high
    assert covered / RUNS >= LEAST


@pytest.mark.parametrize("games", [30, 60, 1000])
@pytest.mark.parametrize("losses", [0.5, 2, 5, 12])
def test_so_does_a_bot_in_three_seats_that_nearly_always_wins(games, losses):
    covered = 0
    for wins in np.random.default_rng(2).binomial(games, 1 - losses / games, RUNS).tolist():
        _, low, high, _ = rate_estimate(Moments(games, 3 * games, 9 * games, wins, wins, 3 * wins))
        covered += low <= (1 - losses / games) / 3 <= high
    assert covered / RUNS >= LEAST


def test_an_interval_that_rests_on_many_changes_is_left_alone():
    plain = t_interval(0.01, 1000 / 50_000**2, 50_000)
    assert with_rare_changes(plain, 50_000) == plain


def test_only_what_cannot_vary_has_no_width():
    mixed = odyssey_sim.simulate(games=60, bots="greedy,random").bots.iloc[0]
    assert mixed.low < 0.32
    alone = odyssey_sim.simulate(games=60, bots="greedy").bots.iloc[0]
    assert alone.low == alone.high
    rare = {"first_class_cards.lounge_bill.amount": 1001}
    rows = odyssey_sim.compare(game="frequent-flyer", settings=rare, games=200).differences
    assert (rows.low < rows.high).all()


def test_scores_past_the_table_are_spoken_of():
    result = odyssey_sim.simulate(games=12, settings={"characters.executive.income_vp": 100})
    assert "511" in result.findings[-1]
    assert "511" in result.tables["scores"].note
