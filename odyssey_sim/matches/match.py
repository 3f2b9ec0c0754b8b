"""A match: one set of rules, player count, cast, bot mix and seed. Game i of a match is always the same."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.entries import Entry, kernel
from odyssey_sim.compiler.native import Hook, call
from odyssey_sim.compiler.records import NONE, Record, new
from odyssey_sim.contract.abilities import Replays
from odyssey_sim.contract.engine import IllegalMove
from odyssey_sim.contract.game import Game, Mode
from odyssey_sim.contract.sitting import Sitting, clear_memories
from odyssey_sim.core.errors import BotError, InputError
from odyssey_sim.inputs.rulesets import Ruleset
from odyssey_sim.matches.bot_faults import describe_fault
from odyssey_sim.matches.bot_records import Room
from odyssey_sim.matches.bot_specs import BotMix
from odyssey_sim.matches.bots import Bot
from odyssey_sim.matches.lineups import Dealer, deal_bots, deal_characters, new_dealer
from odyssey_sim.matches.linking import link

Integers = NDArray[np.int64]


class Outcomes(NamedTuple):
    """One row per game, and in all but `measures` one column per seat."""

    character: Integers  # positions in Match.all_characters
    bot: Integers  # positions in Match.bot_names
    win: Integers  # out of WHOLE_WIN
    score: Integers
    sources: Integers  # with a third axis, in the order of Game.sources
    measures: Integers  # in the order of Game.measures


class Played(NamedTuple):
    outcomes: Outcomes
    usage: dict[str, Integers]
    """The game's own counters, summed over these games."""


