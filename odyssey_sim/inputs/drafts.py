"""Rules before validation: a tree that remembers which file, row or option each part came from."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from odyssey_sim.errors import InputError, suggestion, unknown
from odyssey_sim.inputs.documents import MISSING, problems_in
from odyssey_sim.inputs.fields import Problem, Tree
from odyssey_sim.inputs.keys import flatten

if TYPE_CHECKING:
    from odyssey_sim.games.base import Game

KeyPath = tuple[str, ...]
_MOST_PROBLEMS_SHOWN = 50


@dataclass
class Draft:
    game: "Game"
    tree: Tree = field(default_factory=dict)
    origins: dict[KeyPath, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    added: dict[KeyPath, list[str]] = field(default_factory=dict)
    """Entries that a change created, each with the names beside it: it may be a misspelling of one."""

    def change(self, changes: Mapping[str, Any], origin: str) -> None:
        """Lay nested or dotted differences over the tree."""
        for key, value in _leaves(changes):
            branch, path = self.tree, KeyPath()
            parts = key.split(".")
            for depth, part in enumerate(parts, start=1):
                name = _spelling_in(branch, part)
                path += (name,)
                if name not in branch:
                    self.added[path], self.origins[path] = list(branch), origin
                if depth == len(parts):
                    if value != {} or name not in branch:
                        branch[name], self.origins[path] = value, origin
                    break
                branch = branch.setdefault(name, {})
                if not isinstance(branch, dict):
                    self.problems.append(f"{origin}, {key}: {'.'.join(path)} has no keys under it")
                    break

    def remove(self, key: str, origin: str) -> None:
        *parents, leaf = key.split(".")
        branch: Any = self.tree
        for part in parents:
            branch = branch.get(_spelling_in(branch, part)) if isinstance(branch, dict) else None
        if isinstance(branch, dict) and _spelling_in(branch, leaf) in branch:
            del branch[_spelling_in(branch, leaf)]
        else:
            entries = {known.rpartition(".")[0] for known in flatten(self.tree)}
            self.problems.append(f"{origin}, remove: {unknown('entry', key, sorted(entries))}")

    def validate(self) -> BaseModel:
        """The rules, or one InputError that lists every mistake."""
        schema = self.game.schema
        rules, found = None, []
        try:
            rules = schema.model_validate(self.tree, context=self.game.names(self.tree))
        except ValidationError as error:
            found = list(problems_in(error, schema))
        tree = self.tree if rules is None else rules.model_dump()
        # In invalid rules a check may trip over a value that is already reported.
        tolerated = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) if found else ()
        for check in self.game.cross_checks():
            with suppress(*tolerated):
                found.extend(check(tree))
        lines = list(dict.fromkeys([*self.problems, *map(self._describe, found)]))
        if rules is None or lines:
            raise InputError(_listed(lines))
        return rules

    def _describe(self, problem: Problem) -> str:
        path, message = problem
        if message == MISSING and path[:-1] in self.added:
            path = path[:-1]
            message = f"unknown, or new and incomplete. {suggestion(path[-1], self.added[path])}"
            if needed := self._missing_under(path):
                message += f" A new one also needs: {', '.join(needed)}."
        elif message.startswith("unknown key. Choose"):
            elsewhere = [key for key in flatten(self.tree) if key.endswith(f".{path[-1]}")]
            if others := [key for key in elsewhere if key != ".".join(path)]:
                message = f"unknown key. Did you mean '{others[0]}'?"
        folded = {_folded(known): origin for known, origin in self.origins.items()}
        prefixes = (_folded(path[:length]) for length in range(len(path), -1, -1))
        origin = next((folded[prefix] for prefix in prefixes if prefix in folded), "rules")
        return f"{origin}, {'.'.join(path)}: {message}" if path else f"{origin}: {message}"

    def _missing_under(self, entry: KeyPath) -> list[str]:
        try:
            self.game.schema.model_validate(self.tree, context=self.game.names(self.tree))
        except ValidationError as error:
            problems = problems_in(error, self.game.schema)
            return [path[-1] for path, message in problems if message == MISSING and path[:-1] == entry]
        return []


def _leaves(changes: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """As `flatten`, but an empty group counts: it adds an entry with default values."""
    for name, value in changes.items():
        if isinstance(value, Mapping) and value:
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _folded(path: KeyPath) -> KeyPath:
    return tuple(part.casefold() for part in path)


def _spelling_in(branch: Tree, name: str) -> str:
    if name in branch:
        return name
    return next((known for known in branch if known.casefold() == name.strip().casefold()), name.strip())


def _listed(lines: list[str]) -> str:
    if len(lines) == 1:
        return lines[0]
    shown = [f"  {line}" for line in lines[:_MOST_PROBLEMS_SHOWN]]
    if len(lines) > len(shown):
        shown.append(f"  ... and {len(lines) - len(shown)} more")
    return "\n".join([f"{len(lines)} problems in the rules:", *shown])
