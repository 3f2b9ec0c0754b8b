"""The figures that a check can guard, by name: `characters.executive.win_rate`, `cards.bilt.use`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, partial
from math import inf, nan
from typing import NamedTuple

import numpy as np

from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.learning.ability import Learns
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import TallyTask, play_and_tally
from odyssey_sim.stats.disagreement import row_estimate, table_estimates, widened
from odyssey_sim.stats.intervals import DEFAULT_BAND, Estimate, Moments, mean_estimate, share_estimate
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.depth.probe import MEASURES, measure_names, require_learner

EXPLOITS, DEPTH = "exploits", "depth"
_LARGEST_TOTAL = 2**20  # of a game's scores; beyond it their squares need Python's integers

Reader = Callable[[Cell, int], Estimate | None]
"""Takes how many intervals must hold together. Gives None if there are no games of it."""


class Metric(NamedTuple):
    name: str
    is_rate: bool
    read: Reader
    games: Callable[[Cell], int] = lambda cell: cell.games

    @property
    def is_win_rate(self) -> bool:
        return self.name.endswith(".win_rate")

    @property
    def is_searched(self) -> bool:
        """It takes games of its own, so `read` knows nothing."""
        return self.read is _unplayed

    @property
    def exploiter(self) -> str | None:
        """The character, if it is an exploit's gain."""
        branch, _, rest = self.name.partition(".")
        return rest.removesuffix(".gain") if branch == EXPLOITS and self.is_searched else None


@dataclass(frozen=True)
class MetricsTask:
    """A match's tally, and `source_shares`: by source, `Moments` of its part (x) in a game's total (n)."""

    match: Match

    def __call__(self, start: int, stop: int) -> Tally:
        return self.play(start, stop)[1]

    def play(self, start: int, stop: int) -> tuple[Outcomes, Tally]:
        outcomes, tally = play_and_tally(self.match, np.arange(start, stop))
        parts = outcomes.sources.sum(axis=1)
        parts = parts.astype(object) if np.abs(parts).max() > _LARGEST_TOTAL else parts
        totals = np.broadcast_to(parts.sum(axis=1, keepdims=True), parts.shape)
        terms = (np.ones_like(parts), totals, totals * totals, parts, parts * parts, parts * totals)
        return outcomes, tally | {"source_shares": np.stack([each.sum(axis=0) for each in terms], axis=-1)}


def find_metrics(match: Match, patterns: list[str], place: str) -> list[Metric]:
    """A pattern reaches the design's metrics only if it matches no other, so that `*` keeps its meaning."""
    usual = {metric.name: metric for metric in _usual_metrics(match)}
    design_metrics = cache(lambda: {each.name: each for each in _design_metrics(match)})  # plays games
    depth_metrics = cache(lambda: {each.name: each for each in _depth_metrics(match)})
    found: dict[str, Metric] = {}
    for pattern in patterns:
        if not (matching := _matching(pattern, usual)):
            design = depth_metrics() if is_of_depth(pattern) else design_metrics()
            if not (matching := _matching(pattern, design)):
                raise InputError(f"{place}: {unknown('metric', pattern, usual | design)}")
        found |= matching
    return list(found.values())


def is_of_depth(pattern: str) -> bool:
    return pattern.casefold().startswith(DEPTH)


def _matching(pattern: str, known: dict[str, Metric]) -> dict[str, Metric]:
    return {name: each for name, each in known.items() if fnmatchcase(name.casefold(), pattern.casefold())}


def _usual_metrics(match: Match) -> Iterator[Metric]:
    members = {
        "characters": {name: match.all_characters.index(name) for name in match.characters},
        "seats": {str(seat + 1): seat for seat in range(match.players)},
        "bots": {name: number for number, name in enumerate(match.bot_names)},
    }
    for group, rows in members.items():
        for name, row in rows.items():
            games = partial(_games_of, f"{group}.win", row)
            yield Metric(
                f"{group}.{name}.win_rate", True, partial(_member, f"{group}.win", row, WHOLE_WIN), games
            )
            yield Metric(f"{group}.{name}.mean_vp", False, partial(_member, f"{group}.score", row, 1), games)
    for row, each in enumerate(match.game.measures(match.ruleset.rules)):
        yield Metric(
            each.name, each.is_rate, partial(_measure, row, match.players**each.per_player, each.is_rate)
        )


