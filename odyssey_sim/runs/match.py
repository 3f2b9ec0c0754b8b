"""A match: one set of rules, player count, cast, bot mix and seed. Game i of a match is always the same."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.linking import link
from odyssey_sim.bots.records import Room
from odyssey_sim.bots.specs import BotMix
from odyssey_sim.compiler.entries import Entry, kernel
from odyssey_sim.compiler.native import Hook
from odyssey_sim.compiler.records import NONE, Data, Record, new, offset_of, raw_bytes
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.shell import as_command
from odyssey_sim.core.words import counted
from odyssey_sim.engine.abilities import able
from odyssey_sim.engine.game import Game, Mode
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.learning.ability import Learns, Syllabus
from odyssey_sim.learning.ensemble import network_number
from odyssey_sim.learning.networks import Networks, ensemble_bytes, nearest_shipped
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.blame import Blame
from odyssey_sim.runs.game_loop import GameLoop, Integers, Outcomes
from odyssey_sim.runs.guards import BotGuard
from odyssey_sim.runs.lineups import Dealer, deal_bots, deal_characters, new_dealer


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
        if not self.mode.has_characters:
            object.__setattr__(self, "characters", tuple(self.all_characters[: self.players]))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def game(self) -> Game:
        return cast(Game, self.ruleset.game)

    @property
    def mode(self) -> Mode:
        return self.game.mode_at(self.ruleset.rules, self.players)

    @property
    def all_characters(self) -> list[str]:
        return self.game.characters(self.ruleset.rules)

    @property
    def bot_names(self) -> list[str]:
        return [bot.name for bot in self.bots.distinct]

    @property
    def has_learner(self) -> bool:
        return any(bot.learns(self.game) for bot in self.bots.distinct)

    @cached_property
    def packed_rules(self) -> Record:
        engine = self.game.engine
        if not isinstance(packed := self.game.pack(self.ruleset.rules, self.players), engine.rules_record):
            raise InputError(f"game '{self.game.id}': pack must return a {engine.rules_record.__name__}")
        return packed

    @property
    def sources(self) -> Sequence[str]:
        return self.game.sources_in(self.ruleset.rules)

    @property
    def label(self) -> str:
        return f"{self.ruleset.name}, {counted(self.players, 'player')}"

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
        return self.play_at(self.game_loop(observer), indices)

    def play_at(self, game_loop: GameLoop, indices: Sequence[int] | Integers) -> Played:
        """One of its game loops may serve again, which saves a learner copying its networks."""
        raw_bytes(game_loop.state)[:] = 0  # its usage counts on from game to game
        outcomes = game_loop.play(indices)
        usage: Any = getattr(game_loop.state, "usage", None)
        counters = () if usage is None else usage.dtype.names
        return Played(outcomes, {name: np.array(usage[name]) for name in counters})

    def game_loop(self, observer: Hook | None = None) -> GameLoop:
        engine, is_watched = self.game.engine, observer is not None
        is_plain = engine.is_plain(self.packed_rules)
        play_game, entries = link(self.game, self.bots.distinct, is_watched=is_watched, is_plain=is_plain)
        watcher = observer and Entry(observer, (engine.rules_record, engine.state_record, Sitting))
        sitting = self._new_sitting(entries, watcher)
        room = Room(sitting)
        for number, bot in enumerate(self.bots.distinct):
            room.admit(number, bot.own_records(self.game), self._data_of(bot))
        return GameLoop(
            play_game,
            self.packed_rules,
            new(engine.state_record),
            sitting,
            self._new_dealer(),
            room,
            self._guards(sitting, entries),
            held=(entries, watcher),
            is_seated=bool(self.seating),
            source_count=len(self.game.sources),
            measure_count=len(self.game.measures(self.ruleset.rules)),
            blame=Blame(self),
        )

    @cached_property
    def syllabus(self) -> Syllabus:
        return able(self.game, Learns, "be played by the learner", "Name other bots in --bots.").syllabus(
            self.ruleset.rules, self.packed_rules, self.players
        )

    @cached_property
    def _knowledge(self) -> dict[type[Data], bytes]:
        """What each kind of learner knows of the rules: its data, up to its ensemble."""
        known = {}
        for bot in self.bots.distinct:
            if bot.learns(self.game):
                record = new(kind := cast(type[Data], bot.own_records(self.game).data))
                cast(Learns, self.game).knowledge(record, self.ruleset.rules, self.packed_rules, self.players)
                known[kind] = raw_bytes(record)[: offset_of(kind, "ensemble")].tobytes()
        return known

    def _data_of(self, bot: Bot) -> bytes:
        if not bot.learns(self.game):
            return bot.source.data
        knowledge = self._knowledge[cast(type[Data], bot.own_records(self.game).data)]
        return knowledge + ensemble_bytes(self._networks_of(bot), self.syllabus, len(self.characters))

    def _networks_of(self, bot: Bot) -> Networks | None:
        """A learner that has been given no networks plays with the nearest that ship."""
        return bot.networks or self._nearest_networks

    @cached_property
    def _nearest_networks(self) -> Networks | None:
        return nearest_shipped(self.ruleset, self.players)

    @property
    def network_count(self) -> int:
        """How many networks the games are spread over; 1 without a learner."""
        return max(len(bot.networks.each) if bot.networks else 1 for bot in self.bots.distinct)

    def network_numbers(self, games: Integers) -> Integers:
        return cast(Integers, network_number(games, len(self.characters), self.network_count))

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
        if list(self.characters) != self.all_characters and self.mode.has_characters:
            words += ["--characters", ",".join(self.characters)]
        words += ["--bots", ",".join(self.bots.specs), "--seed", str(self.seed), "--index", str(index)]
        if self.is_retuned:
            words.append("--retune")
        return as_command(words)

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

    def _guards(self, sitting: Sitting, entries: list[list[Entry]]) -> dict[int, BotGuard]:
        """A game that is shown or stepped has time to compare the rules after every decision."""
        is_slow = bool(sitting.observer) or any(bot.stand_ins for bot in self.bots.distinct)
        guards = {}
        for number, (bot, hooks) in enumerate(zip(self.bots.distinct, entries, strict=True)):
            if not bot.source.is_built_in:
                guards[number] = BotGuard(self.game.engine, hooks, self.packed_rules, checks_rules=is_slow)
                sitting.entrants[number].guard_at = guards[number].address
        return guards

    def _new_dealer(self) -> Dealer:
        character_number, bot_number = self.all_characters.index, self.bot_names.index
        return new_dealer(
            [character_number(name) for name in self.characters],
            self.players,
            [bot_number(bot.name) for bot in self.bots.dealt],
            {character_number(name): bot_number(bot.name) for name, bot in self.bots.by_character.items()},
            {seat - 1: bot_number(bot.name) for seat, bot in self.bots.by_seat.items()},
            is_fixed=not self.mode.has_characters,
        )


@kernel
def _deal(dealer: Dealer, sitting: Sitting) -> None:
    deal_characters(dealer, sitting)
    deal_bots(dealer, sitting)
