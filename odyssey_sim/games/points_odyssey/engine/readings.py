"""What effects' conditions can read of the table."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import as_set, load
from odyssey_sim.effects.machine import standings
from odyssey_sim.games.points_odyssey.engine.achievements import count_of
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.limits import MAX_CATEGORIES


@inline
def _vp(table: Table, seat: int) -> int:
    return table.players[seat].vp


@inline
def _read(rules: Rules, table: Table, reading: int, seat: int) -> int:
    player = table.players[seat]
    if reading == vocabulary.TRAVELLED:
        return int(player.travelled_last_turn)
    if reading == vocabulary.CHARACTER:
        return 1 << player.character
    if reading == vocabulary.HOLDS:
        return player.held_cards
    if reading == vocabulary.EVENT:
        return (table.turn.event != NONE) << max(table.turn.event, 0)
    if reading == vocabulary.SPENT_ON:
        return as_set(load(table.turn.spend, 0, MAX_CATEGORIES) > 0)
    if reading == vocabulary.NEW_CITY:
        return ~player.visited
    if reading == vocabulary.STAYED_HERE:
        return player.stayed_in
    if reading == vocabulary.HOME:
        return 1 << player.home
    if reading == vocabulary.IS_HERE:
        return 1 << player.city
    if reading == vocabulary.RIVAL_HERE:
        cities = 0
        for rival in range(table.player_count):
            cities |= (rival != seat) << table.players[rival].city
        return cities
    if reading == vocabulary.HUB:
        return rules.hubs
    if reading == vocabulary.EAST_COAST:
        return rules.east_coast
    if reading == vocabulary.WEST_COAST:
        return rules.west_coast
    if reading >= vocabulary.BRAND_NIGHTS:
        return player.brand_nights[reading - vocabulary.BRAND_NIGHTS]
    return count_of(rules, player, reading)


STANDINGS = standings(_vp, _read)
places, recipients, amount_for = STANDINGS
