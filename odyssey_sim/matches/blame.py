"""Whose fault it is when a game goes wrong, a bot's or a plug-in's, and the message that says so."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from odyssey_sim.compiler import IS_OFF
from odyssey_sim.compiler.records import NONE
from odyssey_sim.contract.abilities import Replays
from odyssey_sim.contract.engine import IllegalMove
from odyssey_sim.contract.game import Game
from odyssey_sim.contract.sitting import MAX_DECISIONS, EndlessGame
from odyssey_sim.core.errors import BotError, InputError, OdysseyError
from odyssey_sim.core.installed import is_plug_in
from odyssey_sim.matches.bot_faults import describe_fault, describe_game_fault
from odyssey_sim.matches.bots import Bot
from odyssey_sim.matches.linking import UnknownHook
from odyssey_sim.matches.soundness import first_flaw
from odyssey_sim.matches.venue import Integers, Outcomes, Venue

if TYPE_CHECKING:
    from odyssey_sim.matches.match import Match

_ONLY_ITS_OWN = "A bot may change only me.memory, me.scratch and the memory that it declares."
_FOR_THE_LINE = "\n  To see the line, run it again with the environment variable NUMBA_DISABLE_JIT=1."


@dataclass(frozen=True)
class Blame:
    match: "Match"

    def require_no_write(self, venue: Venue) -> None:
        for number, guard in venue.guards.items():
            bot = self.match.bots.distinct[number]
            if field := venue.room.written_data(number):
                raise BotError(f"bot '{bot.name}' writes to {field}, but its data may only be read")
            if not (field := guard.written()):
                continue
            cause = f"writes to {field}. {_ONLY_ITS_OWN}"
            line = self._cause_as_plain_python(venue, bot, Bot.read_only) or ""
            cause += f"\n  {line}" if "read-only" in line else ""
            if not guard.is_deciding:  # in its copy of the rules, during any of the games
                raise BotError(f"bot '{bot.name}' {cause}")
            raise self._bot_failure(venue, f"it {cause}")

    def require_sound(self, games: Integers, outcomes: Outcomes) -> None:
        if is_plug_in(self.match.game.id) and (flaw := first_flaw(self.match, outcomes)):
            raise self._game_failure(games[flaw[0]], flaw[1])

    def for_error(self, venue: Venue, error: BaseException) -> OdysseyError | None:
        """None if no designer's code is at fault, as when a replay's reader has gone."""
        game, index = self.match.game, venue.sitting.index
        if isinstance(error, EndlessGame):
            return self.for_cause(venue, f"the game has not ended after {MAX_DECISIONS:,} decisions")
        if isinstance(error, UnknownHook):
            return self._game_failure(index, str(error))
        is_asking = venue.sitting.deciding_seat != NONE
        if is_asking and isinstance(error, IllegalMove):
            reason = game.engine.explain_illegal_move(self.match.ruleset.rules, venue.state)
            return self._bot_failure(venue, f"illegal move: {reason}")
        if self._is_in_a_plug_in(venue) and not isinstance(error, OSError | OdysseyError):
            return self._game_failure(index, describe_game_fault(error, game) + _FOR_THE_LINE * (not IS_OFF))
        if not is_asking:
            return None
        bot = self._deciding_bot(venue)
        cause = self._cause_as_plain_python(venue, bot, Bot.uncompiled) or describe_fault(error, bot.source)
        return self._bot_failure(venue, cause)

    def for_cause(self, venue: Venue, cause: str) -> OdysseyError:
        """Against whoever is at work just now."""
        if venue.sitting.deciding_seat == NONE or self._is_in_a_plug_in(venue):
            return self._game_failure(venue.sitting.index, cause)
        return self._bot_failure(venue, cause)

    def _is_in_a_plug_in(self, venue: Venue) -> bool:
        """In its engine, and not in one of the bots."""
        is_in_a_bot = any(guard.is_deciding for guard in venue.guards.values())
        return is_plug_in(self.match.game.id) and not is_in_a_bot

    def _deciding_bot(self, venue: Venue) -> Bot:
        return self.match.bots.distinct[venue.sitting.places[venue.sitting.deciding_seat].bot]

    def _bot_failure(self, venue: Venue, cause: str) -> BotError:
        match, index, seat = self.match, int(venue.sitting.index), int(venue.sitting.deciding_seat)
        can_replay = isinstance(match.game, Replays) and not match.seating  # not the moves that people made
        advice = f"\nReplay it with: {match.replay_command(index)}" if can_replay else ""
        where = f"in game {index} of seed {match.seed}, in seat {seat + 1}"
        failure = BotError(f"bot '{self._deciding_bot(venue).name}' failed {where}:\n  {cause}{advice}")
        failure.cause = cause
        return failure

    def _game_failure(self, index: int, cause: str) -> InputError:
        match = self.match
        where = f"in game {index} of seed {match.seed} ({match.label})"
        return InputError(f"game '{match.game.id}' failed {where}:\n  {cause}")

    def _cause_as_plain_python(
        self, venue: Venue, culprit: Bot, plain: Callable[[Bot, Game], Bot]
    ) -> str | None:
        """Compiled code has no line numbers, so play the game again with the bot uncompiled."""
        if culprit.stand_ins:
            return None
        match = self.match
        bots = match.bots.map(lambda bot: plain(bot, match.game) if bot.name == culprit.name else bot)
        try:
            match.with_bots(bots).play([int(venue.sitting.index)])
        except BotError as failure:
            return failure.cause
        return None
