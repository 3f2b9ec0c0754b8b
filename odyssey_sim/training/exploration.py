"""Who chases what in training: each character mostly the rich rewards that it comes close to."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.learning.ability import Quest

_MOST_CHASING = 0.7
_ORDINARY_NOISES = 15  # a reward of this size, surely reached, is chased half that often
_PRIZE = 1.5  # times that
_KEPT = 0.98  # of the counts, at each iteration
_FIRST_TRIES, _FIRST_HOPE, _LASTING_HOPE = 3.0, 0.5, 0.25


def least_prize(noise: float) -> float:
    """The reward from which a quest may be worth a whole new strategy."""
    return _PRIZE * _ORDINARY_NOISES * noise


class Exploration:
    def __init__(self, quests: Sequence[Quest], characters: int, noise: float) -> None:
        self._least_prize = least_prize(noise)
        self._rewards, self._ordinary = np.array([each.reward for each in quests]), _ORDINARY_NOISES * noise
        self.counts = np.full((2, characters, len(quests)), _FIRST_TRIES)
        """The recent tries, and how well they went, by character and quest."""
        self.counts[1] *= _FIRST_HOPE

    def odds(self) -> NDArray[np.float64]:
        """By character and quest: the chance of that one or an earlier one."""
        tries, successes = self.counts
        running = np.cumsum(np.square(self._rewards * successes / tries), axis=1)
        odds: NDArray[np.float64] = (
            _MOST_CHASING * running / (running[:, -1:] + self._ordinary * self._ordinary)
        )
        return odds

    def prizes_neared(self) -> list[int]:
        tries, successes = self.counts
        hopes = (self._rewards * successes / tries).max(axis=0)
        return np.flatnonzero(hopes > self._least_prize).tolist()

    def note(self, seats: Iterable[tuple[NDArray[Any], NDArray[Any], NDArray[Any]]]) -> None:
        """Takes characters, their quests (or NONE) and the share of the goal that each reached."""
        tries, successes = self.counts
        tries[:] = _KEPT * tries + (1 - _KEPT)
        successes[:] = _KEPT * successes + (1 - _KEPT) * _LASTING_HOPE
        for characters, quests, reached in seats:
            places = characters[quests >= 0], quests[quests >= 0]
            np.add.at(tries, places, 1)
            np.add.at(successes, places, np.square(np.square(reached[quests >= 0])))  # half-way is little
