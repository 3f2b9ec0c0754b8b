"""What a search for a fix found, as its confirmation shows it: findings, tables, JSON and files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from odyssey_sim.core import trees
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Shown, Table, filled
from odyssey_sim.results.rows import Row
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, Estimate, fair_band
from odyssey_sim.studies.blind_spots import pointer_to_exploits, untouched
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.check.judging import FAIL, PASS, judge_limits
from odyssey_sim.studies.conclusions import Names, extremes, standings
from odyssey_sim.studies.rebalance.fix import Fix
from odyssey_sim.studies.rebalance.goals import LIMIT, Goal
from odyssey_sim.studies.rebalance.obstacles import Miss, Obstacle, obstacles
from odyssey_sim.studies.rebalance.standings import Scenario
from odyssey_sim.studies.rebalance.steps import Step
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import UNFAIR, band_note, in_words, verdicts_in_words, who

_KEYS = ("character", "seat")
_STEPS_NOTE = (
    "Each row has the changes above it too. The figures are rough win rates, in fair shares, so 1 is even. "
    "--max-changes searches for the best fix of a size, which may do better."
)


class GoalRow(Row):
    metric: str
    kind: str
    wanted: str
    value: Annotated[Estimate | None, ".3f"]
    status: str


class Reached(NamedTuple):
    goal: Goal
    match: Match
    estimate: Estimate | None

    @property
    def status(self) -> str:
        return judge_limits(self.estimate, self.goal.allowed, 1).status

    def as_row(self) -> GoalRow:
        goal = self.goal
        return GoalRow(
            players=self.match.players,
            metric=goal.metric.name,
            kind=goal.kind,
            wanted=goal.wish,
            value=self.estimate,
            status=self.status,
        )


@dataclass(frozen=True)
class Outcome:
    """Every cell was played on the fresh seed."""

    fix: Fix
    before: list[Cell]
    after: list[Cell]
    goals: list[Reached]
    steps: list[Step]
    other_counts: list[Cell]
    other_bots: list[tuple[str, Cell]]

    def result(self) -> Result:
        findings = list(self._findings())
        files = self.fix.files(self._description(), findings[0])
        return self.study.result(
            findings, self._tables(), self._summary(), files, conclusions=[self._conclusion()]
        )

    @property
    def study(self) -> Study:
        return self.fix.study

    @property
    def _scenario(self) -> Scenario:
        return self.fix.search.trials.scenarios[0]

    @property
    def _has_levels(self) -> bool:
        return len(self.after) > len(self.study.request.player_counts)

    @property
    def _is_found(self) -> bool:
        verdicts = {row.verdict for cell in self.after for row in self._scenario.rates(cell)}
        return verdicts == {BALANCED} and all(each.status == PASS for each in self.goals)

    def _misses(self) -> Iterator[Miss]:
        for cell in self.after:
            match, rows = cell.match, self._scenario.rates(cell)
            for row in (each for each in rows if each.verdict in UNFAIR):
                rate, is_high = row.win_rate.value, row.verdict == OVERPOWERED
                edge = f"{'above' if is_high else 'below'} {fair_band(match.players, cell.band)[is_high]:.1%}"
                sentence = f"{who(row)} wins {rate:.1%} at {self._table(cell)}, {edge}"
                size = abs(rate * match.players - 1) / cell.band
                yield Miss(who(row), match.players, match.bot_names, is_high, sentence, size)
        for reached in self.goals:
            goal, match, estimate = reached
            if estimate and reached.status == FAIL:
                sentence = (
                    f"the {goal.kind} that {goal.metric.name} be {goal.wish}, as it is "
                    f"{goal.figure(estimate.value)} at {match.players} players"
                )
                size = (1000 if goal.kind == LIMIT else 100) + abs(estimate.value - goal.bound)
                yield Miss(
                    goal.metric.name, match.players, match.bot_names, not goal.is_floor, sentence, size
                )

    @cached_property
    def _obstacles(self) -> list[Obstacle]:
        return list(obstacles(self.fix.search, self.fix.point, list(self._misses())))

    @property
    def _aim(self) -> str:
        judged, has_seats = self._scenario.judged, len(self._scenario.keys) > 1
        everyone = f"every {self.study.game.character_noun}" + " and seat" * has_seats
        subjects = in_words([*judged, *["every seat"] * has_seats]) if judged else everyone
        bands = in_words(list(dict.fromkeys(f"{cell.band * 100:g}%" for cell in self.after))).replace(
            "and", "or"
        )
        counts = in_words(self.study.request.player_counts)
        goals = ", and every goal and limit met" * bool(self.goals)
        return f"{subjects} within {bands} of a fair share at {counts} players{goals}"

    def _table(self, cell: Cell) -> str:
        return f"{cell.match.players} players" + f" with {in_words(cell.match.bot_names)}" * self._has_levels

    def _untouched(self) -> list[str]:
        edits = trees.changes(
            self.fix.printed.rules.model_dump(), self.before[0].match.ruleset.rules.model_dump()
        )
        keys = [*(each.key for each in edits), *(row.key for row in self.fix.changes)]
        return untouched(dict.fromkeys(keys), self.after)

    def _description(self) -> str:
        lead = "Has" if self._is_found else "The closest found to having"
        bots = list(dict.fromkeys(name for cell in self.after for name in cell.match.bot_names))
        return f"{lead} {self._aim}, with the bots {in_words(bots)}."

    def _conclusion(self) -> Finding:
        rows = [row for cell in self.after for row in self._scenario.rates(cell)]
        names, judged = Names(self.fix.ruleset), self._scenario.judged
        subject = in_words(list(map(names.called, judged))) if judged else "the game"
        if not judged and "seat" not in self._scenario.keys:
            subject = f"and leaving the seats aside, {subject}"
        state = f"{subject} {'are' if len(judged) > 1 else 'is'} {standings(rows, self._scenario.band)}"
        unmet = ", but not every goal is met" * any(each.status != PASS for each in self.goals)
        lead = "With the closest fix found" if self._obstacles else "With this fix"
        lead = f"{lead}, of {self.fix.size}" if self.fix.changes else "With no change"
        return Finding(f"{lead}, {state}{unmet}. {extremes(names, rows) if len(rows) > 1 else ''}".strip())

    def _findings(self) -> Iterator[str]:
        changes, trials = self.fix.size, self.fix.search.trials
        if self._is_found:
            yield f"Found: with {changes}, fresh games show {self._aim}."
        elif not self._obstacles:
            cause = max(cell.disagreement(*self._scenario.keys) for cell in self.after)
            ending = f". {cause}" if cause else ", but it needs more --games."
            yield f"Not confirmed: with {changes}, the search may have got {self._aim}{ending}"
        else:
            yield f"None found: the search did not get {self._aim}. The closest, with {changes}, is shown."
            yield from (each.in_words() for each in self._obstacles)
            if self.fix.search.is_at_most_changes(self.fix.point):
                yield "It has all the changes that --max-changes allows."
            if self.fix.search.is_spent:
                yield "The search ran out of games while it was still gaining, so a larger --budget may help."
        for cell in self.after:
            state = f"At {self._table(cell)}, {self._state(cell, self._scenario.keys)}."
            yield Finding(state, cell.match.ruleset.name, cell.match.players)
        if unsure := list(
            dict.fromkeys(each.goal.metric.name for each in self.goals if each.status == INCONCLUSIVE)
        ):
            yield f"Too close to their bounds to call: {in_words(unsure)}."
        yield from pointer_to_exploits(self._untouched(), self.after[0].match)
        for name, cell in self.other_bots:
            trained = ", trained for these rules," * any(bot.networks for bot in cell.match.bots.distinct)
            table = (
                f"a table of {cell.match.players} {name} bots{trained or ','} which the search did not try"
            )
            yield Finding(f"At {table}, {self._state(cell)}.", cell.match.ruleset.name, cell.match.players)
        for cell in self.other_counts:
            yield f"At {cell.match.players} players, which the search left out, {self._state(cell)}."
        yield (
            f"The search played {trials.played:,} games over {len(trials.parameters)} rules; a smaller "
            "change may exist. Every figure here is from games that the search never saw (seed "
            f"{self.study.fresh_seed})."
        )

    def _state(self, cell: Cell, keys: Sequence[str] = ()) -> str:
        clauses = []
        for key in keys or self._scenario.keys[:1]:
            rates = [row.win_rate.value for row in cell.rates(key)]
            outside = verdicts_in_words([row for row in cell.rates(key) if row.verdict != BALANCED])
            noun = "seat" if key == "seat" else self.study.game.character_noun
            clauses.append(
                f"win rates by {noun} run from {min(rates):.1%} to {max(rates):.1%}: "
                + (outside or "all are balanced")
            )
        return "; ".join(clauses)

    def _summary(self) -> dict[str, Any]:
        def judged(cell: Cell) -> dict[str, Any]:
            return cell.summary(*_KEYS) | {"level": cell.match.bot_names, "band": cell.band}

        return {
            "found": self._is_found,
            **self.fix.summary(),
            "steps": [row.as_json() for row in self.steps],
            "goals": [{"players": each.match.players} | each.as_row().as_json() for each in self.goals],
            "binding": [each.as_json() for each in self._obstacles],
            "untouched": self._untouched(),
            "confirmation_seed": self.study.fresh_seed,
            "before": list(map(judged, self.before)),
            "cells": list(map(judged, self.after)),
            "other_players": [cell.summary(*_KEYS) for cell in self.other_counts],
            "other_bots": [{"bots": name, **cell.summary(*_KEYS)} for name, cell in self.other_bots],
        }

    def _tables(self) -> dict[str, Table]:
        def rates(key: str, cells: list[Cell]) -> list[Rate]:
            return [row for cell in cells for row in cell.rates(key)]

        def by_bots(key: str, cells: list[tuple[str, Cell]]) -> list[Rate]:
            return [replace(row, bots=name) for name, cell in cells for row in cell.rates(key)]

        by, first = f"Win rate by {self.study.game.character_noun}", len(self.study.request.player_counts)
        both = [*self.before[: first * bool(self.fix.changes)], *self.after[:first]]
        levels = [(",".join(cell.match.bot_names), cell) for cell in self.after[first:]]
        seats: Shown = "always" if len(self._scenario.keys) > 1 else "details"
        return {
            **self.fix.tables(),
            **filled({"steps": Table.of("What each further change buys", self.steps, _STEPS_NOTE)}),
            "characters": Table.of(by, rates("character", both), band_note(self.after[0].band)),
            "seats": Table.of("Win rate by seat", rates("seat", both), shown=seats),
            **filled(
                {
                    "goals": Table.of("Goals and limits", [each.as_row() for each in self.goals]),
                    "levels": Table.of(f"{by}, at the other levels", by_bots("character", levels)),
                    "level_seats": Table.of(
                        "Win rate by seat, at the other levels", by_bots("seat", levels), shown="details"
                    ),
                }
            ),
            "other_bots": Table.of(
                f"{by}, at tables that the search did not try", by_bots("character", self.other_bots)
            ),
            "other_players": Table.of(by, rates("character", self.other_counts), shown="details"),
        }
