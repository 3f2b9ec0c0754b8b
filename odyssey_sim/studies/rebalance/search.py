"""The search for a small change that balances a game. See docs/statistics.md.

Each round probes every parameter on a few games, fits a `Model`, and races the settings that it proposes.
Every race corrects the model.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot, inf, sqrt

import numpy as np

from odyssey_sim.bots.identity import digest
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.rebalance.choosing import Aims
from odyssey_sim.studies.rebalance.goals import GOAL, LIMIT
from odyssey_sim.studies.rebalance.model import Model, Sighting
from odyssey_sim.studies.rebalance.parameters import Point, cost_of, count_of
from odyssey_sim.studies.rebalance.standings import Scenario, Subject
from odyssey_sim.studies.rebalance.trials import Spent, Trial, Trials

_PRICES = {GOAL: 3.0, None: 10.0, LIMIT: 30.0}
# Sizes, as the noise that they leave in a standing.
_FAR_PROBE, _NEAR_PROBE, _HEATS, _FINAL = 1.2, 0.75, (0.6, 0.33, 0.19), 0.11
_WIDEST_PROBED = 0.1  # a wider band takes no rougher probes, since their errors add up over the changes
_PROBES_PER_BUDGET, _FINALS_PER_BUDGET = 6, 12
_MOST_FAR_ROUNDS, _MOST_SERIES, _ROUNDS_IN_A_SERIES = 4, 3, 3  # a learner adapts before each series
_FAR_CAUTIONS = (0.02, 0.1, 0.2)
_NEAR_CAUTIONS = (0.05, 0.2, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0)
_NEAR_SHARES = (0.45, 1.8)  # win rates within these multiples of the fair share are near
_FAR_SLACK, _NEAR_SLACK = 0.5, -0.2
_AIMS = (0.3, 0.75)
_ROOM = 5.0  # standard errors between the aim and the band's edge: the interval, and the luck of both seeds
_CHANCE = 2.0  # standard errors of a race, which the aim must allow
_LUCK = 1.25  # standard errors by which all of a candidate's misses may still turn out smaller
_PLAIN = 4.5  # standard errors at which a miss is known well enough
_BEND = 0.08  # of the largest standing: how far from a straight line the model may be out there
_WORTH_TRYING = 0.25  # the least saving in cost for which a balanced point is left


@dataclass
class Search:
    trials: Trials
    confirming: int
    """The games that will confirm the result, at each scenario."""
    readapt: Callable[[Ruleset, Sequence[Match]], Sequence[Match]] | None = None
    """Gives the scenarios' matches, with their learners adapted to these rules from where they are."""
    most_changes: float = inf
    """That count as new."""
    model: Model | None = None
    """The latest."""
    is_spent: bool = False
    _former_best: Point | None = None

    @property
    def origin(self) -> Point:
        return tuple(parameter.origin for parameter in self.trials.parameters)

    @property
    def least_budget(self) -> int:
        """It covers one round of probes and a few trials."""
        return self.trials.games(inf) * (len(self.trials.neighbours(self.origin)) + 8)

    @cached_property
    def subjects(self) -> list[Subject]:
        return [each for scenario in self.trials.scenarios for each in scenario.subjects()]

    @cached_property
    def aims(self) -> Aims:
        """Inside the band, to leave room for the confirmation, but no finer than a race can tell."""
        high = np.array([self._aim(each.scenario) for each in self.subjects])
        low = np.where([each.goal is None for each in self.subjects], -high, -inf)
        prices = [_PRICES[each.goal and each.goal.kind] * each.is_judged for each in self.subjects]
        return Aims(low, high, np.array(prices))

    @property
    def best_so_far(self) -> Point:
        """The cheapest balanced point tried, or else the closest."""
        return self._best() if self.trials.tried else self._former_best or self.origin

    def is_at_most_changes(self, point: Point) -> bool:
        return count_of(self.trials.parameters, point) >= self.most_changes

    def run(self) -> Point:
        point = self.origin
        try:
            self._glance(point)
            for _ in range(_MOST_FAR_ROUNDS):
                if self._is_near(self.trials.tried[point]):
                    break
                point, before = self._far_round(point), point
                if point == before:
                    break
            is_done = False
            for series in range(_MOST_SERIES):
                # Scouts can misjudge a rule, so the real players probe before the search gives up.
                if (is_done or series == _MOST_SERIES - 1) and not self._is_balanced(point):
                    is_done &= not self.trials.dismiss_scouts()
                if not self._adapt_to(point) and is_done:
                    break
                self._race(point)
                is_done = self._near_rounds()
                point = self._best()
        except Spent:
            self.is_spent = True
        return self.best_so_far

    def _adapt_to(self, point: Point) -> bool:
        """Whether the players changed, in which case all that was measured must be measured again."""
        if not self.readapt:
            return False
        seated = [each.match for each in self.trials.scenarios]
        adapted = self.readapt(self.trials.rules_at(point), seated)
        if has_changed := any(digest(a.bots) != digest(b.bots) for a, b in zip(seated, adapted, strict=True)):
            self._former_best = point
            self.trials.seat(adapted)
        return has_changed

    def _far_round(self, point: Point) -> Point:
        """Mean scores steer, since a character who hardly ever wins has no win rate to steer by."""
        tried = self.trials.tried
        self.model = probed = self._probe(point, _FAR_PROBE, tried[point].standing.scores)
        seen = [point]
        for caution in _FAR_CAUTIONS:
            model = probed.corrected([self._sighting(each, by_score=True) for each in seen])
            point = model.propose(point, self.aims.widened(_FAR_SLACK), caution, self.most_changes)
            if point in seen or not self._glance(point):
                break
            seen.append(point)
            if self._is_near(tried[point]):
                return point
        return min(seen, key=lambda each: self.aims.loss(tried[each].standing.scores))

    def _near_rounds(self) -> bool:
        """Whether more would gain nothing. Luck can spoil a round, so it takes two in a row to show that."""
        idle = 0
        for _ in range(_ROUNDS_IN_A_SERIES):
            best = self._sure_best()
            if self._is_balanced(best) and best == self.origin:
                return True
            self._near_round(best)
            has_gained = self._loss(self._sure_best()) < self._loss(best) - _WORTH_TRYING
            idle = 0 if has_gained else idle + 1
            if idle == 2 or self._is_settled(best):
                return True
        return False

    def _sure_best(self) -> Point:
        """The best of a few rough figures is mostly the luckiest, so it must hold in one more heat."""
        noise = max(_HEATS[1 + self._is_near(self.trials.tried[self._best()])], self._final)
        while self.trials.tried[self._best()].noise > noise:
            self.trials.race(self._best(), [noise], lambda trial: False)
        return self._best()

    def _is_settled(self, centre: Point) -> bool:
        """A round that began and ended balanced has had its look for something cheaper."""
        return self._is_balanced(centre) and self._is_balanced(self._best())

    def _near_round(self, centre: Point) -> None:
        """It starts boldly, since only a long move can drop a change. Each move is from the best so far."""
        tried, aims = self.trials.tried, self.aims.widened(_NEAR_SLACK)
        seen = [each for each in tried if each == centre or self._is_near(tried[each])]
        probed = self._probe(centre, _NEAR_PROBE, tried[centre].standing.wins)
        for caution in _NEAR_CAUTIONS:
            self.model = probed.corrected([self._sighting(each, by_score=False) for each in seen])
            best = self._sure_best()
            proposal = self.model.propose(best, aims, caution * len(self.trials.scenarios), self.most_changes)
            if self._is_balanced(best) and self._cost(proposal) > self._cost(best) - _WORTH_TRYING:
                return
            if proposal not in seen and self._race(proposal):
                seen.append(proposal)

    def _probe(self, centre: Point, noise: float, standing: np.ndarray) -> Model:
        points = len(self.trials.neighbours(centre)) + 1
        share = self.trials.probes_per_game
        noise *= min(_WIDEST_PROBED / min(each.band for each in self.trials.scenarios), 1)
        probes = self.trials.probe(centre, self._affordable(noise, _PROBES_PER_BUDGET * points / share))
        return Model.fit(self.trials.parameters, centre, standing, probes)

    def _sighting(self, point: Point, *, by_score: bool) -> Sighting:
        standing, noise, _ = self.trials.tried[point]
        values = standing.scores if by_score else standing.wins
        return Sighting(point, values, hypot(noise, _BEND * np.abs(values[self.aims.is_fairness]).max()))

    def _glance(self, point: Point) -> bool:
        return self.trials.race(point, [max(_HEATS[0], self._final)], lambda trial: False)

    def _race(self, point: Point) -> bool:
        """It goes on while it may be the best yet, and while more games would tell the model much."""
        others = [self._loss(each) for each in self.trials.tried if each != point]
        to_beat = max(min(others, default=inf) - self._cost(point), 0)

        def is_lost(trial: Trial) -> bool:
            least_loss = self.aims.widened(_LUCK * trial.noise).loss(trial.standing.exact)
            is_plain = (
                self.aims.misses(trial.standing.exact)[self.aims.is_fairness].max() > _PLAIN * trial.noise
            )
            return bool(least_loss > to_beat or is_plain)

        return self.trials.race(
            point, [*(each for each in _HEATS if each > self._final), self._final], is_lost
        )

    @cached_property
    def _final(self) -> float:
        """A race gains nothing from being finer than the confirmation."""
        finest = max(_FINAL, min(each.noise(self.confirming) for each in self.trials.scenarios))
        return self._affordable(finest, _FINALS_PER_BUDGET)

    def _affordable(self, noise: float, times: float) -> float:
        return noise * max(sqrt(self.trials.games(noise) * times / self.trials.budget), 1)

    def _aim(self, scenario: Scenario) -> float:
        aim = min(max(1 - _ROOM * scenario.noise(self.confirming), _AIMS[0]), _AIMS[1])
        return min(max(aim, _CHANCE * self._final), 1.0)

    def _is_near(self, trial: Trial) -> bool:
        players = np.array([each.scenario.match.players for each in self.subjects])
        shares = (trial.standing.figures * players)[self.aims.is_fairness]
        return bool(_NEAR_SHARES[0] < shares.min() and shares.max() < _NEAR_SHARES[1])

    def _cost(self, point: Point) -> float:
        return cost_of(self.trials.parameters, point)

    def _loss(self, point: Point) -> float:
        return self._cost(point) + self.aims.loss(self.trials.tried[point].standing.exact)

    def _is_balanced(self, point: Point) -> bool:
        trial = self.trials.tried[point]
        return trial.noise == self._final and not self.aims.loss(trial.standing.exact)

    def _best(self) -> Point:
        return min(self.trials.tried, key=lambda point: (not self._is_balanced(point), self._loss(point)))
