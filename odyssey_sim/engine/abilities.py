"""What a game may offer beyond being played. A game has an ability by deriving from its class."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.native import Hook
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.trees import Change
from odyssey_sim.engine.game import Game
from odyssey_sim.results.result import Table
from odyssey_sim.rules.rulesets import Ruleset

Ability = TypeVar("Ability")
QUICK = "quick"
"""In `--bots`, the game's own mix of hand-written bots."""
_HOW_TO_ADD = 'To add that, see "Abilities" in docs/adding-a-game.md.'


def able(game: Game, ability: Callable[..., Ability], cannot: str, advice: str = _HOW_TO_ADD) -> Ability:
    """The game, if it has this ability. `cannot` ends the sentence "The game cannot"."""
    if not isinstance(game, cast(type, ability)):
        raise InputError(f"{game.title} cannot {cannot}. {advice}")
    return cast(Ability, game)


class Seated(Protocol):
    """A match, as a game's views see it."""

    @property
    def ruleset(self) -> Ruleset: ...
    @property
    def players(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def all_characters(self) -> list[str]: ...
    @property
    def bot_names(self) -> list[str]: ...

    def play(self, indices: Sequence[int], observer: Hook | None = None) -> object:
        """An observer is called with (rules, state, sitting) whenever the engine calls `notify`."""


class Replays(ABC):
    @abstractmethod
    def replay(self, match: Seated, index: int, write: Callable[[str], None]) -> None:
        """Write one game in words, line by line as it is played."""

    @abstractmethod
    def transcript(self, match: Seated, index: int) -> dict[str, Any]:
        """One game as JSON."""


class Draws(ABC):
    @abstractmethod
    def replay_page(self, match: Seated, index: int, command: str) -> str:
        """One game as a self-contained HTML page, which quotes the command that replays it."""

    @abstractmethod
    def charts(self) -> Mapping[str, Callable[..., Any]]:
        """The game's own charts by name, each a function like those in `odyssey_sim.charts`."""


class Usage(NamedTuple):
    """What a match's games used, summed over them."""

    games: int
    players: int
    appearances: Mapping[str, int]
    """By character; those that never played are left out."""
    counters: Mapping[str, NDArray[np.int64]]
    """The fields of the state's `usage` record."""
    measures: Mapping[str, int]


class Content(NamedTuple):
    """A component that players may or may not use. Those almost never used are reported as dead."""

    kind: str
    name: str
    uses: int
    games: int | None = None
    """In which it was used at all, if that is counted."""

    @property
    def key(self) -> str:
        """Such as `cards.bilt`."""
        return f"{self.kind.replace('-', '_').replace(' ', '_')}s.{self.name}"


class Health(NamedTuple):
    """How well a design's parts work."""

    tables: Mapping[str, Table] = {}
    """By name. The caller puts `variant` and `players` in front of each row."""
    content: Sequence[Content] = ()
    remarks: Sequence[str] = ()
    """Sentences on what a designer should look at."""


class ReportsHealth(ABC):
    @abstractmethod
    def health(self, rules: Any, usage: Usage) -> Health: ...


class Factor(NamedTuple):
    """Something that a character has, and `explain` can take away."""

    name: str
    """The end of its key, such as `income_vp`."""
    key: str
    """As `--set` takes it."""
    value: Any
    without: Any
    meaning: str


class Reading(NamedTuple):
    """Another way to understand the rulebook."""

    name: str
    meaning: str
    settings: Mapping[str, Any]


class BotFamily(NamedTuple):
    name: str
    bots: Sequence[str]
    """As `--bots` takes them."""
    slowness: int = 1
    """About how many times longer than usual its games take. Studies give a slow one fewer."""


class Knob(NamedTuple):
    """A whole number that `rebalance` may turn: from `low` to `high`, to multiples of `step`."""

    key: str
    value: int
    low: int
    high: int
    step: int
    character: str | None = None
    """Whose number it is; None if it applies to the whole table."""
    by_default: bool = True
    """Otherwise it is turned only when the designer names it."""
    serves: tuple[str, ...] = ()
    """Metrics that it bears on. A goal on one of them has it turned too."""
    weight: float = 1.0
    """How many changes turning it counts for."""


def recognisable(value: int, low: int, high: int, step: int) -> tuple[int, int]:
    """The part of a range in which a skill still does what it did: a step at least, and a quarter of it."""
    least = min(abs(value), max(step, -(-abs(value) // 4)))
    return (max(low, least), high) if value >= 0 else (low, min(high, -least))


class Choice(NamedTuple):
    """A rule of the whole table that `rebalance` may set to any of a few words, to even out the seats."""

    key: str
    words: Sequence[str]


class Levers(NamedTuple):
    """What studies may change in one set of rules."""

    factors: Callable[[str], Iterable[Factor]] = lambda character: ()
    """What sets a character apart."""
    readings: Sequence[Reading] = ()
    """Those that would change something."""
    knobs: Sequence[Knob] = ()
    bot_families: Sequence[BotFamily] = ()
    """The tables of bots at which a verdict is tested, besides the quick ones."""
    choices: Sequence[Choice] = ()
    errata: Callable[[Any, Change], str | None] = lambda changed, change: None
    """Gives a sentence in the components' own words, or None for the usual one.

    It takes the changed rules or, for an entry that is left out, those that still had it.
    """


class HasLevers(ABC):
    @abstractmethod
    def levers(self, rules: Any) -> Levers: ...


def levers_of(ruleset: Ruleset) -> Levers:
    return ruleset.game.levers(ruleset.rules) if isinstance(ruleset.game, HasLevers) else Levers()


def bot_families(game: Game, ruleset: Ruleset) -> list[BotFamily]:
    return [
        BotFamily(QUICK if game.has_quick_bots else game.default_bots[0], game.default_bots),
        *levers_of(ruleset).bot_families,
    ]
