"""Which flights, transfers and cards are worth weighing. Rough ratings, partly the network's, pick them."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.flights import (
    FARE_SCALE,
    NO_FLIGHT,
    NUMBER_BITS,
    NUMBER_MASK,
    ROUNDING,
    landing_worth,
)
from odyssey_sim.games.points_odyssey.bots.funding import best_funder
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.options import add_option, add_trip, note_budget
from odyssey_sim.games.points_odyssey.bots.learner.records import Atlas, Decision, Shortlist
from odyssey_sim.games.points_odyssey.bots.pages import flights_up_to, miles_for, pages_from
from odyssey_sim.games.points_odyssey.bots.perks import add_effects, list_perks, perks_on
from odyssey_sim.games.points_odyssey.bots.ratings import rate_cities, rate_race_goals, rate_tickets
from odyssey_sim.games.points_odyssey.bots.records import NO_STOP, Page, Rules, Seat
from odyssey_sim.games.points_odyssey.bots.trips import Trip, flight_trip, numbered_flight
from odyssey_sim.games.points_odyssey.bots.worth import fixed, turns_left
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_tags
from odyssey_sim.games.points_odyssey.engine.prices import fare, transfer_yield
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.games.points_odyssey.rules.vocabulary import FLIGHT
from odyssey_sim.learning.mind import note_slopes, worth
from odyssey_sim.learning.network import Network

_MOST_RATING = 2**44
_CLOSE_CARD = 0.15  # in usual tickets
# In VP. The ratings only sort flights for the network, so these hardly matter.
_NEW_CITY, _CONNECTION, _BUILD, _SECOND_BEST = 2.0, 2.5, 1.5, 1.5


@jit
def shortlist_flights(
    rules: Rules, table: Table, me: Seat, decision: Decision, atlas: Atlas, network: Network
) -> None:
    """At most two to a city. The option to stay put must be the latest weighed."""
    player, shortlist, count = table.players[me.number], decision.shortlist, 0
    cities = _rate_flights(rules, table, me, decision, atlas)
    must_choose = 2 * bit_count(cities) > decision.mind.breadth
    if must_choose:
        note_slopes(decision.mind, network)
    for city in each_bit(cities):
        ending = fixed(_ending_worth(rules, table, decision, network, city)) if must_choose else 0
        shortlist.ranked[count] = shortlist.flights[city, 0] + (ending << NUMBER_BITS)
        shortlist.ranked[count + 1] = shortlist.flights[city, 1] + (
            ending - fixed(_SECOND_BEST) << NUMBER_BITS
        )
        count += 1 + (shortlist.flights[city, 1] != NO_FLIGHT)
    best = -NO_FLIGHT
    for _ in range(min(count, decision.mind.breadth)):
        ceiling, best = best, NO_FLIGHT
        for place in range(count):
            best = max(best, shortlist.ranked[place] if shortlist.ranked[place] < ceiling else NO_FLIGHT)
        add_trip(decision, Action.FLY.value, numbered_flight(rules, table, player, best & NUMBER_MASK))


@inline
def _ending_worth(rules: Rules, table: Table, decision: Decision, network: Network, city: int) -> float:
    ending = worth(decision.mind, network, names.CITY + city)
    for brand in each_bit(table.open_brands[city]):
        ending += 0.7 * worth(decision.mind, network, names.HOTEL + 2 * (brand - rules.first_brand))
    return max(-1e4, min(ending, 1e4))


@inline
def _rate_landings(rules: Rules, table: Table, me: Seat, atlas: Atlas, point_worth: float) -> None:
    rate_cities(rules, table, me, _NEW_CITY, 0.14)
    rate_tickets(rules, table, me, 0.65, 0.6)
    rate_race_goals(rules, table, me, 1.4, 0.25)
    me.scratch.landings.worth[NO_STOP], me.scratch.perks.count = -fixed(_CONNECTION), 0
    if rarely(rules.has_extras):
        list_perks(rules, table, me, FLIGHT, point_worth)
        distant = atlas.end_effects * (turns_left(rules, table) > 1)
        add_effects(rules, table, me, atlas.place_effects & ~distant, point_worth)


@inline
def _rate_flights(rules: Rules, table: Table, me: Seat, decision: Decision, atlas: Atlas) -> int:
    """Gives the set of cities that it can pay to reach."""
    player, cities = table.players[me.number], 0
    point_worth = (0.1 + 0.3 * min(turns_left(rules, table), 3)) * atlas.per_point / atlas.per_vp
    _rate_landings(rules, table, me, atlas, point_worth)
    least_per_mile = (
        0.0 if table.turn.modifiers else fare(rules, table, player, FARE_SCALE, FARE_SCALE) / FARE_SCALE
    )
    for airline in range(rules.bank_count, rules.first_brand):
        if not table.award_tickets[airline]:
            continue
        budget = decision.budgets[airline]
        note_budget(rules, table, player, budget, airline)
        reach = miles_for(budget.most + ROUNDING, least_per_mile)
        for number in pages_from(rules, player.city):
            page = rules.pages[number]
            for flight in each_bit(flights_up_to(page, airline - rules.bank_count, reach)):
                trip = flight_trip(rules, table, player, airline, page, flight)
                if trip.price <= budget.most:
                    cost = point_worth * (trip.price - 0.5 * min(trip.price, player.balances[airline]))
                    rating = _rating(
                        rules, me, page, flight, trip, cost + _BUILD * (trip.price > budget.plain)
                    )
                    _enter(decision.shortlist, trip.to, rating, cities >> trip.to & 1)
                    cities |= 1 << trip.to
    return cities


@inline
def _rating(rules: Rules, me: Seat, page: Page, flight: int, trip: Trip, cost: float) -> int:
    """With the flight's number in its low bits."""
    rating = landing_worth(page, me.scratch.landings, flight) - fixed(min(cost, 1e5))
    if rarely(me.scratch.perks.count):
        rating += perks_on(rules, me.scratch.perks, flight_tags(trip.programme, trip.via), trip.via, trip.to)
    return (max(-_MOST_RATING, min(rating, _MOST_RATING)) << NUMBER_BITS) + page.number[flight]


