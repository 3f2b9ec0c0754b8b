"""From a problem at a key to a mistake: the file, row or option that it came from, and how to mend it."""

from collections.abc import Sequence
from difflib import get_close_matches

from odyssey_sim.core.trees import flatten
from odyssey_sim.inputs.documents import located
from odyssey_sim.inputs.drafts import Draft, KeyPath
from odyssey_sim.inputs.fields import Fault, Problem
from odyssey_sim.inputs.mistakes import Mistake
from odyssey_sim.inputs.player_counts import BY_PLAYERS
from odyssey_sim.inputs.shapes import fields_of, kind_at
from odyssey_sim.inputs.text import excerpt

_MOST_KEYS_OFFERED = 3


def as_mistakes(draft: Draft, problems: Sequence[Problem]) -> list[Mistake]:
    places = _Places(draft)
    return [places.mistake(*_with_remedy(problem, problems, draft, places)) for problem in problems]


def place_of(draft: Draft, path: KeyPath) -> str:
    """As a mistake there would begin."""
    return _Places(draft).mistake(path, "").line.removesuffix(": ")


class _Places:
    """Validation changes the letter case of ids, so keys are matched without it."""

    def __init__(self, draft: Draft) -> None:
        self._origins = {_folded(path): origin for path, origin in draft.origins.items()}
        self._rows = {_folded(path): row for path, row in draft.rows.items()}
        self._letters = draft.letters

    def origin(self, path: KeyPath) -> str:
        return self._origins.get(self._nearest_known(path), "rules")

    def row(self, path: KeyPath) -> int | None:
        """None unless the value is still the one in its table."""
        known = self._nearest_known(path)
        return self._rows.get(known) if self._origins.get(known) == self._origins.get(known[:1]) else None

    def mistake(self, path: KeyPath, message: str) -> Mistake:
        if len(path) > 2 and path[-1].isdecimal():
            path = path[:-1]  # a place in a list: the message quotes the value
        origin = self.origin(path)
        if row := self.row(path):
            column = f", {path[-1]}" if len(path) > 2 else ""
            letters = self._letters.get(path[0], {})
            where = f"cell {letters.get(path[-1], letters[''])}{row}" if letters else f"row {row}"
            return Mistake(
                origin, row, f"{origin}, {where} ({excerpt(path[1])}){column}: {message}", path, message
            )
        if len(path) in (1, 2):  # a group or an entry at odds with itself is the doing of its last change
            own = (self._origins.get(()), self._origins.get(_folded(path[:1])))[: 3 - len(path)]
            for key, changer in self._origins.items():
                is_within = key[: len(path)] == _folded(path) and 2 in (len(path), len(key))
                if is_within and changer not in own:
                    origin = changer
        return Mistake(origin, 0, located(origin, path, message), path, message)

    def _nearest_known(self, path: KeyPath) -> KeyPath:
        path = _folded(path)
        while path and path not in self._origins:
            path = path[:-1]
        return path


def _with_remedy(
    problem: Problem, problems: Sequence[Problem], draft: Draft, places: _Places
) -> tuple[KeyPath, str]:
    path, entry = problem.path, problem.path[:-1]
    if problem.fault is Fault.MISSING and draft.added.get(entry):
        needed = [
            each.path[-1] for each in problems if each.fault is Fault.MISSING and each.path[:-1] == entry
        ]
        advice = f"{draft.nearest_to(entry)} A new one also needs: {', '.join(needed)}."
        return entry, f"unknown, or new and incomplete. {advice}"
    if problem.fault is Fault.MISSING:
        return path, "is empty; fill it in" if places.row(path) else "is missing; add it"
    if problem.fault is Fault.MISPLACED_KEY and places.origin(path).startswith("--set"):
        return path, f"unknown key. Did you mean '{path[-1]}'?"
    if problem.fault is Fault.UNKNOWN_KEY and not entry and get_close_matches(path[0], [BY_PLAYERS], 1, 0.8):
        return path, f"unknown key. {BY_PLAYERS}.<n>.<key> gives a value at one player count."
    if problem.fault is Fault.UNKNOWN_KEY and not entry and (keys := _keys_like(path[0], draft)):
        offered = " or ".join(f"'{key}'" for key in keys[:_MOST_KEYS_OFFERED])
        message = f"unknown key. Did you mean {offered}?"
        if len(keys) > _MOST_KEYS_OFFERED:
            message += f" 'odyssey-sim rules show {path[0]}' lists them all."
        return path, message
    return path, problem.message


def _keys_like(stray: str, draft: Draft) -> list[str]:
    """Whole keys for one given without its start, such as `income_vp` or `executive.income_vp`."""
    schema, tree = draft.game.schema, draft.tree
    given = next(iter(flatten({stray: tree[stray]})), stray).casefold()
    values = flatten({name: tree[name] for name in fields_of(schema) if name in tree})
    if in_use := [key for key, value in values.items() if value and key.casefold().endswith(f".{given}")]:
        return in_use
    first, dot, rest = given.partition(".")
    groups = [name for name in fields_of(schema) if isinstance(tree.get(name), dict)]
    entries = [(group, entry) for group in groups for entry in tree[group]]
    if named := [f"{group}.{entry}{dot}{rest}" for group, entry in entries if entry.casefold() == first]:
        return named
    return [".".join([*entry, given]) for entry in entries if first in fields_of(kind_at(schema, entry))]


def _folded(path: KeyPath) -> KeyPath:
    return tuple(part.casefold() for part in path)