@dataclass(frozen=True)
class Match:
    ruleset: Ruleset
    """Narrowed to the values for this many players."""
    players: int
    characters: tuple[str, ...]
    """Those that may be dealt."""
    bots: BotMix
    seed: int
    seating: tuple[tuple[str, str], ...] = ()
    """A character and a bot's name for each seat, in place of the deal."""
    is_retuned: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "ruleset", self.ruleset.at(self.players))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def game(self) -> Game:
        return cast(Game, self.ruleset.game)

    @property
    def mode(self) -> Mode:
        return self.game.mode(self.ruleset.rules)

    @property
    def all_characters(self) -> list[str]:
        return self.game.characters(self.ruleset.rules)

    @property
    def bot_names(self) -> list[str]:
        return [bot.name for bot in self.bots.distinct]

    @cached_property
    def packed_rules(self) -> Record:
        engine = self.game.engine
        if not isinstance(packed := engine.pack(self.ruleset.rules), engine.rules_record):
            raise InputError(f"game '{self.game.id}': pack must return a {engine.rules_record.__name__}")
        return packed

    @property
    def sources(self) -> Sequence[str]:
        return self.game.sources_in(self.ruleset.rules)

    @property
    def label(self) -> str:
        return f"{self.ruleset.name}, {self.players} players"

    def with_rules(self, ruleset: Ruleset) -> "Match":
        """The same games under other numbers."""
        ruleset.require_playable(self.players)
        return replace(self, ruleset=ruleset)

    def with_bots(self, bots: BotMix) -> "Match":
        """Without packing the rules again."""
        changed = replace(self, bots=bots)
        vars(changed)["packed_rules"] = self.packed_rules
        return changed

    def play(self, indices: Sequence[int] | Integers, observer: Hook | None = None) -> Played:
        """Play these games. An observer is called with (rules, state, sitting) after every step."""
        engine = self.game.engine
        play_game, entries = link(self.game, self.bots.distinct, is_watched=observer is not None)
        watcher = observer and Entry(observer, (engine.rules_record, engine.state_record, Sitting))
        sitting = self._new_sitting(entries, watcher)
        room = Room(sitting)
        for number, bot in enumerate(self.bots.distinct):
            room.admit(number, bot.own_records(self.game), bot.source.data)
        state = new(engine.state_record)
        outcomes = self._new_outcomes(len(indices))
        games = np.array(indices, dtype=np.int64)
        arguments = (play_game.address, self.packed_rules, state, sitting, self._new_dealer())
        try:
            with np.errstate(over="ignore", divide="raise"):  # uncompiled dice wrap around on purpose
                _play_games(*arguments, bool(self.seating), games, *outcomes)
        except (Exception, SystemExit) as error:
            if sitting.deciding_seat == NONE:
                raise
            raise self._blame(error, state, sitting) from error
        for number, bot in enumerate(self.bots.distinct):
            if field := room.written_data(number):
                raise BotError(f"bot '{bot.name}' writes to {field}, but its data may only be read")
        usage: Any = getattr(state, "usage", None)
        counters = () if usage is None else usage.dtype.names
        return Played(outcomes, {name: np.array(usage[name]) for name in counters})

    def deal(self, index: int) -> list[tuple[str, str]]:
        """The seating of one game, before any draft."""
        sitting = new(Sitting)
        sitting.seed, sitting.index, sitting.player_count = self.seed, index, self.players
        with np.errstate(over="ignore"):
            _deal(self._new_dealer(), sitting)
        places = list(sitting.places)[: self.players]
        return [(self.all_characters[place.character], self.bot_names[place.bot]) for place in places]

    def replay_command(self, index: int) -> str:
        words = ["odyssey-sim", "replay", *self.ruleset.arguments, "--players", str(self.players)]
        if list(self.characters) != self.all_characters:
            words += ["--characters", ",".join(self.characters)]
        words += ["--bots", ",".join(self.bots.specs), "--seed", str(self.seed), "--index", str(index)]
        if self.is_retuned:
            words.append("--retune")
        return shlex.join(words)

    def _new_sitting(self, entries: list[list[Entry]], watcher: Entry | None) -> Sitting:
        sitting = new(Sitting)
        sitting.seed, sitting.player_count, sitting.deciding_seat = self.seed, self.players, NONE
        sitting.pool = sum(1 << self.all_characters.index(name) for name in self.characters)
        sitting.observer = watcher.address if watcher else 0
        for number, (bot, hooks) in enumerate(zip(self.bots.distinct, entries, strict=True)):
            entrant: Any = sitting.entrants[number]
            entrant.hooks[: len(hooks)] = [hook.address for hook in hooks]
            weights = [list(bot.weights_for(character).values()) for character in self.all_characters]
            entrant.weights[: len(weights), : len(weights[0])] = weights
        for place, (character, name) in zip(sitting.places, self.seating, strict=False):
            place.character, place.bot = self.all_characters.index(character), self.bot_names.index(name)
        return sitting

    def _new_dealer(self) -> Dealer:
        character_number, bot_number = self.all_characters.index, self.bot_names.index
        return new_dealer(
            [character_number(name) for name in self.characters],
            self.players,
            [bot_number(bot.name) for bot in self.bots.dealt],
            {character_number(name): bot_number(bot.name) for name, bot in self.bots.pinned.items()},
        )

    def _new_outcomes(self, games: int) -> Outcomes:
        seats = (games, self.players)
        sources = (*seats, len(self.game.sources))
        measures = (games, len(self.game.measures(self.ruleset.rules)))
        return Outcomes(*(np.zeros(shape, np.int64) for shape in (*[seats] * 4, sources, measures)))

    def _blame(self, error: BaseException, state: Record, sitting: Sitting) -> BotError:
        index, seat = int(sitting.index), int(sitting.deciding_seat)
        bot = self.bots.distinct[sitting.places[seat].bot]
        if isinstance(error, IllegalMove):
            cause = f"illegal move: {self.game.engine.explain_illegal_move(self.ruleset.rules, state)}"
        else:
            cause = self._locate_crash(bot, index) or describe_fault(error, bot.source)
        advice = f"\nReplay it with: {self.replay_command(index)}" if isinstance(self.game, Replays) else ""
        where = f"in game {index} of seed {self.seed}, in seat {seat + 1}"
        failure = BotError(f"bot '{bot.name}' failed {where}:\n  {cause}{advice}")
        failure.cause = cause
        return failure

    def _locate_crash(self, culprit: Bot, index: int) -> str | None:
        """Compiled code has no line numbers, so play the game again with the bot uncompiled."""
        if culprit.stand_ins:
            return None
        plain = self.bots.map(lambda bot: bot.uncompiled(self.game) if bot.name == culprit.name else bot)
        try:
            self.with_bots(plain).play([index])
        except BotError as failure:
            return failure.cause
        return None


@kernel
def _deal(dealer: Dealer, sitting: Sitting) -> None:
    deal_characters(dealer, sitting)
    deal_bots(dealer, sitting)


@kernel
def _play_games(
    play_game: int,
    rules: Record,
    state: Record,
    sitting: Sitting,
    dealer: Dealer,
    already_seated: bool,
    indices: Integers,
    characters: Integers,
    bots: Integers,
    wins: Integers,
    scores: Integers,
    sources: Integers,
    measures: Integers,
) -> None:
    for row in range(len(indices)):
        sitting.index = indices[row]
        sitting.deciding_seat = NONE
        if not already_seated:
            deal_characters(dealer, sitting)
            deal_bots(dealer, sitting)
        clear_memories(sitting)
        call(play_game, rules, state, sitting)
        for seat in range(sitting.player_count):
            place = sitting.places[seat]
            characters[row, seat] = place.character
            bots[row, seat] = place.bot
            wins[row, seat] = place.win
            scores[row, seat] = place.score
            for source in range(sources.shape[2]):
                sources[row, seat, source] = place.sources[source]
        for measure in range(measures.shape[1]):
            measures[row, measure] = sitting.measures[measure]
