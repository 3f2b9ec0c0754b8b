"""Finding the table in a sheet: its header, the place of each column, and the rows under it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.cells import MOST_ROWS, Cell, Grid, Row, Sheet
from odyssey_sim.formats.number_cells import looks_like_number

_NOTES = re.compile(r"#|.*(note|comment|remark|memo|todo)", re.IGNORECASE)
_MOST_TITLE_ROWS = 50
# Not any bracket: "miles (thousands)" must not pass for "miles".
_UNIT = re.compile(r"(?<=.)[(\[] ?([$€£x%]|usd|pts|points|miles|mi|vp|y/n|yes/no) ?[)\]]$")


@dataclass(frozen=True)
class Columns:
    """What a table is to hold."""

    key: Sequence[str]
    """Those that make a row's id."""
    needed: Sequence[str]
    optional: Sequence[str] = ()
    numeric: Collection[str] = ()
    families: Collection[str] = ()
    """With `rates` among them, any heading such as `rates.dining` is a column of numbers."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    notes: Collection[str] = ()
    """Headings that belong to the table, over cells that are only for people."""
    to_id: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """For the columns in which a name may stand for an id."""
    known: Collection[str] = ()
    """Ids, in lower case, that are never taken for a total or a remark."""

    def find(self, headings: Sequence[Cell]) -> dict[str, list[int]]:
        """The places of each that is there. Its own name comes before its others."""
        names = ["" if heading.fault else column_name(heading) for heading in headings]
        typed = ("_".join(heading.lower().split()) for heading in headings)
        members = [each for each in typed if "." in each and each.partition(".")[0] in self.families]
        every = list(dict.fromkeys([*self.needed, *self.key, *self.optional, *members]))

        def places(wanted: Collection[str]) -> list[int]:
            return [place for place, name in enumerate(names) if name in wanted]

        own = set(map(column_name, every))
        found = {
            column: places({column_name(column)})
            or places(set(map(column_name, self.aliases.get(column, ()))) - own)
            for column in every
        }
        return {column: at for column, at in found.items() if at}

    def are_notes(self, heading: Cell) -> bool:
        return not heading.fault and (bool(_NOTES.match(heading)) or heading.lower() in self.notes)


@dataclass(frozen=True)
class Frame:
    grid: Grid
    above: list[Row]
    header: Row
    places: dict[str, int]
    """Where each wanted column is."""
    rows: list[Row]


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    """`Sign-up Bonus ($)` and `signup_bonus` are the same column."""
    return re.sub(r"[\W_]", "", _UNIT.sub("", heading.casefold()))


def find_frame(sheet: Sheet, columns: Columns) -> Frame:
    """The header is the first row with every needed column, or else the row of words with the most."""
    best: tuple[int, Grid, list[Row], Row] | None = None
    for grid in sheet.grids():
        top = list(islice(grid.rows, _MOST_TITLE_ROWS + 1))
        for row in top:
            found = columns.find(row.cells).keys()
            if found >= set(columns.needed) and len(found) >= min(2, sum(map(bool, row.cells))):
                return _frame(sheet, columns, grid, top, row)
            score = 0 if any(map(looks_like_number, row.cells)) else len(found)
            if best is None or score > best[0]:
                best = score, grid, top, row
    if best is None or not best[0]:
        fault = (
            "no row names the columns"
            if best
            else f"this {'sheet' if sheet.is_in_workbook else 'file'} is empty"
        )
        header = ",".join(dict.fromkeys([*columns.key, *columns.needed]))
        raise InputError(f"{sheet.place}: {fault}. It needs the header {header}")
    return _frame(sheet, columns, *best[1:])


def _frame(sheet: Sheet, columns: Columns, grid: Grid, top: list[Row], header: Row) -> Frame:
    rows = [*top, *islice(grid.rows, MOST_ROWS)]
    if len(rows) > MOST_ROWS:
        raise InputError(f"{sheet.place}: this table is over the limit of {MOST_ROWS:,} filled rows")
    found = columns.find(header.cells)
    for column, own in found.items():
        if len(own) > 1:
            raise InputError(f"{sheet.at(header.number)}: {len(own)} columns are called '{column}'; keep one")
    at = rows.index(header)
    return Frame(grid, rows[:at], header, {column: own[0] for column, own in found.items()}, rows[at + 1 :])
