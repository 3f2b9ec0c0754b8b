"""Moving along a flight, landing, and the checklist."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import Player
from odyssey_sim.games.frequent_flyer.rules.terms import COACH, Source


@inline
def is_open(player: Player, city: int) -> bool:
    """The city is not yet checked off."""
    return player.open_cities >> city & 1 == 1


@inline
def must_fly_home(rules: Rules, player: Player) -> bool:
    if player.cities_needed:
        return False
    return bool(rules.straight_home)


@inline
def spaces_left(rules: Rules, player: Player) -> int:
    """Of the flight under way; 0 on the ground."""
    if player.destination == NONE:
        return 0
    return rules.flights[player.city, player.destination].spaces - player.position


@inline
def advance(rules: Rules, player: Player, spaces: int) -> None:
    """Landing needs no exact roll."""
    player.position += min(spaces, spaces_left(rules, player))


@inline
def redirect(rules: Rules, player: Player, city: int, source: Source) -> None:
    """Put the player at the end of a flight from the origin to this city, in place of any other."""
    player.destination, player.source = city, source
    player.position = rules.flights[player.city, city].spaces


@inline
def land(rules: Rules, player: Player) -> None:
    """A return to the flight's origin earns neither miles nor a mark."""
    city = player.destination
    if city != player.city:
        if player.source != Source.AUTOMATIC_FLIGHT:
            player.miles += rules.flights[player.city, city].miles
        add_mark(rules, player, city)
    player.city, player.destination, player.position, player.cabin = city, NONE, 0, COACH


@inline
def add_mark(rules: Rules, player: Player, city: int) -> None:
    if is_open(player, city):
        player.marks[city] += 1
        player.score += 1
        player.sources[player.source] += 1
        if player.marks[city] == rules.visits_per_city:
            player.open_cities &= ~(1 << city)
            player.cities_needed = max(player.cities_needed - 1, 0)
