"""Conditions as they are typed: `leading`, `not owner_stayed_here`, `round >= 6`, `city == NYC or BOS`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from odyssey_sim.core.errors import unknown
from odyssey_sim.effects.vocabulary import Kind, Reading, Vocabulary
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.numbers import parse_whole_number

ENDLESS = 2**62
_OWNERS = "owner_"
_SIGNS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "=>": ">=", "=<": "<=", "<>": "!="}
_VALUE = r"-?\d{1,3}(?:,\d{3})+\b|-?\w[\w.-]*"
_CONDITION = re.compile(
    rf"[\s,;]*(?:and\s+)?(?P<not>not\s+)?(?P<word>[^\W\d]\w*)"
    rf"(?:\s*(?P<sign>[<>!=]=|=[<>]|<>|[<>=≥≤≠])\s*(?P<values>(?:{_VALUE})(?:\s+or\s+(?:{_VALUE}))*))?"
    r"(?=$|[\s,;])[\s,;]*",
    re.IGNORECASE,
)


class Condition(NamedTuple):
    word: str
    reading: Reading
    of_owner: bool
    """Otherwise it is about the player who acts."""
    negated: bool
    sign: str = ""
    """Never !=, which is a negated ==."""
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        word = _OWNERS + self.word if self.of_owner else self.word
        if self.sign == "==" and self.negated:
            return f"{word} != {' or '.join(self.values)}"
        return " ".join(
            filter(None, ["not" if self.negated else "", word, self.sign, " or ".join(self.values)])
        )

    @property
    def bounds(self) -> tuple[int, int]:
        """Of a count or a flag: the lowest and highest reading that meets it, `negated` aside."""
        if not self.sign:
            return 1, 1
        value = int(self.values[0])
        low = {"==": value, ">=": value, ">": value + 1}.get(self.sign, -ENDLESS)
        return low, {"==": value, "<=": value, "<": value - 1}.get(self.sign, ENDLESS)


def parse_conditions(
    text: str, vocabulary: Vocabulary, resolve: Callable[[str, str], str] = lambda _, name: name
) -> list[Condition]:
    """Any number of them. `resolve` takes a kind of thing and a name, and gives its id."""
    conditions, position = [], 0
    while text[position:].strip():
        if not (parts := _CONDITION.match(text, position)):
            raise ValueError(f"cannot read '{excerpt(text)}'. A condition is like 'leading' or 'round >= 6'.")
        conditions.append(_condition(parts, vocabulary, resolve))
        position = parts.end()
    return conditions


def _condition(parts: re.Match[str], vocabulary: Vocabulary, resolve: Callable[[str, str], str]) -> Condition:
    typed, readings = parts["word"].lower(), vocabulary.readings
    personal = [word for word, each in readings.items() if re.search("{who}|{their}", each.phrase)]
    known = [*readings, *(_OWNERS + word for word in personal)]
    if typed == "or":
        raise ValueError("'or' goes between values, as in 'city == NYC or BOS'. For more, write two effects.")
    if typed not in known:
        raise ValueError(vocabulary.refused.get(typed) or unknown("condition", parts["word"], known))
    word, sign = typed.removeprefix(_OWNERS), _SIGNS.get(parts["sign"], parts["sign"])
    reading, values = readings[word], re.split(r"(?i)\s+or\s+", parts["values"] or "")
    condition = Condition(word, reading, typed != word, bool(parts["not"]) != (sign == "!="))
    if reading.kind in (Kind.FLAG, Kind.PLACE):
        if sign:
            raise ValueError(f"'{typed}' takes no value; write '{typed}' or 'not {typed}'")
        return condition
    if reading.kind == Kind.COUNT:
        if not sign or len(values) > 1:
            raise ValueError(f"'{typed}' needs a comparison with one number, as in '{typed} >= 3'")
        if abs(number := parse_whole_number(values[0])) > 10**12:
            raise ValueError(f"'{excerpt(values[0])}' is too large for '{typed}'")
        return condition._replace(sign=sign.replace("!=", "=="), values=(str(number),))
    if sign not in ("==", "!="):
        raise ValueError(f"'{typed}' needs == or != and a name")
    return condition._replace(sign="==", values=tuple(resolve(reading.names, each) for each in values))
