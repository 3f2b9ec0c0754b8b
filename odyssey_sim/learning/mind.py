"""One decision: an option is worth its chance to win and its final standing, as the network expects them.

A game calls `begin`. For each option it describes what that would leave and calls `weigh`, and `conclude`
gives the choice. A `gauge` is a feature that keeps its level until it is set again, so the network works only
on what differs from the option before. A `mark` lasts for one option.
"""

from typing import Annotated, Any

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import clear, each_bit, lowest_bit, overwrite, rarely
from odyssey_sim.compiler.records import NONE, Int16, Record, Row, record_at
from odyssey_sim.compiler.vectors import Vector, as_set, filled, lane, load, smaller, store, total
from odyssey_sim.engine.dice import Dice, roll
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.learning.buffer import Aim, Buffer, Entry
from odyssey_sim.learning.ensemble import Ensemble, seated_network
from odyssey_sim.learning.forecast import CHANCE, LANES, VALUE, Forecast, Weighed, completed
from odyssey_sim.learning.journal import Journal, next_note, write_note
from odyssey_sim.learning.network import (
    AIM_SCALE,
    BIAS,
    MAX_FEATURES,
    MAX_INPUTS,
    UNITS,
    Layers,
    Network,
    activate,
    direct_line,
    line_of,
    output,
    outputs,
    slopes,
    with_features,
)
from odyssey_sim.learning.weights import AMBITION, BREADTH, CHASE, FORESIGHT, MISTAKES, OPENING, STOP

MOST_MARKS, MAX_OPTIONS = 64, 256
MOST_AMOUNT = 8.0  # so that no rules, however wild, can overflow the network
_BLOCK = 64  # gauges that are compared at once
_DIRECT_BLOCK = 1 << MAX_INPUTS // _BLOCK  # the first, as a set
_TRAINING_BREADTH = 6
_FINE = 2**16
_BARRED = 1e12


class Marks(Record):
    count: int
    features: Annotated[Row[Int16], MOST_MARKS]
    amounts: Annotated[Row[np.float32], MOST_MARKS]


class Mind(Record):
    """Part of a learner's memory."""

    has_begun: bool
    is_training: bool
    has_aimed: bool
    network_number: int
    story: int
    aim: Aim
    breadth: int
    foresight: float
    noise: float
    whim: float

    opening: int  # the move that it has been told to open with, or NONE
    has_opened: bool
    round: int

    move: int  # of the next option, as in `Weighed`
    opens: bool
    doubt: float  # in score: taken off the next option, if the network has seldom met its like
    taste: float  # in score: added to the next option, in order to explore
    sides: int
    stakes: Forecast  # what each side's win is worth to it
    quarry: int  # the character that it plays to stop, or NONE
    sharpness: float  # if not 0: its own rough log-odds are its final standing times this
    known: Forecast  # a game may set the seat's score, and rough log-odds of each side's win
    marks: Marks
    fresh_blocks: int  # the set in which a gauge has been set since the last option
    used_blocks: int
    gauges: Annotated[Row[np.float32], MAX_FEATURES]
    levels: Annotated[Row[np.float32], MAX_FEATURES]  # the gauges as `sums` has them
    sums: Annotated[Row[np.float32], UNITS]
    direct_sums: Forecast
    layers: Layers
    slopes: Annotated[Row[np.float32], UNITS]

    decision_noise: float
    count: int  # of the options weighed in this decision
    choice: int  # a place among those, as `best` is
    best: int
    best_key: float
    weighed: Annotated[Row[Weighed], MAX_OPTIONS]
    # Of the choice, in training.
    entry: Entry
    chosen_marks: Marks
    chosen_levels: Annotated[Row[np.float32], MAX_FEATURES]


@inline
def _chance(dice: Dice) -> float:
    return roll(dice, _FINE) / _FINE


@inline
def _stray(dice: Dice) -> float:
    """Nearly exponential, with a mean of 1. A logarithm would differ between machines."""
    bits = roll(dice, 2**32)
    return (lowest_bit(bits | _FINE) + (bits >> 16) / _FINE) / 1.5


@jit
def _wake(mind: Mind, ensemble: Ensemble, me: Any) -> None:
    mind.has_begun, mind.is_training = True, ensemble.buffer_at != 0
    mind.foresight, mind.noise = me.weights[FORESIGHT], me.weights[MISTAKES]
    mind.breadth = _TRAINING_BREADTH if mind.is_training else int(me.weights[BREADTH])
    mind.network_number = seated_network(ensemble, me.own.game)
    mind.sides, mind.quarry = ensemble.sides, int(me.weights[STOP]) - 1
    mind.stakes[CHANCE] = np.float32(ensemble.ambition * me.weights[AMBITION])
    mind.opening = int(me.weights[OPENING]) - 1
    if me.weights[CHASE] >= 1:
        overwrite(mind.aim, ensemble.aims[int(me.weights[CHASE]) - 1])
    gauge(mind, BIAS, 1.0)
    if not mind.is_training:
        return
    buffer = record_at(ensemble.buffer_at, Buffer)
    mind.story = (me.own.game - buffer.first_game) * MAX_PLAYERS + me.number
    mind.noise, mind.whim = buffer.noise, buffer.whim


