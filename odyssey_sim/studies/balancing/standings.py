"""How far each character, and each seat if asked, stands from its fair share under a set of rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from odyssey_sim.contract.sitting import WHOLE_WIN
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.tallies import group_moments
from odyssey_sim.stats.intervals import Moments, fair_band
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.studies.balancing.dials import Floats

_GAP_PER_PROBIT = 1.2  # in standard deviations of a score: one's own luck and the best rival's together
_N, _X, _XX = (Moments._fields.index(name) for name in ("n", "x", "xx"))


@dataclass(frozen=True)
class TrialsTask:
    """The same `games` games of each match in turn, as one run. Gives `Moments` of characters, then seats."""

    matches: Sequence[Match]
    games: int

    def __call__(self, start: int, stop: int) -> Tally:
        tally: Tally = {}
        for number in range(start // self.games, (stop - 1) // self.games + 1):
            match, first = self.matches[number], number * self.games
            outcomes = match.play(np.arange(max(start - first, 0), min(stop - first, self.games))).outcomes
            cast = len(match.all_characters)
            seats = np.broadcast_to(cast + np.arange(match.players), outcomes.character.shape)
            keys, shape = np.hstack([outcomes.character, seats]), (cast + match.players,)
            sums = [group_moments(keys, np.tile(each, 2), shape) for each in (outcomes.win, outcomes.score)]
            tally = add_tallies(tally, {str(number): np.array(sums)})
        return tally


class Standing(NamedTuple):
    """By player count, character and seat, in half-widths of the fair band: 0 is a fair share."""

    wins: Floats
    """From win rates, on the probit scale, where the effects of changes roughly add up."""
    scores: Floats
    """From mean scores. It is rougher, but still moves when a character hardly ever wins."""
    share: Floats
    """Win rate over fair share."""
    noise: float
    """The standard error of `wins` near a fair share."""

    @classmethod
    def of(cls, matches: Sequence[Match], sums: Sequence[np.ndarray], band: float, seats: bool) -> "Standing":
        parts = [_standing(match, each, band, seats) for match, each in zip(matches, sums, strict=True)]
        wins, scores, share = (np.concatenate([part[field] for part in parts]) for field in range(3))
        return cls(wins, scores, share, max(part.noise for part in parts))


def _standing(match: Match, sums: np.ndarray, band: float, seats: bool) -> Standing:
    cast, players = len(match.all_characters), match.players
    rows = [*map(match.all_characters.index, match.characters), *range(cast, cast + players * seats)]
    win, score = sums.astype(float)[:, rows]
    games, fair = np.maximum(win[:, _N], 1), 1 / players
    rate = (win[:, _X] / WHOLE_WIN + fair) / (games + 1)  # never quite 0 or 1
    half_band = ndtri(fair_band(players, band)[1]) - ndtri(fair)
    mean = score[:, _X] / games
    own = slice(len(match.characters))
    spread = np.sqrt(max((score[:, _XX] / games - mean**2)[own].mean(), 1.0))
    return Standing(
        (ndtri(rate) - ndtri(fair)) / half_band,
        (mean - mean[own].mean()) / (_GAP_PER_PROBIT * spread * half_band),
        rate / fair,
        float(np.sqrt(fair * (1 - fair) / games.min()) / (fair * band)),
    )
