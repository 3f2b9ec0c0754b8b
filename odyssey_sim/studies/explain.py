"""`explain`: where a character's score comes from, and what each of its factors is worth in win rate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

from odyssey_sim.contract.abilities import Factor, levers_of
from odyssey_sim.contract.game import Rows
from odyssey_sim.contract.sitting import WHOLE_WIN
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import DECIMAL, SIGNED, Result, Table
from odyssey_sim.stats.intervals import Estimate, Moments, mean_estimate, rate_estimate
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.precision import Stopping
from odyssey_sim.studies.run import RATE_FORMATS
from odyssey_sim.studies.shapley import LARGEST_BATCH, MOST_FACTORS, ShapleyTask, Stripped, forget_rules
from odyssey_sim.studies.study import Study, require_dealt
from odyssey_sim.studies.wording import POINTS, in_points, in_words
from odyssey_sim.workers.runner import Interrupted

DEFAULT_GAMES = 30_000
_NAMED_IN_A_FINDING = 3


def explain(character: str, *, precision: float | str | None = None, **options: Unpack[Options]) -> Result:
    """Share a character's win rate among its skills, home and starter card, as Shapley values.

    The main tables are `skills`, `against_table` and `sources`.
    """
    stopping = Stopping.at(precision)
    games = stopping.default_games(DEFAULT_GAMES)
    with Study("explain", options, games, [character, *stopping.arguments]) as study:
        subjects = [_Subject.of(study, match, character) for match in study.matches()]
        explanations = []
        try:
            for subject in subjects:
                tally = stopping.play(partial(subject.play, study), study.games, subject.skills)
                if tally and Moments.of(tally["bare.win"][0]).n:
                    explanations.append(_Explanation(subject, Cell(subject.match, tally, study.band)))
                elif not stopping.interrupted:
                    raise InputError(f"{subject.character} plays in none of so few games; raise --games")
                if stopping.interrupted:
                    break
        finally:
            forget_rules()
        if not explanations:
            raise KeyboardInterrupt
        findings = [sentence for each in explanations for sentence in each.findings()] + stopping.findings()
        cells = [each.summary() for each in explanations]
        summary = {
            "character": subjects[0].character,
            **(cells[0] if len(cells) == 1 else {}),
            "cells": cells,
        }
        return study.result(findings, _tables(study, explanations), summary, partial=stopping.interrupted)


@dataclass(frozen=True)
class _Subject:
    match: Match
    character: str
    factors: Sequence[Factor]

    @classmethod
    def of(cls, study: Study, match: Match, name: str) -> "_Subject":
        game = study.game
        character = choose(game.character_noun, name, match.all_characters)
        if character not in match.characters:
            raise InputError(f"--characters leaves out {character}")
        require_dealt(study, match.ruleset)
        factors = list(levers_of(match.ruleset).factors(character))
        # A skill that --set has turned off keeps its row, where it is worth nothing.
        unset = (
            study.load(study.variants[study.rulesets.index(match.ruleset)], {}) if study.settings else None
        )
        if unset and character in game.characters(unset.rules):
            held = {each.key for each in factors}
            lost = [each for each in levers_of(unset).factors(character) if each.key not in held]
            factors += [each._replace(value=each.without) for each in lost if each.key in study.settings]
        if not factors:
            raise InputError(
                f"{character} has no skills to take away in {game.title}; 'run --details' shows how it scores"
            )
        if len(factors) > MOST_FACTORS:
            raise InputError(f"{character} has {len(factors)} skills; explain takes at most {MOST_FACTORS}")
        return cls(match, character, factors)

    def play(self, study: Study, stop: int, start: int) -> Tally:
        stripped = Stripped.of(self.match, self.factors)
        label = (
            f"{self.match.ruleset.name}, {self.match.players} players, {len(self.factors) + 1} plays a game"
        )
        tally: Tally = {}
        for first in range(start, stop, LARGEST_BATCH):
            batch = range(first, min(first + LARGEST_BATCH, stop))
            task = ShapleyTask(stripped, self.character, batch)
            try:
                tally = add_tallies(tally, study.runner.run(task, batch.stop, start=first, label=label))
            except Interrupted:  # part of a batch is a biased sample of the orders
                raise Interrupted(tally, first - start) from None
        return tally

    def effects(self, tally: Tally, kind: str) -> list[Estimate]:
        """Of each factor, then of all together."""
        scale = WHOLE_WIN if kind == "win" else 1
        return [
            mean_estimate(Moments.of(sums), len(self.factors) + 1, scale) for sums in tally[f"effects.{kind}"]
        ]

    def skills(self, tally: Tally) -> Rows:
        effects = zip(self.factors, self.effects(tally, "win"), self.effects(tally, "score"), strict=False)
        rows: Rows = [
            {
                "key": factor.name,
                "value": as_text(factor.value),
                "win_rate_effect": win.value,
                "low": win.low,
                "high": win.high,
                "vp_effect": score.value,
                "meaning": factor.meaning,
            }
            for factor, win, score in effects
        ]
        return sorted(rows, key=lambda row: -row["win_rate_effect"])


@dataclass(frozen=True)
class _Explanation:
    subject: _Subject
    cell: Cell

    @property
    def own(self) -> dict[str, Any]:
        return next(
            row for row in self.cell.rates("characters") if row["character"] == self.subject.character
        )

    @property
    def bare(self) -> Estimate:
        return rate_estimate(Moments.of(self.cell.tally["bare.win"][0]), scale=WHOLE_WIN)

    @property
    def total(self) -> Estimate:
        return self.subject.effects(self.cell.tally, "win")[-1]

    def skills(self) -> Rows:
        return [{**self.cell.heading, **row} for row in self.subject.skills(self.cell.tally)]

    def against_table(self) -> Rows:
        """Its mean score by source, beside that of all the other characters together."""
        match, sums = self.cell.match, self.cell.tally["sources"]
        own, games = sums[match.all_characters.index(self.subject.character)], self.own["appearances"]
        parts = zip(match.game.sources, own.tolist(), (sums.sum(axis=0) - own).tolist(), strict=True)
        rival_games = self.cell.games * match.players - games
        means = {source: (mine / games, theirs / rival_games) for source, mine, theirs in parts}
        means["total"] = (sum(mine for mine, _ in means.values()), sum(rest for _, rest in means.values()))
        return [
            {
                **self.cell.heading,
                "source": source,
                "own": mine,
                "others": theirs,
                "difference": mine - theirs,
            }
            for source, (mine, theirs) in means.items()
        ]

    def summary(self) -> dict[str, Any]:
        return {
            **self.cell.heading,
            "games": self.cell.games,
            "win_rate": self.own["win_rate"],
            "interval": [self.own["low"], self.own["high"]],
            "verdict": self.own["verdict"],
            "without_any": {"win_rate": self.bare.value, "interval": self.bare.interval},
            "total": {"win_rate_effect": self.total.value, "interval": self.total.interval},
            "skills": {
                row["key"]: {
                    "value": row["value"],
                    "win_rate_effect": row["win_rate_effect"],
                    "interval": [row["low"], row["high"]],
                    "vp_effect": row["vp_effect"],
                }
                for row in self.skills()
            },
            "vp_by_source": {
                row["source"]: {key: row[key] for key in ("own", "others", "difference")}
                for row in self.against_table()
            },
        }

    def findings(self) -> Iterator[str]:
        name, own, unit = self.subject.character, self.own, self.cell.match.game.score_unit
        standing = (
            f" ({own['verdict']}; fair is {own['fair_share']:.1%})" if own["verdict"] else ", as a team"
        )
        yield (
            f"{self.cell.label}: {name} wins {own['win_rate']:.1%} of its games{standing}. With everything "
            f"listed taken away it wins {self.bare.value:.1%}, so together they are worth "
            f"{in_points(self.total.value)}."
        )
        skills = self.skills()
        for verb, rows in (
            ("Worth most", [row for row in skills if row["low"] > 0]),
            ("Holding it back", [row for row in reversed(skills) if row["high"] < 0]),
        ):
            if named := [f"{row['key']} ({in_points(row['win_rate_effect'])})" for row in rows]:
                yield f"{verb}: {in_words(named[:_NAMED_IN_A_FINDING])}."
        if idle := [row["key"] for row in skills if row["low"] <= 0 <= row["high"]]:
            yield f"No effect shown: {in_words(idle)}."
        *sources, total = self.against_table()
        sign = 1 if total["difference"] >= 0 else -1
        largest = max(sources, key=lambda row: sign * row["difference"])
        yield (
            f"It scores {total['own']:.1f} {unit} against the others' {total['others']:.1f}; the source that "
            f"does most for that gap is {largest['source']} ({largest['difference']:+.1f})."
        )


def _tables(study: Study, explanations: list[_Explanation]) -> dict[str, Table]:
    game, name = study.game, explanations[0].subject.character
    refit = " The bots' weights were fitted once, to the full rules." * study.retune
    return {
        "against_table": Table(
            f"Mean {game.score_unit} of {name} against the others",
            [row for each in explanations for row in each.against_table()],
            {"own": DECIMAL, "others": DECIMAL, "difference": SIGNED},
        ),
        "skills": Table(
            f"What each part of {name} is worth",
            [row for each in explanations for row in each.skills()],
            {"win_rate_effect": POINTS, "vp_effect": SIGNED},
            "An effect is the win rate with it minus without, in percentage points, averaged over the "
            "orders in which the parts can be removed (its Shapley value). The effects add up to the total; "
            f"'compare' measures one removal alone.{refit}",
        ),
        "sources": Table(
            f"Mean {game.score_unit} by source",
            [row for each in explanations for row in each.cell.sources()],
            dict.fromkeys([*game.sources, "total"], DECIMAL),
            shown="details",
        ),
        "characters": Table(
            f"Win rate by {game.character_noun}",
            [row for each in explanations for row in each.cell.rates("characters")],
            RATE_FORMATS,
            shown="details",
        ),
    }
