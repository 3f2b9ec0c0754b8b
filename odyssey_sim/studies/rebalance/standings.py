"""How far each character, seat and goal stands from where it should, on one scale.

The unit is half the width of the fair band. A fair share stands at 0, and the bound of a goal at 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import asin, ceil, copysign, sqrt
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.special import ndtri

from odyssey_sim.bots.specs import BotMix
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.ranking import scores_decide
from odyssey_sim.runs.tallies import group_moments
from odyssey_sim.stats.disagreement import chance_alone
from odyssey_sim.stats.intervals import Moments, fair_band
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.check.metrics import MetricsTask
from odyssey_sim.studies.rebalance.goals import Goal
from odyssey_sim.studies.rebalance.parameters import Floats

_GAP_PER_PROBIT = 1.2  # in standard deviations of a score: one's own luck and the best rival's together
_N, _X, _XX = (Moments._fields.index(name) for name in ("n", "x", "xx"))
_BATCHES = 8
_CLEAR = 2.0  # standard errors, below which a probe's effect counts as none
_FEWEST_GAMES = 48


class Stint(NamedTuple):
    match: Match
    start: int
    stop: int
    has_goals: bool
    by_score: bool = True


@dataclass(frozen=True)
class TrialsTask:
    """Several stints as one run. Each gives sums under its number, for the characters and then the seats."""

    stints: Sequence[Stint]

    @property
    def games(self) -> int:
        return sum(each.stop - each.start for each in self.stints)

    def __call__(self, start: int, stop: int) -> Tally:
        tally: Tally = {}
        ends = accumulate(each.stop - each.start for each in self.stints)
        for number, (stint, end) in enumerate(zip(self.stints, ends, strict=True)):
            shift = stint.stop - end
            first, last = max(start + shift, stint.start), min(stop + shift, stint.stop)
            if first < last:
                own = _played(stint._replace(start=first, stop=last))
                tally = add_tallies(tally, {f"{number}:{name}": sums for name, sums in own.items()})
        return tally

    def split(self, tally: Tally) -> list[Tally]:
        parts: list[Tally] = [{} for _ in self.stints]
        for key, sums in tally.items():
            number, _, name = key.partition(":")
            parts[int(number)][name] = np.asarray(sums)
        return parts


def _played(stint: Stint) -> Tally:
    match, start, stop, has_goals, by_score = stint
    games = np.arange(start, stop)
    if not has_goals:
        return _sums(match, games % _BATCHES, match.play(games).outcomes, by_score)
    outcomes, tally = MetricsTask(match).play(start, stop)
    return chance_alone(tally) | _sums(match, games % _BATCHES, outcomes, by_score)


def _sums(match: Match, batches: np.ndarray, outcomes: Outcomes, by_score: bool) -> Tally:
    cast, scores = len(match.all_characters), outcomes.score if by_score else outcomes.win
    rows = cast + match.players
    seats = np.broadcast_to(cast + np.arange(match.players), outcomes.character.shape)
    keys = np.hstack([outcomes.character, seats])
    return {
        "wins": group_moments(keys, np.tile(outcomes.win, 2), (rows,)),
        "batches": group_moments(keys + rows * batches[:, np.newaxis], np.tile(scores, 2), (_BATCHES, rows)),
    }


class Standing(NamedTuple):
    wins: Floats
    """From win rates, on the probit scale, where the effects of changes roughly add up."""
    scores: Floats
    """From mean scores. It is rougher, but still moves when a character hardly ever wins."""
    exact: Floats
    """From win rates as they are, so that 1 is the band's edge on both sides."""
    figures: Floats
    """The win rates and metrics themselves."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Subject(NamedTuple):
    """One entry of a standing."""

    scenario: "Scenario"
    name: str
    goal: Goal | None = None
    is_judged: bool = True


@dataclass(frozen=True)
class Scenario:
    """One player count and level of skill at which every candidate is judged."""

    match: Match
    band: float
    seats: bool
    goals: Sequence[Goal] = ()
    judged: Sequence[str] = ()
    """The characters that must be fair, if not all."""
    scouts: BotMix | None = None
    """Quicker bots, which play the probes in place of the match's own."""

    def subjects(self) -> Iterator[Subject]:
        seats = [f"seat {seat + 1}" for seat in range(self.match.players * self.seats)]
        for name in self.match.characters:
            yield Subject(self, name, is_judged=not self.judged or name in self.judged)
        yield from (Subject(self, name) for name in seats)
        yield from (Subject(self, each.metric.name, each) for each in self.goals)

    @property
    def keys(self) -> tuple[str, ...]:
        """By which its win rates are judged."""
        return ("character", "seat")[: 1 + self.seats] if self.match.mode.has_characters else ("seat",)

    def rates(self, cell: Cell) -> list[Rate]:
        """Those that are judged."""
        rows = [row for key in self.keys for row in cell.rates(key)]
        return [row for row in rows if not (self.judged and row.character) or row.character in self.judged]

    def noise(self, games: int) -> float:
        """The standard error of a character's standing, near a fair share."""
        players = self.match.players
        return sqrt((players - 1) * len(self.match.characters) / (players * games)) / self.band

    def games(self, noise: float) -> int:
        return max(ceil((self.noise(1) / noise) ** 2), _FEWEST_GAMES)

    def standing(self, match: Match, tally: Tally) -> Standing:
        wins, fair = tally["wins"][self._rows].astype(float), 1 / match.players
        rate = (wins[:, _X] / WHOLE_WIN + fair) / (wins[:, _N] + 1)  # never quite 0 or 1
        means = _means(tally["batches"].sum(axis=0)[self._rows])
        fairness = Standing(
            (ndtri(rate) - ndtri(fair)) / self._half_band,
            self._centred(means) / self._score_unit(tally),
            (rate / fair - 1) / self.band,
            rate,
        )
        figures, places, _ = self._goals(match, tally)
        return Standing.joined([fairness, Standing(places, places, places, figures)])

    def effect(self, before: tuple[Match, Tally], after: tuple[Match, Tally]) -> tuple[Floats, Floats]:
        """What a change adds to the standing, and its error, from the same few games with and without it.

        Scores show that far sooner than wins do. Most changes touch one or two rows, so what chance could
        explain is dropped: it would add up over many rules.
        """
        old, new = (tally["batches"][:, self._rows] for _, tally in (before, after))
        change = _means(new.sum(axis=0)) - _means(old.sum(axis=0))
        by_batch = self._centred(_means(new) - _means(old), np.median)
        error = np.sqrt(self._pooled(by_batch.var(axis=0, ddof=1)) / _BATCHES)
        unit = self._score_unit(before[1])
        fairness = self._centred(_cleared(self._centred(change, np.median), error)) / unit
        (_, was, old_error), (_, now, new_error) = (self._goals(*each) for each in (before, after))
        goal_error = np.hypot(old_error, new_error) / 2  # the games are paired
        return np.hstack([fairness, _cleared(now - was, goal_error)]), np.hstack([error / unit, goal_error])

    @cached_property
    def by_score(self) -> bool:
        """Otherwise wins stand in for the scores."""
        return scores_decide(self.match)

    @cached_property
    def _rows(self) -> list[int]:
        match, cast = self.match, len(self.match.all_characters)
        seats = range(cast, cast + match.players * self.seats)
        return [*map(match.all_characters.index, match.characters), *seats]

    @cached_property
    def _half_band(self) -> float:
        players = self.match.players
        return float(ndtri(min(fair_band(players, self.band)[1], 0.999)) - ndtri(1 / players))

    def _score_unit(self, tally: Tally) -> float:
        if not self.by_score:
            return WHOLE_WIN * self.band / self.match.players
        sums = tally["batches"].sum(axis=0)[self._rows[: len(self.match.characters)]].astype(float)
        variance = (sums[:, _XX] / np.maximum(sums[:, _N], 1) - _means(sums) ** 2).mean()
        return _GAP_PER_PROBIT * sqrt(max(variance, 1.0)) * self._half_band

    def _groups(self, values: Floats) -> list[Floats]:
        return [each for each in np.split(values, [len(self.match.characters)], axis=-1) if each.shape[-1]]

    def _centred(self, values: Floats, middle: Any = np.mean) -> Floats:
        """Characters among themselves, and seats among themselves."""
        return np.hstack([each - middle(each, axis=-1, keepdims=True) for each in self._groups(values)])

    def _pooled(self, variances: Floats) -> Floats:
        """A few batches give a rough variance, so none is taken to be below its group's."""
        return np.hstack([np.maximum(each, np.median(each)) for each in self._groups(variances)])

    def _goals(self, match: Match, tally: Tally) -> tuple[Floats, Floats, Floats]:
        """Their figures, their standings and the errors of those."""
        cell, rows = Cell(match, tally, self.band), []
        for goal in self.goals:
            value, low, high, _ = goal.metric.read(cell, 1) or (0.0, 0.0, 0.0, 0.0)
            ends = [self._place(goal, each) for each in (low, high) if np.isfinite(each)] or [0.0]
            rows.append((value, self._place(goal, value), np.ptp(ends) / 4))
        figures, places, errors = np.array(rows, float).reshape(-1, 3).T
        return figures, places, errors

    def _place(self, goal: Goal, value: float) -> float:
        """A rate goes by its angle, which is about as noisy as a win rate at any size."""
        if goal.metric.is_rate:
            gap = (_angle(value) - _angle(goal.bound)) * self.noise(1)
        else:
            gap = (value - goal.bound) / (max(abs(goal.bound), 1) * self.band / 4)
        return 1 - gap if goal.is_floor else 1 + gap


def _means(sums: np.ndarray) -> Floats:
    return np.asarray(sums[..., _X] / np.maximum(sums[..., _N], 1), float)


def _angle(rate: float) -> float:
    return copysign(2 * asin(sqrt(min(abs(rate), 1))), rate)


def _cleared(change: Floats, error: Floats) -> Floats:
    """Small ones become 0, and large ones stay almost whole."""
    kept = 1 - (_CLEAR * error / np.where(change, change, 1)) ** 4
    return np.asarray(change * kept.clip(0, 1))
