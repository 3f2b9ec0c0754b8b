"""TOML files, and pydantic's complaints about them in a designer's words."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from odyssey_sim.errors import InputError, suggestion
from odyssey_sim.inputs.fields import Problem, Tree
from odyssey_sim.inputs.text import read_text

M = TypeVar("M", bound=BaseModel)

MISSING = "is missing"
_SHAPES = {
    "model_type": "is a group of settings; name one of them",
    "dict_type": "is a group of settings; name one of them",
    "list_type": "needs a list",
    "missing": MISSING,
}


def read_toml(path: Path) -> Tree:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None


def read_document(path: Path, schema: type[M]) -> M:
    return validate_document(read_toml(path), schema, str(path))


def validate_document(tree: Mapping[str, Any], schema: type[M], place: str) -> M:
    try:
        return schema.model_validate(tree)
    except ValidationError as error:
        lines = [f"{place}, {'.'.join(path)}: {message}" for path, message in problems_in(error, schema)]
        raise InputError("\n".join(lines)) from None


def problems_in(error: ValidationError, schema: type[BaseModel]) -> Iterator[Problem]:
    for detail in error.errors(include_url=False):
        path = tuple(str(part) for part in detail["loc"] if part != "[key]")
        if detail["type"] == "extra_forbidden":
            message = f"unknown key. {suggestion(path[-1], _fields_at(schema, path[:-1]))}"
        elif detail["type"] == "too_long":
            message = (
                f"has {detail['ctx']['actual_length']} entries; the limit is {detail['ctx']['max_length']}"
            )
        elif detail["type"] == "too_short":
            message = f"needs at least {detail['ctx']['min_length']}"
        else:
            message = _SHAPES.get(detail["type"], detail["msg"].removeprefix("Value error, "))
        yield Problem(path, message)


def _fields_at(kind: Any, path: tuple[str, ...]) -> list[str]:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        fields = {field.alias or name: field for name, field in kind.model_fields.items()}
        return _fields_at(fields[path[0]].annotation, path[1:]) if path else list(fields)
    if get_origin(kind) in (dict, list):
        return _fields_at(get_args(kind)[-1], path[1:])
    return next(filter(None, (_fields_at(option, path) for option in get_args(kind))), [])
