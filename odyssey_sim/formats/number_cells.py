"""Numbers as spreadsheets write them: `$3,000`, `12 500`, `1,4`, `1.4x`, `(74)`.

The hard case is a single mark before three digits, as in `12.500`. The rest of the table and the size of
number that the column takes usually settle it. Where they do not, the cell is refused.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, Self

from odyssey_sim.formats.cells import Cell
from odyssey_sim.formats.text import excerpt

_OTHER_MARK = {".": ",", ",": "."}
_SIGNS = str.maketrans("\u2212\u2013\u2019\u00d7", "--'x")
_CURRENCY = r"(?:us\$|[$€£¥]|usd|eur|gbp)"
_DRESSED = re.compile(
    rf"'?=?(?P<open>\()? ?(?P<sign>[+-])? ?(?:{_CURRENCY}|x)? ?(?P<inner>[-(])? ?"
    r"(?P<digits>[.,]?\d(?:[\d.,'_ ]{0,40}\d)?)\.?(?:e(?P<exponent>[+-]?\d{1,3}))? ?(?P<thousands>k)? ?"
    rf"(?:(?P<percent>%)|{_CURRENCY}|x|pts?\.?|points?|miles?|mi|vps?)? ?(?P<close>[-)])?"
)
_ACCOUNTING_ZERO = re.compile(rf"{_CURRENCY} ?-|- ?{_CURRENCY}")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_UNGROUPED = re.compile(r"(?P<units>\d*)(?:(?P<mark>[.,])(?P<fraction>\d+))?")
_GROUPED = re.compile(
    r"(?P<units>[1-9]\d{0,2}(?P<gap>[.,'_ ])(?:\d{2,3}(?P=gap))*\d{3})"
    r"(?:(?!(?P=gap))(?P<mark>[.,])(?P<fraction>\d+))?"
)
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|\d+[-/. ]+[^\W\d]{3,4}\.?([-/. ]\d+)?|[^\W\d]{3}[-/. ]+\d+")


class _Figure(NamedTuple):
    digits: str
    factor: Decimal
    is_percent: bool = False
    value: Decimal | None = None
    """Of the digits; None if they read two ways."""
    decimal_mark: str | None = None
    """The one that these digits prove, by using it or by grouping with the other."""


def _figure(cell: str) -> _Figure | None:
    if isinstance(cell, Cell) and cell.stored is not None:
        return _Figure("", Decimal(1), cell.endswith("%"), cell.stored)
    text = cell.translate(_SIGNS).lower()
    if _ACCOUNTING_ZERO.fullmatch(text):
        return _Figure("0", Decimal(1), value=Decimal(0))
    if not (dress := _DRESSED.fullmatch(text)):
        return None
    signs = "".join(dress[part] or "" for part in ("open", "sign", "inner", "close"))
    if signs not in ("", "+", "-", "()"):
        return None
    power = int(dress["exponent"] or 0) + 3 * bool(dress["thousands"])
    digits = dress["digits"]
    figure = _Figure(digits, Decimal(1 if signs in ("", "+") else -1).scaleb(power), bool(dress["percent"]))
    if _EITHER_WAY.fullmatch(digits) and not dress["exponent"]:
        return figure
    if not (parts := _UNGROUPED.fullmatch(digits) or _GROUPED.fullmatch(digits)):
        return None
    units = re.sub(r"\D", "", parts["units"])
    mark = parts["mark"] or _OTHER_MARK.get(parts.groupdict().get("gap", ""))
    return figure._replace(value=Decimal(f"{units}.{parts['fraction'] or 0}"), decimal_mark=mark)


def looks_like_number(cell: str) -> bool:
    return cell.isdecimal() or _figure(cell) is not None


def two_readings(written: str, digits: str) -> str:
    large, small = re.sub("[.,]", "", digits), float(digits.replace(",", "."))
    return f"'{written}' could mean {large} or {small:g}; write the one that you mean"


@dataclass
class Notation:
    """What a table's numeric columns show of how it writes numbers."""

    columns: Mapping[str, Sequence[str]]
    separator: str

    @cached_property
    def _figures(self) -> dict[str, list[_Figure]]:
        return {name: list(filter(None, map(_figure, cells))) for name, cells in self.columns.items()}

    def is_decimal(self, mark: str, column: str, takes_thousands: bool) -> bool | None:
        """Whether a lone mark before three digits is a decimal mark in this column; None if unclear."""
        own = self._figures[column]
        every = [figure for figures in self._figures.values() for figure in figures]
        proven = _decimal_marks(every)
        always_three_places = len(_with_three_places(own, mark)) == len(own)
        if not takes_thousands:
            usual = proven or {".", "," if self.separator == ";" else "."}
            is_sure = always_three_places or (mark in usual and (mark == "." or mark in proven))
            return True if is_sure else None
        if mark in _decimal_marks(own):
            return True if always_three_places else None
        if always_three_places and mark in _decimal_marks(_with_three_places(every, mark)):
            return None
        if mark == ",":
            return False
        # 12.500 is no whole number unless its point groups thousands; 12.000 alone proves nothing.
        has_halves = any(not figure.digits.endswith("000") for figure in _with_three_places(own, mark))
        return False if "." not in proven and (proven or has_halves or self.separator != ",") else None


def _decimal_marks(figures: Iterable[_Figure]) -> set[str]:
    return {figure.decimal_mark for figure in figures if figure.decimal_mark}


def _with_three_places(figures: Iterable[_Figure], mark: str) -> list[_Figure]:
    return [figure for figure in figures if figure.digits[-4:-3] == mark]


class NumberCell(Cell):
    """A cell in a column of numbers. Whoever receives it knows its range, and asks for the number."""

    column: str
    notation: Notation

    @classmethod
    def of(cls, text: str, column: str, notation: Notation) -> Self:
        cell = cls(text)
        cell.column, cell.notation, cell.stored = column, notation, getattr(text, "stored", None)
        return cell

    def number(self, largest: float, unit: str = "") -> Decimal:
        """Raises ValueError."""
        if (figure := _figure(self)) is None:
            raise ValueError(f"'{excerpt(self)}' is not a number. {self._advice()}")
        if figure.is_percent and unit != "%":
            raise ValueError(f"'{self}' is a percentage; write a plain number")
        if figure.value is not None:
            return figure.value * figure.factor
        mark = figure.digits[-4]
        is_decimal = self.notation.is_decimal(mark, self.column, takes_thousands=largest > 1000)
        if is_decimal is None or abs(figure.factor) != 1:
            raise ValueError(two_readings(self, figure.digits))
        return Decimal(figure.digits.replace(mark, "." if is_decimal else "")) * figure.factor

    def _advice(self) -> str:
        if self.startswith("="):
            return "Save the formula's value in its place."
        if _DATE.fullmatch(self):
            return (
                "The spreadsheet may have turned it into a date; format the column as numbers and retype it."
            )
        return "For none, write 0." if self in ("-", "\u2013", "\u2014") else "Write digits only."
