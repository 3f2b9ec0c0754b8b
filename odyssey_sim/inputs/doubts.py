"""Parts of valid rules that can never come into play, each with its place and its player counts."""

from collections.abc import Sequence
from typing import NamedTuple

from odyssey_sim.inputs.layers import Layers
from odyssey_sim.inputs.remedies import place_of
from odyssey_sim.inputs.rulesets import Ruleset


class Doubt(NamedTuple):
    key: str
    place: str
    """The file, with the row or the key."""
    message: str
    players: list[int]
    variant: str | None = None
    """When a folder is checked, the variant of it that raises the doubt."""


def doubts_of(ruleset: Ruleset, layers: Layers, counts: Sequence[int]) -> list[Doubt]:
    """`layers` are those that the ruleset was validated from."""
    found: dict[tuple[str, str, str], list[int]] = {}
    for count in counts:
        for problem in dict.fromkeys(ruleset.game.doubts(ruleset.at(count).rules, count)):
            place = place_of(layers.at(count), problem.path)
            found.setdefault((".".join(problem.path), place, problem.message), []).append(count)
    return [Doubt(*doubt, players) for doubt, players in found.items()]
