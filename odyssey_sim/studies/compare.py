"""`compare`: what a change of rules does to each character, measured on the same games."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack

from odyssey_sim.contract.game import Rows
from odyssey_sim.inputs.rulesets import BASE, Ruleset, load_ruleset
from odyssey_sim.matches.paired import PairedTask
from odyssey_sim.result.result import DECIMAL, PERCENT, SIGNED, Result, Table
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import GROUP_COLUMNS, Cell
from odyssey_sim.studies.options import Location, Options
from odyssey_sim.studies.precision import Stopping
from odyssey_sim.studies.run import RATE_FORMATS
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import POINTS, band_note, few_of, in_points, verdicts_in_words

DEFAULT_GAMES = 100_000

_FORMATS: dict[str, str | None] = {
    "base_win_rate": PERCENT,
    "win_rate": PERCENT,
    "difference": POINTS,
    "vp_difference": SIGNED,
    "vp_low": None,
    "vp_high": None,
}


def compare(
    *, against: Location = BASE, precision: float | str | None = None, **options: Unpack[Options]
) -> Result:
    """Each of `variants`, with `settings` on top, minus the variant `against`, which is played without them.

    The main tables are `differences`, `seat_differences`, `measure_differences` and `characters`.
    """
    stopping = Stopping.at(precision)
    arguments = ["--against", str(against)] * (against != BASE) + stopping.arguments
    with Study("compare", options, stopping.default_games(DEFAULT_GAMES), arguments) as study:
        rulesets = _rulesets(study, str(against))
        tasks = [_task(study, rulesets, players) for players in study.player_counts]
        comparisons: list[_Comparison] = []
        for task in tasks:
            if tally := stopping.play(
                partial(_play, study, task), study.games, partial(_all_differences, study, task)
            ):
                comparisons += _comparisons(study, task, tally)
            if stopping.interrupted:
                break
        if not comparisons:
            raise KeyboardInterrupt
        findings = [sentence for each in comparisons for sentence in each.findings()] + stopping.findings()
        cells = [each.summary() for each in comparisons]
        summary = {"against": rulesets[0].name, **(cells[0] if len(cells) == 1 else {}), "cells": cells}
        return study.result(findings, _tables(study, comparisons), summary, partial=stopping.interrupted)


def _rulesets(study: Study, against: str) -> list[Ruleset]:
    """The reference first."""
    reference = study.load(against, {})
    if study.data and not study.settings and study.variants == [against]:  # the folder is the only change
        reference = load_ruleset(study.game, against)
    changed = [
        each for each in study.rulesets if (each.name, each.digest) != (reference.name, reference.digest)
    ]
    return [
        reference,
        *(
            replace(each, name=f"{each.name} (changed)") if each.name == reference.name else each
            for each in changed or study.rulesets
        ),
    ]


def _task(study: Study, rulesets: list[Ruleset], players: int) -> PairedTask:
    matches = [study.match(ruleset, players) for ruleset in rulesets]
    names = [[measure.name for measure in study.game.measures(each.rules)] for each in rulesets]
    shared = [name for name in names[0] if all(name in others for others in names)]
    return PairedTask(matches, matches[0].characters, shared)


def _play(study: Study, task: PairedTask, stop: int, start: int) -> Tally:
    label = f"{len(task.matches)} sets of rules, {task.matches[0].players} players"
    return study.runner.run(task, stop, start=start, label=label)


def _comparisons(study: Study, task: PairedTask, tally: Tally) -> list["_Comparison"]:
    base, *cells = (Cell(match, task.arm(tally, arm), study.band) for arm, match in enumerate(task.matches))
    return [_Comparison(task, tally, arm, base, cell) for arm, cell in enumerate(cells, start=1)]


def _all_differences(study: Study, task: PairedTask, tally: Tally) -> Rows:
    return [row for each in _comparisons(study, task, tally) for row in each.differences("characters")]


@dataclass(frozen=True)
class _Comparison:
    task: PairedTask
    tally: Tally
    arm: int
    base: Cell
    changed: Cell

    def differences(self, group: str) -> Rows:
        """For each character or seat that appeared under both sets of rules."""
        (column,) = GROUP_COLUMNS[group]
        before = {row[column]: row for row in self.base.rates(group)}
        rows = []
        for row in self.changed.rates(group):
            if (who := row[column]) not in before:
                continue
            estimate = partial(self.task.difference, self.tally, who, self.arm, 0, len(before))
            if (rate := estimate()) and (score := estimate(score=True)):
                rows.append(
                    {
                        **self.changed.heading,
                        column: who,
                        "base_win_rate": before[who]["win_rate"],
                        "win_rate": row["win_rate"],
                        **_columns(rate),
                        "vp_difference": score.value,
                        "vp_low": score.low,
                        "vp_high": score.high,
                        "base_verdict": before[who]["verdict"],
                        "verdict": row["verdict"],
                    }
                )
        return rows

    def measure_differences(self) -> Rows:
        before, after = (
            {row["measure"]: row for row in cell.measures()} for cell in (self.base, self.changed)
        )
        names = self.task.measures
        return [
            {
                **self.changed.heading,
                "measure": name,
                "base_mean": before[name]["mean"],
                "mean": after[name]["mean"],
                **_columns(estimate),
            }
            for name in names
            if (estimate := self.task.measure_difference(self.tally, name, self.arm, 0, len(names)))
        ]

    def summary(self) -> dict[str, Any]:
        def keyed(rows: Rows, column: str) -> dict[str, Any]:
            return {str(row[column]): _entry(row, column) for row in rows}

        return {
            **self.changed.heading,
            "games": self.changed.games,
            "characters": keyed(self.differences("characters"), "character"),
            "seats": keyed(self.differences("seats"), "seat"),
            "measures": keyed(self.measure_differences(), "measure"),
        }

    def findings(self) -> Iterator[str]:
        cell, match = self.changed, self.changed.match
        where = f"{cell.label}, against {self.base.match.ruleset.name} on the same {cell.games:,} games"
        rows = sorted(self.differences("characters"), key=lambda row: -abs(row["difference"]))
        moved = [
            f"{row['character']} {in_points(row['difference'])} (to {row['win_rate']:.1%})"
            for row in rows
            if row["low"] > 0 or row["high"] < 0
        ]
        if match.ruleset.digest == self.base.match.ruleset.digest:
            yield f"{where}: the rules are the same, so nothing changes. Give --set or --variant."
        elif cell.is_cooperative != self.base.is_cooperative:
            yield f"{where}: one is cooperative and the other is not, so a win means something else in each."
        elif cell.is_cooperative:
            team = self.differences("seats")[0]
            yield (
                f"{where}: team wins go from {team['base_win_rate']:.1%} to {team['win_rate']:.1%} "
                f"({in_points(team['low'])} to {in_points(team['high'])})."
            )
        else:
            yield f"{where}: {few_of(moved) if moved else 'no win rate moves by more than chance'}."
            yield f"After the change, {verdicts_in_words(cell.rates('characters'))}."
        changes = {row["measure"]: row for row in self.measure_differences()}
        for measure in match.game.measures(match.ruleset.rules):
            row = changes.get(measure.name)
            if (
                row
                and measure.is_headline
                and not cell.is_cooperative
                and (row["low"] > 0 or row["high"] < 0)
            ):
                form = PERCENT if measure.is_rate else DECIMAL
                yield f"{cell.label}: {measure.meaning}: {row['base_mean']:{form}} to {row['mean']:{form}}."


def _columns(estimate: Estimate) -> dict[str, float]:
    return {"difference": estimate.value, "low": estimate.low, "high": estimate.high}


def _entry(row: dict[str, Any], column: str) -> dict[str, Any]:
    left_out = ("variant", "players", column, "low", "high", "vp_low", "vp_high")
    entry = {key: value for key, value in row.items() if key not in left_out}
    entry["interval"] = [row["low"], row["high"]]
    if "vp_low" in row:
        entry["vp_interval"] = [row["vp_low"], row["vp_high"]]
    return entry


def _tables(study: Study, comparisons: list[_Comparison]) -> dict[str, Table]:
    noun = study.game.character_noun
    cells = {cell.label: cell for each in comparisons for cell in (each.base, each.changed)}
    tables = {
        "differences": Table(
            f"Change in win rate by {noun}",
            [row for each in comparisons for row in each.differences("characters")],
            _FORMATS,
            "The interval is that of the difference, in percentage points. Those in a table hold together "
            "with 95% confidence.",
        ),
        "seat_differences": Table(
            "Change in win rate by seat",
            [row for each in comparisons for row in each.differences("seats")],
            _FORMATS,
            shown="details",
        ),
        "measure_differences": Table(
            "Change in the measures per game",
            [row for each in comparisons for row in each.measure_differences()],
            {"base_mean": ".3f", "mean": ".3f", "difference": "+.3f"},
            shown="details",
        ),
        "characters": Table(
            f"Win rate by {noun}",
            [row for cell in cells.values() for row in cell.rates("characters")],
            RATE_FORMATS,
            band_note(study.band),
            "details",
        ),
    }
    return {name: table for name, table in tables.items() if table.rows}
