"""An effect as it is written, with each mistake pinned to its key."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, ValidationInfo, field_validator

from odyssey_sim.core.errors import choose
from odyssey_sim.effects.conditions import Condition, parse_conditions
from odyssey_sim.effects.vocabulary import GAME_END, MAX_EFFECTS, MAX_TESTS, Action, Kind, Trigger, Vocabulary
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.fields import Flag, Section, Text, one_of, resolve_name, setting, sparse, whole

EVERYONE, TABLE = "everyone", "table"
ACTORS = ("owner", "rival", "anyone")
RECIPIENTS = ("owner", "actor", "everyone", "rivals", "leader", "last")
PAYERS = ("leader", "actor", "rivals")
LIMITS = ("none", "once_per_turn", "once_per_round", "once_per_game")
SPANS = ("turn", "round", "game", "until_used")
SEATS = [str(seat + 1) for seat in range(MAX_PLAYERS)]
SeatNumber = Annotated[str, one_of("seat", *SEATS)]


def _checked(meaning: str, **options: Any) -> Any:
    """Whether it may be left out depends on the keys before it."""
    return setting(meaning, default=None, validate_default=True, **options)


def effects_setting() -> Any:
    """The field of a game's rules that holds its effects."""
    return sparse("a mechanic of your own; see docs/effects.md", "<id>", max_length=MAX_EFFECTS)


def require_unit(amount: object, action: Action | None, word: object) -> object:
    """An amount may end in % only if the action's is a percentage."""
    if action and "%" in str(amount) and "%" not in action.phrase:
        raise ValueError(f"'{excerpt(amount)}' is a percentage, and {word} takes a plain number")
    return amount


