"""The trips that a person can pay for, each with its price, its VP and the transfers that it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from odyssey_sim.contract.steps import Json
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.state import STARTED, Hand, Player
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.games.points_odyssey.views.steps import describe_move


class Booking(NamedTuple):
    rank: tuple[int, ...]
    cells: Sequence[str]
    moves: list[Json]
    """The trip is the last."""
    takes_build: bool


def bookings(position: Position) -> list[Booking]:
    """The most VP first, then the cheapest."""
    trips = kit.affordable_trips(position.rules, position.table, position.me)
    return sorted((_booking(position, trip) for trip in trips), key=lambda booking: booking.rank)


def price_of(position: Position, move: Json) -> tuple[int, str]:
    """Of a flight or a stay that exists, with the programme that is paid."""
    rules, table, player, labels = position.rules, position.table, position.player, position.labels
    if move["do"] == "fly":
        via, to = labels.city.number(move["via"]), labels.city.number(move["to"])
        airline = labels.programme.number(move["airline"])
        return kit.flight_price(rules, table, player, via, to, airline), move["airline"]
    hotel = rules.hotel_at[player.city, labels.programme.number(move["brand"])]
    return kit.stay_price(rules, table, player, hotel), move["brand"]


def _booking(position: Position, trip: kit.Trip) -> Booking:
    vp = kit.trip_vp(position.rules, position.table, position.me, trip)
    notes = _progress(position)
    *transfers, travel = moves = position.booking(trip)
    takes_build = len(transfers) > int(position.table.turn.transfers_made == 0)
    rank = (-vp, -len(notes), takes_build, trip.price)
    if transfers:
        sources = " + ".join(f"{each['amount']:,} {each['bank']}" for each in transfers)
        notes.append(f"transfers {sources}{' (takes the Build)' if takes_build else ''}")
    cells = [describe_move(travel), f"{trip.price:>6,}", f"{vp:>+3} VP", "; ".join(notes)]
    return Booking(rank, cells, moves, takes_build)


def _progress(position: Position) -> list[str]:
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
    return [f"completes {name}" for name in sorted(finished)] + [
        f"starts {names(each)}" for each in sorted(begun)
    ]
