"""The records that every one-file game shares, so that the engine and the bots compile once for them all.

A designer's table and rules lie in a row of cells. `layout.py` says what is where.
"""

from enum import IntEnum
from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Record, Row, offset_of
from odyssey_sim.engine.dice import Dice
from odyssey_sim.engine.sitting import MAX_CAST, MAX_PLAYERS, MAX_SOURCES, MAX_WEIGHTS, Own
from odyssey_sim.learning.mind import MAX_OPTIONS
from odyssey_sim.tabletop.design import MAX_SKILLS

MAX_CELLS = 1024
UNDECLARED, OPEN, DENIED = range(3)
CARD_DICE = MAX_PLAYERS + 1  # after nobody's dice and each seat's


class Step(IntEnum):
    SETUP = 0
    TURN = 1
    CHOICE = 2
    ROLL = 3
    DRAW = 4
    END = 5


class Rules(Record):
    play_at: int  # the address of the designer's function
    table_cells: int  # how many; those of the designer's rules follow
    cell_count: int
    scores_cell: int
    characters_cell: int
    round_cell: int  # or NONE
    is_team: bool
    winning_score: int  # for a team
    most_decisions: int
    source_count: int  # those that are named
    skill_count: int
    skill_cells: Annotated[Row[int], MAX_SKILLS]  # seat 0's
    skills: Annotated[Grid[int], MAX_CAST, MAX_SKILLS]
    options: Annotated[Row[Int8], MAX_OPTIONS]  # UNDECLARED, OPEN or DENIED
    start: Annotated[Row[int], MAX_CELLS]
    blanks: Annotated[Row[Int8], MAX_CELLS]  # what a hidden cell reads as
    shown_in: Annotated[Grid[Int16], MAX_PLAYERS, MAX_CELLS]  # itself; a hidden pile's first cell; or NONE


class Player(Record):
    """For the log, and filled only while one is kept."""

    character: int
    vp: int


class Table(Record):
    state_at: int  # 0 in what a bot is shown
    dice_at: int  # in what a bot is shown: its own dice
    player_count: int
    round_number: int
    active_seat: int
    players: Annotated[Row[Player], MAX_PLAYERS]
    cells: Annotated[Row[int], MAX_CELLS]


CELLS_AT = offset_of(Table, "cells")


class Seat(Record):
    number: int
    dice: Dice
    weights: Annotated[Row[float], MAX_WEIGHTS]
    own: Own
    choice: int
    option_count: int
    options: Annotated[Row[int], MAX_OPTIONS]


class Usage(Record):
    choices: Annotated[Grid[int], MAX_PLAYERS, MAX_OPTIONS]  # by seat


class Course(Record):
    """How one game has gone."""

    step: int  # the latest
    actor: int
    detail: int  # the option, the face or the card
    decisions: int
    seats_played: int  # the set that have had a turn in this round
    rounds: int
    winners: int  # a set
    is_stopped: bool
    sources: Annotated[Grid[int], MAX_PLAYERS, MAX_SOURCES]


class State(Record):
    table: Table
    shown: Table  # as the deciding seat sees it
    rules_at: int
    sitting_at: int
    course: Course
    offered_in: Annotated[Row[int], MAX_OPTIONS]  # the latest offer that had each option
    offers: int
    dice: Annotated[Row[Dice], CARD_DICE + 1]
    seats: Annotated[Row[Seat], MAX_PLAYERS]
    usage: Usage
