"""Training for as long as a change needs. docs/learner.md gives the method, and how well it does.

A short trial comes first. If its networks play no better than those it began with, the old ones play on, so
a change that does nothing shows exactly nothing. If they do, and that moves the balance, a course follows.
"""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.learning import USUAL_NETWORKS
from odyssey_sim.learning.networks import Networks, nearest_shipped
from odyssey_sim.runs.match import Match
from odyssey_sim.training.course import Course
from odyssey_sim.training.evidence import Judge
from odyssey_sim.training.plans import graduates, self_play, training_seed, usual_games
from odyssey_sim.training.trainer import Plan, Trainer

_TRIAL, _COURSE, _GANG = 0.25, 0.85, 0.4  # of the usual games
_GENTLE_RATE = 1.5e-3  # at the rate of a long course, a short one forgets more than it learns


def training_range(match: Match) -> tuple[int, int]:
    """The fewest and the most games that adapting to a table takes."""
    start = nearest_shipped(match.ruleset, match.players)
    if start and start.suit(match.ruleset, match.players):
        return 0, 0
    games = USUAL_NETWORKS * usual_games(match, start)
    return (int(_TRIAL * games), int((_TRIAL + _COURSE) * games)) if start else (games, games)


def trial_plans(match: Match, start: Networks) -> list[Plan]:
    return _stage(match, start, _TRIAL, 0)


def adapt(course: Course, match: Match, start: Networks, before: Match | None) -> Networks:
    """`before` is the table that `start` was adapted to, if it was."""
    label = f"training the learner for {match.label}"
    plans = trial_plans(match, start)
    table = replace(plans[0].matches[0], seed=training_seed(0, USUAL_NETWORKS))
    judge = Judge(course, table, start, f"{label}: a test")
    trainers = course.teach(plans, f"{label}: a trial")
    networks = graduates(trainers, 0)
    has_gained = judge.gain(networks) >= 1
    if _nears_a_new_prize(trainers, before) or (has_gained and judge.shift(networks) >= 1):
        trained = graduates(course.teach(_stage(match, networks, _COURSE, 1), label), 0)
        games = networks.provenance.games + trained.provenance.games
        networks = replace(trained, provenance=networks.provenance.model_copy(update={"games": games}))
        has_gained = has_gained or judge.gain(networks) >= 1
    return networks if has_gained else start


def gang_plans(match: Match, start: Networks, stop: float) -> list[Plan]:
    """Everyone plays to stop one character, who plays to win. `start` must suit the table."""
    return [replace(plan, quests=()) for plan in _stage(match, start, _GANG, 2, stop=stop)]


def _stage(match: Match, start: Networks, share: float, seed: int, **weights: float) -> list[Plan]:
    plans = self_play([match], share * usual_games(match, start), USUAL_NETWORKS, seed, start, **weights)
    return [replace(plan, rate=_GENTLE_RATE) for plan in plans]


def _nears_a_new_prize(trainers: Sequence[Trainer], before: Match | None) -> bool:
    """A distant reward pays only once the whole way to it is learnt, so a trial may show no gain."""
    known = {each.name: each.reward for each in before.syllabus.quests} if before else {}
    return any(
        each.reward > 2 * known.get(each.name, 0) for trainer in trainers for each in trainer.prizes_neared()
    )
