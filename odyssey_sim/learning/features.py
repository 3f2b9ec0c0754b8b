"""Numbers for a game's features, and the names by which a network carries over to other rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class _Group(NamedTuple):
    name: str
    first: int
    width: int
    kind: str


class Numbering:
    """Hands out numbers from 1, as 0 is the bias or the score."""

    def __init__(self, zeroth: str, limit: int) -> None:
        self._groups, self._next, self._limit = [_Group(zeroth, 0, 1, "")], 1, limit

    def go_on(self, limit: int) -> None:
        """From the old limit to a new one."""
        self._next, self._limit = self._limit, limit

    def add(self, name: str, width: int = 1, *, each: tuple[str, int] = ("", 1)) -> int:
        """The first of `width` numbers, or of so many for `each` of a kind of thing, up to its limit."""
        self._groups.append(_Group(name, self._next, width, each[0]))
        self._next += width * each[1]
        if self._next > self._limit:
            raise ValueError(f"a network has room for only {self._limit}, and '{name}' passes that")
        return self._groups[-1].first

    def names(self, things: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """Those that these rules use. `things` has the ids of each kind."""
        numbers = {}
        for name, first, width, kind in self._groups:
            for place, label in enumerate([f"{name}.{each}" for each in things[kind]] if kind else [name]):
                for part in range(width):
                    numbers[f"{label}.{part}" if width > 1 else label] = first + place * width + part
        return numbers
