"""From a data folder, a variant and `--set` to validated rules."""

import hashlib
import json
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from odyssey_sim.core.errors import InputError, InputWarning, unknown
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.inputs.drafts import Draft
from odyssey_sim.inputs.folders import read_folder, read_rule_file, variants_in
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.inputs.rulebook import Rulebook
from odyssey_sim.inputs.text import one_line
from odyssey_sim.inputs.validation import validate

BASE = "base"


@dataclass(frozen=True)
class Ruleset:
    game: Rulebook
    name: str
    rules: Any
    """An instance of the game's schema."""
    arguments: tuple[str, ...] = ()
    """The command-line options that give these rules."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.rules.model_dump()).encode()).hexdigest()

    def require_playable(self, players: int) -> None:
        if problem := next(self.game.table_problems(self.rules, players), None):
            raise InputError(f"variant '{self.name}': {problem}")

    def playable_counts(self, characters: int) -> list[int]:
        """With this many characters to choose from."""
        counts = [players for players in self.game.player_counts if players <= characters]
        return [players for players in counts if not any(self.game.table_problems(self.rules, players))]

    def with_settings(self, settings: Mapping[str, Any], name: str | None = None) -> "Ruleset":
        draft = Draft(self.game, self.rules.model_dump(), {(): f"variant '{self.name}'"})
        draft.change(settings, "--set")
        arguments = (*_without_settings(self.arguments, settings), *_set_arguments(settings))
        return replace(self, name=name or self.name, rules=validate(draft), arguments=arguments)


def load_ruleset(
    game: Rulebook,
    variant: str = BASE,
    settings: Mapping[str, Any] | None = None,
    data: Path | None = None,
    *,
    players: int | None = None,
) -> Ruleset:
    """With `players`, rules that so many cannot play are refused too."""
    name, path = (BASE, None) if variant.lower() == BASE else _find_variant(game, variant, data)
    draft = read_folder(game, data.expanduser() if data else game.data_folder, also_read=path)
    arguments = [] if game.id == DEFAULT_GAME else ["--game", game.id]
    if data:
        arguments += ["--data", str(data)]
    if path:
        changes, heading = read_rule_file(path, game)
        if not (changes or heading.remove):
            warnings.warn(f"{path} changes no rule", InputWarning, stacklevel=1)
        for key in heading.remove:
            draft.remove(key, str(path))
        draft.change(changes, str(path))
        arguments += ["--variant", variant]
    draft.change(settings or {}, "--set")
    return Ruleset(game, name, validate(draft, players), (*arguments, *_set_arguments(settings or {})))


def variant_files(game: Rulebook, data: Path | None = None) -> dict[str, Path]:
    """The shipped variants, and over them those of the data folder."""
    own = variants_in(data.expanduser()) if data else {}
    replaced = set(map(str.casefold, own))
    return {name: path for name, path in variants_in(game.data_folder).items() if name not in replaced} | own


def describe_variant(game: Rulebook, path: Path) -> str:
    return read_rule_file(path, game)[1].description


def _find_variant(game: Rulebook, variant: str, data: Path | None) -> tuple[str, Path]:
    known = variant_files(game, data)
    for name, path in known.items():
        if name.casefold() == variant.casefold():
            return name, path
    path = Path(variant).expanduser()
    if path.is_file():
        return one_line(path.stem), path
    if path.is_dir():
        raise InputError(f"{path}: a variant is one .toml file; a folder of rules goes with --data")
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"{path}: no such variant file")
    raise InputError(unknown("variant", variant, [BASE, *known]))


def _set_arguments(settings: Mapping[str, Any]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--set", f"{key}={as_text(value)}")]


def _without_settings(arguments: tuple[str, ...], keys: Mapping[str, Any]) -> list[str]:
    pairs = zip(arguments[::2], arguments[1::2], strict=True)
    kept = (pair for pair in pairs if pair[0] != "--set" or pair[1].partition("=")[0] not in keys)
    return [word for pair in kept for word in pair]
