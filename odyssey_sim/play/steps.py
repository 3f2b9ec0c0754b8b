"""The ability to be played one decision at a time. stepping.py does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar

from odyssey_sim.compiler.native import Hook
from odyssey_sim.core.errors import InputError, suggestion
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.formats.text import excerpt

if TYPE_CHECKING:
    from numpy.random import Generator

Json = dict[str, Any]
Form = Mapping[str, Any]
"""A move's keys besides `do`, each with the values that it takes: a list of them, `int` or `list`."""

_KINDS = {int: "a whole number", list: "a list"}


@dataclass
class Position(ABC):
    """An open decision. It holds what a bot would be given, and so cannot show what is hidden."""

    verbs_by_hook: ClassVar[Mapping[str, Sequence[str]]]
    revealing_verbs: ClassVar[Sequence[str]] = ()
    """Moves that may show something hidden at the next decision, before the log tells of it."""

    written: Any
    """The validated rules."""
    hook: str
    rules: Any
    table: Any
    me: Any

    @property
    @abstractmethod
    def forms(self) -> Mapping[str, Form]:
        """Of all the game's moves, by their `do`."""

    @abstractmethod
    def legal_moves(self) -> list[Json]:
        """Taking the first every time must end the game."""

    @abstractmethod
    def objection(self, move: Json) -> str | None:
        """Why the rules forbid a well-formed move with one of this decision's verbs."""

    @abstractmethod
    def write(self, moves: Sequence[Json]) -> None:
        """Make these well-formed moves the seat's answer, in place of any other."""

    @abstractmethod
    def read(self) -> list[Json]:
        """The seat's answer: one move or more."""

    @abstractmethod
    def public(self) -> Json:
        """What everyone sees, from the table alone. Each of its `players` has a `vp`."""

    def private(self) -> Json:
        """What only this seat sees."""
        return {}

    def formality(self) -> Json | None:
        """The answer, if the decision is not worth stopping for."""
        return None

    def every_move(self, verb: str, **given: Any) -> list[Json]:
        """Legal or not: each key has the value given, or else every one that it takes."""
        form = {**self.forms[verb], **{key: [value] for key, value in given.items()}}
        return [{"do": verb, **dict(zip(form, values, strict=True))} for values in product(*form.values())]

    def check(self, move: Any) -> None:
        self.check_answer([move])
        if reason := self.objection(move):
            raise InputError(f"cannot {move['do']}: {reason}")

    def check_answer(self, moves: Sequence[Any]) -> None:
        """That it can be written. The engine would still have to judge it."""
        for move in moves:
            _check_form(move, self.forms)
        if reason := self.untimely(moves[0]["do"]):
            raise InputError(f"cannot {moves[0]['do']}: {reason}")

    def untimely(self, verb: str) -> str | None:
        verbs = self.verbs_by_hook[self.hook]
        return (
            None if verb in verbs else f"it is not the time for that; this decision takes {', '.join(verbs)}"
        )


class Steps(ABC):
    """The game's state must have the public `table` as a field, and a seat its `number`."""

    @abstractmethod
    def positions(self, rules: Any) -> Callable[[str, Any, Any, Any], Position]:
        """Makes a position from a hook's name and its arguments."""

    @abstractmethod
    def chronicler(self, match: Seated, lines: list[str]) -> Hook:
        """An observer that keeps these lines up with the game, as everyone may know it."""

    def reshuffle(self, rules: Any, state: Any, generator: "Generator") -> None:  # noqa: B027
        """Draw again whatever luck the state has settled ahead of time, such as the order of a deck."""


def _check_form(move: Any, forms: Mapping[str, Form]) -> None:
    if not isinstance(move, dict) or "do" not in move:
        raise InputError(f"a move is a dict with the key 'do', not {excerpt(repr(move))}")
    _check_value("do", move["do"], list(forms))
    form = forms[move["do"]]
    if move.keys() != {"do", *form}:
        wanted, given = ", ".join(["do", *form]), excerpt(", ".join(map(str, move)))
        raise InputError(f"the keys of '{move['do']}' are {wanted}; this move has {given}")
    for key, allowed in form.items():
        _check_value(key, move[key], allowed)


def _check_value(key: str, value: Any, allowed: Any) -> None:
    if isinstance(allowed, type):
        if type(value) is not allowed:
            raise InputError(f"'{key}' needs {_KINDS[allowed]}, not {excerpt(repr(value))}")
    elif not isinstance(value, str | None) or value not in allowed:
        advice = suggestion(excerpt(value), filter(None, allowed))
        raise InputError(f"'{key}' cannot be {excerpt(repr(value))}. {advice}")
