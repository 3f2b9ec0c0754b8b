"""`sweep`: every character's win rate as one or two rules run over a range, on the same games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise, product
from typing import Any, NamedTuple, Unpack

from odyssey_sim.contract.game import Rows
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import PERCENT, Result, Table
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, fair_band
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.precision import Stopping
from odyssey_sim.studies.ranges import MOST_VALUES, Ranges, as_argument, is_number, parse_values, split_ranges
from odyssey_sim.studies.run import RATE_FORMATS, rate_summary
from odyssey_sim.studies.study import Study, refitted, with_rules
from odyssey_sim.studies.wording import band_note, few_of

DEFAULT_GAMES = 50_000
_MOST_COLUMNS = 8


class _Point(NamedTuple):
    settings: dict[str, Any]
    cell: Cell
    rates: dict[str, dict[str, Any]]
    """Rows of `Cell.rates`, by character."""

    @property
    def label(self) -> str:
        values = ", ".join(map(as_text, self.settings.values()))
        return values if len(self.settings) == 1 else f"({values})"

    def row(self, columns: dict[str, Any]) -> dict[str, Any]:
        return {**self.cell.heading, **self.settings, **columns}


def sweep(
    ranges: Ranges,
    *,
    character: str | None = None,
    precision: float | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Play every value of one key, or every pair of two: `sweep({"rounds": range(8, 13)})`.

    `character` is the one in question; by default the one that the keys name. The main table is `sweep`.
    """
    stopping, given = Stopping.at(precision), split_ranges(ranges)
    grid = _grid(given)
    arguments = [as_argument(*each) for each in given.items()]
    arguments += ["--character", str(character)] * (character is not None) + stopping.arguments
    with Study("sweep", options, stopping.default_games(DEFAULT_GAMES), arguments) as study:
        for key in {key.casefold() for key in given} & {key.casefold() for key in study.settings}:
            raise InputError(f"{key} is both swept and fixed by --set; leave one out")
        matches = study.matches()
        subject = _subject(study, matches, character, list(given))
        plans = [[with_rules(match, match.ruleset.with_settings(each)) for each in grid] for match in matches]
        curves = [
            _Curve(points, subject) for plan in plans if (points := list(_play(study, stopping, grid, plan)))
        ]
        if not curves:
            raise KeyboardInterrupt
        findings = [sentence for curve in curves for sentence in curve.findings()] + stopping.findings()
        summary = {"keys": list(given), "character": subject, "cells": [curve.summary() for curve in curves]}
        return study.result(findings, _tables(study, curves), summary, partial=stopping.interrupted)


def _grid(given: dict[str, Any]) -> list[dict[str, Any]]:
    if not 1 <= len(given) <= 2:
        raise InputError(f"sweep takes one or two ranges, such as rounds=8..12; not {len(given)}")
    grid = list(product(*(parse_values(key, values) for key, values in given.items())))
    if len(grid) > MOST_VALUES:
        raise InputError(f"these ranges make {len(grid):,} sets of rules; the limit is {MOST_VALUES}")
    return [dict(zip(given, values, strict=True)) for values in grid]


def _subject(study: Study, matches: list[Match], character: str | None, keys: list[str]) -> str | None:
    playing = list(dict.fromkeys(name for match in matches for name in match.characters))
    if character is not None:
        return choose(study.game.character_noun, character, playing)
    parts = {part.casefold() for key in keys for part in key.split(".")}
    named = [name for name in playing if name.casefold() in parts]
    return named[0] if len(named) == 1 else None


def _play(
    study: Study, stopping: Stopping, grid: list[dict[str, Any]], plan: list[Match]
) -> Iterator[_Point]:
    def rates(match: Match, tally: Tally) -> Rows:
        return Cell(match, tally, study.band).rates("characters", among=len(plan))

    for settings, planned in zip(grid, plan, strict=True):
        if stopping.interrupted:
            return
        match = refitted(study, planned)
        if tally := stopping.play(partial(study.tally, match), study.games, partial(rates, match)):
            by_character = {row["character"]: row for row in rates(match, tally)}
            yield _Point(settings, Cell(match, tally, study.band), by_character)


