"""From a data folder, a variant and `--set` to validated rules."""

import hashlib
import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError, InputWarning, errors_at, unknown
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.trees import Change, changes
from odyssey_sim.formats.text import one_line
from odyssey_sim.formats.workbooks import is_workbook
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.folders import COOKBOOK, read_folder, read_rule_file, variants_in
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.layers import Layers
from odyssey_sim.rules.player_counts import BY_PLAYERS, is_replaced
from odyssey_sim.rules.rulebook import Rulebook
from odyssey_sim.rules.saved_rules import SavedRules, saved_rules
from odyssey_sim.rules.stacks import JOIN, is_file, split_stack
from odyssey_sim.rules.validation import validate_layers

BASE = "base"
FOUND_VARIANT = "variant.toml"
"""What a search saves. It goes by its folder's name."""


class Variant(NamedTuple):
    name: str
    path: Path | None
    """None for the base, and for a saved run."""
    saved: SavedRules | None = None


@dataclass(frozen=True)
class Ruleset:
    game: Rulebook
    name: str
    rules: Any
    """An instance of the game's schema, without the values of `by_players`: see `at`."""
    arguments: tuple[str, ...] = ()
    """The command-line options that give these rules."""
    by_players: Mapping[int, Any] = field(default_factory=dict)
    """The whole rules of each player count at which they differ."""
    replaced: tuple[Change, ...] = ()
    """The values of `by_players` that a later plain value took the place of."""

    @property
    def digest(self) -> str:
        tree = self.rules.model_dump()
        if self.by_players:
            tree[BY_PLAYERS] = {count: rules.model_dump() for count, rules in self.by_players.items()}
        return hashlib.sha256(json.dumps(tree).encode()).hexdigest()

    @property
    def title(self) -> str:
        """Its name, and whatever else sets it apart from the variant of that name."""
        pairs = list(zip(self.arguments[::2], self.arguments[1::2], strict=True))
        data = "".join(f" from {Path(value).name}" for option, value in pairs if option == "--data")
        settings = ", ".join(value for option, value in pairs if option == "--set")
        return self.name + data + f" with {settings}" * bool(settings)

    def at(self, players: int) -> "Ruleset":
        """The rules that this many play, and no other count's. A match's ruleset is always one of these."""
        if not self.by_players:
            return self
        return replace(self, rules=self.by_players.get(players, self.rules), by_players={})

    def own_values(self) -> dict[int, list[Change]]:
        """How each count's rules differ from the common ones."""
        common = self.rules.model_dump()
        return {count: list(changes(common, own.model_dump())) for count, own in self.by_players.items()}

    def table_problems(self, players: int) -> Iterator[str]:
        return self.game.table_problems(self.at(players).rules, players)

    def require_playable(self, players: int) -> None:
        if problem := next(self.table_problems(players), None):
            raise InputError(f"variant '{self.name}': {problem}")

    def playable_counts(self, characters: int) -> list[int]:
        """With this many characters to choose from."""
        counts = [players for players in self.game.player_counts if players <= characters]
        return [players for players in counts if not any(self.table_problems(players))]

    def with_settings(self, settings: Mapping[str, Any], name: str | None = None) -> "Ruleset":
        def draft(rules: Any) -> Draft:
            return Draft(self.game, rules.model_dump(), {(): f"variant '{self.name}'"})

        layers = Layers(draft(self.rules), {count: draft(own) for count, own in self.by_players.items()})
        layers.lay(settings, "--set")
        rules, by_players = validate_layers(layers)
        arguments = (*_without_settings(self.arguments, settings), *_set_arguments(settings))
        return Ruleset(
            self.game, name or self.name, rules, arguments, by_players, (*self.replaced, *layers.replaced)
        )


def load_ruleset(
    game: Rulebook, variant: str = BASE, settings: Mapping[str, Any] | None = None, data: Path | None = None
) -> Ruleset:
    stack = find_stack(game, variant, data)
    layers = read_layers(game, stack, data)
    layers.lay(settings or {}, "--set")
    rules, by_players = validate_layers(layers)
    arguments = [] if game.id == DEFAULT_GAME else ["--game", game.argument]
    if data and not stack[0].saved:
        arguments += ["--data", str(data)]
    if any(each.path or each.saved for each in stack):
        arguments += ["--variant", variant]
    name = JOIN.join(each.name for each in stack)
    arguments += _set_arguments(settings or {})
    return Ruleset(game, name, rules, tuple(arguments), by_players, tuple(layers.replaced))


