"""Playing `explain`, and its findings and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.words import spoken
from odyssey_sim.engine.abilities import Factor, levers_of
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.rows import DECIMAL, KEY, SIGNED, Row, keyed
from odyssey_sim.results.shared_rows import Rate, Skill
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.player_counts import settings_at
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.runner import Interrupted
from odyssey_sim.stats.disagreement import row_estimate, table_estimates
from odyssey_sim.stats.intervals import Estimate, Moments, with_rare_changes
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.conclusions import Names, about_each, share
from odyssey_sim.studies.explain import Explain
from odyssey_sim.studies.explain.shapley import (
    LARGEST_BATCH,
    MOST_FACTORS,
    ShapleyTask,
    Stripped,
    forget_rules,
)
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import UNMET, about, in_points, in_words

_NAMED_IN_A_FINDING = 3


class AgainstTable(Row):
    source: Annotated[str, KEY]
    own: Annotated[float, DECIMAL]
    others: Annotated[float, DECIMAL]
    difference: Annotated[float, SIGNED]


def preview(question: Explain, study: Study) -> Preview:
    return Preview(
        Explain(question.character), 1_500, [Column("skills", "win_rate_effect", ["key"])], plays=9
    )


def answer(question: Explain, study: Study) -> Result:
    subjects = [_Subject.of(study, match, question.character) for match in study.tables()]
    subjects = [replace(each, match=study.take(each.match)) for each in subjects]
    explanations = []
    try:
        for subject in subjects:
            forget_rules()
            tally = study.stopping.play(partial(subject.play, study), subject.factor_effects)
            if tally and Moments.of(tally["bare.win"][0]).n:
                explanations.append(_Explanation(subject, Cell(subject.match, tally, study.band)))
            elif not study.stopping.interrupted:
                raise InputError(f"{subject.character} plays in none of so few games; raise --games")
    finally:
        forget_rules()
    if not explanations:
        raise KeyboardInterrupt
    cells = [each.summary() for each in explanations]
    return study.result(
        [sentence for each in explanations for sentence in about(each.subject.match, each.findings())],
        _tables(study, explanations),
        {"character": subjects[0].character, **(cells[0] if len(cells) == 1 else {}), "cells": cells},
        conclusions=about_each(explanations, lambda each: each.cell.match, _Explanation.conclusion),
    )


@dataclass(frozen=True)
class _Subject:
    match: Match
    character: str
    factors: Sequence[Factor]

    @classmethod
    def of(cls, study: Study, match: Match, name: str) -> "_Subject":
        game, request = study.game, study.request
        character = choose(game.character_noun, name, match.all_characters)
        if character not in match.characters:
            raise InputError(f"--characters leaves out {character}")
        study.require_dealt(match.ruleset)
        factors = list(levers_of(match.ruleset).factors(character))
        # A skill that --set has turned off keeps its row, where it is worth nothing.
        variant = next(
            variant for variant, each in request.rulesets.items() if each.name == match.ruleset.name
        )
        settings = settings_at(request.settings, match.players)
        unset = request.load(variant, {}).at(match.players) if settings else None
        if unset and character in game.characters(unset.rules):
            held = {each.key for each in factors}
            lost = [each for each in levers_of(unset).factors(character) if each.key not in held]
            factors += [each._replace(value=each.without) for each in lost if each.key in settings]
        if not factors:
            raise InputError(
                f"{character} has no skills to take away in {game.title}; 'run --details' shows how it scores"
            )
        if len(factors) > MOST_FACTORS:
            raise InputError(f"{character} has {len(factors)} skills; explain takes at most {MOST_FACTORS}")
        return cls(match, character, factors)

    def play(self, study: Study, stop: int, start: int) -> Tally:
        stripped = Stripped.of(self.match, self.factors)
        label = f"{self.match.label}, {len(self.factors) + 1} plays a game"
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
        together = len(self.factors) + 1
        found = table_estimates(tally, f"effects.{kind}", together, scale, is_rate=False)
        is_idle = [each.value == each.without for each in self.factors] + [False]
        return [
            with_rare_changes(each, Moments.of(tally["effects.win"][at]).n, together)
            if kind == "win" and not is_idle[at]
            else each
            for at, each in found.items()
        ]

    def factor_effects(self, tally: Tally) -> list[Estimate]:
        return self.effects(tally, "win")[:-1]


class _Explanation:
    def __init__(self, subject: _Subject, cell: Cell) -> None:
        self.subject, self.cell = subject, cell
        self.own: Rate = next(row for row in cell.rates("character") if row.character == subject.character)
        self.bare = row_estimate(cell.tally, "bare.win", 0, 1, WHOLE_WIN, is_rate=True)
        *wins, self.total = subject.effects(cell.tally, "win")
        skills = (
            Skill(
                **cell.heading,
                key=factor.name,
                value=as_text(factor.value),
                win_rate_effect=win,
                vp_effect=score.value,
                meaning=factor.meaning,
            )
            for factor, win, score in zip(
                subject.factors, wins, subject.effects(cell.tally, "score"), strict=False
            )
        )
        self.skills = sorted(skills, key=lambda row: -row.win_rate_effect.value)

    def against_table(self) -> list[AgainstTable]:
        """Its mean score by source, beside that of all the other characters together."""
        match, sums = self.cell.match, self.cell.tally["sources"]
        own, games = sums[match.all_characters.index(self.subject.character)], self.own.appearances
        parts = zip(match.sources, own.tolist(), (sums.sum(axis=0) - own).tolist(), strict=False)
        rival_games = max(self.cell.games * match.players - games, 1)
        means = {source: (mine / games, theirs / rival_games) for source, mine, theirs in parts}
        means["total"] = (sum(mine for mine, _ in means.values()), sum(rest for _, rest in means.values()))
        return [
            AgainstTable(
                **self.cell.heading, source=source, own=mine, others=theirs, difference=mine - theirs
            )
            for source, (mine, theirs) in means.items()
        ]

    def _unmet(self) -> list[str]:
        """The factors that it has, and whose removal altered its result in no game."""
        sums = zip(self.cell.tally["effects.win"], self.cell.tally["effects.score"], strict=True)
        return [
            factor.name
            for factor, (win, score) in zip(self.subject.factors, sums, strict=False)
            if factor.value != factor.without and Moments.of(win).xx == Moments.of(score).xx == 0
        ]

    def summary(self) -> dict[str, Any]:
        return {
            **self.cell.summary(),
            **self.own.as_json(),
            "without_any": {"win_rate": self.bare.value, "interval": self.bare.interval},
            "total": {"win_rate_effect": self.total.value, "interval": self.total.interval},
            "skills": keyed(self.skills, "key"),
            "vp_by_source": keyed(self.against_table(), "source"),
        }

    def conclusion(self) -> str:
        own, most = self.own, max(self.skills, key=lambda row: abs(row.win_rate_effect.value))
        fair = f", where a fair share is {share(own.fair_share)}" if own.fair_share else ""
        said = (
            f"{Names(self.cell.match.ruleset).of(own)} wins {share(own.win_rate.value)} of its games{fair}, "
            f"and {share(self.bare.value)} without what sets it apart."
        )
        if not most.win_rate_effect.is_not_zero:
            return f"{said} No one part is shown to matter."
        part = most.meaning.removesuffix(".") or spoken(most.key.replace(".", "_"))
        points = 100 * most.win_rate_effect.value
        effect = f"{'adds' if points > 0 else 'costs'} {abs(points):.{0 if abs(points) >= 3 else 1}f}"
        return f"{said} What matters most is “{part}”, which {effect} percentage points."

    def findings(self) -> Iterator[str]:
        match, own = self.cell.match, self.own
        standing = f" ({own.verdict}; fair is {own.fair_share:.1%})" if own.verdict else ", as a team"
        yield (
            f"{match.label}: {own.character} wins {own.win_rate.value:.1%} of its games{standing}. With "
            f"everything listed taken away it wins {self.bare.value:.1%}, so together they are worth "
            f"{in_points(self.total.value)}."
        )
        for verb, rows in (
            ("Worth most", [row for row in self.skills if row.win_rate_effect.low > 0]),
            ("Holding it back", [row for row in reversed(self.skills) if row.win_rate_effect.high < 0]),
        ):
            if named := [f"{row.key} ({in_points(row.win_rate_effect.value)})" for row in rows]:
                yield f"{verb}: {in_words(named[:_NAMED_IN_A_FINDING])}."
        unmet = self._unmet()
        unsure = [row.key for row in self.skills if not row.win_rate_effect.is_not_zero]
        if idle := [key for key in unsure if key not in unmet]:
            yield f"No effect shown: {in_words(idle)}."
        if unmet:
            yield f"Its score and its win were the same in every game without {in_words(unmet)}: {UNMET}."
        if not match.game.has_scores:
            return
        *sources, total = self.against_table()
        largest = (max if total.difference >= 0 else min)(sources, key=lambda row: row.difference)
        yield (
            f"It scores {total.own:.1f} {match.game.score_unit} against the others' {total.others:.1f}; the "
            f"source that does most for that gap is {largest.source} ({largest.difference:+z.1f})."
        )


def _tables(study: Study, explanations: list[_Explanation]) -> dict[str, Table]:
    game, name = study.game, explanations[0].subject.character
    refit = " The bots' weights were fitted once, to the full rules." if study.request.retune else ""
    if any(bot.networks for each in explanations for bot in each.cell.match.bots.distinct):
        refit += " The learner was trained once, on the full rules."
    return {
        "against_table": Table.of(
            f"Mean {game.score_unit} of {name} against the others",
            [row for each in explanations for row in each.against_table()],
        ),
        "skills": Table.of(
            f"What each part of {name} is worth",
            [row for each in explanations for row in each.skills],
            "An effect is what the part adds to the win rate, in percentage points. The effects add up to "
            "the total.",
            method=(
                "A part's effect is its Shapley value: the win rate with it minus without it, "
                "averaged over "
                f"the orders in which the parts can be removed. 'compare' measures one removal alone.{refit}"
            ),
        ),
        "sources": Table.of(
            f"Mean {game.score_unit} by source",
            [row for each in explanations for row in each.cell.sources()],
            shown="details",
        ),
        "characters": Table.of(
            f"Win rate by {game.character_noun}",
            [row for each in explanations for row in each.cell.rates("character")],
            shown="details",
        ),
    }
