"""The measures of depth at one table. Each part is played when it is first asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from math import nan
from typing import NamedTuple, cast

import numpy as np

from odyssey_sim.bots.specs import BotMix, resolve_bot
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.learning.ability import Learns
from odyssey_sim.learning.buffer import MAX_AIMS
from odyssey_sim.results.shared_rows import Calibration, Opening, Rung, Strategy, Suspense
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.stats.disagreement import by_network, row_estimate, table_estimates, widened
from odyssey_sim.stats.intervals import Estimate, Moments, share_estimate
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.depth.notes import NOTED, SCALE, TENTHS, Noted, NotesTask
from odyssey_sim.studies.exploits.habits import Conduct, Contrast
from odyssey_sim.studies.question import USUAL_CAST
from odyssey_sim.studies.study import Study

MEASURES = NOTED | {
    "rival_effect": Noted("what a player's score gains when the others play at random", False, False)
}
NEAR = 0.03
"""In win rate: a strategy that comes this near the best is a way to win."""
_OPENINGS, _AIMS, _WATCHED, _STRATEGIES = 3, 48, 14, 3  # the most for one character, at each step
_DISTINCT = 1.0  # standard deviations, in some habit


class _Trial(NamedTuple):
    """Matches that differ in how one character plays, on the same games."""

    task: PairedTask
    tally: Tally
    character: str

    def win_rate(self, number: int) -> float:
        row = self.task.matches[0].all_characters.index(self.character)
        wins = Moments.of(self.task.arm(self.tally, number)["characters.win"][row])
        return wins.mean(WHOLE_WIN) if wins.n else nan

    def edge(self, number: int, other: int, together: int) -> Estimate | None:
        edges = self.task.differences(self.tally, [self.character], number, other, together=together)
        return edges.get(self.character)


@dataclass(frozen=True)
class Probe:
    study: Study
    match: Match
    """With its networks."""
    games: int

    def __post_init__(self) -> None:
        require_learner(self.match)

    @cached_property
    def cell(self) -> Cell:
        return Cell(self.match, self._run(NotesTask(self.match), self.games, "choices"), self.study.band)

    def measure(self, name: str, together: int) -> Estimate | None:
        """None where it has no meaning, or no games."""
        if name not in measure_names(self.match):
            return None
        if name not in NOTED:
            return self._rival_effect(together)
        row, is_rate = list(NOTED).index(name), name.endswith(("_share", "_at"))
        has_games = Moments.of(self.cell.tally["noted"][row]).n
        return (
            row_estimate(self.cell.tally, "noted", row, together, SCALE, is_rate=is_rate)
            if has_games
            else None
        )

    def figure(self, metric: str, together: int) -> Estimate | None:
        """By its name in a check, such as `depth.decided_at` or `depth.family.opening_share`."""
        whose, _, name = metric.partition(".")[2].rpartition(".")
        if name == "skill":
            return next(row.win_rate for row in self.skill(together) if row.rung == whose)
        if name == "ways_to_win":
            return self.ways_to_win(whose, together)
        if not whose:
            return self.measure(name, together)
        if not (opening := self.opening(whose, together)):
            return None
        return opening.share if name == "opening_share" else opening.edge

    def suspense(self) -> Iterator[Suspense]:
        chances = table_estimates(self.cell.tally, "suspense", TENTHS + 1, SCALE, is_rate=False)
        for at, chance in chances.items() if self.match.syllabus.has_chances else ():
            yield Suspense(**self.cell.heading, progress=at / TENTHS, winners_chance=chance)

    def calibration(self) -> Iterator[Calibration]:
        gaps = table_estimates(self.cell.tally, "calibration", TENTHS, SCALE, is_rate=False)
        for at, gap in gaps.items() if self.match.syllabus.has_chances else ():
            given = Moments.of(self.cell.tally["estimates"][at]).mean(SCALE)
            yield Calibration(**self.cell.heading, estimate=given, won=given + gap.value, gap=gap)

    def opening(self, character: str, together: int) -> Opening | None:
        if not (found := self._openings.get(character)):
            return None
        moves, trial = found
        row, game = self.match.all_characters.index(character), cast(Learns, self.match.game)
        counts = [each["openings"][row] for each in (self.cell.tally, *by_network(self.cell.tally))]
        share, *shares = (each[moves[0]] / each.sum() if each.sum() else nan for each in counts)
        words = partial(game.move_in_words, self.match.ruleset.rules, self.match.players)
        edge = trial.edge(0, 1, together) if trial else None
        estimate = share_estimate(float(share), int(counts[0].sum()), together)
        return Opening(
            **self.cell.heading,
            character=character,
            move=words(moves[0]),
            share=widened([estimate], [np.array(shares)], together, (0, 1))[0],
            next_best=words(moves[1]) if trial else None,
            edge=edge,
            is_clear=bool(edge and edge.low > 0),
        )

    def strategies(self, character: str, together: int) -> Iterator[Strategy]:
        """Its usual play, and then each distinct way that was tried."""
        if not (found := self._strategies.get(character)):
            return
        descriptions, trial = found
        rates = [trial.win_rate(number) for number in range(len(descriptions))]
        for number, description in enumerate(descriptions):
            if gap := trial.edge(number, int(np.argmax(rates)), together):
                yield Strategy(
                    **self.cell.heading,
                    character=character,
                    win_rate=rates[number],
                    gap=gap,
                    is_viable=gap.value >= -NEAR,
                    description=description,
                )

    def ways_to_win(self, character: str, together: int) -> Estimate | None:
        """Its interval runs from those that are surely near the best to those that may be."""
        gaps = np.array([each.gap[:3] for each in self.strategies(character, together)])
        if not len(gaps):
            return None
        count, low, high = np.maximum((gaps >= -NEAR).sum(axis=0), 1).tolist()
        return Estimate(count, low, high, (high - low) / 4)

    def skill(self, together: int) -> Iterator[Rung]:
        for (below, rung), cell in self._ladder.items():
            row = cell.match.bot_names.index(rung)
            rate = table_estimates(cell.tally, "bots.win", together, WHOLE_WIN, is_rate=True)[row]
            fair = None if cell.match.mode.is_cooperative else 1 / cell.match.players
            yield Rung(**cell.heading, rung=rung, against=below, win_rate=rate, fair_share=fair)

    @property
    def _trial_games(self) -> int:
        """A large cast shares the games of a usual one."""
        return max(int(self.games * min(USUAL_CAST / len(self.match.characters), 1) / 2), 2)

    @property
    def _characters(self) -> Sequence[str]:
        """In a draft, nobody can be told beforehand how to play one."""
        return () if self.match.mode.is_drafted else self.match.characters

    def _run(self, task: NotesTask | PairedTask, games: int, what: str) -> Tally:
        return self.study.runner.run(task, games, label=f"{self.match.label}: {what}")

    def _told(self, weight: str, orders: Mapping[str, int]) -> Match:
        """The same games, in which some characters have a weight set to one more than a number."""
        own = {character: {weight: number + 1.0} for character, number in orders.items()}
        return self.match.with_bots(self.match.bots.map(lambda bot: replace(bot, character_weights=own)))

    def _trial(self, character: str, matches: Sequence[Match], games: int, *, is_fresh: bool) -> _Trial:
        seed = self.study.fresh_seed if is_fresh else self.match.seed
        task = PairedTask([replace(each, seed=seed) for each in matches], [character])
        return _Trial(task, self._run(task, games, f"other ways to play {character}"), character)

    @cached_property
    def _openings(self) -> dict[str, tuple[list[int], _Trial | None]]:
        """The likeliest few are each forced, and the best two of those again on fresh games."""
        found: dict[str, tuple[list[int], _Trial | None]] = {}
        for character in self._characters:
            row = self.match.all_characters.index(character)
            played, passed = (self.cell.tally[name][row] for name in ("openings", "rival_openings"))
            order = np.argsort(-2 * played - passed, kind="stable")[:_OPENINGS].tolist()
            tables = {
                move: self._told("opening", {character: move})
                for move in order
                if played[move] + passed[move]
            }
            if len(moves := list(tables)) > 1:
                first = self._trial(character, list(tables.values()), self._trial_games // 2, is_fresh=False)
                moves = sorted(tables, key=lambda move: -first.win_rate(list(tables).index(move)))
                best = [tables[move] for move in moves[:2]]
                found[character] = moves, self._trial(character, best, self._trial_games, is_fresh=True)
            elif moves:
                found[character] = moves, None
        return found

    def _promising_aims(self) -> dict[str, list[int]]:
        """By character, the best of the aims that change its play. No two chase the same at once."""
        quests, cast, syllabus = self.match.syllabus.quests[:MAX_AIMS], self._characters, self.match.syllabus
        aims = sorted(range(len(quests)), key=lambda at: -quests[at].reward)[:_AIMS]
        merits: dict[str, dict[int, float]] = {character: {} for character in cast}
        for turn in range(len(aims) if cast else 0):
            orders = {
                who: aims[(turn + at * len(aims) // len(cast)) % len(aims)] for at, who in enumerate(cast)
            }
            tally = self._run(NotesTask(self._told("chase", orders)), max(self.games // 20, 2), "aims")
            for character, aim in orders.items():
                row = self.match.all_characters.index(character)
                wins, scores = (Moments.of(tally[f"characters.{each}"][row]) for each in ("win", "score"))
                if wins.n and 4 * tally["diverted"][row] >= wins.n:
                    merits[character][aim] = scores.mean() + syllabus.ambition * wins.mean(WHOLE_WIN)
        return {who: sorted(own, key=own.__getitem__, reverse=True)[:_WATCHED] for who, own in merits.items()}

    @cached_property
    def _strategies(self) -> dict[str, tuple[list[str], _Trial]]:
        found = {}
        for character, aims in self._promising_aims().items():
            if not Moments.of(
                self.cell.tally["characters.win"][self.match.all_characters.index(character)]
            ).n:
                continue
            tables, ways = [self.match], [Conduct.of(self.match, character, self.games)]
            for table in (self._told("chase", {character: aim}) for aim in aims):
                way = Conduct.of(table, character, self.games)
                if all(Contrast(each, way).gaps.max() >= _DISTINCT for each in ways):
                    tables.append(table)
                    ways.append(way)
                if len(ways) > _STRATEGIES:
                    break
            told = [
                "Its usual play.",
                *(Contrast(ways[0], each, tells_gain=False).in_words("It") for each in ways[1:]),
            ]
            found[character] = told, self._trial(character, tables, self._trial_games, is_fresh=True)
        return found

    @cached_property
    def _random_rivals(self) -> tuple[PairedTask, Tally]:
        """The middle seat keeps its play."""
        match, (learner,) = self.match, self.match.bots.dealt
        rival = resolve_bot(match.game, match.game.ladder[0])
        table = match.with_bots(BotMix((rival,), {f"seat {(match.players + 1) // 2}": learner}))
        task = PairedTask([match, table], ())
        return task, self._run(task, self.games // 2 + 1, "random rivals")

    def _rival_effect(self, together: int) -> Estimate | None:
        (task, tally), seat = self._random_rivals, (self.match.players + 1) // 2
        return task.differences(tally, [seat], 1, 0, score=True, together=together).get(seat)

    @cached_property
    def _ladder(self) -> dict[tuple[str, str], Cell]:
        """Each rung has one seat, and the rung below has the others. A team is all of one rung."""
        match, cells = self.match, {}
        for below, rung in pairwise(match.game.ladder):
            names = [rung, *[below] * (match.players - 1) * (not match.mode.is_cooperative)]
            bots = [resolve_bot(match.game, name) for name in names]
            own = [
                replace(bot, networks=match.bots.dealt[0].networks) if bot.learns(match.game) else bot
                for bot in bots
            ]
            cells[below, rung] = self.study.cell(match.with_bots(BotMix(tuple(own))), self.games // 2 + 1)
        return cells


def measure_names(match: Match) -> list[str]:
    """Those that have a meaning at this table."""
    lacking = {
        name for name, each in MEASURES.items() if each.needs_chances and not match.syllabus.has_chances
    }
    lacking |= {"influence", "kingmaker_share", "rival_effect"} if match.mode.is_cooperative else set()
    return [name for name in MEASURES if name not in lacking]


def require_learner(match: Match) -> None:
    bot, *others = match.bots.distinct
    if others or match.bots.pinned or not bot.learns(match.game) or bot.weights_for("")["lookahead"] > 1:
        raise InputError(
            "depth is measured with the learner in every seat. Leave out --bots, or give one such as "
            "learner:training=4, casual or a file of networks."
        )
