"""Asking a designer's bot so that it cannot change the game. `matches/guards.py` sets this up.

The table and the seat are compared before and after each decision. The rules are too large for that, so the
bot gets a copy, which neither the engine nor any other bot reads.
"""

from typing import Annotated

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import call, copy_bytes, record_address, record_like, same_bytes
from odyssey_sim.compiler.records import Record, Row

MAX_FIXED_FIELDS = 32


class Trespass(Exception):
    """A bot has written to something that it may only read."""


class Copy(Record):
    """Two stretches of memory that must stay the same."""

    original_at: int
    copy_at: int
    length: int


class Guard(Record):
    is_deciding: bool
    checks_rules: bool  # after every decision, and not only after the last game
    rules: Annotated[Row[Copy], 2]  # the table's, and those of a seat that an audit denies something
    table: Copy
    seat: Copy
    fixed_count: int
    fixed_offsets: Annotated[Row[int], MAX_FIXED_FIELDS]  # of the seat's fields that a bot may only read
    fixed_lengths: Annotated[Row[int], MAX_FIXED_FIELDS]


@jit
def ask_guarded(guard: Guard, hook: int, rules: Record, table: Record, me: Record) -> None:
    guard.table.original_at, guard.seat.original_at = record_address(table), record_address(me)
    _keep(guard.table, 0, guard.table.length)
    for field in range(guard.fixed_count):
        _keep(guard.seat, guard.fixed_offsets[field], guard.fixed_lengths[field])
    lent = guard.rules[int(record_address(rules) == guard.rules[1].original_at)]
    offset = record_address(rules) - lent.original_at  # a plug-in may show its bots only a part
    guard.is_deciding = True
    call(hook, record_like(lent.copy_at + offset, rules) if 0 <= offset < lent.length else rules, table, me)
    is_intact = _is_kept(guard.table, 0, guard.table.length)
    for field in range(guard.fixed_count):
        is_intact &= _is_kept(guard.seat, guard.fixed_offsets[field], guard.fixed_lengths[field])
    if not is_intact or (guard.checks_rules and not _is_kept(lent, 0, lent.length)):
        raise Trespass
    guard.is_deciding = False


@jit
def _keep(copy: Copy, offset: int, length: int) -> None:
    copy_bytes(copy.copy_at + offset, copy.original_at + offset, length)


@jit
def _is_kept(copy: Copy, offset: int, length: int) -> bool:
    return same_bytes(copy.copy_at + offset, copy.original_at + offset, length)
