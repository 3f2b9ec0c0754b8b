"""Choosing this turn's trip by what it scores and what it sets up, less what it costs."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, lowest_bit, overwrite
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import (
    Vector,
    as_reals,
    as_set,
    convert,
    filled,
    lane,
    load,
    positions,
    smaller,
    store,
    where,
)
from odyssey_sim.games.points_odyssey.journey import with_stay_bonuses
from odyssey_sim.games.points_odyssey.limits import PARTNERS_AT_ONCE
from odyssey_sim.games.points_odyssey.moves import transfer
from odyssey_sim.games.points_odyssey.prices import fare, is_first_flight, stay_prices
from odyssey_sim.games.points_odyssey.rules import (
    FLIGHT_NUMBERS,
    NO_STOP,
    PAGE_FLIGHTS,
    PAGE_LENGTHS,
    UNREACHABLE,
    Page,
    Rules,
)
from odyssey_sim.games.points_odyssey.state import Landings, Player, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.funding import LAST_VECTOR, best_ratios, spending_powers
from odyssey_sim.games.points_odyssey.tactics.trips import NO_TRIP, Trip, flight_trip
from odyssey_sim.games.points_odyssey.tactics.worth import (
    UNITS,
    brand_night_worth,
    fixed,
    step_worth,
    turns_left,
)
from odyssey_sim.games.points_odyssey.terms import Counter

_FARE_SCALE = 1_000_000
_NUMBER_BITS = 16
_NO_FLIGHT = -(2**62)


@inline
def best_flight(
    rules: Rules, table: Table, me: Seat, leg_worth: float, point_worth: float
) -> tuple[Trip, float]:
    """The affordable flight worth most by the ratings, and that worth; NO_TRIP if none beats staying put."""
    player, landings = table.players[me.number], me.scratch.landings
    if not table.turn.travel_left:
        return NO_TRIP, 0.0
    segment = step_worth(rules, player, Counter.SEGMENTS, 2 * turns_left(rules, table) + 2)
    any_flight = leg_worth + segment * (1 + table.turn.extra_segments)
    any_flight += rules.characters[player.character].first_flight_vp * is_first_flight(rules, player)
    landings.worth[NO_STOP] = -fixed(leg_worth + segment)  # what a nonstop forgoes
    # Fares are proportional to miles but for rounding, so only the chosen flight is priced exactly.
    per_mile = (fare(rules, table, player, _FARE_SCALE, 0) + 1e-3) * (1 / _FARE_SCALE)
    mile_cost, base = fixed(point_worth * per_mile), fixed(any_flight + leg_worth + segment)
    _note_reaches(rules, table, me, 1 / per_mile)
    best = _best_numbered_flight(rules, table, me, mile_cost)
    if best == _NO_FLIGHT or best >> _NUMBER_BITS <= -base:
        return NO_TRIP, 0.0
    place, flight = divmod(best & (1 << _NUMBER_BITS) - 1, FLIGHT_NUMBERS)
    page = rules.pages[rules.first_page[player.city] + flight // PAGE_FLIGHTS]
    trip = flight_trip(rules, table, player, rules.bank_count + place, page, flight % PAGE_FLIGHTS)
    if trip.price > me.scratch.powers[place]:
        return NO_TRIP, 0.0
    return trip, (base + (best >> _NUMBER_BITS)) / UNITS


@inline
def _note_reaches(rules: Rules, table: Table, me: Seat, miles_per_point: float) -> None:
    place = 0
    while place < rules.first_brand - rules.bank_count:
        first = rules.bank_count + place
        powers = spending_powers(rules, table, table.players[me.number], first)
        miles = smaller(smaller(powers, 2**32) * miles_per_point, UNREACHABLE - 1)
        is_sold_out = load(table.award_tickets, first, PARTNERS_AT_ONCE) == 0
        store(me.scratch.powers, place, powers)
        store(me.scratch.reaches, place, where(is_sold_out, -1, miles))
        place += PARTNERS_AT_ONCE


@inline
def _best_numbered_flight(rules: Rules, table: Table, me: Seat, mile_cost: int) -> int:
    """The most that an affordable flight is worth, with its number in the low bits: one `max` finds both."""
    city, scratch = table.players[me.number].city, me.scratch
    if table.turn.leg_discount:
        return _best_with_discount(rules, me, city, table.turn.leg_discount, mile_cost)
    best, number = _NO_FLIGHT, rules.first_page[city]
    while True:
        page, flights, farthest = rules.pages[number], 0, -1
        lengths = load(page.lengths, 0, PAGE_LENGTHS)
        for place in range(rules.first_brand - rules.bank_count):
            flights |= page.served[place, bit_count(as_set(lengths <= scratch.reaches[place]))]
            farthest = max(farthest, scratch.reaches[place])
        best = _best_on_page(page, scratch.landings, flights, mile_cost, best)
        if page.next_length > farthest:
            return best
        number += 1


@jit
def _best_with_discount(rules: Rules, me: Seat, city: int, leg_discount: int, mile_cost: int) -> int:
    """The flights are then no longer cheapest first."""
    best, page = _NO_FLIGHT, me.scratch.page
    for number in range(rules.first_page[city], rules.first_page[city + 1]):
        overwrite(page, rules.pages[number])
        saving = load(page.dearest_leg, 0, PAGE_FLIGHTS) * leg_discount // 100
        miles, flights = load(page.miles, 0, PAGE_FLIGHTS) - saving, 0
        store(page.miles, 0, miles)
        for place in range(rules.first_brand - rules.bank_count):
            flights |= page.served[place, PAGE_LENGTHS] & as_set(miles <= me.scratch.reaches[place])
        best = _best_on_page(page, me.scratch.landings, flights, mile_cost, best)
    return best


@inline
def _best_on_page(page: Page, landings: Landings, flights: int, mile_cost: int, best: int) -> int:
    while flights:
        flight = lowest_bit(flights)
        flights &= flights - 1
        stop, to = page.stop[flight], page.to[flight]
        worth = landings.worth[to] + landings.ending_worth[to] - mile_cost * page.miles[flight]
        worth += landings.worth[stop] + landings.onward_worth[stop] * (landings.onward_city[stop] == to)
        best = max(best, (worth << _NUMBER_BITS) + page.number[flight])
    return best


@inline
def _stay_worths(
    rules: Rules, table: Table, player: Player, first: int, prices: Vector, weight: float, point_worth: float
) -> Vector:
    """For a few brands from this one on."""
    turns, is_first_here = turns_left(rules, table), 1 - (player.stayed_in >> player.city & 1)
    printed = load(rules.city_hotels[player.city].vp, first, PARTNERS_AT_ONCE)
    vp = with_stay_bonuses(rules, player, printed, is_first_here) + rules.characters[player.character].stay_vp
    nights = filled(step_worth(rules, player, Counter.NIGHTS, 1 + turns // 2), PARTNERS_AT_ONCE, np.float64)
    counted = rules.counted_brands
    while counted:
        brand = lowest_bit(counted)
        counted &= counted - 1
        own = brand_night_worth(rules, player, brand, 1 + turns // 3)
        nights = where(positions(PARTNERS_AT_ONCE, np.int64) == brand - first, nights + own, nights)
    # Points already with a brand can buy nothing else, so they count for half.
    held = smaller(prices, as_reals(load(player.balances, first, PARTNERS_AT_ONCE)))
    costs = (prices - held / 2) / best_ratios(player, first)
    worths: Vector = weight * (convert(vp, np.float64) + nights) - point_worth * costs
    return worths


@inline
def best_stay(
    rules: Rules, table: Table, me: Seat, weight: float, point_worth: float, to_beat: float = 0.0
) -> tuple[Trip, float]:
    """The affordable stay whose VP times `weight` most exceeds its cost, and by how much: over `to_beat`."""
    player = table.players[me.number]
    best, best_worth = NO_TRIP, float(to_beat)
    unseen = table.open_brands[player.city] * table.turn.travel_left
    while unseen:
        first = min(lowest_bit(unseen), LAST_VECTOR)
        prices = stay_prices(rules, table, player, first)
        worths = _stay_worths(rules, table, player, first, prices, weight, point_worth)
        places = as_set(worths > best_worth) & unseen >> first
        unseen &= -1 << first + PARTNERS_AT_ONCE
        if places:
            places &= as_set(prices <= spending_powers(rules, table, player, first))
        while places:
            place = lowest_bit(places)
            places &= places - 1
            if lane(worths, place) > best_worth:
                best, best_worth = (
                    Trip(first + place, NONE, NONE, int(lane(prices, place))),
                    lane(worths, place),
                )
    return best, best_worth


@inline
def use_spare_transfer(rules: Rules, table: Table, me: Seat, trip: Trip) -> None:
    """If the trip leaves the free transfer unused, make a small one toward a transfer achievement."""
    player = table.players[me.number]
    if table.turn.transfers_made or (trip.programme != NONE and trip.price > player.balances[trip.programme]):
        return
    if step_worth(rules, player, Counter.TRANSFERS, turns_left(rules, table) + 1) == 0:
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
