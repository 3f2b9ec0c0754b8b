"""The ability to be played in the browser. A game says what to show, in words; the app only lays it out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol

from odyssey_sim.engine.abilities import Seated
from odyssey_sim.play.steps import Json, Position


@dataclass(frozen=True)
class Fact:
    label: str
    value: str = ""
    note: str = ""
    is_done: bool = False


@dataclass(frozen=True)
class Panel:
    title: str
    facts: Sequence[Fact]
    note: str = ""
    is_folded: bool = False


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
    gain: int | None = None
    """What it scores at once."""
    why_not: str = ""
    place: str = ""
    """On the map."""
    payments: Payments | None = None


@dataclass(frozen=True)
class Menu:
    title: str
    offers: Sequence[Offer]
    note: str = ""
    why_not: str = ""
    """If it is closed as a whole."""
    places: Mapping[str, str] | None = None
    """Their names, if its offers are chosen by place."""


@dataclass(frozen=True)
class Scene:
    """For the deciding seat alone."""

    prompt: str
    menus: Sequence[Menu]
    panels: Sequence[Panel]
    onward: Offer | None = None
    """The usual way on, such as ending the turn."""
    journeys: Sequence[tuple[str, str]] = ()
    """To mark on the map."""


@dataclass(frozen=True)
class Standing:
    """Of one seat, as everyone sees it."""

    name: str
    score: int
    place: str | None
    facts: Sequence[Fact]


class Recorder(Protocol):
    """An observer. A frame has a `kind`, a `text`, the `seat`, and the `players`' `vp` and `city`."""

    frames: list[Json]

    def __call__(self, rules: Any, state: Any, sitting: Any, /) -> None: ...


Consult = Callable[[Position], tuple[Any, Any]]
"""Has the learner answer in a copy of a position, which it may spoil. Gives its memory and its data."""


class Stage(ABC):
    """For one set of rules."""

    stake_unit: ClassVar[str]
    """Of `worth`."""

    @abstractmethod
    def primer(self) -> list[str]:
        """Enough of the rules to play by."""

    def board(self) -> Json | None:
        """What the game's script `makeMap` takes."""
        return None

    @abstractmethod
    def recorder(self, match: Seated) -> Recorder:
        """It records nothing that is hidden."""

    @abstractmethod
    def standings(self, position: Position) -> list[Standing]:
        """From the table alone."""

    def notices(self, position: Position) -> list[str]:
        return []

    @abstractmethod
    def scene(self, position: Position) -> Scene: ...

    @abstractmethod
    def said(self, move: Json) -> str: ...

    @abstractmethod
    def closes(self, move: Json) -> bool:
        """Whether it ends a run of moves that a review judges as one."""

    @abstractmethod
    def worth(self, position: Position, move: Json, consult: Consult) -> float:
        """What the learner expects of the game after such a closing move."""


class PlaysInBrowser(ABC):
    form_groups: ClassVar[Mapping[str, Sequence[str]]]
    """The top-level keys of the rules, as a designer groups them. Any that are left out come last."""
    habits_counted: ClassVar[Mapping[str, str]]
    """By the `do` of an action in a transcript, what to call its count."""
    hides_hands: ClassVar[bool] = False

    @abstractmethod
    def stage(self, rules: Any) -> Stage: ...

    def web_files(self) -> Sequence[Path]:
        """Scripts and styles for its board."""
        return ()
