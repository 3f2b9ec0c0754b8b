"""The compiled half of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

from odyssey_sim.compiler.native import Hook
from odyssey_sim.compiler.records import Record


class IllegalMove(Exception):
    """Raised by an engine, which leaves the move and the reason in its state."""


class Reasoned(IntEnum):
    """An engine's objections to a move. Each is declared as its number and the reason that a player reads."""

    reason: str

    def __new__(cls, number: int, reason: str = "") -> Self:
        member = int.__new__(cls, number)
        member._value_, member.reason = number, reason
        return member


@dataclass(frozen=True)
class Engine:
    rules_record: type[Record]
    state_record: type[Record]
    """It may have a field `usage`: a record of counters that add up over games."""
    hook_records: Sequence[type[Record]]
    """What a bot's hooks are given: the rules, the public table and the bot's own seat.

    The seat has the fields `weights`, `dice` and `own`, for `brief_bot` to fill.
    """
    hooks: Mapping[str, Hook | None]
    """The functions that a bot defines, each with its default; None where a bot must have its own."""
    pack: Callable[[Any], Record]
    play_game: Hook
    """Takes (rules, state, sitting)."""
    explain_illegal_move: Callable[[Any, Any], str] = lambda rules, state: "the engine gives no reason"
    """Takes (validated rules, state)."""
    fixed_seat_fields: Sequence[str] = ()
    """The seat's fields that a bot may only read, besides `number`, `weights` and `own`."""
    table_bytes: int | None = None
    """How much of the table is in use, if not all. The guard compares no more."""
    adapt_hook: Callable[[Any, str], Hook] | None = None
    """For a game whose designers write hooks in another form. Takes what a bot's file has, and its path."""
    is_plain: Callable[[Any], bool] = lambda packed: False
    """Whether games under these packed rules reach no `optional` function, which then need not compile."""
