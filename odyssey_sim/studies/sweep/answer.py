"""Playing `sweep`, and its findings and tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise, product
from typing import Any, NamedTuple

import numpy as np

from odyssey_sim.bots.identity import digest
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.words import key_in_words
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import keyed
from odyssey_sim.results.shared_rows import Mean, Rate, RatesAcross
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.numbers import is_number
from odyssey_sim.rules.player_counts import is_replaced, split_key
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, Estimate, fair_band
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell, Heading
from odyssey_sim.studies.conclusions import Names, about_each, against_its_share, share
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.ranges import MOST_VALUES, parse_values
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.sweep import Sweep
from odyssey_sim.studies.wording import UNFAIR, UNMET, about, band_note, few_of

_MOST_COLUMNS = 8
_PREVIEW_GAMES = 25_000  # in all


class _Point(NamedTuple):
    """It keeps neither its rules nor its tally, so that a long sweep stays small."""

    settings: dict[str, Any]
    heading: Heading
    games: int
    is_cooperative: bool
    rates: dict[str, Rate]
    """By character."""
    seats: list[Rate]
    measures: list[Mean]
    headlines: str
    disagreement: str
    rules: str
    """Their digest."""
    results: str
    """Equal for two points if all their sums of wins, scores and measures are."""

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

    @property
    def seat_spread(self) -> float:
        rates = [row.win_rate.value for row in self.seats]
        return max(rates) - min(rates)


def _point(settings: dict[str, Any], cell: Cell, among: int) -> _Point:
    def rates(key: str) -> list[Rate]:
        return [replace(row, settings=settings) for row in cell.rates(key, among=among)]

    sums = {name: np.asarray(each) for name, each in cell.tally.items() if not name.startswith("usage.")}
    return _Point(
        settings,
        cell.heading,
        cell.games,
        cell.match.mode.is_cooperative,
        {row.character: row for row in rates("character")},
        rates("seat"),
        cell.measures(),
        cell.headlines_in_words(),
        cell.disagreement("character", "seat", among=among),
        cell.match.ruleset.digest,
        digest(sums),
    )


def preview(question: Sweep, study: Study) -> Preview:
    keys = [*question.ranges, "character"]
    columns = [Column(name, "win_rate", keys) for name in ("in_question", "sweep")]
    games = max(_PREVIEW_GAMES // len(_grid(question.ranges)), 100)
    return Preview(replace(question, precision=None), games, columns)


def answer(question: Sweep, study: Study) -> Result:
    grid, keys = _grid(question.ranges), list(question.ranges)
    if fixed := [key for key in study.request.settings if is_replaced(key, keys)]:
        raise InputError(f"{min(fixed)} is both swept and fixed by --set; leave one out")
    counts = study.request.player_counts
    matches = [study.noted(study.request.match(rules, each)) for rules in study.rulesets for each in counts]
    subject = _subject(study, matches, question.character, keys)
    for match, settings in product(matches, grid):  # a mistake is found before any game
        _changed(match, settings)
    for key in keys:
        if (count := split_key(key)[0]) and count not in study.request.player_counts:
            raise InputError(f"{key} is swept, but no game has {count} players; add --players {count}")
    curves = [
        _Curve(points, subject, match, study.band)
        for match in matches
        if (points := list(_play(study, grid, match)))
    ]
    if not curves:
        raise KeyboardInterrupt
    return study.result(
        [sentence for curve in curves for sentence in about(curve.match, curve.findings())],
        filled(_tables(study, curves)),
        {"keys": keys, "character": subject, "cells": [curve.summary() for curve in curves]},
        conclusions=about_each(curves, lambda curve: curve.match, _Curve.conclusion),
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


def _changed(match: Match, settings: dict[str, Any]) -> Match:
    return match.with_rules(match.ruleset.with_settings(settings))


def _play(study: Study, grid: list[dict[str, Any]], start: Match) -> Iterator[_Point]:
    def estimates(match: Match, tally: Tally) -> list[Estimate]:
        return [row.win_rate for row in Cell(match, tally, study.band).rates("character", among=len(grid))]

    # A learner goes on from the point before, or at the start of a row from the start of the row before.
    neighbour = row_start = None
    for settings in grid:
        if study.stopping.interrupted:
            return
        begins_row = list(settings.values())[-1] == list(grid[0].values())[-1]
        try:
            neighbour = study.refitted(_changed(start, settings), row_start if begins_row else neighbour)
        except KeyboardInterrupt:
            study.stopping.interrupted = True
            return
        row_start = neighbour if begins_row else row_start
        match = replace(neighbour)  # the study keeps the other, and playing would add the packed rules to it
        if tally := study.stopping.play(partial(study.tally, match), partial(estimates, match)):
            yield _point(settings, Cell(match, tally, study.band), len(grid))


@dataclass(frozen=True)
class _Curve:
    """The points of one variant and player count."""

    points: list[_Point]
    subject: str | None
    match: Match
    band: float

    def own(self) -> list[tuple[_Point, Rate]]:
        return [(point, point.rates[self.subject]) for point in self.points if self.subject in point.rates]

    def balanced_at(self) -> list[_Point]:
        """Where the one in question is balanced; with none in question, where all are."""
        if self.subject:
            return [point for point, row in self.own() if row.verdict == BALANCED]
        return [each for each in self.points if all(row.verdict == BALANCED for row in each.rates.values())]

    def seats_balanced_at(self) -> list[_Point]:
        return [point for point in self.points if all(row.verdict == BALANCED for row in point.seats)]

    def alike(self) -> list[list[_Point]]:
        """The groups of points whose rules differ and whose results do not."""
        groups: dict[str, list[_Point]] = {}
        for point in self.points:
            groups.setdefault(point.results, []).append(point)
        return [each for each in groups.values() if len({p.rules for p in each}) > 1]

    def crossings(self) -> list[dict[str, Any]]:
        """Where the line between two neighbouring values of the last key enters or leaves the band."""
        first = self.points[0]
        *outer, key = first.settings
        if first.is_cooperative or not all(is_number(point.settings[key]) for point in self.points):
            return []
        floor, ceiling = fair_band(self.match.players, self.band)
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
            **self.points[0].heading,
            "balanced_at": [point.settings for point in self.balanced_at()],
            "seats_balanced_at": [point.settings for point in self.seats_balanced_at()],
            "same_results": [[point.settings for point in group] for group in self.alike()],
            "crossings": self.crossings(),
            "points": [
                {
                    "settings": point.settings,
                    "games": point.games,
                    "characters": keyed(point.rates.values(), "character"),
                    "seats": keyed(point.seats, "seat"),
                    "measures": keyed(point.measures, "measure"),
                }
                for point in self.points
            ],
        }

    def conclusion(self) -> str:
        first, last, tree = self.points[0], self.points[-1], self.match.ruleset.rules.model_dump()
        keys = " and ".join(f"“{key_in_words(key, tree)}”" for key in first.settings)
        if len(self.points) > 1 and len({point.results for point in self.points}) == 1:
            return f"no game ends differently, whatever the value of {keys}."
        if first.is_cooperative:
            ends = [f"{share(each.seats[0].win_rate.value)} at {each.label}" for each in (first, last)]
            return f"along {keys}, wins go from {' to '.join(ends)}."
        if not self.own():
            return self._on_everyone(keys)
        name = Names(self.match.ruleset).called(str(self.subject))
        point, row = min(self.own(), key=lambda each: abs(each[1].win_rate.value - 1 / each[1].players))
        figures = against_its_share(row.win_rate.value, row.players)
        if balanced := [each.label for each in self.balanced_at()]:
            return (
                f"{name} is balanced with {keys} at {few_of(balanced)}. At {point.label} it wins {figures}."
            )
        return (
            f"no value of {keys} is shown to balance {name}. It comes closest at {point.label}, "
            f"with {figures}."
        )

    def _on_everyone(self, keys: str) -> str:
        def rows(point: _Point) -> list[Rate]:
            return [*point.rates.values(), *point.seats]

        if fair := [each.label for each in self.points if all(row.verdict == BALANCED for row in rows(each))]:
            return f"the game is fair with {keys} at {few_of(fair)}."
        best = min(self.points, key=lambda point: max(point.spread, point.seat_spread))
        rates = [row.win_rate.value for row in rows(best)]
        return (
            f"no value of {keys} is shown to make the game fair. It comes closest at {best.label}, where win "
            f"rates run from {share(min(rates))} to {share(max(rates))}."
        )

    def findings(self) -> Iterator[str]:
        first, last = self.points[0], self.points[-1]
        keys = " and ".join(first.settings)
        where = f"{self.match.label}, along {keys}"
        balanced = [point.label for point in self.balanced_at()]
        alike = self.alike()
        if len(self.points) > 1 and len({point.rules for point in self.points}) == 1:
            yield f"{where}: the rules are the same at every value for this player count, so nothing changes."
        elif alike and len(alike[0]) == len(self.points):
            yield f"{where}: the wins, scores and measures are exactly the same at every value, so {UNMET}."
            alike = []
        if first.is_cooperative:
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
        if not any(point.is_cooperative for point in self.points):
            yield self._seat_verdict()
        yield from {point.disagreement for point in self.points} - {""}
        if alike:
            groups = few_of([f"at {few_of([point.label for point in group])}" for group in alike])
            yield f"The wins, scores and measures are exactly the same {groups}. Between those, {UNMET}."
        if first.headlines != last.headlines or first.is_cooperative:  # otherwise the rule does not move them
            ends = [first, last][: len(self.points)]
            yield from (f"At {point.label}: {point.headlines}." for point in ends if point.headlines)

    def _seat_verdict(self) -> str:
        best, worst = (end(self.points, key=lambda point: point.seat_spread) for end in (min, max))
        balanced = [point.label for point in self.seats_balanced_at()]
        unfair = [point.label for point in self.points if any(row.verdict in UNFAIR for row in point.seats)]
        unsure = [point.label for point in self.points if point.label not in (*balanced, *unfair)]
        clauses = [
            f"{verdict} at {'every value' if len(labels) == len(self.points) else few_of(labels)}"
            for verdict, labels in ((BALANCED, balanced), ("unfair", unfair), (INCONCLUSIVE, unsure))
            if labels
        ]
        gap = f"From the best seat to the worst is {100 * best.seat_spread:.1f} points"
        if worst.seat_spread > best.seat_spread:
            gap += f" at {best.label}, and {100 * worst.seat_spread:.1f} at {worst.label}"
        return f"The seats are {'; '.join(clauses)}. {gap}."

    def _own_verdict(self, balanced: list[str]) -> str:
        if balanced:
            text = f"{self.subject} is balanced at {few_of(balanced)}"
        else:
            point, row = min(self.own(), key=lambda each: abs(each[1].win_rate.value - 1 / each[1].players))
            text = (
                f"{self.subject} is shown to be balanced at no value; it comes closest at {point.label}, "
                f"with {row.win_rate.value:.1%} against a fair share of {row.fair_share:.1%}"
            )
        unsure = [
            point.label for point, row in self.own() if row.verdict == INCONCLUSIVE and not point.disagreement
        ]
        return f"{text}. More games would settle the verdict at {few_of(unsure)}" if unsure else text


def _tables(study: Study, curves: list[_Curve]) -> dict[str, Table]:
    points = [point for curve in curves for point in curve.points]
    is_narrow = len({name for point in points for name in point.rates}) <= _MOST_COLUMNS
    overview = [
        RatesAcross(
            **each.heading, settings=each.settings, rates=each.win_rates if is_narrow else each.extremes
        )
        for each in points
    ]
    rates = [row for point in points for row in point.rates.values()]
    measures = [replace(row, settings=point.settings) for point in points for row in point.measures]
    rivals = [point for point in points if not point.is_cooperative]
    by_seat = [
        RatesAcross(
            **each.heading,
            settings=each.settings,
            rates={f"seat_{row.seat}": row.win_rate.value for row in each.seats},
        )
        for each in rivals
    ]
    own = [row for curve in curves for _, row in curve.own()]
    return {
        "overview": Table.of(f"Win rate by {study.game.character_noun}", overview),
        "in_question": Table.of(
            f"Win rate of {curves[0].subject}", own, band_note(study.band), hidden=["character"]
        ),
        "seat_overview": Table.of("Win rate by seat", by_seat),
        "sweep": Table.of("Win rates with their intervals", rates, shown="details"),
        "seat_sweep": Table.of(
            "Seats' win rates with their intervals",
            [row for each in rivals for row in each.seats],
            shown="details",
        ),
        "measures": Table.of("Measures per game", measures, shown="details"),
    }
