"""Choosing this turn's trip by what it scores and what it sets up, less what it costs."""

from odyssey_sim.games.points_odyssey.journey import hotel_vp
from odyssey_sim.games.points_odyssey.limits import MAX_ITINERARIES
from odyssey_sim.games.points_odyssey.moves import transfer
from odyssey_sim.games.points_odyssey.prices import fare, is_first_flight, percent_of, stay_price
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import NOT_STARTED, STARTED, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.funding import best_ratio, spending_power
from odyssey_sim.games.points_odyssey.tactics.trips import NO_TRIP, Trip, open_hotel
from odyssey_sim.games.points_odyssey.tactics.worth import (
    UNITS,
    fixed,
    meter_worth,
    step_worth,
    ticket_stake,
    turns_left,
)
from odyssey_sim.games.points_odyssey.terms import Counter
from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, lowest_bit
from odyssey_sim.compiler.records import NONE

_FARE_SCALE = 1_000_000
_NUMBER_BITS = MAX_ITINERARIES.bit_length()


@inline
def rate_cities(rules: Rules, table: Table, me: Seat, novelty: float, foresight: float) -> None:
    """Start rating landings afresh: skills, hubs, `novelty` VP a new city, and tickets yet to appear."""
    player, turns = table.players[me.number], turns_left(rules, table)
    new_city = fixed(novelty + rules.characters[player.character].new_city_vp)
    new_hub = fixed(step_worth(rules, player, Counter.HUBS, turns + 1, NONE))
    # Any ticket that the journey completes may still come up, as a draw or as a race goal.
    chance = (
        min(turns, table.tickets_in_deck) * rules.tickets_count_past_landings / max(rules.ticket_count, 1)
    )
    per_finish = fixed(foresight * chance * rules.mean_ticket_vp)
    per_start, visited = per_finish // 2, player.visited
    for city in range(rules.city_count):
        finishes = bit_count(rules.ticket_origins[city] & visited & ~player.visited_before[city])
        first_visit = new_city + new_hub * (rules.hubs >> city & 1) + per_start * rules.tickets_from[city]
        landing = me.scratch.landings[city + 1]
        landing.worth = per_finish * finishes + first_visit * (~visited >> city & 1)
        landing.ending_worth = landing.onward_worth = 0


@inline
def _rate_ticket(rules: Rules, me: Seat, ticket: int, progress: int, stake: float, head_start: float) -> None:
    printed, landings = rules.tickets[ticket], me.scratch.landings
    whole, part = fixed(stake), fixed(stake * head_start)
    if progress == STARTED:
        landings[printed.destination + 1].worth += whole
    elif progress == NOT_STARTED:
        origin = landings[printed.origin + 1]
        origin.worth += part
        if whole - part > origin.onward_worth:
            origin.onward_city, origin.onward_worth = printed.destination, whole - part


@inline
def rate_tickets(rules: Rules, table: Table, me: Seat, weight: float, head_start: float) -> None:
    """Add the bot's own tickets. Landing at an origin earns the fraction `head_start` of the stake."""
    player = table.players[me.number]
    coast = step_worth(rules, player, Counter.COAST_TRIPS, 1, NONE)
    head_start *= turns_left(rules, table) > 0
    for position in range(me.hand.count):
        ticket = me.hand.tickets[position]
        stake = ticket_stake(rules, player, ticket) + coast * rules.tickets[ticket].coast_to_coast
        _rate_ticket(rules, me, ticket, me.hand.progress[position], weight * stake, head_start)


@inline
def rate_race_goals(rules: Rules, table: Table, me: Seat, weight: float, head_start: float) -> None:
    player = table.players[me.number]
    coast = step_worth(rules, player, Counter.COAST_TRIPS, 1, NONE)
    bonus = rules.race_goal_vp + meter_worth(rules, table)
    head_start *= turns_left(rules, table) > 0
    for slot in range(rules.race_goals):
        goal = table.goals[slot]
        if goal != NONE:
            stake = rules.tickets[goal].vp + bonus + coast * rules.tickets[goal].coast_to_coast
            _rate_ticket(rules, me, goal, player.goal_progress[slot], weight * stake, head_start)


