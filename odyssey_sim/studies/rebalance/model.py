"""The search's surrogate: a model in which the parameters' effects add up, corrected by the trials so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple, Self

import numpy as np
from scipy.interpolate import make_interp_spline

from odyssey_sim.studies.rebalance.choosing import Aims, Choices
from odyssey_sim.studies.rebalance.parameters import Floats, Parameter, Point, count_of

_OFFSETS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 100, 150, 250)
# How far a probe's effect on scores may be from that on wins, as a share of it: by itself, and with the rest.
_SLOPE_DOUBT, _SHARED_DOUBT = 0.3, 0.3
_UNKNOWN, _FORBIDDEN = 1e4, 1e6


class Probe(NamedTuple):
    effect: Floats
    error: Floats


class Sighting(NamedTuple):
    point: Point
    standing: Floats
    error: float


@dataclass(frozen=True)
class Model:
    parameters: Sequence[Parameter]
    effects: Sequence[Floats]
    """For each parameter, by position: what it adds to every standing."""
    doubts: Sequence[Floats]
    """Likewise: the signed error that chance in the probes may have put in its effect."""
    level: Floats
    """The standing where no parameter adds anything."""

    @classmethod
    def fit(
        cls,
        parameters: Sequence[Parameter],
        centre: Point,
        standing: Floats,
        probes: Sequence[Mapping[int, Probe]],
    ) -> Self:
        """`probes` has, for each parameter, what some other positions add to the centre's standing."""
        effects, doubts, nothing = [], [], np.zeros_like(standing)
        for parameter, at, measured in zip(parameters, centre, probes, strict=True):
            own, x = {**measured, at: Probe(nothing, nothing)}, parameter.coordinates
            known = sorted(own)
            values = [[own[each].effect, own[each].error * np.sign(each - at)] for each in known]
            curve = (
                make_interp_spline(x[known], values, k=1)(x)
                if measured
                else np.zeros((len(x), 2, len(standing)))  # the rules allowed no other value
            )
            effects.append(curve[:, 0])
            doubts.append(curve[:, 1])
        return cls(parameters, effects, doubts, standing)

    def at(self, point: Point) -> Floats:
        return np.asarray(self.level + sum(each[at] for each, at in zip(self.effects, point, strict=True)))

    def corrected(self, sightings: Sequence[Sighting]) -> Self:
        """By Bayesian regression. An effect may be off by a share of itself, and by its doubt."""
        bases = [*(_SLOPE_DOUBT * each for each in self.effects), *self.doubts]
        features = np.array(
            [[basis[at] for basis, at in zip(bases, each.point * 2, strict=True)] for each in sightings]
        )
        shared = _SHARED_DOUBT / _SLOPE_DOUBT * features[:, : len(self.parameters)].sum(axis=1, keepdims=True)
        features = np.concatenate([features, shared], axis=1)
        surprises = np.array([each.standing - self.at(each.point) for each in sightings])
        covariance = np.einsum("sfr,tfr->rst", features, features) + _UNKNOWN
        covariance += np.diag([each.error**2 for each in sightings])
        pulls = np.linalg.solve(covariance, surprises.T[..., np.newaxis])[..., 0]
        weights, count = np.einsum("sfr,rs->fr", features, pulls), len(self.parameters)
        effects = [
            effect * (1 + _SHARED_DOUBT * weights[-1])
            + bases[at] * weights[at]
            + bases[count + at] * weights[count + at]
            for at, effect in enumerate(self.effects)
        ]
        return replace(self, effects=effects, level=self.level + _UNKNOWN * pulls.sum(axis=1))

    def moves(self, point: Point) -> list[tuple[int, int]]:
        """Parameters and positions that are worth a thought from here."""
        return [
            (at, to) for at, parameter in enumerate(self.parameters) for to in _nearby(parameter, point[at])
        ]

    def propose(self, point: Point, aims: Aims, caution: float, most_changes: float = inf) -> Point:
        """The cheapest settings expected to meet the aims. `caution` is the cost of each unit moved."""
        moves = self.moves(point)
        effect, doubt = (
            np.array([curves[parameter][to] - curves[parameter][point[parameter]] for parameter, to in moves])
            for curves in (self.effects, self.doubts)
        )
        costs, is_fairness = [parameter.costs for parameter in self.parameters], aims.is_fairness
        cost = np.array([costs[parameter][to] for parameter, to in moves])
        cost += caution * np.abs(effect[:, is_fairness]).max(axis=1)
        cost += (caution + 0.1) * np.abs(doubt[:, is_fairness]).mean(axis=1)
        # The number of changes is one more row of the standing, which must not pass its aim.
        counts = [self.parameters[at].counts(to) - self.parameters[at].counts(point[at]) for at, to in moves]
        standing = np.append(self.at(point), count_of(self.parameters, point))
        aims = Aims(*map(np.append, aims, (-inf, most_changes, _FORBIDDEN)))
        choices = Choices.of([at for at, _ in moves], np.column_stack([effect, counts]), cost, standing, aims)
        here = [moves.index(each) for each in enumerate(point)]
        unchanged = [
            moves.index((number, parameter.origin)) for number, parameter in enumerate(self.parameters)
        ]
        return tuple(moves[choice][1] for choice in choices.solve(np.array(here), np.array(unchanged)))


def _nearby(parameter: Parameter, position: int) -> list[int]:
    if not parameter.is_numeric:
        return list(range(len(parameter.values)))
    near = {position + sign * offset for offset in _OFFSETS for sign in (-1, 1)}
    return sorted({*near, parameter.origin, 0, len(parameter.values) - 1} & set(range(len(parameter.values))))
