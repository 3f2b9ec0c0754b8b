"""Playing `playtests`, and its findings and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

from odyssey_sim.bots.specs import PLANNER
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.shell import as_command
from odyssey_sim.core.words import capitalised, counted, in_words
from odyssey_sim.engine.abilities import QUICK
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import DECIMAL, Row, keyed
from odyssey_sim.results.shared_rows import Observed, TextsAcross
from odyssey_sim.runs.ranking import scores_decide
from odyssey_sim.stats.surprises import FEWEST_GAMES
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.conclusions import Names, fairness
from odyssey_sim.studies.playtests import Playtests
from odyssey_sim.studies.playtests.agreement import Agreement, resemblance
from odyssey_sim.studies.playtests.layouts import write_template
from odyssey_sim.studies.playtests.log import Log, Played, Player
from odyssey_sim.studies.playtests.planning import GAP, Plan
from odyssey_sim.studies.playtests.reading import read_log
from odyssey_sim.studies.playtests.replicas import Replicas, replicas_of
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import band_note, few_of

_NEXT_GAMES = 4
_GAP_NOTE = (
    "The gap is in the lead over the table, after allowing for who played and for any surprising gap. If the "
    "simulation is right, about 1 log in 20 has a surprise anywhere."
)


class Resemblance(Row):
    mean_vp: Annotated[float | None, DECIMAL]
    fit: str


class Listed(Row):
    where: str
    remark: str


def answer(question: Playtests, study: Study) -> Result:
    if question.template:
        path = write_template(Path(question.log or "playtests.csv").expanduser(), Log(study.rulesets[0]))
        then = as_command(["odyssey-sim", "playtests", str(path), *study.rulesets[0].arguments])
        advice = f"Give each player of each game a row, with scores if you can, and then run: {then}"
        return study.result([f"Wrote the empty sheet {path}.", advice], {}, {"template": str(path)})
    if not question.log:
        raise InputError("name the file or folder that holds the games; --template writes an empty sheet")
    log = read_log(Path(question.log).expanduser(), study.request)
    counts = Counter(len(game.players) for game in log.games)
    study.require_rivals(log.ruleset, counts)
    rungs = {name: replicas_of(study, log, bots) for name, bots in _ladder(question, study).items()}
    best, close = resemblance(log, rungs)
    matches = [study.match(log.ruleset, players, best.split(",")) for players, _ in counts.most_common()]
    cells = [study.cell(match, max(study.games // len(matches), 1)) for match in matches]
    uses_scores = study.game.has_scores and scores_decide(matches[0])
    return _Report(study, Agreement(log, rungs[best], uses_scores), rungs, best, close, cells).result()


def _ladder(question: Playtests, study: Study) -> dict[str, Sequence[str]]:
    """The planner plays too slowly, and too much like the learner, to be worth the wait."""
    game, bots = study.game, study.request.bots
    if bots and question.ladder:
        raise InputError("give --bots to say who plays like these people, or --ladder to find out; not both")
    if bots:
        return {",".join(bots): bots}
    rungs = [each for each in game.ladder or game.default_bots[:1] if each != PLANNER]
    if len(game.default_bots) > 1:  # people differ in style, as the quick bots do
        rungs.insert(
            rungs.index(game.default_bots[0]) if game.default_bots[0] in rungs else len(rungs), QUICK
        )
    return {
        each.strip(): [each.strip()] for each in (question.ladder.split(",") if question.ladder else rungs)
    }


class _Report:
    def __init__(
        self,
        study: Study,
        agreement: Agreement,
        rungs: dict[str, list[Replicas]],
        best: str,
        close: list[str],
        cells: list[Cell],
    ) -> None:
        self.study, self.agreement, self.log = study, agreement, agreement.log
        self.rungs, self.best, self.close, self.cells = rungs, best, close, cells
        self.rows = {each: agreement.row(each) for each in agreement.subjects}
        self.plan = Plan(agreement, [each for each, row in self.rows.items() if row.surprising])
        self.needed = self.plan.games_needed(with_scores=agreement.uses_scores)
        self.next_games = list(self.plan.next_games(min(self.needed, _NEXT_GAMES)))
        self.names, self.unit = Names(self.log.ruleset), study.game.score_unit
        self.noun = study.game.character_noun if self.log.has_characters else "seat"

    def result(self) -> Result:
        log, rows = self.log, list(self.rows.values())
        verdicts = [each.summary("character", "seat") for each in self.cells]
        summary = {
            "games": len(log.games),
            "simulated": log.is_simulated,
            "characters": keyed((row for row in rows if row.character), "character"),
            "seats": keyed((row for row in rows if row.seat), "seat"),
            "rung": self.best,
            "rungs_too_close": self.close,
            "verdicts": verdicts,
            "games_needed": self.needed,
            "next_games": [[each._asdict() for each in chairs] for chairs in self.next_games],
            "left_out": [{"where": where, "reason": text} for where, text in log.left_out],
            "notes": [{"where": where, "note": text} for where, text in log.notes],
        }
        return self.study.result(
            list(self.findings()), filled(self.tables()), summary, conclusions=[Finding(self.conclusion())]
        )

    def conclusion(self) -> str:
        games = counted(len(self.log.games), "simulated game" if self.log.is_simulated else "game")
        if surprises := [self.surprise(row) for row in self.rows.values() if row.surprising]:
            named = capitalised(in_words(surprises))
            return f"The {games} disagree with the simulation, by more than chance. {named}."
        if not (self.rows and (self.agreement.scored or self.agreement.decided)):
            lack = "names no winner" if self.rows else f"gives nobody's {self.noun}"
            return f"Nothing in the {games} can be judged, since the log {lack}."
        if self.needed:
            return (
                f"Nothing in the {games} differs from the simulation by more than chance. That is too few "
                f"to be sure that they agree, which takes about {self.needed:,} more."
            )
        return f"The {games} agree with the simulation. They are enough to have shown {self.smallest_gap()}."

    def surprise(self, row: Observed) -> str:
        wins = f"{counted(round(row.wins, 1), 'win')} where {row.expected_wins:.1f} were expected"
        if row.remark and row.remark.startswith("scores") and row.vp_gap:
            size, way = self.amount(abs(row.vp_gap.value)), "more" if row.vp_gap.value > 0 else "less"
            return f"{self.names.of(row)} scores {size} {way} than expected ({wins})"
        return f"{self.names.of(row)} has {wins}"

    def smallest_gap(self) -> str:
        if not self.agreement.uses_scores:
            return f"a gap that doubles any {self.noun}'s odds"
        return f"a gap of {self.amount(GAP * self.agreement.spread)} for any {self.noun}"

    def amount(self, score: float) -> str:
        return f"{score:.{0 if score >= 3 else 1}f} {self.unit}"

    def findings(self) -> Iterator[str]:
        yield from self.on_the_rung()
        said = fairness(self.names, [row for cell in self.cells for row in cell.judged()], self.study.band)
        yield f"Among {self.best} bots, {said[0].lower()}{said[1:]}"
        yield from self.on_people()
        if self.needed:
            by_wins = self.plan.games_needed(with_scores=False)
            scores = f" Note the scores: with wins alone it takes {by_wins:,}." * self.agreement.uses_scores
            yield (
                f"About {counted(self.needed, 'more game')} of {self.plan.players} players would show "
                f"{self.smallest_gap()}, 4 times in 5.{scores}"
            )
        if left_out := [where for where, _ in self.log.left_out]:
            yield f"Left out, for the reasons listed: {few_of(left_out)}."
        if self.log.is_simulated:
            yield "This log says that it is simulated, so it tells nothing of people."

    def on_the_rung(self) -> Iterator[str]:
        real, expected = self.mean_score(), self.mean_score(self.rungs[self.best])
        scores = ""
        if real and expected:
            scores = f" The players average {real:.0f} {self.unit}, and the bots {expected:.0f}."
        if len(self.rungs) == 1:
            yield f"The expected figures are those of {self.best} bots.{scores}"
        else:
            close = f", though {in_words(self.close)} cannot be ruled out" if self.close else ""
            yield f"These players most resemble {self.best} bots{close}.{scores}"

    def on_people(self) -> Iterator[str]:
        games, rows = self.log.games, self.rows.items()
        judged = {each: row for each, row in rows if not row.surprising and row.appearances >= FEWEST_GAMES}
        tied = {row: own for each, row in judged.items() if (own := self.agreement.regular_of(each))}
        if tied:
            pairs = [
                f"{person} had {self.names.of(row)} in {times} of its {row.appearances} games"
                for row, (person, times) in tied.items()
            ]
            yield f"{few_of(pairs)}. Swap round: a gap there can hardly be told from that person's skill."
        elif len(games) >= FEWEST_GAMES and not any(each.person for game in games for each in game.players):
            yield (
                "The log does not say who played, so a gap could come from one strong person who favours "
                f"a {self.noun}."
            )

    def mean_score(self, replicas: Sequence[Replicas] = ()) -> float | None:
        """Of the people who have one, or of the bots in their seats."""
        scores = [
            float(replicas[number].scores[:, at].mean()) if replicas else each.score
            for number, game in enumerate(self.log.games)
            for at, each in enumerate(game.players)
            if each.score is not None and not each.bot
        ]
        return fmean(scores) if scores else None

    def tables(self) -> dict[str, Table]:
        log, rows, noun = self.log, list(self.rows.values()), self.study.game.character_noun
        fits = dict.fromkeys(self.close, "possible") | {self.best: "closest"}
        rungs = [
            Resemblance(rung="these players", mean_vp=self.mean_score(), fit=""),
            *(
                Resemblance(rung=name, mean_vp=self.mean_score(each), fit=fits.get(name, "no"))
                for name, each in self.rungs.items()
            ),
        ]
        next_games = [
            TextsAcross(
                texts={"game": str(number)}
                | {f"seat {seat}": self.chair(*each) for seat, each in enumerate(chairs, 1)}
            )
            for number, chairs in enumerate(self.next_games, 1)
            if any(map(any, chairs))
        ]
        by = "character" if log.has_characters else "seat"
        verdicts = [row for cell in self.cells for row in cell.rates(by)]
        return {
            "gaps": Table.of(
                f"Real and expected, by {noun}", (row for row in rows if row.character), _GAP_NOTE
            ),
            "seat_gaps": Table.of(
                "Real and expected, by seat",
                (row for row in rows if row.seat),
                _GAP_NOTE * (not log.has_characters),
            ),
            "rungs": Table.of("Whom these players resemble", rungs if len(self.rungs) > 1 else []),
            "verdicts": Table.of(f"The verdict among {self.best} bots", verdicts, band_note(self.study.band)),
            "next_games": Table.of("What to play next", next_games),
            "left_out": Table.of(
                "Left out", (Listed(where=where, remark=text) for where, text in log.left_out)
            ),
            "notes": Table.of(
                "How the log was read", (Listed(where=where, remark=text) for where, text in log.notes)
            ),
            "games": Table.of(
                "The games",
                (Listed(where=each.label, remark=self.told(each)) for each in log.games),
                shown="details",
            ),
        }

    def chair(self, person: str, character: str) -> str:
        return ": ".join(filter(None, [person, character and self.names.bare(character)])) or "anyone"

    def told(self, game: Played) -> str:
        def player(own: Player) -> str:
            facts = [] if own.seat is None else [f"seat {own.seat + 1}"]
            facts += [] if own.score is None else [f"{own.score:g}"]
            facts += ["won"] * bool(own.win)
            who = self.chair(own.bot.name if own.bot else own.person, own.character)
            return f"{who} ({', '.join(facts)})" if facts else who

        return "; ".join(map(player, game.players))
