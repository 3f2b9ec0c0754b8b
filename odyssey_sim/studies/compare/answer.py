"""Playing `compare`, and its findings and tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import fmean
from typing import Annotated, Any

from odyssey_sim.core.trees import Change, changes
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import KEY, Row, keyed
from odyssey_sim.results.shared_rows import Difference, Mean, OneSidedRate, Rate
from odyssey_sim.rules.rulesets import Ruleset, load_ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.stats.disagreement import chance_alone
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.blind_spots import pointer_to_exploits, untouched
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.compare import Compare
from odyssey_sim.studies.compare.conclusion import Effect, conclusion
from odyssey_sim.studies.conclusions import Names, concluded
from odyssey_sim.studies.errata import errata_table
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import (
    UNFAIR,
    UNMET,
    about,
    band_note,
    change_in_words,
    disagreement,
    few_of,
    in_points,
    in_words,
    seats_in_words,
    verdicts_in_words,
    who,
)

_MOST_CHANGES_NAMED = 3
_MOST_MOVES_NAMED = 3
_CHANGES_OF_AN_EDITION = 20  # so many that naming the first two would tell nothing
_KEYS = ("character", "seat")
_ADDED, _REMOVED = "added", "removed"


class OneSidedMeasure(Row):
    measure: Annotated[str, KEY]
    change: str
    mean: Annotated[Estimate, ".3f"]


class MeasureDifference(Row):
    measure: Annotated[str, KEY]
    base_mean: Annotated[float, ".3f"]
    mean: Annotated[float, ".3f"]
    difference: Annotated[Estimate, "+.3f"]


def preview(question: Compare, study: Study) -> Preview:
    columns = [
        Column("differences", "difference"),
        Column("seat_differences", "difference", ["seat"]),
        Column("one_sided_characters", "win_rate"),
    ]
    return Preview(replace(question, precision=None), 8_000, columns)


def answer(question: Compare, study: Study) -> Result:
    rulesets, counts = _rulesets(study.request, question.against), study.request.player_counts
    tables = [[study.request.match(ruleset, players) for ruleset in rulesets] for players in counts]
    tasks = [_task(study, *each) for each in tables]
    comparisons = [each for task in tasks for each in _play(study, task)]
    if not comparisons:
        raise KeyboardInterrupt
    cells, effects = [each.summary() for each in comparisons], [each.effect() for each in comparisons]
    return study.result(
        [sentence for each in comparisons for sentence in about(each.changed.match, each.findings())],
        filled(_tables(study, comparisons) | {"errata": replace(errata_table(*rulesets), shown="details")}),
        {"against": rulesets[0].name, **(cells[0] if len(cells) == 1 else {}), "cells": cells},
        conclusions=concluded(
            effects, lambda each: each.after.match.players, partial(conclusion, Names(*rulesets))
        ),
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


def _task(study: Study, reference: Match, *changed: Match) -> PairedTask:
    matches = [study.take(reference)]
    matches += [study.take(each, after=matches[0]) for each in changed]
    measures = [measure.name for measure in study.game.measures(matches[0].ruleset.rules)]
    return PairedTask(matches, matches[0].characters, measures)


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
        rates, scores = (
            self.task.differences(self.tally, list(before), self.arm, 0, score=each) for each in (False, True)
        )
        for row in self.changed.rates(key):
            who = getattr(row, key)
            if who in rates:
                rows.append(
                    Difference(
                        **self.changed.heading,
                        **{key: who},
                        base_win_rate=before[who].win_rate.value,
                        win_rate=row.win_rate.value,
                        difference=rates[who],
                        vp_difference=scores[who],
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

    @property
    def sides(self) -> dict[str, tuple[Cell, Cell]]:
        """The cell that has what was added or removed, and the one that lacks it."""
        return {_ADDED: (self.changed, self.base), _REMOVED: (self.base, self.changed)}

    def one_sided_characters(self) -> list[OneSidedRate]:
        return [
            OneSidedRate(
                **self.changed.heading,
                character=row.character,
                change=change,
                win_rate=row.win_rate,
                verdict=row.verdict,
                mean_vp=row.mean_vp.value,
            )
            for change, (own, other) in self.sides.items()
            for row in own.rates("character")
            if row.character not in other.match.characters
        ]

    def one_sided_measures(self) -> Iterator[tuple[Mean, OneSidedMeasure]]:
        heading = self.changed.heading
        for change, (own, other) in self.sides.items():
            shared = {row.measure for row in other.measures()}
            for row in own.measures():
                if row.measure not in shared:
                    yield row, OneSidedMeasure(**heading, measure=row.measure, change=change, mean=row.mean)

    def rule_changes(self) -> list[Change]:
        return list(changes(*(cell.match.ruleset.rules.model_dump() for cell in (self.base, self.changed))))

    def untouched(self) -> list[str]:
        keys = [change.key for change in self.rule_changes()]
        return untouched(keys, [self.changed]) if self.task.altered(self.tally, self.arm).results else keys

    def summary(self) -> dict[str, Any]:
        characters, measures = self.one_sided_characters(), [row for _, row in self.one_sided_measures()]
        one_sided = {
            change: {
                "characters": keyed((row for row in characters if row.change == change), "character"),
                "measures": keyed((row for row in measures if row.change == change), "measure"),
            }
            for change in self.sides
        }
        return self.changed.summary() | {
            "changes": [
                each.as_json() for each in (*self.rule_changes(), *self.changed.match.ruleset.replaced)
            ],
            "untouched": self.untouched(),
            "altered_games": self.task.altered(self.tally, self.arm).games,
            "characters": keyed(self.differences("character"), "character"),
            "seats": keyed(self.differences("seat"), "seat"),
            "measures": keyed(self.measure_differences(), "measure"),
            **one_sided,
        }

    def effect(self) -> Effect:
        mode = self.changed.match.mode
        moves = self._moved("character") if mode.has_characters and not mode.is_cooperative else []
        return Effect(
            self.base,
            self.changed,
            moves or self._moved("seat"),
            [row for row in self.one_sided_characters() if row.change == _ADDED],
            [part for change in self.rule_changes() for part in change.path],
            bool(self.task.altered(self.tally, self.arm).results),
        )

    def team_difference(self) -> list[Difference]:
        """Every seat of a team has the same wins."""
        if not (self.base.match.mode.is_cooperative and self.changed.match.mode.is_cooperative):
            return []
        first, *_ = seats = self.differences("seat")
        score = Estimate(*(fmean(each) for each in zip(*(row.vp_difference for row in seats), strict=True)))
        return [replace(first, seat=0, vp_difference=score)]

    def findings(self) -> Iterator[str]:
        match, base = self.changed.match, self.base.match
        where = f"{match.label}, against {base.ruleset.name} on the same {self.changed.games:,} games"
        if match.ruleset.digest == base.ruleset.digest:
            advice = f"Give a --set or a --variant that differs at {match.players} players."
            yield f"{where}: the rules are the same, so nothing changes. {advice}"
            return
        yield f"{where}, with {self._change_in_words()}: {self._effect_in_words()}."
        if disputed := self._disputed:
            yield f"In these games {_moves_in_words(list(disputed))}, which is not certain."
        yield from filter(None, [max(disputed.values(), default="") or self.changed.disagreement(*_KEYS)])
        yield from self._one_sided_in_words()
        yield from pointer_to_exploits(self.untouched(), match)
        if match.mode.is_cooperative:
            return
        seats = seats_in_words(
            self.changed.rates("seat"),
            is_drafted=match.mode.is_drafted,
            needs_games=not self.changed.disagreement("seat"),
        )
        after = self.changed.rates("character")
        fairness = _fairness_in_words(self.base.rates("character"), after)
        yield f"{fairness}: {verdicts_in_words(after)}. " * match.mode.has_characters + seats
        before = {row.measure: row for row in self.base.measures()}
        changed = {row.measure for row in self.measure_differences() if row.difference.is_not_zero}
        for row in self.changed.headlines():
            if row.measure in changed:
                yield f"{match.label}: {row.meaning}: {before[row.measure].in_words()} to {row.in_words()}."

    def _one_sided_in_words(self) -> Iterator[str]:
        named: dict[str, list[str]] = {change: [] for change in self.sides}
        for row in self.one_sided_characters():
            verdict = f", {row.verdict}" if row.verdict else ""
            named[row.change].append(f"{row.character} (win rate {row.win_rate.value:.1%}{verdict})")
        for mean, measure in self.one_sided_measures():
            named[measure.change].append(f"{mean.measure} ({mean.in_words()})")
        return (f"{change.capitalize()}: {few_of(names)}." for change, names in named.items() if names)

    def _change_in_words(self) -> str:
        named = [change_in_words(change) for change in self.rule_changes()]
        if len(named) >= _CHANGES_OF_AN_EDITION:
            return f"{len(named)} changes to the rules"
        if len(named) > _MOST_CHANGES_NAMED:
            shown = _MOST_CHANGES_NAMED - 1
            named = [*named[:shown], f"{len(named) - shown} other changes"]
        return in_words(named) if named else "the same entries in another order"

    def _effect_in_words(self) -> str:
        mode, altered = self.changed.match.mode, self.task.altered(self.tally, self.arm)
        if mode.is_cooperative != self.base.match.mode.is_cooperative:
            return "one is cooperative and the other is not, so a win means something else in each"
        if not altered.results:
            is_met = altered.games or any(row.mean.value for _, row in self.one_sided_measures())
            return (
                "no score or win changed, only the measures"
                if is_met
                else f"no game ended differently, so {UNMET}"
            )
        if mode.is_cooperative:
            team, *_ = seats = self.differences("seat")
            moved = fmean(row.vp_difference.value for row in seats)
            score = f", and a player's mean score moves by {moved:+z.1f}"
            return (
                f"team wins go from {team.base_win_rate:.1%} to {team.win_rate:.1%} "
                f"({in_points(team.difference.low)} to {in_points(team.difference.high)})"
                + score
                * self.changed.match.game.has_scores
            )
        if not altered.wins:
            return f"scores changed in {altered.results:,} of the games, but no win changed hands"
        characters, seats = self._moved("character"), self._moved("seat")
        if seats and not mode.has_characters:
            return _moves_in_words(seats)
        noise = "more than chance" + " and the learner's networks can explain" * bool(self._disputed)
        if not (characters or seats):
            return f"{altered.games:,} games ended differently, but no win rate moves by {noise}"
        noun = self.changed.match.game.character_noun
        return f"{_moves_in_words(characters) or f'no {noun} moves by {noise}'}. " + (
            f"The seats move: {_moves_in_words(seats)}" if seats else f"No seat moves by {noise}"
        )

    @cached_property
    def _disputed(self) -> dict[Difference, str]:
        """The moves that only the learner's networks leave in doubt, each with the cure."""
        match, found = self.changed.match, {}
        keys = _KEYS if match.mode.has_characters else _KEYS[1:]
        for key in () if match.mode.is_cooperative else keys:
            whole = {who(row): row.difference for row in self.differences(key)}
            for row in replace(self, tally=chance_alone(self.tally))._moved(key):
                if not whole[who(row)].is_not_zero:
                    found[row] = disagreement(match, [(whole[who(row)], row.difference)])
        return {row: cure for row, cure in found.items() if cure}

    def _moved(self, key: str) -> list[Difference]:
        """The largest change first."""
        rows = [row for row in self.differences(key) if row.difference.is_not_zero]
        return sorted(rows, key=lambda row: -abs(row.difference.value))


