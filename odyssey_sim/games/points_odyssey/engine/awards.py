"""The VP that a flight, a stay, a ticket and a race goal bring, for the engine and the bots alike."""

from typing import TypeVar

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.vectors import Vector
from odyssey_sim.games.points_odyssey.engine.prices import is_first_flight
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Player

Whole = TypeVar("Whole", int, Vector)


@inline
def flight_vp(rules: Rules, player: Player, planned: int) -> int:
    """For a flight after `planned` more."""
    return rules.characters[player.character].first_flight_vp * is_first_flight(rules, player, planned)


@inline
def new_city_vp(rules: Rules, player: Player) -> int:
    return rules.characters[player.character].new_city_vp


@inline
def with_stay_bonuses(rules: Rules, printed: Whole, is_first_here: Whole | int, held_bonus: int) -> Whole:
    """What a stay scores for anyone, before skills."""
    return printed + (is_first_here * rules.first_stay_vp + held_bonus)


@inline
def stay_vp(
    rules: Rules, player: Player, printed: Whole, is_first_here: Whole | int, held_bonus: int
) -> Whole:
    skill = rules.characters[player.character].stay_vp
    return with_stay_bonuses(rules, printed, is_first_here, held_bonus) + skill


@inline
def ticket_vp(rules: Rules, player: Player, ticket: int) -> int:
    return rules.tickets[ticket].vp + rules.characters[player.character].ticket_vp
