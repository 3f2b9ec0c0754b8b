"""Helpers for bots. Costs and savings are in expected turns, cards aside."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.frequent_flyer.bots.records import Rules, Seat
from odyssey_sim.games.frequent_flyer.engine.flights import must_fly_home, spaces_left
from odyssey_sim.games.frequent_flyer.engine.moves import pick
from odyssey_sim.games.frequent_flyer.engine.state import Player, Table
from odyssey_sim.games.frequent_flyer.rules.terms import COACH, FIRST_CLASS


@inline
def turns_to_land(rules: Rules, player: Player) -> float:
    """For the flight under way, in the present cabin."""
    return rules.turns_to_cover[player.cabin, spaces_left(rules, player)]


@inline
def upgrade_saving(rules: Rules, player: Player) -> float:
    spaces = spaces_left(rules, player)
    return rules.turns_to_cover[COACH, spaces] - rules.turns_to_cover[FIRST_CLASS, spaces]


@inline
def flights_needed(rules: Rules, player: Player) -> int:
    """The flight under way and the flight home included, if every flight earns a mark that counts."""
    marks_short = rules.cities_to_visit * rules.visits_per_city - player.score
    return 1 + (max(marks_short, player.cities_needed) if player.cities_needed else 0)


@inline
def candidates(rules: Rules, player: Player) -> int:
    """The set worth flying to, never empty: home once it wins, else open cities, else any stepping stone."""
    if player.cities_needed == 0:
        return 1 << player.home
    elsewhere = ~(1 << player.city)
    return player.open_cities & elsewhere or (1 << rules.city_count) - 1 & elsewhere


@inline
def _extreme_city(rules: Rules, player: Player, direction: int) -> int:
    best, best_key = NONE, 0.0
    for city in each_bit(candidates(rules, player)):
        key = direction * rules.flight_turns[player.city, city]
        if best == NONE or key > best_key:
            best, best_key = city, key
    return best


@jit
def nearest_city(rules: Rules, player: Player) -> int:
    """The nearest that is worth flying to. It is always a legal choice."""
    return _extreme_city(rules, player, -1)


@jit
def farthest_city(rules: Rules, player: Player) -> int:
    """The farthest that is worth flying to. It is always a legal choice."""
    return _extreme_city(rules, player, 1)


@jit
def rate_cities(
    rules: Rules, table: Table, me: Seat, remoteness: float, onward: float, homeward: float
) -> None:
    """Fill `me.scratch.city_costs`: the turns that landing in each city next adds to the rest of the tour.

    A city far from the open ones is dear to leave (`onward`), but if it must be visited some time, it is
    good to have done (`remoteness`). The last city should lie near home, so a near one is to be saved if
    it must be visited anyway, and sought if not (`homeward`).
    """
    player = table.players[me.number]
    _sum_turns_to_open_cities(rules, player, me)
    open_count = max(bit_count(player.open_cities), 1)
    share_needed = player.cities_needed / open_count
    per_summed_turn = (onward - remoteness * share_needed) / open_count
    per_turn_home = homeward * (1 - 2 * share_needed) / max(flights_needed(rules, player) - 1, 1)
    for city in range(rules.city_count):
        me.scratch.city_costs[city] = (
            per_summed_turn * me.memory.summed_turns[city]
            + per_turn_home * rules.flight_turns[player.home, city]
        )


@inline
def _sum_turns_to_open_cities(rules: Rules, player: Player, me: Seat) -> None:
    """Kept up to date in memory, as only a city or so changes between two decisions."""
    memory = me.memory
    for other in each_bit(memory.summed_cities ^ player.open_cities):
        sign = 1.0 if player.open_cities >> other & 1 else -1.0
        for city in range(rules.city_count):
            memory.summed_turns[city] += sign * rules.flight_turns[other, city]
    memory.summed_cities = player.open_cities


@jit
def best_city(rules: Rules, table: Table, me: Seat, automatic: bool) -> tuple[int, float]:
    """After `rate_cities`: the cheapest city to fly to next, and its cost with the flight.

    An automatic flight takes one turn; any other is reckoned in coach.
    """
    player = table.players[me.number]
    return cheapest_city(rules, player, me, candidates(rules, player), automatic)


@inline
def cheapest_city(rules: Rules, player: Player, me: Seat, cities: int, automatic: bool) -> tuple[int, float]:
    best, best_cost = NONE, 0.0
    for city in each_bit(cities):
        cost = me.scratch.city_costs[city] + (1.0 if automatic else rules.flight_turns[player.city, city])
        if best == NONE or cost < best_cost:
            best, best_cost = city, cost
    return best, best_cost


@jit
def rolling_cost(rules: Rules, table: Table, me: Seat, free_choice_cost: float) -> float:
    """After `rate_cities`: the mean cost, with the flight, of letting the die name the destination."""
    player = table.players[me.number]
    if must_fly_home(rules, player):
        return free_choice_cost
    cities = player.open_cities & ~(1 << player.city)
    checked_count = rules.city_count - bit_count(player.open_cities)
    faces, total = checked_count + bit_count(cities), checked_count * free_choice_cost
    for city in each_bit(cities):
        total += me.scratch.city_costs[city] + rules.flight_turns[player.city, city]
    return total / faces


@jit
def pick_nearest(rules: Rules, table: Table, me: Seat) -> None:
    """The default `pick_city`."""
    pick(me, nearest_city(rules, table.players[me.number]))


@jit
def stay_in_coach(rules: Rules, table: Table, me: Seat) -> None:
    """The default `consider_upgrade`."""
