"""Intervals that allow for how a learner's networks differ. docs/statistics.md gives the method."""

from collections.abc import Sequence
from functools import partial, reduce
from math import hypot, inf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.stats.intervals import Estimate, Moments, mean_estimate, rate_estimate, t_interval
from odyssey_sim.stats.tallies import Tally, add_tallies

BY_NETWORK = ".by_network"
"""Ends the name of a tally's sums that are split by network, in a first axis."""
_WIDTH = len(Moments._fields)
_MOST_POOLED = 7 / 3  # rows' worth of evidence. Rows differ, so a long table tells little more of any one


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
    """Each estimate has its `values` under the networks. Their variance beyond chance is added to it.

    A few networks give a rough variance, so no row's is taken to be below the table's mean, each as a
    multiple of what chance gives it.
    """
    samples = [each[~np.isnan(each)] for each in values]
    ratios = {
        at: float(each.var(ddof=1)) / len(each) / estimates[at].standard_error ** 2
        for at, each in enumerate(samples)
        if len(each) > 1 and 0 < estimates[at].standard_error < inf
    }
    if not ratios:
        return list(estimates)
    shares = np.array(list(ratios.values()))
    # Rows that carry little of it say little about it, and a table's win rates add up, which costs a row.
    telling = shares.sum() ** 2 / (np.square(shares).sum() or 1)
    telling = max(min(telling, len(ratios) - 1, _MOST_POOLED), 1)
    wider = list(estimates)
    for at, ratio in ratios.items():
        value, low, high, error = estimates[at]
        excess = max(ratio - 1, float(shares.mean()) - 1, 0) * error**2
        if excess:
            freedom = round((len(samples[at]) - 1) * telling)
            margin = t_interval(value, excess, freedom + 1, simultaneous).margin
            low, high = value - hypot(value - low, margin), value + hypot(high - value, margin)
            wider[at] = Estimate(value, max(low, ends[0]), min(high, ends[1]), sqrt(error**2 + excess))
    return wider