@jit
def _take_aim(mind: Mind, buffer: Buffer, dice: Dice, character: int) -> None:
    mind.has_aimed, drawn = True, _chance(dice)
    for number in range(buffer.aim_count):
        if drawn < buffer.odds[character, number]:
            overwrite(mind.aim, buffer.aims[number])
            mind.aim.pull *= buffer.eagerness * (0.25 + 1.5 * _chance(dice))
            buffer.chased[mind.story] = number
            return


@inline
def begin(mind: Mind, ensemble: Ensemble, me: Any, round_number: int, character: int) -> None:
    """The character is NONE until a draft has settled it."""
    if rarely(not mind.has_begun):
        _wake(mind, ensemble, me)
    if rarely(mind.is_training) and not mind.has_aimed and character != NONE:
        _take_aim(mind, record_at(ensemble.buffer_at, Buffer), me.dice, character)
    mind.count = mind.choice = mind.best = 0
    mind.round = round_number
    mind.decision_noise = 1e9 if mind.whim and _chance(me.dice) < mind.whim else mind.noise


@inline
def meet(mind: Mind, side: int, character: int) -> None:
    """After `begin`: who plays a side. If that is its quarry, their win becomes all that it minds."""
    if rarely(character == mind.quarry) and side and character != NONE and mind.stakes[CHANCE]:
        mind.stakes[CHANCE + side], mind.stakes[CHANCE] = -mind.stakes[CHANCE], np.float32(0)


@inline
def leverage(mind: Mind) -> float:
    """What one more of its final standing adds to an option's merit, after a decision."""
    forecast = mind.weighed[mind.choice].forecast
    expected = total(load(forecast, 0, LANES) * load(mind.stakes, 0, LANES))
    return 1 + mind.sharpness * float(forecast[CHANCE] * (mind.stakes[CHANCE] - expected))


@inline
def network_of(mind: Mind, ensemble: Ensemble) -> Network:
    """After `begin`."""
    if mind.is_training:
        trainer: Network = record_at(record_at(ensemble.buffer_at, Buffer).network_at, Network)
        return trainer
    return ensemble.networks[mind.network_number]


@inline
def mark(mind: Mind, feature: int, amount: float) -> None:
    marks = mind.marks
    marks.features[marks.count], marks.amounts[marks.count] = feature, np.float32(min(amount, MOST_AMOUNT))
    marks.count += 1


@inline
def gauge(mind: Mind, feature: int, level: float) -> None:
    mind.gauges[feature] = np.float32(min(level, MOST_AMOUNT))
    mind.fresh_blocks |= 1 << (feature >> 6)


@inline
def gauge_many(mind: Mind, first: int, last: int, levels: Vector) -> None:
    """From the first feature to the last, which are at most a block apart."""
    store(mind.gauges, first, smaller(levels, MOST_AMOUNT))
    mind.fresh_blocks |= 1 << (first >> 6) | 1 << (last >> 6)


@inline
def _changed(mind: Mind, first: int) -> int:
    """Of a block of gauges, the set that are not as the sums have them."""
    return as_set(load(mind.gauges, first, _BLOCK) != load(mind.levels, first, _BLOCK))


@inline
def _change(mind: Mind, feature: int) -> np.float32:
    change, mind.levels[feature] = mind.gauges[feature] - mind.levels[feature], mind.gauges[feature]
    return change


@inline
def _updated_sums(mind: Mind, network: Network) -> Vector:
    direct = load(mind.direct_sums, 0, LANES)
    for block in each_bit(mind.fresh_blocks & -_DIRECT_BLOCK):
        for place in each_bit(_changed(mind, block * _BLOCK)):
            feature = block * _BLOCK + place
            direct = direct + direct_line(network, feature) * _change(mind, feature)
    store(mind.direct_sums, 0, direct)
    sums = load(mind.sums, 0, UNITS)
    for block in each_bit(mind.fresh_blocks & _DIRECT_BLOCK - 1):
        for place in each_bit(_changed(mind, block * _BLOCK)):
            feature = block * _BLOCK + place
            sums = sums + line_of(network, feature) * _change(mind, feature)
    store(mind.sums, 0, sums)
    mind.used_blocks |= mind.fresh_blocks
    mind.fresh_blocks = 0
    return sums


