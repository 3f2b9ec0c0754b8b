"""What a person sees of a position, in words. The terminal, the app and the replay page only lay it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.effects.wording import Namer, owner_in_words, wording
from odyssey_sim.play.steps import Json, Position

EVERY = "all"
"""In a command, stands for every value of a key."""
_TO_A_PERSON = {
    "the player is": "you are",
    "the player holds": "you hold",
    "the player already holds": "you already hold",
    "the player does": "you do",
}

Consult = Callable[[Position], tuple[Any, Any]]
"""Has the learner answer in a copy of a position, which it may spoil. Gives its memory and its data."""


@dataclass(frozen=True)
class Fact:
    label: str
    value: str = ""
    note: str = ""
    detail: str = ""
    """It is left out where there is little room."""
    is_done: bool = False
    piece: str = ""
    """The key in the rules of the card that it stands for."""


@dataclass(frozen=True)
class Panel:
    title: str
    facts: Sequence[Fact]
    is_folded: bool = False
    """It is shown only when asked for."""
    is_checklist: bool = False
    """Its facts are many short things to tick off."""


@dataclass(frozen=True)
class Payments:
    """Moves with an `amount` that come before an offer's own. A person may change those proposed."""

    sources: Mapping[str, Json]
    """By label, each move that could be one, without its amount."""
    proposed: Sequence[tuple[str, int]]


@dataclass(frozen=True)
class Offer:
    label: str
    moves: Sequence[Json]
    detail: str = ""
    why_not: str = ""
    gain: int | None = None
    """What it scores at once."""
    price: str = ""
    warning: str = ""
    """A cost that a person must see before they take it."""
    place: str = ""
    """On the map."""
    payments: Payments | None = None
    piece: str = ""
    """The key in the rules of the card that it takes."""
    caption: str = ""
    """What that card does not say."""


@dataclass
class Menu:
    verb: str
    title: str
    offers: Sequence[Offer]
    cost: str = ""
    note: str = ""
    why_not: str = ""
    """If it is closed as a whole. It is when none of its offers can be taken."""
    places: Mapping[str, str] | None = None
    """Their names, if its offers are chosen by place."""
    shortlist: Sequence[Offer] = ()
    """The terminal numbers these from 1."""
    items: Mapping[str, str] = field(default_factory=dict)
    """If its move takes a list, what may be in it, in words."""
    pieces: Mapping[str, Fact] = field(default_factory=dict)
    """The same things, as cards."""
    tab: str = ""
    """A word for it, where its title is too long."""

    def __post_init__(self) -> None:
        reasons = Counter(each.why_not for each in self.offers)
        if reasons and "" not in reasons:
            self.why_not = self.why_not or reasons.most_common(1)[0][0]
        self.offers = sorted(self.offers, key=lambda each: bool(each.why_not))


@dataclass(frozen=True)
class Command:
    """How a kind of move is typed."""

    usage: str
    meaning: str = ""
    number: int | None = None
    """In the terminal's menu, at every decision."""
    words: Mapping[str, tuple[str, str | None]] = field(default_factory=dict)
    """Each stands for a key of the move with a value that has no name, or with `EVERY`."""


