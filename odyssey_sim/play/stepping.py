"""One game, played a move at a time. It is its rules, its seed and the answers so far."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.linking import link
from odyssey_sim.bots.specs import learner_of, resolve_bot
from odyssey_sim.compiler.records import snapshot
from odyssey_sim.core.errors import BotError, InputError
from odyssey_sim.core.files import Location
from odyssey_sim.play.answers import Answer, Playthrough, Recording
from odyssey_sim.play.saved_games import write_game
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.second_opinions import rated_options
from odyssey_sim.play.steps import Json, Position, Steps
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.pausing import Pausing
from odyssey_sim.runs.stalls import watched

NetworkProvider = Callable[[Bot, Match], Bot]
"""Gives a learner its networks for a match's rules."""


def _as_it_is(bot: Bot, _: Match) -> Bot:
    return bot


class SteppedGame:
    """A game in progress, from `new_game` or `load_game`. The bots move between the people's decisions."""

    def __init__(
        self,
        match: Match,
        index: int,
        answers: Sequence[Answer] = (),
        with_networks: NetworkProvider = _as_it_is,
    ) -> None:
        self.match, self.index = match.with_bots(match.bots.map(lambda bot: with_networks(bot, match))), index
        self._with_networks = with_networks
        self._answers = list(answers)
        self._engine: Pausing | None = None  # it waits at the open decision, with the bots' memories
        link(match.game, match.bots.distinct, is_watched=True)  # on this thread, Ctrl-C stops a compile
        self._advance()

    def __reduce__(self) -> tuple[Any, ...]:
        return SteppedGame, (self.match, self.index, self._answers, self._with_networks)

    def __repr__(self) -> str:
        stage = "finished" if self.finished else f"seat {self.seat} to decide"
        return f"<{self.match.game.title}, game {self.index} of seed {self.match.seed}: {stage}>"

    @property
    def finished(self) -> bool:
        return self.position is None

    @property
    def seat(self) -> int | None:
        """The seat that decides, from 1; None when the game is over."""
        return int(self.position.me.number) + 1 if self.position else None

    @property
    def scores(self) -> list[int]:
        """By seat: so far, or final."""
        return [each["vp"] for each in (self.position.public()["players"] if self.position else self._final)]

    def legal_moves(self) -> list[Json]:
        """Where a move has an amount, `play` also takes legal amounts that are not listed."""
        return self.position.legal_moves() if self.position else []

    def play(self, move: Json) -> None:
        """An illegal move raises InputError, and a bot's failure BotError. Neither changes the game."""
        self._open_position().check(move)
        self._advance(move)

    def undo(self) -> None:
        """Take back the last move that was given to `play`, and the bots' moves since."""
        humans = human_seats(self.match)
        stepped = [number for number, answer in enumerate(self._answers) if answer.seat in humans]
        if not stepped:
            raise InputError("there is no move to undo, as nobody has made one yet")
        self._engine = None
        self._adopt(Playthrough(self.match, self.index, self._answers[: stepped[-1]]).review())

    def play_together(self, moves: Sequence[Json]) -> None:
        """One seat's moves, such as a trip with its transfers: all of them, or none."""
        seat, made, first = self.seat, 0, len(self._answers)
        try:
            for move in moves:
                if self.seat != seat:
                    raise InputError("the turn is over before the last of those moves; make fewer at once")
                self.play(move)
                made += 1
        except InputError:
            for _ in range(made):
                self.undo()
            raise
        for number in range(first + 1, first + made):
            self._answers[number] = self._answers[number]._replace(is_joined=True)

    def last_entry(self) -> range:
        """The numbers of the answers that the last `play_together` gave; none if nobody has moved."""
        humans = human_seats(self.match)
        stepped = [number for number, answer in enumerate(self._answers) if answer.seat in humans]
        firsts = [number for number in stepped if not self._answers[number].is_joined]
        return range(firsts[-1], stepped[-1] + 1) if firsts else range(0)

    def undo_together(self) -> None:
        for _ in range(len(self.last_entry()) or 1):
            self.undo()

    def view(self) -> Json:
        """What the deciding seat may see; at the end, the public table and the `final` results."""
        if position := self.position:
            return {"seat": self.seat, "decision": position.hook, **position.public(), **position.private()}
        end = self.last_position()
        return {"seat": None, "decision": None, **end.public(), "final": [dict(each) for each in self._final]}

    def log(self) -> list[str]:
        """The game so far in words, as everyone may know it."""
        lines: list[str] = []
        self._playthrough().review(self._steps.chronicler(self.match, lines))
        return lines

    def hint(self, bot: Location | None = None, *, options: bool = False) -> list[Json]:
        """The moves that a bot would make next in the deciding seat. By default it is the reference bot.

        With `options`, each option that the learner weighs instead, the best first: its `moves`, the seat's
        `chance` to win after them, and its expected final `score`.
        """
        position, game = self._open_position(), self.match.game
        if options:
            learner = learner_of(game) if bot is None else resolve_bot(game, str(bot))
            if learner.source.identity != learner_of(game).source.identity:
                raise InputError(
                    f"'{learner.name}' cannot rate the options; leave it out, and the learner will"
                )
            return rated_options(self.match, position, self._with_networks(learner, self.match))
        adviser = resolve_bot(game, game.default_bots[0] if bot is None else str(bot))
        adviser.entries(game)  # so that a compile error is not blamed on a move
        adviser, seat = self._with_networks(adviser, self.match), int(position.me.number) + 1
        moves = watched(partial(self._playthrough().advice, adviser, seat))
        try:
            position.check_answer(moves)
            position.check(moves[0])
        except InputError as error:
            raise BotError(f"bot '{adviser.name}' advises an illegal move: {error}") from None
        return moves

    def save(self, path: Location) -> Path:
        """As one JSON file, which `load_game` opens. It holds every seat's secrets."""
        return write_game(path, self.match, self.index, self._answers)

    @property
    def answers(self) -> Sequence[Answer]:
        return self._answers

    @property
    def recording(self) -> Recording:
        return Recording(self.match, self.index, self._answers)

    def last_position(self) -> Position:
        """The open decision; at the end, the table alone."""
        if self.position:
            return self.position
        tables = []
        self._playthrough().review(lambda _, state, __: tables.append(snapshot(state.table)))
        return self._steps.positions(self.match.ruleset.rules)("", self.match.packed_rules, tables[-1], None)

    @property
    def _steps(self) -> Steps:
        return cast(Steps, self.match.game)

    def _open_position(self) -> Position:
        if self.position is None:
            raise InputError("the game is over; undo a move, or start a new game")
        return self.position

    def _playthrough(self) -> Playthrough:
        return Playthrough(self.match, self.index, self._answers)

    def _advance(self, move: Json | None = None) -> None:
        engine, self._engine = self._engine, None  # after a failure it is started afresh
        if engine is None or not engine.is_alive:
            engine = Pausing(self._playthrough().play_on)
            reached = engine.next()
        if move:
            engine.answer(move)
            reached = engine.next()
        self._adopt(reached)
        self._engine = engine

    def _adopt(self, reached: Playthrough) -> None:
        kept = self._answers[: len(reached.answers)]  # a parked engine does not know which are joined
        self._answers = kept + reached.answers[len(kept) :]
        self.position, self._final = reached.position, reached.final