def read_layers(game: Rulebook, stack: Sequence[Variant], data: Path | None = None) -> Layers:
    paths = [each.path for each in stack if each.path]
    if saved := stack[0].saved:
        layers = saved.layers(game)
    elif game.file and not data:
        layers = Layers(Draft(game, deepcopy(game.own_rules), {(): game.argument}))
    else:
        layers = Layers(read_folder(game, data.expanduser() if data else game.data_folder, also_read=paths))
    for path in paths:
        layer, heading = read_rule_file(path, game)
        if not (layer or heading.remove):
            warnings.warn(f"{path} changes no rule", InputWarning, stacklevel=1)
        layers.lay(layer, str(path), heading.remove)
    return layers


def find_stack(game: Rulebook, variant: str, data: Path | None = None) -> list[Variant]:
    """The layers of a name, a file or a stack of them, from the bottom up."""
    known = recipe_files(game, data) | variant_files(game, data)
    names = set(map(str.casefold, known))
    parts = split_stack(
        variant, lambda part: part.casefold() in names or is_file(part) or bool(saved_rules(part))
    )
    if len(parts) == 1:
        return [_find_variant(variant, known)]
    if not all(map(str.strip, parts)):
        raise InputError(f"variant '{variant}': a {JOIN} needs a name or a file on each side")
    with errors_at(f"variant '{variant}' is not a file, so it is read as a stack"):
        stack = [_find_variant(part.strip(), known) for part in parts]
    if late := next((each for each in stack[1:] if each.saved), None):
        raise InputError(f"variant '{variant}': the saved run {late.name} has whole rules, so put it first")
    if not all(each.path for each in stack[1:]):
        message = f"variant '{variant}': {BASE} has no changes, so it undoes none of those before it"
        warnings.warn(message, InputWarning, stacklevel=1)
    return stack


def variant_files(game: Rulebook, data: Path | None = None) -> dict[str, Path]:
    """The shipped variants, and over them those of the data folder."""
    own = variants_in(data.expanduser()) if data else {}
    replaced = set(map(str.casefold, own))
    return {name: path for name, path in variants_in(game.data_folder).items() if name not in replaced} | own


def recipe_files(game: Rulebook, data: Path | None = None) -> dict[str, Path]:
    """Variants too, but examples: `bots check` holds no bot to them. A variant of the same name wins."""
    recipes = variants_in(game.data_folder, COOKBOOK) | (
        variants_in(data.expanduser(), COOKBOOK) if data else {}
    )
    taken = set(map(str.casefold, variant_files(game, data)))
    return {name: path for name, path in recipes.items() if name.casefold() not in taken}


def describe_variant(game: Rulebook, path: Path) -> str:
    return read_rule_file(path, game)[1].description


def _find_variant(variant: str, known: Mapping[str, Path]) -> Variant:
    if variant.lower() == BASE:
        return Variant(BASE, None)
    for name, path in known.items():
        if name.casefold() == variant.casefold():
            return Variant(name, path)
    path = Path(variant).expanduser()
    if is_workbook(path):
        raise InputError(f"{path}: a variant is one .toml file; a workbook goes with --data")
    if path.is_file():
        folder = path.absolute().parent.name if path.name == FOUND_VARIANT else ""
        return Variant(one_line(folder or path.stem), path)
    if saved := saved_rules(variant):
        return Variant(one_line(saved.name), None, saved)
    if path.is_dir():
        raise InputError(
            f"{path}: a variant is one .toml file or a saved run; a folder of rules goes with --data"
        )
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"{path}: no such variant file")
    raise InputError(unknown("variant", variant, [BASE, *known]))


def _set_arguments(settings: Mapping[str, Any]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--set", f"{key}={as_text(value)}")]


def _without_settings(arguments: tuple[str, ...], keys: Mapping[str, Any]) -> list[str]:
    pairs = zip(arguments[::2], arguments[1::2], strict=True)
    kept = (pair for pair in pairs if pair[0] != "--set" or not is_replaced(pair[1].partition("=")[0], keys))
    return [word for pair in kept for word in pair]
