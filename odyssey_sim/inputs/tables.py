"""A CSV table as a branch of the rules tree."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from odyssey_sim.errors import InputError
from odyssey_sim.inputs.fields import Tree
from odyssey_sim.inputs.text import read_text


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
    entries: Tree
    rows: dict[str, int]
    """Each entry's row number, as a spreadsheet shows it."""
    problems: list[str]


def read_table(path: Path, spec: TableSpec, spread_columns: Sequence[str]) -> LoadedTable:
    header, *rows = list(csv.reader(io.StringIO(read_text(path)))) or [[]]
    if missing := [name for name in (*spec.key, *spec.columns, *spread_columns) if name not in header]:
        raise InputError(f"{path}, row 1: no column {', '.join(missing)}")
    table = LoadedTable({}, {}, [])
    for number, cells in enumerate(rows, start=2):
        row = dict(zip(header, cells, strict=False))
        key = "-".join(row.get(column, "") for column in spec.key)
        if key in table.entries:
            table.problems.append(f"{path}, row {number}: {key} is already in row {table.rows[key]}")
            continue
        table.entries[key], table.rows[key] = _filled(row, spec.columns), number
        if spec.spread:
            table.entries[key][spec.spread[0]] = _filled(row, spread_columns)
    return table


def _filled(row: Mapping[str, str], columns: Sequence[str]) -> Tree:
    return {column: row[column] for column in columns if row.get(column)}
