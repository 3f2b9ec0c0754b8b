"""Sums of whole numbers over games. They do not depend on how the games were cut up or who played them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Tally = dict[str, NDArray[Any]]

_NEAR_OVERFLOW = 2**62


def add_tallies(total: Tally, more: Tally) -> Tally:
    summed = dict(total)
    for name, counts in more.items():
        if name in total:
            if np.abs(total[name]).max(initial=0) > _NEAR_OVERFLOW:
                counts = counts.astype(object)  # Python's integers
            counts = np.asarray(total[name] + counts)
        summed[name] = counts
    return summed
