"""`rebalance`: search for a small change that balances the characters, then confirm it on fresh games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Any, Unpack

from odyssey_sim.contract.abilities import BotFamily, bot_families
from odyssey_sim.contract.game import Rows
from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.inputs.numbers import parse_count
from odyssey_sim.inputs.rulesets import BASE, Ruleset
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import Result, Table
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE
from odyssey_sim.studies.balancing.dials import choose_dials, settings_at
from odyssey_sim.studies.balancing.search import Search
from odyssey_sim.studies.balancing.variant_file import variant_text
from odyssey_sim.studies.cells import GROUP_COLUMNS, Cell
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.ranges import Ranges, as_argument, split_ranges
from odyssey_sim.studies.run import RATE_FORMATS, rate_summary
from odyssey_sim.studies.study import Study, playable_counts, require_dealt
from odyssey_sim.studies.wording import band_note, in_words, verdicts_in_words

DEFAULT_GAMES = 200_000
BUDGET_PER_GAME = 45
"""The search may play this many games for each game of the confirmation."""

_SIDE_CHECK = 4  # other bots and player counts get this many times fewer games
_FEWEST_SIDE_GAMES = 20
_AIMS = (0.3, 0.75)
_ROOM = 5.0  # standard errors between the aim and the band's edge: the interval, and the luck of both seeds


def rebalance(
    *,
    vary: Ranges = (),
    keep: str | Sequence[str] = (),
    seats: bool = False,
    budget: int | float | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Look for the fewest and smallest changes that bring every character into the band at each player count.

    `vary` restricts the keys and their ranges, `keep` names keys to leave alone, and `seats` balances the
    seats too. The search plays at most `budget` games; `games` sizes the confirmation. The main tables are
    `changes` and `characters`, and `result.files["variant.toml"]` is the variant.
    """
    ranges, kept = split_ranges(vary), [keep] if isinstance(keep, str) else list(keep)
    most = None if budget is None else parse_count(budget, "--budget")
    arguments = [word for each in ranges.items() for word in ("--vary", as_argument(*each))]
    arguments += [word for key in kept for word in ("--keep", key)]
    arguments += ["--seats"] * seats + ["--budget", str(most)] * (most is not None)
    with Study("rebalance", options, DEFAULT_GAMES, arguments) as study:
        if len(study.rulesets) > 1:
            raise InputError("rebalance starts from one set of rules; give one --variant")
        start = study.rulesets[0]
        study.require_rivals(start)
        require_dealt(study, start)
        matches = study.matches()
        dials = choose_dials(matches[0], ranges, kept, seats=seats)
        search = Search(study.runner, matches, dials, study.band, seats, 0, _aim(study, matches))
        if most is not None and most < search.least_budget:
            raise InputError(f"--budget must be at least {search.least_budget:,} to try {len(dials)} rules")
        search.budget = most or max(study.games * BUDGET_PER_GAME, search.least_budget)
        settings = settings_at(dials, search.run())
        before = {dial.key: dial.values[dial.origin] for dial in dials}
        changes = [{"key": key, "before": before[key], "after": value} for key, value in settings.items()]
        name = "rebalanced" + " again" * (start.name == "rebalanced")
        outcome = _confirm(study, search, start.with_settings(settings, name), changes)
        findings = list(outcome.findings())
        files = {
            "variant.toml": variant_text(study.load(BASE, {}), outcome.ruleset, outcome.description()),
            "changes.md": _change_list(findings, changes),
        }
        return study.result(findings, outcome.tables(), outcome.summary(), files=files)


def _aim(study: Study, matches: list[Match]) -> float:
    error = max(
        sqrt((match.players - 1) * len(match.characters) / (match.players * study.games)) for match in matches
    )
    return min(max(1 - _ROOM * error / study.band, _AIMS[0]), _AIMS[1])


