"""Numbers as people type them."""

import re
from decimal import Decimal
from typing import TypeGuard

from odyssey_sim.core.errors import InputError, errors_at
from odyssey_sim.formats.number_cells import two_readings
from odyssey_sim.formats.text import excerpt

MAX_GAMES = 10**12
POINT_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
"""Much of the world writes 3000 as 3.000."""
_LONGEST = 60
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_]\d{3})+(\.\d+)?")
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def parse_number(value: object) -> Decimal:
    """`12500`, `12,500`, `12_500`, `1.25e4` or `12.5k`. Raises ValueError."""
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    scale = _SCALES.get(text[-1:].lower(), 1)
    digits = text[:-1] if scale > 1 else text
    if _GROUPED.fullmatch(digits):
        digits = re.sub("[,_]", "", digits)
    if len(digits) > _LONGEST or not _PLAIN.fullmatch(digits):
        raise ValueError(_why_not_a_number(text))
    return Decimal(digits) * scale


def _why_not_a_number(text: str) -> str:
    if not text:
        return "needs a number"
    if re.fullmatch(r"[+-]?\d+,\d{1,2}", text):
        return f"'{text}' is not a number here; for a decimal, write {text.replace(',', '.')}"
    return f"'{excerpt(text)}' is {'too long for' if len(text) > _LONGEST else 'not'} a number"


def parse_whole_number(value: object) -> int:
    if type(value) is int:
        return value
    if POINT_OR_THOUSANDS.fullmatch(text := str(value).strip()):
        raise ValueError(two_readings(text, text))
    return as_whole(parse_number(value), value)


def as_whole(number: Decimal, written: object) -> int:
    if number != number.to_integral_value():
        raise ValueError(f"'{written}' is not a whole number")
    return int(number)


def parse_count(value: object, option: str, low: int = 1, high: int = MAX_GAMES) -> int:
    with errors_at(option, ValueError):
        count = parse_whole_number(value)
    if not low <= count <= high:
        raise InputError(f"{option} must be from {low:,} to {high:,}, not {value}")
    return count
