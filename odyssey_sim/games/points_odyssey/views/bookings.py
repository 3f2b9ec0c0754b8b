"""The trips that a person can pay for, each with its price, its VP and the transfers that it takes."""

from collections.abc import Iterator
from typing import NamedTuple

from odyssey_sim.games.points_odyssey.bots.trips import Trip, affordable_trips, trip_vp
from odyssey_sim.games.points_odyssey.engine.prices import flight_price, stay_price
from odyssey_sim.games.points_odyssey.engine.state import STARTED, Hand, Player
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.play.steps import Json


class Booking(NamedTuple):
    vp: int
    price: int
    progress: list[tuple[str, str]]
    """Each ticket or race goal, after "completes" or "starts"."""
    moves: list[Json]
    """The trip is the last."""
    takes_build: bool


def bookings(position: Position) -> list[Booking]:
    """The most VP first, then the cheapest."""
    trips = (
        _booking(position, each) for each in affordable_trips(position.rules, position.table, position.me)
    )
    return sorted(trips, key=lambda each: (-each.vp, -len(each.progress), each.takes_build, each.price))


def trips_on_the_board(position: Position) -> Iterator[Json]:
    """Every stay and flight from the player's city, legal or not."""
    labels, here = position.labels, position.player.city

    def legs(city: int) -> dict[int, int]:
        served = (int(position.rules.legs[city, to].airlines) for to in range(len(labels.city.ids)))
        return {to: airlines for to, airlines in enumerate(served) if airlines and to != here}

    for move in position.every_move("stay"):
        if f"{labels.city(here)}-{move['brand']}" in position.written.hotels:
            yield move
    for stop, airlines in legs(here).items():
        onward = ((labels.city(stop), to, airlines & on) for to, on in legs(stop).items())
        for via, to, serving in [(None, stop, airlines), *onward]:
            for airline in labels.programme.members(serving):
                yield {"do": "fly", "airline": airline, "via": via, "to": labels.city(to)}


def price_of(position: Position, move: Json) -> tuple[int, str]:
    """Of a flight or a stay that exists, with the programme that is paid."""
    rules, table, player, labels = position.rules, position.table, position.player, position.labels
    if move["do"] == "fly":
        via, to = labels.city.number(move["via"]), labels.city.number(move["to"])
        airline = labels.programme.number(move["airline"])
        return flight_price(rules, table, player, via, to, airline), move["airline"]
    hotel = rules.hotel_at[player.city, labels.programme.number(move["brand"])]
    return stay_price(rules, table, player, hotel), move["brand"]


def _booking(position: Position, trip: Trip) -> Booking:
    vp = trip_vp(position.rules, position.table, position.me, trip)
    progress, moves = _progress(position), position.booking(trip)
    takes_build = len(moves) - 1 > int(position.table.turn.transfers_made == 0)
    return Booking(int(vp), int(trip.price), progress, moves, takes_build)


def _progress(position: Position) -> list[tuple[str, str]]:
    """`trip_vp` leaves the player and the hand, as the trip would leave them, in the seat's scratch."""
    names, before, after = position.labels.ticket, position.player, position.me.scratch

    def started(player: Player, hand: Hand) -> set[int]:
        journeys = [
            *zip(list(hand.tickets)[: hand.count], hand.progress, strict=False),
            *zip(position.table.goals, player.goal_progress, strict=True),
        ]
        return {ticket for ticket, stage in journeys if stage == STARTED}

    finished = names.amounts(after.player.completed).keys() - names.amounts(before.completed).keys()
    begun = started(after.player, after.hand) - started(before, position.me.hand)
    return [("completes", name) for name in sorted(finished)] + [
        ("starts", names(each)) for each in sorted(begun)
    ]
