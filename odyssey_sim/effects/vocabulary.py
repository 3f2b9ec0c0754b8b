"""The words of a game's effects. Declaring one gives the number by which compiled code knows it.

In a phrase, {who} is a player, and {s}, {is}, {has} and {their} agree with it.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

MAX_EFFECTS = 48
MAX_TESTS = 6

# Every game has these triggers, at which all the players act, and these readings of the table.
SETUP, ROUND_START, ROUND_END, GAME_END = range(4)
ROUND, PLAYERS, SEAT, TURN, SCORE, RANK, BEHIND, LEADING, TRAILING = range(-9, 0)
SEATS = 0  # the first kind of owner
_FIRST_FREE_READING = 64  # a game may number its own counts below this


class Kind(IntEnum):
    """Of condition."""

    COUNT = 0  # round >= 6
    FLAG = 1  # leading
    MEMBER = 2  # character == nomad: the reading is a set
    PLACE = 3  # stayed_here: the reading is a set of cities
    CITY = 4  # city == NYC
    TAG = 5  # airline == delta: a fact of the move


class Trigger(NamedTuple):
    number: int
    phrase: str
    tags: tuple[str, ...] = ()
    """The TAG conditions that its move can meet."""
    noun: str = ""
    """Of a move that has a price, such as "a flight"."""
    names_city: bool = False
    """It has no `noun`, but its city is another than the one that the actor is in."""
    per_turn: float = 1.0
    """About how often a player sets it off, for the bots; 0 if once in a game."""
    no_charges: str = ""
    """Why it cannot cost points, if it cannot."""


class Reading(NamedTuple):
    number: int
    kind: Kind
    phrase: str
    """With {value}, unless it is a FLAG or a PLACE."""
    names: str = ""
    """The kind of thing that its value names, as in `Rulebook.names`."""
    nouns: tuple[str, str] = ("", "")
    """One and several, if `per` can take it."""
    among: str = ""
    """Of a TAG: the kind of thing of which a move has just one."""
    of: str = ""
    """Of a COUNT that is kept for each thing of a kind: that kind, whose numbers add to `number`."""


class Action(NamedTuple):
    number: int
    phrase: str
    """With {amount} and {target}."""
    amounts: range | None = None
    negative: str = ""
    """The phrase for an amount below zero."""
    target: tuple[str, ...] = ()
    """The kinds of thing that it may name."""
    target_words: Mapping[str, str] = {}
    """Other targets, with their phrases. They are numbered from -2 down. Without "", one is needed."""
    purse: str = ""
    """Of an action that pays or charges: "score" or "points". Such a one takes `per`."""
    takes: bool = False
    """From another player."""
    is_modifier: bool = False
    """It changes what moves cost, or whether they may be made."""
    only_when: str = ""
    """It changes this turn, so it needs this trigger, and goes to the player whose turn it is."""

    @property
    def usual_amount(self) -> int | None:
        """For a form to begin with."""
        usual = 25 if "%" in self.phrase else {"score": 1, "points": 1000}.get(self.purse, 2)
        return usual if self.amounts else None

    def word_number(self, word: str) -> int:
        return -2 - list(self.target_words).index(word)


class Owner(NamedTuple):
    number: int
    names: str
    """The kind of thing, as in `Rulebook.names`."""
    gained_at: str = ""
    """The trigger of getting one. For the owner's own effects it means getting this one."""
    is_drawn: bool = False
    """It is held only until the round ends."""


class Vocabulary:
    def __init__(self, score: str, unit: tuple[str, str]) -> None:
        """`score` is the word for a player's score in a condition, and `unit` its nouns."""
        self.triggers = {
            "setup": Trigger(SETUP, "At setup", per_turn=0),
            "round_start": Trigger(ROUND_START, "At the start of each round"),
            "round_end": Trigger(ROUND_END, "At the end of each round"),
            "game_end": Trigger(GAME_END, "At the end of the game", per_turn=0),
        }
        self.readings = {
            "round": Reading(
                ROUND, Kind.COUNT, "the round is {value}", nouns=("round begun", "rounds begun")
            ),
            "players": Reading(PLAYERS, Kind.COUNT, "there are {value} players", nouns=("player", "players")),
            "seat": Reading(SEAT, Kind.COUNT, "{their} seat is {value}"),
            "turn": Reading(TURN, Kind.COUNT, "{their} place in the turn order is {value}"),
            score: Reading(SCORE, Kind.COUNT, f"{{who}} {{has}} {{value}} {unit[1]}", nouns=unit),
            "rank": Reading(RANK, Kind.COUNT, "{their} rank is {value}"),
            "behind": Reading(
                BEHIND,
                Kind.COUNT,
                f"{{who}} {{is}} {{value}} {unit[1]} behind the leader",
                nouns=(f"{unit[0]} behind the leader", f"{unit[1]} behind the leader"),
            ),
            "leading": Reading(LEADING, Kind.FLAG, "{who} {is} in the lead"),
            "trailing": Reading(TRAILING, Kind.FLAG, "{who} {is} in last place"),
            "city": Reading(0, Kind.CITY, "the city is {value}", "city"),
        }
        self.refused: dict[str, str] = {}
        """Counts that a designer may expect, each with what to write instead."""
        self.actions: dict[str, Action] = {}
        self.owners = {"seats": Owner(SEATS, "seat")}

    def trigger(self, word: str, phrase: str, **options: object) -> int:
        self.triggers[word] = Trigger(len(self.triggers), phrase, **options)  # type: ignore[arg-type]
        return self.triggers[word].number

    def action(self, word: str, phrase: str, amounts: range | None = None, **options: object) -> int:
        self.actions[word] = Action(len(self.actions), phrase, amounts, **options)  # type: ignore[arg-type]
        return self.actions[word].number

    def owner(self, branch: str, names: str, gained_at: str = "", *, is_drawn: bool = False) -> int:
        self.owners[branch] = Owner(len(self.owners), names, gained_at, is_drawn)
        return self.owners[branch].number

    def reading(self, word: str, kind: Kind, phrase: str, names: str = "", among: str = "") -> int:
        number = _FIRST_FREE_READING + len(self.readings)
        self.readings[word] = Reading(number, kind, phrase, names, among=among or names)
        return number

    def count(self, word: str, one: str, several: str, number: int | None = None, of: str = "") -> int:
        """Something of which a player has so many. With `of`, its nouns name the thing as {of}."""
        number = _FIRST_FREE_READING + len(self.readings) if number is None else number
        phrase = f"{{who}} {{has}} {{value}} {several}"
        self.readings[word] = Reading(number, Kind.COUNT, phrase, nouns=(one, several), of=of)
        return number
