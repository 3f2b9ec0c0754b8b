"""The trips that a person can pay for, each with its price, its VP and the transfers that it takes."""

from typing import NamedTuple

from odyssey_sim.games.points_odyssey.bots.trips import Trip, affordable_trips, trip_vp
from odyssey_sim.games.points_odyssey.engine.prices import flight_price, stay_price
from odyssey_sim.games.points_odyssey.engine.state import STARTED, Hand, Player
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.games.points_odyssey.views.steps import describe_move
from odyssey_sim.play.steps import Json


class Booking(NamedTuple):
    vp: int
    price: int
    progress: list[str]
    """The tickets and race goals that it completes or starts."""
    moves: list[Json]
    """The trip is the last."""
    takes_build: bool

    @property
    def cells(self) -> list[str]:
        """For the terminal."""
        (*transfers, travel), notes = self.moves, list(self.progress)
        if transfers:
            sources = " + ".join(f"{each['amount']:,} {each['bank']}" for each in transfers)
            notes.append(f"transfers {sources}{' (takes the Build)' if self.takes_build else ''}")
        return [describe_move(travel), f"{self.price:>6,}", f"{self.vp:>+3} VP", "; ".join(notes)]


def bookings(position: Position) -> list[Booking]:
    """The most VP first, then the cheapest."""
    trips = (
        _booking(position, each) for each in affordable_trips(position.rules, position.table, position.me)
    )
    return sorted(trips, key=lambda each: (-each.vp, -len(each.progress), each.takes_build, each.price))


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
