"""What a designer declares: the numbers, the characters, what is on the table, and the options."""

import keyword
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from odyssey_sim.compiler.records import NONE, RESERVED_NAMES
from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.core.words import spoken
from odyssey_sim.engine.sitting import MAX_CAST, MAX_PLAYERS, MAX_SOURCES
from odyssey_sim.learning.mind import MAX_OPTIONS
from odyssey_sim.rules.fields import Section
from odyssey_sim.rules.folders import Heading

NOBODY = NONE
MAX_SKILLS = 32
OTHER = "other"
"""The source of any score that names none."""
_TAKEN = {
    *RESERVED_NAMES,
    *dir(Section),
    *Heading.model_fields,
    "by_players",
    "characters",
    "players",
    "scores",
}
_LARGEST = 10**9


@dataclass(frozen=True)
class Values:
    """What a field holds, or what a row or a family of options runs over: numbers, names or seats."""

    low: int | str = 0
    high: int | str = 0
    """An end may be the name of one of the game's numbers."""
    names: tuple[str, ...] = ()
    are_seats: bool = False

    @property
    def are_numbers(self) -> bool:
        return not (self.names or self.are_seats)

    def labels(self, players: int = MAX_PLAYERS) -> dict[int, str]:
        if self.are_seats:
            return {seat: f"seat {seat + 1}" for seat in range(players)}
        return dict(enumerate(self.names)) or {n: str(n) for n in range(int(self.low), int(self.high) + 1)}


SEAT = Values(are_seats=True)


class Number(NamedTuple):
    value: int | dict[str, int]
    low: int
    high: int
    meaning: str
    is_copies: bool = False
    """It fills the pile of its name."""


class Field(NamedTuple):
    name: str
    holds: Values
    each: Values | None = None
    per_seat: bool = False
    secret: bool = False
    is_pile: bool = False


class Family(NamedTuple):
    """One option, or one for each of some values. An option's number is `base` plus its value."""

    name: str
    base: int
    each: Values | None
    secret: bool

    def options(self, players: int = MAX_PLAYERS) -> dict[int, str]:
        labels = self.each.labels(players) if self.each else {0: ""}
        return {self.base + value: self.name.replace("{}", label) for value, label in labels.items()}


def as_id(name: str) -> str:
    return re.sub(r"\W+", "_", re.sub(r"(?<!\w)-(?=\d)", "minus ", name.lower())).strip("_")


