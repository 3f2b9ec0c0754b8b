"""A workbook's sheet as its file lists it: only the filled cells, so that a far corner costs nothing."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field

from odyssey_sim.formats.cells import EMPTY, Cell, Grid, Row

Block = tuple[range, range]
"""Rows from 1, and columns from 0."""


@dataclass
class Page:
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Block] = field(default_factory=list)

    def spread_merges(self) -> None:
        """A merged cell holds for each of its rows. Only a number spreads across, since text is a title."""
        for rows, columns in self.merges:
            if not (cell := self.rows.get(rows[0], {}).get(columns[0])):
                continue
            places = columns[:1] if cell.stored is None else columns
            for cells in (each for number, each in self.rows.items() if number in rows):
                others = [other.is_struck for place, other in cells.items() if place not in columns]
                shared = copy(cell)
                shared.is_struck = cell.is_struck or (bool(others) and all(others))
                cells.update(dict.fromkeys(places, shared))

    def grids(self) -> Iterator[Grid]:
        yield Grid(map(self._row, self.rows), hidden_columns=self.hidden_columns)

    def _row(self, number: int) -> Row:
        cells = self.rows[number]
        padded = [cells.get(place, EMPTY) for place in range(max(cells) + 1)]
        return Row(number, padded, is_hidden=number in self.hidden_rows)
