"""`sweep`: every character's win rate as one or two rules run over a range, on the same games."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from itertools import groupby, pairwise, product
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import Result, Table, filled
from odyssey_sim.result.rows import keyed
from odyssey_sim.result.shared_rows import Rate, RatesAcross
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, Estimate, fair_band
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.ranges import MOST_VALUES, is_number, parse_values
from odyssey_sim.studies.study import Question, Study
from odyssey_sim.studies.wording import band_note, few_of

_MOST_COLUMNS = 8


class _Point(NamedTuple):
    settings: dict[str, Any]
    cell: Cell
    rates: dict[str, Rate]
    """By character."""

    @property
    def label(self) -> str:
        values = ", ".join(map(as_text, self.settings.values()))
        return values if len(self.settings) == 1 else f"({values})"

    @property
    def win_rates(self) -> dict[str, float]:
        return {name: row.win_rate.value for name, row in self.rates.items()}

    @property
    def extremes(self) -> dict[str, float]:
        return {"min": min(self.win_rates.values()), "max": max(self.win_rates.values())}

    @property
    def spread(self) -> float:
        return self.extremes["max"] - self.extremes["min"]


@dataclass(frozen=True)
class Sweep(Question[Result]):
    kind = "sweep"
    usual_games = 50_000
    ranges: Mapping[str, Any]
    _: KW_ONLY
    character: str | None = None
    precision: float | None = None

    def answer(self, study: Study) -> Result:
        grid, keys = _grid(self.ranges), list(self.ranges)
        if fixed := set(map(str.casefold, keys)) & set(map(str.casefold, study.request.settings)):
            raise InputError(f"{min(fixed)} is both swept and fixed by --set; leave one out")
        matches = study.matches()
        subject = _subject(study, matches, self.character, keys)
        plans = [[match.with_rules(match.ruleset.with_settings(each)) for each in grid] for match in matches]
        curves = [_Curve(points, subject) for plan in plans if (points := list(_play(study, grid, plan)))]
        if not curves:
            raise KeyboardInterrupt
        return study.result(
            [sentence for curve in curves for sentence in curve.findings()],
            filled(_tables(study, curves)),
            {"keys": keys, "character": subject, "cells": [curve.summary() for curve in curves]},
        )


def _grid(given: Mapping[str, Any]) -> list[dict[str, Any]]:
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


def _play(study: Study, grid: list[dict[str, Any]], plan: list[Match]) -> Iterator[_Point]:
    def rates(match: Match, tally: Tally) -> list[Rate]:
        return Cell(match, tally, study.band).rates("character", among=len(plan))

    def estimates(match: Match, tally: Tally) -> list[Estimate]:
        return [row.win_rate for row in rates(match, tally)]

    for settings, planned in zip(grid, plan, strict=True):
        if study.stopping.interrupted:
            return
        match = study.refitted(planned)
        if tally := study.stopping.play(partial(study.tally, match), partial(estimates, match)):
            by_character = {row.character: replace(row, settings=settings) for row in rates(match, tally)}
            yield _Point(settings, Cell(match, tally, study.band), by_character)


@dataclass(frozen=True)
class _Curve:
    """The points of one variant and player count."""

    points: list[_Point]
    subject: str | None

    def own(self) -> list[tuple[_Point, Rate]]:
        return [(point, point.rates[self.subject]) for point in self.points if self.subject in point.rates]

    def balanced_at(self) -> list[_Point]:
        """Where the one in question is balanced; with none in question, where all are."""
        if self.subject:
            return [point for point, row in self.own() if row.verdict == BALANCED]
        return [each for each in self.points if all(row.verdict == BALANCED for row in each.rates.values())]

    def crossings(self) -> list[dict[str, Any]]:
        """Where the line between two neighbouring values of the last key enters or leaves the band."""
        first = self.points[0]
        *outer, key = first.settings
        if first.cell.match.mode.is_cooperative or not all(
            is_number(point.settings[key]) for point in self.points
        ):
            return []
        floor, ceiling = fair_band(first.cell.match.players, first.cell.band)
        found = []
        for fixed, line in groupby(self.own(), lambda each: {name: each[0].settings[name] for name in outer}):
            for (x0, y0), (x1, y1) in pairwise(
                sorted((p.settings[key], row.win_rate.value) for p, row in line)
            ):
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
                    "characters": keyed(point.rates.values(), "character"),
                    "measures": keyed(point.cell.measures(), "measure"),
                }
                for point in self.points
            ],
        }

    def findings(self) -> Iterator[str]:
        first, last = self.points[0], self.points[-1]
        keys = " and ".join(first.settings)
        where, balanced = (
            f"{first.cell.match.label}, along {keys}",
            [point.label for point in self.balanced_at()],
        )
        if first.cell.match.mode.is_cooperative:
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
            best = min(self.points, key=lambda point: point.spread)
            yield (
                f"{where}: at no value is everyone shown to be balanced. Win rates are closest together at "
                f"{best.label}, {100 * best.spread:.1f} points from first to last."
            )
        for point in [first, last][: len(self.points)]:
            if headlines := point.cell.headlines_in_words():
                yield f"At {point.label}: {headlines}."

    def _own_verdict(self, balanced: list[str]) -> str:
        if balanced:
            text = f"{self.subject} is balanced at {few_of(balanced)}"
        else:
            point, row = min(self.own(), key=lambda each: abs(each[1].win_rate.value - 1 / each[1].players))
            text = (
                f"{self.subject} is shown to be balanced at no value; it comes closest at {point.label}, "
                f"with {row.win_rate.value:.1%} against a fair share of {row.fair_share:.1%}"
            )
        unsure = [point.label for point, row in self.own() if row.verdict == INCONCLUSIVE]
        return f"{text}. More games would settle {few_of(unsure)}" if unsure else text


def _tables(study: Study, curves: list[_Curve]) -> dict[str, Table]:
    points = [point for curve in curves for point in curve.points]
    is_narrow = len({name for point in points for name in point.rates}) <= _MOST_COLUMNS
    overview = [
        RatesAcross(
            **each.cell.heading, settings=each.settings, rates=each.win_rates if is_narrow else each.extremes
        )
        for each in points
    ]
    rates = [row for point in points for row in point.rates.values()]
    measures = [replace(row, settings=point.settings) for point in points for row in point.cell.measures()]
    own = [row for curve in curves for _, row in curve.own()]
    return {
        "overview": Table.of(f"Win rate by {study.game.character_noun}", overview),
        "in_question": Table.of(
            f"Win rate of {curves[0].subject}", own, band_note(study.band), hidden=["character"]
        ),
        "sweep": Table.of("Win rates with their intervals", rates, shown="details"),
        "measures": Table.of("Measures per game", measures, shown="details"),
    }
