"""A workbook's cells, whichever program saved it."""

import datetime
import re
import shutil
import subprocess
import tracemalloc
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table as ExcelTable

from odyssey_sim.formats.cells import FLAGS
from odyssey_sim.formats.headers import Columns
from odyssey_sim.formats.tables import Table
from odyssey_sim.formats.workbooks import open_workbook

SCORES = Columns(["player"], ["player", "score"], numeric=["score"])


@pytest.fixture
def sheet():
    sheet = openpyxl.Workbook().active
    for row in (["Player", "Score"], ["Ann", 1.125], ["Bo", "12,500"], ["Cy", 7]):
        sheet.append(row)
    return sheet


@pytest.fixture
def saved(sheet, tmp_path):
    def saved(*edits):
        """Each edit is a pattern and its replacement, in the workbook's XML."""
        sheet.parent.save(tmp_path / "clean.xlsx")
        with zipfile.ZipFile(tmp_path / "clean.xlsx") as clean:
            parts = {name: clean.read(name).decode() for name in clean.namelist()}
        for pattern, new in edits:
            assert any(re.search(pattern, text) for text in parts.values())
            parts = {name: re.sub(pattern, new, text) for name, text in parts.items()}
        with zipfile.ZipFile(tmp_path / "log.xlsx", "w", zipfile.ZIP_DEFLATED) as edited:
            for name, text in parts.items():
                edited.writestr(name, text)
        return tmp_path / "log.xlsx"

    return saved


def rows(path):
    return list(next(open_workbook(path).sheet("Sheet").grids()).rows)


def scores(path):
    table = Table(open_workbook(path).sheet("Sheet"), SCORES)
    assert table.faults == []
    return {values["player"]: float(values["score"].number(10**6)) for _, values in table.records}


STRICT = [
    ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
    ("schemas.openxmlformats.org/officeDocument/2006/rel", "purl.oclc.org/ooxml/officeDocument/rel"),
]
FORMS = {
    "clean": [],
    "Strict Open XML": STRICT,
    "an empty fill": [("<fill>.*?</fill>", "<fill/>")],
    "no addresses": [(r' r="\w+"', "")],
    "a wrong dimension": [('<dimension ref="A1:B4"', '<dimension ref="A1"')],
}


@pytest.mark.parametrize("form", FORMS)
def test_a_stored_number_never_reads_two_ways(saved, form):
    assert scores(saved(*FORMS[form])) == {"Ann": 1.125, "Bo": 12_500, "Cy": 7}


@pytest.mark.parametrize(
    ("number_format", "text"),
    [
        ("0%", "700%"),
        ("0.0%;[Red]-0.0%", "700%"),
        *((each, "7") for each in ("0_%", '0"%"', r"0\%", "0*%", '0 "days"', "[Red]0", "[$-409]0.00E+00")),
        ("d-mmm", "1900-01-06"),
    ],
)
def test_a_number_format_tells_a_percentage_and_a_date(sheet, saved, number_format, text):
    sheet["B4"].number_format = number_format
    assert rows(saved())[3].cells[1] == text


def test_far_and_empty_cells_take_little_memory(sheet, saved):
    sheet["Z1048576"] = "stray"
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/><c r="B{n}" s="0"/></row>' for n in range(5, 200_005))
    path = saved(('<row r="1048576"', f'{empty}<row r="1048576"'))
    tracemalloc.start()
    try:
        assert list(scores(path)) == ["Ann", "Bo", "Cy"]
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()


def test_the_filter_of_an_excel_table_hides_no_row_by_hand(sheet, saved):
    sheet.row_dimensions[3].hidden = True
    sheet.add_table(table := ExcelTable(displayName="Scores", ref="A1:B4"))
    assert rows(saved())[2].is_hidden
    table.autoFilter.add_filter_column(0, ["Ann", "Cy"])
    assert not rows(saved())[2].is_hidden


def test_a_merged_number_holds_across_and_a_title_does_not(sheet, saved):
    for cells in ("B2:C2", "B3:C3"):
        sheet.merge_cells(cells)
    assert [row.at(2) for row in rows(saved())] == ["", "1.125", "", ""]


@pytest.mark.costly
@pytest.mark.skipif(not shutil.which("soffice"), reason="this needs LibreOffice")
@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_what_libreoffice_saves_keeps_its_marks(sheet, saved, tmp_path, suffix):
    partly = CellRichText("Di ", TextBlock(InlineFont(strike=True), "Dee"))
    sheet.append([partly, "=1/0", datetime.date(2026, 11, 3), True, '=""', "two  words"])
    sheet["A2"].font = sheet["B2"].font = Font(strike=True)
    sheet.auto_filter.ref = "A1:B3"
    sheet.auto_filter.add_filter_column(0, ["Ann"])
    sheet.row_dimensions[3].hidden = sheet.row_dimensions[5].hidden = True
    sheet.column_dimensions["C"].hidden = True
    sheet.parent.create_sheet("Old").sheet_state = "hidden"
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'user').as_uri()}", "--headless"]
    subprocess.run([*command, "--convert-to", suffix, "--outdir", "out", saved()], cwd=tmp_path, check=True)
    book = open_workbook(path := tmp_path / f"out/log.{suffix}")
    assert (book.hidden, next(book.sheet("Sheet").grids()).hidden_columns) == ({"Old"}, {2})
    assert [row.number for row in rows(path) if row.is_hidden] == [5]
    assert [cell for row in rows(path) for cell in row.cells if cell.is_struck] == ["Ann", "1.125"]
    name, error, date, switch, *others = rows(path)[-1].cells
    assert ("struck" in name.fault, "#DIV/0!" in error.fault) == (True, True)
    assert (date, FLAGS[switch.lower()], others) == ("2026-11-03", True, ["", "two words"])
