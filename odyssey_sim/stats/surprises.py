"""Which characters and seats did better or worse in real games than in simulated ones, by more than chance.

Each real game comes with replicas: simulated games of the same line-up. The gaps are fitted by least squares,
weighted by the replicas' covariance, with a fixed effect for each person. Made-up logs, each with one replica
of every game, show how far the most extreme of all the gaps strays by chance. See docs/playtests.md.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import orth
from scipy.special import softmax

from odyssey_sim.stats.intervals import Estimate

Floats = NDArray[np.float64]

FEWEST_GAMES = 5
"""With fewer, one odd evening would decide, so a gap is not called surprising."""

_LOGS, _AT_ONCE = 10_000, 1000
_NOTHING = 1e-7
_TRUST = 2  # the replicas' spread counts for this many degrees of freedom beside the log's own
_SKILL_VARIANCE = 4.0  # of a person's log odds: it keeps the fit finite for one who wins every game
_NEWTON_STEPS = 12
_TAILS = 8  # the degrees of freedom of a score's distribution, so that one typing error decides nothing


class Sample(NamedTuple):
    """One real game. Its columns are the players who have a score, or all of them for wins."""

    outcomes: Floats
    """The first row is the real game's, and the others are its replicas'."""
    design: Floats
    """By player, 1 for each subject that it is, and then for each person that it is."""


class Gap(NamedTuple):
    estimate: Estimate | None
    """In score or in log odds. None if it cannot be told from the people's own skill, or from another gap."""
    is_surprising: bool
    information: float
    """One over the estimate's variance."""


class Verdicts(NamedTuple):
    gaps: list[Gap]
    scale: float
    """The variance of the real scores, as a multiple of the replicas'."""


class _Whitened(NamedTuple):
    """So that, if the replicas are right, each row's residuals are independent, with variance 1."""

    residuals: Floats
    design: Floats
    weights: Floats


def find_gaps(
    samples: Sequence[Sample], subjects: int, risk: float, *, are_wins: bool, known: Collection[int] = ()
) -> Verdicts:
    """If the replicas are right, any gap at all is called surprising with a chance of `risk`.

    The most extreme gap is judged first, and the others after allowing for it, as for those in `known`.
    So the rivals of a strong character are not called weak.
    """
    gaps, found, scale = [Gap(None, False, 0.0)] * subjects, list(known), 1.0
    while samples:
        allowed = [*found, *range(subjects, samples[0].design.shape[1])]
        games = _wins(samples, allowed) if are_wins else list(map(_scores, samples))
        others = [each for each in range(subjects) if each not in found]
        is_common = sum(each.design[:, others].sum(axis=0) for each in samples) >= FEWEST_GAMES
        judged, worst, scale = _judge(games, others, allowed, risk, is_common, is_scaled=not are_wins)
        for subject, gap in zip(others, judged, strict=True):
            gaps[subject] = gap
        if worst is None:
            break
        found.append(others[worst])
    return Verdicts(gaps, scale)


