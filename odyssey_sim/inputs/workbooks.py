"""The sheets of an .xlsx or .ods file, each as the text that a spreadsheet would save for it."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.sheets import MOST_MEGABYTES, UNSAVED, Tab
from odyssey_sim.inputs.text import excerpt

SUFFIXES = (".xlsx", ".xlsm", ".ods")
_PERCENT = "%"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"

Marks = Iterator[tuple[int, int, str]]
"""What a cell's value does not tell, by row and column from 0: a percentage, an error, or UNSAVED."""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.is_dir()


class Book:
    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineWorkbook

        self._path = path
        try:
            if path.stat().st_size > MOST_MEGABYTES * 2**20:
                raise InputError(f"{path}: this file is over the limit of {MOST_MEGABYTES} MB")
            self._content = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: cannot read this workbook ({error.strerror})") from None
        try:
            self._values = CalamineWorkbook.from_filelike(io.BytesIO(self._content))
        except Exception as error:
            raise self._unreadable(error) from None
        self.names: list[str] = self._values.sheet_names

    def tab(self, name: str) -> Tab:
        is_ods = self._path.suffix.lower() == ".ods"
        try:
            sheet = self._values.get_sheet_by_name(name, load_merged_cells=not is_ods)
            values = sheet.to_python(skip_empty_area=False)
            marks = list(self._ods_marks(name) if is_ods else self._marks(name))
            merges = list(self._ods_merges(name)) if is_ods else sheet.merged_cell_ranges
        except Exception as error:  # a damaged archive fails in many ways
            raise self._unreadable(error) from None
        rows = [list(map(_as_text, row)) for row in values]
        for row, column, mark in marks:
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = _as_text(float(rows[row][column]) * 100) + mark if mark == _PERCENT else mark
        for (top, left), (bottom, right) in merges:
            for each in rows[top + 1 : bottom + 1] if left == right else ():  # one value for several rows
                each[left : left + 1] = rows[top][left : left + 1]
        width, text = max(map(len, rows), default=0), io.StringIO()
        csv.writer(text, delimiter="\t").writerows(row + [""] * (width - len(row)) for row in rows)
        return Tab(f"{self._path}, sheet {name}", text.getvalue(), is_sheet=True)

    def _unreadable(self, error: Exception) -> InputError:
        return InputError(
            f"{self._path}: this is not a workbook, or it is damaged or locked ({excerpt(error)})"
        )

    @cached_property
    def _styled(self) -> list[Any]:
        """With formulas, and with their saved values."""
        from openpyxl import load_workbook

        with warnings.catch_warnings(action="ignore"):  # of features that it would not save again
            return [
                load_workbook(io.BytesIO(self._content), read_only=True, data_only=each)
                for each in (False, True)
            ]

    def _marks(self, name: str) -> Marks:
        sheets = [book[name] for book in self._styled]
        for sheet in sheets:
            sheet.reset_dimensions()
        with warnings.catch_warnings(action="ignore"):
            pairs = [pair for rows in zip(*sheets, strict=True) for pair in zip(*rows, strict=True)]
        for written, saved in pairs:
            if written.data_type == "f" and saved.value is None and saved.data_type == "n":
                yield written.row - 1, written.column - 1, UNSAVED
            elif saved.data_type == "e":
                yield saved.row - 1, saved.column - 1, str(saved.value)
            elif type(saved.value) in (int, float) and _multiplies_by_100(saved.number_format):
                yield saved.row - 1, saved.column - 1, _PERCENT

    @cached_property
    def _ods_tables(self) -> dict[str | None, ElementTree.Element]:
        with zipfile.ZipFile(io.BytesIO(self._content)) as archive:
            root = ElementTree.fromstring(archive.read("content.xml"))
        return {table.get(f"{_TABLE}name"): table for table in root.iter(f"{_TABLE}table")}

    def _ods_cells(self, name: str) -> Iterator[tuple[range, range, ElementTree.Element]]:
        """Each with the rows and columns over which it repeats."""
        for rows, line in _spans(self._ods_tables[name].iter(f"{_TABLE}table-row"), "rows"):
            for columns, cell in _spans(iter(line), "columns"):
                yield rows, columns, cell

    def _ods_marks(self, name: str) -> Marks:
        for rows, columns, cell in self._ods_cells(name):
            if cell.get(_VALUE_TYPE) == "percentage":
                mark = _PERCENT
            elif "error" in cell.attrib.values():
                mark = "#VALUE!"
            elif cell.get(f"{_TABLE}formula") and not cell.get(_VALUE_TYPE) and not len(cell):
                mark = UNSAVED
            else:
                continue
            yield from ((row, column, mark) for row in rows for column in columns)

    def _ods_merges(self, name: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        """The first and last cell of each, as calamine gives them for the other formats."""
        for rows, columns, cell in self._ods_cells(name):
            down, across = (
                int(cell.get(f"{_TABLE}number-{kind}-spanned", 1)) - 1 for kind in ("rows", "columns")
            )
            if down:
                yield (rows.start, columns.start), (rows.start + down, columns.start + across)


def _spans(elements: Iterator[ElementTree.Element], kind: str) -> Iterator[tuple[range, ElementTree.Element]]:
    span = range(0)
    for element in elements:
        span = range(span.stop, span.stop + int(element.get(f"{_TABLE}number-{kind}-repeated", 1)))
        yield span, element


def _multiplies_by_100(number_format: str) -> bool:
    """A sign in quotes, or after a backslash, is only printed."""
    return "%" in "".join(number_format.replace("\\%", "").split('"')[::2])


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.15g}"
    return text + "0" * (text[-4:-3] == ".")  # 1.125 would read two ways, and this cell does not