class Scene:
    """As it is, it gives a plain table: the fields of the position, and an offer for each legal move.

    The position's `public()` must have the `round`. A game overrides what it can say better.
    """

    onward_verb: ClassVar[str] = ""
    """Of the usual way on, such as ending the turn."""
    vague_reasons: ClassVar[Sequence[str]] = ()
    """Objections that only say that there is no such move. Any other tells a person more."""

    def __init__(self, position: Position, name: Namer) -> None:
        self.position, self.name = position, name

    @cached_property
    def seen(self) -> Json:
        return self.position.public()

    @property
    def own(self) -> Json:
        """The deciding player, as everyone sees them."""
        return dict(self.seen["players"][self.position.me.number])

    def seat_name(self, seat: int) -> str:
        character = self.seen["players"][seat].get("character")
        return self.name(character) if character else f"Seat {seat + 1}"

    def primer(self) -> list[str]:
        """Enough of the rules to play by."""
        return []

    def notices(self) -> list[str]:
        return []

    def panels(self, seat: int, hand: Json | None = None) -> list[Panel]:
        """What a seat has. `hand` is its `Position.private()`, for a reader who may see that."""
        return [Panel("Player", _fields(self.seen["players"][seat] | (hand or {}), "character", "vp"))]

    def table(self) -> list[Panel]:
        """What belongs to no seat."""
        return [Panel("Table", _fields(self.seen, "players", "round")), *self.special_rules()]

    def special_rules(self) -> list[Panel]:
        facts = [
            Fact(owner_in_words(each, self.name), detail=wording(each, self.name))
            for each in getattr(self.position.written, "effects", {}).values()
            if each.enabled
        ]
        return [Panel("Effects", facts, is_folded=True)] if facts else []

    def journeys(self, hand: Json) -> list[tuple[str, str]]:
        """To mark on the map."""
        return []

    def looks(self) -> Mapping[str, tuple[str, Callable[..., list[Panel]]]]:
        """By its word, what else a person may look up: its meaning, and a function for it."""
        return {}

    def places(self) -> Sequence[str]:
        """The look called `map` may be given one of these."""
        return ()

    def prompt(self) -> str:
        return "Choose your move."

    def unused(self) -> str:
        """What the usual way on would throw away."""
        return ""

    def commands(self) -> Mapping[str, Command]:
        return {
            verb: Command(" ".join([verb, *map(str.upper, form)]), number=number)
            for number, (verb, form) in enumerate(self.position.forms.items(), 1)
        }

    def menus(self) -> list[Menu]:
        verbs = self.position.verbs_by_hook[self.position.hook]
        return [self.menu(verb) for verb in verbs if verb != self.onward_verb]

    def menu(self, verb: str) -> Menu:
        offers = self.offers(move for move in self.position.legal_moves() if move["do"] == verb)
        return Menu(
            verb, capitalised(spoken(verb)), offers, why_not="" if offers else "You cannot do that now."
        )

    def onward(self) -> Offer | None:
        return (
            None
            if not self.onward_verb or self.position.untimely(self.onward_verb)
            else self.offer({"do": self.onward_verb})
        )

    def offers(self, moves: Iterable[Json]) -> list[Offer]:
        return [self.offer(move) for move in moves]

    def offer(self, move: Json) -> Offer:
        """Any well-formed move of this decision, legal or not."""
        return Offer(capitalised(self.said(move)), [move], self.detail(move), self.why_not(move))

    def said(self, move: Json) -> str:
        return " ".join(self.name(str(value)) for value in move.values())

    def detail(self, move: Json) -> str:
        return ""

    def reasons(self, move: Json) -> list[str]:
        """What it gains, for a hint."""
        return list(filter(None, [self.detail(move)]))

    def main_moves(self, moves: Sequence[Json]) -> list[Json]:
        """Without those that only serve the others."""
        return list(moves)

    def why_not(self, move: Json) -> str:
        return to_a_person(self.position.objection(move) or "")

    def amounts(self, move: Json) -> tuple[int, int]:
        """The least and the most. A game with a move that takes a number must give them."""
        raise NotImplementedError

    def closes(self, move: Json) -> bool:
        """Whether it ends a run of moves that a review judges as one."""
        return True

    def worth(self, move: Json, consult: Consult) -> float:
        """What the learner expects of the game after such a closing move."""
        raise InputError("This game has no review. Open the replay to go over its moves.")


def to_a_person(reason: str) -> str:
    """An objection as a sentence."""
    for usual, personal in _TO_A_PERSON.items():
        reason = reason.replace(usual, personal)
    return reason and f"{capitalised(reason)}."


def as_json(part: Any) -> Any:
    return part and asdict(part)


def _fields(seen: Json, *shown_elsewhere: str) -> list[Fact]:
    return [Fact(capitalised(spoken(key)), str(seen[key])) for key in seen if key not in shown_elsewhere]
