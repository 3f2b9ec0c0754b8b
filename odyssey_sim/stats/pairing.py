"""The difference between two rates that were measured on the same games."""

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.stats.intervals import Estimate, t_interval


def paired_difference(
    sums: NDArray[np.int64],
    products: NDArray[np.int64],
    games: int,
    ratios: tuple[tuple[int, int], tuple[int, int]],
    scale: int,
    simultaneous: int,
) -> Estimate | None:
    """One ratio x / n minus another; None if either n is 0.

    `sums` and `products` are those of some numbers that each game gives, and a ratio is the places of its n
    and its x among them.
    """
    totals = sums.astype(object)
    (n1, x1), (n0, x0) = (totals[list(ratio)] for ratio in ratios)
    if n1 == 0 or n0 == 0:
        return None
    # The linearised difference of two ratios, times (n1 * n0)**2, which keeps it in exact integers.
    slope = np.zeros(len(totals), object)
    slope[list(ratios[0])] += np.array([-x1 * n0**2, n1 * n0**2], object)
    slope[list(ratios[1])] -= np.array([-x0 * n1**2, n0 * n1**2], object)
    spread = slope @ products.astype(object) @ slope
    variance = spread * games / (max(games - 1, 1) * (n1 * n0) ** 4 * scale**2)
    return t_interval((x1 * n0 - x0 * n1) / (n1 * n0 * scale), variance, min(n1, n0), simultaneous)
