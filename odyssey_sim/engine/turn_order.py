"""The order in which the seats play each round."""

from enum import IntEnum
from typing import Annotated

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import Record, Row
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.rules.fields import one_of


class TurnOrder(IntEnum):
    FIXED = 0
    ROTATE = 1
    SNAKE = 2
    TRAILING_FIRST = 3


TurnOrderWord = Annotated[str, one_of("turn order", *(each.name.lower() for each in TurnOrder))]
MEANING = (
    "fixed; rotate: the first player moves on a seat each round; snake: even rounds run backward; "
    "trailing_first: from round 2, the lowest score first"
)
RULE_TEXTS = {
    "fixed": "Every round is played in seat order.",
    "rotate": "Each round, the next seat plays first.",
    "snake": "Even rounds are played in reverse seat order.",
    "trailing_first": (
        "From round 2, play each round in order of score, lowest first. On a tie, the later seat goes first."
    ),
}


class Order(Record):
    """Of this round. Seats and turns count from 0."""

    seat_at: Annotated[Row[int], MAX_PLAYERS]  # by turn
    turn_of: Annotated[Row[int], MAX_PLAYERS]  # by seat
    scores: Annotated[Row[int], MAX_PLAYERS]  # by seat; the engine fills them before `arrange`


@inline
def in_seat_order(order: Order) -> None:
    for seat in range(MAX_PLAYERS):
        order.seat_at[seat] = order.turn_of[seat] = seat


@jit
def arrange(order: Order, kind: int, round_number: int, players: int) -> None:
    for seat in range(players):
        turn = seat
        if kind == TurnOrder.ROTATE:
            turn = (seat - round_number + 1) % players
        elif kind == TurnOrder.SNAKE and round_number % 2 == 0:
            turn = players - 1 - seat
        elif kind == TurnOrder.TRAILING_FIRST and round_number > 1:
            turn = 0
            for rival in range(players):  # on a tie, the later seat goes first
                turn += order.scores[rival] < order.scores[seat] + (rival > seat)
        order.seat_at[turn], order.turn_of[seat] = seat, turn
