"""A file's or a sheet's table as a branch of the rules tree."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from odyssey_sim.inputs.fields import LONGEST_ID, Tree
from odyssey_sim.inputs.layout import Layout, is_comment
from odyssey_sim.inputs.mistakes import Mistake
from odyssey_sim.inputs.sheets import Columns, Row, Sheet, Tab, column_letter, is_notes, read_sheet
from odyssey_sim.inputs.text import excerpt

COPIES = ("qty", "quantity", "count", "# in deck", "number in deck", "# of copies", "number of copies")
"""Other names for a deck's column `copies`."""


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
    optional: Sequence[str] = ()
    """Columns that an export shows, and a table may lack."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other headings for a column."""
    refers: Mapping[str, str] = field(default_factory=dict)
    """By column, the branch whose ids it holds. Their names will do as well."""
    is_deck: bool = False
    """Without a column of ids, its names give them."""
    gathers: str = ""
    """A list, which rows that are otherwise alike add to."""
    extras: str = ""
    """The sheet of a workbook that holds its entries' other keys."""


@dataclass
class LoadedTable:
    entries: Tree = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    """Each entry's row number, as a spreadsheet shows it."""
    mistakes: list[Mistake] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    letters: dict[str, str] = field(default_factory=dict)


def read_table(
    tab: Tab, spec: TableSpec, spread: Sequence[str], fields: Mapping[str, bool], known: Tree
) -> LoadedTable:
    """Raises InputError if there is no such table; faults in single rows are returned.

    `fields` are all that an entry may have, each with whether it is a number. `known` is the rules so far.
    """
    needed = [name for name in (*spec.key, *spec.columns, *spread) if not (spec.is_deck and name in spec.key)]
    sheet = read_sheet(tab, Columns(list(dict.fromkeys(needed)), [*spec.key, *fields], spec.aliases))
    to_id = {column: _by_name(known.get(branch)) for column, branch in spec.refers.items()}
    if spec.key[0] not in sheet.places:
        sheet = replace(sheet, places={spec.key[0]: sheet.places["name"], **sheet.places})
        to_id[spec.key[0]] = _id_from_name
    own = [name for name in sheet.places if name in spec.columns or name not in (*spec.key, *spread)]
    numeric = [name for name in own if name in spec.numeric or (name not in spec.columns and fields[name])]
    layout, table = Layout(sheet, spec.key, [*numeric, *spread], to_id), LoadedTable()
    if tab.is_sheet:
        table.letters = {name: column_letter(place) for name, place in sheet.places.items()}
        table.letters[""] = table.letters[spec.key[0]]
    rows = _entry_rows(tab, layout, table)
    firsts: dict[str, str] = {}
    for row, values in zip(rows, layout.values(rows), strict=True):
        ends = [values[column] for column in spec.key]
        key, entry = "-".join(ends), Tree()
        for column in filter(values.get, own):
            *groups, last = column.split(".")
            branch = entry
            for group in groups:
                branch = branch.setdefault(group, {})
            branch[last] = values[column]
        if spec.spread:
            entry[spec.spread[0]] = {name: values[name] for name in spread if values[name]}
        first = firsts.get(key.casefold())
        twin = first or firsts.get("-".join(reversed(ends)).casefold())
        if spec.gathers and twin and _gathered(table.entries[twin], entry, spec.gathers):
            continue
        if first:
            advice = f"All its {spec.gathers} share its figures" if spec.gathers else "Keep one of them"
            _note(
                table, tab, row, f"duplicate: {excerpt(key)} is already in row {table.rows[first]}. {advice}."
            )
        else:
            firsts[key.casefold()], table.rows[key], table.entries[key] = key, row.number, entry
    return table


def _note(table: LoadedTable, tab: Tab, row: Row, message: str) -> None:
    table.mistakes.append(Mistake(tab.place, row.number, f"{tab.place}, row {row.number}: {message}"))


def _entry_rows(tab: Tab, layout: Layout, table: LoadedTable) -> list[Row]:
    sheet, skipped = layout.sheet, list(layout.sheet.above)
    for row in filter(layout.is_complete, sheet.above):
        _note(table, tab, row, "this entry is above the header; move it below")
    rows: list[Row] = []
    remarks = []
    for row in sheet.rows:
        if fault := layout.open_quote(row):
            _note(table, tab, row, fault)
        elif layout.is_furniture(row) or layout.is_sum(row, rows):
            skipped.append(row)
        elif layout.is_remark(row):
            remarks.append(row)
        elif fault := layout.fault(row):
            _note(table, tab, row, fault)
        else:
            rows.append(row)
    for row in rows:
        for place in sheet.places.values():
            tab.value(row, place)
    spare = dict(_spare_columns(sheet, rows))
    table.warnings = [f"{tab.place}, {warning}" for warning in _ignored(sheet, spare, remarks)]
    table.skipped = [f"{tab.place}: column {name}" for name in spare] + [
        f"{tab.place}, row {row.number}: '{_words(row)}'" for row in sorted([*skipped, *remarks])
    ]
    return rows


def _by_name(branch: object) -> Callable[[str], str]:
    """An id comes first, and a name that two share stands for neither."""
    entries = branch if isinstance(branch, dict) else {}
    names = [
        str(each.get("name", "")).casefold() if isinstance(each, dict) else "" for each in entries.values()
    ]
    taken = {"", *map(str.casefold, entries)}
    ids = {name: key for name, key in zip(names, entries, strict=True) if names.count(name) == 1}
    return lambda cell: cell if cell.casefold() in taken else ids.get(cell.casefold(), cell)


def _id_from_name(name: str) -> str:
    return name if is_comment(name) else re.sub(r"\W+", "_", name.lower()).strip("_")[:LONGEST_ID]


def _gathered(entry: Tree, other: Tree, column: str) -> bool:
    """Adds the other's list to the entry's, if that is all that they differ in."""
    if entry | {column: ""} != other | {column: ""} or entry.get(column) in (
        None,
        other.get(column, entry.get(column)),
    ):
        return False
    entry[column] = f"{entry[column]} {other[column]}"
    return True


def _spare_columns(sheet: Sheet, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """What to call each, and its heading."""
    for place, heading in enumerate(sheet.header.cells):
        if place not in sheet.places.values() and any(row.at(place) for row in rows):
            yield f"'{excerpt(heading)}'" if heading else f"{place + 1}, which has no heading,", heading


def _words(row: Row) -> str:
    return excerpt(" ".join(filter(None, row.cells)))


def _ignored(sheet: Sheet, spare: Mapping[str, str], remarks: Sequence[Row]) -> Iterator[str]:
    for name, heading in spare.items():
        if not is_notes(heading):
            yield f"row {sheet.header.number}: column {name} is ignored. If it holds notes, call it 'notes'."
    if remarks:
        more = f", like {len(remarks) - 1} more below it" if len(remarks) > 1 else ""
        words = _words(remarks[0])
        yield f"row {remarks[0].number}: '{words}' is no entry and is ignored{more}. Start a comment with #."
