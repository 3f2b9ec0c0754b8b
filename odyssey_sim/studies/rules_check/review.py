"""`rules check`: whether a folder of rules or a variant is sound, and what it changes."""

import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.trees import Change, changes
from odyssey_sim.core.words import counts_in_words
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.formats.workbooks import is_workbook
from odyssey_sim.rules.doubts import Doubt, doubts_of
from odyssey_sim.rules.folders import game_of, read_rule_file, variants_in
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.player_counts import BY_PLAYERS, parse_players
from odyssey_sim.rules.rulesets import BASE, Ruleset, find_stack, load_ruleset, read_layers
from odyssey_sim.rules.sources import MAIN_FILE
from odyssey_sim.rules.stacks import JOIN, is_file, split_stack
from odyssey_sim.rules.validation import validate_layers

_MOST_CHANGES_SHOWN = 40


def _in_words(change: Change) -> str:
    _, before, after = change
    if after is None:
        return f"{change.key}: removed"
    if before is None:
        return f"{change.key}: added{'' if isinstance(after, dict) else f', {as_text(after)}'}"
    return f"{change.key}: {as_text(before)} -> {as_text(after)}"


@dataclass(frozen=True)
class Review:
    subject: str
    reference: str
    """What the changes are from."""
    game: Game
    players: list[int]
    rows: dict[str, int]
    variants: list[str]
    changes: list[Change]
    doubts: list[Doubt]
    skipped: list[str]

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "players": self.players,
            "rows": self.rows,
            "skipped": self.skipped,
            "variants": self.variants,
            "changes": [each.as_json() for each in self.changes],
            "warnings": [each._asdict() for each in self.doubts],
        }

    def warn(self) -> None:
        for doubt in self.doubts:
            variant = f"variant '{doubt.variant}': " if doubt.variant else ""
            some = "" if doubt.players == self.players else f" (at {counts_in_words(doubt.players)} players)"
            warnings.warn(f"{variant}{doubt.place}: {doubt.message}{some}", InputWarning, stacklevel=1)

    def lines(self) -> Iterator[str]:
        counts = counts_in_words(self.players)
        yield f"{self.subject}: valid rules of {self.game.title} for {counts} players."
        if self.rows:
            yield f"Rows read: {', '.join(f'{name} {count}' for name, count in self.rows.items())}."
        if self.skipped:
            yield from ("Skipped:", *(f"  {each}" for each in self.skipped))
        if self.variants:
            yield f"Valid variants: {', '.join(self.variants)}."
        yield f"Changes from {self.reference}:" if self.changes else f"Every value is as in {self.reference}."
        yield from (f"  {_in_words(change)}" for change in self.changes[:_MOST_CHANGES_SHOWN])
        if len(self.changes) > _MOST_CHANGES_SHOWN:
            yield f"  ... and {len(self.changes) - _MOST_CHANGES_SHOWN:,} more; --json lists them all"


def review(
    target: str, game_id: str | None = None, players: str | None = None, data: Path | None = None
) -> Review:
    """Of a folder, or of a variant laid over `data`. Raises an InputError that lists any mistakes."""
    path = Path(os.path.expanduser(target))  # noqa: PTH111 (it never raises)
    if path.name.lower() == MAIN_FILE and is_file(target):
        path = path.parent
    if os.path.isdir(path) or is_workbook(path):  # noqa: PTH112 (it never raises)
        if data:
            raise InputError(f"{target} is a folder of rules, so leave out --data, which goes with a variant")
        return _review(get_game(game_id or game_of(path)), BASE, path, players)
    game = get_game(game_id or (game_of(data.expanduser()) if data else _game_of_stack(target)))
    try:
        with warnings.catch_warnings(action="ignore"):
            find_stack(game, target, data)
    except InputError as error:
        raise (
            error if JOIN in target or path.suffix else InputError(f"{target}: no such folder; {error}")
        ) from None
    return _review(game, target, data, players)


