"""TOML files, and pydantic's complaints about them in a designer's words."""

import json
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from odyssey_sim.core.errors import InputError, suggestion
from odyssey_sim.formats.text import excerpt, one_line, read_text
from odyssey_sim.rules.fields import Fault, Problem, Tree, UnknownNameError
from odyssey_sim.rules.shapes import fields_of, kind_at
from odyssey_sim.rules.toml_text import parse_toml

M = TypeVar("M", bound=BaseModel)

_MISPLACED = "unknown key. A key belongs to the [section] above it, so move this one above the first section."
_NEEDS = {
    "list": "a list in square brackets",
    "tuple": "a list in square brackets",
    "string": "text in double quotes",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
}


def read_toml(path: Path) -> Tree:
    return parse_toml(read_text(path), str(path))


def read_json(path: Path, kind: str, newest_format: int, noun: str, most_megabytes: int) -> dict[str, Any]:
    """One of this program's own files, which names its `kind` and its `format`."""
    text = read_text(path, most_megabytes)
    try:
        tree = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not {noun}, or it is damaged ({excerpt(error, 90)})") from None
    if not isinstance(tree, dict) or tree.get("kind") != kind:
        raise InputError(f"{path}: this is not {noun}")
    if isinstance(version := tree.get("format"), int) and version > newest_format:
        raise InputError(f"{path}, format: {version} is newer than this version reads; upgrade odyssey-sim")
    return tree


def read_document(path: Path, schema: type[M]) -> M:
    return validate_document(read_toml(path), schema, str(path))


def validate_document(tree: Mapping[str, Any], schema: type[M], place: str) -> M:
    try:
        return schema.model_validate(tree)
    except ValidationError as error:
        lines = [located(place, each.path, each.message) for each in problems_in(error, schema)]
        raise InputError("\n".join(map(one_line, lines))) from None


def problems_in(error: ValidationError, schema: type[BaseModel]) -> Iterator[Problem]:
    for detail in error.errors(include_url=False):
        path = tuple(str(part) for part in detail["loc"] if part != "[key]")
        yield _as_problem(detail, path, schema)


def located(origin: str, path: tuple[str, ...], message: str) -> str:
    """An origin that ends in a point holds the start of the key, as `mine.toml, by_players.4.` does."""
    if not path:
        return f"{origin.removesuffix('.')}: {message}"
    return f"{origin}{'' if origin.endswith('.') else ', '}{excerpt('.'.join(path), 150)}: {message}"


def too_many(count: int, limit: int) -> str:
    return f"has {count:,} entries; the limit is {limit:,}. Remove {count - limit:,}."


def is_a_group(keys: Iterable[str]) -> str:
    inner = excerpt(", ".join(keys), 100)
    return "is a group of settings; name one of them" + (f" ({inner})" if inner else "")


def _as_problem(detail: Mapping[str, Any], path: tuple[str, ...], schema: type[BaseModel]) -> Problem:
    kind = detail["type"]
    belongs_on_top = len(path) > 1 and path[-1] in fields_of(schema)
    if kind == "missing":
        return Problem(path, "is missing", Fault.MISSING)
    if kind == "extra_forbidden":
        known = fields_of(kind_at(schema, path[:-1]))
        if belongs_on_top and not get_close_matches(path[-1], known):
            return Problem(path, _MISPLACED, Fault.MISPLACED_KEY)
        return Problem(path, f"unknown key. {suggestion(path[-1], known)}", Fault.UNKNOWN_KEY)
    if kind in ("model_type", "dict_type"):
        if belongs_on_top:
            return Problem(path, _MISPLACED, Fault.MISPLACED_KEY)
        return Problem(path, is_a_group(fields_of(kind_at(schema, path))))
    if isinstance(cause := detail.get("ctx", {}).get("error"), UnknownNameError):
        return Problem(path, str(cause), unknown=cause.unknown)
    return Problem(path, _in_plain_words(detail))


def _in_plain_words(detail: Mapping[str, Any]) -> str:
    kind, bounds = detail["type"], detail.get("ctx", {})
    if kind == "too_long":
        return too_many(bounds["actual_length"] or len(detail["input"]), bounds["max_length"])
    if kind == "too_short":
        return f"needs at least {bounds['min_length']}, and has {bounds['actual_length'] or 'none'}"
    if kind.endswith(("_type", "_parsing", "_from_float", "_number")) and kind.split("_")[0] in _NEEDS:
        return f"needs {_NEEDS[kind.split('_')[0]]}, not '{excerpt(detail['input'])}'"
    message: str = detail["msg"].removeprefix("Value error, ")
    if message.startswith("Input should be"):
        return f"must be{message.removeprefix('Input should be')}, not '{excerpt(detail['input'])}'"
    return message