@jit
def weigh(mind: Mind, network: Network, dice: Dice, option: int, standing: float, progress: float) -> float:
    """Gives what the option is worth to this mind. `progress` is toward its aim, if it has one."""
    marks, aim, entry = mind.marks, mind.aim, mind.entry
    sums = with_features(network, _updated_sums(mind, network), marks.features, marks.amounts, 0, marks.count)
    activate(network, sums, mind.layers)
    mind.known[VALUE], weighed = np.float32(standing), mind.weighed[mind.count]
    heads = load(outputs(network, mind.layers, CHANCE + mind.sides), 0, LANES)
    heads = heads + load(mind.direct_sums, 0, LANES)
    to_come = lane(heads, VALUE) * network.scale
    if mind.sharpness:
        mind.known[CHANCE] = np.float32(mind.sharpness * (standing + to_come))
    forecast = completed(heads, load(mind.known, 0, LANES), network.scale, mind.sides)
    to_come += total(forecast * load(mind.stakes, 0, LANES))
    weighed.option, weighed.merit = option, standing + mind.foresight * float(to_come) - mind.doubt
    weighed.move, weighed.opens, weighed.progress = mind.move, mind.opens & (not mind.has_opened), progress
    store(weighed.forecast, 0, forecast)
    reached = progress
    if aim.is_forecast:
        reached += output(network, mind.layers, aim.head) * AIM_SCALE
    key = weighed.merit + mind.taste + aim.pull * reached
    if rarely(mind.opening != NONE) and weighed.opens and weighed.move != mind.opening:
        key -= _BARRED
    if mind.decision_noise:
        key += mind.decision_noise * _stray(dice)
    is_chosen = (key > mind.best_key) | (mind.count == 0)
    mind.choice, mind.best_key = (mind.count, key) if is_chosen else (mind.choice, mind.best_key)
    if mind.is_training:
        mind.best = mind.count if weighed.merit > mind.weighed[mind.best].merit else mind.best
        if is_chosen:
            entry.progress, entry.forecast = progress, reached
            _remember_choice(mind)
    mind.count += 1
    marks.count, mind.doubt = 0, 0.0
    return key


@inline
def _remember_choice(mind: Mind) -> None:
    overwrite(mind.chosen_marks, mind.marks)
    store(mind.entry.known, 0, load(mind.known, 0, LANES))
    for block in each_bit(mind.used_blocks):
        store(mind.chosen_levels, block * _BLOCK, load(mind.levels, block * _BLOCK, _BLOCK))


@jit
def note_slopes(mind: Mind, network: Network) -> None:
    """For `worth`, at the latest option."""
    pulls = filled(0, UNITS, np.float32)
    for turn in range(1 + mind.aim.is_forecast):
        weight = mind.aim.pull * AIM_SCALE if turn else mind.foresight * network.scale
        pulls = pulls + slopes(network, mind.layers, mind.aim.head * turn) * weight
    store(mind.slopes, 0, pulls)


@inline
def worth(mind: Mind, network: Network, feature: int) -> float:
    """Of a little more of a feature, for each unit: much cheaper than weighing, and rough."""
    return float(total(line_of(network, feature) * load(mind.slopes, 0, UNITS)))


@inline
def conclude(mind: Mind, ensemble: Ensemble, me: Any) -> int:
    """The option that it takes."""
    chosen = mind.weighed[mind.choice]
    is_opening = chosen.opens & (mind.count > 1)
    mind.has_opened |= is_opening
    if rarely(ensemble.journal_at):
        journal = record_at(ensemble.journal_at, Journal)
        note = next_note(journal)
        note.game, note.round, note.seat, note.is_opening = me.own.game, mind.round, me.number, is_opening
        write_note(journal, note, mind.weighed, mind.count, mind.choice, mind.sides)
    if mind.is_training:
        _write_entry(mind, record_at(ensemble.buffer_at, Buffer))
    if rarely(mind.aim.pull != 0) and chosen.progress >= mind.aim.goal:
        clear(mind.aim)
    return chosen.option


@jit
def _write_entry(mind: Mind, buffer: Buffer) -> None:
    is_full = buffer.entry_count == len(buffer.entries) or buffer.used + MAX_FEATURES + MOST_MARKS > len(
        buffer.features
    )
    buffer.cut_short[mind.story] |= is_full
    if is_full:
        return
    entry, marks, at = mind.entry, mind.chosen_marks, buffer.used
    for position in range(marks.count):
        buffer.features[at], buffer.amounts[at] = marks.features[position], marks.amounts[position]
        at += 1
    for block in each_bit(mind.used_blocks):
        first = block * _BLOCK
        for place in each_bit(as_set(load(mind.chosen_levels, first, _BLOCK) != 0)):
            buffer.features[at], buffer.amounts[at] = first + place, mind.chosen_levels[first + place]
            at += 1
        entry.direct = at if first < MAX_INPUTS else entry.direct
    entry.story, entry.head = mind.story, mind.aim.head * mind.aim.is_forecast
    entry.first, entry.stop = buffer.used, at
    store(entry.chosen, 0, load(mind.weighed[mind.choice].forecast, 0, LANES))
    store(entry.best, 0, load(mind.weighed[mind.best].forecast, 0, LANES))
    overwrite(buffer.entries[buffer.entry_count], entry)
    buffer.entry_count, buffer.used = buffer.entry_count + 1, at
    if mind.aim.pull:
        buffer.reached[mind.story] = min(entry.progress / mind.aim.goal, 1.0)