@jit
def rate_hotels(rules: Rules, table: Table, me: Seat, weight: float, point_worth: float) -> None:
    """Add, for ending a flight in a city, `weight` times the best stay that could follow there."""
    player = table.players[me.number]
    character = rules.characters[player.character]
    if turns_left(rules, table) == 0:
        return
    costs = me.scratch.brand_costs
    for brand in range(rules.first_brand, rules.programme_count):
        is_reached = rules.programmes[brand].funders & player.card_banks != 0
        cost = point_worth * character.stay_price_percent * 0.01 / best_ratio(rules, player, brand)
        costs[brand] = cost if is_reached else 1.0  # a VP a point rules the brand out
    for number in range(rules.hotel_count):
        hotel = rules.hotels[number]
        gain = hotel_vp(rules, player, number) + character.stay_vp - costs[hotel.brand] * hotel.price
        landing = me.scratch.landings[hotel.city + 1]
        landing.ending_worth = max(landing.ending_worth, fixed(weight * gain) * (1 - table.claimed[number]))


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
    landings[0].worth = -fixed(leg_worth + segment)  # what a nonstop forgoes
    counts, saving = rules.connections_count, table.turn.leg_discount
    # Fares are proportional to miles but for rounding, so only the chosen flight is priced exactly.
    per_mile = (fare(rules, table, player, _FARE_SCALE, 0) + 1e-3) * (1 / _FARE_SCALE)
    miles_per_point = 1 / per_mile
    mile_cost, base = fixed(point_worth * per_mile), fixed(any_flight + leg_worth + segment)
    best, best_airline, best_power = (-base + 1 << _NUMBER_BITS) - 1, NONE, 0
    for airline in range(rules.bank_count, rules.first_brand):
        if table.award_tickets[airline]:
            power = spending_power(rules, table, player, airline)
            most_miles = int(min(power, 2**32) * miles_per_point)
            if counts and not saving:  # the usual case, which gets a loop of its own without the two tests
                found = _best_itinerary(rules, me, player.city, airline, most_miles, mile_cost, True, 0)
            else:
                found = _best_itinerary(
                    rules, me, player.city, airline, most_miles, mile_cost, counts, saving
                )
            if found > best:
                best, best_airline, best_power = found, airline, power
    if best_airline == NONE:
        return NO_TRIP, 0.0
    flight = rules.itineraries[best & (1 << _NUMBER_BITS) - 1]
    price = fare(rules, table, player, flight.miles, flight.dearest_leg)
    if price > best_power:
        return NO_TRIP, 0.0
    return Trip(best_airline, flight.via, flight.to, price), (base + (best >> _NUMBER_BITS)) / UNITS


@inline
def _best_itinerary(
    rules: Rules, me: Seat, city: int, airline: int, most_miles: int, mile_cost: int, counts: int, saving: int
) -> int:
    """The best worth, with the itinerary's number in its low bits: one `max` then does without a branch."""
    landings, best = me.scratch.landings, -(2**62)
    for number in range(rules.first_itinerary[city, airline], rules.first_itinerary[city, airline + 1]):
        flight = rules.itineraries[number]
        miles = flight.miles - percent_of(flight.dearest_leg, saving)
        if miles <= most_miles:
            stop, end = landings[flight.via + 1], landings[flight.to + 1]
            worth = end.worth + end.ending_worth - mile_cost * miles
            if counts or flight.via == NONE:
                worth += stop.worth + stop.onward_worth * (stop.onward_city == flight.to)
            best = max(best, worth << _NUMBER_BITS | number)
        elif not saving:
            break
    return best


@inline
def best_stay(rules: Rules, table: Table, me: Seat, weight: float, point_worth: float) -> tuple[Trip, float]:
    """The affordable stay whose VP times `weight` most exceeds its cost, and by how much."""
    player, turns = table.players[me.number], turns_left(rules, table)
    best, best_worth = NO_TRIP, 0.0
    for brand in range(rules.first_brand, rules.programme_count if table.turn.travel_left else 0):
        hotel = open_hotel(rules, table, player.city, brand)
        if hotel == NONE:
            continue
        price = stay_price(rules, table, player, hotel)
        if price > spending_power(rules, table, player, brand):
            continue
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
