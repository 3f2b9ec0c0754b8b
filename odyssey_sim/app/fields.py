"""The rules as labelled fields and named entries, from the game's schema."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple, cast

from odyssey_sim.app.changes import value_at
from odyssey_sim.app.drafts import Revision
from odyssey_sim.app.messages import without_flags
from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Needs, Playable
from odyssey_sim.rules.drafts import KeyPath
from odyssey_sim.rules.fields import ends, listed_words
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.rules.shapes import entries_of, fields_of, holds, kind_at, range_at, section_of, words_at

_KEY = re.compile(r"(?<![\w'.])[a-z]+(?:_[a-z]+)+(?![\w'])")  # but not one that the person typed, in quotes
_UNKNOWN = re.compile(r"unknown ([a-z -]+) '(\w+)'")
_SHARED_LABELS = {"turn_order": "Order of play", "*.name": "Name"}
_SHARED_OPTIONS = {
    "fixed": "Seat order, every round",
    "rotate": "The first player moves on each round",
    "snake": "Even rounds run backward",
    "trailing_first": "Lowest score first",
    "per_player": "Each player's own",
    "borrowed": "Another character's, at random",
}


class Place(NamedTuple):
    """Where a value may stand, below an entry or the top of the rules."""

    path: KeyPath
    label: str
    family: str
    """The heading that it shares with others, as a card's rates do."""
    default: Any
    is_optional: bool


