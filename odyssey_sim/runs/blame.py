"""Whose fault it is when a game goes wrong, a bot's or a plug-in's, and the message that says so."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.faults import describe_fault, describe_game_fault
from odyssey_sim.bots.linking import UnknownHook
from odyssey_sim.compiler import IS_OFF
from odyssey_sim.compiler.records import NONE
from odyssey_sim.core.errors import BotError, InputError, OdysseyError
from odyssey_sim.core.installed import is_plug_in
from odyssey_sim.engine.abilities import Replays
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.sitting import MAX_DECISIONS, EndlessGame
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.runs.game_loop import GameLoop, Integers, Outcomes
from odyssey_sim.runs.soundness import first_flaw

if TYPE_CHECKING:
    from odyssey_sim.runs.match import Match

_ONLY_ITS_OWN = "A bot may change only me.memory, me.scratch and the memory that it declares."
_FOR_THE_LINE = "\n  To see the line, run it again with the environment variable NUMBA_DISABLE_JIT=1."


@dataclass(frozen=True)
class Blame:
    match: "Match"

    def require_no_write(self, game_loop: GameLoop) -> None:
        for number, guard in game_loop.guards.items():
            bot = self.match.bots.distinct[number]
            if field := game_loop.room.written_data(number):
                raise BotError(f"bot '{bot.name}' writes to {field}, but its data may only be read")
            if not (field := guard.written()):
                continue
            cause = f"writes to {field}. {_ONLY_ITS_OWN}"
            line = self._cause_as_plain_python(game_loop, bot, Bot.read_only) or ""
            cause += f"\n  {line}" if "read-only" in line else ""
            if not guard.is_deciding:  # in its copy of the rules, during any of the games
                raise BotError(f"bot '{bot.name}' {cause}")
            raise self._bot_failure(game_loop, f"it {cause}")

    def require_sound(self, games: Integers, outcomes: Outcomes) -> None:
        if is_plug_in(self.match.game.id) and (flaw := first_flaw(self.match, outcomes)):
            raise self._game_failure(games[flaw[0]], flaw[1])

    def for_error(self, game_loop: GameLoop, error: BaseException) -> OdysseyError | None:
        """None if no designer's code is at fault, as when a replay's reader has gone."""
        game, index = self.match.game, game_loop.sitting.index
        if isinstance(error, EndlessGame):
            return self.for_cause(game_loop, f"the game has not ended after {MAX_DECISIONS:,} decisions")
        if isinstance(error, UnknownHook):
            return self._game_failure(index, str(error))
        is_asking = game_loop.sitting.deciding_seat != NONE
        if is_asking and isinstance(error, IllegalMove):
            reason = game.engine.explain_illegal_move(self.match.ruleset.rules, game_loop.state)
            return self._bot_failure(game_loop, f"illegal move: {reason}")
        if self._is_in_a_plug_in(game_loop) and not isinstance(error, OSError | OdysseyError):
            advice = _FOR_THE_LINE * (not IS_OFF and not game.file)
            return self._with_its_line(game_loop) or self._game_failure(
                index, describe_game_fault(error, game) + advice
            )
        if not is_asking:
            return None
        bot = self._deciding_bot(game_loop)
        cause = self._cause_as_plain_python(game_loop, bot, Bot.uncompiled) or describe_fault(
            error, bot.source
        )
        return self._bot_failure(game_loop, cause)

    def _with_its_line(self, game_loop: GameLoop) -> InputError | None:
        match = self.match
        plain = match.game.uncompiled(game_loop.rules, match.players)
        if plain is not None and not any(bot.stand_ins for bot in match.bots.distinct):
            game_loop.sitting.observer = 0
            try:
                replace(game_loop, rules=plain).play([int(game_loop.sitting.index)])
            except InputError as failure:
                return failure
        return None

    def for_cause(self, game_loop: GameLoop, cause: str) -> OdysseyError:
        """Against whoever is at work just now."""
        if game_loop.sitting.deciding_seat == NONE or self._is_in_a_plug_in(game_loop):
            return self._game_failure(game_loop.sitting.index, cause)
        return self._bot_failure(game_loop, cause)

    def _is_in_a_plug_in(self, game_loop: GameLoop) -> bool:
        """In its engine, and not in one of the bots."""
        is_in_a_bot = any(guard.is_deciding for guard in game_loop.guards.values())
        return is_plug_in(self.match.game.id) and not is_in_a_bot

    def _deciding_bot(self, game_loop: GameLoop) -> Bot:
        return self.match.bots.distinct[game_loop.sitting.places[game_loop.sitting.deciding_seat].bot]

    def _bot_failure(self, game_loop: GameLoop, cause: str) -> BotError:
        match, index, seat = self.match, int(game_loop.sitting.index), int(game_loop.sitting.deciding_seat)
        can_replay = isinstance(match.game, Replays) and not match.seating  # not the moves that people made
        advice = f"\nReplay it with: {match.replay_command(index)}" if can_replay else ""
        where = f"in game {index} of seed {match.seed}, in seat {seat + 1}"
        failure = BotError(f"bot '{self._deciding_bot(game_loop).name}' failed {where}:\n  {cause}{advice}")
        failure.cause = cause
        return failure

    def _game_failure(self, index: int, cause: str) -> InputError:
        match = self.match
        where = f"in game {index} of seed {match.seed} ({match.label})"
        return InputError(f"game '{match.game.id}' failed {where}:\n  {cause}")

    def _cause_as_plain_python(
        self, game_loop: GameLoop, culprit: Bot, plain: Callable[[Bot, Game], Bot]
    ) -> str | None:
        """Compiled code has no line numbers, so play the game again with the bot uncompiled."""
        if culprit.stand_ins:
            return None
        match = self.match
        bots = match.bots.map(lambda bot: plain(bot, match.game) if bot.name == culprit.name else bot)
        try:
            match.with_bots(bots).play([int(game_loop.sitting.index)])
        except BotError as failure:
            return failure.cause
        return None