def _moves_in_words(rows: list[Difference]) -> str:
    """The largest few, of rows that come largest first."""
    moves = [
        f"{who(row)} {'rises' if row.difference.value > 0 else 'falls'} "
        f"from {row.base_win_rate:.1%} to {row.win_rate:.1%}"
        for row in rows[:_MOST_MOVES_NAMED]
    ]
    if not moves:
        return ""
    moves[0] += " of wins"
    if others := len(rows) - len(moves):
        moves.append(f"{others} other{'s move' if others > 1 else ' moves'} less")
    return in_words(moves)


def _fairness_in_words(before: list[Rate], after: list[Rate]) -> str:
    was_unfair, is_unfair = (any(row.verdict in UNFAIR for row in rows) for rows in (before, after))
    if is_unfair:
        return f"The game is {'still' if was_unfair else 'now'} unfair"
    return "After the change"


def _tables(study: Study, comparisons: list[_Comparison]) -> dict[str, Table]:
    noun = study.game.character_noun
    cells = {cell.match.label: cell for each in comparisons for cell in (each.base, each.changed)}

    are_teams = all(cell.match.mode.is_cooperative for cell in cells.values())

    def rates(key: str) -> list[Rate]:
        return [row for cell in cells.values() for row in cell.rates(key)]

    return {
        "team_difference": Table.of(
            "Change in the team's win rate", [row for each in comparisons for row in each.team_difference()]
        ),
        "differences": Table.of(
            f"Change in win rate by {noun}",
            [row for each in comparisons for row in each.differences("character")],
            "The interval is that of the difference, in percentage points. Those in a table hold together "
            "with 95% confidence.",
            "details" if are_teams else "always",
        ),
        "one_sided_characters": Table.of(
            f"Win rate of each {noun} that was added or removed",
            [row for each in comparisons for row in each.one_sided_characters()],
            "Under the rules that have it.",
        ),
        "seat_differences": Table.of(
            "Change in win rate by seat",
            [row for each in comparisons for row in each.differences("seat")],
            shown="never" if are_teams else "always",
        ),
        "one_sided_measures": Table.of(
            "Measures that were added or removed",
            [row for each in comparisons for _, row in each.one_sided_measures()],
            "Under the rules that have them.",
        ),
        "measure_differences": Table.of(
            "Change in the measures per game",
            [row for each in comparisons for row in each.measure_differences()],
            shown="details",
        ),
        "characters": Table.of(f"Win rate by {noun}", rates("character"), band_note(study.band), "details"),
        "seats": Table.of("Win rate by seat", rates("seat"), shown="never" if are_teams else "details"),
    }
