"""Finding the table in a saved spreadsheet: its separator, its header and the rows under it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.text import excerpt, one_line

MOST_MEGABYTES = 20  # room for the million empty rows that a formatted column leaves
MOST_ROWS = 2000
UNSAVED = "=unsaved formula"
_NOTES = re.compile(r"#|.*(note|comment|remark|memo|todo)", re.IGNORECASE)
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

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Tab(NamedTuple):
    """A file, or a sheet of a workbook."""

    place: str
    text: str
    is_sheet: bool = False

    def cell(self, row: int, place: int) -> str:
        return f"{self.place}, {f'cell {column_letter(place)}' if self.is_sheet else 'row '}{row}"

    def value(self, row: Row, place: int) -> str:
        if (text := row.at(place)) == UNSAVED:
            raise InputError(
                f"{self.cell(row.number, place)}: this formula has no saved value. "
                "Open the workbook in a spreadsheet, and save it again."
            )
        return text


class Columns(NamedTuple):
    needed: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, Sequence[str]] = {}

    def find(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """The places of each. Its own name comes before its others."""
        names, every = list(map(column_name, headings)), list(dict.fromkeys([*self.needed, *self.optional]))

        def places(wanted: Collection[str]) -> list[int]:
            return [place for place, name in enumerate(names) if name in wanted]

        own = set(map(column_name, every))
        return {
            column: places({column_name(column)})
            or places(set(map(column_name, self.aliases.get(column, ()))) - own)
            for column in every
        }


@dataclass(frozen=True)
class Sheet:
    separator: str
    above: list[Row]
    header: Row
    places: dict[str, int]
    """Where each wanted column is."""
    rows: list[Row]


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def is_notes(heading: str) -> bool:
    return bool(_NOTES.match(heading))


def read_sheet(tab: Tab, columns: Columns) -> Sheet:
    try:
        return _find_table(tab, columns)
    except csv.Error:
        raise InputError(f"{tab.place}: a cell runs on and on; look for a quotation mark left open") from None


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    """`Sign-up Bonus ($)` and `signup_bonus` are the same column."""
    return re.sub(r"[\W_]", "", _UNIT.sub("", heading.casefold()))


def _find_table(tab: Tab, columns: Columns) -> Sheet:
    path, wanted = tab.place, set(columns.needed)
    best: tuple[int, Row, str, str] | None = None
    for source, separator in [(tab.text, "\t")] if tab.is_sheet else _readings(tab.text):
        for row in islice(_rows(source, separator), _MOST_TITLE_ROWS + 1):
            found = sum(bool(places) for name, places in columns.find(row.cells).items() if name in wanted)
            if best is None or found > best[0]:
                best = found, row, source, separator
            if found == len(wanted):
                return _sheet(path, columns, row, source, separator)
    if best is None or best[0] == 0:
        fault = (
            f"this {'sheet' if tab.is_sheet else 'file'} is empty"
            if best is None
            else "no row names the columns"
        )
        raise InputError(f"{path}: {fault}. It needs the header {','.join(columns.needed)}")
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


def _sheet(path: str, columns: Columns, header: Row, text: str, separator: str) -> Sheet:
    rows = list(islice(_rows(text, separator), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path}: this file is over the limit of {MOST_ROWS:,} filled rows")
    found = columns.find(header.cells)
    places = {column: own[0] for column, own in found.items() if own}
    spare = {column_name(cell): cell for at, cell in enumerate(header.cells) if at not in places.values()}
    faults = []
    for column, own in found.items():
        if len(own) > 1:
            faults.append(f"{len(own)} columns are called '{column}'; keep one")
        elif not own and column in columns.needed:
            close = get_close_matches(column_name(column), spare, n=1, cutoff=0.5)
            advice = f"Is it '{excerpt(spare[close[0]])}'? Rename that." if close else "Add it."
            faults.append(f"no column '{column}'. {advice}")
    if faults:
        raise InputError("\n".join(f"{path}, row {header.number}: {fault}" for fault in faults))
    place = rows.index(header)
    return Sheet(separator, rows[:place], header, places, rows[place + 1 :])
