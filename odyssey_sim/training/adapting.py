"""Training for as long as a change needs. docs/learner.md gives the method, and how well it does.

A short trial comes first, of one network and then of the rest. If they play no better than those they began
as, the old ones play on. If they do, and that moves the balance, a course follows.
"""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.learning import USUAL_NETWORKS
from odyssey_sim.learning.networks import Networks, nearest_shipped
from odyssey_sim.runs.match import Match
from odyssey_sim.training.course import Course
from odyssey_sim.training.evidence import Judge
from odyssey_sim.training.exploration import least_prize
from odyssey_sim.training.plans import graduates, self_play, training_seed, usual_games
from odyssey_sim.training.trainer import RATE, Plan, Trainer

_TRIAL, _COURSE, _PRIZE_COURSE, _GANG = 0.25, 0.6, 0.85, 0.4  # of the usual games
# With large steps and much chasing, a short course forgets more than it learns. Only a prize is worth that.
_GENTLE_RATE, _GENTLE_HASTE = 1.5e-3, 1 / 3
_PROMISING = 0.5  # of the gain that matters, since one network's is rougher


def training_range(match: Match) -> tuple[int, int]:
    """The fewest and the most games that adapting to a table takes."""
    start = nearest_shipped(match.ruleset, match.players)
    if start and start.suit(match.ruleset, match.players):
        return 0, 0
    games = USUAL_NETWORKS * usual_games(match, start)
    return (
        (int(_TRIAL * games / USUAL_NETWORKS), int((_TRIAL + _PRIZE_COURSE) * games))
        if start
        else (games, games)
    )


def trial_plans(match: Match, start: Networks) -> list[Plan]:
    """They explore as much as any."""
    return _stage(match, start, _TRIAL, 0)


def adapt(course: Course, match: Match, start: Networks, before: Match | None) -> Networks:
    """`before` is the table that `start` was adapted to, if it was."""
    label, plans = f"training the learner for {match.label}", trial_plans(match, start)
    table = replace(plans[0].matches[0], seed=training_seed(0, USUAL_NETWORKS))
    judge, prizes = Judge(course, table, start, f"{label}: a test"), new_prizes(match, before)
    # A distant reward pays only once the whole way to it is learnt, so a trial may show no gain.
    trainers = course.teach(plans, f"{label}: a trial of its prizes") if prizes else []
    if any(each.name in prizes for trainer in trainers for each in trainer.prizes_neared()):
        tried = graduates(trainers, 0)
        bold = [replace(each, rate=RATE) for each in _stage(match, tried, _PRIZE_COURSE, 1)]
        if judge.gain(trained := _after(tried, course.teach(bold, label))) >= 1:
            return trained
    first, *others = _gently(plans)
    trainers = course.teach([first], f"{label}: a first trial")
    if replace(judge, old=start.only(0)).gain(graduates(trainers, 0)) < _PROMISING:
        return start
    tried = graduates(trainers + course.teach(others, f"{label}: a trial"), 0)
    if judge.gain(tried) < 1:
        return start
    if judge.shift(tried) < 1:
        return tried
    return _after(tried, course.teach(_gently(_stage(match, tried, _COURSE, 1)), label))


def fixed_plans(
    matches: Sequence[Match], games: float, count: int, seed: int, start: Networks | None
) -> list[Plan]:
    """For a course whose length the user has set."""
    plans = self_play(matches, games, count, seed, start)
    return _gently(plans) if start and not new_prizes(matches[-1]) else plans


def gang_plans(match: Match, start: Networks, stop: float) -> list[Plan]:
    """Everyone plays to stop one character, who plays to win. `start` must suit the table."""
    return [replace(plan, quests=()) for plan in _stage(match, start, _GANG, 2, stop=stop)]


def _stage(match: Match, start: Networks, share: float, seed: int, **weights: float) -> list[Plan]:
    plans = self_play([match], share * usual_games(match, start), USUAL_NETWORKS, seed, start, **weights)
    return [replace(plan, rate=_GENTLE_RATE) for plan in plans]


def _gently(plans: Sequence[Plan]) -> list[Plan]:
    return [replace(plan, most_haste=_GENTLE_HASTE) for plan in plans]


def _after(tried: Networks, trainers: Sequence[Trainer]) -> Networks:
    """A course's networks, with their trial's games counted."""
    trained = graduates(trainers, 0)
    games = tried.provenance.games + trained.provenance.games
    return replace(trained, provenance=tried.provenance.model_copy(update={"games": games}))


def new_prizes(match: Match, before: Match | None = None) -> set[str]:
    known = {each.name: each.reward for each in before.syllabus.quests} if before else {}
    least = least_prize(match.syllabus.noise)
    return {
        each.name for each in match.syllabus.quests if each.reward > max(2 * known.get(each.name, 0), least)
    }
