"""The values that a key is to take, as typed: `0..4`, `0..50:10` or `2,3,5`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from odyssey_sim.core.errors import InputError, errors_at
from odyssey_sim.core.trees import flatten
from odyssey_sim.rules.numbers import parse_number

Ranges = Mapping[str, Any] | Sequence[str] | str
"""Texts such as "rounds=8..12", or by key a text such as "8..12" or the values themselves."""

MOST_VALUES = 5000
_RANGE = re.compile(r"(?P<low>[^:]+?)(?:\.\.|:)(?P<high>[^:]+)(?::(?P<step>[^:]+))?")


def split_ranges(ranges: Ranges) -> dict[str, Any]:
    """By key, what was given for it; None for a key alone."""
    if isinstance(ranges, Mapping):
        return flatten(ranges)
    given: dict[str, Any] = {}
    for text in [ranges] if isinstance(ranges, str) else ranges:
        key, equals, values = (part.strip() for part in text.partition("="))
        if key in given:
            raise InputError(f"{key} is given twice")
        given[key] = values if equals else None
    return given


def parse_values(key: str, given: Any, usual_step: int = 1) -> list[Any]:
    with errors_at(key, ValueError):
        if isinstance(given, str):
            values = _parse_text(given, usual_step)
        elif isinstance(given, Iterable):
            values = [each.item() if hasattr(each, "item") else each for each in given]  # numpy's scalars
        else:
            values = [] if given is None else [given]
        if not values:
            raise ValueError("needs values, such as =0..4, =0..50:10 or =2,3,5")
        if len(values) > MOST_VALUES:
            raise ValueError(f"has {len(values):,} values; the limit is {MOST_VALUES}")
        if any(isinstance(value, dict | list) for value in values):
            raise ValueError("each value must be a number or a word")
    return list(dict.fromkeys(values))


def _parse_text(text: str, usual_step: int) -> list[Any]:
    if not (parts := _RANGE.fullmatch(text)):
        words = [word.strip() for word in text.split(",")] if text else []
        if any(re.fullmatch(r"0\d\d|", word) for word in words):
            raise ValueError(f"commas separate the values in '{text}'; write thousands as 5000 or 5k")
        return [_number_or_word(word) for word in words]
    low, high = parse_number(parts["low"]), parse_number(parts["high"])
    step = parse_number(parts["step"] or usual_step)
    if step <= 0 or high < low:
        raise ValueError(f"'{text}' must run upwards, in steps above 0")
    if (high - low) / step >= MOST_VALUES:
        raise ValueError(f"'{text}' has over {MOST_VALUES} values; give a larger step, as in 0..20k:5k")
    return [_plain(low + number * step) for number in range(int((high - low) / step) + 1)]


def _number_or_word(word: str) -> Any:
    with suppress(ValueError):
        return _plain(parse_number(word))
    return word


def _plain(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)
