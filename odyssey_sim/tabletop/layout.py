"""Where a design's fields and numbers lie among the cells, at one player count."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, NamedTuple, cast

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import record_address
from odyssey_sim.compiler.records import NONE, Grid, Record, Row, dtype_of, new, offset_of, record_at
from odyssey_sim.core.errors import InputError
from odyssey_sim.tabletop.design import Design, Field, Values, as_id
from odyssey_sim.tabletop.records import CELLS_AT, MAX_CELLS, OPEN, Rules, Table

View = Callable[[Table], Any]
_CELL_BYTES, _VECTOR_CELLS = 8, 4


class Spot(NamedTuple):
    """A field, or one seat's part of it."""

    field: Field
    seat: int | None
    cells: Mapping[str, int]
    """By label; a field with one value has the label ""."""

    def is_seen_by(self, seat: int | None) -> bool:
        return not self.field.secret or (seat is not None and seat == self.seat)


class Layout:
    """Each count has records of its own, so that `max(table.scores)` and `table.scores[-1]` are right."""

    def __init__(self, design: Design, players: int) -> None:
        self.design, self.players = design, players
        shapes = {name: self._shape(field) for name, field in design.fields.items()}
        self.table = _record("Table", {"players": (), "characters": (players,), **shapes})
        shapes = {
            name: (len(each.value),) if isinstance(each.value, dict) else ()
            for name, each in design.numbers.items()
        }
        self.rules = _record("Rules", shapes | dict.fromkeys(design.skills, (players,)) or {"none": ()})
        self.table_cells = dtype_of(self.table).itemsize // _CELL_BYTES
        self.rules_cell = self.table_cells + -self.table_cells % _VECTOR_CELLS
        self.cell_count = self.rules_cell + dtype_of(self.rules).itemsize // _CELL_BYTES
        self.table_bytes = CELLS_AT + self.cell_count * _CELL_BYTES
        if self.cell_count > MAX_CELLS:
            raise InputError(
                f"{design.title} has {self.cell_count:,} numbers on its table and in its rules at {players} "
                f"players, and the limit is {MAX_CELLS:,}"
            )
        self.options = {
            number: label for family in design.families for number, label in family.options(players).items()
        }
        self.option_ids = {as_id(label): number for number, label in self.options.items()}

    def _shape(self, field: Field) -> tuple[int, ...]:
        row = (max(field.each.labels(self.players)) + 1,) if field.each else ()
        return (self.players, *row) if field.per_seat else row

    def cell(self, name: str, seat: int | None = None) -> int:
        """A field's first, or that of one seat's part."""
        field = self.design.fields.get(name)
        width = self._shape(field)[-1] if field and field.each else 1
        return offset_of(self.table, name) // _CELL_BYTES + (seat or 0) * width

    def number_cell(self, name: str) -> int:
        return self.rules_cell + offset_of(self.rules, name) // _CELL_BYTES

    def ends(self, values: Values, packed: Rules) -> tuple[int, int]:
        low, high = (
            int(packed.start[self.number_cell(end)]) if isinstance(end, str) else end
            for end in (values.low, values.high)
        )
        return low, max(high, low + 1)

    @cached_property
    def spots(self) -> list[Spot]:
        return [spot for field in self.design.fields.values() for spot in self._spots_of(field)]

    def _spots_of(self, field: Field) -> Iterator[Spot]:
        labels = field.each.labels(self.players) if field.each else {0: ""}
        for seat in range(self.players) if field.per_seat else [None]:
            yield Spot(field, seat, {label: self.cell(field.name, seat) + at for at, label in labels.items()})

    def views(self, *, compiled: bool) -> tuple[View, View]:
        """Functions that give the designer's own `rules` and `table`."""
        plain = _view(self.rules, CELLS_AT + self.rules_cell * _CELL_BYTES), _view(self.table, CELLS_AT)
        return (inline(plain[0]), inline(plain[1])) if compiled else plain

    def pack(self, tree: Mapping[str, Any]) -> Rules:
        """From validated rules."""
        design, packed = self.design, cast(Any, new(Rules))
        packed.table_cells, packed.cell_count = self.table_cells, self.cell_count
        packed.scores_cell, packed.characters_cell = self.cell("scores"), self.cell("characters")
        packed.round_cell = self.cell("round") if "round" in design.fields else NONE
        packed.is_team, packed.most_decisions = (
            design.is_cooperative or self.players == 1,
            design.most_decisions,
        )
        packed.source_count, packed.skill_count = len(design.sources), len(design.skills)
        packed.options[list(self.options)], packed.start[self.cell("players")] = OPEN, self.players
        for name in design.numbers:
            values = list(tree[name].values()) if isinstance(tree[name], dict) else [tree[name]]
            packed.start[self.number_cell(name) :][: len(values)] = values
        for place, name in enumerate(design.skills):
            packed.skill_cells[place] = self.number_cell(name)
            packed.skills[: len(tree["characters"]), place] = [
                each[name] for each in tree["characters"].values()
            ]
        packed.winning_score = (
            2**62 if "win" in design.uses else self.ends(design.fields["scores"].holds, packed)[1]
        )
        packed.shown_in[:] = np.arange(MAX_CELLS)
        for spot in self.spots:
            field, cells = spot.field, list(spot.cells.values())
            packed.start[cells] = packed.blanks[cells] = 0 if field.holds.are_numbers else NONE
            if field.name in design.numbers and design.numbers[field.name].is_copies:
                packed.start[cells] = list(tree[field.name].values())
            for seat in (each for each in range(self.players) if not spot.is_seen_by(each)):
                packed.shown_in[seat, cells] = cells[0] if field.is_pile else NONE
        return cast(Rules, packed)


def _view(kind: type[Record], offset: int) -> View:
    def view(table: Table) -> Any:
        return record_at(record_address(table) + offset, kind)

    return view


def _record(name: str, shapes: Mapping[str, tuple[int, ...]]) -> type[Record]:
    kinds: Any = (None, Row[int], Grid[int])
    hints = {
        field: Annotated[(kinds[len(shape)], *shape)] if shape else int for field, shape in shapes.items()
    }
    return type(Record)(name, (Record,), {"__annotations__": hints})  # type: ignore[no-any-return, misc]
