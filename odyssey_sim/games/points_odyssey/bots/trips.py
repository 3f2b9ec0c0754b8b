"""The flights and stays open to a player: their prices, what they score, and booking one."""

from typing import NamedTuple

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, overwrite, rarely, widened
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.funding import fund, spending_power
from odyssey_sim.games.points_odyssey.bots.pages import pages_from
from odyssey_sim.games.points_odyssey.bots.records import (
    FLIGHT_NUMBERS,
    PAGE_FLIGHTS,
    PAGE_LENGTHS,
    Page,
    Rules,
    Seat,
)
from odyssey_sim.games.points_odyssey.engine.effects import note, note_flight, resolve
from odyssey_sim.games.points_odyssey.engine.journey import score_race_goals, take_flight, take_stay
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_modifiers, stay_modifiers, with_modifiers
from odyssey_sim.games.points_odyssey.engine.moves import fly, stay
from odyssey_sim.games.points_odyssey.engine.prices import fare, stay_price
from odyssey_sim.games.points_odyssey.engine.state import Hand, Player, Table
from odyssey_sim.games.points_odyssey.rules.vocabulary import STAY


class Trip(NamedTuple):
    programme: int  # the airline or the hotel brand
    via: int  # NONE for a nonstop or a stay
    to: int  # NONE for a stay
    price: int


NO_TRIP = Trip(NONE, NONE, NONE, 0)
NEVER = 2**48
"""As the price of a trip that is blocked."""


@inline
def price_or_never(rules: Rules, price: int, modifiers: int) -> int:
    return NEVER if modifiers & rules.blocks else with_modifiers(rules, price, modifiers)


@inline
def has_visited(player: Player, city: int) -> bool:
    return player.visited >> city & 1 == 1


@inline
def open_hotel(rules: Rules, table: Table, city: int, brand: int) -> int:
    """The brand's hotel in a city if nobody has claimed it, else NONE."""
    hotel = rules.hotel_at[city, brand]
    return NONE if table.claimed[max(hotel, 0)] else hotel


@inline
def flight_trip(rules: Rules, table: Table, player: Player, airline: int, page: Page, flight: int) -> Trip:
    price = fare(rules, table, player, page.miles[flight], page.dearest_leg[flight])
    via, to = widened(page.via[flight]), widened(page.to[flight])
    if rarely(table.turn.modifiers):
        price = price_or_never(rules, price, flight_modifiers(rules, table, airline, via, to))
    return Trip(airline, via, to, price)


@inline
def numbered_flight(rules: Rules, table: Table, player: Player, number: int) -> Trip:
    """The flight from the player's city that has this `Page.number`."""
    place, flight = divmod(number, FLIGHT_NUMBERS)
    page = rules.pages[rules.first_page[player.city] + flight // PAGE_FLIGHTS]
    return flight_trip(rules, table, player, rules.bank_count + place, page, flight % PAGE_FLIGHTS)


@inline
def stay_cost(rules: Rules, table: Table, player: Player, hotel: int) -> int:
    """Its price, or NEVER."""
    if rarely(table.turn.modifiers & rules.blocks) and stay_modifiers(rules, table, hotel) & rules.blocks:
        return NEVER
    return stay_price(rules, table, player, hotel)


@jit
def affordable_trips(rules: Rules, table: Table, me: Seat) -> list[Trip]:
    """Every flight and stay that `book` can pay for now, with the Build as a second transfer if need be."""
    player = table.players[me.number]
    trips = [NO_TRIP][:0]  # numba learns a list's type from its first item
    if not table.turn.travel_left:
        return trips
    for airline in range(rules.bank_count, rules.first_brand):
        if table.award_tickets[airline] == 0:
            continue
        power = spending_power(rules, table, player, airline)
        for number in pages_from(rules, player.city):
            page = rules.pages[number]
            for flight in each_bit(page.served[airline - rules.bank_count, PAGE_LENGTHS]):
                trip = flight_trip(rules, table, player, airline, page, flight)
                if trip.price <= power:
                    trips.append(trip)
    for brand in each_bit(table.open_brands[player.city]):
        price = stay_cost(rules, table, player, rules.hotel_at[player.city, brand])
        if price <= spending_power(rules, table, player, brand):
            trips.append(Trip(brand, NONE, NONE, price))
    return trips


@jit
def trip_vp(rules: Rules, table: Table, me: Seat, trip: Trip) -> int:
    """Exactly what a trip scores at once: tickets, race goals, skills, achievements and effects included."""
    overwrite(me.scratch.hand, me.hand)
    if rules.has_extras:
        return _vp_with_effects(rules, table, me, trip) - table.players[me.number].vp
    overwrite(me.scratch.player, table.players[me.number])
    _travel(rules, table, me.scratch.player, me.scratch.hand, trip)
    return me.scratch.player.vp - table.players[me.number].vp


@jit
def _travel(rules: Rules, table: Table, player: Player, hand: Hand, trip: Trip) -> None:
    if trip.to == NONE:
        take_stay(rules, player, rules.hotel_at[player.city, trip.programme])
    else:
        take_flight(rules, table, player, hand, trip.via, trip.to)
        score_race_goals(rules, table, player)


@jit
def _vp_with_effects(rules: Rules, table: Table, me: Seat, trip: Trip) -> int:
    """Effects reach other players, so this takes a copy of the whole table."""
    trial = me.scratch.table
    overwrite(trial, table)
    player = trial.players[me.number]
    player.balances[trip.programme] -= trip.price  # it may go below zero, as transfers will pay
    if trip.to == NONE:
        note(rules, trial, STAY, 1 << trip.programme)
    else:
        note_flight(rules, trial, trip.programme, trip.via, trip.to)
    _travel(rules, trial, player, me.scratch.hand, trip)
    resolve(rules, trial)
    overwrite(me.scratch.player, player)
    return player.vp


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
