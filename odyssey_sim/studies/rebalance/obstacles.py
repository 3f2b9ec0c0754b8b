"""Why a search stopped short: the goals that bind, and what holds each of them back."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from odyssey_sim.studies.rebalance.parameters import Point
from odyssey_sim.studies.rebalance.search import Search
from odyssey_sim.studies.rebalance.standings import Subject
from odyssey_sim.studies.wording import few_of, in_words

_MOST_NAMED = 3
_FELT = 0.25  # of the fair band's half-width


class Miss(NamedTuple):
    """Of the confirmation."""

    name: str
    players: int
    bots: Sequence[str]
    is_too_high: bool
    sentence: str
    size: float
    """For ranking."""


class Obstacle(NamedTuple):
    miss: Miss
    cause: str
    keys: Sequence[str] = ()

    def in_words(self) -> str:
        return f"What binds: {self.miss.sentence}. {self.cause}"

    def as_json(self) -> dict[str, Any]:
        name, players, bots, *_ = self.miss
        return {"subject": name, "players": players, "bots": bots, "keys": self.keys, "cause": self.cause}


def obstacles(search: Search, point: Point, misses: Sequence[Miss]) -> Iterator[Obstacle]:
    """The largest first, and each subject once."""
    worst: dict[str, Miss] = {}
    for miss in sorted(misses, key=lambda each: -each.size):
        worst.setdefault(miss.name, miss)
    rows = {
        (each.name, each.scenario.match.players, *each.scenario.match.bot_names): row
        for row, each in enumerate(search.subjects)
    }
    for miss in list(worst.values())[:_MOST_NAMED]:
        row = rows.get((miss.name, miss.players, *miss.bots))
        if row is None:
            yield Obstacle(miss, "Only the confirmation measures that; 'exploits' shows how it is done.")
        else:
            yield Obstacle(miss, *_cause(search, point, row, -1 if miss.is_too_high else 1))


def _cause(search: Search, point: Point, row: int, wanted: int) -> tuple[str, list[str]]:
    model, aims = search.model, search.aims
    if point in search.trials.tried and not aims.misses(search.trials.tried[point].standing.exact)[row]:
        return "It held in the search; fresh games or freshly trained bots undid it. Search on from here.", []
    if model is None:
        return "The search had no games left to try a change.", []
    effects = {
        (at, to): model.effects[at][to] - model.effects[at][point[at]] for at, to in model.moves(point)
    }
    helping = {move: each for move, each in effects.items() if wanted * each[row] > _FELT}
    if not helping:
        moving = {at for (at, _), each in effects.items() if abs(each[row]) > _FELT}
        if not (keys := [model.parameters[at].key for at in sorted(moving)]):
            return (
                "No rule that may change moves it: add one that does to --vary, or free it from --keep.",
                [],
            )
        return f"What moves it is at the end of its range: widen {few_of(keys)} in --vary.", keys
    standing = model.at(point)
    (at, to), effect = min(helping.items(), key=lambda each: aims.loss(standing + each[1]))
    harms = (aims.misses(standing + effect) - aims.misses(standing)) * aims.price
    parameter, harmed = model.parameters[at], int(np.argmax(harms))
    if harms[harmed] <= 0:
        drawback = "gains too little to be worth a change, or did not hold when it was played"
    elif harmed == row:
        drawback = "goes too far: --vary needs finer values, or a rule with smaller effects"
    else:
        drawback = f"works against {_where(search.subjects[harmed])}"
    return f"The best step toward it, {parameter.key}={parameter.values[to]}, {drawback}.", [parameter.key]


def _where(subject: Subject) -> str:
    match = subject.scenario.match
    name = (
        f"the {subject.goal.kind} on {subject.name}" if subject.goal else f"a fair share for {subject.name}"
    )
    return f"{name} at {match.players} players with {in_words(match.bot_names)}"
