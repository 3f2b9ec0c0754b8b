"""The edits that add an entry to the rules under a name that a person typed, or change, move or remove it."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any, cast

from odyssey_sim.app.changes import changed_paths, restoring, setting, value_at
from odyssey_sim.app.drafts import Edit, Revision
from odyssey_sim.app.fields import Fields
from odyssey_sim.app.names import ends_named, new_id, words_of
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.web.atlas import coordinates_at
from odyssey_sim.rules.drafts import KeyPath
from odyssey_sim.rules.fields import ends, listed_words
from odyssey_sim.rules.shapes import fields_of, holds, kind_at, section_of


class Entries:
    def __init__(self, revision: Revision, players: int, only_for: int | None) -> None:
        self._revision, self._only_for, self._form = revision, only_for, Fields(revision, players)
        self._players = players
        self._game, self._rules = cast(Playable, revision.game), revision.ruleset.at(players).rules

    def adding(self, branch: str, typed: str, point: list[float] | None) -> tuple[str, list[Edit]]:
        """Its key, and its edits. It copies from the first of its kind only what it cannot do without."""
        branch = choose("group", branch, self._form.open_branches)
        name, is_pair = " ".join(typed.split()), branch in self._form.pairs
        path = branch, self._pair_id(branch, name) if is_pair else self._id(branch, name)
        is_named = "name" in fields_of(kind_at(self._revision.game.schema, path)) and not is_pair
        own = [*self._setting(f"{'.'.join(path)}.name", name)] * is_named + self._joining(path, point)
        attempts = [[*setting(path, model, self._only_for), *own] for model in self._models(branch)]
        whole = next((edits for edits in attempts if not self._revision.after(edits).mistakes), None)
        if is_pair and not (whole or self._revision.mistakes):
            reverse = self._form.titles(branch).get("-".join(reversed(ends(path[1]))))
            cause = self._revision.after(attempts[0]).mistakes[0].message
            raise InputError(f"{reverse} is there already." if reverse else f"That cannot be added: {cause}.")
        return ".".join(path), whole or attempts[0]

    def _joining(self, path: KeyPath, point: list[float] | None) -> list[Edit]:
        """For a city. With no point, it stands in the middle of the others."""
        board = self._game.board(self._rules)
        if not (board and board["cities"][0]["key"].startswith(f"{path[0]}.")):
            return []
        point = point or [fmean(axis) for axis in zip(*board["positions"].values(), strict=True)]
        values = self._game.new_city(self._rules, path[1], *coordinates_at(board, *point))
        return [edit for key, value in values.items() for edit in self._setting(key, value)]

    def moving(self, key: str, point: list[float]) -> list[Edit]:
        if not (self._form.can_be_moved(key.partition(".")[0]) and (board := self._game.board(self._rules))):
            raise InputError("That has no place of its own on the map.")
        longitude, latitude = coordinates_at(board, *point)
        return [*self._setting(f"{key}.longitude", longitude), *self._setting(f"{key}.latitude", latitude)]

    def changing(self, path: KeyPath, value: str) -> list[Edit]:
        """A new action also resets the target or the amount, where the old one would not suit it."""
        values = {path: None if not value and self._form.may_be_empty(path) else value}
        for other, need in self._form.dependents(path, value).items():
            usual = next(iter(self._form.names[need]), None) if isinstance(need, str) else need
            values[other] = None if usual is None else str(usual)
        edits = [Edit(key=".".join(key), value=each, players=self._only_for) for key, each in values.items()]
        gone = self._words(self._form.tree, path) - set(listed_words(value))
        return self._forgetting(edits, [f"{path[0]}.{each}" for each in gone])

    def removing(self, key: str) -> list[Edit]:
        """A city takes its routes, hotels and tickets with it, and an airline its place on each route."""
        edits = [Edit(key=each, players=self._only_for) for each in (key, *self._form.joined_to(key))]
        return self._forgetting(self._renumbering(edits), [key])

    def reverting(self, path: KeyPath) -> list[Edit]:
        """A city comes with its routes, an action with its target, and a kind of spend with its rates."""
        form, key, start = self._form, ".".join(path), self._revision.start.ruleset
        joined = form.joined_to(key) or form.joined_to(key, form.before)
        words = self._words(form.before, path) ^ self._words(form.tree, path)
        paths = [
            path,
            *(tuple(each.split(".")) for each in joined),
            *form.dependents(path, value_at(form.before, path)),
            *(each for each in changed_paths(start, self._revision.ruleset) if words & {*each[3:]}),
        ]
        return self._renumbering([edit for each in paths for edit in restoring(start, each)])

    def _words(self, tree: Json, path: KeyPath) -> set[str]:
        """The names that a list at the top of the rules gives, such as the kinds of spend."""
        is_list = len(path) == 1 and holds(kind_at(self._revision.game.schema, path), list)
        return set(listed_words(tree[path[0]])) if is_list else set()

    def _renumbering(self, edits: list[Edit]) -> list[Edit]:
        cities, start = self._revision.after(edits).tree(self._players).get("cities"), self._revision.start
        if not isinstance(cities, dict) or cities.keys() == self._form.tree["cities"].keys():
            return edits
        values = self._game.renumbered(cities, self._rules, start.ruleset.at(self._players).rules)
        return edits + [edit for key, value in values.items() for edit in self._setting(key, value)]

    def _forgetting(self, edits: list[Edit], gone: list[str]) -> list[Edit]:
        mistakes = self._revision.after(edits).mistakes if gone else ()
        paths = dict.fromkeys(each.path for each in mistakes if each not in self._revision.mistakes)
        paths.pop((edits[0].key,), None)  # a list stays as it was typed
        return edits + [edit for key in gone for path in paths for edit in self._forgetting_at(path, key)]

    def _forgetting_at(self, path: KeyPath, key: str) -> Iterator[Edit]:
        """At a place that names what is gone. Where another must be chosen instead, the mistake stays."""
        name, tree = key.partition(".")[2], self._form.tree
        depth = 2 if path and path[0] in self._form.branches else 1
        held = value_at(tree, path[:3])
        listed = (
            listed_words(held) if held and holds(kind_at(self._revision.game.schema, path[:3]), list) else []
        )
        if value_at(tree, (*path[:2], "owner")) == key or listed == [name]:
            yield from setting(path[:2], None, self._only_for)
        elif name in listed:
            yield from setting(path[:3], [each for each in listed if each != name], self._only_for)
        elif name in path[depth:]:
            yield from setting(path[: path.index(name, depth) + 1], None, self._only_for)

    def _setting(self, key: str, value: Any) -> Iterator[Edit]:
        return setting(tuple(key.split(".")), value, self._only_for)

    def _id(self, branch: str, name: str) -> str:
        titles = self._form.titles(branch)
        if same := next((each for each in titles.values() if words_of(each) == words_of(name)), None):
            raise InputError(f"There is one called {same} already.")
        is_code = bool(titles) and all(each.isupper() for each in titles)
        return new_id(name, titles, is_code=is_code)

    def _pair_id(self, branch: str, name: str) -> str:
        if not (found := ends_named(name, *map(self._form.titles, self._form.pairs[branch]))):
            raise InputError(f"Use names that the rules have, as in {self._form.example(branch)}.")
        if (key := "-".join(found)) in (titles := self._form.titles(branch)):
            raise InputError(f"{titles[key]} is there already.")
        return key

    def _models(self, branch: str) -> list[dict[str, Any]]:
        """The barest first."""
        kind = kind_at(self._revision.game.schema, (branch, ""))
        if (section := section_of(kind)) and (example := section.example()):
            return [example]
        entries: Mapping[str, Any] = self._rules.model_dump()[branch]
        first = next(iter(entries.values()), {}) | {"name": None}
        return [
            {key: first.get(key, "") for key, each in fields_of(kind).items() if each.is_required()},
            first,
        ]
