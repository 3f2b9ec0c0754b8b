"""`tournament`: which bot is best, with which character, and do the verdicts settle as play improves?"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Unpack

from odyssey_sim.contract.game import Rows
from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.numbers import parse_count
from odyssey_sim.matches.bot_specs import built_in_bots
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import DECIMAL, PERCENT, Result, Table
from odyssey_sim.stats.intervals import INCONCLUSIVE
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.run import RATE_FORMATS, rate_summary
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import in_words

DEFAULT_GAMES = 20_000
DEFAULT_LADDER_GAMES = 3_000
_UNJUDGED = {**RATE_FORMATS, "verdict": None, "fair_share": None}


def tournament(
    *,
    ladder: Sequence[str] | str | None = None,
    ladder_games: int | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Play `bots` (by default every built-in one) against each other, over all seats and characters.

    `ladder` lists bots of rising skill, each of which then fills a whole table; an empty one skips that.
    The tables are `bots`, `character_bots`, `matrix`, `best`, `rungs` and `ladder`.
    """
    given = [
        name for name in (ladder.split(",") if isinstance(ladder, str) else ladder or ()) if name != "none"
    ]
    words = [] if ladder is None else ["--ladder", ",".join(given) or "none"]
    words += [] if ladder_games is None else ["--ladder-games", str(ladder_games)]
    with Study("tournament", options, DEFAULT_GAMES, words) as study:
        rung_games = parse_count(ladder_games or min(study.games, DEFAULT_LADDER_GAMES), "--ladder-games")
        rungs = list(study.game.ladder) if ladder is None else given
        for ruleset in study.rulesets:
            study.require_rivals(ruleset)
        tables = [
            study.match(ruleset, players, study.bot_specs or list(built_in_bots(study.game)))
            for ruleset in study.rulesets
            for players in study.player_counts
        ]
        if tables[0].bots.pinned or len(tables[0].bot_names) < 2:
            raise InputError("a tournament needs at least two different bots in --bots, none of them pinned")
        ladders = [[_rung(study, match, rung) for rung in rungs] for match in tables]
        contests = [
            _Contest(study, match, ladder, rung_games) for match, ladder in zip(tables, ladders, strict=True)
        ]
        summary = {"cells": [contest.summary() for contest in contests]}
        return study.result(
            [line for each in contests for line in each.findings()], _tables(study, contests), summary
        )


def _rung(study: Study, match: Match, rung: str) -> tuple[Match, Match]:
    """The bot in every seat, and in one seat against the reference bot."""
    rivals = [study.game.default_bots[0]] * (match.players - 1)
    return study.match(match.ruleset, match.players, [rung]), study.match(
        match.ruleset, match.players, [rung, *rivals]
    )


