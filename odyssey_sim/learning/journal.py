"""What learners thought at each decision of a few games, for the study `depth`."""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import clear
from odyssey_sim.compiler.records import NONE, Int16, Record, Row
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.learning.forecast import CHANCE, Weighed

MAX_MOVES = 256
MAX_NOTES = 32_768
_HOPELESS, _DECISIVE = 0.05, 0.25  # chances to win


class Note(Record):
    """One decision. Its chances are by seat; a team's are that it wins, and that it loses."""

    game: int
    round: int
    seat: Int16
    move: Int16  # or NONE
    rival_opening: Int16  # the next best, if this is its opening and there was another; otherwise NONE
    is_opening: Int16
    is_diverted: Int16  # by its aim
    is_kingmaker: Int16
    influence: np.float32  # how far its best option and its next best differ in any rival's chance
    chances: Annotated[Row[np.float32], MAX_PLAYERS]
    close_moves: Annotated[Row[int], MAX_MOVES // 64]  # a set


class Journal(Record):
    closeness: float  # in merit
    is_team: bool
    count: int  # may pass the room for them
    notes: Annotated[Row[Note], MAX_NOTES]


@jit
def write_note(
    journal: Journal, note: Note, options: Row[Weighed], count: int, choice: int, sides: int
) -> None:
    """`note` has the game, the round, the seat and `is_opening`."""
    chosen, best, second = options[choice], 0, NONE
    for number in range(count):
        best = number if options[number].merit > options[best].merit else best
    note.move, note.is_diverted, opening = chosen.move, options[best].move != chosen.move, NONE
    for number in range(count):
        option = options[number]
        if option.move != NONE and option.merit >= options[best].merit - journal.closeness:
            note.close_moves[option.move >> 6] |= 1 << (option.move & 63)
        if option.move != chosen.move:
            second = _better(options, second, number)
            opening = _better(options, opening, number) if option.opens else opening
    note.rival_opening = options[opening].move if note.is_opening and opening != NONE else NONE
    for side in range(sides):
        note.chances[side if journal.is_team else (note.seat + side) % sides] = chosen.forecast[CHANCE + side]
        if side and second != NONE:
            change = abs(chosen.forecast[CHANCE + side] - options[second].forecast[CHANCE + side])
            note.influence = max(note.influence, change)
    note.is_kingmaker = not journal.is_team and _picks_the_winner(options, count, chosen, sides)
    journal.count += 1


@inline
def _better(options: Row[Weighed], one: int, other: int) -> int:
    return other if one == NONE or options[other].merit > options[one].merit else one


@inline
def _picks_the_winner(options: Row[Weighed], count: int, chosen: Weighed, sides: int) -> bool:
    """No option gives it a chance, and one would move much of a rival's chance to another."""
    is_decisive = False
    for number in range(count):
        forecast = options[number].forecast
        if forecast[CHANCE] >= _HOPELESS:
            return False
        for side in range(1, sides):
            is_decisive |= float(forecast[CHANCE + side] - chosen.forecast[CHANCE + side]) >= _DECISIVE
    return is_decisive


@inline
def next_note(journal: Journal) -> Note:
    """Blank. A full journal writes over its last."""
    note = journal.notes[min(journal.count, MAX_NOTES - 1)]
    clear(note)
    return note
