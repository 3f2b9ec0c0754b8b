"""Taking one value for each parameter, for the least cost and miss, where effects add up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.entries import kernel
from odyssey_sim.runs.game_loop import Integers
from odyssey_sim.studies.rebalance.parameters import Floats

_RESTARTS = 24
_UNIT = 1024  # a kernel takes whole numbers
_FAR = 1e6
_SLIGHT, _STEEPER = 0.25, 3  # past so much, a miss counts three more times: two slight ones beat a wide one
_WHOLE_SLIGHT = int(_SLIGHT * _UNIT)


class Aims(NamedTuple):
    """For each row of a standing."""

    low: Floats
    high: Floats
    price: Floats
    """Of missing by a unit, against about 1.5 for a changed rule."""

    @property
    def is_fairness(self) -> NDArray[np.bool_]:
        """The rows that are judged win rates, and not goals."""
        return np.asarray(np.isfinite(self.low) & (self.price > 0))

    def misses(self, standing: Floats) -> Floats:
        return np.asarray(np.maximum(np.maximum(standing - self.high, self.low - standing), 0))

    def loss(self, standing: Floats) -> float:
        return float(_weighed(self.misses(standing), _SLIGHT) @ self.price)

    def widened(self, by: float) -> Self:
        return self._replace(low=self.low - by, high=self.high + by)


def _weighed(excesses: Any, slight: float) -> Any:
    return excesses.clip(0) + _STEEPER * (excesses - slight).clip(0)


def _whole(values: Floats, unit: int = _UNIT) -> Integers:
    return np.rint(np.clip(values, -_FAR, _FAR) * unit).astype(np.int64)


@dataclass(frozen=True)
class Choices:
    """A selection lists the choices taken, one for each parameter."""

    parameter: Integers
    effect: Integers
    cost: Integers
    standing: Integers
    aims: Integers

    @classmethod
    def of(cls, parameter: Sequence[int], effect: Floats, cost: Floats, standing: Floats, aims: Aims) -> Self:
        whole = _whole(effect), _whole(cost, _UNIT * _UNIT), _whole(standing), _whole(np.array(aims))
        return cls(np.array(parameter, np.int64), *whole)

    def solve(self, here: Integers, unchanged: Integers) -> Integers:
        """Iterated local search: undo a few changes, forbid one of them for a descent, and descend again."""
        dice = np.random.default_rng(0)
        best = self._descend(here)
        for _ in range(_RESTARTS):
            changed = np.flatnonzero(best != unchanged)
            if not len(changed):
                break
            undone = dice.choice(changed, min(len(changed), int(dice.integers(1, 4))), replace=False)
            start = best.copy()
            start[undone] = unchanged[undone]
            best = min(best, self._descend(self._descend(start, undone[0])), key=self._loss)
        return best

    def _excesses(self, selection: Integers) -> tuple[Integers, Integers]:
        standing = self.standing + self.effect[selection].sum(axis=0)
        return standing, np.maximum(standing - self.aims[1], self.aims[0] - standing)

    def _loss(self, selection: Integers) -> int:
        misses = _weighed(self._excesses(selection)[1], _WHOLE_SLIGHT)
        return int(self.cost[selection].sum() + misses @ self.aims[2])

    def _descend(self, selection: Integers, frozen: int = -1) -> Integers:
        """Turn one parameter at a time while that helps, and two at once when it does not."""
        selection, free = selection.copy(), np.flatnonzero(self.parameter != frozen)
        while True:
            standing, excesses = self._excesses(selection)
            rows = np.argsort(-excesses, kind="stable")  # so that a poor move is soon seen to be one
            replaced = selection[self.parameter[free]]
            best = np.array([_weighed(excesses, _WHOLE_SLIGHT) @ self.aims[2], -1, -1], np.int64)
            _best_move(
                self.parameter[free],
                np.ascontiguousarray((self.effect[free] - self.effect[replaced])[:, rows]),
                self.cost[free] - self.cost[replaced],
                np.ascontiguousarray(np.vstack([standing, self.aims])[:, rows]),
                best,
            )
            if best[1] < 0:
                return selection
            taken = free[[each for each in best[1:] if each >= 0]]
            selection[self.parameter[taken]] = taken


@kernel
def _best_move(parameter: Integers, effect: Integers, cost: Integers, rows: Integers, best: Integers) -> None:
    """`rows` holds the standing and the aims. `best` is the loss to beat, and gets the choices that do."""
    for first in range(-1, len(cost)):  # -1 stands for a move of one parameter
        if first == 0 and best[1] >= 0:
            return
        for second in range(first + 1, len(cost)):
            if first >= 0 and parameter[first] == parameter[second]:
                continue
            loss, row = cost[second] + (cost[first] if first >= 0 else 0), 0
            while loss < best[0] and row < rows.shape[1]:
                at = rows[0, row] + effect[second, row] + (effect[first, row] if first >= 0 else 0)
                miss = max(at - rows[2, row], rows[1, row] - at, 0)
                loss += rows[3, row] * (miss + _STEEPER * max(miss - _WHOLE_SLIGHT, 0))
                row += 1
            if loss < best[0]:
                best[0], best[1], best[2] = loss, second, first
