"""What every format is read into: sheets of rows of typed cells."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, Self

from odyssey_sim.formats.text import one_line

MOST_MEGABYTES = 20  # room for the million empty rows that a formatted column leaves
MOST_ROWS = 2000

# A spreadsheet writes TRUE, FALSE and its errors in its own language.
_YES = "true yes y t on 1 1.0 x ✓ ✔ ☑ ✅ wahr vrai verdadero vero verdadeiro waar ja oui si sí sim"
_NO = "false no n f off 0 0.0 - ☐ falsch faux falso onwaar nein nee non não"
FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/.]*[!?]|#\w/\w|#(NV|YOK|HIÁNYZIK|NEDOSTUPNÝ|NENÍ_K_DISPOZICI|GETTING_DATA)"
)
_OTHER_ERROR = re.compile(r"#{3,}|(Err|Fehler): ?5\d\d")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([=+@-].*)""")


class Cell(str):
    """Its text, and what else its file says of it."""

    stored: Decimal | None = None
    """The number that a workbook keeps as one. A cell shown as 25% has 25."""
    fault: str = ""
    """Why it has no value that could be trusted, and what to do."""
    is_struck: bool = False

    def __deepcopy__(self, _: object) -> Self:
        return self


EMPTY = Cell()


def text_cell(written: str) -> Cell:
    if written.isalnum() and written.isascii():
        return Cell(written)
    text = unicodedata.normalize("NFC", one_line(written)).translate(_FULL_WIDTH)
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        text = (kept[1] or kept[2] or "").strip()
    is_error = (text.isupper() and _ERROR.fullmatch(text)) or _OTHER_ERROR.fullmatch(text)
    return error_cell(text) if is_error else Cell(text)


def number_cell(number: float, *, is_percent: bool = False) -> Cell:
    digits = f"{number * 100 if is_percent else number:.15g}"
    cell = Cell(digits + "%" * is_percent)
    cell.stored = Decimal(digits)
    return cell


def error_cell(text: str) -> Cell:
    return _faulty(text, f"the spreadsheet could not work this cell out, and wrote {text}; mend its formula.")


def unsaved_cell() -> Cell:
    return _faulty("=", "this formula has no saved value. Open the workbook in a spreadsheet, and save it.")


def styled_cell(runs: Sequence[tuple[str, bool]]) -> Cell:
    """From stretches of text, each with whether it is struck through."""
    text, strikes = "".join(run for run, _ in runs), {is_struck for run, is_struck in runs if run.strip()}
    if len(strikes) > 1:
        return _faulty(one_line(text), "part of this cell is struck through. Delete that part, or the line.")
    cell = text_cell(text)
    cell.is_struck = any(strikes)
    return cell


def _faulty(text: str, fault: str) -> Cell:
    cell = Cell(text)
    cell.fault = fault
    return cell


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[Cell]
    raw: Sequence[str] = ()
    """In a text file, the cells before they were tidied."""
    is_hidden: bool = False
    """By hand, and not by a filter."""

    def at(self, place: int) -> Cell:
        return self.cells[place] if place < len(self.cells) else EMPTY


class Grid(NamedTuple):
    rows: Iterator[Row]
    """Those with something in them."""
    separator: str = ""
    hidden_columns: Collection[int] = ()


class Sheet(NamedTuple):
    """A file, or a sheet of a workbook."""

    place: str
    grids: Callable[[], Iterator[Grid]]
    """A text file may split into cells in several ways, and only its header shows which is right."""
    is_in_workbook: bool = False

    def at(self, row: int, column: int | None = None) -> str:
        if self.is_in_workbook and column is not None:
            return f"{self.place}, cell {column_letter(column)}{row}"
        return f"{self.place}, row {row}"


def column_letter(place: int) -> str:
    from openpyxl.utils import get_column_letter  # late: openpyxl is slow to import

    return str(get_column_letter(place + 1))
