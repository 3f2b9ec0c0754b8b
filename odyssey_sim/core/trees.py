"""Nested tables of rules: as dotted keys, and how two of them differ."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple


class Change(NamedTuple):
    path: tuple[str, ...]
    before: Any
    """None for an entry that is added."""
    after: Any
    """None for an entry that is removed."""

    @property
    def key(self) -> str:
        return ".".join(self.path)

    def as_json(self) -> dict[str, Any]:
        return {"key": self.key, "before": self.before, "after": self.after}


def leaves(tree: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(tree, Mapping):
        for name, branch in tree.items():
            yield from leaves(branch, (*path, str(name)))
    else:
        yield path, tree


def flatten(tree: Mapping[str, Any]) -> dict[str, Any]:
    return {".".join(path): value for path, value in leaves(tree)}


def changes(
    before: Any, after: Any, path: tuple[str, ...] = (), *, ordered: bool = False
) -> Iterator[Change]:
    """With `ordered`, a table whose keys or their order differ is one change: the order decides the deal."""
    are_tables = isinstance(before, Mapping) and isinstance(after, Mapping)
    if are_tables and (not ordered or list(before) == list(after)):
        for name in {**before, **after}:
            yield from changes(before.get(name), after.get(name), (*path, name), ordered=ordered)
    elif are_tables or before != after:
        yield Change(path, before, after)


def with_changes(tree: dict[str, Any], listed: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """A copy in which each `path` has its `value`."""
    holder = {"tree": deepcopy(tree)}  # a change may replace the whole
    for change in listed:
        section, key = holder, "tree"
        for inner_key in change["path"]:
            section, key = section[key], inner_key
        section[key] = deepcopy(change["value"])
    return holder["tree"]
