"""Playing `audit`, and its findings and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.core.words import capitalised, kind_of, spoken
from odyssey_sim.engine.abilities import able
from odyssey_sim.engine.auditing import WAYS, Audits, Component
from odyssey_sim.learning.ability import Learns
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import PERCENT, POINTS, Row, grouped, keyed
from odyssey_sim.results.shared_rows import Cause, Duel, Mirror, RatesAcross, Worth
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.ranking import scores_decide
from odyssey_sim.studies.audit import Audit
from odyssey_sim.studies.audit.luck import REST, causes
from odyssey_sim.studies.audit.rivalry import RivalryTask, duels, mirrors
from odyssey_sim.studies.audit.worth import (
    CALLS,
    DEAD,
    FAIR,
    IMPOSSIBLE,
    MEANINGS,
    STARTER_ONLY,
    Priced,
    priced,
    worths,
)
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.conclusions import about_each
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import about, in_points, in_words

_OWN_BOTS, _MIXED_SKILL = "these bots", "mixed skill"
_FEWER = 3  # times fewer games for luck, and for each mirror match
_MOST_MIRRORS = 6  # a larger cast shares their games
_MOST_NAMED = 6
_ALL_NAMED = (DEAD, IMPOSSIBLE, STARTER_ONLY)
_PREVIEW_GAMES = 40_000  # in all
_BY_WINS = {  # the formats that show wins and their intervals, in place of scores that decide nothing
    name: {score: None, "wins_low": form, "wins_high": form}
    for name, score, form in (
        ("components", "worth_vp", POINTS),
        ("ways", "worth_vp", POINTS),
        ("luck", "share_of_score", PERCENT),
    )
}


def preview(question: Audit, study: Study) -> Preview:
    count = max(len(components) for _, components in _plans(question, study))
    columns = [Column(name, "worth_vp", ["component"]) for name in ("components", "ways")]
    games = min(_PREVIEW_GAMES // count, question.learner_games)
    return Preview(replace(question, is_brief=True), games, columns, plays=count + 5)


def _plans(question: Audit, study: Study) -> list[tuple[Match, list[Component]]]:
    game = able(study.game, Audits, "be audited", "'run --details' shows what goes unused.")
    return [(match, _chosen(question, game.components(match.ruleset.rules))) for match in study.tables()]


def answer(question: Audit, study: Study) -> Result:
    plans = _plans(question, study)
    audits: list[_Findings] = []
    try:
        for planned, components in plans:
            match = study.take(planned)
            usual = study.runner.run(RivalryTask(match, scores_decide(match)), study.games, label=match.label)
            audits.append(_Findings(Cell(match, usual, study.band)))
            audits[-1].gather(study, components, is_whole=not (question.only or question.is_brief))
    except KeyboardInterrupt:
        if not (audits := [each for each in audits if each.prices]):
            raise
        study.stopping.interrupted = True
    cells = [each.summary() for each in audits]
    return study.result(
        [sentence for each in audits for sentence in about(each.cell.match, each.in_words())],
        filled(_tables(study, audits)),
        {**(cells[0] if len(cells) == 1 else {}), "cells": cells},
        conclusions=about_each(audits, lambda each: each.cell.match, _Findings.conclusion),
    )


def _chosen(question: Audit, components: Sequence[Component]) -> list[Component]:
    def matching(pattern: str, option: str) -> set[Component]:
        forms = (pattern.casefold(), f"{pattern.casefold()}.*")
        found = {each for each in components for form in forms if fnmatchcase(each.key.casefold(), form)}
        if not found:
            known = dict.fromkeys([*(each.branch for each in components), *(each.key for each in components)])
            raise InputError(f"{option}: {unknown('component', pattern, known)}")
        return found

    chosen = {each for each in components if each.by_default and not question.only}
    for option, patterns in (("--include", question.include), ("--only", question.only)):
        chosen = chosen.union(*(matching(pattern, option) for pattern in patterns))
    return [each for each in components if each in chosen]


@dataclass
class _Findings:
    """Of one variant and player count."""

    cell: Cell
    prices: list[Priced] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)
    duels: list[Duel] = field(default_factory=list)
    mirrors: list[Mirror] = field(default_factory=list)

    def gather(self, study: Study, components: Sequence[Component], *, is_whole: bool) -> None:
        """What is finished stays, if it is interrupted."""
        match, fewer = self.cell.match, max(study.games // _FEWER, 1)
        for each in priced(study, match, components, study.games):
            self.prices.append(each)
        if not is_whole or match.mode.is_cooperative:
            return
        self.duels += duels(self.cell)
        if match.mode.is_drafted:  # a draft deals no line-up to keep, and no character twice
            return
        self.causes += list(causes(study, match, fewer, _OWN_BOTS))
        bots = ["casual", match.game.yardstick, LEARNER]
        if isinstance(match.game, Learns) and (mixed := study.side_match(match.ruleset, match.players, bots)):
            self.causes += list(causes(study, mixed, fewer, _MIXED_SKILL))
        if not match.mode.has_characters:
            return
        each_mirror = max(int(fewer * min(_MOST_MIRRORS / len(match.characters), 1)), 1)
        self.mirrors += list(mirrors(study, self.cell, each_mirror))

    def worths(self, *, ways: bool = False) -> list[Worth]:
        return worths([each for each in self.prices if (each.component.branch == WAYS) == ways], self.cell)

    def summary(self) -> dict[str, Any]:
        ways = keyed(self.worths(ways=True), "component")
        return self.cell.summary() | {
            "by_score": self.cell.scores_decide,
            "components": keyed(self.worths(), "component"),
            "ways": {key.partition(".")[2]: each for key, each in ways.items()},
            "luck": {bots: keyed(rows, "cause") for bots, rows in grouped(self.causes, "bots").items()},
            "mirrors": keyed(self.mirrors, "character"),
            "duels": {who: keyed(rows, "rival") for who, rows in grouped(self.duels, "character").items()},
        }

    def worth(self, row: Worth) -> float:
        return (row.worth_vp if self.cell.scores_decide else row.worth_win_rate).value

    def conclusion(self) -> str:
        rows, unit = self.worths() or self.worths(ways=True), self.cell.match.game.score_unit
        if not rows:
            return "no part could be priced in these games."
        most, calls = max(rows, key=lambda row: abs(self.worth(row))), grouped(rows, "call")
        size = abs(self.worth(most))
        amount = f"{size:.1f} {unit}" if self.cell.scores_decide else f"{100 * size:.1f} points of win rate"
        if most.call is None:
            return f"a player who {most.name} {'loses' if self.worth(most) > 0 else 'gains'} {amount}."
        odd = [
            f"{len(calls[call])} {'is' if len(calls[call]) == 1 else 'are'} {call}"
            for call in CALLS
            if call in calls and call != FAIR
        ]
        part = f"the {kind_of(most.component)} {most.name}"
        worth = f"is worth {amount} to a player" if self.worth(most) >= 0 else f"costs a player {amount}"
        if len(rows) == 1:
            return f"{part} is {most.call}. It {worth}."
        parts = f"of the {len(rows)} parts"
        said = f"{parts}, {in_words(odd)}." if odd else f"none {parts} is out of line."
        if not (most.worth_vp if self.cell.scores_decide else most.worth_win_rate).is_not_zero:
            return said
        return f"{said} {capitalised(part)} matters most: it {worth}."

    def in_words(self) -> Iterator[str]:
        match, by_call, worth = self.cell.match, grouped(self.worths(), "call"), self.worth
        unit, by_score = match.game.score_unit, self.cell.scores_decide

        def share(row: Cause) -> float:
            return (row.share_of_score if by_score else row.share_of_wins).value

        def told(row: Worth) -> str:
            return f"{worth(row):+z.2f} {unit}" if by_score else in_points(worth(row))

        if by_call:
            counts = [f"{len(by_call[call])} {call}" for call in CALLS if call in by_call]
            yield f"{match.label}, {self.cell.games:,} games for each component: {in_words(counts)}."
        for call in (each for each in CALLS if each in by_call and each != FAIR):
            rows = sorted(by_call[call], key=lambda row: (row.per_game is None, -abs(worth(row))))
            kinds: dict[str, list[str]] = {}
            for row in rows if call in _ALL_NAMED else rows[:_MOST_NAMED]:
                name = row.name + (f" ({told(row)})" if row.altered >= 0.001 else "")
                kinds.setdefault(row.component.partition(".")[0], []).append(name)
            named = [
                f"the {kind_of(branch) if len(own) == 1 else spoken(branch)} {in_words(own)}"
                for branch, own in kinds.items()
            ]
            others = len(rows) - sum(map(len, kinds.values()))
            named += [f"and {others} more"] * bool(others)
            yield f"{call.capitalize()}, which means {MEANINGS[call]}: {'; '.join(named)}."
        for row in (each for each in self.worths(ways=True) if each.altered):
            score, wins = row.worth_vp.value, row.worth_win_rate.value
            scored = f"{'loses' if score > 0 else 'gains'} {abs(score):.1f} {unit}, and " * by_score
            yield (
                f"A player who {row.name} {scored}wins {100 * abs(wins):.1f} percentage points "
                f"{'less' if wins > 0 else 'more'} often."
            )
        for bots, shares in grouped(self.causes, "bots").items():
            ranked = sorted((row for row in shares if row.cause != REST), key=lambda row: -share(row))
            named = [f"{row.cause} {share(row):.0%}" for row in ranked]
            gaps = "gaps in score" if by_score else "wins"
            yield f"With {bots}, {gaps} come from {in_words(named)}; the rest is how they combine."


def _tables(study: Study, audits: list[_Findings]) -> dict[str, Table]:
    noun, reference = study.game.character_noun, study.game.yardstick
    matrix: list[Row] = [
        RatesAcross(
            **each.cell.heading,
            character=character,
            rates=dict.fromkeys(each.cell.match.characters)
            | {row.rival: row.finishes_ahead.value for row in rows},
        )
        for each in audits
        for character, rows in grouped(each.duels, "character").items()
    ]
    made = {row.call for each in audits for row in each.worths()}
    calls = " ".join(f"{call.capitalize()} means {MEANINGS[call]}." for call in CALLS if call in made)
    tables = {
        "components": Table.of(
            "What each component is worth",
            [row for each in audits for row in each.worths()],
            "Worth is a seat's result with it minus without it, on the same games, whether it came up or "
            "not. Altered is the share of games that it changed. Per game counts its uses at the whole "
            f"table. {calls}",
            method=(
                "Seats that could never have a part are left out of its worth. The intervals hold "
                "together with 95% confidence."
            ),
        ),
        "ways": Table.of(
            "What each way of playing is worth",
            [row for each in audits for row in each.worths(ways=True)],
            "What a seat loses if it must do without.",
        ),
        "luck": Table.of(
            "Luck against skill",
            [row for each in audits for row in each.causes],
            "The share of the differences at a table that each cause explains alone. Play is which bot "
            "has the "
            f"seat; mixed skill is casual, {reference} and learner.",
            method=(
                "A cause's share is first-order: the part of the variance that knowing it alone "
                "would explain."
            ),
        ),
        "mirrors": Table.of(
            f"Everyone with the same {noun}", [row for each in audits for row in each.mirrors]
        ),
        "duel_matrix": Table.of(
            "Who beats whom",
            matrix,
            f"How often the row's {noun} finishes ahead of the column's. A tie counts half.",
            "always" if all(len(each.cell.match.characters) <= _MOST_MIRRORS for each in audits) else "never",
        ),
        "duels": Table.of(
            "Who beats whom, with intervals", [row for each in audits for row in each.duels], shown="never"
        ),
    }
    if not any(each.cell.scores_decide for each in audits):
        for name, forms in _BY_WINS.items():
            tables[name] = replace(
                tables[name], formats=tables[name].formats | dict.fromkeys(("low", "high")) | forms
            )
    return tables
