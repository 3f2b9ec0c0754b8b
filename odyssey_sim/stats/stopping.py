"""Playing until the intervals are narrow enough.

Intervals are read only between stages whose sizes follow from the tallies, so the stop does not depend on
the workers; and only their width is read, never whether an effect is significant.
"""

from math import ceil

FIRST_STAGE = 1000
_MOST_GROWTH = 20  # an early variance is rough
_SPARE = 1.03  # so that a stage seldom ends just short


def next_stage(games: int, margin: float, wanted: float) -> int:
    """The games after which to look again, when this many gave this margin."""
    growth = min((margin / wanted) ** 2 * _SPARE, _MOST_GROWTH)
    return ceil(games * growth / 100) * 100
