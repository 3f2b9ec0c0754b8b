"""From a data folder, a variant and `--set` to validated rules."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from odyssey_sim.errors import InputError, unknown
from odyssey_sim.games import DEFAULT_GAME
from odyssey_sim.games.base import Game
from odyssey_sim.inputs.documents import read_toml, validate_document
from odyssey_sim.inputs.drafts import Draft
from odyssey_sim.inputs.fields import FormatVersion, Text
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.inputs.tables import read_table

BASE = "base"


class _Heading(BaseModel):
    """The keys of rules.toml or a variant that are not rules."""

    format: FormatVersion = 1
    game: str | None = None
    description: Text = ""
    remove: list[str] = []


@dataclass(frozen=True)
class Ruleset:
    game: Game
    name: str
    rules: Any
    """An instance of the game's schema."""
    arguments: tuple[str, ...] = ()
    """The command-line options that give these rules."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.rules.model_dump()).encode()).hexdigest()

    def with_settings(self, settings: Mapping[str, Any], name: str | None = None) -> "Ruleset":
        draft = Draft(self.game, self.rules.model_dump(), {(): f"variant '{self.name}'"})
        draft.change(settings, "--set")
        arguments = (*_without_settings(self.arguments, settings), *_set_arguments(settings))
        return replace(self, name=name or self.name, rules=draft.validate(), arguments=arguments)


def load_ruleset(
    game: Game, variant: str = BASE, settings: Mapping[str, Any] | None = None, data: Path | None = None
) -> Ruleset:
    draft = _read_folder(game, data or game.data_folder)
    name = BASE
    arguments = [] if game.id == DEFAULT_GAME else ["--game", game.id]
    if data:
        arguments += ["--data", str(data)]
    if variant.lower() != BASE:
        name, path = _find_variant(game, variant, data)
        changes, heading = _read_rule_file(game, path)
        for key in heading.remove:
            draft.remove(key, str(path))
        draft.change(changes, str(path))
        arguments += ["--variant", variant]
    draft.change(settings or {}, "--set")
    return Ruleset(game, name, draft.validate(), (*arguments, *_set_arguments(settings or {})))


def variant_files(game: Game, data: Path | None = None) -> dict[str, Path]:
    """The shipped variants, and over them those of the data folder."""
    folders = [game.data_folder, *([data] if data else [])]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("variants/*.toml"))}


def describe_variant(game: Game, path: Path) -> str:
    return _read_rule_file(game, path)[1].description


def _find_variant(game: Game, variant: str, data: Path | None) -> tuple[str, Path]:
    known = variant_files(game, data)
    for name, path in known.items():
        if name.casefold() == variant.casefold():
            return name, path
    path = Path(variant).expanduser()
    if path.is_file():
        return path.stem, path
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"{path}: no such variant file")
    raise InputError(unknown("variant", variant, [BASE, *known]))


def _read_rule_file(game: Game, path: Path) -> tuple[dict[str, Any], _Heading]:
    tree = read_toml(path)
    given = {key: tree.pop(key) for key in _Heading.model_fields if key in tree}
    heading = validate_document(given, _Heading, str(path))
    if heading.game not in (None, game.id):
        raise InputError(f"{path}: these are rules for {heading.game}; add --game {heading.game}")
    return tree, heading


def _read_folder(game: Game, folder: Path) -> Draft:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder. 'odyssey-sim rules export DIR' writes one.")
    main_file = folder / "rules.toml"
    tree, heading = _read_rule_file(game, main_file)
    draft = Draft(game, origins={(): str(main_file)})
    for spec in game.tables:
        path = folder / f"{spec.name}.csv"
        spread_columns = tree.get(spec.spread[1], []) if spec.spread else []
        table = read_table(path, spec, spread_columns)
        draft.tree[spec.name] = table.entries
        draft.problems += table.problems
        draft.origins[spec.name,] = str(path)
        draft.origins |= {(spec.name, key): f"{path}, row {row}" for key, row in table.rows.items()}
    draft.change(tree, str(main_file))
    for key in heading.remove:
        draft.remove(key, str(main_file))
    # Only a table's entries can be misspelt in rules.toml; the rest of it is new by nature.
    tables = {spec.name for spec in game.tables}
    draft.added = {path: beside for path, beside in draft.added.items() if path[0] in tables}
    return draft


def _set_arguments(settings: Mapping[str, Any]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--set", f"{key}={as_text(value)}")]


def _without_settings(arguments: tuple[str, ...], keys: Mapping[str, Any]) -> list[str]:
    pairs = zip(arguments[::2], arguments[1::2], strict=True)
    kept = (pair for pair in pairs if pair[0] != "--set" or pair[1].partition("=")[0] not in keys)
    return [word for pair in kept for word in pair]
