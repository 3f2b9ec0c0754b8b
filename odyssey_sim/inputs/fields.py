"""The kinds of value in rule files, for pydantic schemas. Each accepts the text of a table cell too."""

import re
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from odyssey_sim.errors import choose
from odyssey_sim.inputs.numbers import parse_number, parse_whole_number

Tree = dict[str, Any]
"""Rules as nested dictionaries, in which a key such as `cards.bilt.min_spend` is a path."""

FORMAT = 1


class Problem(NamedTuple):
    path: tuple[str, ...]
    message: str


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def setting(meaning: str, **options: Any) -> Any:
    """A field with the words that `rules show` prints for it."""
    return Field(description=meaning, **options)


def whole(low: int, high: int) -> BeforeValidator:
    def parse(value: object) -> int:
        number = parse_whole_number(value)
        if not low <= number <= high:
            raise ValueError(f"must be from {low:,} to {high:,}, not {value}")
        return number

    return BeforeValidator(parse)


def decimal(low: float, high: float, places: int = 2) -> BeforeValidator:
    def parse(value: object) -> float:
        number = parse_number(value)
        if not low <= number <= high:
            raise ValueError(f"must be from {low:g} to {high:g}, not {value}")
        if number != round(number, places):
            raise ValueError(f"'{value}' has more than {places} decimal places")
        return float(number)

    return BeforeValidator(parse)


def one_of(kind: str, *options: str) -> BeforeValidator:
    return BeforeValidator(lambda value: choose(kind, str(value), options))


def refers_to(kind: str, *also: str) -> BeforeValidator:
    """The id of something that the rules define (see `Game.names`), or one of the words in `also`."""

    def resolve(value: object, info: ValidationInfo) -> str:
        return resolve_name(kind, str(value), info, *also)

    return BeforeValidator(resolve)


def resolve_name(kind: str, name: str, info: ValidationInfo, *also: str) -> str:
    known = (info.context or {})[kind]
    return name if name in known else choose(kind, name, [*known, *also])


def _identifier(pattern: str, allowed: str, fold: Callable[[str], str]) -> BeforeValidator:
    def parse(value: object) -> str:
        text = fold(str(value).strip())
        if not re.fullmatch(pattern, text) or len(text) > 40:
            raise ValueError(f"the id '{value}' must be 1 to 40 {allowed}")
        return text

    return BeforeValidator(parse)


def _words(value: object) -> object:
    return [word for word in re.split(r"[\s,;/|]+", value) if word] if isinstance(value, str) else value


def _flag(value: object) -> bool:
    word = str(value).strip().lower()
    if word in ("true", "yes", "y", "on", "1"):
        return True
    if word in ("false", "no", "n", "off", "0"):
        return False
    raise ValueError(f"needs yes or no (or true or false), not '{value}'")


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        raise ValueError("needs text")
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value)).split())


def _known_format(version: int) -> int:
    if version > FORMAT:
        raise ValueError(f"this is format {version}, from a newer Odyssey Sim; this one reads {FORMAT}")
    return version


WORDS = BeforeValidator(_words)
"""For a list that a table cell or `--set` gives as one text."""

Id = Annotated[str, _identifier(r"\w[\w-]*", "letters, digits, hyphens or underscores", str.lower)]
Code = Annotated[str, _identifier(r"\w+", "letters, digits or underscores", str.upper)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Text = Annotated[str, BeforeValidator(_text)]
FormatVersion = Annotated[int, whole(1, 10**6), AfterValidator(_known_format)]
