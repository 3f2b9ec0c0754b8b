"""`rebalance`: search for a small change that balances the characters, then confirm it on fresh games."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any

from odyssey_sim.contract.abilities import BotFamily, bot_families
from odyssey_sim.core import trees
from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.inputs.rulesets import BASE, Ruleset
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import Result, Table
from odyssey_sim.result.rows import Row
from odyssey_sim.result.shared_rows import Rate
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE
from odyssey_sim.studies.balancing.dials import choose_dials, settings_at
from odyssey_sim.studies.balancing.search import Search
from odyssey_sim.studies.balancing.variant_file import variant_text
from odyssey_sim.studies.blind_spots import pointer_to_exploits, untouched
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.study import Question, Study
from odyssey_sim.studies.wording import band_note, in_words, verdicts_in_words

BUDGET_PER_GAME = 45
"""The search may play this many games for each game of the confirmation."""

_SIDE_CHECK = 4  # other bots and player counts get this many times fewer games
_FEWEST_SIDE_GAMES = 20
_KEYS = ("character", "seat")
_AIMS = (0.3, 0.75)
_ROOM = 5.0  # standard errors between the aim and the band's edge: the interval, and the luck of both seeds


class Change(Row):
    key: str
    before: Any
    after: Any


@dataclass(frozen=True, kw_only=True)
class Rebalance(Question[Result]):
    kind = "rebalance"
    usual_games = 200_000
    vary: Mapping[str, Any] = field(default_factory=dict)
    keep: tuple[str, ...] = ()
    seats: bool = False
    budget: int | None = None

    def answer(self, study: Study) -> Result:
        start, *others = study.rulesets
        if others:
            raise InputError("rebalance starts from one set of rules; give one --variant")
        study.require_rivals(start)
        study.require_dealt(start)
        matches = study.matches()
        dials = choose_dials(start, matches, self.vary, self.keep, seats=self.seats)
        search = Search(study.runner, start, matches, dials, study.band, self.seats, 0, _aim(study, matches))
        if self.budget and self.budget < search.least_budget:
            raise InputError(f"--budget must be at least {search.least_budget:,} to try {len(dials)} rules")
        search.budget = self.budget or max(study.games * BUDGET_PER_GAME, search.least_budget)
        settings = settings_at(dials, search.run())
        before = {dial.key: dial.values[dial.origin] for dial in dials}
        changes = [Change(key=key, before=before[key], after=value) for key, value in settings.items()]
        name = "rebalanced again" if start.name == "rebalanced" else "rebalanced"
        outcome = _confirm(study, search, start.with_settings(settings, name), changes)
        findings = list(outcome.findings())
        files = {
            "variant.toml": variant_text(
                study.request.load(BASE, {}), outcome.ruleset, outcome.description()
            ),
            "changes.md": _change_list(findings, changes),
        }
        return study.result(findings, outcome.tables(), outcome.summary(), files)


def _aim(study: Study, matches: list[Match]) -> float:
    error = max(
        sqrt((match.players - 1) * len(match.characters) / (match.players * study.games)) for match in matches
    )
    return min(max(1 - _ROOM * error / study.band, _AIMS[0]), _AIMS[1])


def _confirm(study: Study, search: Search, ruleset: Ruleset, changes: list[Change]) -> "_Outcome":
    def play(match: Match, fewer: int = 1) -> Cell:
        games = max(study.games // fewer, min(study.games, _FEWEST_SIDE_GAMES))
        return study.cell(replace(match, seed=study.fresh_seed), games)

    def is_playable(players: int) -> bool:
        rules = ruleset.at(players).rules
        cast = study.request.characters or study.game.characters(rules)
        return players in ruleset.playable_counts(len(cast)) and not study.game.mode(rules).is_cooperative

    first, counts = search.matches[0], study.request.player_counts
    other_counts = [each for each in study.game.player_counts if each not in counts and is_playable(each)]
    return _Outcome(
        study,
        search,
        ruleset,
        changes,
        [play(match) for match in search.matches],
        [play(study.match(ruleset, players)) for players in counts],
        [play(study.match(ruleset, players), _SIDE_CHECK) for players in other_counts],
        [
            (
                family.name,
                play(
                    study.match(ruleset, players, study.bots_of(family)),
                    max(_SIDE_CHECK, family.slowness // 2),
                ),
            )
            for family in _unused_families(first)
            for players in counts
        ],
    )


def _unused_families(match: Match) -> list[BotFamily]:
    """Those with a bot that the search never met; if it met them all, those that mix them otherwise."""
    families, used = bot_families(match.game, match.ruleset), set(match.bot_names)
    return [each for each in families if set(each.bots) - used] or [
        each for each in families if set(each.bots) != used
    ]


def _change_list(findings: list[str], changes: list[Change]) -> str:
    lines = [f"- `{row.key}`: {as_text(row.before)} to {as_text(row.after)}" for row in changes]
    return "\n\n".join(["# Changes", "\n".join(lines) or "None.", *findings]) + "\n"


@dataclass(frozen=True)
class _Outcome:
    """Every cell was played on the fresh seed."""

    study: Study
    search: Search
    ruleset: Ruleset
    changes: list[Change]
    before: list[Cell]
    after: list[Cell]
    other_counts: list[Cell]
    other_bots: list[tuple[str, Cell]]

    @property
    def keys(self) -> tuple[str, ...]:
        return _KEYS if self.search.seats else _KEYS[:1]

    @property
    def verdicts(self) -> set[str | None]:
        return {row.verdict for cell in self.after for key in self.keys for row in cell.rates(key)}

    @property
    def is_found(self) -> bool:
        return self.verdicts == {BALANCED}

    @property
    def goal(self) -> str:
        who = self.study.game.character_noun + (" and seat" if self.search.seats else "")
        counts = in_words(self.study.request.player_counts)
        return f"every {who} within {self.study.band * 100:g}% of a fair share at {counts} players"

    def untouched(self) -> list[str]:
        start, base = self.search.matches[0].ruleset, self.study.request.load(BASE, {})
        edited = [each.key for each in trees.changes(base.rules.model_dump(), start.rules.model_dump())]
        return untouched(dict.fromkeys([*edited, *(row.key for row in self.changes)]), self.after)

    def description(self) -> str:
        lead = "Has" if self.is_found else "The closest found to having"
        return f"{lead} {self.goal}, with the bots {in_words(self.search.matches[0].bot_names)}."

    def findings(self) -> Iterator[str]:
        count = len(self.changes)
        changes = f"{count or 'no'} change{'s' * (count != 1)}"
        if self.is_found:
            yield f"Found: with {changes}, fresh games show {self.goal}."
        elif self.verdicts <= {BALANCED, INCONCLUSIVE}:
            yield f"Not confirmed: with {changes} there may be {self.goal}, but it needs more --games."
        else:
            yield (
                f"None found: the search did not get {self.goal}. The closest, with {changes}, is shown. "
                "A larger --budget, other keys in --vary or a wider --band may help."
            )
        for cell in self.after:
            yield f"At {cell.match.players} players, {self._state(cell, self.keys)}."
        yield from pointer_to_exploits(self.untouched(), self.after[0].match)
        for name, cell in self.other_bots:
            table = f"a table of {cell.match.players} {name} bots, which the search did not try"
            yield f"At {table}, {self._state(cell)}."
        for cell in self.other_counts:
            yield f"At {cell.match.players} players, which the search left out, {self._state(cell)}."
        yield (
            f"The search played {self.search.played:,} games over {len(self.search.dials)} rules; a "
            "smaller change may exist. Every figure here is from games that the search never saw "
            f"(seed {self.study.fresh_seed})."
        )

    def _state(self, cell: Cell, keys: Sequence[str] = ("character",)) -> str:
        clauses = []
        for key in keys:
            rates = [row.win_rate.value for row in cell.rates(key)]
            outside = verdicts_in_words([row for row in cell.rates(key) if row.verdict != BALANCED])
            noun = "seat" if key == "seat" else self.study.game.character_noun
            clauses.append(
                f"win rates by {noun} run from {min(rates):.1%} to {max(rates):.1%}: "
                + (outside or "all are balanced")
            )
        return "; ".join(clauses)

    def summary(self) -> dict[str, Any]:
        return {
            "found": self.is_found,
            "changes": [row.as_json() for row in self.changes],
            "untouched": self.untouched(),
            "search_games": self.search.played,
            "confirmation_seed": self.study.fresh_seed,
            "before": [cell.summary(*_KEYS) for cell in self.before],
            "cells": [cell.summary(*_KEYS) for cell in self.after],
            "other_players": [cell.summary(*_KEYS) for cell in self.other_counts],
            "other_bots": [{"bots": name, **cell.summary(*_KEYS)} for name, cell in self.other_bots],
        }

    def tables(self) -> dict[str, Table]:
        def rates(key: str, cells: list[Cell]) -> list[Rate]:
            return [row for cell in cells for row in cell.rates(key)]

        by, both = f"Win rate by {self.study.game.character_noun}", [*self.before, *self.after]
        other_bots = [
            replace(row, bots=name) for name, cell in self.other_bots for row in cell.rates("character")
        ]
        return {
            "changes": Table.of("Changes", self.changes, "--out DIR saves the rules as DIR/variant.toml."),
            "characters": Table.of(by, rates("character", both), band_note(self.study.band)),
            "seats": Table.of(
                "Win rate by seat", rates("seat", both), shown="always" if self.search.seats else "details"
            ),
            "other_bots": Table.of(f"{by}, at tables that the search did not try", other_bots),
            "other_players": Table.of(by, rates("character", self.other_counts), shown="details"),
        }