class Design:
    """`players` is a count or a range such as (2, 4). `scores` is the range in which scores usually lie."""

    def __init__(
        self,
        title: str,
        *,
        players: int | tuple[int, int],
        scores: tuple[int | str, int | str],
        unit: str = "points",
        cooperative: bool = False,
        most_decisions: int = 2000,
    ) -> None:
        fewest, most = _ends((players, players) if isinstance(players, int) else players, "players")
        _require(1 <= fewest <= most <= MAX_PLAYERS, f"a game takes 1 to {MAX_PLAYERS} players")
        _require(_is_whole(most_decisions) and most_decisions > 0, "most_decisions is a whole number above 0")
        self.title, self.unit, self.player_counts = str(title), str(unit), range(fewest, most + 1)
        self.is_cooperative, self.most_decisions = bool(cooperative), most_decisions
        self.numbers: dict[str, Number] = {}
        self.skills: dict[str, Number] = {}
        self.characters: dict[str, dict[str, Any]] = {}
        self.fields = {"scores": Field("scores", _values(scores), per_seat=True)}
        _require(self.fields["scores"].holds.are_numbers, "scores is a range, such as (0, 100)")
        self.families: list[Family] = []
        self.sources: list[str] = []
        self.uses: set[str] = set()
        """The names that the file's code reads, such as `roll` and `scores`."""

    def plays_for_score(self, players: int) -> bool:
        """A team, or one player alone, for whom the rules name no way to win."""
        return (self.is_cooperative or players == 1) and "win" not in self.uses

    def number(
        self, name: str, value: int | Mapping[str, int], within: tuple[int, int], meaning: str = ""
    ) -> None:
        """`rules.NAME`; or `rules.NAME[kind]`, for a value by each kind's name. Studies stay `within` it."""
        self.numbers[self._fresh(name, self.numbers, self.skills)] = _number(name, value, within, meaning)

    def skill(self, name: str, usual: int, within: tuple[int, int], meaning: str = "") -> None:
        """`rules.NAME[seat]`: a number that each character may have its own value of."""
        _require(_is_whole(usual) and name != "name", "a skill is one whole number, and is not called 'name'")
        _require(len(self.skills) < MAX_SKILLS, f"a game has at most {MAX_SKILLS} skills")
        self.skills[self._fresh(name, self.numbers, self.skills)] = _number(name, usual, within, meaning)

    def character(self, name: str, **skills: int) -> int:
        """Gives its number, which `table.characters[seat]` holds."""
        _distinct([*self.characters, key := as_id(str(name)).removeprefix("the_")])
        _require(len(self.characters) < MAX_CAST, f"a game has at most {MAX_CAST} characters")
        for skill, value in skills.items():
            _require(skill in self.skills, f"{unknown('skill', skill, self.skills)} Declare skills first.")
            _number(skill, value, self.skills[skill][1:3], "")
        self.characters[key] = {"name": str(name), **skills}
        return len(self.characters) - 1

    def field(
        self, name: str, holds: Any, *, each: Any = None, per_seat: bool = False, secret: bool = False
    ) -> None:
        """`table.NAME`, and then `[seat]` if it is `per_seat`, and `[kind]` if it has one for `each`."""
        row = None if each is None else _index(each)
        _require(not row or int(row.low) >= 0, "a row's places count from 0 or more")
        self.fields[self._fresh(name, self.fields)] = Field(name, _values(holds), row, per_seat, secret)

    def pile(self, name: str, cards: Any, *, per_seat: bool = False, secret: bool = False) -> None:
        """How many cards of each kind are in a deck, a hand or a bag. Everyone sees how many in all.

        `cards` is a list of the kinds, or a dict of how many of each it starts with.
        """
        self.field(name, (0, 4), each=cards, per_seat=per_seat, secret=secret)
        self.fields[name] = self.fields[name]._replace(is_pile=True)
        if isinstance(cards, Mapping):
            _require(all(_is_whole(each) and each >= 0 for each in cards.values()), "copies are 0 or more")
            most = max(1, *cards.values())
            self.number(name, cards, (0, max(4 * most, 20)), f"the starting copies in the {spoken(name)}")
            self.numbers[name] = self.numbers[name]._replace(is_copies=True)
            self.fields[name] = self.fields[name]._replace(holds=Values(0, most))

    def option(self, name: str, each: Any = None, *, secret: bool = False) -> int:
        """Gives its number. With `each`, the `{}` in its name stands for a value, which is added to that."""
        _require(isinstance(name, str), 'an option has a name in quotes, such as "pass"')
        _require(("{}" in name) == (each is not None), 'write option("pass"), or option("bid {}", (0, 10))')
        values = None if each is None else _index(each)
        taken = {number: label for family in self.families for number, label in family.options().items()}
        family = Family(name, len(taken) - int(values.low if values else 0), values, secret)
        _require(
            len(taken) + len(family.options()) <= MAX_OPTIONS, f"a game has at most {MAX_OPTIONS} options"
        )
        _distinct([*taken.values(), *family.options().values()])
        self.families.append(family)
        return family.base

    def source(self, name: str) -> int:
        """Gives the number that `score` takes for it."""
        _distinct([*self.sources, name, OTHER])
        _require(len(self.sources) < MAX_SOURCES - 1, f"a game has at most {MAX_SOURCES - 1} sources")
        self.sources.append(as_id(name))
        return len(self.sources) - 1

    def require_whole(self) -> None:
        most = self.player_counts[-1]
        _require(bool(self.families), 'it has no options; declare some, as in PASS = game.option("pass")')
        _require(
            bool(self.characters) or not self.skills, "it has skills, so declare characters to have them"
        )
        _require(not 0 < len(self.characters) < most, f"{most} players need at least {most} characters")
        plain = [name for name, each in self.numbers.items() if _is_whole(each.value)]
        for name, (_, holds, *_) in self.fields.items():
            for end in (each for each in (holds.low, holds.high) if isinstance(each, str)):
                _require(end in plain, f"the range of {name} has an {unknown('number', end, plain)}")

    def _fresh(self, name: str, *others: Mapping[str, object]) -> str:
        is_word = (
            isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]*", name) and not keyword.iskeyword(name)
        )
        _require(bool(is_word), f"{name!r} must be one word in lower case, such as 'hand_size'")
        _require(
            name not in _TAKEN and not name.startswith("model_"), f"'{name}' is taken; choose another name"
        )
        _require(not any(name in each for each in others), f"'{name}' is declared twice")
        return name


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and abs(value) <= _LARGEST


def _distinct(names: Iterable[str]) -> None:
    ids = [as_id(each) if isinstance(each, str) else "" for each in names]
    _require(all(ids), "a name is a text in quotes, with a letter or a digit in it")
    for each in ids:
        _require(ids.count(each) == 1, f"two are called '{each}'; give each a name of its own")


def _ends(given: Any, what: str) -> tuple[int, int]:
    ends = (given[0], given[-1]) if isinstance(given, range) and given else given
    is_pair = isinstance(ends, tuple | list) and len(ends) == 2 and all(map(_is_whole, ends))
    _require(is_pair and ends[0] <= ends[1], f"{what} needs two whole numbers, (low, high), not {given!r}")
    return ends[0], ends[1]


def _number(name: str, value: Any, within: Any, meaning: str) -> Number:
    low, high = _ends(within, f"the range of {name}")
    if is_by_kind := isinstance(value, Mapping):
        _require(bool(value), f"{name} needs at least one value")
        _distinct(value)
    for each in value.values() if is_by_kind else [value]:
        _require(_is_whole(each), f"{name} must be a whole number, not {each!r}; count in tenths or per cent")
        _require(low <= each <= high, f"{name} is {each}, which is outside its range of {low} to {high}")
    value = {as_id(kind): int(each) for kind, each in value.items()} if is_by_kind else int(value)
    return Number(value, low, high, str(meaning) or name.replace("_", " "))


def _values(given: Any) -> Values:
    if isinstance(given, Values):
        return given
    if isinstance(given, list | tuple | Mapping) and given and all(isinstance(each, str) for each in given):
        _distinct(given)
        return Values(names=tuple(given))
    if isinstance(given, tuple) and len(given) == 2 and any(isinstance(each, str) for each in given):
        _require(all(isinstance(each, str | int) for each in given), "a range has whole numbers at its ends")
        return Values(*given)
    is_range = isinstance(given, tuple | range)
    _require(is_range, f"give a range such as (0, 10), a list of names in quotes, or SEAT; not {given!r}")
    return Values(*_ends(given, "a range"))


def _index(given: Any) -> Values:
    values = _values(given)
    is_fixed = isinstance(values.low, int) and isinstance(values.high, int)
    _require(is_fixed, "this range sets a size, so write its largest ends as numbers")
    _require(int(values.high) - int(values.low) < 1024, "this range has more than 1,024 values")
    return values
