"""A game's own words for its rules, from which a changed figure, or a new entry, becomes a sentence.

In a phrase, {0} is the value, {1} and {2} name the keys under the field, and {s} makes a plural. A field that
holds a word or a flag has a phrase for each value.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from odyssey_sim.core.trees import Change, leaves
from odyssey_sim.core.words import capitalised, in_words, spoken
from odyssey_sim.rules.numbers import is_number

Phrases = Mapping[str, str | Mapping[Any, str]]
_OPPOSITES = (
    ("scores {0} extra", "loses {0}"),
    ("scores {0}", "loses {0}"),
    ("gets {0}% off", "pays {0}% more for"),
    ("{0}% more from", "{0}% less from"),
    ("{0}% less", "{0}% more"),
    ("% more", "% fewer"),
    ("{0} more", "{0} fewer"),
)


class Kind(NamedTuple):
    """A branch whose entries are things, such as cards."""

    called: str
    """One that is added or left out, as in "the card {}"."""
    phrases: Phrases
    subject: str = ""
    """At the start of a sentence, if that is shorter."""
    fading: Sequence[str] = ()
    """The fields whose zero means that the thing lacks them."""


@dataclass(frozen=True)
class Phrasebook:
    table: Phrases
    """Whole sentences, by key."""
    kinds: Mapping[str, Kind]
    name: Callable[[str], str]
    """From any id to its printed name."""
    facts: Callable[[str, str], Mapping[str, str]]
    """By branch and id: an entry's `title`, and whatever else its phrases name in braces."""

    def erratum(self, change: Change) -> str | None:
        """None where there are no words for it."""
        branch, *rest = change.path
        if not (kind := self.kinds.get(branch)) or not rest:
            return self._changed("", self.table, change, change.path, {})
        facts = self.facts(branch, rest[0])
        title = (change.before or spoken(rest[0]).title()) if rest[1:] == ["name"] else facts["title"]
        if (len(rest) == 1 and change.after is None) or (rest[1:] == ["copies"] and not change.after):
            return f"Leave out {kind.called.format(title)}."
        if len(rest) == 1:
            told = list(dict.fromkeys(self._described(kind, change.after, facts)))
            return f"Add {kind.called.format(title)}{f', which {in_words(told)}' if told else ''}."
        subject = capitalised((kind.subject or kind.called).format(title)).replace("The The ", "The ")
        if rest[1] in kind.fading and not change.after:
            had = self.filled(kind.phrases[rest[1]], change.before, rest[2:], facts)
            return f"{subject} {f'no longer {had}'.replace('no longer may', 'may no longer')}."
        return self._changed(subject, kind.phrases, change, rest[1:], facts)

    def filled(
        self, phrase: str | Mapping[Any, str], value: Any, keys: Sequence[str], facts: Mapping[str, str]
    ) -> str:
        if not isinstance(phrase, str):
            phrase = phrase[value]
        if is_number(value) and value < 0 and (pair := _opposite(phrase)):
            phrase, value = phrase.replace(*pair), -value
        return phrase.format(self._said(value), *map(self.name, keys), s="s" * (value != 1), **facts)

    def _changed(
        self, subject: str, phrases: Phrases, change: Change, path: Sequence[str], facts: Mapping[str, str]
    ) -> str | None:
        size = next((size for size in (3, 2, 1) if ".".join(path[:size]) in phrases), 0)
        if not size or isinstance(change.after, Mapping) or isinstance(change.before, Mapping):
            return None
        phrase, before, after = phrases[".".join(path[:size])], change.before, change.after
        sentence = f"{subject} {self.filled(phrase, after, path[size:], facts)}".strip()
        if not isinstance(phrase, str) or not (is_number(before) or "{0}" in phrase):
            return f"{sentence}."
        if is_number(before) and _opposite(phrase) and before * (after or 0) < 0:
            return f"{sentence}, and no longer {self.filled(phrase, before, path[size:], facts)}."
        was = self._said(abs(before) if is_number(before) and _opposite(phrase) else before)
        was = "$" * ("${0}" in phrase) + was + "%" * ("{0}%" in phrase)
        return f"{sentence} (was {was})." if before else f"{sentence} (new)."

    def _described(self, kind: Kind, entry: Mapping[str, Any], facts: Mapping[str, str]) -> Iterator[str]:
        """A field that has a value for each category or the like may have one phrase for them all."""
        for field, phrase in kind.phrases.items():
            if field.endswith(".*"):
                own = entry[field[:-2]].items()
                each = [f"{self._said(value)} for {self.name(key)}" for key, value in own if value]
                yield from [str(phrase).format(in_words(each), **facts)] if each else []
            elif (
                f"{field}.*" not in kind.phrases
                and field != "name"
                and (field, entry.get(field)) != ("copies", 1)
            ):
                values = [
                    (keys, value) for keys, value in leaves(entry.get(field)) if value and value != "none"
                ]
                yield from (self.filled(phrase, value, keys, facts) for keys, value in values)

    def _said(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return in_words(list(map(self._said, value))) if value else "none"
        return self.name(value) if isinstance(value, str) else f"{value or 0:,.10g}"


def _opposite(phrase: str) -> tuple[str, str] | None:
    return next((pair for pair in _OPPOSITES if pair[0] in phrase), None)
