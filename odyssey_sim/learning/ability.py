"""What a game gives the learner, besides the hooks of its bot."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.records import Data
from odyssey_sim.engine.abilities import BotFamily

LEARNERS = BotFamily("learner", ["learner"], slowness=15)


class Quest(NamedTuple):
    """An `Aim` with its name, and how often to set it."""

    name: str
    """What the player does, such as "chases Hyatt Week"."""
    head: int
    goal: float
    reward: float
    """The score that the rules seem to offer for reaching the goal."""
    pull: float
    detail: int = 0
    is_forecast: bool = True


class Syllabus(NamedTuple):
    """For one set of rules and player count."""

    features: Mapping[str, int]
    heads: Mapping[str, int]
    quests: Sequence[Quest]
    usual_games: int
    """For a network to adapt to these rules."""
    noise: float
    """In score: about the gap between a good option and a fair one."""
    sides: int
    """That can win: the players, or a team and the game itself."""
    ambition: float = 0.0
    """What a win is worth, in score."""
    emphasis: tuple[float, float, float] = (1.0, 0.0, 0.0)
    """How much training minds an error in the standing, in the seat's own score, and in a chance to win."""
    is_race: bool = False
    """Only the winner's final standing is known. A forecast of it that knew the rivals would drift."""
    whim: float = 0.004
    """In training, the chance of a choice at random."""
    epochs: int = 2
    """How often a short course goes over each game. Where games are cheap, fresh ones teach more."""
    buffer_games: int = 16
    """Short games are played more at a time."""

    @property
    def has_chances(self) -> bool:
        """In a game that is played for the score alone, it learns none."""
        return bool(self.emphasis[-1])


class Habit(NamedTuple):
    """Something that a seat did in one game, of which `exploits` compares the means."""

    phrase: str
    """Such as "takes {} flights", or for a yes or a no, "earns Hyatt Week"."""
    amount: float
    score: float = 0.0
    """What it brought, if it is one of the parts that add up to the score."""
    round: int = 0
    """By which it was done, if that is known."""

    @staticmethod
    def quoted(name: str) -> str:
        """A designer's name, safe in a phrase."""
        return name.replace("{", "{{").replace("}", "}}")


class Learns(ABC):
    """Its `learner.py` takes a `Data` record that ends in a `ensemble`. `packed` is the engine's rules."""

    @abstractmethod
    def syllabus(self, rules: Any, packed: Any, players: int) -> Syllabus: ...

    def knowledge(self, data: Data, rules: Any, packed: Any, players: int) -> None:  # noqa: B027
        """Fill the other fields of that record."""

    @abstractmethod
    def payoffs(self, rules: Any, outcomes: Any) -> NDArray[np.float64]:
        """By game and seat, the standing at the end; NaN where the game's end does not settle it."""

    @abstractmethod
    def habits(self, rules: Any, state: Any, seat: int) -> list[Habit]:
        """From a finished game's state, whose `usage` is that game's alone. Every game has the same ones."""

    @abstractmethod
    def move_in_words(self, rules: Any, players: int, move: int) -> str:
        """A `Weighed.move` that can be an opening, such as "apply for Sapphire Reserve"."""

    @abstractmethod
    def appraisals(self, position: Any, memory: Any, data: Any) -> Iterator[tuple[list[Any], Any]]:
        """Once it has answered in this position, which may be spoilt: each option's moves and `Weighed`."""

    def called(self, rules: Any, character: str) -> str:
        """At the start of a sentence."""
        return character
