"""Finding the table in a saved spreadsheet: its separator, its header and the rows under it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.text import excerpt, one_line, read_text

MOST_MEGABYTES = 20  # room for the million empty rows that a formatted column leaves
MOST_ROWS = 2000
_MOST_TITLE_ROWS = 50
_SEPARATORS = ",;\t|"
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([=+@-].*)""")
# Not any bracket: "miles (thousands)" must not pass for "miles".
_UNIT = re.compile(r"(?<=.)[(\[] ?([$€£x%]|usd|pts|points|miles|mi|vp|y/n|yes/no) ?[)\]]$")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    raw: list[str]


@dataclass(frozen=True)
class Sheet:
    separator: str
    above: list[Row]
    header: Row
    places: dict[str, int]
    """Where each wanted column is."""
    rows: list[Row]


def read_sheet(path: Path, columns: Sequence[str]) -> Sheet:
    text = read_text(path, MOST_MEGABYTES)
    try:
        return _find_table(path, text, columns)
    except csv.Error:
        raise InputError(f"{path}: a cell runs on and on; look for a quotation mark left open") from None


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    """`Sign-up Bonus ($)` and `signup_bonus` are the same column."""
    return re.sub(r"[\W_]", "", _UNIT.sub("", heading.casefold()))


def _find_table(path: Path, text: str, columns: Sequence[str]) -> Sheet:
    wanted = set(map(column_name, columns))
    best: tuple[int, Row, str, str] | None = None
    for source, separator in _readings(text):
        for row in islice(_rows(source, separator), _MOST_TITLE_ROWS + 1):
            found = len(wanted.intersection(map(column_name, row.cells)))
            if best is None or found > best[0]:
                best = found, row, source, separator
            if found == len(wanted):
                return _sheet(path, columns, row, source, separator)
    if best is None or best[0] == 0:
        fault = "this file is empty" if best is None else "no row names the columns"
        raise InputError(f"{path}: {fault}. It needs the header {','.join(columns)}")
    return _sheet(path, columns, *best[1:])


def _readings(text: str) -> Iterator[tuple[str, str]]:
    stated = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separators = [*(stated.groups() if stated else ()), *_SEPARATORS]
    start = text[:100_000]
    yield from ((text, separator) for separator in separators if separator in start and separator != '"')
    # A spreadsheet that expects the other separator puts each line into one cell, and saves it so.
    for outer in ";,":
        lines = "\n".join(row.raw[0] for row in islice(_rows(text, outer), MOST_ROWS + 1))
        yield from ((lines, separator) for separator in _SEPARATORS)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those with a letter or a digit in them."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    for number, raw in enumerate(reader, start=1):
        if any(raw) and any(map(str.isalnum, "".join(raw))):
            yield Row(number, [_clean(cell) for cell in raw], raw)


def _clean(cell: str) -> str:
    if cell.isalnum() and cell.isascii():
        return cell
    text = one_line(cell).translate(_FULL_WIDTH)
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return (kept[1] or kept[2] or "").strip() if kept else text


def _sheet(path: Path, columns: Sequence[str], header: Row, text: str, separator: str) -> Sheet:
    rows = list(islice(_rows(text, separator), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path}: this file is over the limit of {MOST_ROWS:,} filled rows")
    names = [column_name(cell) for cell in header.cells]
    known = set(map(column_name, columns))
    spare = {name: cell for name, cell in zip(names, header.cells, strict=True) if name and name not in known}
    faults = []
    for column in columns:
        if (count := names.count(column_name(column))) > 1:
            faults.append(f"{count} columns are called '{column}'; keep one")
        elif count == 0:
            close = get_close_matches(column_name(column), spare, n=1, cutoff=0.5)
            advice = f"Is it '{excerpt(spare[close[0]])}'? Rename that." if close else "Add it."
            faults.append(f"no column '{column}'. {advice}")
    if faults:
        raise InputError("\n".join(f"{path}, row {header.number}: {fault}" for fault in faults))
    place = rows.index(header)
    places = {column: names.index(column_name(column)) for column in columns}
    return Sheet(separator, rows[:place], header, places, rows[place + 1 :])
