"""A run's intervals cover at their stated rate, on real games, and its figures add up."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import binom

from odyssey_sim import simulate
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.tallies import tally_outcomes
from odyssey_sim.studies.cells import Cell
from tests.games.points_odyssey.matches import new_match

RUNS = 400
GROUPS = {"characters": "character", "seats": "seat", "bots": "bot"}


@pytest.fixture(scope="module")
def population():
    """Runs are drawn at random from these games, so the true rates are known exactly."""
    match = new_match(variants="sprint")
    return match, match.play(range(7200)).outcomes


def true_rates(match, outcomes):
    credit = outcomes.win / WHOLE_WIN
    rates = {seat + 1: credit[:, seat].mean() for seat in range(match.players)}
    rates |= {name: credit[outcomes.character == n].mean() for n, name in enumerate(match.all_characters)}
    return rates | {name: credit[outcomes.bot == n].mean() for n, name in enumerate(match.bot_names)}


@pytest.mark.parametrize("games", [25, 600])
def test_all_the_intervals_of_a_table_hold_together_95_times_in_100(population, games):
    match, outcomes = population
    truth, dice, misses = true_rates(match, outcomes), np.random.default_rng(1), Counter()
    for _ in range(RUNS):
        chosen = dice.integers(len(outcomes.win), size=games)
        cell = Cell(match, tally_outcomes(match, Outcomes(*(column[chosen] for column in outcomes))), 0.1)
        for group, column in GROUPS.items():
            rates = {getattr(row, column): row.win_rate for row in cell.rates(column)}
            misses[group] += not all(rate.low <= truth[name] <= rate.high for name, rate in rates.items())
    assert max(misses.values()) <= binom.ppf(0.999, RUNS, 0.05)
    if games > 100:  # nor are they wider than they need be
        assert misses.total() >= 0.015 * RUNS * len(GROUPS)


@pytest.mark.parametrize("players", [3, 6])
def test_a_runs_figures_are_those_of_its_games_and_add_up(players):
    cell = simulate(games=360, players=players, jobs=1).to_json()["cells"][0]
    match = new_match(players=players)
    truth = true_rates(match, match.play(range(360)).outcomes)
    for group in GROUPS:
        rows = cell[group]
        assert sum(row["appearances"] for row in rows.values()) == 360 * players
        assert sum(row["appearances"] * row["win_rate"] for row in rows.values()) == pytest.approx(360)
        for name, row in rows.items():
            assert row["win_rate"] == pytest.approx(truth[int(name) if group == "seats" else name])
    for row in cell["characters"].values():
        assert sum(row["vp_by_source"].values()) == pytest.approx(row["mean_vp"])
