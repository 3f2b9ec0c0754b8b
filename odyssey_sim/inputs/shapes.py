"""What a pydantic schema expects at each place in a tree."""

from collections.abc import Iterable
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from odyssey_sim.inputs.fields import Range


def fields_of(kind: Any) -> dict[str, FieldInfo]:
    """By the names that files use; empty unless this is a model."""
    for option in _options(kind):
        if isinstance(option, type) and issubclass(option, BaseModel):
            return _model_fields(option)
    return {}


@cache
def _model_fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def kind_at(kind: Any, path: Iterable[str]) -> Any:
    """None where the schema has no such place."""
    for name in path:
        if name in (fields := fields_of(kind)):
            kind = fields[name].rebuild_annotation()
        else:
            containers = (each for each in _options(kind) if get_origin(each) in (dict, list))
            kind = next((get_args(each)[-1] for each in containers), None)
    return kind


def range_at(schema: type[BaseModel], key: str) -> Range | None:
    """None unless the key holds a number."""
    kind = kind_at(schema, key.split("."))
    parts = [part for each in (kind, *get_args(kind)) for part in getattr(each, "__metadata__", ())]
    return next((part.func for part in parts if isinstance(getattr(part, "func", None), Range)), None)


def most_entries(field: FieldInfo) -> int | None:
    return next((each.max_length for each in field.metadata if hasattr(each, "max_length")), None)


def _options(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _options(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [option for each in get_args(kind) for option in _options(each)]
    return [kind]
