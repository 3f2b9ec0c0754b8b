"""A set of rules written as a variant: its differences from the base, one to a line."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from odyssey_sim.inputs.fields import FORMAT
from odyssey_sim.inputs.rulesets import Ruleset


def variant_text(base: Ruleset, changed: Ruleset, description: str) -> str:
    differences = list(_differences(base.rules.model_dump(), changed.rules.model_dump(), ()))
    heading: dict[str, Any] = {"format": FORMAT, "game": base.game.id, "description": description}
    if removed := [".".join(path) for path, _, new in differences if new is None]:
        heading["remove"] = removed
    lines = [
        f"{'.'.join(map(_key, path))} = {_value(new)}" + ("" if old is None else f"  # was {_value(old)}")
        for path, old, new in differences
        if new is not None
    ]
    return "\n".join([tomli_w.dumps(heading), *lines, ""])


def _differences(
    old: Mapping[str, Any], new: Mapping[str, Any], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    for name in {**old, **new}:
        before, after = old.get(name), new.get(name)
        if isinstance(after, dict):
            yield from _differences(before or {}, after, (*path, name))
        elif before != after:
            yield (*path, name), before, after


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()
