"""A model in which the dials' effects add up, and the cheapest settings that it expects to be balanced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import make_interp_spline

from odyssey_sim.matches.venue import Integers
from odyssey_sim.studies.balancing.dials import Dial, Floats, Point

MISS_COST = 10.0
"""Of each half-width of the band by which a standing misses its aim, against about 1.5 for a changed rule."""

_OFFSETS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 100, 150, 250)
_RESTARTS = 24
_PAIR_BLOCK = 2**22  # numbers held at once while trying pairs


@dataclass(frozen=True)
class Model:
    dials: Sequence[Dial]
    effects: Sequence[Floats]
    """For each dial, by position: what it adds to every standing."""
    doubts: Sequence[Floats]
    """For each dial, by position: the signed error that chance in the probes may have put in its effect."""

    @classmethod
    def fit(
        cls, dials: Sequence[Dial], centre: Point, probes: Sequence[Mapping[int, Floats]], noise: float
    ) -> "Model":
        """`probes` has, for each dial, the standings at some positions, the centre's among them."""
        effects, doubts = [], []
        for dial, at, measured in zip(dials, centre, probes, strict=True):
            known, x = sorted(measured), dial.coordinates
            if len(known) == 1:  # the rules allowed no other value
                effects.append(np.zeros((len(x), len(measured[at]))))
                doubts.append(np.zeros(len(x)))
                continue
            changes = np.array([measured[position] - measured[at] for position in known])
            effects.append(make_interp_spline(x[known], changes, k=1)(x))
            doubts.append(make_interp_spline(x[known], noise * np.sign(x[known] - x[at]), k=1)(x))
        return cls(dials, effects, doubts)

    def propose(self, point: Point, standing: Floats, aim: float, caution: float) -> Point:
        """From a point whose standing was measured. `caution` is the cost of each unit of effect moved."""
        choices = [
            (number, position)
            for number, dial in enumerate(self.dials)
            for position in _nearby(dial, point[number])
        ]
        effect = np.array([self.effects[dial][to] - self.effects[dial][point[dial]] for dial, to in choices])
        doubt = np.abs([self.doubts[dial][to] - self.doubts[dial][point[dial]] for dial, to in choices])
        costs = [dial.costs for dial in self.dials]
        cost = np.array([costs[dial][to] for dial, to in choices])
        cost += caution * np.abs(effect).max(axis=1) + (caution + 0.1) * doubt
        problem = _Problem(np.array([dial for dial, _ in choices]), effect, cost, standing, aim)
        here = np.array([choices.index(each) for each in enumerate(point)])
        unchanged = np.array([choices.index((number, dial.origin)) for number, dial in enumerate(self.dials)])
        return tuple(choices[choice][1] for choice in problem.solve(here, unchanged))


def miss(standing: Floats, aim: float) -> Floats:
    """Summed over the last axis."""
    total: Floats = np.maximum(np.abs(standing) - aim, 0).sum(axis=-1)
    return total


def _nearby(dial: Dial, position: int) -> list[int]:
    if not dial.is_numeric:
        return list(range(len(dial.values)))
    near = {position + sign * offset for offset in _OFFSETS for sign in (-1, 1)} | {dial.origin}
    return sorted(near & set(range(len(dial.values))))


@dataclass(frozen=True)
class _Problem:
    """Take one choice for each dial, for the least cost and miss. A selection lists the choices taken."""

    dial: Integers
    effect: Floats
    cost: Floats
    standing: Floats
    aim: float

    def loss(self, selection: Integers) -> float:
        standing = self.standing + self.effect[selection].sum(axis=0)
        return float(self.cost[selection].sum() + MISS_COST * miss(standing, self.aim))

    def solve(self, here: Integers, unchanged: Integers) -> Integers:
        """Iterated local search: undo a few changes, forbid them for one descent, and descend again."""
        dice = np.random.default_rng(0)
        best = self._descend(here)
        for _ in range(_RESTARTS):
            changed = np.flatnonzero(best != unchanged)
            if not len(changed):
                break
            undone = dice.choice(changed, min(len(changed), int(dice.integers(1, 4))), replace=False)
            start = best.copy()
            start[undone] = unchanged[undone]
            found = self._descend(self._descend(start, np.isin(self.dial, undone[:1])))
            best = min(best, found, key=self.loss)
        return best

    def _descend(self, selection: Integers, frozen: np.ndarray | None = None) -> Integers:
        """Turn one dial at a time while that helps, and two at once when it does not."""
        selection = selection.copy()
        free = np.arange(len(self.dial)) if frozen is None else np.flatnonzero(~frozen)
        while len(free):
            standing = self.standing + self.effect[selection].sum(axis=0)
            replaced = selection[self.dial[free]]
            effect, cost = self.effect[free] - self.effect[replaced], self.cost[free] - self.cost[replaced]
            to_beat = MISS_COST * float(miss(standing, self.aim)) - 1e-3
            losses = cost + MISS_COST * miss(standing + effect, self.aim)
            move = [int(losses.argmin())]
            if losses[move[0]] >= to_beat:
                loss, *move = self._best_pair(standing, effect, cost, self.dial[free], to_beat)
                if loss >= to_beat:
                    break
            selection[self.dial[free[move]]] = free[move]
        return selection

    def _best_pair(
        self, standing: Floats, effect: Floats, cost: Floats, dial: Integers, to_beat: float
    ) -> tuple[float, int, int]:
        best = (np.inf, 0, 0)
        first, second = np.nonzero((cost[:, np.newaxis] + cost < to_beat) & (dial[:, np.newaxis] < dial))
        step = _PAIR_BLOCK // len(standing)
        for block in range(0, len(first), step):
            a, b = first[block : block + step], second[block : block + step]
            losses = cost[a] + cost[b] + MISS_COST * miss((standing + effect)[a] + effect[b], self.aim)
            found = losses.argmin()
            best = min(best, (float(losses[found]), int(a[found]), int(b[found])))
        return best
