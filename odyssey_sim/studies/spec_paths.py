"""A file that a spec names is found from the spec's own folder, wherever the command is run."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from odyssey_sim.core.installed import is_game_file
from odyssey_sim.core.shell import way_to
from odyssey_sim.rules.saved_rules import saved_rules
from odyssey_sim.rules.stacks import JOIN, is_file, split_stack

_FILE_IN_A_NAME = re.compile(r"^(?P<pin>[^=:/\\.]+=)?(?P<file>.+\.(?:py|toml|json))(?=[:@]|$)", re.IGNORECASE)


def beside(spec: Path, path: str) -> str:
    return os.path.normpath(spec.parent / Path(path).expanduser())


def game_beside(spec: Path, game: str) -> str:
    return beside(spec, game) if is_game_file(game) else game


def files_beside(spec: Path, names: Any) -> list[str]:
    """For bots or variants, each a name or a file. A table pins its bots to its keys."""
    if isinstance(names, Mapping):
        names = [f"{who}={bot}" for who, bot in names.items()]
    return [
        _FILE_IN_A_NAME.sub(lambda parts: (parts["pin"] or "") + beside(spec, parts["file"]), part.strip())
        for name in ([names] if isinstance(names, str) else names)
        for part in name.split(",")
    ]


def levels_beside(spec: Path, levels: str | Sequence[str]) -> list[str]:
    """Each is a table of bots, which stay together."""
    return [",".join(files_beside(spec, each)) for each in ([levels] if isinstance(levels, str) else levels)]


def variants_beside(spec: Path, names: Any) -> list[str]:
    """Each may be a stack."""

    def is_beside(part: str) -> bool:
        return is_file(part if part.startswith("~") else str(spec.parent / part))

    def found(layer: str) -> str:
        return beside(spec, layer) if saved_rules(beside(spec, layer)) else files_beside(spec, layer)[0]

    return [
        JOIN.join(map(found, split_stack(stack.strip(), is_beside)))
        for name in ([names] if isinstance(names, str) else names)
        for stack in name.split(",")
    ]


def from_folder(folder: Path, name: str, *, is_stack: bool = False) -> str:
    """The reverse of the others: a bot or a variant, as a spec in this folder must name it."""

    def moved(parts: re.Match[str]) -> str:
        return (parts["pin"] or "") + way_to(Path(parts["file"]).expanduser(), folder)

    layers = split_stack(name, is_file) if is_stack else [name]
    return JOIN.join(_FILE_IN_A_NAME.sub(moved, layer) for layer in layers)
