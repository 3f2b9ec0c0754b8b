"""Training for as long as a change needs. docs/learner.md gives the method, and how well it does.

A short trial comes first, of one network and then of the rest. If they play no better than those they began
as, the old ones play on. If they do, and that moves the balance, a course follows.
"""

from dataclasses import replace

from odyssey_sim.learning import USUAL_NETWORKS
from odyssey_sim.learning.networks import Networks, nearest_shipped
from odyssey_sim.runs.match import Match
from odyssey_sim.training.course import Course
from odyssey_sim.training.evidence import Judge
from odyssey_sim.training.exploration import least_prize
from odyssey_sim.training.plans import graduates, self_play, training_seed, usual_games
from odyssey_sim.training.trainer import RATE, Plan

_TRIAL, _COURSE, _GANG = 0.25, 0.85, 0.4  # of the usual games
_GENTLE_RATE = 1.5e-3  # at the rate of a long course, a short one forgets more than it learns
_PROMISING = 0.5  # of the gain that matters, since one network's is rougher


def training_range(match: Match) -> tuple[int, int]:
    """The fewest and the most games that adapting to a table takes."""
    start = nearest_shipped(match.ruleset, match.players)
    if start and start.suit(match.ruleset, match.players):
        return 0, 0
    games = USUAL_NETWORKS * usual_games(match, start)
    return (
        (int(_TRIAL * games / USUAL_NETWORKS), int((_TRIAL + _COURSE) * games)) if start else (games, games)
    )


def trial_plans(match: Match, start: Networks) -> list[Plan]:
    return _stage(match, start, _TRIAL, 0)


def adapt(course: Course, match: Match, start: Networks, before: Match | None) -> Networks:
    """`before` is the table that `start` was adapted to, if it was."""
    label, plans = f"training the learner for {match.label}", trial_plans(match, start)
    table = replace(plans[0].matches[0], seed=training_seed(0, USUAL_NETWORKS))
    judge, prizes = Judge(course, table, start, f"{label}: a test"), _new_prizes(match, before)
    trainers = [] if prizes else course.teach(plans[:1], f"{label}: a first trial")
    if trainers and replace(judge, old=start.only(0)).gain(graduates(trainers, 0)) < _PROMISING:
        return start
    trainers += course.teach(plans[len(trainers) :], f"{label}: a trial")
    networks = graduates(trainers, 0)
    # A distant reward pays only once the whole way to it is learnt, so a trial may show no gain.
    is_near = any(each.name in prizes for trainer in trainers for each in trainer.prizes_neared())
    has_gained = not is_near and judge.gain(networks) >= 1
    if is_near or (has_gained and judge.shift(networks) >= 1):
        plans = _stage(match, networks, _COURSE, 1, RATE if is_near else _GENTLE_RATE)
        trained = graduates(course.teach(plans, label), 0)
        games = networks.provenance.games + trained.provenance.games
        networks = replace(trained, provenance=networks.provenance.model_copy(update={"games": games}))
        has_gained = has_gained or judge.gain(networks) >= 1
    return networks if has_gained else start


def gang_plans(match: Match, start: Networks, stop: float) -> list[Plan]:
    """Everyone plays to stop one character, who plays to win. `start` must suit the table."""
    return [replace(plan, quests=()) for plan in _stage(match, start, _GANG, 2, stop=stop)]


def _stage(
    match: Match, start: Networks, share: float, seed: int, rate: float = _GENTLE_RATE, **weights: float
) -> list[Plan]:
    plans = self_play([match], share * usual_games(match, start), USUAL_NETWORKS, seed, start, **weights)
    return [replace(plan, rate=rate) for plan in plans]


def _new_prizes(match: Match, before: Match | None) -> set[str]:
    known = {each.name: each.reward for each in before.syllabus.quests} if before else {}
    least = least_prize(match.syllabus.noise)
    return {
        each.name for each in match.syllabus.quests if each.reward > max(2 * known.get(each.name, 0), least)
    }
