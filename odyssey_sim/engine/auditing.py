"""What a game gives `audit`: its components, a way to deny one to a seat, and its sources of luck."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from odyssey_sim.compiler.records import Record
from odyssey_sim.engine.abilities import Seated

WAYS = "ways"
"""The branch of a whole way of playing, such as ever staying at a hotel."""


class Component(NamedTuple):
    branch: str
    id: str
    name: str
    """As it is printed. For a way of playing: what a player who is denied it does, such as "never stays"."""
    is_chosen: bool = True
    """Otherwise it befalls a player, and a harm counts for as much as a help."""
    by_default: bool = True
    out_of_reach: tuple[str | int, ...] = ()
    """The characters, and seats from 1, that can never have it. Their games do not count."""
    is_starter: bool = False
    """Some character begins with it, so it is in play even if nobody else takes it."""
    may_be_forced: bool = False
    """A way of playing that a seat may have no means to avoid. It has no price if no game changes."""

    @property
    def key(self) -> str:
        return f"{self.branch}.{self.id}"


class Denial(NamedTuple):
    """Packed rules. Both number everything as the usual ones do."""

    table: Record
    own: Record
    """For the seat's own turns."""


class Audits(ABC):
    @abstractmethod
    def components(self, rules: Any) -> Sequence[Component]: ...

    @abstractmethod
    def denial(self, match: Seated, component: Component, seat: int) -> Denial:
        """Seats count from 0."""

    @abstractmethod
    def luck(self) -> Mapping[str, Sequence[int]]:
        """By source, the purposes of its random streams."""
