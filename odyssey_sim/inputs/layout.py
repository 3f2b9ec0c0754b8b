"""Telling a sheet's entries from what people put around them: comments, totals and footnotes."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from odyssey_sim.inputs.number_cells import Notation, NumberCell, looks_like_number
from odyssey_sim.inputs.sheets import Row, Sheet, column_name, is_notes
from odyssey_sim.inputs.text import excerpt

_COMMENT = re.compile(r"//|#(?!N/A|[A-Z/0]+[!?]|#+$)")  # but not #REF! or ####
_STRUCK_OUT = re.compile(r"//|#[#\s]|#$")
_NUMBERED = re.compile(r"#\d+")
_TOTAL = re.compile(
    r"(\w+ )?((sub|grand)?-?totals?|totale|totaal|sum|summe|somme|suma|gesamt|average|avg|mean|count)\b.*",
    re.IGNORECASE,
)


def is_comment(cell: str) -> bool:
    return bool(_COMMENT.match(cell))


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    key: Sequence[str]
    numeric: Sequence[str]
    to_id: Mapping[str, Callable[[str], str]]
    """For the columns in which a name may stand for an id."""

    def _written(self, cells: Sequence[str]) -> dict[str, str]:
        return {name: cells[place] if place < len(cells) else "" for name, place in self.sheet.places.items()}

    def named(self, cells: Sequence[str]) -> dict[str, str]:
        named = self._written(cells)
        for name in self.key:
            if _NUMBERED.fullmatch(named[name]) and self.sheet.places[name] in self._numbering:
                named[name] = named[name][1:]
        return named | {name: read(named[name]) for name, read in self.to_id.items() if name in named}

    @cached_property
    def _live_rows(self) -> list[Row]:
        """Those with a figure, that are neither struck out nor a total."""
        return [
            row
            for row in self.sheet.rows
            if self._has_number(self._written(row.cells))
            and not (_STRUCK_OUT.match(_first(row)[1]) or any(map(_TOTAL.fullmatch, row.cells[:2])))
        ]

    @cached_property
    def _numbering(self) -> set[int]:
        """The columns that run #1, #2 and so on, in which # is no comment."""
        return {
            place
            for place in range(len(self.sheet.header.cells))
            if any(cells := [row.at(place) for row in self._live_rows])
            and all(map(_NUMBERED.fullmatch, filter(None, cells)))
        }

    def _is_left_out(self, row: Row) -> bool | None:
        """By a # at its start. None if that could mean either thing."""
        place, first = _first(row)
        if not is_comment(first) or (place in self._numbering and _NUMBERED.fullmatch(first)):
            return False
        bare = self.named([*row.cells[:place], first.lstrip("#/ "), *row.cells[place + 1 :]])
        if not (self._has_id(bare) and self._has_number(bare)):
            return True
        if place not in self.sheet.places.values():
            is_note = is_notes(self.sheet.header.at(place)) and not _STRUCK_OUT.match(first)
            return False if is_note else None
        if _STRUCK_OUT.match(first):
            return True
        is_id = any(place == self.sheet.places[name] for name in self.key) and place != self.sheet.places.get(
            "name"
        )
        are_all_marked = all(is_comment(_first(each)[1]) for each in self._live_rows)
        return None if not is_id or _NUMBERED.fullmatch(first) or are_all_marked else True

    def values(self, rows: Sequence[Row]) -> list[dict[str, str]]:
        named = [self.named(row.cells) for row in rows]
        notation = Notation(
            {name: [each[name] for each in named] for name in self.numeric}, self.sheet.separator
        )
        for each in named:
            for name in self.numeric:
                if not each[name].isdecimal():
                    each[name] = NumberCell.of(each[name], name, notation)
        return named

    def _has_id(self, named: dict[str, str]) -> bool:
        return all(re.fullmatch(r"\w[\w-]*", named[name]) for name in self.key)

    def _has_number(self, named: dict[str, str]) -> bool:
        return any(looks_like_number(named[name]) for name in self.numeric)

    def is_complete(self, row: Row) -> bool:
        named = self.named(row.cells)
        return self._has_id(named) and self._has_number(named) and not self.is_furniture(row)

    def is_furniture(self, row: Row) -> bool:
        """A comment, a total, the header again, or a row with notes alone."""
        named, headings = self._written(row.cells), self._written(self.sheet.header.cells)
        if all(column_name(cell) == column_name(headings[name]) for name, cell in named.items()):
            return True
        if is_comment(_first(row)[1]):
            return bool(self._is_left_out(row))
        if not any(named.values()):
            return True
        if not (labels := list(filter(_TOTAL.fullmatch, row.cells))):
            return False
        if self._has_id(self.named(row.cells)) and not any(named[name] in labels for name in self.key):
            return False
        # A card may be called Total, but then it has a bank too.
        others = (cell for cell in named.values() if cell not in labels and not looks_like_number(cell))
        return not any(map(str.isalpha, "".join(others)))

    def is_sum(self, row: Row, above: Sequence[Row]) -> bool:
        """A total without a label: nothing but numbers, each the sum of its column."""
        filled = [name for name, cell in self.named(row.cells).items() if cell]
        if len(above) < 2 or not set(filled) <= set(self.numeric):
            return False
        *terms, total = self.values([*above, row])
        try:
            return all(sum(_amount(term[name]) for term in terms) == _amount(total[name]) for name in filled)
        except ValueError:
            return False

    def is_remark(self, row: Row) -> bool:
        """Words with neither an id nor a number, such as a footnote or a row of units."""
        named = self.named(row.cells)
        if sum(map(bool, row.cells)) == 1:
            return not any(map(looks_like_number, row.cells))
        if self._has_id(named) or self._has_number(named):
            return False
        ids = [named[name] for name in self.key]
        return not any(ids) or any(" " in cell or cell.endswith(":") for cell in ids)

    def open_quote(self, row: Row) -> str | None:
        swallowed = (line for cell in row.raw if "\n" in cell for line in cell.split("\n")[1:])
        for line in swallowed:
            cells = [cell.strip(' "') for cell in line.split(self.sheet.separator)]
            if self.is_complete(Row(row.number, cells, cells)):
                return "a quotation mark is left open, so this row swallows those below it. Close it."
        return None

    def fault(self, row: Row) -> str | None:
        if self._is_left_out(row) is None:
            return (
                f"'{excerpt(_first(row)[1])}' makes this row look like a comment. If it is one, start its "
                f"{self.key[0]} with '# ' too; if it is an entry, take the # away."
            )
        if shift := self._shift(row):
            return shift
        named = self.named(row.cells)
        if blank := [name for name in self.key if not named[name]]:
            return f"no {' or '.join(map(repr, blank))}. Fill it in, or start the row with # to leave it out."
        return None

    def _shift(self, row: Row) -> str | None:
        """A separator inside a value moves the later cells along, where they may pass for other values."""
        sheet, width = self.sheet, len(self.sheet.header.cells)
        surplus = [cell for cell in row.cells[width:] if cell]
        is_wide = bool(surplus) and not _COMMENT.match(surplus[0])
        if len(row.cells) > width:
            is_wide |= any(map(looks_like_number, row.cells[max(sheet.places.values()) + 1 :]))
        if sheet.separator == ",":
            for place in (sheet.places[name] for name in self.numeric):
                left, right = [*row.raw[place : place + 2], "", ""][:2]
                is_split = len(right) == 3 and right.isdecimal() and (is_wide or right[0] == "0")
                if is_split and re.fullmatch(r" ?\$?\d{1,3}", left):
                    return (
                        f"the comma splits {left},{right} into two cells. Write {left}{right}, or quote it."
                    )
        if is_wide:
            return (
                f"{len(row.cells)} cells under a header of {width}. "
                f"If a value has {sheet.separator!r} in it, put the value in double quotes."
            )
        return None


def _first(row: Row) -> tuple[int, str]:
    return next(((place, cell) for place, cell in enumerate(row.cells) if cell), (0, ""))


def _amount(cell: str) -> Decimal:
    return cell.number(largest=math.inf) if cell and isinstance(cell, NumberCell) else Decimal(cell or 0)
