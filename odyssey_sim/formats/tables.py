"""A sheet as records. Each filled cell is read, refused by name, or listed as skipped."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.cells import FLAGS, Cell, Row, Sheet, column_letter
from odyssey_sim.formats.headers import Columns, column_name, find_frame
from odyssey_sim.formats.layout import Layout, is_comment
from odyssey_sim.formats.number_cells import looks_like_number
from odyssey_sim.formats.text import excerpt

LONGEST_ID = 40
_STRUCK_ALONE = "this cell is struck through, and the rest of its row is not. Strike all of the row, or none."
_HIDDEN = "this row is hidden. To keep it, show it again; to cut it, strike it through or delete it."
_IF_NOTES = "If it holds notes, start its heading with #."


class Record(NamedTuple):
    row: int
    values: dict[str, str]
    """By column. Those in columns of numbers are `NumberCell`s."""


class Table:
    """Raises InputError if the sheet has no such table. Its other faults are gathered, to be told at once."""

    def __init__(self, sheet: Sheet, columns: Columns) -> None:
        self.sheet, self._frame = sheet, find_frame(sheet, columns)
        self.places = self._frame.places
        self.faults: list[tuple[int, str]] = []
        """Each with its row."""
        self.skipped: list[str] = []
        self.warnings: list[str] = []
        self.missing = [name for name in columns.needed if name not in self.places]
        lacks_key = not self.places.keys() >= set(columns.key)
        if lacks_key and (self.missing or "name" not in self.places):
            self.missing = self.missing or list(columns.key)
            raise InputError(f"{sheet.at(self._frame.header.number)}: {self._lack()}")
        self._lacks = [name for name in (*columns.key, *columns.optional) if name not in self.places]
        if lacks_key:  # an id that is not needed comes from the name
            self.places[columns.key[0]] = self.places["name"]
            columns = replace(columns, to_id={**columns.to_id, columns.key[0]: _id_from_name})
        self._columns, self._layout = columns, Layout(self._frame, columns)
        rows = self._entry_rows()
        if self.missing:
            self.refuse(self._frame.header.number, self._lack())
        else:
            self._check_columns(rows)
        self.has_sound_header = all(row != self._frame.header.number for row, _ in self.faults)
        self.records = list(map(Record, (row.number for row in rows), self._layout.values(rows)))

    def at(self, row: int, column: str) -> str:
        return self.sheet.at(row, self.places[column])

    def refuse(self, row: int, message: str, place: int | None = None) -> None:
        self.faults.append((row, f"{self.sheet.at(row, place)}: {message}"))

    def _lack(self) -> str:
        header = enumerate(self._frame.header.cells)
        spare = {column_name(cell): excerpt(cell) for at, cell in header if at not in self.places.values()}
        spare.pop("", None)
        lack = f"no column {' or '.join(map(repr, self.missing))}."
        close = get_close_matches(column_name(self.missing[0]), spare, n=1, cutoff=0.5)
        if close and len(self.missing) == 1:
            return f"{lack} Is it '{spare[close[0]]}'? Rename that."
        others = f", or rename {' or '.join(map(repr, list(spare.values())[:8]))}" if spare else ""
        return f"{lack} Add {'it' if len(self.missing) == 1 else 'them'}{others}."

    def _entry_rows(self) -> list[Row]:
        layout, rows, remarks = self._layout, list[Row](), []
        for row in self._frame.above:
            if layout.is_complete(row) and not layout.is_struck(row):
                self.refuse(row.number, "this entry is above the header; move it below")
            self._skip(row)
        for row in self._frame.rows:
            if fault := layout.open_quote(row):
                self.refuse(row.number, fault)
            elif layout.is_struck(row):
                self._skip(row, ", which is struck through")
            elif layout.is_furniture(row) or layout.is_sum(row, rows):
                self._skip(row)
            elif layout.is_remark(row):
                self._skip(row)
                remarks.append(row)
            elif fault := layout.fault(row):
                self.refuse(row.number, fault)
            else:
                self._check_cells(row)
                rows.append(row)
        if remarks:
            more = f", like {len(remarks) - 1} more below it" if len(remarks) > 1 else ""
            self.warnings.append(
                f"{self.sheet.at(remarks[0].number)}: '{_words(remarks[0])}' is no entry and is ignored"
                f"{more}. Start a comment with #."
            )
        return rows

    def _skip(self, row: Row, why: str = "") -> None:
        self.skipped.append(f"{self.sheet.at(row.number)}: '{_words(row)}'{why}")

    def _check_cells(self, row: Row) -> None:
        """A hidden row may be cut, or only out of the way. A cell struck alone is as unclear."""
        if row.is_hidden:
            self.refuse(row.number, _HIDDEN)
        places = sorted(set(self.places.values()))
        for place in places:
            if fault := row.at(place).fault:
                self.refuse(row.number, fault, place)
        if struck := [place for place in places if row.at(place).is_struck]:
            self.refuse(row.number, _STRUCK_ALONE, struck[0])

    def _check_columns(self, rows: Sequence[Row]) -> None:
        header, columns = self._frame.header, self._columns
        needed = [self.places[name] for name in (*columns.key, *columns.needed)]
        for place in sorted({place for row in rows for place, cell in enumerate(row.cells) if cell}):
            heading, is_hidden = header.at(place), place in self._frame.grid.hidden_columns
            if place not in self.places.values():
                self._check_spare(place, [row.at(place) for row in rows if row.at(place)])
            elif place not in needed and (is_hidden or heading.is_struck):
                self.refuse(
                    header.number,
                    f"column '{heading}' is {'hidden' if is_hidden else 'struck through'}. To keep it, undo "
                    "that; to cut it, delete it or start its heading with #.",
                    place,
                )

    def _check_spare(self, place: int, cells: Sequence[Cell]) -> None:
        """Unmarked, a column is passed over only if it holds words that no other heading could take."""
        header, columns = self._frame.header, self._columns
        heading = header.at(place)
        name = f"'{excerpt(heading)}'" if heading else column_letter(place)
        if heading.lower() in columns.notes:
            return
        self.skipped.append(f"{self.sheet.place}: column {name}")
        counts_rows = place == 0 and _are_row_numbers(cells)
        if columns.are_notes(heading) or all(map(is_comment, cells)) or counts_rows:
            return
        holds_values = any(map(looks_like_number, cells)) or all(cell.lower() in FLAGS for cell in cells)
        if not (heading.fault or holds_values or set(self._lacks) - set(columns.numeric)):
            self.warnings.append(f"{self.sheet.at(header.number)}: column {name} is ignored. {_IF_NOTES}")
            return
        close = get_close_matches(heading.lower(), self._lacks, n=1)
        choices = f" It could be: {excerpt(', '.join(self._lacks), 150)}." if self._lacks else ""
        advice = f" Did you mean '{close[0]}'?" if close else choices
        fault = f"unknown column {name}." if heading else f"column {name} has values and no heading."
        self.refuse(header.number, f"{heading.fault or fault}{advice} {_IF_NOTES}", place)


def _are_row_numbers(cells: Sequence[Cell]) -> bool:
    counted = ([str(first + step) for step in range(len(cells))] for first in (0, 1))
    return len(cells) > 2 and list(map(str, cells)) in counted


def _id_from_name(name: str) -> str:
    return name if name.startswith(("#", "//")) else re.sub(r"\W+", "_", name.lower()).strip("_")[:LONGEST_ID]


def _words(row: Row) -> str:
    return excerpt(" ".join(filter(None, row.cells)))
