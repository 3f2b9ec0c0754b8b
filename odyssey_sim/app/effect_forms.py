"""An effect as a sentence whose gaps are lists, and what choosing from one of them does to the effect.

A line is a list of words and gaps. A choice also mends the keys that depend on it, so the effect stays whole.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from odyssey_sim.app.changes import EFFECTS, value_at
from odyssey_sim.app.fields import Fields
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.effects import notation
from odyssey_sim.effects.conditions import Condition, parse_conditions
from odyssey_sim.effects.notation import EVERYONE, SEATS, TABLE
from odyssey_sim.effects.vocabulary import GAME_END, MAX_TESTS, Action, Kind, Reading
from odyssey_sim.effects.wording import agreeing
from odyssey_sim.engine.game import Game
from odyssey_sim.play.steps import Json
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.rules.shapes import fields_of, kind_at, section_of

Options = Sequence[Sequence[str]]
"""Each is a value, its label, and perhaps the heading that it stands under."""
Line = list[str | Json]

_GAP, _YOU, _THEY, _OWNERS = "…", "you", "that player", "owner_"
_ACTORS = {"owner": _YOU, "rival": "a rival", "anyone": "any player"}
_RECIPIENTS = {
    "owner": _YOU,
    "actor": _THEY,
    "everyone": "everyone",
    "rivals": "each of your rivals",
    "leader": "whoever leads",
    "last": "whoever is last",
}
_PAYERS = {"leader": "the leader", "actor": _THEY, "rivals": "each other player"}
_SPANS = {
    "turn": "through the current or next turn",
    "round": "until the round ends",
    "game": "for the rest of the game",
    "until_used": "the next time",
}
_LIMITS = {"none": "every time", **{each: each.replace("_", " ") for each in notation.LIMITS[1:]}}
_SIGNS = {">=": "at least", "<=": "at most", "==": "exactly", ">": "more than", "<": "under"}


class EffectForm:
    def __init__(self, game: Game, fields: Fields, name: str) -> None:
        kind = cast(type[notation.Effect], section_of(kind_at(game.schema, (EFFECTS, name))))
        self._fields, self._key, self._words = fields, f"{EFFECTS}.{name}", kind.vocabulary
        self._ids = {"seat": SEATS, **fields.names}
        self._subject_keys = [key for key in fields_of(kind) if key not in fields_of(notation.Effect)]
        defaults = {key: each.default for key, each in fields_of(kind).items() if not each.is_required()}
        if not (held := value_at(fields.tree, (EFFECTS, name))):
            raise InputError("That effect is no longer in the rules.")
        self.effect: Json = {key: as_typed(value) for key, value in (defaults | held).items()}
        # In rules with a mistake, these are as they were typed.
        lists: Json = {
            "when": self._words.triggers,
            "do": self._words.actions,
            "by": _ACTORS,
            "to": _RECIPIENTS,
        }
        for key, words in lists.items():
            word = self.effect.get(key, "").lower()
            self.effect[key] = word if word in words else next(iter(words))
        self._conditions: list[Condition] = []
        with suppress(ValueError):
            self._conditions = parse_conditions(self.effect["if"], self._words)

    @property
    def _action(self) -> Action:
        return self._words.actions[self.effect["do"]]

    @property
    def _actor(self) -> str:
        return _YOU if self.effect["by"] == "owner" and self.effect["owner"] != TABLE else _THEY

    def lines(self) -> list[Json]:
        more = [("", "Add a condition"), *self._readings()] if len(self._conditions) < MAX_TESTS else []
        lines: list[tuple[str, Line]] = [
            ("Whose", ["It belongs to", self._gap("owner", "Whose it is", list(self._owners()))]),
            ("When", self._moment()),
            *(("Only", self._condition(*each)) for each in enumerate(self._conditions)),
            ("" if self._conditions else "Only", [self._gap("if.new", "Add a condition", more)] * bool(more)),
            ("Then", list(self._deed())),
            ("How often", [self._gap("limit", "How often", list(_LIMITS.items()))]),
            ("Wording", [self._gap("text", "Your own wording, if you prefer one", kind="text")]),
            ("In play", [self._gap("enabled", "It is in the game", kind="flag")]),
        ]
        return [{"title": title, "parts": parts} for title, parts in lines if parts]

    def _moment(self) -> Line:
        """As in "[a rival] [lands]", or "[at the end of each round] for [a rival]"."""
        by = self._gap("by", "Who sets it off", list(_ACTORS.items()))
        is_tables = self.effect["owner"] == TABLE
        someone = "a player" if is_tables else _ACTORS[self.effect["by"]]
        moments = [
            (
                word,
                phrase[0].lower() + phrase[1:],
                "At a fixed time" if each.number <= GAME_END else "When a player acts",
            )
            for word, each in self._words.triggers.items()
            for phrase in [agreeing(each.phrase, someone, this="the").removeprefix(f"When {someone} ")]
        ]
        when = self._gap("when", "When it happens", moments)
        if self._words.triggers[self.effect["when"]].number <= GAME_END:
            return [when] if is_tables else [when, "for", by]
        return [someone if is_tables else by, when]

    def _gap(
        self, key: str, label: str, options: Options = (), kind: str = "number", value: str = ""
    ) -> Json:
        return {
            "key": f"{self._key}.{key}",
            "label": label,
            "kind": "choice" if options else kind,
            "options": options,
            "value": value or self.effect.get(key, ""),
        }

    def _owners(self) -> Iterator[Sequence[str]]:
        yield from ((EVERYONE, "each player"), (TABLE, "the table"))
        for branch in self._words.owners:
            heading = branch.replace("_", " ").capitalize()
            yield from (
                (f"{branch}.{key}", title, heading) for key, title in self._fields.titles(branch).items()
            )

    def _readings(self) -> list[Sequence[str]]:
        """Those that can hold at its moment. If others set it off, the owner can be tested too."""
        tags, options = self._words.triggers[self.effect["when"]].tags, []
        for word, each in self._words.readings.items():
            if (
                each.kind == Kind.TAG
                and word not in tags
                and all(word != own.word for own in self._conditions)
            ):
                continue
            is_personal = "{who}" in each.phrase or "{their}" in each.phrase
            people = [("", self._actor if is_personal else "")]
            has_owners = any(own.of_owner for own in self._conditions)
            people += [(_OWNERS, _YOU)] * (is_personal and (self.effect["by"] != "owner" or has_owners))
            for prefix, who in people:
                label = agreeing(each.phrase, who, value=_GAP, of="a brand")
                options.append((prefix + word, label, f"About {who or 'the game'}"))
        return sorted(options, key=lambda each: each[2])

    def _condition(self, number: int, own: Condition) -> Line:
        def gap(part: str, label: str, value: str, options: Options = ()) -> Json:
            return self._gap(f"if.{number}.{part}", label, options, value=value)

        line: Line = [
            gap(
                "not", "If or unless", "unless" if own.negated else "if", [("if", "if"), ("unless", "unless")]
            ),
            gap("word", "Condition", _OWNERS * own.of_owner + own.word, self._readings()),
        ]
        if own.reading.kind == Kind.COUNT:
            line += [
                gap("sign", "Comparison", own.sign, list(_SIGNS.items())),
                gap("0", "Number", own.values[0]),
            ]
        elif own.values:
            options = self._fields.options(self._ids[own.reading.names])
            for at, value in enumerate(own.values):
                spare = [("", "(leave out)")] * (len(own.values) > 1)
                line += [*["or"] * bool(at), gap(str(at), "Which", value, [*options, *spare])]
            line.append(gap(str(len(own.values)), "Or another", "", [("", f"or {_GAP}"), *options]))
        return [
            *line,
            *self._subject(own.reading),
            self._gap(f"if.{number}.word", "Remove this condition", kind="remove"),
        ]

    def _subject(self, reading: Reading) -> Line:
        if not reading.of:
            return []
        return [
            "with",
            self._gap(self._subject_keys[0], "With which", self._fields.options(self._ids[reading.of])),
        ]

    def _deed(self) -> Iterator[str | Json]:
        effect, action = self.effect, self._action
        recipients = _RECIPIENTS | ({"owner": _THEY} if effect["owner"] == TABLE else {})
        who = recipients[effect["to"]]
        yield self._gap(
            "to", "Who gets it", [each for each in recipients.items() if self._is_offered(each[0])]
        )
        deeds = [
            (sign + word, agreeing(phrase, who, amount=_GAP, target=_GAP, payer=_GAP))
            for word, each in self._words.actions.items()
            for sign, phrase in (("", each.phrase), ("-", each.negative))
            if phrase
        ]
        yield self._gap(
            "do", "What happens", deeds, value="-" * effect["amount"].startswith("-") + effect["do"]
        )
        if action.amounts:
            yield self._gap("amount", "How much", value=effect["amount"].removeprefix("-"))
        if len(targets := self._targets(action, who)) > 1:
            yield self._gap("target", "What it applies to", targets)
        if action.takes:
            yield from (
                "from",
                self._gap("from", "From whom", list(_PAYERS.items()), value=effect["from"] or "leader"),
            )
        if action.purse:
            yield from self._multiplier()
        if action.is_modifier:
            noun = self._words.triggers[effect["when"]].noun
            spans = [each for each in _SPANS.items() if action.amounts or each[0] != "until_used"]
            usual = "as it is booked" if noun else _SPANS["round"]
            yield self._gap(
                "lasts", "For how long", [("", usual), *(each for each in spans if each[1] != usual)]
            )

    def _is_offered(self, recipient: str) -> bool:
        """The owner and the actor are often the same player."""
        is_same = self.effect["by"] == "owner" or self.effect["owner"] == TABLE
        return recipient != "actor" or not is_same or self.effect["to"] == "actor"

    def _targets(self, action: Action, who: str = _YOU) -> Options:
        words = [(word, agreeing(phrase, who)) for word, phrase in action.target_words.items() if phrase]
        return [*words, *self._fields.options([name for kind in action.target for name in self._ids[kind]])]

    def _multiplier(self) -> Iterator[str | Json]:
        size, _, word = self.effect["per"].rpartition(" ")
        counts = [
            (key, f"for each {each.nouns[0].format(of='a brand')}")
            for key, each in self._words.readings.items()
            if each.kind == Kind.COUNT and each.nouns[0]
        ]
        yield self._gap(
            "per.word", "For each", [("", "in all" if word else f"for each {_GAP}"), *counts], value=word
        )
        if word:
            yield from self._subject(self._words.readings[word])
            yield from ("counted in lots of", self._gap("per.size", "How many make one", value=size or "1"))

    def choose(self, gap: str, value: str) -> Json:
        """The effect after this choice. What it leaves empty is None."""
        key, *rest = gap.split(".")
        if key == "if":
            self._choose_condition(rest, value)
        elif key == "per":
            size, _, word = self.effect["per"].rpartition(" ")
            size, word = (value, word) if rest == ["size"] else (size, value)
            self.effect["per"] = word and f"{'' if size == '1' else size} {word}".strip()
        elif key == "do":
            self._choose_action(value)
        elif key == "amount":
            is_negative = self.effect["amount"].startswith("-") != value.startswith("-")
            self.effect["amount"] = "-" * is_negative + value.removeprefix("-")
        else:
            self.effect[choose("part of an effect", key, self.effect | dict.fromkeys(self._subject_keys))] = (
                value
            )
        self._mend(key)
        return {key: value or None for key, value in self.effect.items()}

    def _choose_action(self, value: str) -> None:
        word = choose("action", value.removeprefix("-"), self._words.actions)
        action, is_same = self._words.actions[word], word == self.effect["do"]
        size = self.effect["amount"].removeprefix("-") if is_same else str(action.usual_amount)
        self.effect |= {"do": word, "amount": ("-" * value.startswith("-") + size) * bool(action.amounts)}
        if not is_same:
            target = "" if "" in action.target_words else next(iter(self._targets(action)), [""])[0]
            self.effect |= {
                "target": target,
                "from": "",
                "lasts": "",
                "per": self.effect["per"] * bool(action.purse),
            }
        if action.only_when:
            self.effect |= {
                "when": action.only_when,
                "to": "owner" if self.effect["by"] == "owner" else "actor",
            }

    def _choose_condition(self, place: Sequence[str], value: str) -> None:
        conditions, number = self._conditions, len(self._conditions)
        with suppress(ValueError):
            number = int(place[0])
        if number >= len(conditions) or place[-1] == "word":
            conditions[number : number + 1] = [self._fresh_condition(value)] if value else []
        elif place[-1] == "not":
            conditions[number] = conditions[number]._replace(negated=value == "unless")
        elif place[-1] == "sign":
            conditions[number] = conditions[number]._replace(sign=choose("comparison", value, _SIGNS))
        elif place[-1].isdecimal():
            values, at = list(conditions[number].values), int(place[-1])
            values[at : at + 1] = [value] * bool(value)
            conditions[number] = conditions[number]._replace(values=tuple(dict.fromkeys(values)) or ("0",))
        self.effect["if"] = "; ".join(map(str, conditions))
        try:
            parse_conditions(self.effect["if"], self._words)
        except ValueError:
            raise InputError(f"A condition needs a whole number there, not '{value}'.") from None

    def _fresh_condition(self, choice: str) -> Condition:
        word = choose("condition", choice.removeprefix(_OWNERS), self._words.readings)
        reading = self._words.readings[word]
        condition = Condition(word, reading, of_owner=choice != word, negated=False)
        if reading.kind == Kind.COUNT:
            return condition._replace(sign=">=", values=("2",))
        return (
            condition._replace(sign="==", values=(self._ids[reading.names][0],))
            if reading.names
            else condition
        )

    def _mend(self, chosen: str) -> None:
        if self.effect["owner"] == TABLE and chosen == "owner":
            self.effect["by"] = "owner"
        if self._action.only_when and self.effect["by"] != "owner":
            self.effect["to"] = "actor"
        counted = [each.reading for each in self._conditions]
        counted += [
            self._words.readings[word] for word in self.effect["per"].split() if word in self._words.readings
        ]
        kind = next((each.of for each in counted if each.of), "")
        for key in self._subject_keys:
            self.effect[key] = kind and (self.effect.get(key) or self._ids[kind][0])
