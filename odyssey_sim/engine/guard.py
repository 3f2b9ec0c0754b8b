"""Asking a designer's bot so that it cannot change the game. `runs/guards.py` sets this up.

The table and the seat are compared before and after each decision. The rules are too large for that, so the
bot gets a copy, which neither the engine nor any other bot reads. Where the compiler has proved that a hook
writes to neither the rules nor the table, only the seat is left to compare.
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
    has_table: bool  # the copy of the table is from the start of this decision
    harmless_hooks: int  # a set
    checks_rules: bool  # after every decision, and not only after the last game
    rules: Annotated[Row[Copy], 2]  # the table's, and those of a seat that an audit denies something
    table: Copy
    seat: Copy
    fixed_count: int
    fixed_offsets: Annotated[Row[int], MAX_FIXED_FIELDS]  # of the seat's fields that a bot may only read
    fixed_lengths: Annotated[Row[int], MAX_FIXED_FIELDS]


@jit
def ask_guarded(guard: Guard, hook: int, address: int, rules: Record, table: Record, me: Record) -> None:
    guard.table.original_at, guard.seat.original_at = record_address(table), record_address(me)
    for field in range(guard.fixed_count):
        _keep(guard.seat, guard.fixed_offsets[field], guard.fixed_lengths[field])
    guard.is_deciding = True
    if guard.harmless_hooks >> hook & 1:
        call(address, rules, table, me)
    else:
        _ask_with_copies(guard, address, rules, table, me)
    for field in range(guard.fixed_count):
        _require_kept(guard.seat, guard.fixed_offsets[field], guard.fixed_lengths[field])
    guard.is_deciding = False


@jit
def _ask_with_copies(guard: Guard, address: int, rules: Record, table: Record, me: Record) -> None:
    lent = guard.rules[int(record_address(rules) == guard.rules[1].original_at)]
    offset = record_address(rules) - lent.original_at  # a plug-in may show its bots only a part
    _keep(guard.table, 0, guard.table.length)
    guard.has_table = True
    given = record_like(lent.copy_at + offset, rules) if 0 <= offset < lent.length else rules
    call(address, given, table, me)
    _require_kept(guard.table, 0, guard.table.length)
    if guard.checks_rules:
        _require_kept(lent, 0, lent.length)
    guard.has_table = False


@jit
def _keep(copy: Copy, offset: int, length: int) -> None:
    copy_bytes(copy.copy_at + offset, copy.original_at + offset, length)


@jit
def _require_kept(copy: Copy, offset: int, length: int) -> None:
    if not same_bytes(copy.copy_at + offset, copy.original_at + offset, length):
        raise Trespass
