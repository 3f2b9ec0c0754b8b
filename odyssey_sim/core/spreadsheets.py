"""Writing a workbook, in which text stays text."""

import io
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

_LONGEST_TITLE, _WIDEST = 31, 70


def new_book() -> Workbook:
    book = Workbook()
    book.remove(book.active)
    return book


def add_sheet(book: Workbook, title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Any:
    sheet = book.create_sheet(title[:_LONGEST_TITLE])
    for number, row in enumerate([header, *rows], start=1):
        for place, value in enumerate(row, start=1):
            if isinstance(value, str) or (isinstance(value, float) and not isfinite(value)):
                cell = sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub(" ", str(value)))
                cell.data_type = "s"  # openpyxl would take =1+1 for a formula
                cell.quotePrefix = cell.value.startswith(("=", "+", "-", "@"))
            elif value is not None:
                sheet.cell(number, place, value)
    for column in sheet.columns:
        column[0].font, column[0].fill = Font(bold=True), PatternFill("solid", fgColor="E4EAF2")
        lengths = (len(each.value) if isinstance(each.value, str) else 8 for each in column)
        sheet.column_dimensions[column[0].column_letter].width = min(max(lengths) + 3, _WIDEST)
    sheet.freeze_panes = "A2"
    return sheet


def as_bytes(book: Workbook) -> bytes:
    _MemoryWriter(book, ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED)).save()
    return file.getvalue()


class _MemoryWriter(ExcelWriter):  # type: ignore[misc]
    """openpyxl would pass each sheet through a temporary file, and print a traceback if that disk is full."""

    def write_worksheet(self, sheet: Any) -> None:
        (writer := WorksheetWriter(sheet, io.BytesIO())).write()
        sheet._drawing, sheet._rels = SpreadsheetDrawing(), writer._rels
        self._archive.writestr(sheet.path[1:], writer.read())
        self.manifest.append(sheet)
