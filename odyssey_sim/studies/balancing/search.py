"""The search for a small change that balances a game. See docs/statistics.md.

Each round probes every dial on the same games, fits a `Model`, and then tries the settings that it proposes,
ever more cautiously, each time from what was last measured. Sizes follow from a budget of games.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.rulesets import Ruleset
from odyssey_sim.matches.match import Match
from odyssey_sim.studies.balancing.dials import Dial, Point, cost_of, settings_at
from odyssey_sim.studies.balancing.model import MISS_COST, Model, miss
from odyssey_sim.studies.balancing.standings import Standing, TrialsTask
from odyssey_sim.workers.runner import Runner

# Shares of the budget. Far from balance, scores steer, and few games measure them well enough.
_FAR_PROBES, _NEAR_PROBES, _FAR_TRIAL, _NEAR_TRIAL = 0.035, 0.16, 1 / 400, 1 / 70
_FEWEST_GAMES = 60
_MOST_FAR_ROUNDS = 4
_FAR_CAUTIONS = (0.02, 0.2)
_NEAR_CAUTIONS = (0.05, 0.3, 0.8, 1.5, 1.5, 2.5)
_NEAR_SHARES = (0.55, 1.6)  # win rates within these multiples of the fair share are near
_FAR_AIM = 1.5
_WORTH_TRYING = 0.25  # the least saving in cost for which a balanced point is left


class _Spent(Exception):
    """The budget does not cover the next step."""


@dataclass
class Search:
    runner: Runner
    start: Ruleset
    matches: Sequence[Match]
    """One for each player count, with those rules."""
    dials: Sequence[Dial]
    band: float
    seats: bool
    budget: int
    aim: float
    """The part of the band that counts as balanced here, leaving room for the confirmation's interval."""
    played: int = 0
    tried: dict[Point, Standing] = field(default_factory=dict)
    _sizes: dict[Point, int] = field(default_factory=dict)

    @property
    def least_budget(self) -> int:
        """It covers one round of probes and a few trials."""
        return _FEWEST_GAMES * len(self.matches) * (2 * len(self.dials) + 8)

    def run(self) -> Point:
        """The cheapest balanced point tried, or else the closest."""
        point = tuple(dial.origin for dial in self.dials)
        with suppress(_Spent):
            self._try(point, _FAR_TRIAL)
            for _ in range(_MOST_FAR_ROUNDS):
                if self._is_near(point):
                    break
                point = self._far_round(point)
            self._try(point, _NEAR_TRIAL)
            while not (self._is_balanced(point) and cost_of(self.dials, point) == 0):
                known = len(self.tried)
                point = self._near_round(point)
                if len(self.tried) == known:
                    break
        return self._best()

    def _far_round(self, point: Point) -> Point:
        model = self._probe(point, _FAR_PROBES, by_score=True)
        for caution in _FAR_CAUTIONS:
            proposal = model.propose(point, self.tried[point].scores, _FAR_AIM, caution)
            if self._try(proposal, _FAR_TRIAL):
                point = proposal
        return point

    def _near_round(self, point: Point) -> Point:
        """Every attempt starts boldly, since only a long move can drop a change. Gives the best point yet."""
        model = self._probe(point, _NEAR_PROBES, by_score=False)
        for caution in _NEAR_CAUTIONS:
            proposal = model.propose(point, self.tried[point].wins, 0.8 * self._aim_at(point), caution)
            best = self._best()
            if self._is_balanced(best) and (
                cost_of(self.dials, proposal) > cost_of(self.dials, best) - _WORTH_TRYING
            ):
                break
            if self._try(proposal, _NEAR_TRIAL):
                point = proposal
        return self._best()

    def _is_near(self, point: Point) -> bool:
        share = self.tried[point].share
        return bool(_NEAR_SHARES[0] < share.min() and share.max() < _NEAR_SHARES[1])

    def _miss(self, point: Point) -> float:
        return float(miss((self.tried[point].share - 1) / self.band, self._aim_at(point)))

    def _aim_at(self, point: Point) -> float:
        """A small trial cannot show a narrow aim to be missed, and changes made for that would fit luck."""
        return min(max(self.aim, 2 * self.tried[point].noise), 1.0)

    def _is_balanced(self, point: Point) -> bool:
        return self._miss(point) == 0

    def _best(self) -> Point:
        def rank(point: Point) -> tuple[bool, float]:
            is_sure = self._is_balanced(point) and self._sizes[point] == max(self._sizes.values())
            return not is_sure, cost_of(self.dials, point) + MISS_COST * self._miss(point)

        return min(self.tried, key=rank)

    def _try(self, point: Point, share: float) -> bool:
        """False if the rules do not allow it."""
        games = self._games(share, 1)
        if self._sizes.get(point, 0) < games:
            for standing in self._measure([point], games, "trying a candidate").values():
                self.tried[point], self._sizes[point] = standing, games
        return point in self.tried

    def _probe(self, centre: Point, share: float, *, by_score: bool) -> Model:
        points = [
            {at: (*centre[:number], at, *centre[number + 1 :]) for at in (here, *dial.probes(here))}
            for number, (dial, here) in enumerate(zip(self.dials, centre, strict=True))
        ]
        distinct = list(dict.fromkeys(point for each in points for point in each.values()))
        games = self._games(share, len(distinct))
        measured = self._measure(distinct, games, f"probing {len(self.dials)} rules")
        readings = {point: each.scores if by_score else each.wins for point, each in measured.items()}
        probes = [{at: readings[point] for at, point in each.items() if point in readings} for each in points]
        return Model.fit(self.dials, centre, probes, measured[centre].noise / (sqrt(5) if by_score else 1))

    def _games(self, share: float, points: int) -> int:
        """For each point and player count. A probe gains nothing from being larger than a trial."""
        return max(int(self.budget * min(share / points, _NEAR_TRIAL) / len(self.matches)), _FEWEST_GAMES)

    def _measure(self, points: list[Point], games: int, label: str) -> dict[Point, Standing]:
        allowed: dict[Point, list[Match]] = {}
        for point in points:
            with suppress(InputError):  # values that are fine one by one may not be together
                ruleset = self.start.with_settings(settings_at(self.dials, point))
                allowed[point] = [match.with_rules(ruleset) for match in self.matches]
        matches = [match for each in allowed.values() for match in each]
        if self.played + games * len(matches) > self.budget:
            raise _Spent
        label = f"search, {self.played / self.budget:.0%} of the budget used: {label}"
        tally = self.runner.run(TrialsTask(matches, games), games * len(matches), label=label)
        self.played += games * len(matches)
        sums = iter(np.asarray(tally[str(number)]) for number in range(len(matches)))
        return {
            point: Standing.of(each, [next(sums) for _ in each], self.band, self.seats)
            for point, each in allowed.items()
        }
