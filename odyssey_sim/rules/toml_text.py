"""TOML as people type and paste it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.numbers import POINT_OR_THOUSANDS

_PASTED_SPACES = str.maketrans("\xa0\u202f\u2009\u3000\u2212", "    -", "\u200b\ufeff")
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_ADVICE = {  # by what the faulty line looks like
    r"^\{\\rtf": "This file is rich text; save it as plain text.",
    r"=\s*-?\d+(,\d{3})+\b": "Write the number without commas.",
    r"=\s*-?\d+,\d": "Write a decimal with a point, and a list in square brackets.",
    r"=\s*(#.*)?$": "The value is missing.",
    r"=\s*(True|False|TRUE|FALSE|(?i:yes|no|on|off))\b": "Write true or false, in small letters.",
    r'=\s*"[^"]*\\': "Write a path with / in place of \\.",
    r"=\s*\[?\s*(?!true|false)[^\W\d]": "Put text in double quotes.",
    r"=\s*(\$\d|[\d.]+ ?[%a-zA-Z])": "Write a plain number, or put the value in double quotes.",
    r"^\s*[^\s=\[#][^=]*$": "Write key = value, or start a comment with #.",
}


class _WrittenFloat(float):
    """Remembers that it was written 3.000, which a field of whole numbers must not take for 3."""

    def __str__(self) -> str:
        return f"{self:.3f}"


def parse_toml(text: str, place: str) -> dict[str, Any]:
    try:
        with suppress(tomllib.TOMLDecodeError):
            return _parse(text)
        text = _FENCE.sub("", text).translate(_PASTED_SPACES)
        with suppress(tomllib.TOMLDecodeError):
            return _parse(text.translate(_CURLY_QUOTES))
        return _parse(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(str(error), text, place)) from None
    except (RecursionError, ValueError):
        raise InputError(f"{place}: not valid TOML: a value is too long or too deeply nested") from None


def _parse(text: str) -> dict[str, Any]:
    return tomllib.loads(text, parse_float=_float)


def _float(text: str) -> float:
    return _WrittenFloat(text) if POINT_OR_THOUSANDS.fullmatch(text) else float(text)


def _explain(complaint: str, text: str, place: str) -> str:
    lines = text.split("\n")
    cause, _, position = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    line = lines[number - 1]
    if re.search("overwrite|twice|Duplicate|redefine|immutable", cause):
        advice = "This key or section is already given above; keep one."
    else:
        advice = next((words for form, words in _ADVICE.items() if re.search(form, line[:500])), f"{cause}.")
    return f"{place}, line {number}: not valid TOML: `{excerpt(line)}`. {advice}"
