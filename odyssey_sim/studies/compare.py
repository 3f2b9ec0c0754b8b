"""`compare`: what a change of rules does to each character, measured on the same games."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from odyssey_sim.inputs.rulesets import BASE, Ruleset, load_ruleset
from odyssey_sim.matches.paired import PairedTask
from odyssey_sim.result.result import Result, Table, filled
from odyssey_sim.result.rows import KEY, Row, keyed
from odyssey_sim.result.shared_rows import Difference
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import Question, Study
from odyssey_sim.studies.wording import band_note, few_of, in_points, verdicts_in_words


class MeasureDifference(Row):
    measure: Annotated[str, KEY]
    base_mean: Annotated[float, ".3f"]
    mean: Annotated[float, ".3f"]
    difference: Annotated[Estimate, "+.3f"]


@dataclass(frozen=True, kw_only=True)
class Compare(Question[Result]):
    kind = "compare"
    usual_games = 100_000
    against: str = BASE
    precision: float | None = None

    def answer(self, study: Study) -> Result:
        rulesets = _rulesets(study.request, self.against)
        tasks = [_task(study, rulesets, players) for players in study.request.player_counts]
        comparisons = [each for task in tasks for each in _play(study, task)]
        if not comparisons:
            raise KeyboardInterrupt
        cells = [each.summary() for each in comparisons]
        return study.result(
            [sentence for each in comparisons for sentence in each.findings()],
            filled(_tables(study, comparisons)),
            {"against": rulesets[0].name, **(cells[0] if len(cells) == 1 else {}), "cells": cells},
        )


def _rulesets(request: Request, against: str) -> list[Ruleset]:
    """The reference first."""
    asked, reference = list(request.rulesets.values()), request.load(against, {})
    if request.data and not request.settings and list(request.rulesets) == [against]:
        reference = load_ruleset(request.game, against)  # the folder is the only change
    changed = [each for each in asked if (each.name, each.digest) != (reference.name, reference.digest)]
    return [reference] + [
        replace(each, name=f"{each.name} (changed)") if each.name == reference.name else each
        for each in changed or asked
    ]


def _task(study: Study, rulesets: list[Ruleset], players: int) -> PairedTask:
    matches = [study.match(ruleset, players) for ruleset in rulesets]
    names = [[measure.name for measure in study.game.measures(each.rules)] for each in rulesets]
    shared = [name for name in names[0] if all(name in others for others in names)]
    return PairedTask(matches, matches[0].characters, shared)


def _play(study: Study, task: PairedTask) -> list["_Comparison"]:
    def compared(tally: Tally) -> list[_Comparison]:
        base, *cells = (
            Cell(match, task.arm(tally, arm), study.band) for arm, match in enumerate(task.matches)
        )
        return [_Comparison(task, tally, arm, base, cell) for arm, cell in enumerate(cells, start=1)]

    label = f"{len(task.matches)} sets of rules, {task.matches[0].players} players"
    tally = study.stopping.play(
        partial(study.runner.run, task, label=label),
        lambda tally: (row.difference for each in compared(tally) for row in each.differences("character")),
    )
    return compared(tally) if tally else []


@dataclass(frozen=True)
class _Comparison:
    task: PairedTask
    tally: Tally
    arm: int
    base: Cell
    changed: Cell

    def differences(self, key: str) -> list[Difference]:
        """For each character or seat that appeared under both sets of rules."""
        before, rows = {getattr(row, key): row for row in self.base.rates(key)}, []
        for row in self.changed.rates(key):
            who = getattr(row, key)
            estimate = partial(self.task.difference, self.tally, who, self.arm, 0, len(before))
            if who in before and (rate := estimate()) and (score := estimate(score=True)):
                rows.append(
                    Difference(
                        **self.changed.heading,
                        **{key: who},
                        base_win_rate=before[who].win_rate.value,
                        win_rate=row.win_rate.value,
                        difference=rate,
                        vp_difference=score,
                        base_verdict=before[who].verdict,
                        verdict=row.verdict,
                    )
                )
        return rows

    def measure_differences(self) -> list[MeasureDifference]:
        before, after = (
            {row.measure: row.mean.value for row in cell.measures()} for cell in (self.base, self.changed)
        )
        names = self.task.measures
        return [
            MeasureDifference(
                **self.changed.heading,
                measure=name,
                base_mean=before[name],
                mean=after[name],
                difference=change,
            )
            for name in names
            if (change := self.task.measure_difference(self.tally, name, self.arm, 0, len(names)))
        ]

    def summary(self) -> dict[str, Any]:
        return self.changed.summary() | {
            "characters": keyed(self.differences("character"), "character"),
            "seats": keyed(self.differences("seat"), "seat"),
            "measures": keyed(self.measure_differences(), "measure"),
        }

    def findings(self) -> Iterator[str]:
        match, base = self.changed.match, self.base.match
        where = f"{match.label}, against {base.ruleset.name} on the same {self.changed.games:,} games"
        if match.ruleset.digest == base.ruleset.digest:
            yield f"{where}: the rules are the same, so nothing changes. Give --set or --variant."
        elif match.mode.is_cooperative != base.mode.is_cooperative:
            yield f"{where}: one is cooperative and the other is not, so a win means something else in each."
        elif match.mode.is_cooperative:
            team = self.differences("seat")[0]
            yield (
                f"{where}: team wins go from {team.base_win_rate:.1%} to {team.win_rate:.1%} "
                f"({in_points(team.difference.low)} to {in_points(team.difference.high)})."
            )
        else:
            moved = [
                f"{row.character} {in_points(row.difference.value)} (to {row.win_rate:.1%})"
                for row in sorted(self.differences("character"), key=lambda row: -abs(row.difference.value))
                if row.difference.is_not_zero
            ]
            yield f"{where}: {few_of(moved) if moved else 'no win rate moves by more than chance'}."
            yield f"After the change, {verdicts_in_words(self.changed.rates('character'))}."
        before = {row.measure: row for row in self.base.measures()}
        changed = {row.measure for row in self.measure_differences() if row.difference.is_not_zero}
        for row in self.changed.headlines():
            if row.measure in changed and not match.mode.is_cooperative:
                yield f"{match.label}: {row.meaning}: {before[row.measure].in_words()} to {row.in_words()}."


def _tables(study: Study, comparisons: list[_Comparison]) -> dict[str, Table]:
    noun = study.game.character_noun
    cells = {cell.match.label: cell for each in comparisons for cell in (each.base, each.changed)}
    return {
        "differences": Table.of(
            f"Change in win rate by {noun}",
            [row for each in comparisons for row in each.differences("character")],
            "The interval is that of the difference, in percentage points. Those in a table hold together "
            "with 95% confidence.",
        ),
        "seat_differences": Table.of(
            "Change in win rate by seat",
            [row for each in comparisons for row in each.differences("seat")],
            shown="details",
        ),
        "measure_differences": Table.of(
            "Change in the measures per game",
            [row for each in comparisons for row in each.measure_differences()],
            shown="details",
        ),
        "characters": Table.of(
            f"Win rate by {noun}",
            [row for cell in cells.values() for row in cell.rates("character")],
            band_note(study.band),
            "details",
        ),
    }
