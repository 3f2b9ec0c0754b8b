"""Dotted keys such as `characters.executive.income_vp`: listing them, and reading them from `--set`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.trees import flatten


class Key(NamedTuple):
    key: str
    value: Any
    """None for a pattern such as `start_points.<programme>`, which stands for the entries not yet there."""
    meaning: str


def list_keys(section: BaseModel, prefix: str = "") -> Iterator[Key]:
    for name, field in type(section).model_fields.items():
        value, meaning = getattr(section, name), field.description or ""
        name = field.alias or name
        yield from _keys_under(f"{prefix}{name}", value, meaning)
        if isinstance(field.json_schema_extra, dict):
            yield Key(f"{prefix}{name}.{field.json_schema_extra['pattern']}", None, meaning)


def _keys_under(key: str, value: Any, meaning: str) -> Iterator[Key]:
    if isinstance(value, BaseModel):
        yield from list_keys(value, f"{key}.")
    elif isinstance(value, dict):
        for name, entry in value.items():
            yield from _keys_under(f"{key}.{name}", entry, meaning)
    else:
        yield Key(key, value, meaning)


def parse_settings(settings: Mapping[str, Any] | Sequence[str] | str) -> dict[str, Any]:
    """`KEY=VALUE` texts, or a mapping, nested or dotted, as dotted keys."""
    if isinstance(settings, Mapping):
        return flatten(settings)
    parsed: dict[str, Any] = {}
    for text in [settings] if isinstance(settings, str) else settings:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not (key and equals):
            raise InputError(f"--set {text}: write it as KEY=VALUE, for instance rounds=12")
        if parsed.setdefault(key, value) != value:
            raise InputError(f"--set gives {key} two values; to play both, use sweep or two variants")
    return parsed


def as_text(value: Any) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_typed(value: Any) -> str:
    """As a field shows it, and `--set` reads it. A list's items may hold spaces, as conditions do."""
    if isinstance(value, list):
        return "; ".join(map(str, value))
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
