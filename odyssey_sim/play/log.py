"""The log of a game. A game says what has happened, as events; accounts.py tells them in every form."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, cast

import numpy as np

from odyssey_sim.core.words import spoken
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting
from odyssey_sim.play.steps import Json


class Kind(StrEnum):
    START = auto()  # what a seat begins with
    NOTE = auto()  # something outside the turns
    TURN = auto()  # a turn begins
    STEP = auto()
    TALLY = auto()  # where a turn has left its player
    END = auto()
    # The log adds these by itself.
    ROUND = auto()
    RESULT = auto()
    VERDICT = auto()


@dataclass
class Event:
    kind: Kind
    text: str = ""
    """As everyone may know it."""
    record: Json = field(default_factory=dict)
    """Keys for the transcript: of the seat at its start and result, of the turn in one, else of the game."""
    seat: int | None = None
    """From 0. In a turn, the log fills it in."""
    action: Json | None = None
    """For the turn's `actions` in the transcript."""
    with_hands: str = ""
    """The text for a reader who may see every hand, if it differs."""
    change: str = ""
    """In what the player holds."""
    news: Sequence[str] = ()
    effects: Sequence[str] = ()
    won: dict[str, list[str]] = field(default_factory=dict)
    """By heading, things that a replay lists under the player from now on."""
    marks: Json = field(default_factory=dict)
    """For the page: a `flight`, a `stay`, a `die`, the `piece` that was drawn, or the round's `order`."""
    reveals: bool = False
    """It shows a card or a roll that was hidden."""
    is_open: bool = False
    """If the next event is open too, its text covers both."""


class Log(ABC):
    """The state's `table` must have `player_count`, `players`, `round_number` and `active_seat`."""

    def __init__(self, match: Seated, name: Namer) -> None:
        self.match, self.name, self.written = match, name, match.ruleset.rules
        self.game = cast(Game, match.ruleset.game)
        self.wordings = {
            key.removeprefix("effects."): text
            for key, text in self.game.wordings(self.written).items()
            if key.startswith("effects.")
        }
        self.seats: list[Json] = []
        """Each one's `character` and `bot`."""
        self.fired: list[tuple[str, list[int]]] = []
        """The effects of the latest moment, each with its recipients' seats, one for each time."""
        self._firings, self._round = np.zeros((), np.int64), 0

    @abstractmethod
    def read(self, rules: Any, state: Any, effects: Sequence[str]) -> Iterable[Event]:
        """What has happened since the engine last called `notify`. `effects` words those that fired."""

    @abstractmethod
    def character(self, player: Any) -> str: ...

    @abstractmethod
    def pawn(self, player: Any) -> Json:
        """The player's `vp`; on a map, the `city`; in the air, where `to` and the `share` flown."""

    def round_heading(self, rules: Any, table: Any) -> str:
        return f"Round {table.round_number}"

    def result(self, player: Any, score: int) -> tuple[str, Json]:
        """A player's final standing in words, and any more keys for the transcript."""
        return f"{score} {self.game.score_unit}", {}

    def verdict(self, rules: Any, table: Any, winners: Sequence[int], score: int) -> str:
        names = " and ".join(map(self.seat_name, winners))
        return f"{names} {'share the win' if winners[1:] else 'wins'} with {score} {self.game.score_unit}"

    def seat_name(self, seat: int) -> str:
        return self.name(self.seats[seat]["character"])

    def hear(self, rules: Any, state: Any, sitting: Sitting) -> list[Event]:
        """Call it with every state that an observer sees, in order."""
        table, events = state.table, []
        self.seats = self.seats or [
            {"character": self.character(player), "bot": self.match.bot_names[place.bot]}
            for player, place in zip(list(table.players)[: table.player_count], sitting.places, strict=False)
        ]
        if table.round_number != self._round:
            self._round = int(table.round_number)
            events.append(Event(Kind.ROUND, self.round_heading(rules, table)))
        self.fired = self._newly_fired(table) if self.wordings else []
        for event in self.read(rules, state, [self._firing(*each) for each in self.fired]):
            if event.kind in (Kind.TURN, Kind.STEP, Kind.TALLY):
                event.seat = int(table.active_seat)
            events += [event, *self._results(rules, table, sitting)] if event.kind == Kind.END else [event]
        return events

    def _newly_fired(self, table: Any) -> list[tuple[str, list[int]]]:
        now, names = np.array(table.ledger.fired)[: len(self.wordings)], list(self.wordings)
        new, self._firings, seats = now - self._firings, now, np.arange(now.shape[1])
        return [(names[row], seats.repeat(new[row]).tolist()) for row in np.flatnonzero(new.any(axis=1))]

    def _firing(self, effect: str, seats: Sequence[int]) -> str:
        times = Counter(map(self.seat_name, seats))
        whom = ", ".join(who if count == 1 else f"{who} x{count}" for who, count in times.items())
        if len(times) == len(seats) == len(self.seats):
            whom = "everyone"
        return f"for {whom}: {self.wordings[effect]}"

    def _results(self, rules: Any, table: Any, sitting: Sitting) -> Iterator[Event]:
        """The best first."""
        places, is_team = sitting.places, self.game.mode_at(self.written, len(self.seats)).is_cooperative
        ranking = sorted(range(len(self.seats)), key=lambda seat: (-places[seat].win, -places[seat].score))
        for seat in ranking:
            score, win = int(places[seat].score), int(places[seat].win) / WHOLE_WIN
            text, more = self.result(table.players[seat], score)
            if win and not is_team:
                text += ", " * bool(text) + ("wins" if win == 1 else "shares the win")
            sources = dict(
                zip(self.game.sources_in(self.written), map(int, places[seat].sources), strict=False)
            )
            record = {"vp": score, "win": win, **more, "sources": sources}
            yield Event(Kind.RESULT, text, record, seat, change=listed(sources, name=spoken))
        winners = [seat for seat in ranking if places[seat].win]
        text = self.verdict(rules, table, winners, int(places[ranking[0]].score))
        yield Event(Kind.VERDICT, text, marks={"winners": winners})


def listed(amounts: Mapping[str, int], form: str = "{:,}", name: Namer = str) -> str:
    """Those that are not zero."""
    return ", ".join(f"{name(key)} {form.format(amount)}" for key, amount in amounts.items() if amount)


def seats_in_order(table: Any) -> list[int]:
    """Of this round, from 0."""
    return [int(seat) for seat in list(table.order.seat_at)[: table.player_count]]


def order_of_play(rules: Any, table: Any) -> str:
    """The end of a round's heading, if the rules vary the order."""
    seats = ", ".join(str(seat + 1) for seat in seats_in_order(table))
    return f", in the order {seats}" if rules.turn_order else ""
