"""The edits that add an entry to the rules under a name that a person typed, place it, or remove it."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Any, cast

from odyssey_sim.app.changes import setting
from odyssey_sim.app.drafts import Edit, Revision
from odyssey_sim.app.fields import Fields
from odyssey_sim.app.names import ends_named, new_id, words_of
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.web.atlas import coordinates_at
from odyssey_sim.rules.drafts import KeyPath
from odyssey_sim.rules.fields import ends
from odyssey_sim.rules.shapes import fields_of, kind_at, section_of

_COORDINATES = ("longitude", "latitude")


class Entries:
    def __init__(self, revision: Revision, players: int, only_for: int | None) -> None:
        self._revision, self._players, self._only_for = revision, players, only_for
        self._form = Fields(revision, players)

    def adding(self, branch: str, typed: str, point: list[float] | None) -> tuple[str, list[Edit]]:
        """Its key, and its edits. It copies from the first of its kind only what it cannot do without."""
        branch = choose("group", branch, self._form.open_branches)
        name, is_pair = " ".join(typed.split()), branch in self._form.pairs
        path = branch, self._pair_id(branch, name) if is_pair else self._id(branch, name)
        own = self._coordinates(branch, point) if point else {}
        if "name" in fields_of(kind_at(self._revision.game.schema, path)) and not is_pair:
            own["name"] = name
        link = self._link_to_nearest(path, point) if point else []
        attempts = [[*setting(path, model | own, self._only_for), *link] for model in self._models(branch)]
        whole = next((edits for edits in attempts if not self._revision.after(edits).mistakes), None)
        if is_pair and not (whole or self._revision.mistakes):
            reverse = self._form.titles(branch).get("-".join(reversed(ends(path[1]))))
            cause = self._revision.after(attempts[0]).mistakes[0].message
            raise InputError(f"{reverse} is there already." if reverse else f"That cannot be added: {cause}.")
        return ".".join(path), whole or attempts[0]

    def _link_to_nearest(self, path: KeyPath, point: list[float]) -> list[Edit]:
        """A city that no route reaches would be a mistake."""
        board = self._board(path[0])
        nearest = min(board["positions"], key=lambda each: dist(board["positions"][each], point))
        branch = board["routes"][0]["key"].partition(".")[0]
        return list(setting((branch, f"{nearest}-{path[1]}"), self._models(branch)[0], self._only_for))

    def placing(self, key: str, point: list[float]) -> list[Edit]:
        coordinates = self._coordinates(key.partition(".")[0], point)
        return [edit for name, value in coordinates.items() for edit in self._setting(f"{key}.{name}", value)]

    def removing(self, key: str) -> list[Edit]:
        """A city takes its routes, hotels and tickets with it."""
        return [Edit(key=each, players=self._only_for) for each in (key, *self._form.joined_to(key))]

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
            raise InputError(f"Name two that the rules have, as in {self._form.example(branch)}.")
        if (key := "-".join(found)) in (titles := self._form.titles(branch)):
            raise InputError(f"{titles[key]} is there already.")
        return key

    def _models(self, branch: str) -> list[dict[str, Any]]:
        """The barest first."""
        kind = kind_at(self._revision.game.schema, (branch, ""))
        if (section := section_of(kind)) and (example := section.example()):
            return [example]
        entries: Mapping[str, Any] = self._revision.ruleset.at(self._players).rules.model_dump()[branch]
        first = next(iter(entries.values()), {}) | {"name": None}
        return [
            {key: first.get(key, "") for key, each in fields_of(kind).items() if each.is_required()},
            first,
        ]

    def _board(self, branch: str) -> Json:
        board = cast(Playable, self._revision.game).board(self._revision.ruleset.at(self._players).rules)
        if not (board and self._form.can_be_placed(branch)):
            raise InputError("That has no place of its own on the map.")
        return board

    def _coordinates(self, branch: str, point: list[float]) -> dict[str, Any]:
        coordinates = coordinates_at(self._board(branch), *point)
        return {name: round(each, 1) for name, each in zip(_COORDINATES, coordinates, strict=True)}