def _judge(
    games: list[_Whitened],
    subjects: list[int],
    allowed: list[int],
    risk: float,
    is_common: Any,
    *,
    is_scaled: bool,
) -> tuple[list[Gap], int | None, float]:
    """The gaps, the place of the most extreme if it is surprising, and the scale."""
    design = np.concatenate([each.design for each in games])
    gaps = [Gap(None, False, 0.0)] * len(subjects)
    if not design.size:
        return gaps, None, 1.0
    nuisance = orth(design[:, allowed]) if allowed else design[:, :0]
    own = design[:, subjects] - nuisance @ (nuisance.T @ design[:, subjects])
    lengths = np.linalg.norm(own, axis=0)
    if not len(testable := np.flatnonzero(lengths**2 > _NOTHING)):
        return gaps, None, 1.0
    axes = own[:, testable] / lengths[testable]

    def statistics(logs: Floats) -> tuple[Floats, Floats]:
        """By log and subject: t, and the variance by which it was divided."""
        along = logs @ axes
        left = (logs**2).sum(axis=1) - ((logs @ nuisance) ** 2).sum(axis=1)
        freedom = len(design) - nuisance.shape[1] - 1
        variance = (left[:, np.newaxis] - along**2 + _TRUST) / (freedom + _TRUST)
        variance = variance if is_scaled else np.ones_like(along)
        return along / np.sqrt(variance), variance

    (real,), (variances,) = statistics(np.concatenate([each.residuals[0] for each in games])[np.newaxis])
    dice = np.random.default_rng(0)
    made_up = np.concatenate([statistics(_made_up(games, dice))[0] for _ in range(_LOGS // _AT_ONCE)])
    every = np.vstack([real, made_up]).round(9)
    ordered = np.sort(every, axis=0)
    ranks = np.column_stack(list(map(_as_extreme, every.T, ordered.T)))
    limit = int(
        np.sort(ranks.min(axis=1))[int(risk * len(every))]
    )  # fewer as extreme than this is a surprise
    ranks[0, ~is_common[testable]] = len(every)
    worst = min(range(len(testable)), key=lambda at: (ranks[0, at], -abs(real[at])))
    for at, place in enumerate(testable):
        error = np.sqrt(variances[at]) / lengths[place]
        value, low, high = (
            float((real[at] - each) * error) for each in (0, *ordered[[-limit, limit - 1], at])
        )
        is_surprising = bool(at == worst and ranks[0, at] < limit)
        gaps[place] = Gap(Estimate(value, low, high, float(error)), is_surprising, float(error**-2))
    return gaps, int(testable[worst]) if ranks[0, worst] < limit else None, float(np.median(variances))


def _as_extreme(values: Floats, ordered: Floats) -> NDArray[np.intp]:
    """For each value, how many are as far out on its side. A rare winner's luck is far from symmetric."""
    return np.minimum(ordered.searchsorted(values, "right"), len(values) - ordered.searchsorted(values))


def _made_up(games: list[_Whitened], dice: np.random.Generator) -> Floats:
    """The real game is among those drawn from, which keeps the test exact with few replicas."""
    drawn = (each.weights.cumsum()[:-1].searchsorted(dice.random(_AT_ONCE)) for each in games)
    return np.hstack([each.residuals[rows] for each, rows in zip(games, drawn, strict=True)])


def _scores(sample: Sample) -> _Whitened:
    """Against the table's mean, since a group's general level says nothing of balance."""
    leads = sample.outcomes - sample.outcomes.mean(axis=1, keepdims=True)
    weights = np.full(len(leads), 1 / len(leads))
    residuals, spreads, axes = _principal(leads, weights)
    return _Whitened(residuals @ axes / spreads, (axes / spreads).T @ sample.design, weights)


def _wins(samples: Sequence[Sample], allowed: list[int]) -> list[_Whitened]:
    """A strong person changes everyone's chances, so the replicas are weighted to fit the people's wins."""
    winners = [each.outcomes @ each.design[:, allowed] for each in samples]
    skills = np.zeros(len(allowed))
    for _ in range(_NEWTON_STEPS if allowed else 0):
        slope, curvature = -skills / _SKILL_VARIANCE, np.eye(len(allowed)) / _SKILL_VARIANCE
        for each in winners:
            weights = softmax(each @ skills)
            residuals = each - weights @ each
            slope, curvature = slope + residuals[0], curvature + residuals.T * weights @ residuals
        skills += np.linalg.solve(curvature, slope).clip(-1, 1)
    games = []
    for sample, each in zip(samples, winners, strict=True):
        weights = softmax(each @ skills)
        residuals, spreads, axes = _principal(sample.outcomes, weights)
        games.append(_Whitened(residuals @ axes / spreads, (axes * spreads).T @ sample.design, weights))
    return games


def _principal(outcomes: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """The residuals, and the deviations and axes of their covariance, without those that never vary."""
    residuals = outcomes - weights @ outcomes
    variances, axes = np.linalg.eigh(residuals.T * weights @ residuals)
    varies = variances > _NOTHING
    return residuals, np.sqrt(variances[varies]), axes[:, varies]


def score_likelihood(outcomes: Floats) -> float:
    """Of the first row under the others, in logs and up to a constant. Here the general level counts."""
    real, replicas = outcomes[0], outcomes[1:]
    covariance = np.atleast_2d(np.cov(replicas.T)) + np.eye(len(real)) / 4
    residuals = real - replicas.mean(axis=0)
    distance = residuals @ np.linalg.solve(covariance, residuals)
    return float(-np.linalg.slogdet(covariance)[1] - (_TAILS + len(real)) * np.log1p(distance / _TAILS)) / 2


def win_likelihood(outcomes: Floats) -> float:
    chances = (outcomes[1:].sum(axis=0) + 0.5) / (len(outcomes) - 1 + outcomes.shape[1] / 2)
    return float(outcomes[0] @ np.log(chances))