@dataclass(frozen=True)
class _Curve:
    """The points of one variant and player count."""

    points: list[_Point]
    subject: str | None

    def own(self) -> list[tuple[_Point, dict[str, Any]]]:
        return [(point, point.rates[self.subject]) for point in self.points if self.subject in point.rates]

    def balanced_at(self) -> list[_Point]:
        """Where the one in question is balanced; with none in question, where all are."""
        if self.subject:
            return [point for point, row in self.own() if row["verdict"] == BALANCED]
        return [
            each for each in self.points if all(row["verdict"] == BALANCED for row in each.rates.values())
        ]

    def crossings(self) -> list[dict[str, Any]]:
        """Where the line between two neighbouring values of the last key enters or leaves the band."""
        first = self.points[0]
        *outer, key = first.settings
        if first.cell.is_cooperative or not all(is_number(point.settings[key]) for point in self.points):
            return []
        floor, ceiling = fair_band(first.cell.match.players, first.cell.band)
        found = []
        for fixed, line in groupby(self.own(), lambda each: {name: each[0].settings[name] for name in outer}):
            for (x0, y0), (x1, y1) in pairwise(sorted((p.settings[key], row["win_rate"]) for p, row in line)):
                for edge in sorted((floor, ceiling), reverse=y1 < y0):
                    if (y0 < edge) != (y1 < edge):
                        at = fixed | {key: x0 + (x1 - x0) * (edge - y0) / (y1 - y0)}
                        found.append({"settings": at, "enters": (edge == floor) == (y1 > y0)})
        return found

    def summary(self) -> dict[str, Any]:
        return {
            **self.points[0].cell.heading,
            "balanced_at": [point.settings for point in self.balanced_at()],
            "crossings": self.crossings(),
            "points": [
                {
                    "settings": point.settings,
                    "games": point.cell.games,
                    "characters": {name: rate_summary(row) for name, row in point.rates.items()},
                    "measures": point.cell.measure_summary(),
                }
                for point in self.points
            ],
        }

    def findings(self) -> Iterator[str]:
        first, last = self.points[0], self.points[-1]
        keys = " and ".join(first.settings)
        where, balanced = f"{first.cell.label}, along {keys}", [point.label for point in self.balanced_at()]
        if first.cell.is_cooperative:
            yield f"{where}: everyone wins together, so there are no verdicts."
        elif self.own():
            yield f"{where}: {self._own_verdict(balanced)}."
            if len(first.settings) == 1 and (crossings := self.crossings()):
                moves = [
                    f"{'enters' if each['enters'] else 'leaves'} the band near {each['settings'][keys]:,.1f}"
                    for each in crossings
                ]
                yield f"Reading between the values played, {self.subject} {few_of(moves)}."
        elif self.subject:
            yield f"{where}: {self.subject} never plays."
        elif balanced:
            yield f"{where}: everyone is balanced at {few_of(balanced)}."
        else:
            best = min(self.points, key=_spread)
            yield (
                f"{where}: at no value is everyone shown to be balanced. Win rates are closest together at "
                f"{best.label}, {100 * _spread(best):.1f} points from first to last."
            )
        for point in [first, last][: len(self.points)]:
            if headlines := point.cell.headlines():
                yield f"At {point.label}: {'; '.join(headlines)}."

    def _own_verdict(self, balanced: list[str]) -> str:
        if balanced:
            text = f"{self.subject} is balanced at {few_of(balanced)}"
        else:
            point, row = min(self.own(), key=lambda each: abs(each[1]["win_rate"] - each[1]["fair_share"]))
            text = (
                f"{self.subject} is shown to be balanced at no value; it comes closest at {point.label}, "
                f"with {row['win_rate']:.1%} against a fair share of {row['fair_share']:.1%}"
            )
        unsure = [point.label for point, row in self.own() if row["verdict"] == INCONCLUSIVE]
        return f"{text}. More games would settle {few_of(unsure)}" if unsure else text


def _spread(point: _Point) -> float:
    rates: list[float] = [row["win_rate"] for row in point.rates.values()]
    return max(rates) - min(rates)


def _tables(study: Study, curves: list[_Curve]) -> dict[str, Table]:
    points, subject = [point for curve in curves for point in curve.points], curves[0].subject
    names = list(dict.fromkeys(name for point in points for name in point.rates))
    is_narrow = len(names) <= _MOST_COLUMNS
    overview = [
        point.row(
            {name: row["win_rate"] for name, row in point.rates.items()}
            if is_narrow
            else {end.__name__: end(row["win_rate"] for row in point.rates.values()) for end in (min, max)}
        )
        for point in points
    ]
    tables = {
        "overview": Table(
            f"Win rate by {study.game.character_noun}",
            overview,
            dict.fromkeys([*names, "min", "max"], PERCENT),
        ),
        "in_question": Table(
            f"Win rate of {subject}",
            [point.row(row) for curve in curves for point, row in curve.own()],
            RATE_FORMATS | {"character": None},
            band_note(study.band),
        ),
        "sweep": Table(
            "Win rates with their intervals",
            [point.row(row) for point in points for row in point.rates.values()],
            RATE_FORMATS,
            shown="details",
        ),
        "measures": Table(
            "Measures per game",
            [point.row(row) for point in points for row in point.cell.measures()],
            {"mean": ".3f", "is_rate": None},
            shown="details",
        ),
    }
    return {name: table for name, table in tables.items() if table.rows}
