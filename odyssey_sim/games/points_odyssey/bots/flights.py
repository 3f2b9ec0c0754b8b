"""Choosing a flight by the ratings of its landings, less what it costs."""

from odyssey_sim.compiler.jit import inline, jit, optional
from odyssey_sim.compiler.native import each_bit, overwrite, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import as_set, load, members, store, where
from odyssey_sim.games.points_odyssey.bots.funding import spending_power
from odyssey_sim.games.points_odyssey.bots.pages import flights_up_to, miles_for, pages_from
from odyssey_sim.games.points_odyssey.bots.perks import has_perks, list_perks, perks_on, rate_transfers
from odyssey_sim.games.points_odyssey.bots.records import (
    NO_STOP,
    PAGE_FLIGHTS,
    PAGE_LENGTHS,
    Landings,
    Page,
    Rules,
    Seat,
)
from odyssey_sim.games.points_odyssey.bots.trips import NO_TRIP, Trip, flight_trip, numbered_flight
from odyssey_sim.games.points_odyssey.bots.worth import UNITS, fixed, step_worth, turns_left
from odyssey_sim.games.points_odyssey.engine.awards import flight_vp
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_tags
from odyssey_sim.games.points_odyssey.engine.prices import fare
from odyssey_sim.games.points_odyssey.engine.rules import UNREACHABLE
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import FLIGHT, LANDING, NONSTOP, TRANSFER

FARE_SCALE = 1_000_000  # miles, whose fare gives a price by the mile
ROUNDING = 64  # more points than rounding down can take off a price
NUMBER_BITS = 16
"""A flight's rating has its number in so many low bits, so that one `max` finds the best and names it."""
NUMBER_MASK, NO_FLIGHT = 2**NUMBER_BITS - 1, -(2**62)
_CITIES_AT_ONCE = 8
_DEAREST_MILE = 2**36


@inline
def best_flight(
    rules: Rules, table: Table, me: Seat, leg_worth: float, point_worth: float
) -> tuple[Trip, float]:
    """The affordable flight worth most by the ratings, and that worth; NO_TRIP if none beats staying put."""
    player, landings = table.players[me.number], me.scratch.landings
    if not table.turn.travel_left:
        return NO_TRIP, 0.0
    # Fares are proportional to miles but for rounding, so only the chosen flight is priced exactly.
    per_mile = (fare(rules, table, player, FARE_SCALE, 0) + 1e-3) * (1 / FARE_SCALE)
    _note_reaches(rules, table, me, 1 / per_mile)
    segment = step_worth(rules, player, Counter.SEGMENTS, 2 * turns_left(rules, table) + 2)
    any_flight = leg_worth + segment * (1 + table.turn.extra_segments)
    any_flight += flight_vp(rules, player, 0)
    landings.worth[NO_STOP] = -fixed(leg_worth + segment)  # what a nonstop forgoes
    mile_cost, base = fixed(point_worth * per_mile), fixed(any_flight + leg_worth + segment)
    if rarely(rules.has_extras) and _effects_bear(rules, table, me):
        best = _best_with_effects(rules, table, me, per_mile, float(point_worth))
    else:
        best = _best_numbered_flight(rules, table, me, mile_cost)
    if best == NO_FLIGHT or best >> NUMBER_BITS <= -base:
        return NO_TRIP, 0.0
    trip = numbered_flight(rules, table, player, best & NUMBER_MASK)
    if trip.price > me.scratch.powers[trip.programme - rules.bank_count]:
        return NO_TRIP, 0.0
    return trip, (base + (best >> NUMBER_BITS)) / UNITS


@inline
def _effects_bear(rules: Rules, table: Table, me: Seat) -> bool:
    on_the_way = has_perks(rules, table, me, LANDING) or has_perks(rules, table, me, FLIGHT)
    return table.turn.modifiers != 0 or on_the_way or has_perks(rules, table, me, TRANSFER)