def _game_of_stack(stack: str) -> str:
    files = [Path(part).expanduser() for part in split_stack(stack, is_file) if is_file(part)]
    return next((game for path in files if (game := read_rule_file(path)[1].game)), DEFAULT_GAME)


def _review(game: Game, variant: str, data: Path | None, players: str | None) -> Review:
    is_folder = variant == BASE and data is not None
    subject, counts = str(data) if is_folder else variant, _counts(game, variant, data, players)
    layers = read_layers(game, find_stack(game, variant, data), data)
    rules, by_players = validate_layers(layers, counts)
    ruleset = Ruleset(game, subject, rules, by_players=by_players)
    for count in reversed(counts):
        if (cast := len(game.characters(ruleset.at(count).rules))) < count:
            raise InputError(
                f"{subject}: {count} players need a {game.character_noun} each, and there are {cast}"
            )
    doubts, tree = doubts_of(ruleset, layers, counts), rules.model_dump()
    variants = variants_in(data.expanduser()) if data and is_folder else {}
    doubts += _check_variants(game, variants, data, counts, doubts)
    with warnings.catch_warnings(action="ignore"):  # given above
        reference = load_ruleset(game, data=None if is_folder else data)
    return Review(
        subject,
        str(data) if data and not is_folder else "the shipped rules",
        game,
        counts,
        {spec.name: len(tree[spec.name]) for spec in game.tables},
        list(variants),
        list({each.key: each for each in (*rule_changes(reference, ruleset), *layers.replaced)}.values()),
        doubts,
        layers.common.skipped,
    )


def _counts(game: Game, variant: str, data: Path | None, players: str | None) -> list[int]:
    """A number alone is the most who must be able to play. By default that is as many as have a character."""
    known = game.player_counts
    if players is not None:
        counts = sorted(parse_players([players], known))
        return counts if len(counts) > 1 or ".." in players else list(range(known[0], counts[0] + 1))
    with suppress(InputError), warnings.catch_warnings(action="ignore"):  # reported later, with the rest
        ruleset = load_ruleset(game, variant, data=data)
        filled = [count for count in known if count <= len(game.characters(ruleset.at(count).rules))]
        return list(range(known[0], max(filled, default=known[0]) + 1))
    return list(known)


def rule_changes(before: Ruleset, after: Ruleset) -> list[Change]:
    """Those of the common rules, then each count's new values, against the common ones."""
    found = list(changes(before.rules.model_dump(), after.rules.model_dump()))
    old, new = before.own_values(), after.own_values()
    for count in sorted({*old, *new}):
        had, has = old.get(count, []), new.get(count, [])
        gone = [
            Change(each.path, each.after, None) for each in had if each.path not in [own.path for own in has]
        ]
        for change in [*(each for each in has if each not in had), *gone]:
            found.append(change._replace(path=(BY_PLAYERS, str(count), *change.path)))
    return found


def _check_variants(
    game: Game, variants: dict[str, Path], data: Path | None, counts: list[int], known: list[Doubt]
) -> list[Doubt]:
    """The doubts that the folder's own variants add. A variant that is as shipped raises none of its own."""
    shipped, faults, doubts = variants_in(game.data_folder), [], []
    for name, path in variants.items():
        try:
            layers = read_layers(game, find_stack(game, name, data), data)
            rules, by_players = validate_layers(layers)
        except InputError as error:
            faults.append(f"variant '{name}': {error}")
            continue
        ruleset = Ruleset(game, name, rules, by_players=by_players)
        if blocked := [count for count in counts if any(ruleset.table_problems(count))]:
            doubts.append(Doubt("", f"variant '{name}'", next(ruleset.table_problems(blocked[-1])), blocked))
        if name not in shipped or shipped[name].read_bytes() != path.read_bytes():
            own = doubts_of(ruleset, layers, [count for count in counts if count not in blocked])
            doubts += [doubt._replace(variant=name) for doubt in own if doubt not in known]
    if faults:
        raise InputError("\n".join(faults))
    return doubts
