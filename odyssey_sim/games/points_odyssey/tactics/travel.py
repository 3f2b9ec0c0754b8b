"""Choosing this turn's trip by what it scores and what it sets up, less what it costs."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, highest_bit, lowest_bit, overwrite
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import as_set, load, smaller, store, where
from odyssey_sim.games.points_odyssey.journey import hotel_vp
from odyssey_sim.games.points_odyssey.limits import PARTNERS_AT_ONCE
from odyssey_sim.games.points_odyssey.moves import transfer
from odyssey_sim.games.points_odyssey.prices import fare, is_first_flight, stay_price, stay_prices
from odyssey_sim.games.points_odyssey.rules import (
    NO_STOP,
    PAGE_FLIGHTS,
    PAGE_LENGTHS,
    UNREACHABLE,
    Page,
    Rules,
)
from odyssey_sim.games.points_odyssey.state import Landings, Player, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.funding import LAST_VECTOR, best_ratio, spending_powers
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
    best_worth, best_airline, best_page, best = -base, NONE, 0, 0
    for number in range(rules.first_page[player.city], rules.first_page[player.city + 1]):
        if table.turn.leg_discount:
            page, flights = me.scratch.page, _affordable_with_discount(rules, table, me, rules.pages[number])
        else:
            page, flights = rules.pages[number], _affordable(rules, me, rules.pages[number])
        worth, flights = _most_worth(page, landings, flights, mile_cost)
        airline, flight = _last_on_offer(rules, me, flights)
        wins_tie = (worth == best_worth) & (airline >= best_airline) & (best_airline != NONE)
        if (worth > best_worth) | wins_tie:
            best_worth, best_airline, best_page, best = worth, airline, number, flight
    if best_airline == NONE:
        return NO_TRIP, 0.0
    trip = flight_trip(rules, table, player, best_airline, rules.pages[best_page], best)
    if trip.price > me.scratch.powers[best_airline - rules.bank_count]:
        return NO_TRIP, 0.0
    return trip, (base + best_worth) / UNITS


@inline
def _note_reaches(rules: Rules, table: Table, me: Seat, miles_per_point: float) -> None:
    for place in range(0, rules.first_brand - rules.bank_count, PARTNERS_AT_ONCE):
        first = rules.bank_count + place
        powers = spending_powers(rules, table, table.players[me.number], first)
        miles = smaller(smaller(powers, 2**32) * miles_per_point, UNREACHABLE - 1)
        store(me.scratch.powers, place, powers)
        store(
            me.scratch.reaches,
            place,
            where(load(table.award_tickets, first, PARTNERS_AT_ONCE) == 0, -1, miles),
        )


@inline
def _affordable(rules: Rules, me: Seat, page: Page) -> int:
    """The set of flights that can be paid for. Each airline's own goes in the scratch."""
    lengths, flights = load(page.lengths, 0, PAGE_LENGTHS), 0
    for place in range(rules.first_brand - rules.bank_count):
        own = me.scratch.affordable[place] = page.served[
            place, bit_count(as_set(lengths <= me.scratch.reaches[place]))
        ]
        flights |= own
    return flights


@jit
def _affordable_with_discount(rules: Rules, table: Table, me: Seat, page: Page) -> int:
    """The flights are then no longer cheapest first. The page as it then stands goes in the scratch too."""
    overwrite(me.scratch.page, page)
    saving = load(page.dearest_leg, 0, PAGE_FLIGHTS) * table.turn.leg_discount // 100
    miles, flights = load(page.miles, 0, PAGE_FLIGHTS) - saving, 0
    store(me.scratch.page.miles, 0, miles)
    for place in range(rules.first_brand - rules.bank_count):
        me.scratch.affordable[place] = page.served[place, PAGE_LENGTHS] & as_set(
            miles <= me.scratch.reaches[place]
        )
        flights |= me.scratch.affordable[place]
    return flights


@jit
def _most_worth(page: Page, landings: Landings, flights: int, mile_cost: int) -> tuple[int, int]:
    """The most that one of a set of flights is worth, and the set of those that are."""
    best, equals = -(2**62), 0
    while flights:
        flight, bit = lowest_bit(flights), flights & -flights
        flights &= flights - 1
        stop, to = page.stop[flight], page.to[flight]
        worth = landings.worth[to] + landings.ending_worth[to] + landings.worth[stop]
        worth += (
            landings.onward_worth[stop] * (landings.onward_city[stop] == to) - mile_cost * page.miles[flight]
        )
        equals = equals | bit if worth == best else equals
        best, equals = max(best, worth), bit if worth > best else equals
    return best, equals


@inline
def _last_on_offer(rules: Rules, me: Seat, flights: int) -> tuple[int, int]:
    """Of equal flights, the last airline that can be paid for one takes its last."""
    airline = last = 0
    for place in range(rules.first_brand - rules.bank_count):
        own = flights & me.scratch.affordable[place]
        airline, last = place if own else airline, own if own else last
    return rules.bank_count + airline, highest_bit(last)


@inline
def _affordable_brands(rules: Rules, table: Table, player: Player) -> int:
    """The set with an open hotel here that can be paid for."""
    brands = 0
    for brand in range(rules.first_brand, rules.programme_count, PARTNERS_AT_ONCE):
        first = min(brand, LAST_VECTOR)
        prices = stay_prices(rules, table, player, first)
        brands |= as_set(prices <= spending_powers(rules, table, player, first)) << first
    return brands & table.open_brands[player.city]


@inline
def best_stay(rules: Rules, table: Table, me: Seat, weight: float, point_worth: float) -> tuple[Trip, float]:
    """The affordable stay whose VP times `weight` most exceeds its cost, and by how much."""
    player, turns = table.players[me.number], turns_left(rules, table)
    best, best_worth = NO_TRIP, 0.0
    brands = _affordable_brands(rules, table, player) if table.turn.travel_left else 0
    while brands:
        brand = lowest_bit(brands)
        brands &= brands - 1
        hotel = rules.hotel_at[player.city, brand]
        price = stay_price(rules, table, player, hotel)
        vp = hotel_vp(rules, player, hotel) + rules.characters[player.character].stay_vp
        nights = step_worth(rules, player, Counter.NIGHTS, 1 + turns // 2)
        nights += brand_night_worth(rules, player, brand, 1 + turns // 3)
        # Points already with a brand can buy nothing else, so they count for half.
        cost = (price - min(price, player.balances[brand]) / 2) / best_ratio(player, brand)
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
