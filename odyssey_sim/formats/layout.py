"""Telling a table's entries from what people put around them: comments, totals and footnotes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from odyssey_sim.formats.cells import Cell, Row, text_cell
from odyssey_sim.formats.headers import Columns, Frame, column_name
from odyssey_sim.formats.number_cells import Notation, NumberCell, looks_like_number
from odyssey_sim.formats.text import excerpt

_CUT = re.compile(r"//|#[#\s]|#$")
_NUMBERED = re.compile(r"#\d+")
_ID = re.compile(r"\w[\w-]*")
_NOTE = re.compile(r"(TODO|TBD|FIXME)\b|(?i:to.?do|tbd|notes?|n\.?b\.?|comments?)(:|$)")
TOTAL = re.compile(
    r"(\w+ )?((sub|grand)?-?totals?|totale|totaal|sum|summe|somme|suma|gesamt|average|avg|mean|count)\b.*",
    re.IGNORECASE,
)


def is_comment(cell: Cell) -> bool:
    return cell.startswith(("#", "//")) and not cell.fault


@dataclass(frozen=True)
class Layout:
    frame: Frame
    columns: Columns

    @cached_property
    def numeric(self) -> list[str]:
        wanted = {*self.columns.numeric, *self.columns.families}
        return [name for name in self.frame.places if name.partition(".")[0] in wanted]

    def written(self, row: Row) -> dict[str, Cell]:
        return {name: row.at(place) for name, place in self.frame.places.items()}

    def named(self, row: Row) -> dict[str, str]:
        """With ids in place of names."""
        named: dict[str, str] = dict(self.written(row))
        for name in self.columns.key:
            if _NUMBERED.fullmatch(named[name]) and self.frame.places[name] in self._numbering:
                named[name] = named[name][1:]
        return named | {name: read(named[name]) for name, read in self.columns.to_id.items() if name in named}

    def values(self, rows: Sequence[Row]) -> list[dict[str, str]]:
        named = [self.named(row) for row in rows]
        columns = {name: [each[name] for each in named] for name in self.numeric}
        notation = Notation(columns, self.frame.grid.separator)
        for each in named:
            for name, cell in each.items():
                if name in columns or (isinstance(cell, Cell) and cell.stored is not None):
                    each[name] = NumberCell.of(cell, name, notation)
        return named

    @cached_property
    def _live_rows(self) -> list[Row]:
        """Those with a figure, that are neither cut nor a total."""
        return [
            row
            for row in self.frame.rows
            if self._has_number(row)
            and not (_CUT.match(_first(row)[1]) or any(map(TOTAL.fullmatch, row.cells[:2])))
        ]

    @cached_property
    def _numbering(self) -> set[int]:
        """The columns that run #1, #2 and so on, in which # is no comment."""
        return {
            place
            for place in range(len(self.frame.header.cells))
            if any(cells := [row.at(place) for row in self._live_rows])
            and all(map(_NUMBERED.fullmatch, filter(None, cells)))
        }

    def _is_left_out(self, row: Row) -> bool | None:
        """By a # at its start. None if that could mean either thing."""
        (place, first), places = _first(row), self.frame.places
        if not is_comment(first) or (place in self._numbering and _NUMBERED.fullmatch(first)):
            return False
        bare = row._replace(cells=[*row.cells[:place], Cell(first.lstrip("#/ ")), *row.cells[place + 1 :]])
        if place not in places.values() and self._has_id(bare):
            is_note = self.columns.are_notes(self.frame.header.at(place)) and not _CUT.match(first)
            return False if is_note else None
        if _CUT.match(first) or not (self._has_id(bare) and self._has_number(bare)):
            return True
        is_id = any(place == places[name] for name in self.columns.key) and place != places.get("name")
        are_all_marked = all(is_comment(_first(each)[1]) for each in self._live_rows)
        return None if not is_id or _NUMBERED.fullmatch(first) or are_all_marked else True

    def _ids(self, row: Row) -> list[str]:
        named = self.named(row)
        return [named[name] for name in self.columns.key]

    def _has_id(self, row: Row) -> bool:
        return all(map(_ID.fullmatch, self._ids(row)))

    def _is_known(self, row: Row) -> bool:
        return any(each.casefold() in self.columns.known for each in self._ids(row))

    def _has_number(self, row: Row) -> bool:
        return any(looks_like_number(row.at(self.frame.places[name])) for name in self.numeric)

    def is_complete(self, row: Row) -> bool:
        is_filled = self._has_number(row) or (len(self.frame.places) > 1 and all(self.written(row).values()))
        return is_filled and self._has_id(row) and not self.is_furniture(row)

    def is_struck(self, row: Row) -> bool:
        cells = list(filter(None, self.written(row).values()))
        return bool(cells) and all(cell.is_struck for cell in cells)

    def is_furniture(self, row: Row) -> bool:
        """A comment, a total, the header again, or a row with notes alone."""
        written, headings = self.written(row), self.written(self.frame.header)
        if all(column_name(cell) == column_name(headings[name]) for name, cell in written.items()):
            return True
        if is_comment(_first(row)[1]):
            return bool(self._is_left_out(row))
        filled = list(filter(None, written.values()))
        if not filled or (_NOTE.match(filled[0]) and not (self._has_number(row) or self._is_known(row))):
            return True
        return self._is_total(row, filled)

    def _is_total(self, row: Row, filled: Sequence[Cell]) -> bool:
        labels = list(filter(TOTAL.fullmatch, row.cells))
        is_keyed = any(row.at(self.frame.places[name]) in labels for name in self.columns.key)
        if not labels or (self._has_id(row) and (self._is_known(row) or not is_keyed)):
            return False
        # A card may be called Total, but then it has a bank too.
        others = (cell for cell in filled if cell not in labels and not looks_like_number(cell))
        return not any(cell[0].isalpha() for cell in others)

    def is_sum(self, row: Row, above: Sequence[Row]) -> bool:
        """A total without a label: nothing but numbers, each the sum of its column."""
        filled = [name for name, cell in self.written(row).items() if cell]
        if len(above) < 2 or not set(filled) <= set(self.numeric):
            return False
        *terms, total = self.values([*above, row])
        try:
            return all(sum(_amount(term[name]) for term in terms) == _amount(total[name]) for name in filled)
        except ValueError:
            return False

    def is_remark(self, row: Row) -> bool:
        """Words with neither an id nor a number, such as a footnote, a subheading or a row of units."""
        filled = list(filter(None, row.cells))
        if self._is_known(row) or self._has_number(row) or any(cell.fault for cell in filled):
            return False
        if len(filled) == 1 and len(self.frame.places) > 1:
            is_bare_id = filled[0].islower() and " " not in filled[0] and any(self._ids(row))
            return not (is_bare_id or looks_like_number(filled[0]))
        # Where an entry needs no number, a second cell is enough to make one.
        is_words = not any(ids := self._ids(row)) or any(" " in each or each.endswith(":") for each in ids)
        return is_words and not set(self.numeric).isdisjoint(self.columns.needed)

    def open_quote(self, row: Row) -> str | None:
        swallowed = (line for cell in row.raw if "\n" in cell for line in cell.split("\n")[1:])
        for line in swallowed:
            cells = [text_cell(cell.strip(' "')) for cell in line.split(self.frame.grid.separator)]
            if self.is_complete(Row(row.number, cells)):
                return "a quotation mark is left open, so this row swallows those below it. Close it."
        return None

    def fault(self, row: Row) -> str | None:
        if self._is_left_out(row) is None:
            return (
                f"'{excerpt(_first(row)[1])}' makes this row look like a comment. If it is one, start its "
                f"{self.columns.key[0]} with '# ' too; if it is an entry, take the # away."
            )
        if row.raw and (shift := self._shift(row)):
            return shift
        if blank := [name for name, each in zip(self.columns.key, self._ids(row), strict=True) if not each]:
            return f"no {' or '.join(map(repr, blank))}. Fill it in, or start the row with # to leave it out."
        return None

    def _shift(self, row: Row) -> str | None:
        """A separator inside a value moves the later cells along, where they may pass for other values."""
        places, separator, width = self.frame.places, self.frame.grid.separator, len(self.frame.header.cells)
        surplus = [cell for cell in row.cells[width:] if cell]
        is_wide = bool(surplus) and not is_comment(surplus[0])
        if len(row.cells) > width:
            is_wide |= any(map(looks_like_number, row.cells[max(places.values()) + 1 :]))
        if separator == ",":
            for place in (places[name] for name in self.numeric):
                left, right = [*row.raw[place : place + 2], "", ""][:2]
                is_split = len(right) == 3 and right.isdecimal() and (is_wide or right[0] == "0")
                if is_split and re.fullmatch(r" ?\$?\d{1,3}", left):
                    return (
                        f"the comma splits {left},{right} into two cells. Write {left}{right}, or quote it."
                    )
        if is_wide:
            return (
                f"{len(row.cells)} cells under a header of {width}. "
                f"If a value has {separator!r} in it, put the value in double quotes."
            )
        return None


def _first(row: Row) -> tuple[int, Cell]:
    return next(((place, cell) for place, cell in enumerate(row.cells) if cell), (0, Cell()))


def _amount(cell: str) -> Decimal:
    return cell.number(largest=math.inf) if cell and isinstance(cell, NumberCell) else Decimal(0)
