"""The flights and stays open to a player: their prices, what they score, and booking one."""

from typing import NamedTuple

from odyssey_sim.games.points_odyssey.journey import score_race_goals, take_flight, take_stay
from odyssey_sim.games.points_odyssey.moves import fly, stay
from odyssey_sim.games.points_odyssey.prices import fare, stay_price
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import Player, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.funding import fund, spending_power
from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import overwrite
from odyssey_sim.compiler.records import NONE


class Trip(NamedTuple):
    programme: int  # the airline or the hotel brand
    via: int  # NONE for a nonstop or a stay
    to: int  # NONE for a stay
    price: int


NO_TRIP = Trip(NONE, NONE, NONE, 0)


@inline
def has_visited(player: Player, city: int) -> bool:
    return player.visited >> city & 1 == 1


@inline
def open_hotel(rules: Rules, table: Table, city: int, brand: int) -> int:
    """The brand's hotel in a city if nobody has claimed it, else NONE."""
    hotel = rules.hotel_at[city, brand]
    return NONE if hotel == NONE or table.claimed[hotel] else hotel


@jit
def affordable_trips(rules: Rules, table: Table, me: Seat) -> list[Trip]:
    """Every flight and stay that `book` can pay for now, with the Build as a second transfer if need be."""
    player = table.players[me.number]
    trips = [NO_TRIP][:0]  # numba learns a list's type from its first item
    if not table.turn.travel_left:
        return trips
    for airline in range(rules.bank_count, rules.first_brand):
        power = spending_power(rules, table, player, airline)
        first, last = (
            rules.first_itinerary[player.city, airline],
            rules.first_itinerary[player.city, airline + 1],
        )
        for number in range(first, last if table.award_tickets[airline] else first):
            flight = rules.itineraries[number]
            price = fare(rules, table, player, flight.miles, flight.dearest_leg)
            if price <= power:
                trips.append(Trip(airline, flight.via, flight.to, price))
    for brand in range(rules.first_brand, rules.programme_count):
        hotel = open_hotel(rules, table, player.city, brand)
        if hotel != NONE:
            price = stay_price(rules, table, player, hotel)
            if price <= spending_power(rules, table, player, brand):
                trips.append(Trip(brand, NONE, NONE, price))
    return trips


@jit
def trip_vp(rules: Rules, table: Table, me: Seat, trip: Trip) -> int:
    """Exactly what a trip scores at once, tickets, race goals, skills and achievements included."""
    player, hand = me.scratch.player, me.scratch.hand
    overwrite(player, table.players[me.number])
    overwrite(hand, me.hand)
    if trip.to == NONE:
        take_stay(rules, player, rules.hotel_at[player.city, trip.programme])
    else:
        take_flight(rules, table, player, hand, trip.via, trip.to)
        score_race_goals(rules, table, player)
    return player.vp - table.players[me.number].vp


@inline
def book(rules: Rules, table: Table, me: Seat, trip: Trip) -> None:
    """Queue a trip and the transfers that pay for it. NO_TRIP queues nothing."""
    if trip.programme == NONE:
        return
    fund(rules, table, me, trip.programme, trip.price)
    if trip.to == NONE:
        stay(me, trip.programme)
    else:
        fly(me, trip.programme, trip.via, trip.to)
