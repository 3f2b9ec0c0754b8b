"""Playing `tournament`, and its findings and tables."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.core.errors import InputError
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import DECIMAL, Row, grouped, keyed
from odyssey_sim.results.shared_rows import Rate, RatesAcross, Share, TextsAcross
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import INCONCLUSIVE
from odyssey_sim.studies.conclusions import about_each, against_its_share
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.tournament import Tournament
from odyssey_sim.studies.wording import about, in_words

_USUAL_LADDER_GAMES = 3_000
_UNJUDGED = ("verdict", "fair_share")


class Strength(Row):
    win_rate: Share
    mean_vp: Annotated[float, DECIMAL]


class Best(Strength):
    too_close_to_call: str


def answer(question: Tournament, study: Study) -> Result:
    rungs = study.game.ladder if question.ladder is None else question.ladder.split(",")
    for ruleset in study.rulesets:
        study.require_rivals(ruleset)
    tables = study.matches(study.request.bots or list(built_in_bots(study.game)))
    if tables[0].bots.pinned or len(tables[0].bot_names) < 2:
        raise InputError("a tournament needs at least two different bots in --bots, none of them pinned")
    ladders = [[_rung(study, match, rung) for rung in rungs if rung != "none"] for match in tables]
    games = question.ladder_games or min(study.games, _USUAL_LADDER_GAMES)
    contests = [_Contest(study, match, ladder, games) for match, ladder in zip(tables, ladders, strict=True)]
    return study.result(
        [line for each in contests for line in about(each.cell.match, each.findings())],
        filled(_tables(study, contests)),
        {"cells": [contest.summary() for contest in contests]},
        conclusions=about_each(contests, lambda each: each.cell.match, _Contest.conclusion),
    )


def _rung(study: Study, match: Match, rung: str) -> tuple[Match, Match]:
    """The bot in every seat, and in one seat against the reference bot."""
    rivals = [study.game.default_bots[0]] * (match.players - 1)
    alone = study.match(match.ruleset, match.players, [rung])
    return alone, study.match(match.ruleset, match.players, [rung, *rivals])


def _too_close(ranked: list[Rate]) -> list[str]:
    """A lead is clear when its interval is above every other bot's."""
    return [row.bot for row in ranked[1:] if row.win_rate.high >= ranked[0].win_rate.low]


class _Contest:
    """One variant and player count."""

    def __init__(
        self, study: Study, match: Match, ladder: list[tuple[Match, Match]], rung_games: int
    ) -> None:
        self.cell = study.cell(match, study.games)
        ranked = sorted(self.cell.rates("bot"), key=lambda row: -row.win_rate.value)
        self.ranking = [replace(row, rank=rank) for rank, row in enumerate(ranked, start=1)]
        self.pairs = self.cell.rates("character", "bot")
        self.rungs: list[Strength] = []
        self.ladder: list[Rate] = []
        for alone, against_reference in ladder:
            rung = alone.bot_names[0]
            self.ladder += [
                replace(row, rung=rung) for row in study.cell(alone, rung_games).rates("character")
            ]
            own = study.cell(against_reference, rung_games).rates("bot")[0]
            self.rungs.append(
                Strength(**self.cell.heading, rung=rung, win_rate=own.win_rate, mean_vp=own.mean_vp.value)
            )

    def matrix(self) -> Iterator[RatesAcross]:
        for character, rows in grouped(self.pairs, "character").items():
            rates = {row.bot: row.win_rate.value for row in rows}
            yield RatesAcross(**self.cell.heading, character=character, rates=rates)

    def best(self) -> Iterator[Best]:
        for character, rows in grouped(self.pairs, "character").items():
            ranked = sorted(rows, key=lambda row: (-row.win_rate.value, -row.mean_vp.value))
            yield Best(
                **self.cell.heading,
                character=character,
                bot=ranked[0].bot,
                win_rate=ranked[0].win_rate,
                mean_vp=ranked[0].mean_vp.value,
                too_close_to_call=", ".join(_too_close(ranked)),
            )

    def verdicts(self) -> Iterator[TextsAcross]:
        for character, rows in grouped(self.ladder, "character").items():
            texts = {row.rung: f"{row.win_rate.value:.1%} {row.verdict}" for row in rows}
            yield TextsAcross(**self.cell.heading, character=character, texts=texts)

    def settled(self) -> dict[str, bool]:
        """Whether the top two rungs give a character the same, conclusive, verdict."""
        top = [row.rung for row in self.rungs[-2:]]
        pairs = grouped((row for row in self.ladder if row.rung in top and len(top) == 2), "character")
        return {
            who: len(two) == 2 and two[0].verdict == two[1].verdict != INCONCLUSIVE
            for who, two in pairs.items()
        }

    def conclusion(self) -> str:
        first, close = self.ranking[0], _too_close(self.ranking)
        tie = f" It is too close to {in_words(close)} to call." if close else ""
        wins = against_its_share(first.win_rate.value, first.players)
        return f"the bot {first.bot} plays best, and wins {wins}.{tie}"

    def findings(self) -> Iterator[str]:
        match, first, close = self.cell.match, self.ranking[0], _too_close(self.ranking)
        lead = f", but too close to {in_words(close)} to call" if close else ""
        yield f"{match.label}: {first.bot} ranks first, winning {first.win_rate.value:.1%}{lead}."
        if settled := self.settled():
            top = in_words([row.rung for row in self.rungs[-2:]])
            if unsettled := [character for character, is_settled in settled.items() if not is_settled]:
                yield f"Between {top} the verdict changes or is inconclusive for {in_words(unsettled)}."
            else:
                yield f"The verdicts have settled: {top} agree on every {match.game.character_noun}."

    def summary(self) -> dict[str, Any]:
        ladder = grouped(self.ladder, "rung")
        return self.cell.summary() | {
            "ranking": [row.bot for row in self.ranking],
            "bots": keyed(self.ranking, "bot"),
            "matrix": {name: keyed(rows, "bot") for name, rows in grouped(self.pairs, "character").items()},
            "best": {row.character: row.bot for row in self.best()},
            "ladder": {
                row.rung: row.as_json() | {"characters": keyed(ladder[row.rung], "character")}
                for row in self.rungs
            },
            "settled": self.settled(),
        }


def _tables(study: Study, contests: list[_Contest]) -> dict[str, Table]:
    def rows(read: Callable[[_Contest], Iterable[Row]]) -> list[Row]:
        return [row for contest in contests for row in read(contest)]

    noun, reference = study.game.character_noun, study.game.default_bots[0]
    by = f"Win rate by {noun} and bot"
    return {
        "bots": Table.of("Ranking", rows(lambda each: each.ranking), hidden=_UNJUDGED),
        "matrix": Table.of(by, rows(_Contest.matrix)),
        "character_bots": Table.of(
            f"{by}, with intervals", rows(lambda each: each.pairs), shown="details", hidden=_UNJUDGED
        ),
        "best": Table.of(f"The best bot for each {noun}", rows(_Contest.best)),
        "rungs": Table.of(f"Skill ladder, one seat against {reference}", rows(lambda each: each.rungs)),
        "ladder_verdicts": Table.of("Skill ladder, the same bot in every seat", rows(_Contest.verdicts)),
        "ladder": Table.of("Skill ladder, with intervals", rows(lambda each: each.ladder), shown="details"),
    }
