"""Choosing this turn's trip by what it scores and what it sets up, less what it costs."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import highest_bit, lowest_bit
from odyssey_sim.compiler.records import NONE, Row
from odyssey_sim.compiler.vectors import as_set, load, store
from odyssey_sim.games.points_odyssey.journey import hotel_vp
from odyssey_sim.games.points_odyssey.limits import MAX_FLIGHTS
from odyssey_sim.games.points_odyssey.moves import transfer
from odyssey_sim.games.points_odyssey.prices import fare, is_first_flight, stay_price
from odyssey_sim.games.points_odyssey.rules import NO_STOP, SET_SIZE, Departures, Rules
from odyssey_sim.games.points_odyssey.state import Landings, Player, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.funding import best_ratio, note_spending_powers, noted_power
from odyssey_sim.games.points_odyssey.tactics.trips import NO_TRIP, Trip, flight_trip, open_hotel
from odyssey_sim.games.points_odyssey.tactics.worth import UNITS, fixed, step_worth, turns_left
from odyssey_sim.games.points_odyssey.terms import Counter

_FARE_SCALE = 1_000_000
_FARTHEST = 2**31 - 1
_IDLE_STOP = NO_STOP + 1  # a connection, where those do not count


@inline
def best_flight(
    rules: Rules, table: Table, me: Seat, leg_worth: float, point_worth: float
) -> tuple[Trip, float]:
    """The affordable flight worth most by the ratings, and that worth; NO_TRIP if none beats staying put."""
    player, landings = table.players[me.number], me.scratch.landings
    if not table.turn.travel_left:
        return NO_TRIP, 0.0
    segment = step_worth(rules, player, Counter.SEGMENTS, 2 * turns_left(rules, table) + 2, NONE)
    any_flight = leg_worth + segment * (1 + table.turn.extra_segments)
    any_flight += rules.characters[player.character].first_flight_vp * is_first_flight(rules, player)
    landings.worth[NO_STOP] = -fixed(leg_worth + segment)  # what a nonstop forgoes
    # Fares are proportional to miles but for rounding, so only the chosen flight is priced exactly.
    per_mile = (fare(rules, table, player, _FARE_SCALE, 0) + 1e-3) * (1 / _FARE_SCALE)
    miles_per_point = 1 / per_mile
    mile_cost, base = fixed(point_worth * per_mile), fixed(any_flight + leg_worth + segment)
    note_spending_powers(rules, table, me, rules.bank_count, rules.first_brand)
    departures = rules.departures[player.city]
    miles = _discounted_miles(departures, me, table.turn.leg_discount)
    best_worth, best = -base, NONE  # `best` numbers an airline's flight; of equals, the highest wins
    for first in range(0, departures.count, SET_SIZE):
        flights = _affordable(rules, table, me, miles, first, miles_per_point)
        worth, flights = _most_worth(rules, departures, landings, miles, first, flights, mile_cost)
        found = _last_on_offer(rules, me, first, flights)
        is_better = (worth > best_worth) | (worth == best_worth) & (found > best) & (best != NONE)
        best_worth, best = max(worth, best_worth), found if is_better else best
    if best == NONE:
        return NO_TRIP, 0.0
    trip = flight_trip(rules, table, player, best // MAX_FLIGHTS, best % MAX_FLIGHTS)
    if trip.price > noted_power(me, player, trip.programme):
        return NO_TRIP, 0.0
    return trip, (base + best_worth) / UNITS


@inline
def _discounted_miles(departures: Departures, me: Seat, leg_discount: int) -> Row[int]:
    if not leg_discount:
        return departures.miles
    for first in range(0, departures.count, SET_SIZE):
        saving = load(departures.dearest_leg, first, SET_SIZE) * leg_discount // 100
        store(me.scratch.miles, first, load(departures.miles, first, SET_SIZE) - saving)
    return me.scratch.miles


@inline
def _affordable(
    rules: Rules, table: Table, me: Seat, miles: Row[int], first: int, miles_per_point: float
) -> int:
    """Of 64 departures, the set that can be paid for. Each airline's own goes in `me.scratch.affordable`."""
    player, flights = table.players[me.number], 0
    for place in range(rules.first_brand - rules.bank_count):
        airline = rules.bank_count + place
        reach = min(int(min(noted_power(me, player, airline), 2**32) * miles_per_point), _FARTHEST)
        served = rules.departures[player.city].served[first // SET_SIZE, place]
        within_reach = as_set(load(miles, first, SET_SIZE) <= reach)
        me.scratch.affordable[place] = served & within_reach * (table.award_tickets[airline] != 0)
        flights |= me.scratch.affordable[place]
    return flights


@inline
def _most_worth(
    rules: Rules,
    departures: Departures,
    landings: Landings,
    miles: Row[int],
    first: int,
    flights: int,
    mile_cost: int,
) -> tuple[int, int]:
    """The most that one of a set of flights is worth, and the set of those that are."""
    best, equals = -(2**62), 0
    while flights:
        flight, bit = first + lowest_bit(flights), flights & -flights
        flights ^= bit
        via, to = departures.via[flight], departures.to[flight]
        stop = via if rules.connections_count or via == NO_STOP else _IDLE_STOP
        worth = landings.worth[to] + landings.ending_worth[to] - mile_cost * miles[flight]
        worth += landings.worth[stop] + landings.onward_worth[stop] * (landings.onward_city[stop] == to)
        best, equals = max(best, worth), equals * (worth <= best) | bit * (worth >= best)
    return best, equals


@inline
def _last_on_offer(rules: Rules, me: Seat, first: int, flights: int) -> int:
    """The last airline on which one of a set of flights is affordable, and its last such, as one number."""
    found = NONE
    for place in range(rules.first_brand - rules.bank_count):
        own = flights & me.scratch.affordable[place]
        number = (rules.bank_count + place) * MAX_FLIGHTS + first + highest_bit(own)
        found = number if own else found
    return found


@inline
def _affordable_brands(rules: Rules, table: Table, me: Seat, player: Player) -> int:
    """The set with an open hotel here that can be paid for."""
    note_spending_powers(rules, table, me, rules.first_brand, rules.programme_count)
    brands = 0
    for brand in range(rules.first_brand, rules.programme_count):
        hotel = open_hotel(rules, table, player.city, brand)
        is_affordable = stay_price(rules, table, player, max(hotel, 0)) <= noted_power(me, player, brand)
        brands |= (is_affordable & (hotel != NONE)) << brand
    return brands


@inline
def best_stay(rules: Rules, table: Table, me: Seat, weight: float, point_worth: float) -> tuple[Trip, float]:
    """The affordable stay whose VP times `weight` most exceeds its cost, and by how much."""
    player, turns = table.players[me.number], turns_left(rules, table)
    best, best_worth = NO_TRIP, 0.0
    brands = _affordable_brands(rules, table, me, player) if table.turn.travel_left else 0
    while brands:
        brand = lowest_bit(brands)
        brands &= brands - 1
        hotel = rules.hotel_at[player.city, brand]
        price = stay_price(rules, table, player, hotel)
        vp = hotel_vp(rules, player, hotel) + rules.characters[player.character].stay_vp
        nights = step_worth(rules, player, Counter.NIGHTS, 1 + turns / 2, NONE)
        nights += step_worth(rules, player, Counter.BRAND_NIGHTS, 1 + turns / 3, brand)
        # Points already with a brand can buy nothing else, so they count for half.
        cost = (price - min(price, player.balances[brand]) / 2) / best_ratio(rules, player, brand)
        worth = weight * (vp + nights) - point_worth * cost
        if worth > best_worth:
            best, best_worth = Trip(brand, NONE, NONE, price), worth
    return best, best_worth


@inline
def use_spare_transfer(rules: Rules, table: Table, me: Seat, trip: Trip) -> None:
    """If the trip leaves the free transfer unused, make a small one toward a transfer achievement."""
    player = table.players[me.number]
    if table.turn.transfers_made or (trip.programme != NONE and trip.price > player.balances[trip.programme]):
        return
    if step_worth(rules, player, Counter.TRANSFERS, turns_left(rules, table) + 1, NONE) == 0:
        return
    best_bank, best_airline, best_appeal = NONE, NONE, 0.0
    for airline in range(rules.bank_count, rules.first_brand):
        banks = rules.programmes[airline].funders
        appeal = rules.programmes[airline].route_share / (100 + player.transfer_bonus[airline])
        while banks:
            bank = lowest_bit(banks)
            banks &= banks - 1
            if player.balances[bank] >= rules.minimum_transfer and appeal > best_appeal:
                best_bank, best_airline, best_appeal = bank, airline, appeal
    if best_bank != NONE:
        transfer(me, best_bank, best_airline, rules.minimum_transfer)
