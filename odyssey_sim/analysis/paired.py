"""Several matches played on the same seeds, so that luck cancels out of their differences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from odyssey_sim.analysis.intervals import Estimate, t_interval
from odyssey_sim.analysis.tallies import tally_outcomes
from odyssey_sim.runtime.match import Integers, Match, Outcomes
from odyssey_sim.runtime.runner import Tally
from odyssey_sim.runtime.sitting import WHOLE_WIN


@dataclass(frozen=True)
class PairedTask:
    """Gives each match's own tally (see `arm`), and the cross moments that `difference` needs."""

    matches: Sequence[Match]
    characters: Sequence[str]

    def __call__(self, start: int, stop: int) -> Tally:
        tally: Tally = {}
        columns = []
        for number, match in enumerate(self.matches):
            outcomes = match.play(np.arange(start, stop)).outcomes
            tally |= {f"{number}/{name}": sums for name, sums in tally_outcomes(match, outcomes).items()}
            columns.append(self._by_character(match, outcomes))
        # By character: [appearances, win credit, score] of each match, against those of each match.
        per_game = np.concatenate(columns, axis=2).transpose(1, 0, 2)
        tally["products"] = np.einsum("cgi,cgj->cij", per_game, per_game)
        tally["sums"] = per_game.sum(axis=1)
        tally["games"] = np.array(stop - start)
        return tally

    def _by_character(self, match: Match, outcomes: Outcomes) -> Integers:
        """By game and character: appearances, win credit and score."""
        unlisted = len(self.characters)
        place = np.array(
            [self.characters.index(c) if c in self.characters else unlisted for c in match.all_characters]
        )
        values = np.zeros((len(outcomes.win), unlisted + 1, 3), np.int64)
        games = np.arange(len(outcomes.win))[:, np.newaxis]
        values[games, place[outcomes.character]] = np.dstack(
            [np.ones_like(outcomes.win), outcomes.win, outcomes.score]
        )
        return values[:, :unlisted]

    def arm(self, tally: Tally, number: int) -> Tally:
        """One match's part, for a `Cell`."""
        prefix = f"{number}/"
        return {name.removeprefix(prefix): sums for name, sums in tally.items() if name.startswith(prefix)}

    def difference(
        self,
        tally: Tally,
        character: str,
        changed: int,
        base: int,
        simultaneous: int = 1,
        *,
        score: bool = False,
    ) -> Estimate | None:
        """A character's win rate (or mean score) in one match minus another; None if either never has it."""
        place, games = self.characters.index(character), int(tally["games"])
        sums, products = tally["sums"][place].astype(object), tally["products"][place].astype(object)
        offset, scale = (2, 1) if score else (1, WHOLE_WIN)
        (n1, x1), (n0, x0) = ((sums[3 * arm], sums[3 * arm + offset]) for arm in (changed, base))
        if n1 == 0 or n0 == 0:
            return None
        # The linearised difference of two ratios, times (n1 * n0)**2, which keeps it in exact integers.
        slope = np.zeros(len(sums), object)
        slope[[3 * changed, 3 * changed + offset]] += np.array([-x1 * n0**2, n1 * n0**2], object)
        slope[[3 * base, 3 * base + offset]] -= np.array([-x0 * n1**2, n0 * n1**2], object)
        variance = (slope @ products @ slope) * games / (max(games - 1, 1) * (n1 * n0) ** 4 * scale**2)
        return t_interval((x1 * n0 - x0 * n1) / (n1 * n0 * scale), variance, min(n1, n0), simultaneous)