class Fields:
    def __init__(self, revision: Revision, players: int) -> None:
        self._revision, self._players, self._schema = revision, players, revision.game.schema
        self._game = cast(Playable, revision.game)
        self.tree = revision.tree(players)
        self.before: Json = revision.start.ruleset.at(players).rules.model_dump()
        self.names = revision.game.names(self.tree)
        self._places: dict[KeyPath, list[Place]] = {}

    @cached_property
    def branches(self) -> list[str]:
        """The top-level keys that hold entries."""
        return [key for key in fields_of(self._schema) if self._holds_entries(key)]

    def _holds_entries(self, key: str) -> bool:
        kind = kind_at(self._schema, [key])
        return holds(kind, dict) and bool(section_of(kind_at(kind, ["1"])))

    @cached_property
    def open_branches(self) -> list[str]:
        """Those to which a designer can add."""
        return [key for key in self.branches if not self._fixed_ids(key)]

    def _fixed_ids(self, branch: str) -> list[str]:
        return entries_of(kind_at(self._schema, [branch]), self.names) or []

    @cached_property
    def pairs(self) -> dict[str, list[str]]:
        """Of each branch whose ids join two others, the branches of those."""
        specs = (each for each in self._revision.game.tables if len(each.key) == 2)
        return {spec.name: [spec.refers[column] for column in spec.key] for spec in specs}

    def can_be_moved(self, branch: str) -> bool:
        return "latitude" in fields_of(kind_at(self._schema, (branch, "")))

    def joined_to(self, key: str, tree: Json | None = None) -> list[str]:
        """The keys of the pairs that have this entry at one end, and at the other one that is still there."""
        branch, _, name = key.partition(".")
        return [
            f"{pair}.{each}"
            for pair, kinds in self.pairs.items()
            for each in (tree or self.tree).get(pair, {})
            if (branch, name) in (both := [*zip(kinds, ends(each), strict=True)])
            and all(end == (branch, name) or value_at(self.tree, end) is not None for end in both)
        ]

    def titles(self, branch: str) -> dict[str, str]:
        """By id. An entry that was removed and put back keeps its place."""
        if fixed := self._fixed_ids(branch):
            return {each: f"Seat {each}" for each in fixed[: self._players]}
        entries = self.tree.get(branch, {})
        return {
            each: self.title(branch, each)
            for each in self.before.get(branch, {}) | entries
            if each in entries
        }

    def title(self, branch: str, name: str) -> str:
        if printed := value_at(self.tree, (branch, name, "name")):
            return str(printed)
        if branch in self.pairs:
            return " \N{EN DASH} ".join(map(self.title, self.pairs[branch], ends(name)))
        return f"Seat {name}" if self._fixed_ids(branch) else _as_a_title(name)

    def example(self, branch: str) -> str:
        """Of the name of a pair."""
        firsts, seconds = (list(self.titles(each).values()) for each in self.pairs[branch])
        return f"{firsts[0]} - {seconds[-1]}"

    def options(self, keys: Sequence[str]) -> list[tuple[str, str]]:
        """A card may share its id with a bank, so the group that has most of the keys names them."""
        groups = sorted(self.open_branches, key=lambda each: -len(self.tree.get(each, {}).keys() & set(keys)))

        def called(key: str) -> str:
            branch = next((each for each in groups if key in self.tree.get(each, {})), None)
            return self.title(branch, key) if branch else _SHARED_OPTIONS.get(key, capitalised(spoken(key)))

        return [(key, called(key)) for key in keys]

    def places(self, above: KeyPath) -> list[Place]:
        """Of an entry, or of a top-level key that holds none. An entry's paths leave out its own key."""
        kind = above[:1] + ("1",) * (len(above) > 1)
        if kind not in self._places:
            self._places[kind] = list(self._places_under(kind, len(kind) // 2 * 2))
        return self._places[kind]

    def _places_under(self, path: KeyPath, depth: int, family: KeyPath = ()) -> Iterator[Place]:
        """`family` is the path of the field whose keys these are."""
        kind = kind_at(self._schema, path)
        if inner := fields_of(kind):
            for name in inner:
                yield from self._places_under((*path, name), depth)
        elif (keys := entries_of(kind, self.names)) is not None:
            for key in keys:
                yield from self._places_under((*path, key), depth, family or path)
        else:
            declared = self._declared(family or path)
            default = None if family or declared.is_required() else declared.default
            label = (
                ", ".join(name for _, name in self.options(path[len(family) :]))
                if family
                else self._label(path)
            )
            is_optional = not declared.is_required() and bool(family or (depth and default == 0))
            heading = self._label(family) if family else self._heading(path, depth)
            yield Place(path[depth:], label, heading, default, is_optional)

    def _declared(self, path: KeyPath) -> Any:
        return fields_of(kind_at(self._schema, path[:-1]))[path[-1]]

    def _label(self, path: KeyPath) -> str:
        labels: Mapping[str, str] = {**self._game.form_labels, **_SHARED_LABELS}
        own = next((label for key, label in labels.items() if fnmatchcase(".".join(path), key)), "")
        is_a_kind = bool(self._heading(path, 0))
        return own or capitalised(
            spoken(path[-1] if is_a_kind else self._declared(path).description or path[-1])
        )

    def _heading(self, path: KeyPath, depth: int) -> str:
        """A one-file game's number may have a value for each kind of thing, and all share its meaning."""
        if len(path) - depth < 2 or path[-2] not in fields_of(kind_at(self._schema, path[:-2])):
            return ""
        meaning = self._declared(path[:-1]).description
        return capitalised(meaning) if meaning and meaning == self._declared(path).description else ""

    def field(self, path: KeyPath, place: Place) -> Json:
        kind, limits = kind_at(self._schema, path), range_at(self._schema, ".".join(path))
        value, start = (
            as_typed(place.default if (held := value_at(tree, path)) is None else held)
            for tree in (self.tree, self.before)
        )
        is_list = holds(kind, list)
        need = self.needs(path).get(path[-1])
        words = (
            self.names[need]
            if isinstance(need, str)
            else words_at(self._schema, path + ("0",) * is_list, self.names)
        )
        control = "flag" if holds(kind, bool) else "number" if limits else "text"
        is_new = len(path) > len(place.path) and path[1] not in self.before.get(path[0], {})
        return {
            "key": ".".join(path),
            "label": place.label,
            "family": place.family,
            "kind": ("set" if is_list else "choice") if words else control,
            "options": self.options(words),
            "placeholder": self.title(*path[:2]) if path[2:] == ("name",) else "",
            "range": str(limits or ""),
            "value": "; ".join(listed_words(value)) if is_list and words else value,
            "start": value if is_new and path[0] in self.open_branches else start,
            "may_be_empty": self.may_be_empty(path) and not need,
            "is_unused": place.is_optional and {value, start} <= {"", "0"},
            "mistake": " ".join(
                self.plainly(each.message)
                for each in self._revision.mistakes
                if each.path[: len(path)] == path
            ),
        }

    def plainly(self, message: str) -> str:
        """With no flag, and with each key as the form labels it."""

        def said(key: re.Match[str]) -> str:
            is_a_setting = key[0] in fields_of(self._schema) and key[0] not in self.branches
            return (
                f"\N{LEFT DOUBLE QUOTATION MARK}{self._label((key[0],))}\N{RIGHT DOUBLE QUOTATION MARK}"
                if is_a_setting
                else spoken(key[0])
            )

        if gone := _UNKNOWN.match(message):
            return f"The rules have no {gone[1]} called {_as_a_title(gone[2])}. Choose another."
        return capitalised(_KEY.sub(said, without_flags(message)))

    def may_be_empty(self, path: KeyPath) -> bool:
        """Clearing it removes it. Any other field keeps its empty text, which may be a mistake."""
        is_key_of_a_family = holds(kind_at(self._schema, path[:-1]), dict)
        declared = fields_of(kind_at(self._schema, path[:-1])).get(path[-1])
        has_default = bool(declared and not declared.is_required() and len(path) > 2)
        return is_key_of_a_family or has_default

    def needs(self, path: KeyPath, changed: Json | None = None) -> Needs:
        """Those of the entry that has this field, perhaps with some values changed."""
        entry = value_at(self.tree, path[:2]) if len(path) == 3 else None
        return self._game.form_needs(path[0], entry | (changed or {})) if entry else {}

    def dependents(self, path: KeyPath, value: Any) -> dict[KeyPath, str | int | None]:
        """The fields whose needs would change if this one had that value, with their new needs."""
        before, after = self.needs(path), self.needs(path, {path[-1]: value})
        return {(*path[:2], name): need for name, need in after.items() if need != before[name]}

    def applies(self, path: KeyPath) -> bool:
        """One that its entry has no use for is still shown while it may be the cause of a mistake."""
        has_mistake = any(each.path[:2] == path[:2] for each in self._revision.mistakes)
        return has_mistake or self.needs(path).get(path[-1], "") is not None


def _as_a_title(name: str) -> str:
    return " ".join(map(capitalised, spoken(name).split()))
