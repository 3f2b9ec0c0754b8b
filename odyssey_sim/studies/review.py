"""`rules check`: whether a folder of rules is sound, and what it changes."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from odyssey_sim.contract.game import Game
from odyssey_sim.contract.registry import get_game
from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.trees import Change, changes
from odyssey_sim.inputs.folders import game_of, variants_in
from odyssey_sim.inputs.keys import as_text
from odyssey_sim.inputs.numbers import parse_count
from odyssey_sim.inputs.rulesets import Ruleset, load_ruleset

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
    folder: Path
    game: Game
    players: list[int]
    rows: dict[str, int]
    variants: list[str]
    changes: list[Change]

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "players": self.players,
            "rows": self.rows,
            "variants": self.variants,
            "changes": [
                {"key": each.key, "before": each.before, "after": each.after} for each in self.changes
            ],
        }

    def lines(self) -> Iterator[str]:
        fewest, most = self.players[0], self.players[-1]
        seats = str(most) if fewest == most else f"{fewest} to {most}"
        yield f"{self.folder}: valid rules of {self.game.title} for {seats} players."
        yield f"Rows read: {', '.join(f'{name} {count}' for name, count in self.rows.items())}."
        if self.variants:
            yield f"Valid variants: {', '.join(self.variants)}."
        yield "Changes from the shipped rules:" if self.changes else "Every value is as in the shipped rules."
        yield from (f"  {_in_words(change)}" for change in self.changes[:_MOST_CHANGES_SHOWN])
        if len(self.changes) > _MOST_CHANGES_SHOWN:
            yield f"  ... and {len(self.changes) - _MOST_CHANGES_SHOWN:,} more; --json lists them all"


def review_folder(folder: Path, game_id: str | None = None, players: object = None) -> Review:
    """Raises an InputError that lists the mistakes, if there are any."""
    game = get_game(game_id or game_of(folder))
    counts = game.player_counts
    if players is not None:
        most = parse_count(players, "--players", counts[0], counts[-1])
    else:
        most = counts[-1]
        with suppress(InputError):  # reported below, with what else is wrong
            most = min(most, len(game.characters(load_ruleset(game, data=folder).rules)))
    ruleset = load_ruleset(game, data=folder, players=most)
    if (cast := len(game.characters(ruleset.rules))) < most:
        raise InputError(f"{folder}: {most} players need a {game.character_noun} each, and there are {cast}")
    tree = ruleset.rules.model_dump()
    return Review(
        folder,
        game,
        list(range(counts[0], most + 1)),
        {spec.name: len(tree[spec.name]) for spec in game.tables},
        _checked_variants(ruleset, folder, most),
        list(changes(load_ruleset(game).rules.model_dump(), tree)),
    )


def _checked_variants(base: Ruleset, folder: Path, players: int) -> list[str]:
    names, faults = list(variants_in(folder)), []
    for name in names:
        try:
            variant = load_ruleset(base.game, name, data=folder)
        except InputError as error:
            faults.append(f"variant '{name}': {error}")
            continue
        for problem in base.game.table_problems(variant.rules, players):
            warnings.warn(f"variant '{name}': {problem}", InputWarning, stacklevel=1)
    if faults:
        raise InputError("\n".join(faults))
    return names
