"""The kinds of value in rule files, for pydantic schemas. Each accepts the text of a table cell too."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.formats.cells import FLAGS
from odyssey_sim.formats.number_cells import NumberCell
from odyssey_sim.formats.tables import LONGEST_ID
from odyssey_sim.formats.text import excerpt, one_line
from odyssey_sim.rules.numbers import as_whole, parse_number, parse_whole_number

Tree = dict[str, Any]
"""Rules as nested dictionaries, in which a key such as `cards.bilt.min_spend` is a path."""

FORMAT = 1
FINEST_PLACES = 9
LONGEST_NAME = 120


class Fault(Enum):
    """The kinds of problem that have a remedy of their own."""

    MISSING = auto()
    UNKNOWN_KEY = auto()
    MISPLACED_KEY = auto()
    OTHER = auto()


class Problem(NamedTuple):
    path: tuple[str, ...]
    message: str
    fault: Fault = Fault.OTHER
    unknown: tuple[tuple[str, str], ...] = ()
    """The things that it refers to and the rules lack, each as its kind, such as "city", and its name."""


class UnknownNameError(ValueError):
    def __init__(self, message: str, *unknown: tuple[str, str]) -> None:
        super().__init__(message)
        self.unknown = unknown


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def words_for(cls, name: str, names: Mapping[str, Sequence[str]]) -> list[str]:
        """To offer in a form, for a field that checks its words by itself."""
        return []

    @classmethod
    def example(cls) -> Tree | None:
        """Valid under any rules; for adding the first entry of a group."""
        return None


def setting(meaning: str, **options: Any) -> Any:
    """A field with the words that `rules show` prints for it."""
    return Field(description=meaning, **options)


def sparse(meaning: str, pattern: str, **options: Any) -> Any:
    """A group that may be empty. `rules show` prints the pattern for the entries that are not there."""
    return setting(meaning, default={}, json_schema_extra={"pattern": pattern}, **options)


@dataclass(frozen=True)
class Range:
    """The numbers that a field takes. Calling it reads one."""

    low: float
    high: float
    places: int = 0
    unit: str = ""
    """A value may end with this, such as a per cent sign."""

    def __str__(self) -> str:
        return f"{self.low:,} to {self.high:,}"

    def __call__(self, value: object) -> float:
        number = self._decimal(value) if self.places else self._whole(value)
        if not self.low <= number <= self.high:
            raise ValueError(f"must be from {self}, not {excerpt(value)}")
        return number

    def _whole(self, value: object) -> int:
        if isinstance(value, NumberCell):
            return as_whole(_without_noise(value.number(self.high, self.unit)), value)
        return parse_whole_number(value.removesuffix(self.unit) if isinstance(value, str) else value)

    def _decimal(self, value: object) -> float:
        if type(value) is float and math.isfinite(value) and value == round(value, self.places):
            return value
        number = value.number(self.high) if isinstance(value, NumberCell) else parse_number(value)
        exact = float(_without_noise(number))
        if exact != (rounded := round(exact, self.places)):
            raise ValueError(f"'{value}' has more than {self.places} decimal places; write {rounded:g}")
        return exact


def whole(low: int, high: int, unit: str = "") -> BeforeValidator:
    return BeforeValidator(Range(low, high, unit=unit))


def decimal(low: float, high: float, places: int = 2) -> BeforeValidator:
    return BeforeValidator(Range(low, high, places))


def _without_noise(number: Decimal) -> Decimal:
    """A formula's 1.4000000000000001 is 1.4."""
    return round(number, FINEST_PLACES) if abs(number) < 10**15 else number


@dataclass(frozen=True)
class OneOf:
    kind: str
    options: tuple[str, ...]

    def __call__(self, value: object) -> str:
        return choose(self.kind, str(value), self.options)


@dataclass(frozen=True)
class Reference:
    kind: str
    also: tuple[str, ...]

    def __call__(self, value: object, info: ValidationInfo) -> str:
        return resolve_name(self.kind, str(value), info, *self.also)


def one_of(kind: str, *options: str) -> BeforeValidator:
    return BeforeValidator(OneOf(kind, options))


