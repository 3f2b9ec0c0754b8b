"""Rules before validation: a tree that remembers which file, row or option each part came from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Self

from odyssey_sim.core.errors import InputError, suggestion
from odyssey_sim.formats.tables import Table
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.documents import is_a_group, located
from odyssey_sim.rules.fields import Tree
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.mistakes import Mistake
from odyssey_sim.rules.rulebook import Rulebook
from odyssey_sim.rules.shapes import fields_of, kind_at, value_at

KeyPath = tuple[str, ...]
MOST_ENTRIES = 1000  # far past every limit: there is no point in reading on
_DEEPEST = 12


class Place(str):
    """The origin of a value in a table: its cell or its row."""

    sheet: str
    row: int

    @classmethod
    def of(cls, table: Table, row: int, column: str) -> Self:
        place = cls(table.at(row, column))
        place.sheet, place.row = table.sheet.place, row
        return place

    def __deepcopy__(self, _: object) -> Self:
        return self


@dataclass
class Draft:
    game: Rulebook
    tree: Tree = field(default_factory=dict)
    origins: dict[KeyPath, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    """The sheets, rows and columns that were not read as rules."""
    mistakes: list[Mistake] = field(default_factory=list)
    added: dict[KeyPath, list[str]] = field(default_factory=dict)
    """Entries that a change created, each with the names beside it: it may be a misspelling of one."""
    unread: set[str] = field(default_factory=set)
    """Branches left empty for a fault that is already among the mistakes."""

    def change(self, changes: Mapping[str, Any], origin: str, *, is_layer: bool = True) -> dict[KeyPath, Any]:
        """Lay nested or dotted differences over the tree. Gives each key set, with the value that it had.

        Only a later layer may give a key a second value.
        """
        replaced: dict[KeyPath, Any] = {}
        for parts, value in dotted_leaves(changes, origin):
            branch, path = self.tree, KeyPath()
            for part in parts[:-1]:
                path = self._step(branch, path, part, origin)
                branch = branch.setdefault(path[-1], {})
                if not isinstance(branch, dict):
                    self.note(origin, parts, f"{'.'.join(path)} has no keys under it")
                    break
            else:
                path = self._step(branch, path, parts[-1], origin)
                if not isinstance(present := branch.get(path[-1]), dict):
                    if present is not None and (path in replaced or not is_layer):
                        self._require_same(path, present, value, origin)
                    replaced.setdefault(path, present)
                    branch[path[-1]] = {} if isinstance(value, Mapping) else value
                    self.origins[path] = origin
                elif not isinstance(value, Mapping):
                    self.note(origin, path, is_a_group(present))
        return replaced

    def _require_same(self, path: KeyPath, present: Any, value: Any, origin: str) -> None:
        old, new = (as_text(value_at(self.game.schema, path, each)) for each in (present, value))
        if old.casefold() != new.casefold():
            other = self.origins.get(path, origin).removesuffix(".")
            message = f"is {excerpt(new)} here, but {excerpt(old)} in {other}. Keep one of the two."
            self.note(origin, path, message)

    def note(self, origin: str, path: KeyPath, message: str) -> None:
        self.mistakes.append(Mistake(origin, 0, located(origin, path, message), path, message))

    def _step(self, branch: Tree, path: KeyPath, name: str, origin: str) -> KeyPath:
        """The path one level down, in the spelling that the tree or the schema has."""
        if name in branch:
            return (*path, name)
        if len(branch) > MOST_ENTRIES:
            place = ", ".join(filter(None, [origin, ".".join(path)]))
            raise InputError(f"{place}: has over {MOST_ENTRIES} entries, which is far past the limit")
        name = name.strip()
        name = next((known for known in branch if known.casefold() == name.casefold()), name)
        as_field = name.lower().replace("-", "_")
        if as_field != name and as_field in fields_of(kind_at(self.game.schema, path)):
            name = as_field
        if name not in branch:
            self.added[*path, name], self.origins[*path, name] = list(branch), origin
        return (*path, name)

    def has(self, key: str) -> bool:
        return bool(self._find(key)[0])

    def remove(self, key: str, origin: str) -> list[KeyPath]:
        """Each part of the key may hold `*`. Gives the keys removed."""
        found, advice = self._find(key)
        if not found:
            self.note(origin, ("remove",), f"unknown entry '{excerpt(key)}'. {advice}")
        for path, branch in found.items():
            del branch[path[-1]]
        self.origins = {
            key: each for key, each in self.origins.items() if len(key) < 3 or key[:2] not in found
        }
        return list(found)

    def _find(self, key: str) -> tuple[dict[KeyPath, Tree], str]:
        """The keys that match, each with the branch that holds it; or else a suggestion."""
        found: dict[KeyPath, Tree] = {}
        branches = {KeyPath(): self.tree}
        for part in key.split("."):
            pattern = part.strip().casefold()
            inner = {(*path, name): branch for path, branch in branches.items() for name in branch}
            found = {path: each for path, each in inner.items() if fnmatchcase(path[-1].casefold(), pattern)}
            if not found:
                return {}, _nearest(part, [path[-1] for path in inner])
            branches = {path: each[path[-1]] for path, each in found.items()}
            branches = {path: each for path, each in branches.items() if isinstance(each, dict)}
        return found, ""

    def nearest_to(self, added: KeyPath) -> str:
        return _nearest(added[-1], self.added[added])


def folded(path: KeyPath) -> KeyPath:
    return tuple(part.strip().casefold() for part in path)


def _nearest(name: str, known: list[str]) -> str:
    backwards = "-".join(reversed(name.split("-"))).casefold()
    return suggestion(backwards if backwards in map(str.casefold, known) else name, known)


def dotted_leaves(
    changes: Mapping[str, Any], origin: str, above: KeyPath = ()
) -> Iterator[tuple[KeyPath, Any]]:
    """An empty group counts: it adds an entry with default values."""
    for name, value in changes.items():
        path = (*above, *str(name).split("."))
        if len(path) > _DEEPEST:
            raise InputError(f"{origin}, {excerpt('.'.join(path))}: no rule has so long a key")
        if isinstance(value, Mapping) and value:
            yield from dotted_leaves(value, origin, path)
        else:
            yield path, value