class Effect(Section):
    """A game derives its own, to give the vocabulary."""

    model_config = ConfigDict(serialize_by_alias=True)
    vocabulary: ClassVar[Vocabulary]

    owner: Text = setting("whose it is, such as seats.6; everyone (a copy each) or table (one for all)")
    when: Text = setting("the trigger")
    by: Annotated[str, one_of("word", *ACTORS)] = setting("whose act sets it off", default="owner")
    conditions: list[str] = setting("conditions that must all hold", default=[], alias="if")
    do: Text = setting("the action")
    amount: Annotated[int, whole(-(10**7), 10**7, "%")] | None = _checked("how much")
    per: Text | None = setting("the amount is for each of these that the recipient has", default=None)
    target: Text | None = _checked("what the action applies to")
    lasts: Annotated[str, one_of("span", *SPANS)] | None = setting(
        "how long a price or block does", default=None
    )
    to: Annotated[str, one_of("recipient", *RECIPIENTS)] = setting(
        "who gets it", default="owner", validate_default=True
    )
    payer: Annotated[str, one_of("payer", *PAYERS)] | None = setting(
        "who is taken from", default=None, alias="from"
    )
    limit: Annotated[str, one_of("limit", *LIMITS)] = setting("how often each copy may fire", default="none")
    text: Text = setting("its printed wording, in place of the generated one", default="")
    enabled: Flag = setting("it is in the game", default=True)

    @property
    def trigger(self) -> Trigger:
        return self.vocabulary.triggers[self.when]

    @property
    def action(self) -> Action:
        return self.vocabulary.actions[self.do]

    @property
    def tests(self) -> list[Condition]:
        return parse_conditions("; ".join(self.conditions), self.vocabulary)

    @property
    def is_timed(self) -> bool:
        return self.trigger.number <= GAME_END

    @property
    def span(self) -> str | None:
        """Of a price or a block; None if it applies to the move that is its trigger."""
        return self.lasts or ("round" if self.action.is_modifier and not self.trigger.noun else None)

    @property
    def is_standing(self) -> bool:
        return self.action.is_modifier and not self.span

    @property
    def per_count(self) -> tuple[int, str]:
        size, _, word = (self.per or "").rpartition(" ")
        return int(size or 1), word

    @property
    def subject(self) -> str:
        """For a count that is kept for each thing of a kind, the thing. A game with such counts gives it."""
        return ""

    @classmethod
    def words_for(cls, name: str, names: Mapping[str, Sequence[str]]) -> list[str]:
        words, ids = cls.vocabulary, {"seat": SEATS, **names}
        owners = [f"{branch}.{each}" for branch, kind in words.owners.items() for each in ids[kind.names]]
        targets = [
            word
            for action in words.actions.values()
            for word in (*(each for kind in action.target for each in ids[kind]), *action.target_words)
        ]
        offered = {
            "owner": [EVERYONE, TABLE, *owners],
            "when": words.triggers,
            "do": words.actions,
            "target": targets,
        }
        return list(dict.fromkeys(filter(None, offered.get(name, ()))))

    @classmethod
    def example(cls) -> dict[str, Any]:
        gain = next(word for word, each in cls.vocabulary.actions.items() if each.purse and not each.target)
        return {"owner": EVERYONE, "when": "round_start", "do": gain, "amount": 1}

    @classmethod
    def _action_in(cls, earlier: Mapping[str, Any]) -> Action | None:
        """None if the action is a mistake itself."""
        return cls.vocabulary.actions.get(earlier.get("do", ""))

    @field_validator("owner")
    @classmethod
    def _known_owner(cls, owner: str, info: ValidationInfo) -> str:
        owners, (branch, dot, name) = cls.vocabulary.owners, owner.partition(".")
        ids = {"seat": SEATS, **(info.context or {})}
        if dot:
            branch = choose("kind of owner", branch, owners)
            return f"{branch}.{choose(owners[branch].names, name, ids[owners[branch].names])}"
        every = [f"{branch}.{name}" for branch, kind in owners.items() for name in ids[kind.names]]
        if meant := [each for each in every if each.partition(".")[2].casefold() == owner.casefold()]:
            raise ValueError(f"unknown owner '{owner}'. Did you mean '{meant[0]}'?")
        return choose("owner", owner, [EVERYONE, TABLE, *every])

    @field_validator("when")
    @classmethod
    def _known_trigger(cls, word: str) -> str:
        return choose("trigger", word, cls.vocabulary.triggers)

    @field_validator("by")
    @classmethod
    def _possible_actor(cls, by: str, info: ValidationInfo) -> str:
        owner = cls.vocabulary.owners.get(info.data.get("owner", "").partition(".")[0])
        if by == "rival" and info.data.get("owner") == TABLE:
            raise ValueError("the table has no rivals, and anyone sets its effects off; leave this out")
        if by == "rival" and owner and owner.gained_at == info.data.get("when") and owner.is_drawn:
            raise ValueError("whoever draws a card is its owner; leave this out")
        return by

    @field_validator("conditions", mode="before")
    @classmethod
    def _readable_conditions(cls, given: object, info: ValidationInfo) -> list[str]:
        def resolve(kind: str, name: str) -> str:
            return resolve_name(kind, name, info)

        texts = map(str, given if isinstance(given, list | tuple) else [given])
        conditions = [each for text in texts for each in parse_conditions(text, cls.vocabulary, resolve)]
        if len(conditions) > MAX_TESTS:
            raise ValueError(f"has {len(conditions)} conditions; the limit is {MAX_TESTS}")
        return [str(each) for each in conditions]

    @field_validator("do")
    @classmethod
    def _possible_action(cls, word: str, info: ValidationInfo) -> str:
        word = choose("action", word, cls.vocabulary.actions)
        needed = cls.vocabulary.actions[word].only_when
        if needed and info.data.get("when", needed) != needed:
            raise ValueError(f"{word} changes the turn that is beginning, so it needs when = '{needed}'")
        return word

    @field_validator("amount", mode="before")
    @classmethod
    def _percent_only_for_percentages(cls, given: object, info: ValidationInfo) -> object:
        return require_unit(given, cls._action_in(info.data), info.data.get("do"))

    @field_validator("amount")
    @classmethod
    def _fitting_amount(cls, amount: int | None, info: ValidationInfo) -> int | None:
        if not (action := cls._action_in(info.data)):
            return amount
        do, amounts = info.data["do"], action.amounts
        if (amount is None) != (amounts is None):
            raise ValueError(f"{do} {'takes no' if amounts is None else 'needs an'} amount")
        if amounts and amount not in amounts:
            raise ValueError(f"for {do} it must be from {amounts[0]:,} to {amounts[-1]:,}, not {amount:,}")
        trigger = cls.vocabulary.triggers.get(info.data.get("when", ""))
        if (
            trigger
            and trigger.no_charges
            and action.purse == "points"
            and (action.takes or (amount or 0) < 0)
        ):
            raise ValueError(trigger.no_charges)
        return amount

    @field_validator("per")
    @classmethod
    def _countable(cls, per: str | None, info: ValidationInfo) -> str | None:
        if per is None or not (action := cls._action_in(info.data)):
            return per
        if not action.purse:
            raise ValueError(f"{info.data['do']} takes no 'per'")
        if not (parts := re.fullmatch(r"(?:([1-9][\d,]{0,9})\s+)?([^\W\d]\w*)", per)):
            raise ValueError(f"needs a count, such as 'cities' or '3 cities', not '{excerpt(per)}'")
        counts = [
            word
            for word, each in cls.vocabulary.readings.items()
            if each.kind == Kind.COUNT and each.nouns[0]
        ]
        if (word := parts[2].lower()) in cls.vocabulary.refused:
            raise ValueError(cls.vocabulary.refused[word])
        return f"{(parts[1] or '').replace(',', '')} {choose('count', parts[2], counts)}".strip()

    @field_validator("target")
    @classmethod
    def _fitting_target(cls, target: str | None, info: ValidationInfo) -> str | None:
        if not (action := cls._action_in(info.data)):
            return target
        ids = [name for kind in action.target for name in (info.context or {})[kind]]
        options = [*ids, *filter(None, action.target_words)]
        if target is None:
            if options and "" not in action.target_words:
                raise ValueError(f"{info.data['do']} needs a target, such as '{options[0]}'")
            return None
        if not options:
            raise ValueError(f"{info.data['do']} takes no target")
        return target if target in options else choose("target", target, options)

    @field_validator("lasts")
    @classmethod
    def _only_modifiers_last(cls, span: str | None, info: ValidationInfo) -> str | None:
        if span and (action := cls._action_in(info.data)):
            if not action.is_modifier:
                raise ValueError(f"{info.data['do']} happens once, so it takes no 'lasts'")
            if span == "until_used" and action.amounts is None:
                raise ValueError("a block is never used; give turn, round or game")
        return span

    @field_validator("to")
    @classmethod
    def _possible_recipient(cls, to: str, info: ValidationInfo) -> str:
        action, trigger = cls._action_in(info.data), cls.vocabulary.triggers.get(info.data.get("when", ""))
        if not (action and trigger):
            return to
        is_actor = to == "actor" or (
            to == "owner" and (info.data.get("by") == "owner" or info.data.get("owner") == TABLE)
        )
        if action.only_when and not is_actor:
            raise ValueError(f"{info.data['do']} changes this turn, so it needs to = 'actor'")
        if (
            action.is_modifier
            and trigger.noun
            and not info.data.get("lasts")
            and to not in ("owner", "actor")
        ):
            raise ValueError(
                f"this applies to {trigger.noun} as it is booked. For others' moves, give 'by' or another "
                "owner; for later moves, give 'lasts'."
            )
        return to

    @field_validator("payer")
    @classmethod
    def _only_takers_take(cls, payer: str | None, info: ValidationInfo) -> str | None:
        if payer and (action := cls._action_in(info.data)) and not action.takes:
            raise ValueError(f"{info.data['do']} takes from nobody")
        return payer

    @field_validator("limit")
    @classmethod
    def _usable_limit(cls, limit: str, info: ValidationInfo) -> str:
        action, trigger = cls._action_in(info.data), cls.vocabulary.triggers.get(info.data.get("when", ""))
        is_bar = action and action.is_modifier and action.amounts is None
        if limit != "none" and is_bar and trigger and trigger.noun and not info.data.get("lasts"):
            raise ValueError("a move that is blocked is never made, so this limit would never be reached")
        return limit
