"""One pass of the engine over a game, in which the answers given so far are given again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from odyssey_sim.bots.bot import Bot
from odyssey_sim.compiler.entries import kernel
from odyssey_sim.compiler.native import Hook, call
from odyssey_sim.compiler.records import Record, snapshot
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.abilities import Replays, able
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.steps import Json, Position, Steps
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.pausing import Stop


class Answer(NamedTuple):
    seat: int  # from 1
    moves: list[Json]
    is_joined: bool = False
    """It was made in one entry with the answer before it, and is taken back with that."""


class Playthrough:
    """The match must have its seating."""

    def __init__(self, match: Match, index: int, answers: Sequence[Answer]) -> None:
        self.answers = list(answers)
        self.asked = 0
        """How many answers the engine has asked for."""
        self.position: Position | None = None
        """The decision at which the engine stopped."""
        self.on_decision: Callable[[int, Position], None] | None = None
        """Is shown each old answer's number, and a copy of its decision, if a person gave it."""
        self.final: list[Json] = []
        """By seat, once the game is over."""
        self._match, self._index, self._humans = match, index, human_seats(match)
        self._position_at = able(match.game, Steps, "be played move by move yet").positions(
            match.ruleset.rules
        )
        self._ask: Callable[[Playthrough], Json] | None = None
        self._is_advising = False

    def review(self, observer: Hook | None = None) -> "Playthrough":
        """Stop where the answers do. No bot thinks."""
        match = self._match.with_bots(self._match.bots.map(self._standing_in))
        try:
            outcomes = match.play([self._index], observer).outcomes
        except Stop:
            return self
        results = zip(outcomes.score[0].tolist(), outcomes.win[0].tolist(), strict=True)
        self.position, self.final = None, [{"vp": vp, "win": win / WHOLE_WIN} for vp, win in results]
        return self

    def play_on(self, ask: Callable[["Playthrough"], Json]) -> "Playthrough":
        """To the end, asking for the people's moves.

        The bots think through the old answers too, since that is what fills their memories.
        """
        self._ask = ask
        return self.review()

    def advice(self, bot: Bot, seat: int) -> list[Json]:
        """What a bot would answer next, if it took over this seat (from 1) only now."""
        self._is_advising, bot = True, replace(bot, name=f"{bot.name}, for a hint")
        seating = list(self._match.seating)
        seating[seat - 1] = (seating[seat - 1][0], bot.name)
        bots = replace(self._match.bots, dealt=(*self._match.bots.dealt, bot))
        self._match = replace(self._match.with_bots(bots), seating=tuple(seating))
        return self.review().answers[-1].moves

    def _standing_in(self, bot: Bot) -> Bot:
        hooks = list(self._match.game.engine.hooks)
        return replace(bot, stand_ins={hook: partial(self._answer, bot, hook) for hook in hooks})

    def _answer(self, bot: Bot, hook: str, rules: Any, table: Any, me: Any) -> None:
        position, seat = self._position_at(hook, rules, table, me), int(me.number) + 1
        is_human, is_new = seat in self._humans, self.asked == len(self.answers)
        if is_human and (move := position.formality()):
            position.write([move])
            return
        if is_human and not is_new and self.on_decision:
            self.on_decision(
                self.asked, self._position_at(hook, self._match.packed_rules, snapshot(table), snapshot(me))
            )
        if (self._ask and not is_human) or (self._is_advising and is_new):
            entries = dict(zip(self._match.game.engine.hooks, bot.entries(self._match.game), strict=True))
            think(entries[hook].address, rules, table, me)
        elif is_new:
            self.position = self._position_at(hook, self._match.packed_rules, snapshot(table), snapshot(me))
            if not self._ask:
                raise Stop
            position.write([self._ask(self)])
        self.asked += 1
        if is_new:
            self.answers.append(Answer(seat, position.read()))
            if self._is_advising:
                raise Stop
        else:
            _repeat(position, seat, self.answers[self.asked - 1])


class Recording:
    """Stands in for a match, so that any view of a game can show one that people played."""

    def __init__(self, match: Match, index: int, answers: Sequence[Answer]) -> None:
        self.match, self.index, self.answers = match, index, list(answers)
        self.game, self.ruleset = match.game, match.ruleset
        self.players, self.seed = match.players, match.seed
        self.all_characters, self.bot_names = match.all_characters, match.bot_names

    def play(self, indices: Sequence[int] = (), observer: Hook | None = None) -> Playthrough:
        return Playthrough(self.match, self.index, self.answers).review(observer)

    def transcript(self) -> Json:
        return able(self.game, Replays, "be replayed yet").transcript(self, self.index)


def _repeat(position: Position, seat: int, answer: Answer) -> None:
    if answer.seat != seat:
        raise InputError(f"seat {seat} decides here, not seat {answer.seat}")
    position.check_answer(answer.moves)
    position.write(answer.moves)


@kernel
def think(hook: int, rules: Record, table: Record, me: Record) -> None:
    call(hook, rules, table, me)