class _Contest:
    """One variant and player count."""

    def __init__(
        self, study: Study, match: Match, ladder: list[tuple[Match, Match]], rung_games: int
    ) -> None:
        def play(table: Match, games: int) -> Cell:
            return Cell(table, study.tally(table, games), study.band)

        self.noun = study.game.character_noun
        self.cell = play(match, study.games)
        ranked = sorted(self.cell.rates("bots"), key=lambda row: -row["win_rate"])
        self.ranking = [
            {**self.cell.heading, "rank": rank, **row} for rank, row in enumerate(ranked, start=1)
        ]
        self.pairs = self.cell.rates("character_bots")
        self.rungs: Rows = []
        self.ladder: Rows = []
        for alone, against_reference in ladder:
            heading = {**self.cell.heading, "rung": alone.bot_names[0]}
            self.ladder += [{**heading, **row} for row in play(alone, rung_games).rates("characters")]
            strength = play(against_reference, rung_games).rates("bots")[0]
            self.rungs.append(
                heading | {key: strength[key] for key in ("win_rate", "low", "high", "mean_vp")}
            )

    def matrix(self) -> Rows:
        return [
            {**self.cell.heading, "character": character, **{row["bot"]: row["win_rate"] for row in rows}}
            for character, rows in groupby(self.pairs, key=lambda row: row["character"])
        ]

    def best(self) -> Rows:
        """A lead is clear when the interval is above every other bot's with that character."""
        best = []
        for character, rows in groupby(self.pairs, key=lambda row: row["character"]):
            first, *others = sorted(rows, key=lambda row: (-row["win_rate"], -row["mean_vp"]))
            close = [row["bot"] for row in others if row["high"] >= first["low"]]
            figures = {key: first[key] for key in ("bot", "win_rate", "low", "high", "mean_vp")}
            best.append(
                {
                    **self.cell.heading,
                    "character": character,
                    **figures,
                    "too_close_to_call": ", ".join(close),
                }
            )
        return best

    def verdicts(self) -> Rows:
        by_character: dict[str, dict[str, Any]] = {}
        for row in self.ladder:
            shown = by_character.setdefault(
                row["character"], {**self.cell.heading, "character": row["character"]}
            )
            shown[row["rung"]] = f"{row['win_rate']:.1%} {row['verdict']}"
        return list(by_character.values())

    def settled(self) -> dict[str, bool]:
        """Whether the top two rungs give a character the same, conclusive, verdict."""
        top = [row["rung"] for row in self.rungs[-2:]]
        verdicts: dict[str, list[str]] = {}
        for row in self.ladder:
            if row["rung"] in top and len(top) == 2:
                verdicts.setdefault(row["character"], []).append(row["verdict"])
        return {who: len(pair) == 2 and pair[0] == pair[1] != INCONCLUSIVE for who, pair in verdicts.items()}

    def findings(self) -> list[str]:
        first, *others = self.ranking
        close = [row["bot"] for row in others if row["high"] >= first["low"]]
        lead = f", but too close to {in_words(close)} to call" if close else ""
        findings = [f"{self.cell.label}: {first['bot']} ranks first, winning {first['win_rate']:.1%}{lead}."]
        if settled := self.settled():
            top = in_words([row["rung"] for row in self.rungs[-2:]])
            unsettled = [character for character, is_settled in settled.items() if not is_settled]
            findings.append(
                f"Between {top} the verdict changes or is inconclusive for {in_words(unsettled)}."
                if unsettled
                else f"The verdicts have settled: {top} agree on every {self.noun}."
            )
        return findings

    def summary(self) -> dict[str, Any]:
        def nested(rows: Rows, outer: str, inner: str) -> dict[str, Any]:
            groups = groupby(rows, key=lambda row: row[outer])
            return {name: {row[inner]: rate_summary(row) for row in members} for name, members in groups}

        characters = nested(self.ladder, "rung", "character")
        return {
            **self.cell.heading,
            "games": self.cell.games,
            "ranking": [row["bot"] for row in self.ranking],
            "bots": {row["bot"]: rate_summary(row) for row in self.ranking},
            "matrix": nested(self.pairs, "character", "bot"),
            "best": {row["character"]: row["bot"] for row in self.best()},
            "ladder": {
                row["rung"]: {
                    "win_rate": row["win_rate"],
                    "interval": [row["low"], row["high"]],
                    "characters": characters[row["rung"]],
                }
                for row in self.rungs
            },
            "settled": self.settled(),
        }


def _tables(study: Study, contests: list[_Contest]) -> dict[str, Table]:
    noun, reference = study.game.character_noun, study.game.default_bots[0]
    rates: dict[str, str | None] = {"win_rate": PERCENT, "mean_vp": DECIMAL}
    tables = {
        "bots": Table("Ranking", [row for each in contests for row in each.ranking], _UNJUDGED),
        "matrix": Table(
            f"Win rate by {noun} and bot",
            [row for each in contests for row in each.matrix()],
            dict.fromkeys(contests[0].cell.match.bot_names, PERCENT),
        ),
        "character_bots": Table(
            f"Win rate by {noun} and bot, with intervals",
            [row for each in contests for row in each.pairs],
            _UNJUDGED,
            shown="details",
        ),
        "best": Table(
            f"The best bot for each {noun}", [row for each in contests for row in each.best()], rates
        ),
        "rungs": Table(
            f"Skill ladder, one seat against {reference}",
            [row for each in contests for row in each.rungs],
            rates,
        ),
        "ladder_verdicts": Table(
            "Skill ladder, the same bot in every seat", [row for each in contests for row in each.verdicts()]
        ),
        "ladder": Table(
            "Skill ladder, with intervals",
            [row for each in contests for row in each.ladder],
            RATE_FORMATS,
            shown="details",
        ),
    }
    return {name: table for name, table in tables.items() if table.rows}
