"""The longest walk over a player's routes that uses none twice.

Trying every walk explodes in long games, so this asks how few routes must be left out. By Euler, one walk
covers a connected map when only its two ends have an odd number of routes. A longest walk uses every route
at both of its ends, so those are odd cities; every other odd city must be made even by dropping routes.
"""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, lowest_bit
from odyssey_sim.compiler.records import Row
from odyssey_sim.games.points_odyssey.engine.state import Player, RouteSearch


@jit
def longest_route(search: RouteSearch, player: Player, city_count: int) -> int:
    odd = 0
    for city in range(city_count):
        search.links[city] = search.droppable[city] = player.flown[city]
        odd |= (bit_count(player.flown[city]) & 1) << city
    if bit_count(odd) <= 2:
        return player.distinct_routes  # a journey is connected
    longest, drops = 0, bit_count(odd) // 2 - 1
    while longest < player.distinct_routes - drops:
        starts = odd
        while starts and longest < player.distinct_routes - drops:
            start = lowest_bit(starts)
            starts ^= 1 << start
            for finish in each_bit(starts):
                walk_ends = 1 << start | 1 << finish
                longest = max(longest, _longest_after_drops(search, walk_ends, odd ^ walk_ends, drops))
        drops += 1
    return longest


@jit
def _longest_after_drops(search: RouteSearch, walk_ends: int, odd: int, drops: int) -> int:
    if odd == 0:
        return _routes_joined_to(search.links, lowest_bit(walk_ends))
    if bit_count(odd) > 2 * drops:
        return 0
    city = _fewest_choices(search.droppable, odd)
    longest = 0
    choices = search.droppable[city] & ~walk_ends
    for other in each_bit(choices):
        _toggle(search.droppable, city, other)  # stays off for the later choices, so no set is tried twice
        _toggle(search.links, city, other)
        longest = max(
            longest, _longest_after_drops(search, walk_ends, odd ^ 1 << city ^ 1 << other, drops - 1)
        )
        _toggle(search.links, city, other)
    for other in each_bit(choices):
        _toggle(search.droppable, city, other)
    return longest


@inline
def _toggle(links: Row[int], a: int, b: int) -> None:
    links[a] ^= 1 << b
    links[b] ^= 1 << a


@inline
def _fewest_choices(droppable: Row[int], cities: int) -> int:
    chosen = lowest_bit(cities)
    for city in each_bit(cities):
        if bit_count(droppable[city]) < bit_count(droppable[chosen]):
            chosen = city
    return chosen


@inline
def _routes_joined_to(links: Row[int], start: int) -> int:
    reached, waiting, route_ends = 0, 1 << start, 0
    while waiting:
        city = lowest_bit(waiting)
        reached |= 1 << city
        waiting = (waiting | links[city]) & ~reached
        route_ends += bit_count(links[city])
    return route_ends // 2
