"""What played games say about whether networks need more training. Every figure follows from fixed seeds."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.bots.specs import BotMix
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.learning.networks import Networks
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import group_moments
from odyssey_sim.stats.intervals import Moments
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.training.course import Course
from odyssey_sim.training.trainer import Plan, Trainer

Floats = NDArray[np.float64]

_TESTED_SEATS = 16_000
# In standard deviations of a score. A tenth of one moves an even contest by about 3 points of win rate.
_TABLE_GAIN, _OWN_GAIN, _SHIFT = 0.04, 0.12, 0.125
_ROUGH = 3.0  # standard errors: in a large cast, no character has the games to show a gain that small
_EXPLORING_ITERATIONS = 4


def plays_alike(*plans: Plan) -> bool:
    """Whether learners that explore, and chase what the rules reward, get the same results under each."""
    first, *others = (Trainer(plan).explore(_EXPLORING_ITERATIONS) for plan in plans)
    return all(np.array_equal(first, each) for each in others)


@dataclass(frozen=True)
class TrialTask:
    """By character, and for the old networks and the new: `Moments` of what a seat plays for."""

    match: Match
    old: Networks
    new: Networks
    is_duel: bool
    """They share a table. Otherwise each has one of its own, on the same games."""

    def __call__(self, start: int, stop: int) -> Tally:
        match, games = self.match, np.arange(start, stop)
        bots = tuple(
            replace(match.bots.dealt[0], name=name, networks=networks)
            for name, networks in (("old", self.old), ("new", self.new))
        )
        tables = [BotMix(bots)] if self.is_duel else [BotMix((each,)) for each in bots]
        keys, values = [], []
        for side, table in enumerate(tables):
            outcomes = match.with_bots(table).play(games).outcomes
            total = outcomes.score.sum(axis=1, keepdims=True)
            lead = (
                0 * outcomes.score + total
                if match.mode.is_cooperative
                else match.players * outcomes.score - total
            )
            lead += np.rint(match.syllabus.ambition * match.players / WHOLE_WIN * outcomes.win).astype(int)
            keys.append(2 * outcomes.character + outcomes.bot + side)
            values.append(lead)
        return {"leads": group_moments(np.hstack(keys), np.hstack(values), (len(match.all_characters), 2))}


@dataclass(frozen=True)
class Judge:
    """Holds new networks against the old. Each figure is a multiple of the least that matters."""

    course: Course
    match: Match
    old: Networks
    label: str

    def gain(self, new: Networks) -> float:
        """How far they outplay the old ones, at the whole table or as one character."""
        gains, errors = self._differences(new, is_duel=not self.match.mode.is_cooperative)
        return float(max(gains.mean() / _TABLE_GAIN, *(gains / np.maximum(_OWN_GAIN, _ROUGH * errors))))

    def shift(self, new: Networks) -> float:
        """How far any character's standing moves once the whole table plays with them."""
        shifts, errors = self._differences(new, is_duel=False)
        return float((np.abs(shifts) / np.maximum(_SHIFT, _ROUGH * errors)).max())

    def _differences(self, new: Networks, *, is_duel: bool) -> tuple[Floats, Floats]:
        """By character, with their standard errors, in standard deviations of one game's result."""
        task = TrialTask(self.match, self.old, new, is_duel)
        sums = self.course.play(task, _TESTED_SEATS // self.match.players, self.label)["leads"]
        pairs = [(Moments.of(old), Moments.of(new)) for old, new in sums if min(old[0], new[0]) > 1]
        spread = sqrt(np.mean([each.variance_of_mean() * each.n for pair in pairs for each in pair])) or 1
        return (
            np.array([(after.mean() - before.mean()) / spread for before, after in pairs]),
            np.array([sqrt(1 / before.n + 1 / after.n) for before, after in pairs]),
        )
