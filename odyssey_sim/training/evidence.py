"""What played games say about whether networks need more training. Every figure follows from fixed seeds."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from odyssey_sim.matches.bot_specs import BotMix
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.networks import Networks
from odyssey_sim.matches.tallies import group_moments
from odyssey_sim.stats.intervals import Moments
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.training.course import Course
from odyssey_sim.training.pupil import Plan, Pupil

_DUEL_SEATS = 16_000
# Gains worth having, in standard deviations of a score. One of 0.1 moves an even contest by about 3 points.
_TABLE_GAIN, _OWN_GAIN = 0.04, 0.12
_ROUGH = 3.0  # standard errors: in a large cast, no character has the games to show a gain that small
_EXPLORING_LESSONS = 4


def plays_alike(*plans: Plan) -> bool:
    """Whether learners that explore, and chase what the rules reward, get the same results under each."""
    first, *others = (Pupil(plan).explore(_EXPLORING_LESSONS) for plan in plans)
    return all(np.array_equal(first, each) for each in others)


@dataclass(frozen=True)
class DuelTask:
    """By character, and for the old networks and the new: `Moments` of what a seat plays for."""

    match: Match
    old: Networks
    new: Networks

    def __call__(self, start: int, stop: int) -> Tally:
        match, games = self.match, np.arange(start, stop)
        old, new = (
            replace(match.bots.dealt[0], name=name, networks=networks)
            for name, networks in (("old", self.old), ("new", self.new))
        )
        if match.mode.is_cooperative:  # a team stands or falls together, so each has a table of its own
            tables = [match.with_bots(BotMix((each,))).play(games).outcomes for each in (old, new)]
            keys = np.hstack([np.full((len(games), 1), side) for side in range(2)])
            values = np.hstack([each.score.sum(axis=1, keepdims=True) for each in tables])
        else:
            mixed = match.with_bots(BotMix((old, new))).play(games).outcomes
            keys = 2 * mixed.character + mixed.bot
            values = match.players * mixed.score - mixed.score.sum(axis=1, keepdims=True)
        return {"standings": group_moments(keys, values, (len(match.all_characters), 2))}


def gain(course: Course, match: Match, old: Networks, new: Networks, label: str) -> float:
    """How far the new networks outplay the old, for the table or for one character. From 1 on, it matters."""
    sums = course.play(DuelTask(match, old, new), _DUEL_SEATS // match.players, label)["standings"]
    pairs = [
        pair
        for pair in ([Moments.of(side) for side in row] for row in sums)
        if min(each.games for each in pair) > 1
    ]
    spread = sqrt(np.mean([side.variance_of_mean() * side.n for pair in pairs for side in pair]))
    if not spread:
        return float(any(after.mean() > before.mean() for before, after in pairs))
    gains = np.array([(after.mean() - before.mean()) / spread for before, after in pairs])
    errors = np.array([sqrt(1 / before.n + 1 / after.n) for before, after in pairs])
    return float(max(gains.mean() / _TABLE_GAIN, *(gains / np.maximum(_OWN_GAIN, _ROUGH * errors))))
