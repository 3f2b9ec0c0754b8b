"""A CSV table as a branch of the rules tree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from odyssey_sim.inputs.fields import Tree
from odyssey_sim.inputs.number_cells import Notation, NumberCell, looks_like_number
from odyssey_sim.inputs.sheets import Row, Sheet, column_name, read_sheet
from odyssey_sim.inputs.text import excerpt

_NOTES = re.compile(r"note|comment|remark|memo|todo", re.IGNORECASE)
_COMMENT = re.compile(r"//|#(?!N/A|[A-Z/0]+[!?]|#+$)")  # but not #REF! or ####
_TOTAL = re.compile(
    r"(\w+ )?((sub|grand)?-?totals?|totale|totaal|sum|summe|somme|suma|gesamt|average|avg|mean|count)\b.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TableSpec:
    name: str
    """The branch of the rules, and the file's name without `.csv`."""
    key: Sequence[str]
    """The columns that make a row's id, joined by hyphens."""
    columns: Sequence[str]
    numeric: Sequence[str] = ()
    """Those of `columns` that hold numbers."""
    spread: tuple[str, str] | None = None
    """(field, list in rules.toml): a numeric column for each name in the list, gathered under the field."""


@dataclass
class LoadedTable:
    entries: Tree = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    """Each entry's row number, as a spreadsheet shows it."""
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_table(path: Path, spec: TableSpec, spread_columns: Sequence[str]) -> LoadedTable:
    """Raises InputError if the file holds no such table; faults in single rows are returned."""
    sheet = read_sheet(path, list(dict.fromkeys([*spec.key, *spec.columns, *spread_columns])))
    layout = _Layout(sheet, spec.key, [*spec.numeric, *spread_columns])
    table = LoadedTable()
    for row in filter(layout.is_complete, sheet.above):
        table.problems.append(f"{path}, row {row.number}: this entry is above the header; move it below")
    rows, remarks = [], []
    for row in sheet.rows:
        if fault := layout.open_quote(row):
            table.problems.append(f"{path}, row {row.number}: {fault}")
        elif layout.is_furniture(row):
            continue
        elif layout.is_remark(row):
            remarks.append(row)
        elif fault := layout.fault(row):
            table.problems.append(f"{path}, row {row.number}: {fault}")
        else:
            rows.append(row)
    table.warnings = [f"{path}, {warning}" for warning in _ignored(sheet, rows, remarks)]

    first_rows: dict[str, int] = {}
    for row, values in zip(rows, layout.values(rows), strict=True):
        key = "-".join(values[column] for column in spec.key)
        if (first := first_rows.setdefault(key.casefold(), row.number)) != row.number:
            message = f"duplicate: {excerpt(key)} is already in row {first}. Keep one of them."
            table.problems.append(f"{path}, row {row.number}: {message}")
            continue
        table.rows[key] = row.number
        table.entries[key] = {column: values[column] for column in spec.columns if values[column]}
        if spec.spread:
            table.entries[key][spec.spread[0]] = {
                name: values[name] for name in spread_columns if values[name]
            }
    return table


@dataclass(frozen=True)
class _Layout:
    """Tells a sheet's entries from what people put around them."""

    sheet: Sheet
    key: Sequence[str]
    numeric: Sequence[str]

    def named(self, cells: Sequence[str]) -> dict[str, str]:
        return {name: cells[place] if place < len(cells) else "" for name, place in self.sheet.places.items()}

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
        named = self.named(row.cells)
        if all(column_name(cell) == column_name(name) for name, cell in named.items()):
            return True
        first = next(filter(None, row.cells), "")
        if _COMMENT.match(first):
            return not self._has_id(named)
        if not any(named.values()):
            return True
        if not (labels := list(filter(_TOTAL.fullmatch, row.cells))):
            return False
        # A card may be called Total, but then it has a bank too.
        others = (cell for cell in named.values() if cell not in labels and not looks_like_number(cell))
        return not any(map(str.isalpha, "".join(others)))

    def is_remark(self, row: Row) -> bool:
        """Words with neither an id nor a number, such as a footnote or a row of units."""
        named = self.named(row.cells)
        if self._has_id(named) or (self._has_number(named) and sum(map(bool, row.cells)) > 1):
            return False
        ids = [named[name] for name in self.key]
        is_heading = sum(map(bool, row.cells)) == 1
        return is_heading or not any(ids) or any(" " in cell or cell.endswith(":") for cell in ids)

    def open_quote(self, row: Row) -> str | None:
        swallowed = (line for cell in row.raw if "\n" in cell for line in cell.split("\n")[1:])
        for line in swallowed:
            cells = [cell.strip(' "') for cell in line.split(self.sheet.separator)]
            if self.is_complete(Row(row.number, cells, cells)):
                return "a quotation mark is left open, so this row swallows those below it. Close it."
        return None

    def fault(self, row: Row) -> str | None:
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


def _ignored(sheet: Sheet, rows: Sequence[Row], remarks: Sequence[Row]) -> Iterator[str]:
    used = set(sheet.places.values())
    for place, heading in enumerate(sheet.header.cells):
        if place in used or _NOTES.search(heading) or heading.startswith("#"):
            continue
        if any(place < len(row.cells) and row.cells[place] for row in rows):
            name = f"'{excerpt(heading)}'" if heading else f"{place + 1}, which has no heading,"
            yield f"row {sheet.header.number}: column {name} is ignored. If it holds notes, call it 'notes'."
    if remarks:
        words = excerpt(" ".join(remarks[0].cells))
        more = f", like {len(remarks) - 1} more below it" if len(remarks) > 1 else ""
        yield f"row {remarks[0].number}: '{words}' is no entry and is ignored{more}. Start a comment with #."
