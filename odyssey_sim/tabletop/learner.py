"""The learner in a one-file game. It cannot play an option out, so it rates it together with the table."""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import NONE, Data, Record, Row
from odyssey_sim.engine.dice import roll
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.learning.ensemble import Ensemble
from odyssey_sim.learning.forecast import SCORE
from odyssey_sim.learning.mind import (
    MAX_OPTIONS,
    MOST_AMOUNT,
    Mind,
    begin,
    conclude,
    gauge,
    mark,
    meet,
    network_of,
    weigh,
)
from odyssey_sim.learning.network import MAX_INPUTS
from odyssey_sim.tabletop.records import Rules, Seat, Table

NUMBER, NAME, SEAT = range(3)
SEAT_SENSE, LEAD_SENSE, CHOICE_SENSE, FIRST_TABLE_SENSE = range(4)
"""The first three read no cell: the seat, its lead over its best rival, and its own last choice."""
_TASTE = 6  # times the noise. Noise alone never keeps to a bolder or a safer line for a whole game


class Sense(Record):
    """How a value becomes features. A number lights its two nearest knots, so near values learn together."""

    kind: int
    cells: Annotated[Row[int], MAX_PLAYERS]  # by the seat that looks
    length: int  # of the cells that are added up
    first: int  # feature
    width: int
    low: int
    per_unit: float  # knots


class Option(Record):
    family: int
    value: int
    feature: int  # the family's
    first: int  # sense. It reads the value itself, and those after it the cell that the value points to
    stop: int


class Knowledge(Data):
    sense_count: int  # of the table; the options' follow
    option_count: int
    mistake: float  # in score: one unit of the weight `mistakes`
    senses: Annotated[Row[Sense], MAX_INPUTS]
    options: Annotated[Row[Option], MAX_OPTIONS]
    ensemble: Ensemble


class Thoughts(Record):
    mind: Mind
    choice: int  # the last, plus 1
    progress: int  # how often it has taken the option that it aims for
    tastes: Annotated[Row[float], MAX_OPTIONS]  # in training: its leanings in this game
    values: Annotated[Row[int], MAX_INPUTS]  # by sense, as the gauges have them


@jit
def choose(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    mind, seat, is_first = thoughts.mind, me.number, not thoughts.mind.has_begun
    begin(mind, knowledge.ensemble, me, table.round_number, table.cells[rules.characters_cell + seat])
    for side in range(table.player_count * (is_first and not rules.is_team)):
        meet(mind, side, table.cells[rules.characters_cell + (seat + side) % table.player_count])
    if is_first and mind.is_training:
        for option in range(knowledge.option_count):
            thoughts.tastes[option] = _TASTE * mind.noise * (roll(me.dice, 201) / 100 - 1)
    elif is_first:
        mind.noise = mind.decision_noise = mind.noise * knowledge.mistake
    standing, lead = _standing(rules, table, seat)
    mind.known[SCORE] = np.float32(table.cells[rules.scores_cell + seat])
    for number in range(knowledge.sense_count):
        sense = knowledge.senses[number]
        if number < FIRST_TABLE_SENSE:
            value = (seat, lead, thoughts.choice - 1)[number]
        else:
            value = _read(table, sense, seat, 0)
        if is_first or value != thoughts.values[number]:
            _feel(mind, sense, thoughts.values[number], 0.0, False)
            _feel(mind, sense, value, 1.0, False)
            thoughts.values[number] = value
    network = network_of(mind, knowledge.ensemble)
    for place in range(me.option_count):
        number = me.options[place]
        mind.taste, mind.move, mind.opens = thoughts.tastes[number], number, True
        _mark_option(mind, table, knowledge, seat, knowledge.options[number])
        weigh(
            mind, network, me.dice, number, standing, float(thoughts.progress + (number == mind.aim.detail))
        )
    aimed_at, me.choice = mind.aim.detail, conclude(mind, knowledge.ensemble, me)
    thoughts.choice, thoughts.progress = me.choice + 1, thoughts.progress + (me.choice == aimed_at)


@inline
def _standing(rules: Rules, table: Table, seat: int) -> tuple[float, int]:
    """As `FileGame.payoffs` will have it at the end; and the lead."""
    own, others, best = table.cells[rules.scores_cell + seat], 0, -(2**62)
    for rival in range(table.player_count):
        if rival != seat:
            others += table.cells[rules.scores_cell + rival]
            best = max(best, table.cells[rules.scores_cell + rival])
    if rules.is_team:
        return float(own + others), 0
    return own - others / (table.player_count - 1), own - best


@inline
def _mark_option(mind: Mind, table: Table, knowledge: Knowledge, seat: int, option: Option) -> None:
    mark(mind, option.feature, 1.0)
    for number in range(option.first, option.stop):
        sense = knowledge.senses[number]
        if number == option.first:
            _feel(mind, sense, _from_seat(table, sense, seat, option.value), 1.0, True)
        else:
            _feel(mind, sense, _read(table, sense, seat, option.value), 1.0, True)


@inline
def _read(table: Table, sense: Sense, seat: int, offset: int) -> int:
    value, first = 0, sense.cells[seat] + offset
    for cell in range(first, first + sense.length):
        value += table.cells[cell]
    return _from_seat(table, sense, seat, value)


@inline
def _from_seat(table: Table, sense: Sense, seat: int, value: int) -> int:
    """Seats count round from its own, so that what one seat learns serves them all."""
    return (value - seat) % table.player_count if sense.kind == SEAT and value != NONE else value


@jit
def _feel(mind: Mind, sense: Sense, value: int, level: float, is_mark: bool) -> None:
    if sense.kind != NUMBER:
        if 0 <= value < sense.width:
            _set(mind, sense.first + value, level, is_mark)
        return
    # In place of the first knot is a straight line, which goes on beyond the range.
    last, position = sense.width - 1, (value - sense.low) * sense.per_unit
    _set(mind, sense.first, level * max(position / max(last, 1), -MOST_AMOUNT), is_mark)
    position = max(0.0, min(position, last))
    knot = int(position)
    if knot:
        _set(mind, sense.first + knot, level * (knot + 1 - position), is_mark)
    if position > knot:
        _set(mind, sense.first + knot + 1, level * (position - knot), is_mark)


@inline
def _set(mind: Mind, feature: int, amount: float, is_mark: bool) -> None:
    if is_mark:
        mark(mind, feature, amount)
    else:
        gauge(mind, feature, amount)
