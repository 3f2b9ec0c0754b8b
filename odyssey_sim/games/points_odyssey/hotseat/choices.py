"""The moves open to a person, in words. Legality, prices and VP all come from the engine."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from odyssey_sim.compiler.records import NONE, new, snapshot
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection, objection_to
from odyssey_sim.games.points_odyssey.engine.state import STARTED, Move, Seat
from odyssey_sim.games.points_odyssey.hotseat.terminal import WrongEntry
from odyssey_sim.games.points_odyssey.hotseat.views import View
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.games.points_odyssey.views.steps import describe_move

# When an entry leaves something open, these say least about why no way of making the move is legal.
_UNINFORMATIVE = (
    Objection.NO_ROUTE,
    Objection.ROUND_TRIP,
    Objection.NO_HOTEL,
    Objection.NOT_A_PARTNER,
    Objection.CARD_HELD,
    Objection.NO_CARD_AT_BANK,
)


class Choice(NamedTuple):
    cells: Sequence[str]
    moves: Sequence[Move]
    spends_build_unasked: bool = False
    """It is a trip that needs the Build for a transfer."""


def new_move(action: Action, **fields: int) -> Move:
    move = new(Move)
    move.action = action
    for name, value in fields.items():
        setattr(move, name, value)
    return move


def every_move(action: Action, ranges: Mapping[str, Iterable[int]], given: Mapping[str, int]) -> list[Move]:
    """Legal or not: each field has the value given, or else every one in its range."""
    fields = {**ranges, **{name: [value] for name, value in given.items()}}
    return [
        new_move(action, **dict(zip(fields, values, strict=True))) for values in product(*fields.values())
    ]


def legal(view: View, moves: Sequence[Move]) -> list[Move]:
    """Those that are legal. If none is, raises the reason."""
    objections = [Objection(objection_to(view.rules, view.table, move)) for move in moves]
    if Objection.LEGAL in objections:
        return [move for move, found in zip(moves, objections, strict=True) if found == Objection.LEGAL]
    telling = [found for found in objections if found not in _UNINFORMATIVE] or objections[:1]
    reasons = [REASONS[found] for found in dict.fromkeys(telling)]
    unpaid = [move for move, found in zip(moves, objections, strict=True) if found == Objection.CANNOT_PAY]
    raise WrongEntry(f"Not allowed: {', or '.join(reasons)}.{_cheapest(view, unpaid)}")


def trips(view: View, given: Mapping[str, int] | None = None, action: Action | None = None) -> list[Choice]:
    """Those that can be paid for now, with their transfers: the most VP first, then the cheapest."""
    rated = [
        _rate_trip(view, trip)
        for trip in kit.affordable_trips(view.rules, view.table, snapshot(view.me))
        if all(getattr(trip, field) == value for field, value in (given or {}).items())
        and action in (None, Action.STAY if trip.to == NONE else Action.FLY)
    ]
    return [choice for _, choice in sorted(rated, key=lambda pair: pair[0])]


def simple(view: View, move: Move) -> Choice:
    """Of a move that is neither a trip nor a transfer."""
    rules, text = view.rules, describe_move(view.labels.move(move))
    if move.action == Action.APPLY:
        return Choice(view.card(move.card), [move])
    if move.action == Action.REST:
        return Choice([f"{text}: +{rules.rest_points:,} points"], [move])
    return Choice([text], [move])


def transfer(view: View, move: Move) -> Choice:
    """With what the bank's whole balance would yield."""
    bank, partner = view.labels.programme(move.bank), view.labels.programme(move.programme)
    balance = view.player.balances[move.bank]
    points = kit.transfer_yield(view.rules, view.player, move.bank, move.programme, balance)
    return Choice([f"{bank} to {partner}", f"all {balance:,} would give {points:,}"], [move])


def _rate_trip(view: View, trip: kit.Trip) -> tuple[tuple[int, ...], Choice]:
    me = snapshot(view.me)
    me.answer.move_count = 0
    vp = kit.trip_vp(view.rules, view.table, me, trip)
    notes = _progress(view, me)
    kit.book(view.rules, view.table, me, trip)
    *transfers, travel = moves = list(me.answer.moves)[: me.answer.move_count]
    takes_build = len(transfers) > int(view.table.turn.transfers_made == 0)
    sources = " + ".join(f"{each.amount:,} {view.labels.programme(each.bank)}" for each in transfers)
    funding = [f"transfers {sources}{' (takes the Build)' * takes_build}"] * bool(transfers)
    text = describe_move(view.labels.move(travel))
    cells = [text, f"{trip.price:>6,}", f"{vp:>+3} VP", "; ".join(notes + funding)]
    return (-vp, -len(notes), takes_build, trip.price), Choice(cells, moves, takes_build)


def _progress(view: View, tried: Seat) -> list[str]:
    """`trip_vp` leaves the player and the hand, as the trip would leave them, in the seat's scratch."""
    before, after = view.player, tried.scratch.player
    finished = [
        name
        for number, name in enumerate(view.labels.ticket.ids)
        if after.completed[number] and not before.completed[number]
    ]

    def started(tickets: Iterable[int], progress: Iterable[int]) -> set[int]:
        return {ticket for ticket, stage in zip(tickets, progress, strict=False) if stage == STARTED}

    old, hand, goals = view.me.hand, tried.scratch.hand, view.table.goals
    begun = started(list(hand.tickets)[: hand.count], hand.progress) | started(goals, after.goal_progress)
    begun -= started(list(old.tickets)[: old.count], old.progress) | started(goals, before.goal_progress)
    return [f"completes {name}" for name in finished] + [
        f"starts {view.labels.ticket(ticket)}" for ticket in sorted(begun)
    ]


def _cheapest(view: View, unpaid: Sequence[Move]) -> str:
    rules, table, player = view.rules, view.table, view.player
    prices = [
        (
            kit.flight_price(rules, table, player, move.via, move.to)
            if move.action == Action.FLY
            else kit.stay_price(rules, table, player, rules.hotel_at[player.city, move.programme]),
            view.labels.programme(move.programme),
        )
        for move in unpaid
        if move.action != Action.TRANSFER
    ]
    return " It costs at least {:,} {}.".format(*min(prices)) if prices else ""