@inline
def _note_reaches(rules: Rules, table: Table, me: Seat, miles_per_point: float) -> None:
    for place in range(rules.first_brand - rules.bank_count):
        airline = rules.bank_count + place
        power = me.scratch.powers[place] = spending_power(rules, table, table.players[me.number], airline)
        miles = int(min(min(power, 2**32) * miles_per_point, UNREACHABLE - 1))
        me.scratch.reaches[place] = miles if table.award_tickets[airline] else -1


@inline
def _best_numbered_flight(rules: Rules, table: Table, me: Seat, mile_cost: int) -> int:
    """The rating of the best that it can pay for."""
    city, scratch = table.players[me.number].city, me.scratch
    if rarely(table.turn.leg_discount):
        return _best_with_discount(rules, me, city, table.turn.leg_discount, mile_cost)
    best, number = NO_FLIGHT, rules.first_page[city]
    while True:
        page, flights, farthest = rules.pages[number], 0, -1
        for place in range(rules.first_brand - rules.bank_count):
            flights |= flights_up_to(page, place, scratch.reaches[place])
            farthest = max(farthest, scratch.reaches[place])
        best = _best_on_page(page, scratch.landings, flights, mile_cost, best)
        if page.next_length > farthest:
            return best
        number += 1


@jit
def _best_with_discount(rules: Rules, me: Seat, city: int, leg_discount: int, mile_cost: int) -> int:
    """The flights are then no longer cheapest first."""
    best, page = NO_FLIGHT, me.scratch.page
    for number in pages_from(rules, city):
        overwrite(page, rules.pages[number])
        saving = load(page.dearest_leg, 0, PAGE_FLIGHTS) * leg_discount // 100
        miles, flights = load(page.miles, 0, PAGE_FLIGHTS) - saving, 0
        store(page.miles, 0, miles)
        for place in range(rules.first_brand - rules.bank_count):
            flights |= page.served[place, PAGE_LENGTHS] & as_set(miles <= me.scratch.reaches[place])
        best = _best_on_page(page, me.scratch.landings, flights, mile_cost, best)
    return best


@inline
def _lowest_share(rules: Rules, table: Table, modifiers: int) -> tuple[float, bool]:
    """The least share of its fare that an airline's modifiers leave a flight, and whether all cost that.

    The share is NONE if all are blocked.
    """
    share, is_even = 1 - 0.01 * table.turn.leg_discount, table.turn.leg_discount == 0
    for number in each_bit(modifiers):
        rule = rules.effects.rules[number]
        is_sure = table.modifiers[number].cities == -1 and rule.aim_forbidden >> NONSTOP == 0
        if is_sure and rules.blocks >> number & 1:
            return NONE, True
        share *= 1 + 0.01 * (rule.amount if is_sure else min(rule.amount, 0))
        is_even &= is_sure
    return min(share, 1e6), is_even


@jit
def _rate_perks(rules: Rules, me: Seat, sign: int) -> None:
    """Add to the landings' ratings the perks that hold for any flight, or take them off again."""
    perks, landings = me.scratch.perks, me.scratch.landings
    for position in range(perks.count):
        perk = perks.each[position]
        row = landings.worth if perk.trigger == LANDING else landings.ending_worth
        for first in range(0, rules.city_count * (perk.forbidden == 0), _CITIES_AT_ONCE):
            worths = load(row, first, _CITIES_AT_ONCE)
            is_paid = members(perk.cities >> first, _CITIES_AT_ONCE)
            store(row, first, where(is_paid, worths + sign * perk.worth, worths))


