"""A set of rules written as a variant: its differences from the base, one to a line."""

from typing import Any

import tomlkit

from odyssey_sim.core.trees import Change, changes, leaves
from odyssey_sim.rules.fields import FORMAT
from odyssey_sim.rules.player_counts import BY_PLAYERS
from odyssey_sim.rules.rulesets import Ruleset


def variant_text(base: Ruleset, changed: Ruleset, description: str) -> str:
    differences = list(changes(base.rules.model_dump(), changed.rules.model_dump()))
    heading: dict[str, Any] = {"format": FORMAT, "game": base.game.id, "description": description}
    removed = _removed(differences)
    if base.by_players:
        removed.insert(0, BY_PLAYERS)  # those that still hold are written below
    if removed:
        heading["remove"] = removed
    lines = [
        _line(path, new) + ("" if old is None else f"  # was {tomlkit.item(old).as_string()}")
        for changed_path, old, branch in differences
        for path, new in leaves(branch, changed_path)
        if new is not None
    ]
    for players, own in changed.own_values().items():
        values = [
            (("remove",), _removed(own) or None),
            *(leaf for each in own for leaf in leaves(each.after, each.path)),
        ]
        lines += [_line((BY_PLAYERS, str(players), *path), new) for path, new in values if new is not None]
    return "\n".join([tomlkit.dumps(heading), *lines, ""])


def _removed(differences: list[Change]) -> list[str]:
    return [change.key for change in differences if change.after is None]


def _line(path: tuple[str, ...], value: Any) -> str:
    return f"{tomlkit.key(path).as_string()} = {tomlkit.item(value).as_string()}"
