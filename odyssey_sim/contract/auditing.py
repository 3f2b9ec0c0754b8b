"""What a game gives `audit`: its components, a way to deny one to a seat, and its sources of luck."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from odyssey_sim.compiler.records import Record
from odyssey_sim.contract.effects.notation import Effect
from odyssey_sim.contract.sitting import MAX_PLAYERS
from odyssey_sim.inputs.rulesets import Ruleset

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

    @property
    def key(self) -> str:
        return f"{self.branch}.{self.id}"


def out_of_reach(effect: Effect, branch: str, characters: Sequence[str]) -> tuple[str | int, ...]:
    """Whom an effect can never pay or charge. `branch` is that of the owners which are characters."""
    to = "actor" if effect.is_standing else effect.to
    is_owners = to == "owner" or (to == "actor" and effect.by == "owner")
    is_rivals = to == "rivals" or (to == "actor" and effect.by == "rival")
    is_actors = to == "actor" or (to == "owner" and effect.by == "owner")
    left_out: list[str | int] = []
    kind, _, name = effect.owner.partition(".")
    if kind in (branch, "seats") and (is_owners or is_rivals):
        candidates: Sequence[str | int] = characters if kind == branch else range(1, MAX_PLAYERS + 1)
        left_out += [each for each in candidates if (str(each) == name) == is_rivals]
    for test in effect.tests:
        if test.word == "character" and (is_owners if test.of_owner else is_actors):
            left_out += [each for each in characters if (each in test.values) == test.negated]
    return tuple(left_out)


class Denial(NamedTuple):
    """Packed rules. Both number everything as the usual ones do."""

    table: Record
    own: Record
    """For the seat's own turns."""


class Audits(ABC):
    @abstractmethod
    def components(self, rules: Any) -> Sequence[Component]: ...

    @abstractmethod
    def denial(self, ruleset: Ruleset, component: Component, seat: int) -> Denial:
        """Seats count from 0."""

    @abstractmethod
    def luck(self) -> Mapping[str, Sequence[int]]:
        """By source, the purposes of its random streams."""