@optional
def _best_with_effects(rules: Rules, table: Table, me: Seat, per_mile: float, point_worth: float) -> int:
    """An airline with a price, a perk or a transfer fee of its own is searched apart, the rest as usual."""
    best, picky = NO_FLIGHT, 0
    has_fees, perks = has_perks(rules, table, me, TRANSFER), me.scratch.perks
    if has_fees:
        rate_transfers(rules, table, me)
    for airline in range(rules.bank_count, rules.first_brand):
        me.scratch.transfer_perks[airline] *= has_fees
        picky |= (me.scratch.transfer_perks[airline] < 0) << airline
    list_perks(rules, table, me, FLIGHT, point_worth)
    if perks.count:
        _rate_perks(rules, me, 1)
        for position in range(perks.count):
            picky |= ~perks.each[position].forbidden * (perks.each[position].forbidden != 0)
    for airline in range(rules.bank_count, rules.first_brand):
        place = airline - rules.bank_count
        modifiers = table.turn.modifiers & rules.modifiers_on_partner[airline]
        if (modifiers or picky >> airline & 1) and me.scratch.reaches[place] >= 0:
            me.scratch.reaches[place] = -1
            share, is_even = _lowest_share(rules, table, modifiers)
            if share >= 0 and is_even and not picky >> airline & 1:
                best = _best_at_rate(rules, table, me, place, per_mile * share, point_worth, best)
            elif share >= 0:
                best = _best_priced_exactly(
                    rules, table, me, place, per_mile * share, fixed(point_worth), best
                )
    best = max(best, _best_numbered_flight(rules, table, me, fixed(point_worth * per_mile)))
    if perks.count:
        _rate_perks(rules, me, -1)
    return best


@inline
def _best_at_rate(
    rules: Rules, table: Table, me: Seat, place: int, per_mile: float, point_worth: float, best: int
) -> int:
    city, mile_cost = table.players[me.number].city, int(min(UNITS * point_worth * per_mile, _DEAREST_MILE))
    for number in pages_from(rules, city):
        flights = flights_up_to(rules.pages[number], place, miles_for(me.scratch.powers[place], per_mile))
        best = _best_on_page(rules.pages[number], me.scratch.landings, flights, mile_cost, best)
    return best


@jit
def _best_priced_exactly(
    rules: Rules, table: Table, me: Seat, place: int, least_per_mile: float, point_cost: int, best: int
) -> int:
    """Only a flight that could be the best, at its cheapest and with every perk, is priced."""
    player, scratch, airline, most = table.players[me.number], me.scratch, rules.bank_count + place, 0
    for position in range(scratch.perks.count):
        most += 2 * max(scratch.perks.each[position].worth, 0) * (scratch.perks.each[position].forbidden != 0)
    mile_cost = int(min(point_cost * least_per_mile, _DEAREST_MILE))
    fee = fixed(max(-scratch.transfer_perks[airline], 0.0))  # a reward can be had by a spare transfer
    reach = miles_for(scratch.powers[place] + ROUNDING, least_per_mile)
    for number in pages_from(rules, player.city):
        page = rules.pages[number]
        for flight in each_bit(flights_up_to(page, place, reach)):
            worth = landing_worth(page, scratch.landings, flight)
            if worth + most - mile_cost * page.miles[flight] < best >> NUMBER_BITS:
                continue
            trip = flight_trip(rules, table, player, airline, page, flight)
            if trip.price <= scratch.powers[place]:
                tags = flight_tags(airline, trip.via)
                worth += perks_on(rules, scratch.perks, tags, trip.via, trip.to)
                worth -= perks_on(rules, scratch.perks, -1, trip.via, trip.to)  # the ratings hold these
                worth -= fee * (trip.price > player.balances[airline])
                best = max(best, (worth - point_cost * trip.price << NUMBER_BITS) + page.number[flight])
    return best


@inline
def landing_worth(page: Page, landings: Landings, flight: int) -> int:
    stop, to = page.stop[flight], page.to[flight]
    worth = landings.worth[to] + landings.ending_worth[to] + landings.worth[stop]
    return worth + landings.onward_worth[stop] * (landings.onward_city[stop] == to)


@inline
def _best_on_page(page: Page, landings: Landings, flights: int, mile_cost: int, best: int) -> int:
    for flight in each_bit(flights):
        worth = landing_worth(page, landings, flight) - mile_cost * page.miles[flight]
        best = max(best, (worth << NUMBER_BITS) + page.number[flight])
    return best
