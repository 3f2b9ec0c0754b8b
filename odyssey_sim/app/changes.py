"""How a draft differs from its start, one change at a time, and the edits that take each back."""

from collections.abc import Iterator, Sequence
from typing import Any

from odyssey_sim.app.drafts import Edit
from odyssey_sim.core.trees import changes, leaves
from odyssey_sim.core.words import in_words
from odyssey_sim.rules.drafts import KeyPath
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.errata import sentences

EFFECTS = "effects"


def value_at(tree: Any, path: Sequence[str]) -> Any:
    for part in path:
        tree = tree.get(part) if isinstance(tree, dict) else None
    return tree


def changed_paths(before: Ruleset, after: Ruleset, counts: Sequence[int] = ()) -> list[KeyPath]:
    """At these player counts, or at any. An effect is one change, however many of its keys differ."""
    paths = [
        change.path[:2] if change.path[0] == EFFECTS else change.path
        for players in counts or _counts(before, after)
        for change in changes(*(each.at(players).rules.model_dump() for each in (before, after)))
    ]
    return [
        path for path in dict.fromkeys(paths) if not any(path[:size] in paths for size in range(len(path)))
    ]


def change_in_words(before: Ruleset, after: Ruleset, path: KeyPath) -> str:
    counts, where = _counts(before, after), dict[str, list[int]]()
    for players in counts:
        if told := " ".join(dict.fromkeys(sentences(before.at(players), after.at(players), ".".join(path)))):
            where.setdefault(told, []).append(players)
    return " ".join(
        told if len(own) == len(counts) else f"With {in_words(own)} players: {told}"
        for told, own in where.items()
    )


def restoring(start: Ruleset, path: KeyPath) -> Iterator[Edit]:
    """The common value for every count, and then each count's own."""
    common = value_at(start.rules.model_dump(), path)
    yield from setting(path, common)
    for players, rules in start.by_players.items():
        if (own := value_at(rules.model_dump(), path)) != common:
            yield from setting(path, own, players)


def setting(path: KeyPath, value: Any, players: int | None = None) -> Iterator[Edit]:
    """A whole entry takes the place of any that is there."""
    if value is None or isinstance(value, dict):
        yield Edit(key=".".join(path), players=players)
    for own, each in leaves(value, path):
        if each is not None:
            yield Edit(key=".".join(own), value=as_typed(each), players=players)


def _counts(*rulesets: Ruleset) -> Sequence[int]:
    """One stands for them all where none has rules of its own."""
    counts = rulesets[0].game.player_counts
    return counts if any(each.by_players for each in rulesets) else counts[:1]
