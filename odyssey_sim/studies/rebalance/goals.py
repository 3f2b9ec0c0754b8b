"""What a fix must do: be fair at some levels of skill, and bring the gate's metrics within bounds."""

import re
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from odyssey_sim.core.errors import InputError, errors_at
from odyssey_sim.engine.abilities import QUICK
from odyssey_sim.rules.numbers import parse_number
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.arguments import comma_separated
from odyssey_sim.studies.check.metrics import Metric, find_metrics
from odyssey_sim.studies.request import parse_band

GOAL, LIMIT = "goal", "limit"
DEFAULT_LEVEL = "default"
_BOUND = re.compile(r"(?P<metric>[^<>=]+)(?P<sign>[<>])=?(?P<number>[^<>=%]+)(?P<percent>%?)\s*")


class Level(NamedTuple):
    """A table of bots, and the band that it must be within."""

    bots: tuple[str, ...]
    """Empty for those that the study seats by default."""
    band: float


def parse_level(text: str, band: float) -> Level:
    """`learner`, `greedy,planner` or `quick@0.2`, for which `default` is another word."""
    bots, at, own = text.rpartition("@")
    if not at or own.strip()[:1] not in "0123456789.-":  # an @ may be part of a path
        bots, own = text, str(band)
    named = (QUICK,) if bots.strip().casefold() == DEFAULT_LEVEL else comma_separated(bots)
    return Level(named, parse_band(own, f"--level {text}: the band"))


class Goal(NamedTuple):
    kind: str
    """A GOAL gives way to fairness; fairness gives way to a LIMIT."""
    metric: Metric
    is_floor: bool
    bound: float

    @property
    def allowed(self) -> tuple[float, float]:
        return (self.bound, inf) if self.is_floor else (-inf, self.bound)

    def figure(self, value: float) -> str:
        return format(value, ".1%" if self.metric.is_rate else ".2f")

    @property
    def wish(self) -> str:
        return f"at {'least' if self.is_floor else 'most'} {self.figure(self.bound)}"


def parse_goals(kind: str, texts: Sequence[str], match: Match) -> Iterator[Goal]:
    for text in texts:
        place = f"--{kind} {text}"
        if not (parts := _BOUND.fullmatch(text)):
            raise InputError(f"{place}: write it as 'METRIC>=NUMBER' or 'METRIC<=NUMBER', in quotes")
        with errors_at(place, ValueError):
            bound = float(parse_number(parts["number"]) / (100 if parts["percent"] else 1))
        for metric in find_metrics(match, [parts["metric"].strip()], place):
            if metric.is_rate and abs(bound) > 1:
                raise InputError(f"{place}: {metric.name} is a fraction, so write 20% or 0.2")
            yield Goal(kind, metric, parts["sign"] == ">", bound)
