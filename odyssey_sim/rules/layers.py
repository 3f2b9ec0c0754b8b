"""Layers of changes, laid over the common rules and over those of each player count with its own values.

Every layer goes on every draft, so a later plain value replaces an earlier `by_players` one. Only
an edit to an entry that a draft lacks passes that draft by.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from fnmatch import fnmatchcase
from functools import reduce
from operator import getitem
from typing import Any

from odyssey_sim.core.trees import Change, changes
from odyssey_sim.rules.drafts import Draft, KeyPath, dotted_leaves, folded
from odyssey_sim.rules.fields import ends, split_words
from odyssey_sim.rules.player_counts import BY_PLAYERS, is_by_players, is_replaced, key_at, split_key
from odyssey_sim.rules.shapes import fields_of, is_open_group, kind_at, value_at


class Layers:
    def __init__(self, common: Draft, by_players: Mapping[int, Draft] | None = None) -> None:
        """Any `by_players` in the common draft's own tree is the first layer."""
        self.common, self.by_players = common, dict(by_players or {})
        self._removed: list[KeyPath] = []
        self.replaced: list[Change] = []
        """The values of single counts that a later plain value took the place of, under their whole keys."""
        own = {name: common.tree.pop(name) for name in list(common.tree) if is_by_players(name)}
        self.lay(own, common.origins.get((), "rules"))

    def at(self, players: int) -> Draft:
        return self.by_players.get(players, self.common)

    def lay(self, layer: Mapping[str, Any], origin: str, remove: Sequence[str] = ()) -> None:
        """Removals first, then the plain values, then those for one count."""
        self._remove(remove, origin, self._drafts)
        leaves = list(dotted_leaves(layer, origin))
        by_count: dict[int, dict[str, Any]] = {}
        for path, value in leaves:
            if is_by_players(path[0]) and (count := self._count_in(path, value, origin)):
                by_count.setdefault(count, {})[".".join(path[2:])] = value
        plain = {path: value for path, value in leaves if not is_by_players(path[0])}
        self._lay_plain(plain, origin, by_count)
        for count, own in by_count.items():
            self._lay_at(count, own, f"{origin}, {key_at(count, '')}")

    @property
    def _drafts(self) -> list[Draft]:
        return [self.common, *self.by_players.values()]

    def _lay_plain(
        self, plain: Mapping[KeyPath, Any], origin: str, again: Mapping[int, Iterable[str]]
    ) -> None:
        """`again` has the keys that the same layer goes on to give single counts."""
        schema = self.common.game.schema
        held = [_entries(draft) for draft in self._drafts] if self.by_players else [set()]
        paths = {path: folded(path) for path in plain}
        reaching = [
            {".".join(path): plain[path] for path, each in paths.items() if each[:2] not in lacking}
            for lacking in (self._lacking(own, held, paths.values()) for own in held)
        ]
        common = self.common.change(reaching[0], origin)
        for (count, draft), values in zip(self.by_players.items(), reaching[1:], strict=True):
            for path, old in draft.change(values, origin).items():
                is_own = old is not None and old != common.get(path)
                if is_own and not is_replaced(".".join(path), again.get(count, ())):
                    both = (value_at(schema, path, each) for each in (old, reduce(getitem, path, draft.tree)))
                    self.replaced.append(Change((BY_PLAYERS, str(count), *path), *both))

    def _lacking(
        self, own: set[KeyPath], held: list[set[KeyPath]], paths: Collection[KeyPath]
    ) -> set[KeyPath]:
        """Which entries a layer with these keys must not bring into a draft. `held` has every draft's."""
        lacking = held[0] - own
        # A new route or ticket to a city that this count leaves out.
        ids, pairs = {name for _, name in lacking}, {path[:2] for path in paths if "-" in "".join(path[1:2])}
        lacking |= {pair for pair in pairs - own if ids.intersection(ends(pair[1]))}
        # What only other counts have, unless the layer gives the whole of it.
        for entry in set().union(*held) - own:
            fields = fields_of(kind_at(self.common.game.schema, entry))
            needed = {(*entry, name) for name, field in fields.items() if field.is_required()}
            if not needed <= {path[:3] for path in paths}:
                lacking.add(entry)
        return lacking

    def _count_in(self, path: KeyPath, value: Any, origin: str) -> int | None:
        counts, count = self.common.game.player_counts, split_key(".".join([*path[:2], "key"]))[0]
        if len(path) > 1 and count not in counts:
            fault = f"'{path[1]}' is not a player count; the game is for {counts[0]} to {counts[-1]}"
            self.common.note(origin, path, fault)
        elif len(path) > 2:
            return count
        elif value != {}:
            self.common.note(origin, path, f"needs a count and a key, as in {key_at(counts[0], '<key>')}")
        return None

    def _lay_at(self, count: int, own: dict[str, Any], origin: str) -> None:
        if count not in self.by_players:
            self.by_players[count] = deepcopy(self.common, {id(self.common.game): self.common.game})
        draft = self.by_players[count]
        for name in [name for name in own if name.lower() == "remove"]:
            keys = split_words(own.pop(name))
            self._remove(list(map(str, keys if isinstance(keys, list) else [keys])), origin, [draft])
        draft.change(own, origin)

    def _remove(self, keys: Sequence[str], origin: str, drafts: Sequence[Draft]) -> None:
        """It is enough that one of the drafts has the entry, or that an earlier layer removed it."""
        earlier = list(self._removed)
        for key in keys:
            if is_by_players(key.partition(".")[0]) and drafts[0] is self.common:
                self._forget(key, origin)
            elif holders := [draft for draft in drafts if draft.has(key)]:
                self._removed += [path for draft in holders for path in draft.remove(key, origin)]
            elif not any(_overlaps(key.split("."), path) for path in earlier):
                drafts[0].remove(key, origin)  # notes the mistake

    def _forget(self, key: str, origin: str) -> None:
        """Give the counts the common value again."""
        pattern = key.split(".")[1:]
        found = [each for each in self._own_values() if _overlaps(pattern, (str(each[0]), *each[1]))]
        if not found and pattern:
            self.common.note(origin, ("remove",), f"unknown entry '{key}'. No earlier {BY_PLAYERS} sets it.")
        for count, path, common in found:
            draft = self.by_players[count]
            branch = reduce(getitem, path[:-1], draft.tree)
            if common is None:
                del branch[path[-1]]
            else:
                branch[path[-1]] = deepcopy(common)
        if len(pattern) < 2:  # a copy also has the common order of entries, which decides the deal
            kept = (count for count in self.by_players if not _overlaps(pattern, (str(count),)))
            self.by_players = {count: self.by_players[count] for count in kept}

    def _own_values(self) -> Iterator[tuple[int, KeyPath, Any]]:
        for count, draft in self.by_players.items():
            for change in changes(self.common.tree, draft.tree):
                yield count, change.path, change.before


def _entries(draft: Draft) -> set[KeyPath]:
    groups = {name: each for name, each in draft.tree.items() if is_open_group(draft.game.schema, name)}
    return {folded((name, key)) for name, each in groups.items() if isinstance(each, dict) for key in each}


def _overlaps(pattern: Sequence[str], path: KeyPath) -> bool:
    pairs = zip(pattern, path, strict=False)
    return all(fnmatchcase(name.casefold(), part.strip().casefold()) for part, name in pairs)
