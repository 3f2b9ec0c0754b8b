"""On simulated logs of a toy game, in which each of four characters scores its own mean and some noise."""

import numpy as np
import pytest

from odyssey_sim.stats import surprises
from odyssey_sim.stats.surprises import Sample, find_gaps

MEANS, SPREADS = np.array([2.0, 0.5, 0.0, -1.0]), np.array([1.5, 1.0, 1.0, 0.5])


@pytest.fixture(autouse=True)
def fewer_made_up_logs(monkeypatch):
    monkeypatch.setattr(surprises, "_LOGS", 1000)


def flagged(seed, *, are_wins=False, gap=0.0, skill=0.0, noise=1.0, games=30):
    """The person with the `skill` has character 2 in four games out of five."""
    dice, samples = np.random.default_rng(seed), []
    for game in range(games):
        outcomes = SPREADS * (dice.gamma(4, 0.5, (60, 4)) - 2)  # skewed, as scores are
        expert = np.eye(4)[2 if game % 5 else dice.integers(4)]
        outcomes[0] = noise * outcomes[0] + skill * expert + gap * np.eye(4)[1]
        outcomes += MEANS
        outcomes = np.eye(4)[outcomes.argmax(axis=1)] if are_wins else outcomes
        samples.append(Sample(outcomes, np.column_stack([np.eye(4), expert])))
    return [
        at
        for at, each in enumerate(find_gaps(samples, 4, 0.05, are_wins=are_wins).gaps)
        if each.is_surprising
    ]


@pytest.mark.parametrize("world", [{}, {"skill": 2.0}, {"noise": 2.0}, {"are_wins": True}], ids=str)
def test_a_true_model_is_flagged_about_one_time_in_twenty(world):
    assert 3 <= sum(bool(flagged(seed, **world)) for seed in range(200)) <= 20


def test_a_planted_gap_is_found_and_its_rivals_are_not_blamed():
    found = [flagged(seed, gap=2.0) for seed in range(40)]
    assert all(1 in each for each in found)
    assert sum(len(each) > 1 for each in found) <= 6


def test_a_few_games_are_never_a_surprise():
    assert flagged(0, gap=50.0, games=4) == []
