"""What rules.toml holds, kept in sheets: `settings` by key, and a row for each event, effect and so on."""

from collections.abc import Iterator
from typing import NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.layout import is_comment
from odyssey_sim.inputs.rulebook import Rulebook
from odyssey_sim.inputs.shapes import entries_of, fields_of, kind_at
from odyssey_sim.inputs.sheets import Columns, Row, Sheet, Tab, is_notes, read_sheet
from odyssey_sim.inputs.text import excerpt

SETTINGS = "settings"


class Setting(NamedTuple):
    key: str
    value: str | dict[str, str]
    """Empty for an entry whose values are all as usual."""
    origin: str


def group_sheets(game: Rulebook) -> dict[str, str]:
    """By the sheet's name, the branch of the rules whose entries are its rows."""
    tables = {spec.name: spec.extras for spec in game.tables}
    groups = {extras: name for name, extras in tables.items() if extras}
    for name, field in fields_of(game.schema).items():
        is_open = entries_of(field.annotation, _NoNames()) is not None
        if is_open and name not in tables and fields_of(kind_at(game.schema, (name, ""))):
            groups[name] = name
    return groups


class _NoNames(dict[str, list[str]]):
    def __missing__(self, kind: str) -> list[str]:
        return []


def read_settings(tab: Tab, skipped: list[str]) -> Iterator[Setting]:
    sheet = read_sheet(tab, Columns(["key", "value"]))
    for row, key in _keyed_rows(tab, sheet, "key", skipped):
        if value := tab.value(row, sheet.places["value"]):
            yield Setting(key, value, tab.cell(row.number, sheet.places["value"]))
        else:
            skipped.append(f"{tab.place}, row {row.number}: '{excerpt(key)}', which has no value")


def read_group(tab: Tab, branch: str, skipped: list[str]) -> Iterator[Setting]:
    """Every column is a key, so that a misspelt one is a mistake."""
    sheet = read_sheet(tab, Columns(["id"]))
    headings = {
        place: "_".join(heading.split())
        for place, heading in enumerate(sheet.header.cells)
        if place != sheet.places["id"] and heading and not is_notes(heading)
    }
    for place in range(max(map(len, (row.cells for row in sheet.rows)), default=0)):
        if place not in (*headings, sheet.places["id"]) and any(row.at(place) for row in sheet.rows):
            skipped.append(f"{tab.place}: column {place + 1}, taken for notes")
    if twice := [name for name in headings.values() if list(headings.values()).count(name) > 1]:
        raise InputError(
            f"{tab.place}, row {sheet.header.number}: 2 columns are called '{twice[0]}'; keep one"
        )
    for row, key in _keyed_rows(tab, sheet, "id", skipped):
        yield Setting(f"{branch}.{key}", {}, tab.cell(row.number, sheet.places["id"]))
        for place, heading in headings.items():
            if value := tab.value(row, place):
                yield Setting(f"{branch}.{key}.{heading}", value, tab.cell(row.number, place))


def _keyed_rows(tab: Tab, sheet: Sheet, column: str, skipped: list[str]) -> Iterator[tuple[Row, str]]:
    first_rows: dict[str, int] = {}
    for row in sheet.rows:
        key, filled = tab.value(row, sheet.places[column]), list(filter(None, row.cells))
        if is_comment(filled[0]) or (len(filled) == 1 and (not key or " " in key)):
            skipped.append(f"{tab.place}, row {row.number}: '{excerpt(' '.join(filled))}'")
        elif not key:
            raise InputError(f"{tab.cell(row.number, sheet.places[column])}: no '{column}'. Fill it in.")
        elif (first := first_rows.setdefault(key.casefold(), row.number)) != row.number:
            raise InputError(
                f"{tab.place}, row {row.number}: {excerpt(key)} is already in row {first}; keep one"
            )
        else:
            yield row, key
