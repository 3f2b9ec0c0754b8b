"""From a draft to valid rules, or to one error that lists every mistake with its place and a remedy."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.trees import flatten
from odyssey_sim.inputs.documents import MISPLACED, MISSING, problems_in, too_many
from odyssey_sim.inputs.drafts import MOST_ENTRIES, Draft, KeyPath
from odyssey_sim.inputs.fields import Problem
from odyssey_sim.inputs.shapes import fields_of, kind_at, most_entries
from odyssey_sim.inputs.text import excerpt, one_line

_MOST_PROBLEMS_SHOWN = 200
_MOST_KEYS_OFFERED = 3
# In invalid rules a check may trip over a value that is already reported.
_STUMBLES = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


def validate(draft: Draft, players: int | None = None) -> BaseModel:
    """With `players`, rules that so many cannot play are a mistake too."""
    game, schema = draft.game, draft.game.schema
    rules, found = None, list(_oversized(draft))
    if any(len(draft.tree[path[0]]) > MOST_ENTRIES for path, _ in found):
        raise InputError(_listed([*draft.problems, *_Describer(draft, found).lines()]))
    try:
        rules = schema.model_validate(draft.tree, context=game.names(draft.tree))
    except ValidationError as error:
        found += problems_in(error, schema)
    if draft.unread:
        found = [each for each in found if not _follows_from_unread(draft, each)]
    else:
        tree = draft.tree if rules is None else rules.model_dump()
        stumbles = _STUMBLES if rules is None else ()
        for check in game.cross_checks:
            with suppress(*stumbles):
                found.extend(check(tree))
        if players:
            with suppress(*stumbles):
                seated = game.table_problems(rules or schema.model_construct(**tree), players)
                found.extend(Problem((), f"{message} Or check with fewer --players.") for message in seated)
    if rules is None or found or draft.problems:
        raise InputError(_listed([*draft.problems, *_Describer(draft, found).lines()]))
    _warn_of_likely_typos(draft)
    return rules


def _oversized(draft: Draft) -> Iterator[Problem]:
    """Pydantic counts a group's entries only once each is valid, which is late and can be slow."""
    for name, field in fields_of(draft.game.schema).items():
        entries, limit = draft.tree.get(name), most_entries(field)
        if isinstance(entries, dict) and limit is not None and len(entries) > limit:
            yield Problem((name,), too_many(len(entries), limit))


def _follows_from_unread(draft: Draft, problem: Problem) -> bool:
    undefined = (kind for kind, names in draft.game.names(draft.tree).items() if not names)
    is_dangling = any(f"unknown {kind} '" in problem.message for kind in undefined)
    return is_dangling or not draft.unread.isdisjoint(problem.path[:1])


def _warn_of_likely_typos(draft: Draft) -> None:
    """An entry that needs no values springs up from a misspelt name without any error."""
    for path in draft.added:
        fields = fields_of(kind_at(draft.game.schema, path))
        is_free = fields and not any(field.is_required() for field in fields.values())
        if is_free and draft.origins[path] == "--set":
            message = f"--set adds {'.'.join(path)}, which is new. {draft.nearest_to(path)}"
            warnings.warn(message, InputWarning, stacklevel=1)


class _Describer:
    def __init__(self, draft: Draft, problems: Sequence[Problem]) -> None:
        self.draft, self.problems = draft, problems
        self.origins = {_folded(path): origin for path, origin in draft.origins.items()}
        self.rows = {_folded(path): row for path, row in draft.rows.items()}

    def lines(self) -> list[str]:
        return [self._line(*self._with_remedy(problem)) for problem in self.problems]

    def _with_remedy(self, problem: Problem) -> Problem:
        path, message = problem
        entry = path[:-1]
        if message == MISSING and self.draft.added.get(entry):
            needed = [
                each.path[-1] for each in self.problems if each.message == MISSING and each.path[:-1] == entry
            ]
            advice = f"{self.draft.nearest_to(entry)} A new one also needs: {', '.join(needed)}."
            return Problem(entry, f"unknown, or new and incomplete. {advice}")
        if message == MISSING:
            return Problem(path, "is empty; fill it in" if self._row_of(path) else f"{MISSING}; add it")
        if message.endswith(MISPLACED) and self._origin_of(path) == "--set":
            return Problem(path, f"unknown key. Did you mean '{path[-1]}'?")
        if message.startswith("unknown key.") and not entry and (keys := _keys_like(path[0], self.draft)):
            offered = " or ".join(f"'{key}'" for key in keys[:_MOST_KEYS_OFFERED])
            more = f" 'odyssey-sim rules show {path[-1]}' lists them all." * (len(keys) > _MOST_KEYS_OFFERED)
            return Problem(path, f"unknown key. Did you mean {offered}?{more}")
        return problem

    def _source_of(self, path: KeyPath) -> KeyPath:
        prefixes = (_folded(path[:length]) for length in range(len(path), 0, -1))
        return next((prefix for prefix in prefixes if prefix in self.origins), ())

    def _origin_of(self, path: KeyPath) -> str:
        return self.origins.get(self._source_of(path), "rules")

    def _row_of(self, path: KeyPath) -> int | None:
        source = self._source_of(path)
        return self.rows.get(source) if self.origins.get(source) == self.origins.get(source[:1]) else None

    def _line(self, path: KeyPath, message: str) -> str:
        if path and path[-1].isdecimal() and len(path) > 2:
            path = path[:-1]  # a place in a list: the message quotes the value
        if row := self._row_of(path):
            column = f", {path[-1]}" if len(path) > 2 else ""
            return f"{self._origin_of(path)}, row {row} ({excerpt(path[1])}){column}: {message}"
        # An entry at odds with itself is the doing of whatever changed it last.
        inside = (origin for key, origin in self.origins.items() if key[: len(path)] == _folded(path))
        changers = [origin for origin in inside if origin != self.origins.get(())] if len(path) == 2 else []
        origin = changers[-1] if changers else self._origin_of(path)
        return f"{origin}{', ' * bool(path)}{excerpt('.'.join(path), 150)}: {message}"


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


def _listed(problems: list[str]) -> str:
    lines = sorted(dict.fromkeys(map(one_line, problems)), key=_file_and_row)
    if len(lines) == 1:
        return lines[0]
    shown = [f"  {line}" for line in lines[:_MOST_PROBLEMS_SHOWN]]
    if len(lines) > len(shown):
        shown.append(f"  ... and {len(lines) - len(shown):,} more")
    return "\n".join([f"{len(lines):,} problems in the rules:", *shown])


def _file_and_row(line: str) -> tuple[str, int]:
    place = re.match(r"(.*?), row (\d+)", line)
    return (place[1], int(place[2])) if place else (re.split("[,:] ", line)[0], 0)