def refers_to(kind: str, *also: str) -> BeforeValidator:
    """The id of something that the rules define (see `Game.names`), or one of the words in `also`."""
    return BeforeValidator(Reference(kind, also))


def resolve_name(kind: str, name: str, info: ValidationInfo, *also: str) -> str:
    known = (info.context or {})[kind]
    try:
        return name if name in known else choose(kind, name, [*known, *also])
    except InputError as error:
        raise UnknownNameError(str(error), (kind, name)) from None


def pair_of(first_kind: str, second_kind: str, example: str, *, if_same: str = "") -> BeforeValidator:
    """An id that joins two others with a hyphen. `if_same` is the complaint if they must differ."""

    def resolve(value: object, info: ValidationInfo) -> str:
        if "-" not in str(value):
            raise ValueError(f"the id must look like {example}")
        parts, unknown = [], {}
        for kind, name in zip((first_kind, second_kind), str(value).split("-", 1), strict=True):
            try:
                parts.append(resolve_name(kind, name, info))
            except UnknownNameError as error:
                unknown[str(error)] = kind, name
        if unknown:
            raise UnknownNameError(" Also: ".join(unknown), *unknown.values())
        if if_same and parts[0] == parts[1]:
            raise ValueError(if_same)
        return "-".join(parts)

    return BeforeValidator(resolve)


def ends(pair_id: str) -> tuple[str, str]:
    """A copy, such as NYC-LAX#2, has those of its original."""
    first, _, second = pair_id.partition("#")[0].partition("-")
    return first, second


def repeated_pairs(pair_ids: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each id that has the ends of an earlier one, in either order, with that one."""
    seen: dict[frozenset[str], str] = {}
    for pair_id in pair_ids:
        if (first := seen.setdefault(frozenset(ends(pair_id.lower())), pair_id)) != pair_id:
            yield pair_id, first


def ids_in(tree: Tree, branch: str) -> list[str]:
    """Of a group or a list in rules that are not yet validated."""
    return listed_words(tree.get(branch))


def _identifier(pattern: str, allowed: str, fold: Callable[[str], str]) -> BeforeValidator:
    def parse(value: object) -> str:
        text = fold(str(value).strip())
        if not re.fullmatch(pattern, text) or len(text) > LONGEST_ID:
            mended = re.sub(r"\W+", "_", text).strip("_")[:LONGEST_ID]
            advice = f", such as '{mended}'" if mended else ""
            raise ValueError(f"the id '{excerpt(value)}' must be 1 to {LONGEST_ID} {allowed}{advice}")
        return text

    return BeforeValidator(parse)


def split_words(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [word for word in re.split(r"[\s,;/|&+]+", value) if word and word.lower() != "and"]


def listed_words(value: object) -> list[str]:
    """In lower case, from a list or from one text."""
    words = split_words(value)
    return [str(word).strip().lower() for word in words] if isinstance(words, dict | list) else []


def _flag(value: object) -> bool:
    if (flag := FLAGS.get(str(value).strip().lower())) is None:
        raise ValueError(f"needs yes or no (or true or false), not '{excerpt(value)}'")
    return flag


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        raise ValueError("needs text")
    return one_line(str(value))


def _short(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise ValueError(f"has {len(name):,} characters; the limit is {LONGEST_NAME}")
    return name


def _known_format(version: int) -> int:
    if version > FORMAT:
        raise ValueError(f"this is format {version}, from a newer Odyssey Sim; this one reads {FORMAT}")
    return version


WORDS = BeforeValidator(split_words)
"""For a list that a table cell or `--set` gives as one text."""

Id = Annotated[str, _identifier(r"\w[\w-]*", "letters, digits, hyphens or underscores", str.lower)]
Code = Annotated[str, _identifier(r"\w+", "letters, digits or underscores", str.upper)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Text = Annotated[str, BeforeValidator(_text)]
Name = Annotated[Text, AfterValidator(_short)]
FormatVersion = Annotated[int, whole(1, 10**6), AfterValidator(_known_format)]
