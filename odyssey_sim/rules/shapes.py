"""What a pydantic schema expects at each place in a tree."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from odyssey_sim.formats.cells import FLAGS
from odyssey_sim.rules.fields import OneOf, Range, Reference, Section, listed_words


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
    return next((each for each in _readers(kind_at(schema, key.split("."))) if isinstance(each, Range)), None)


def value_at(schema: type[BaseModel], path: Sequence[str], given: Any) -> Any:
    """As far as it can be read without the other rules, so that 12,500 and 12500 are one value."""
    kind = kind_at(schema, path)
    if span := range_at(schema, ".".join(path)):
        with suppress(ValueError):
            return span(given)
    if holds(kind, list):
        return listed_words(given)
    return FLAGS.get(str(given).lower(), str(given)) if holds(kind, bool) else str(given)


def words_at(schema: type[BaseModel], path: Sequence[str], names: Mapping[str, Sequence[str]]) -> list[str]:
    """Those from which the value must be chosen; none if it is free. `names` is as in `Rulebook.names`."""
    section = section_of(kind_at(schema, path[:-1]))
    return _words(kind_at(schema, path), names) or (section.words_for(path[-1], names) if section else [])


def entries_of(kind: Any, names: Mapping[str, Sequence[str]]) -> list[str] | None:
    """The keys that a group may have: empty if any id will do, and None if this is no group."""
    group = next((each for each in _options(kind) if get_origin(each) is dict), None)
    return group and _words(get_args(group)[0], names)


@cache
def is_open_group(schema: type[BaseModel], branch: str) -> bool:
    """Of entries that each have keys of their own, such as the events."""
    return holds(kind_at(schema, [branch]), dict) and bool(fields_of(kind_at(schema, (branch, ""))))


def section_of(kind: Any) -> type[Section] | None:
    return next(
        (each for each in _options(kind) if isinstance(each, type) and issubclass(each, Section)), None
    )


def holds(kind: Any, wanted: type) -> bool:
    return any(wanted in (each, get_origin(each)) for each in _options(kind))


def _words(kind: Any, names: Mapping[str, Sequence[str]]) -> list[str]:
    for reader in _readers(kind):
        if isinstance(reader, OneOf):
            return list(reader.options)
        if isinstance(reader, Reference):
            return [*names[reader.kind], *reader.also]
    return []


def _readers(kind: Any) -> list[Any]:
    parts = [part for each in (kind, *get_args(kind)) for part in getattr(each, "__metadata__", ())]
    return [part.func for part in parts if hasattr(part, "func")]


def most_entries(field: FieldInfo) -> int | None:
    return next((each.max_length for each in field.metadata if hasattr(each, "max_length")), None)


def _options(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _options(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [option for each in get_args(kind) for option in _options(each)]
    return [kind]
