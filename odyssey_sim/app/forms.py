"""The rules as a form, made from the game's schema, and a designer's edits to them in words."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, cast

from odyssey_sim.app.requests import Edit, Rules
from odyssey_sim.app.workspace import Workspace
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.trees import flatten
from odyssey_sim.core.words import capitalised, spoken, spoken_path
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.rules.drafts import Draft, KeyPath
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.rules.mistakes import Mistaken
from odyssey_sim.rules.player_counts import split_key
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.rules.shapes import entries_of, fields_of, holds, kind_at, range_at, section_of, words_at
from odyssey_sim.studies.errata import sentences

_OTHER = "Other"
_LONGEST_LABEL = 52


class Form:
    """Rules with a mistake still have a form, since some changes take several edits."""

    def __init__(self, workspace: Workspace, rules: Rules) -> None:
        self._wanted, self._game = rules, workspace.game(rules.game)
        self._schema, self._start = self._game.schema, workspace.start(rules).at(rules.players)
        self._ruleset: Ruleset | None = None
        self._mistakes: list[Json] = []
        try:
            ruleset = workspace.ruleset(rules)
            ruleset.require_playable(rules.players)
            self._ruleset = ruleset.at(rules.players)
        except Mistaken as error:
            self._mistakes = [self._mistake(each.path, each.message or each.line) for each in error.mistakes]
        except InputError as error:
            self._mistakes = [self._mistake((), str(error))]

    def as_json(self, group: str) -> Json:
        group = group if group in self._groups else next(iter(self._groups), "")
        ruleset = self._ruleset or self._start
        return {
            "groups": list(self._groups),
            "group": group,
            "sections": list(self._sections(self._groups.get(group, []))),
            "mistakes": self._mistakes,
            "edits": [self._edit_in_words(each) + self._replaced_by(each) for each in self._wanted.edits],
            "characters": self._options(self._game.characters(ruleset.rules)),
            "has_characters": self._game.mode(ruleset.rules).has_characters,
            "is_drafted": self._game.mode(ruleset.rules).is_drafted,
        }

    def new_entry(self, branch: str, name: str) -> Edit:
        """A copy of the first of its kind."""
        branch = choose(
            "group", branch, [each for each in fields_of(self._schema) if self._is_open_group(each)]
        )
        name = "_".join(name.split())
        if not name or "." in name or "*" in name:
            raise InputError("Give it a short name, without dots or stars.")
        entries = self._tree.get(branch, {})
        if name.casefold() in map(str.casefold, entries):
            raise InputError(f"There is a {name} already.")
        section = section_of(kind_at(self._schema, (branch, name)))
        if (model := (section and section.example()) or next(iter(entries.values()), None)) is None:
            raise InputError("There is none to copy; add the first in a variant file.")
        values = {
            key: as_typed(value) for key, value in flatten(model).items() if value not in (None, [], "")
        }
        values |= {"name": capitalised(spoken(name))} if "name" in model else {}
        return Edit(
            key=f"{branch}.{name}", values={f"{branch}.{name}.{key}": each for key, each in values.items()}
        )

    @cached_property
    def _before(self) -> Json:
        return cast(Json, self._start.rules.model_dump())

    @cached_property
    def _tree(self) -> Json:
        if self._ruleset:
            return cast(Json, self._ruleset.rules.model_dump())
        draft = Draft(self._game, self._start.rules.model_dump())
        for edit in self._wanted.edits:
            count, key = split_key(edit.key)
            with suppress(InputError):
                if not edit.values:
                    draft.remove(key, "")
                elif count in (None, self._wanted.players):
                    draft.change({split_key(each)[1]: value for each, value in edit.values.items()}, "")
        return draft.tree

    @cached_property
    def _names(self) -> Mapping[str, Sequence[str]]:
        return self._game.names(self._tree)

    @cached_property
    def _printed(self) -> dict[str, str]:
        groups = [each for each in self._tree.values() if isinstance(each, dict)]
        entries = ((key, each) for group in groups for key, each in group.items() if isinstance(each, dict))
        return {key: str(each["name"]) for key, each in entries if each.get("name")}

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        left, groups = list(fields_of(self._schema)), {}
        for title, patterns in (*cast(Playable, self._game).form_groups.items(), (_OTHER, ["*"])):
            if own := [key for key in left if any(fnmatchcase(key, each) for each in patterns)]:
                groups[title], left = own, [key for key in left if key not in own]
        return groups

    def _called(self, key: str) -> str:
        parts = (self._printed.get(part) or spoken(part) for part in key.replace("-", ".-.").split("."))
        return capitalised(", ".join(parts).replace(", -, ", " \N{EN DASH} "))

    def _options(self, keys: Sequence[str]) -> list[tuple[str, str]]:
        return [(key, self._called(key)) for key in keys]

    def _is_open_group(self, key: str) -> bool:
        return entries_of(kind_at(self._schema, [key]), self._names) == []

    def _sections(self, keys: Sequence[str]) -> Iterator[Json]:
        """The plain settings, then each group of entries."""
        groups = [key for key in keys if section_of(kind_at(self._schema, (key, "1")))]
        if plain := [field for key in keys if key not in groups for field in self._fields((key,))]:
            yield {"title": "", "fields": plain}
        wordings = self._game.wordings(self._ruleset.rules) if self._ruleset else {}
        for key in groups:
            fixed = entries_of(kind_at(self._schema, [key]), self._names)
            entries = [
                {
                    "key": f"{key}.{name}",
                    "title": f"Seat {name}" if fixed else self._title(key, name),
                    "note": wordings.get(f"{key}.{name}", ""),
                    "fields": list(self._fields((key, name))),
                }
                for name in (fixed[: self._wanted.players] if fixed else self._tree.get(key, {}))
            ]
            yield {"title": self._called(key), "branch": key, "is_open": not fixed, "entries": entries}

    def _title(self, branch: str, name: str) -> str:
        return str(_at(self._tree, (branch, name, "name")) or self._called(name))

    def _fields(self, path: KeyPath, meaning: str = "", under: KeyPath = ()) -> Iterator[Json]:
        """`under` is the part of the path below the schema's last field."""
        kind, declared = (
            kind_at(self._schema, path),
            fields_of(kind_at(self._schema, path[:-1])).get(path[-1]),
        )
        meaning = (declared and declared.description) or meaning
        if inner := fields_of(kind):
            for name in inner:
                yield from self._fields((*path, name))
        elif (keys := entries_of(kind, self._names)) is not None:
            for key in keys:
                yield from self._fields((*path, key), meaning, (*under, key))
        else:
            default = declared.default if declared and not declared.is_required() else None
            yield self._field(path, meaning, under, default)

    def _field(self, path: KeyPath, meaning: str, under: KeyPath, default: Any) -> Json:
        kind, limits = kind_at(self._schema, path), range_at(self._schema, ".".join(path))
        value, start = (
            as_typed(default if (held := _at(tree, path)) is None else held)
            for tree in (self._tree, self._before)
        )
        meaning, own = capitalised(spoken(meaning)), path[: len(path) - len(under)]
        is_in_entry = len(own) > 2 and entries_of(kind_at(self._schema, own[:1]), self._names) is not None
        name = capitalised(", ".join(map(spoken, own[2:] if is_in_entry else own)))
        is_short = 0 < len(meaning) <= _LONGEST_LABEL and (is_in_entry or len(own) == 1)
        words = [] if holds(kind, list) else words_at(self._schema, path, self._names)
        return {
            "key": ".".join(path),
            "label": ": ".join([meaning if is_short else name, *map(self._called, under)]),
            "help": (
                f"{meaning}. " * bool(meaning and not is_short) + f"From {limits}." * bool(limits)
            ).strip(),
            "kind": "flag" if holds(kind, bool) else "choice" if words else "number" if limits else "text",
            "options": self._options(words),
            "value": value,
            "start": start,
            "may_be_empty": holds(kind, type(None)) or bool(under),
            "is_minor": is_in_entry and bool(limits) and {value, start} <= {"", "0"} and path[0] != "seats",
        }

    def _mistake(self, path: KeyPath, message: str) -> Json:
        return {
            "key": ".".join(path),
            "place": capitalised(spoken_path(path, self._before)),
            "text": capitalised(message),
        }

    def _replaced_by(self, edit: Edit) -> str:
        replaced = sorted(self._ruleset.replaced, key=lambda each: each.key) if self._ruleset else []
        own = [each for each in replaced if ".".join(each.path[2:]) in edit.values]
        values = ", ".join(f"{as_typed(each.before)} with {each.path[1]} players" for each in own)
        return f" This holds at every player count, and replaces {values}." if own else ""

    def _edit_in_words(self, edit: Edit) -> str:
        count, key = split_key(edit.key)
        prefix = f"With {count} players: " if count else ""
        ruleset = self._ruleset if count in (None, self._wanted.players) else None
        if ruleset and (told := list(dict.fromkeys(sentences(self._start, ruleset, key)))):
            return prefix + " ".join(told)
        place = capitalised(spoken_path(key.split("."), self._before))
        return f"{prefix}{place}: {edit.values.get(edit.key, 'added') if edit.values else 'removed'}."


def _at(tree: Any, path: KeyPath) -> Any:
    for part in path:
        tree = tree.get(part) if isinstance(tree, dict) else None
    return tree