def _confirm(study: Study, search: Search, ruleset: Ruleset, changes: Rows) -> "_Outcome":
    def play(match: Match, fewer: int = 1) -> Cell:
        fresh = replace(match, seed=study.fresh_seed())
        games = max(study.games // fewer, min(study.games, _FEWEST_SIDE_GAMES))
        return Cell(fresh, study.tally(fresh, games), study.band)

    first = search.matches[0]
    playable = playable_counts(ruleset, len(first.characters))
    other_counts = [players for players in playable if players not in study.player_counts]
    return _Outcome(
        study,
        search,
        ruleset,
        changes,
        [play(match) for match in search.matches],
        [play(study.match(ruleset, players)) for players in study.player_counts],
        [play(study.match(ruleset, players), _SIDE_CHECK) for players in other_counts],
        [
            (
                family.name,
                play(study.match(ruleset, players, family.bots), max(_SIDE_CHECK, family.slowness // 2)),
            )
            for family in _unused_families(first)
            for players in study.player_counts
        ],
    )


def _unused_families(match: Match) -> list[BotFamily]:
    """Those with a bot that the search never met; if it met them all, those that mix them otherwise."""
    families, used = bot_families(match.game, match.ruleset), set(match.bot_names)
    return [each for each in families if set(each.bots) - used] or [
        each for each in families if set(each.bots) != used
    ]


def _change_list(findings: list[str], changes: Rows) -> str:
    lines = [f"- `{row['key']}`: {as_text(row['before'])} to {as_text(row['after'])}" for row in changes]
    return "\n\n".join(["# Changes", "\n".join(lines) or "None.", *findings]) + "\n"


@dataclass(frozen=True)
class _Outcome:
    """Every cell was played on the fresh seed."""

    study: Study
    search: Search
    ruleset: Ruleset
    changes: Rows
    before: list[Cell]
    after: list[Cell]
    other_counts: list[Cell]
    other_bots: list[tuple[str, Cell]]

    @property
    def groups(self) -> list[str]:
        return ["characters", *["seats"] * self.search.seats]

    @property
    def verdicts(self) -> set[str]:
        return {row["verdict"] for cell in self.after for group in self.groups for row in cell.rates(group)}

    @property
    def is_found(self) -> bool:
        return self.verdicts == {BALANCED}

    @property
    def goal(self) -> str:
        who = self.study.game.character_noun + " and seat" * self.search.seats
        counts = in_words(self.study.player_counts)
        return f"every {who} within {self.study.band * 100:g}% of a fair share at {counts} players"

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
            yield f"At {cell.match.players} players, {self._state(cell, self.groups)}."
        for name, cell in self.other_bots:
            table = f"a table of {cell.match.players} {name} bots, which the search did not try"
            yield f"At {table}, {self._state(cell)}."
        for cell in self.other_counts:
            yield f"At {cell.match.players} players, which the search left out, {self._state(cell)}."
        yield (
            f"The search played {self.search.played:,} games over {len(self.search.dials)} rules; a "
            "smaller change may exist. Every figure here is from games that the search never saw "
            f"(seed {self.study.fresh_seed()})."
        )

    def _state(self, cell: Cell, groups: Sequence[str] = ("characters",)) -> str:
        clauses = []
        for group in groups:
            rows, (column,) = cell.rates(group), GROUP_COLUMNS[group]
            rates = [row["win_rate"] for row in rows]
            outside = verdicts_in_words([row for row in rows if row["verdict"] != BALANCED], column)
            noun = "seat" if group == "seats" else self.study.game.character_noun
            clauses.append(
                f"win rates by {noun} run from {min(rates):.1%} to {max(rates):.1%}: "
                + (outside or "all are balanced")
            )
        return "; ".join(clauses)

    def summary(self) -> dict[str, Any]:
        def figures(cell: Cell) -> dict[str, Any]:
            return {**cell.heading, "games": cell.games} | {
                group: {str(row[GROUP_COLUMNS[group][0]]): rate_summary(row) for row in cell.rates(group)}
                for group in ("characters", "seats")
            }

        return {
            "found": self.is_found,
            "changes": self.changes,
            "search_games": self.search.played,
            "confirmation_seed": self.study.fresh_seed(),
            "before": [figures(cell) for cell in self.before],
            "cells": [figures(cell) for cell in self.after],
            "other_players": [figures(cell) for cell in self.other_counts],
            "other_bots": [{"bots": name, **figures(cell)} for name, cell in self.other_bots],
        }

    def tables(self) -> dict[str, Table]:
        def rates(group: str, cells: list[Cell]) -> Rows:
            return [row for cell in cells for row in cell.rates(group)]

        by, both = f"Win rate by {self.study.game.character_noun}", [*self.before, *self.after]
        other_bots = [
            {**cell.heading, "bots": name, **row}
            for name, cell in self.other_bots
            for row in cell.rates("characters")
        ]
        return {
            "changes": Table("Changes", self.changes, note="--out DIR saves the rules as DIR/variant.toml."),
            "characters": Table(by, rates("characters", both), RATE_FORMATS, band_note(self.study.band)),
            "seats": Table(
                "Win rate by seat",
                rates("seats", both),
                RATE_FORMATS,
                shown="always" if self.search.seats else "details",
            ),
            "other_bots": Table(f"{by}, at tables that the search did not try", other_bots, RATE_FORMATS),
            "other_players": Table(by, rates("characters", self.other_counts), RATE_FORMATS, shown="details"),
        }
