"""A CSV table as a branch of the rules tree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from odyssey_sim.inputs.fields import Tree
from odyssey_sim.inputs.layout import Layout
from odyssey_sim.inputs.mistakes import Mistake
from odyssey_sim.inputs.sheets import Row, Sheet, read_sheet
from odyssey_sim.inputs.text import excerpt

_NOTES = re.compile(r"note|comment|remark|memo|todo", re.IGNORECASE)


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
    mistakes: list[Mistake] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_table(path: Path, spec: TableSpec, spread_columns: Sequence[str]) -> LoadedTable:
    """Raises InputError if the file holds no such table; faults in single rows are returned."""
    sheet = read_sheet(path, list(dict.fromkeys([*spec.key, *spec.columns, *spread_columns])))
    layout = Layout(sheet, spec.key, [*spec.numeric, *spread_columns])
    table = LoadedTable()

    def note(row: Row, message: str) -> None:
        table.mistakes.append(Mistake(str(path), row.number, f"{path}, row {row.number}: {message}"))

    for row in filter(layout.is_complete, sheet.above):
        note(row, "this entry is above the header; move it below")
    rows: list[Row] = []
    remarks = []
    for row in sheet.rows:
        if fault := layout.open_quote(row):
            note(row, fault)
        elif layout.is_furniture(row) or layout.is_sum(row, rows):
            continue
        elif layout.is_remark(row):
            remarks.append(row)
        elif fault := layout.fault(row):
            note(row, fault)
        else:
            rows.append(row)
    table.warnings = [f"{path}, {warning}" for warning in _ignored(sheet, rows, remarks)]

    first_rows: dict[str, int] = {}
    for row, values in zip(rows, layout.values(rows), strict=True):
        key = "-".join(values[column] for column in spec.key)
        if (first := first_rows.setdefault(key.casefold(), row.number)) != row.number:
            note(row, f"duplicate: {excerpt(key)} is already in row {first}. Keep one of them.")
            continue
        table.rows[key] = row.number
        table.entries[key] = {column: values[column] for column in spec.columns if values[column]}
        if spec.spread:
            table.entries[key][spec.spread[0]] = {
                name: values[name] for name in spread_columns if values[name]
            }
    return table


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