def _games_of(counter: str, row: int, cell: Cell) -> int:
    return Moments.of(cell.tally[counter][row]).games


def _member(counter: str, row: int, scale: int, cell: Cell, together: int) -> Estimate | None:
    return table_estimates(cell.tally, counter, together, scale, is_rate=counter.endswith(".win")).get(row)


def _measure(row: int, scale: int, is_rate: bool, cell: Cell, together: int) -> Estimate:
    return row_estimate(cell.tally, "measures", row, together, scale, is_rate=is_rate)


def _design_metrics(match: Match) -> Iterator[Metric]:
    def metric(name: str, read: Reader, *, is_rate: bool = True) -> Metric:
        return Metric(name, is_rate, partial(_over_networks, read, (0, 1) if is_rate else (-inf, inf)))

    sample = Cell(match, TallyTask(match)(0, len(match.characters)), DEFAULT_BAND)  # for the names alone
    for each in sample.health().content:
        if each.games is not None:
            yield metric(f"{each.key}.use", partial(_use, each.key))
    for row, source in enumerate(match.sources):
        yield metric(f"sources.{source}.share", partial(_share, row))
    if not match.mode.is_cooperative:
        if sample.leads():
            yield metric("leads.half_time", partial(_lead, None))
        yield from (metric(f"leads.{row.round}", partial(_lead, row.round)) for row in sample.leads())
    if not match.mode.is_cooperative and sample.scores_decide:
        yield metric("margins.mean", _mean_margin, is_rate=False)
        yield metric(
            "margins.tied", lambda cell, together: _of_games(cell.tally["margins"][0], cell, together)
        )
    if isinstance(match.game, Learns) and not match.mode.is_drafted:
        yield from (Metric(f"{EXPLOITS}.{name}.gain", True, _unplayed) for name in match.characters)


def _depth_metrics(match: Match) -> Iterator[Metric]:
    require_learner(match)
    rates = {name: MEASURES[name].is_rate for name in measure_names(match)}
    for name in match.characters if not match.mode.is_drafted else ():
        rates |= {f"{name}.opening_share": True, f"{name}.opening_edge": True, f"{name}.ways_to_win": False}
    rates |= {f"{rung}.skill": True for rung in match.game.ladder[1:]}
    return (Metric(f"{DEPTH}.{name}", is_rate, _unplayed) for name, is_rate in rates.items())


def _over_networks(read: Reader, ends: tuple[float, float], cell: Cell, together: int) -> Estimate | None:
    if not (estimate := read(cell, together)):
        return None
    values = [own.value if (own := read(each, 1)) else nan for each in cell.by_network]
    return widened([estimate], [np.array(values)], together, ends)[0]


def _of_games(count: int, cell: Cell, together: int) -> Estimate:
    return share_estimate(int(count) / cell.games, cell.games, together)


def _use(key: str, cell: Cell, together: int) -> Estimate | None:
    counts = [each.games for each in cell.health().content if each.key == key and each.games is not None]
    return _of_games(counts[0], cell, together) if counts else None


def _share(row: int, cell: Cell, together: int) -> Estimate | None:
    """One network's tally has no squares, and needs no interval."""
    sums = cell.tally["sources"].sum(axis=0)
    if not sums.sum():
        return None
    if "source_shares" not in cell.tally:
        return Estimate(sums[row] / sums.sum(), -inf, inf, inf)
    return mean_estimate(Moments.of(cell.tally["source_shares"][row]), together)


def _lead(number: int | None, cell: Cell, together: int) -> Estimate | None:
    row = (
        cell.half_time()
        if number is None
        else next((each for each in cell.leads() if each.round == number), None)
    )
    return share_estimate(row.leader_win_rate.value, row.games or cell.games, together) if row else None


def _mean_margin(cell: Cell, together: int) -> Estimate:
    counts, games = cell.tally["margins"], cell.games
    total, squares = (int(counts @ np.arange(len(counts)) ** power) for power in (1, 2))
    return mean_estimate(Moments(games, games, games, total, squares, total), together)


def _unplayed(cell: Cell, together: int) -> None:
    return None
