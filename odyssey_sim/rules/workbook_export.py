"""The whole rules as one workbook, with what a designer needs to edit them."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from openpyxl.comments import Comment
from openpyxl.worksheet.datavalidation import DataValidation

from odyssey_sim.core.spreadsheets import add_sheet, new_book
from odyssey_sim.core.trees import flatten
from odyssey_sim.formats.cells import column_letter
from odyssey_sim.rules.fields import FORMAT, Tree
from odyssey_sim.rules.flat_tables import as_cell, table_of
from odyssey_sim.rules.folders import group_sheets
from odyssey_sim.rules.listing import keys_of
from odyssey_sim.rules.player_counts import BY_PLAYERS
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.rules.shapes import entries_of, fields_of, holds, kind_at, range_at, words_at
from odyssey_sim.rules.sources import SETTINGS
from odyssey_sim.rules.tables import TableSpec

_CHOICES = "choices"
_LAST_ROW = 500  # of those that get drop-down lists


class RulesWorkbook:
    def __init__(self, ruleset: Ruleset) -> None:
        game = ruleset.game
        self._ruleset, self._schema, self.book = ruleset, game.schema, new_book()
        self._tree: Tree = self._ruleset.rules.model_dump()
        self._names = game.names(self._tree)
        self._guide: list[list[str]] = []
        self._choices: dict[tuple[str, ...], str] = {}
        groups, tables = group_sheets(game), {spec.name: spec for spec in game.tables}
        self._add_settings({*groups.values(), *tables})
        for spec in game.tables:
            self._add_table(spec)
        for title, branch in groups.items():
            self._add_group(title, branch, tables.get(branch))
        add_sheet(self.book, "guide", ["sheet", "column", "meaning", "range"], self._guide)
        lists = add_sheet(self.book, _CHOICES, list(self._choices.values()), [])
        for column, words in enumerate(self._choices, start=1):
            for row, word in enumerate(words, start=2):
                lists.cell(row, column, word)

    def _add_settings(self, elsewhere: set[str]) -> None:
        keys = [
            key
            for key in keys_of(self._ruleset)
            if key.key.partition(".")[0] not in elsewhere and key.value not in (None, [], "")
        ]
        rows: list[list[Any]] = [
            ["format", FORMAT, "of this workbook"],
            ["game", self._ruleset.game.id, "whose rules these are"],
        ]
        rows += [[key, as_cell(value), meaning, self._range(key)] for key, value, meaning in keys]
        sheet = add_sheet(self.book, SETTINGS, ["key", "value", "meaning", "range"], rows)
        for number, key in enumerate(keys, start=4):
            if not key.key.startswith(BY_PLAYERS):
                self._offer(sheet, f"B{number}", key.key.split("."))

    def _add_table(self, spec: TableSpec) -> None:
        paths, rows = table_of(self._ruleset, spec)
        sheet = self._add(spec.name, spec.name, spec.key, paths, rows)
        for place, column in enumerate(spec.key):
            if branch := spec.refers.get(column):
                _drop_down(sheet, _column(place), f"'{branch}'!$A$2:$A${_LAST_ROW}")

    def _add_group(self, title: str, branch: str, table: TableSpec | None) -> None:
        taken = {*table.columns, *table.optional, *(table.spread or ())[:1]} if table else set()
        unusual = self._ruleset.rules.model_dump(exclude_defaults=True).get(branch, {})
        entries = {key: flatten(entry) for key, entry in unusual.items()}
        paths = {name: name for name in self._columns(branch, entries) if name.partition(".")[0] not in taken}
        self._add(
            title, branch, ["id"], paths, [[key, *map(each.get, paths)] for key, each in entries.items()]
        )

    def _columns(self, branch: str, entries: Tree) -> Iterator[str]:
        """Every plain field, and of those that hold groups the keys in use."""
        for name in fields_of(kind_at(self._schema, (branch, ""))):
            if entries_of(kind_at(self._schema, (branch, "", name)), self._names) is None:
                yield name
            yield from _in_order(
                [[key for key in entry if key.startswith(f"{name}.")] for entry in entries.values()]
            )

    def _add(
        self, title: str, branch: str, key: Sequence[str], paths: dict[str, str], rows: list[Any]
    ) -> Any:
        sheet = add_sheet(self.book, title, [*key, *paths], [list(map(as_cell, row)) for row in rows])
        fields = fields_of(kind_at(self._schema, (branch, "")))
        for place, (heading, path) in enumerate(paths.items(), start=len(key)):
            meaning, span = fields[path.partition(".")[0]].description or "", self._range(f"{branch}..{path}")
            self._guide.append([title, heading, meaning, span])
            sheet.cell(1, place + 1).comment = Comment(f"{meaning}\n{span}".strip(), "", 110, 280)
            self._offer(sheet, _column(place), [branch, "", *path.split(".")])
        return sheet

    def _range(self, key: str) -> str:
        return str(range_at(self._schema, key) or "")

    def _offer(self, sheet: Any, cells: str, path: list[str]) -> None:
        kind = kind_at(self._schema, path)
        words = ("yes", "no") if holds(kind, bool) else tuple(words_at(self._schema, path, self._names))
        if words and not holds(kind, list):
            self._choices.setdefault(words, path[-1])
            letter = column_letter(list(self._choices).index(words))
            _drop_down(sheet, cells, f"{_CHOICES}!${letter}$2:${letter}${len(words) + 1}")


def _in_order(lists: list[list[str]]) -> list[str]:
    """One that keeps each list's own if it can, since the rules' digest goes by their order."""
    before: dict[str, list[str]] = {}
    for keys in lists:
        for place, key in enumerate(keys):
            before.setdefault(key, []).extend(keys[:place])
    try:
        return list(TopologicalSorter(before).static_order())
    except CycleError:
        return list(before)


def _drop_down(sheet: Any, cells: str, source: str) -> None:
    """It only offers: a designer may add a city, or a bank."""
    sheet.add_data_validation(DataValidation("list", formula1=source, allow_blank=True, sqref=cells))


def _column(place: int) -> str:
    return f"{column_letter(place)}2:{column_letter(place)}{_LAST_ROW}"
