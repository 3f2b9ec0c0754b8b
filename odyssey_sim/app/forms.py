"""What the workbench shows of a draft: its changes, its mistakes, and one group, entry or search."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import cast

from odyssey_sim.app.changes import EFFECTS, change_in_words, changed_paths, value_at
from odyssey_sim.app.drafts import Revision
from odyssey_sim.app.effect_forms import EffectForm
from odyssey_sim.app.fields import Fields
from odyssey_sim.app.names import words_of
from odyssey_sim.app.requests import View
from odyssey_sim.core.trees import changes
from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.effects.wording import owner_in_words
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.printing.cards import card_html
from odyssey_sim.present.printing.components import cards_of
from odyssey_sim.rules.drafts import KeyPath
from odyssey_sim.rules.shapes import fields_of

_OTHER = "Other"
_MOST_FOUND = 40


class Form:
    def __init__(self, revision: Revision, view: View) -> None:
        self._revision, self._view, self._fields = revision, view, Fields(revision, view.players)
        self._game, self._ruleset = revision.game, revision.ruleset.at(view.players)
        self._edited = [each.path for each in changes(self._fields.before, self._ruleset.rules.model_dump())]

    def as_json(self) -> Json:
        revision, rules = self._revision, self._ruleset.rules
        entry = self._entry(self._view.entry)
        group = self._group_of(self._view.entry) if entry else self._view.group
        group = group if group in self._groups else next(iter(self._groups), "")
        sections = list(self._found() if words_of(self._view.search) else self._sections(self._groups[group]))
        start, mode = revision.start.ruleset, self._game.mode(rules)
        return {
            "groups": [
                {"title": title, **self._state(*((key,) for key in keys))}
                for title, keys in self._groups.items()
            ],
            "group": group,
            "sections": sections,
            "board": self._board if any(each.get("is_on_the_map") for each in sections) else None,
            "entry": entry,
            "mistakes": list(self._mistakes()),
            "changes": [
                {"key": ".".join(path), "text": text, **self._whereabouts(path)}
                for path in changed_paths(start, revision.ruleset)
                if (text := change_in_words(start, revision.ruleset, path))
            ],
            "characters": self._fields.options(self._game.characters(rules)) * mode.has_characters,
        }

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        left, groups = list(fields_of(self._game.schema)), {}
        for title, patterns in (*cast(Playable, self._game).form_groups.items(), (_OTHER, ["*"])):
            if own := [key for key in left if any(fnmatchcase(key, each) for each in patterns)]:
                groups[title], left = own, [key for key in left if key not in own]
        return groups or {_OTHER: []}

    def _group_of(self, key: str) -> str:
        return next((title for title, keys in self._groups.items() if key.partition(".")[0] in keys), "")

    @cached_property
    def _board(self) -> Json | None:
        return cast(Playable, self._game).board(self._ruleset.rules)

    @cached_property
    def _on_the_map(self) -> set[str]:
        cities = self._board["cities"] if self._board else []
        things = [
            *cities,
            *(self._board or {}).get("routes", ()),
            *(h for each in cities for h in each.get("hotels", ())),
        ]
        return {each["key"].partition(".")[0] for each in things}

    @cached_property
    def _cards(self) -> Json:
        return cards_of(self._ruleset)

    def _state(self, *paths: KeyPath) -> Json:
        def reaches(others: Sequence[KeyPath]) -> bool:
            return any(each[: len(path)] == path for each in others for path in paths)

        return {
            "is_edited": reaches(self._edited),
            "has_mistake": reaches([each.path for each in self._revision.mistakes]),
        }

    def _sections(self, keys: Sequence[str]) -> Iterator[Json]:
        """Each kind of entry, and then the plain settings."""
        fields = self._fields
        for branch in (key for key in keys if key in fields.branches):
            yield {
                "title": capitalised(spoken(branch)),
                "branch": branch,
                "entries": [self._tile(branch, name) for name in fields.titles(branch)],
                "can_add": branch in fields.open_branches,
                "ends": fields.pairs.get(branch, []),
                "example": fields.example(branch) if branch in fields.pairs else "",
                "is_on_the_map": branch in self._on_the_map,
            }
        places = (place for key in keys if key not in fields.branches for place in fields.places((key,)))
        if plain := [fields.field(each.path, each) for each in places]:
            yield {"title": "Rules for everyone", "fields": plain}

    def _tile(self, branch: str, name: str) -> Json:
        key, card = f"{branch}.{name}", self._cards.get(f"{branch}.{name}")
        return {
            "key": key,
            "title": self._fields.title(branch, name),
            "piece": card and card_html(card),
            "note": "" if card else self._note(branch, name),
            **self._state((branch, name)),
        }

    def _note(self, branch: str, name: str) -> str:
        """An effect's wording, or else the first few values that an entry has."""
        if branch == EFFECTS:
            effect, rules = self._ruleset.rules.effects.get(name), self._ruleset.rules
            owner = effect and capitalised(
                owner_in_words(effect, cast(Playable, self._game).printed_names(rules))
            )
            wording = self._game.wordings(rules).get(f"{branch}.{name}")
            return f"{owner}: {wording}{'' if effect.enabled else ' (Not in the game.)'}" if effect else ""
        entry = value_at(self._fields.tree, (branch, name))
        held = ((place, value_at(entry, place.path)) for place in self._fields.places((branch, name)))
        numbers = [
            f"{place.label}: {value:,g}" for place, value in held if value and type(value) in (int, float)
        ]
        return " · ".join(numbers[:4])

    def _entry(self, key: str) -> Json | None:
        fields, (branch, _, name) = self._fields, key.partition(".")
        if branch not in fields.branches or name not in fields.titles(branch):
            return None
        entry = self._tile(branch, name) | {
            "kind": capitalised(spoken(branch)),
            "can_remove": branch in fields.open_branches,
            "can_be_moved": fields.can_be_moved(branch),
            "related": [self._tile(*each.split(".", 1)) for each in fields.joined_to(key)],
            "mistakes": [
                fields.plainly(each.message)
                for each in self._revision.mistakes
                if each.path[: 2 if branch == EFFECTS else None] == (branch, name)
            ],
        }
        if branch == EFFECTS:
            return entry | {"sentence": EffectForm(self._game, fields, name).lines(), "fields": []}
        paths = {(branch, name, *each.path): each for each in fields.places((branch, name))}
        own = [fields.field(path, place) for path, place in paths.items() if fields.applies(path)]
        return entry | {"fields": sorted(own, key=lambda each: not each["key"].endswith(".name"))}

    def _found(self) -> Iterator[Json]:
        """Entries by their names, and rules by their labels and the name of whatever has them."""
        fields, wanted = self._fields, words_of(self._view.search)

        def matches(*texts: str) -> bool:
            words = words_of(" ".join(texts))
            return all(any(word.startswith(each) for word in words) for each in wanted)

        tiles, found = [], []
        for key in fields_of(self._game.schema):
            titles = fields.titles(key) if key in fields.branches else {"": ""}
            for name, title in titles.items():
                if name and matches(title, name, key, self._note(key, name) * (key == EFFECTS)):
                    tiles.append((key, name))
                elif key != EFFECTS:
                    above = (key, name) if name else ()
                    found += [
                        (title or self._group_of(key), (*above, *place.path), place)
                        for place in fields.places(above or (key,))
                        if matches(title, place.family, place.label, *place.path)
                        and fields.applies((*above, *place.path))
                    ]
        found.sort(
            key=lambda each: (
                len(each[1]) > len(each[2].path),
                each[2].is_optional and not value_at(fields.tree, each[1]),
            )
        )
        if tiles:
            yield {"title": "", "entries": [self._tile(*each) for each in tiles[:_MOST_FOUND]]}
        for title in dict.fromkeys(each[0] for each in found[:_MOST_FOUND]):
            own = [
                fields.field(path, place) | {"is_unused": False}
                for of, path, place in found[:_MOST_FOUND]
                if of == title
            ]
            yield {"title": title, "fields": own}
        if max(len(tiles), len(found)) > _MOST_FOUND:
            yield {"title": "", "note": "There are more. Add a word to narrow the search."}

    def _whereabouts(self, path: KeyPath) -> Json:
        is_entry = len(path) > 1 and path[0] in self._fields.branches
        return {"group": self._group_of("".join(path[:1])), "entry": ".".join(path[:2]) if is_entry else ""}

    def _mistakes(self) -> Iterator[Json]:
        for mistake in self._revision.mistakes:
            text = self._fields.plainly(mistake.message or mistake.line)
            yield {
                "place": self._place_in_words(mistake.path),
                "text": text,
                **self._whereabouts(mistake.path),
            }
        if not self._revision.mistakes:
            for problem in self._ruleset.table_problems(self._view.players):
                yield {"place": "", "text": self._fields.plainly(problem), "group": "", "entry": ""}

    def _place_in_words(self, path: KeyPath) -> str:
        fields = self._fields
        if not path or path[0] not in fields_of(self._game.schema):
            return capitalised(spoken("".join(path[:1])))
        is_branch = path[0] in fields.branches
        if is_branch and len(path) == 1:
            return capitalised(spoken(path[0]))
        above, rest = (path[:2], path[2:]) if is_branch else (path[:1], path)
        places = [] if path[0] == EFFECTS else fields.places(above)
        labels = next(([each.family, each.label] for each in places if each.path == rest), [])
        return ", ".join(filter(None, [fields.title(*above) if is_branch else "", *labels]))
