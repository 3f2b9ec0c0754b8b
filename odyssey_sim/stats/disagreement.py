"""Intervals that allow for how a learner's networks differ. docs/statistics.md gives the method."""

from collections.abc import Sequence
from functools import partial, reduce
from math import inf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.stats.intervals import Estimate, Moments, mean_estimate, rate_estimate, t_interval
from odyssey_sim.stats.tallies import Tally, add_tallies

BY_NETWORK = ".by_network"
"""Ends the name of a tally's sums that are split by network, in a first axis."""
_WIDTH = len(Moments._fields)


def chance_alone(tally: Tally) -> Tally:
    """Its intervals leave the networks out: they are what more games would narrow."""
    return {name: sums for name, sums in tally.items() if not name.endswith(BY_NETWORK)}


def joined(parts: Sequence[Tally]) -> Tally:
    """From the tallies of each network's games."""
    split = {name + BY_NETWORK: np.stack([part[name] for part in parts]) for name in parts[0]}
    return reduce(add_tallies, parts) | (split if len(parts) > 1 else {})


def by_network(tally: Tally) -> list[Tally]:
    """Empty without a learner."""
    split = {name.removesuffix(BY_NETWORK): sums for name, sums in tally.items() if name.endswith(BY_NETWORK)}
    return [dict(zip(split, sums, strict=True)) for sums in zip(*split.values(), strict=True)]


def network_means(tally: Tally, counter: str, scale: int = 1) -> NDArray[np.float64]:
    """By row and network; NaN where it has no games. Without a learner there are no columns."""
    rows = tally[counter].size // _WIDTH
    split = tally.get(counter + BY_NETWORK, np.zeros((0, rows, _WIDTH)))
    sums = Moments(*split.reshape(len(split), rows, _WIDTH).astype(float).T)
    with np.errstate(invalid="ignore"):
        return np.asarray(np.divide(sums.x, sums.n * scale))


def table_estimates(
    tally: Tally, counter: str, simultaneous: int, scale: int = 1, *, is_rate: bool
) -> dict[int, Estimate]:
    """For like rows, such as characters' win rates, by their place. Those with no games are left out."""
    played = {
        at: each for at, each in enumerate(map(Moments.of, tally[counter].reshape(-1, _WIDTH))) if each.n
    }
    estimator = partial(rate_estimate, is_everyone=len(played) == 1) if is_rate else mean_estimate
    estimates = [estimator(each, simultaneous, scale) for each in played.values()]
    means = network_means(tally, counter, scale)[list(played)]
    return dict(zip(played, widened(estimates, means, simultaneous, _ends(is_rate)), strict=True))


def row_estimate(
    tally: Tally, counter: str, row: int, simultaneous: int, scale: int = 1, *, is_rate: bool
) -> Estimate:
    """For one that is unlike its neighbours."""
    estimate = (rate_estimate if is_rate else mean_estimate)(
        Moments.of(tally[counter][row]), simultaneous, scale
    )
    return widened([estimate], network_means(tally, counter, scale)[[row]], simultaneous, _ends(is_rate))[0]


def _ends(is_rate: bool) -> tuple[float, float]:
    return (0.0, 1.0) if is_rate else (-inf, inf)


def widened(
    estimates: Sequence[Estimate],
    values: Sequence[NDArray[Any]] | NDArray[Any],
    simultaneous: int,
    ends: tuple[float, float] = (-inf, inf),
) -> list[Estimate]:
    """Each estimate has its `values` under the networks.

    A few networks give a rough variance, so the rows pool theirs, each as a multiple of what chance gives it.
    """
    samples = [each[~np.isnan(each)] for each in values]
    own = {
        at: float(each.var(ddof=1)) / len(each)
        for at, each in enumerate(samples)
        if len(each) > 1 and 0 < estimates[at].standard_error < inf
    }
    if not own:
        return list(estimates)
    ratios = np.array([variance / estimates[at].standard_error ** 2 for at, variance in own.items()])
    multiple = float(ratios.mean())
    # Rows that carry little of it say little about it, and a table's win rates add up, which costs a row.
    telling = max(min(ratios.sum() ** 2 / (np.square(ratios).sum() or 1), len(own) - 1), 1)
    wider = list(estimates)
    for at, variance in own.items():
        value, low, high, error = estimates[at]
        count, larger = len(samples[at]), max(variance, multiple * error**2)
        freedom = round((count - 1) * telling)
        margin = max(
            t_interval(value, variance, count).margin,
            t_interval(value, larger, freedom + 1, simultaneous).margin,
        )
        low, high = min(low, max(value - margin, ends[0])), max(high, min(value + margin, ends[1]))
        wider[at] = Estimate(value, low, high, max(error, sqrt(larger)))
    return wider
