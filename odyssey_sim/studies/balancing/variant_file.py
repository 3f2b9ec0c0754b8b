"""A set of rules written as a variant: its differences from the base, one to a line."""

import re
from typing import Any

import tomli_w

from odyssey_sim.core.trees import changes, leaves
from odyssey_sim.inputs.fields import FORMAT
from odyssey_sim.inputs.rulesets import Ruleset


def variant_text(base: Ruleset, changed: Ruleset, description: str) -> str:
    differences = list(changes(base.rules.model_dump(), changed.rules.model_dump()))
    heading: dict[str, Any] = {"format": FORMAT, "game": base.game.id, "description": description}
    if removed := [change.key for change in differences if change.after is None]:
        heading["remove"] = removed
    lines = [
        f"{'.'.join(map(_key, path))} = {_value(new)}" + ("" if old is None else f"  # was {_value(old)}")
        for changed_path, old, branch in differences
        for path, new in leaves(branch, changed_path)
        if new is not None
    ]
    return "\n".join([tomli_w.dumps(heading), *lines, ""])


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()
