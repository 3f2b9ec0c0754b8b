"""What a person sees at one decision, and how their entry becomes moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.play.steps import Json, Position
from odyssey_sim.present.hotseat.entries import fill_slots
from odyssey_sim.present.hotseat.terminal import Terminal, aligned


class Item(NamedTuple):
    heading: str
    cells: Sequence[str]
    """None at all while it cannot be done. Its number then gives the reason."""
    choose: Callable[[], list[Json]]


class Screen(ABC):
    help: ClassVar[Sequence[Sequence[str]]]
    """The game's own commands, and what each does."""
    vague_reasons: ClassVar[Sequence[str]] = ()
    """When an entry leaves something open, these say least about why no way of making the move is legal."""
    is_private = False

    def __init__(self, position: Position, terminal: Terminal) -> None:
        self.position, self.terminal = position, terminal
        self.view = position.public() | position.private()
        self.own: Json = self.view["players"][position.me.number]
        self.who = f"Seat {position.me.number + 1}, {self.own['character']}"
        self.verbs = position.verbs_by_hook[position.hook]

    @abstractmethod
    def status(self) -> list[str]: ...

    @abstractmethod
    def describe(self, move: Json) -> Sequence[str]:
        """As the cells of a row. The first says what the move is."""

    @abstractmethod
    def looks(self) -> Mapping[str, Callable[[list[str]], list[str]]]:
        """The commands that show something and make no move. Each takes the words after it."""

    def menu(self) -> Mapping[int, Item]:
        """A number must mean the same kind of move at every decision."""
        return {}

    def lines(self) -> list[str]:
        rows, heading = [], ""
        for number, item in self.menu().items():
            if item.cells:
                rows.append(["" if item.heading == heading else item.heading, f"{number:>2}", *item.cells])
                heading = item.heading
        return ["", *self.status(), *aligned(rows, "")]

    def is_answer(self, word: str) -> bool:
        """An entry that starts with this word goes to `answer`, as it is no command."""
        return word[0].isdigit()

    def answer(self, entry: str) -> list[Json]:
        items = {str(number): item for number, item in self.menu().items()}
        if entry not in items:
            raise InputError("Choose a number from the menu.")
        return items[entry].choose()

    def command(self, verb: str, words: list[str]) -> list[Json]:
        """What the words leave open is asked for."""
        moves = self.legal(verb, **fill_slots(words, self.position.forms[verb]))
        return [moves[self.terminal.pick([self.describe(move) for move in moves]) if moves[1:] else 0]]

    def item(self, heading: str, verb: str, text: str = "") -> Item:
        """`text` stands for its moves where there are several, and may count them with {}."""
        moves = [move for move in self.position.every_move(verb) if not self._objection(move)]
        cells = [text.format(len(moves))] if moves[1:] else self.describe(moves[0]) if moves else []
        return Item(heading, cells, partial(self.command, verb, []))

    def legal(self, verb: str, **given: Any) -> list[Json]:
        """The legal moves with these values. If there is none, raises the reason."""
        moves = self.position.every_move(verb, **given)
        reasons = [self._objection(move) for move in moves]
        if allowed := [move for move, reason in zip(moves, reasons, strict=True) if not reason]:
            return allowed
        telling = [reason for reason in dict.fromkeys(reasons) if reason not in self.vague_reasons]
        raise InputError(f"Not allowed: {', or '.join(telling or reasons[:1]) or 'these rules have none'}.")

    def _objection(self, move: Json) -> str:
        return self.position.untimely(move["do"]) or self.position.objection(move) or ""


class PlaysByHand(ABC):
    """For a game that also `Steps`."""

    @abstractmethod
    def screen(self, position: Any, terminal: Terminal) -> Screen: ...
