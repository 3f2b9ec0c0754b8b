"""What a network expects of a position, as one vector: its first heads, added to what is known already."""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.records import Int32, Record, Row
from odyssey_sim.compiler.vectors import Vector, larger, positions, smaller, total, where
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.learning.features import Numbering
from odyssey_sim.learning.network import MAX_HEADS

VALUE, SCORE, CHANCE = range(3)
"""The final standing; the seat's own final score; and each side's chance to win, its own first."""
LANES = CHANCE + MAX_PLAYERS
_MOST_LOG_ODDS = 30.0
Forecast = Annotated[Row[np.float32], LANES]


class Weighed(Record):
    """An option, as a learner judged it."""

    option: int
    move: int  # the same for options that are alike in kind; NONE for one that only puts a choice off
    opens: bool  # it would count as the player's opening
    progress: float  # toward an aim
    merit: float  # its worth, without noise or an aim
    forecast: Forecast


def shared_heads() -> Numbering:
    """A game adds the heads of its aims. Stored networks find their weights by these names."""
    heads = Numbering("score", MAX_HEADS)
    heads.add("own_score")
    heads.add("chance", MAX_PLAYERS)
    return heads


@inline
def completed(outputs: Vector, known: Vector, scale: float, sides: int) -> Vector:
    """In the chances' lanes, `outputs` and `known` are log-odds."""
    lanes = positions(LANES, Int32)
    odds = where((lanes >= CHANCE) & (lanes < CHANCE + sides), _exponential(known + outputs), 0)
    return where(lanes < CHANCE, known + outputs * scale, odds * (np.float32(1) / total(odds)))


@inline
def _exponential(exponents: Vector) -> Vector:
    """Near enough. The library's would differ between machines."""
    small = larger(smaller(exponents, _MOST_LOG_ODDS), -_MOST_LOG_ODDS) * (1 / 64)
    power: Vector = small * small * 0.5 + small + 1
    for _ in range(6):
        power = power * power
    return power
