"""The guard over one designer's bot in one game loop: the copies that it keeps, and what was written to."""

from collections.abc import Sequence
from typing import Any

from odyssey_sim.compiler.entries import Entry
from odyssey_sim.compiler.native import overwrite, overwrite_start, record_address, record_like, same_bytes
from odyssey_sim.compiler.records import Record, dtype_of, field_names, new, offset_of, snapshot
from odyssey_sim.engine.guard import Copy, Guard
from odyssey_sim.engine.wiring import Engine

_FIXED_IN_EVERY_GAME = ("number", "weights", "own")


class BotGuard:
    def __init__(self, engine: Engine, hooks: Sequence[Entry], rules: Record, *, checks_rules: bool) -> None:
        _, table, seat = engine.hook_records
        self._guard = guard = new(Guard)
        self._table, self._seat = _room_for(guard.table, table), _room_for(guard.seat, seat)
        guard.table.length = engine.table_bytes or guard.table.length
        self._rules: list[tuple[Record, Record]] = []
        """Each original, and the bot's copy."""
        fixed = (*_FIXED_IN_EVERY_GAME, *engine.fixed_seat_fields)
        self._fixed = [name for name in field_names(seat) if name in fixed]
        for place, name in enumerate(self._fixed):
            guard.fixed_offsets[place] = offset_of(seat, name)
            guard.fixed_lengths[place] = dtype_of(seat)[name].itemsize
        guard.fixed_count, guard.checks_rules = len(self._fixed), checks_rules
        harmless = [hook.is_harmless for hook in hooks[: len(engine.hooks)]]
        guard.harmless_hooks = sum(is_harmless << number for number, is_harmless in enumerate(harmless))
        self.address, self._needs_copies = record_address(guard), not all(harmless)
        self.lend(rules)

    def lend(self, rules: Record) -> None:
        """Wherever the engine passes these rules, the bot gets a copy."""
        if not self._needs_copies:
            return
        lent = self._guard.rules[len(self._rules)]
        overwrite(copy := _room_for(lent, type(rules)), rules)
        lent.original_at = record_address(rules)
        self._rules.append((rules, copy))

    @property
    def is_deciding(self) -> bool:
        return bool(self._guard.is_deciding)

    def written(self) -> str | None:
        """The first place that the bot has changed and may not, such as `table.players[2].vp`."""
        pairs: list[tuple[str, Any, Any]] = [
            ("rules", original, copy)
            for lent, (original, copy) in zip(self._guard.rules, self._rules, strict=False)
            if not same_bytes(lent.original_at, lent.copy_at, lent.length)
        ]
        if self._guard.has_table:
            before = snapshot(now := record_like(self._guard.table.original_at, self._table))
            overwrite_start(before, self._table, self._guard.table.length)
            pairs.append(("table", before, now))
        if self.is_deciding:
            me = record_like(self._guard.seat.original_at, self._seat)
            pairs += [(f"me.{name}", self._seat[name], me[name]) for name in self._fixed]
        return next(filter(None, (_first_difference(*each) for each in pairs)), None)


def _room_for(copy: Copy, kind: type[Record]) -> Any:
    record = new(kind)
    copy.copy_at, copy.length = record_address(record), dtype_of(kind).itemsize
    return record


def _first_difference(path: str, before: Any, after: Any) -> str | None:
    if before.tobytes() == after.tobytes():
        return None
    if before.shape:
        parts = [(f"{path}[{number}]", number) for number in range(len(before))]
    else:
        parts = [(f"{path}.{name}", name) for name in before.dtype.names or ()]
    return next(filter(None, (_first_difference(part, before[key], after[key]) for part, key in parts)), path)