@inline
def _enter(shortlist: Shortlist, city: int, rating: int, is_known: int) -> None:
    first = shortlist.flights[city, 0] if is_known else NO_FLIGHT
    second = shortlist.flights[city, 1] if is_known else NO_FLIGHT
    shortlist.flights[city, 0] = max(first, rating)
    shortlist.flights[city, 1] = max(second, min(first, rating))


@jit
def shortlist_transfers(rules: Rules, table: Table, decision: Decision, network: Network) -> None:
    """To the partner whose points are worth most: the least that counts as a transfer, or all, to pool them.

    The option to finish must be the latest weighed.
    """
    player, mind = table.players[table.active_seat], decision.mind
    note_slopes(mind, network)
    best, best_bank, best_gain = NONE, NONE, 0.0
    for partner in range(rules.bank_count, rules.programme_count):
        bank, points = best_funder(rules, player.balances, partner, rules.programmes[partner].funders)
        if points:
            yielded = (
                transfer_yield(rules, player, bank, partner, player.balances[bank]) / player.balances[bank]
            )
            gain = yielded * worth(mind, network, names.BALANCE + partner) - worth(
                mind, network, names.BALANCE + bank
            )
            if best == NONE or gain > best_gain:
                best, best_bank, best_gain = partner, bank, gain
    for is_all in range(2 * (best != NONE)):
        option = add_option(decision, Action.TRANSFER.value, best)
        option.bank = best_bank
        option.price = player.balances[best_bank] if is_all else rules.minimum_transfer


@jit
def shortlist_cards(rules: Rules, decision: Decision, atlas: Atlas) -> None:
    """The long shots of each bank whose best card is close to the best option. The rest are all weighed."""
    mind, cards = decision.mind, 0
    for number in range(decision.option_count):
        option = decision.options[number]
        if option.action == Action.APPLY and option.key > mind.best_key - _CLOSE_CARD / atlas.per_vp:
            cards |= rules.programmes[rules.cards[option.programme].bank].cards
    is_directed = mind.aim.head == names.CARD_HEAD or mind.opening != NONE
    for card in each_bit(decision.long_shots & (-1 if is_directed else cards)):
        add_option(decision, Action.APPLY.value, card).is_long_shot = True
    decision.long_shots = 0
