"""Shapley values of a character's factors, by sampling: each game removes them in its own random order.

A game is played once more after each removal, and what the character loses is that factor's share. A game's
shares add up to what it loses without them all, so the means do too; and games stay independent.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from odyssey_sim.bots.identity import digest
from odyssey_sim.engine.abilities import Factor
from odyssey_sim.runs.game_loop import Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import group_moments, network_masks, play_and_tally
from odyssey_sim.stats.disagreement import joined
from odyssey_sim.stats.tallies import Tally

MOST_FACTORS = 62  # a set of them is a 64-bit mask
LARGEST_BATCH = 50_000


@dataclass(frozen=True)
class Stripped:
    """A match with any set of factors taken away. Equal ones share a cache, on a cluster's workers too."""

    match: Match = field(compare=False)
    factors: Sequence[Factor] = field(compare=False)
    identity: str

    @classmethod
    def of(cls, match: Match, factors: Sequence[Factor]) -> "Stripped":
        return cls(match, factors, digest((match, factors)))


@lru_cache(maxsize=512)  # checking and packing rules costs as much as a hundred games
def _without(stripped: Stripped, removed: int) -> Match:
    settings = {each.key: each.without for bit, each in enumerate(stripped.factors) if removed >> bit & 1}
    return replace(stripped.match, ruleset=stripped.match.ruleset.with_settings(settings))


def forget_rules() -> None:
    _without.cache_clear()


@lru_cache(maxsize=2)
def _schedule(seed: int, factors: int, batch: range) -> tuple[Integers, Integers]:
    """The batch's games and their orders, sorted by order so that a chunk needs few sets of rules."""
    stream = np.random.PCG64(seed).advance(batch.start * factors)
    orders = stream.random_raw((len(batch), factors)).argsort(axis=1)
    ranking = np.lexsort(orders.T[::-1])
    return ranking + batch.start, orders[ranking]


@dataclass(frozen=True)
class ShapleyTask:
    """Only the whole batch is a fair sample. Besides the match's own tally it gives `Moments`:

    - `effects.win` and `effects.score`, for each factor and then for all together;
    - `bare.win`, for the character without any.
    """

    stripped: Stripped
    character: str
    batch: range

    def __call__(self, start: int, stop: int) -> Tally:
        match, count = self.stripped.match, len(self.stripped.factors)
        part = slice(start - self.batch.start, stop - self.batch.start)
        games, orders = (each[part] for each in _schedule(match.seed, count, self.batch))
        outcomes, tally = play_and_tally(match, games)
        seated = (outcomes.character == match.all_characters.index(self.character)).any(axis=1)
        games, orders = games[seated], orders[seated]
        removed = np.cumsum(1 << orders, axis=1)
        results = np.zeros((len(games), count + 1, 2), np.int64)  # win and score, after each removal
        results[:, 0] = self._own(outcomes)
        for factors in np.unique(removed):
            rows, steps = np.nonzero(removed == factors)
            results[rows, steps + 1] = self._own(
                _without(self.stripped, int(factors)).play(games[rows]).outcomes
            )
        losses = np.concatenate([results[:, :-1] - results[:, 1:], results[:, :1] - results[:, -1:]], axis=1)
        keys = np.column_stack([orders, np.full(len(games), count)])

        def moments(rows: Any) -> Tally:
            return {
                "effects.win": group_moments(keys[rows], losses[rows, :, 0], (count + 1,)),
                "effects.score": group_moments(keys[rows], losses[rows, :, 1], (count + 1,)),
                "bare.win": group_moments(np.zeros_like(keys[rows, :1]), results[rows, -1:, 0], (1,)),
            }

        return tally | joined([moments(mask) for mask in network_masks(match, games)])

    def _own(self, outcomes: Outcomes) -> Integers:
        own = outcomes.character == self.stripped.match.all_characters.index(self.character)
        return np.column_stack([outcomes.win[own], outcomes.score[own]])
