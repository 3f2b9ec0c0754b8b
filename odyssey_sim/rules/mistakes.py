"""What is wrong in a set of rules, listed by file and row."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.text import one_line

_MOST_SHOWN = 200


class Mistake(NamedTuple):
    origin: str
    """A file or an option."""
    row: int
    """In a table; otherwise 0."""
    line: str
    """All that is printed, the place included."""
    path: tuple[str, ...] = ()
    message: str = ""
    """Without the place, for a form that shows it at the field."""


class Mistaken(InputError):
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__(listed(mistakes))
        self.mistakes = mistakes

    def __reduce__(self) -> tuple[Any, ...]:
        return Mistaken, (self.mistakes,)


def listed(mistakes: Iterable[Mistake]) -> str:
    in_order = sorted(mistakes, key=lambda mistake: (mistake.origin, mistake.row))
    lines = list(dict.fromkeys(one_line(mistake.line) for mistake in in_order))
    if len(lines) == 1:
        return lines[0]
    shown = lines[:_MOST_SHOWN]
    if len(lines) > len(shown):
        shown.append(f"... and {len(lines) - len(shown):,} more")
    return "\n  ".join([f"{len(lines):,} problems in the rules:", *shown])
