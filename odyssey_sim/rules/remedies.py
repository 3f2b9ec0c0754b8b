"""From a problem at a key to a mistake: the file, row or option that it came from, and how to mend it."""

from collections.abc import Sequence
from difflib import get_close_matches

from odyssey_sim.core.trees import flatten
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.documents import located
from odyssey_sim.rules.drafts import Draft, KeyPath, Place, folded
from odyssey_sim.rules.fields import Fault, Problem
from odyssey_sim.rules.mistakes import Mistake
from odyssey_sim.rules.player_counts import BY_PLAYERS
from odyssey_sim.rules.shapes import fields_of, kind_at

_MOST_KEYS_OFFERED = _MOST_NAMES_ONE_BY_ONE = 3


def as_mistakes(draft: Draft, problems: Sequence[Problem]) -> list[Mistake]:
    """Where a table names many things that the rules lack, as a new map does, one line lists them."""
    places, lacking = _Places(draft), dict[tuple[str, str], dict[str, None]]()
    for problem in problems:
        for kind, name in problem.unknown if (sheet := places.sheet(problem.path)) else ():
            lacking.setdefault((sheet, kind), {})[name] = None
    lacking = {key: names for key, names in lacking.items() if len(names) > _MOST_NAMES_ONE_BY_ONE}
    mistakes = [
        places.mistake(*_with_remedy(each, problems, draft, places))
        for each in problems
        if not each.unknown or any((places.sheet(each.path), kind) not in lacking for kind, _ in each.unknown)
    ]
    for (sheet, kind), names in lacking.items():
        lack = f"the rules have no {kind} for {len(names)} names: {excerpt(', '.join(names), 600)}"
        mistakes.append(Mistake(sheet, 0, f"{sheet}: {lack}. Add them, or correct them."))
    return mistakes


def place_of(draft: Draft, path: KeyPath) -> str:
    """As a mistake there would begin."""
    return _Places(draft).mistake(path, "").line.removesuffix(": ")


class _Places:
    """Validation changes the letter case of ids, so keys are matched without it."""

    def __init__(self, draft: Draft) -> None:
        self._origins = {folded(path): origin for path, origin in draft.origins.items()}

    def origin(self, path: KeyPath) -> str:
        return self._origins.get(self._nearest_known(path), "rules")

    def sheet(self, path: KeyPath) -> str:
        """Empty unless the value is still the one in its table."""
        return origin.sheet if isinstance(origin := self.origin(path), Place) else ""

    def mistake(self, path: KeyPath, message: str) -> Mistake:
        if len(path) > 2 and path[-1].isdecimal():
            path = path[:-1]  # a place in a list: the message quotes the value
        origin = self.origin(path)
        if isinstance(origin, Place):
            column = f", {path[-1]}" if len(path) > 2 else ""
            line = f"{origin} ({excerpt(path[1])}){column}: {message}"
            return Mistake(origin.sheet, origin.row, line, path, message)
        if len(path) in (1, 2):  # a group or an entry at odds with itself is the doing of its last change
            own = (self._origins.get(()), self._origins.get(folded(path[:1])))[: 3 - len(path)]
            for key, changer in self._origins.items():
                is_within = key[: len(path)] == folded(path) and 2 in (len(path), len(key))
                if is_within and changer not in own and not isinstance(changer, Place):
                    origin = changer
        return Mistake(origin, 0, located(origin, path, message), path, message)

    def _nearest_known(self, path: KeyPath) -> KeyPath:
        path = folded(path)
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
        return path, "is empty; fill it in" if places.sheet(path) else "is missing; add it"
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
