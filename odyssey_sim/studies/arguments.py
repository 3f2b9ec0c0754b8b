"""How an argument is declared: once, for the command line, for specs and for Python."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from odyssey_sim.core.errors import InputError, errors_at
from odyssey_sim.core.files import Location
from odyssey_sim.rules.numbers import MAX_GAMES, parse_count, parse_number
from odyssey_sim.studies.ranges import Ranges, split_ranges


@dataclass(frozen=True)
class Kind:
    """A kind of value, such as a count or a list of names."""

    accepted: Any
    """The types that Python and specs may give."""
    parse: Callable[[Any, str], Any]
    """From what was given, and the option's flag for messages, to what a study works with."""
    is_repeatable: bool = False


def listed(value: Any) -> list[str]:
    is_single = isinstance(value, str | os.PathLike) or not isinstance(value, Iterable)
    return [str(each) for each in ([value] if is_single else value)]


def comma_separated(value: Any) -> tuple[str, ...]:
    return tuple(part.strip() for text in listed(value) for part in text.split(","))


def count(most: int = MAX_GAMES) -> Kind:
    return Kind(int | float | str, lambda value, flag: parse_count(value, flag, 1, most))


def _parse_points(value: Any, flag: str) -> float:
    with errors_at(flag, ValueError):
        points = float(parse_number(value))
    if not 0.001 <= points <= 50:
        raise InputError(f"{flag} is in percentage points, from 0.001 to 50; not {value}")
    return points


FLAG = Kind(bool, lambda value, _: bool(value))
TEXT = Kind(Location, lambda value, _: str(value))
FILE = Kind(Location, lambda value, _: Path(value).expanduser())
POINTS = Kind(float | str, _parse_points)
TEXTS = Kind(str | Sequence[str], lambda value, _: tuple(listed(value)), is_repeatable=True)
NAMES = Kind(str | Sequence[str], lambda value, _: comma_separated(value), is_repeatable=True)
RANGES = Kind(Ranges, lambda value, _: split_ranges(value), is_repeatable=True)


@dataclass(frozen=True)
class Option:
    """Goes in a field's `Annotated` type."""

    kind: Kind
    metavar: str | None
    help: str
    in_spec: Callable[[Path, Any], Any] | None = None
    """For a value that may name files: finds them from the spec's folder."""
    flag: str = ""
    """On the command line, if that is not the field's name."""


def options_of(definition: type) -> Mapping[str, Option]:
    """By field, for those that users give."""
    hints = get_type_hints(definition, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"
