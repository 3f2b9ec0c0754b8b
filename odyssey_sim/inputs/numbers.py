"""Numbers as people type them."""

import re
from decimal import Decimal

from odyssey_sim.errors import InputError

MAX_GAMES = 10**12
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_]\d{3})+(\.\d+)?")
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}


def parse_number(value: object) -> Decimal:
    """`12500`, `12,500`, `12_500`, `1.25e4` or `12.5k`. Raises ValueError."""
    text = str(value).strip()
    scale = _SCALES.get(text[-1:].lower(), 1)
    digits = text[:-1] if scale > 1 else text
    if _GROUPED.fullmatch(digits):
        digits = re.sub("[,_]", "", digits)
    if not _PLAIN.fullmatch(digits):
        raise ValueError(f"'{text}' is not a number" if text else "needs a number")
    return Decimal(digits) * scale


def parse_whole_number(value: object) -> int:
    number = parse_number(value)
    if number != number.to_integral_value():
        raise ValueError(f"'{value}' is not a whole number")
    return int(number)


def parse_count(value: object, option: str, low: int = 1, high: int = MAX_GAMES) -> int:
    try:
        count = parse_whole_number(value)
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None
    if not low <= count <= high:
        raise InputError(f"{option} must be from {low:,} to {high:,}, not {value}")
    return count
