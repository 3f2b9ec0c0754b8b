"""How long to play: a number of games, or until the intervals are narrow enough.

Intervals are read only between stages whose sizes follow from the tallies, so the stop does not depend on
the workers; and only their width is read, never whether an effect is significant.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil
from typing import Self

from odyssey_sim.contract.game import Rows
from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.numbers import parse_number
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.workers.runner import Interrupted

_FIRST_STAGE = 1000
_MOST_GROWTH = 20  # an early variance is rough
_SPARE = 1.03  # so that a stage seldom ends just short
_MOST_GAMES = 1_000_000_000


@dataclass
class Stopping:
    margin: float | None
    """The most that an interval may reach on either side, as a fraction."""
    interrupted: bool = False
    shortfalls: list[float] = field(default_factory=list)

    @classmethod
    def at(cls, precision: float | str | None) -> Self:
        """`precision` is in percentage points."""
        if precision is None:
            return cls(None)
        try:
            points = float(parse_number(precision))
        except ValueError as error:
            raise InputError(f"--precision: {error}") from None
        if not 0.001 <= points <= 50:
            raise InputError(f"--precision is in percentage points, from 0.001 to 50; not {precision}")
        return cls(points / 100)

    @property
    def arguments(self) -> list[str]:
        return [] if self.margin is None else ["--precision", f"{self.margin * 100:g}"]

    def default_games(self, usual: int) -> int:
        """With a precision, the number of games is only a limit."""
        return usual if self.margin is None else _MOST_GAMES

    def play(self, stage: Callable[[int, int], Tally], games: int, rows: Callable[[Tally], Rows]) -> Tally:
        """`stage` takes (stop, start); `rows` hold the intervals that count. Ctrl-C gives the sum so far."""
        tally: Tally = {}
        played, stop = 0, games if self.margin is None else min(_FIRST_STAGE, games)
        while True:
            try:
                tally = add_tallies(tally, stage(stop, played))
            except Interrupted as interruption:
                self.interrupted = True
                return add_tallies(tally, interruption.tally)
            if self.margin is None:
                return tally
            widest = max(((row["high"] - row["low"]) / 2 for row in rows(tally)), default=0.0)
            if widest <= self.margin:
                return tally
            if stop == games:
                self.shortfalls.append(widest)
                return tally
            growth = min((widest / self.margin) ** 2 * _SPARE, _MOST_GROWTH)
            played, stop = stop, min(ceil(stop * growth / 100) * 100, games)

    def findings(self) -> list[str]:
        if self.margin is None or not self.shortfalls:
            return []
        return [
            f"--games stopped play at ±{100 * max(self.shortfalls):.2f} points, short of the "
            f"±{100 * self.margin:g} asked for."
        ]
