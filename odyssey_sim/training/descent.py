"""From buffers to better weights: temporal-difference targets, back-propagation and Adam."""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.entries import kernel
from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import clear, prefetch, record_address
from odyssey_sim.compiler.records import Int8, Int32, Record, Row, dtype_of, offset_of, record_at
from odyssey_sim.compiler.vectors import Vector, filled, larger, load, positions, roots, smaller, store, where
from odyssey_sim.engine.dice import Dice, roll, shuffle
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.learning.buffer import MAX_ENTRIES, STORIES, Buffer, Entry
from odyssey_sim.learning.forecast import CHANCE, LANES, Forecast, completed
from odyssey_sim.learning.network import (
    AIM_SCALE,
    FEATURES_AT,
    HEAD_BIAS,
    HEAD_WIDTH,
    HEADS_AT,
    SECOND_BIAS_AT,
    SECOND_UNITS,
    UNITS,
    WEIGHT_COUNT,
    Layers,
    Network,
    activate,
    direct_line,
    leaked,
    output,
    outputs,
    with_features,
)

BUFFERS = 4
"""In one iteration."""
_LINES = WEIGHT_COUNT // UNITS
_MOMENTUM, _MEMORY = 0.9, 0.998  # Adam's two decays
_MOST_ERROR = 2.0  # in units of a head: a rare windfall moves the weights no further than this would
_CREDIT = 0.65  # lambda: the share of a later surprise that the step before it is credited with
_BATCH = 256
_LANES = 16
_LINE, _ENTRY_BYTES = 64, dtype_of(Entry).itemsize  # of the processor's cache, in bytes
_AMOUNTS_AT, _FEATURES_AT = offset_of(Buffer, "amounts"), offset_of(Buffer, "features")


class Story(Record):
    """What follows an entry, as the targets are worked out from the end of a game backward."""

    is_begun: bool
    is_chasing: bool
    progress: float
    outcome: Forecast
    gifts: Forecast  # what the others' exploring has done to the chances, since its next entry


class Descent(Record):
    """All that a network's training carries from one iteration to the next."""

    network: Network
    momentum: Annotated[Row[np.float32], WEIGHT_COUNT]
    variance: Annotated[Row[np.float32], WEIGHT_COUNT]
    momentum_left: float  # the share of its starting zero that each average still holds
    variance_left: float
    dice: Dice


class Work(Record):
    """One iteration's settings, and room."""

    rate: float
    epochs: int
    emphasis: Forecast
    direct_emphasis: Forecast
    aim_emphasis: float
    errors: Forecast
    buffers: Annotated[Row[int], BUFFERS]  # addresses
    stories: Annotated[Row[Story], STORIES]
    order: Annotated[Row[Int32], BUFFERS * MAX_ENTRIES]
    layers: Layers
    backward: Annotated[Row[np.float32], UNITS * SECOND_UNITS]  # the second layer, transposed
    pulls: Annotated[Row[np.float32], UNITS + SECOND_UNITS]  # from the heads on both layers
    touched: Annotated[Row[Int8], _LINES]
    gradient: Annotated[Row[np.float32], WEIGHT_COUNT]


@kernel
def scatter(descent: Descent, first: int, stop: int, thousandths: int) -> None:
    """Starting weights, even between plus and minus so many thousandths."""
    for place in range(first, stop):
        descent.network.weights[place] = np.float32((roll(descent.dice, 2001) - 1000) * thousandths * 1e-6)


@kernel
def learn(descent: Descent, work: Work) -> None:
    count = 0
    for number in range(BUFFERS):
        buffer = record_at(work.buffers[number], Buffer)
        _set_targets(buffer, work)
        for entry in range(buffer.entry_count):
            work.order[count] = number * MAX_ENTRIES + entry
            count += 1
    _transpose(descent.network, work)
    for _ in range(work.epochs):
        shuffle(descent.dice, work.order, count)
        for place in range(count):
            _fetch_ahead(work, min(place + 1, count - 1), min(place + 2, count - 1))
            _add_gradient(descent.network, work, _buffer_at(work, place), _entry_at(work, place))
            if (count - 1 - place) % _BATCH == 0 and (2 * place >= _BATCH or place == count - 1):
                _step(descent, work)
                _transpose(descent.network, work)


@inline
def _buffer_at(work: Work, place: int) -> Buffer:
    buffer: Buffer = record_at(work.buffers[work.order[place] // MAX_ENTRIES], Buffer)
    return buffer


@inline
def _entry_at(work: Work, place: int) -> Entry:
    return _buffer_at(work, place).entries[work.order[place] % MAX_ENTRIES]


@inline
def _fetch_ahead(work: Work, next_place: int, later_place: int) -> None:
    """Shuffled entries lie far apart in memory."""
    for at in range(0, _ENTRY_BYTES + _LINE, _LINE):
        prefetch(record_address(_entry_at(work, later_place)) + at)
    buffer, entry = _buffer_at(work, next_place), _entry_at(work, next_place)
    for at in range(entry.first, entry.stop + _LINE // 4, _LINE // 4):
        prefetch(record_address(buffer) + _AMOUNTS_AT + 4 * at)
        prefetch(record_address(buffer) + _FEATURES_AT + 2 * at)


@jit
def _set_targets(buffer: Buffer, work: Work) -> None:
    """Each step is credited with its best option, not the one taken, so exploring costs the targets nothing.

    A story whose end is unknown ends in its own last estimate.
    """
    for number in range(buffer.game_count * MAX_PLAYERS):
        clear(work.stories[number])
    for number in range(buffer.entry_count - 1, -1, -1):
        entry = buffer.entries[number]
        story = work.stories[entry.story]
        chosen, outcome = load(entry.chosen, 0, LANES), load(story.outcome, 0, LANES)
        if not story.is_begun:
            ending, is_whole = (
                load(buffer.endings, entry.story * LANES, LANES),
                not buffer.cut_short[entry.story],
            )
            outcome = where(ending == ending, ending, chosen) if is_whole else chosen
            is_known = is_whole and not np.isnan(buffer.endings[entry.story * LANES])
            story.is_begun, story.is_chasing, story.progress = (
                True,
                is_known and entry.head != 0,
                entry.progress,
            )
        if entry.head and not story.is_chasing:
            story.is_chasing, story.progress = True, entry.forecast
        outcome = outcome - load(story.gifts, 0, LANES)
        store(story.gifts, 0, filled(0, LANES, np.float32))
        if buffer.sides == buffer.players:
            _note_gifts(buffer, work, entry)
        store(entry.target, 0, outcome)
        store(story.outcome, 0, load(entry.best, 0, LANES) + (outcome - chosen) * _CREDIT)
        entry.aim_target = story.progress - entry.progress
        story.progress = entry.forecast + _CREDIT * (story.progress - entry.forecast)


@inline
def _note_gifts(buffer: Buffer, work: Work, entry: Entry) -> None:
    """Otherwise it would learn to play against rivals who make mistakes on purpose."""
    seat = entry.story % MAX_PLAYERS
    for turn in range(1, buffer.players):
        gifts = work.stories[entry.story - seat + (seat + turn) % buffer.players].gifts
        for side in range(buffer.players):
            lane = CHANCE + (side + turn) % buffer.players
            gifts[CHANCE + side] += entry.chosen[lane] - entry.best[lane]


@jit
def _add_gradient(network: Network, work: Work, buffer: Buffer, entry: Entry) -> None:
    nothing, count = filled(0, UNITS, np.float32), CHANCE + buffer.sides
    sums = with_features(network, nothing, buffer.features, buffer.amounts, entry.first, entry.direct)
    activate(network, sums, work.layers)
    heads = load(outputs(network, work.layers, count), 0, LANES)
    for position in range(entry.direct, entry.stop):
        heads = heads + direct_line(network, buffer.features[position]) * buffer.amounts[position]
    errors = completed(heads, load(entry.known, 0, LANES), network.scale, buffer.sides) - load(
        entry.target, 0, LANES
    )
    errors = where(positions(LANES, Int32) < CHANCE, errors * (1 / network.scale), errors)
    errors = larger(smaller(errors, _MOST_ERROR), -_MOST_ERROR)
    store(work.errors, 0, errors * load(work.emphasis, 0, LANES))
    store(work.pulls, 0, nothing)
    store(work.pulls, UNITS, filled(0, SECOND_UNITS, np.float32))
    for head in range(count):
        if work.errors[head]:
            _back_from_head(network, work, head, float(work.errors[head]))
    if entry.head:
        error = output(network, work.layers, entry.head) - entry.aim_target / AIM_SCALE
        _back_from_head(
            network, work, entry.head, work.aim_emphasis * max(-_MOST_ERROR, min(error, _MOST_ERROR))
        )
    pulls = _back_from_second(work)
    errors = errors * load(work.direct_emphasis, 0, LANES)
    for position in range(entry.direct, entry.stop):
        at = FEATURES_AT + buffer.features[position] * UNITS
        store(work.gradient, at, load(work.gradient, at, LANES) + errors * buffer.amounts[position])
        work.touched[at // UNITS] = 1
    for position in range(entry.first, entry.direct):
        at = FEATURES_AT + buffer.features[position] * UNITS
        store(work.gradient, at, load(work.gradient, at, UNITS) + pulls * buffer.amounts[position])
        work.touched[at // UNITS] = 1


@inline
def _back_from_head(network: Network, work: Work, head: int, error: float) -> None:
    """Adds the head's gradient, and its pulls on both layers."""
    layers, gradient, pulls, at = work.layers, work.gradient, work.pulls, HEADS_AT + head * HEAD_WIDTH
    store(gradient, at, load(gradient, at, UNITS) + load(layers.first, 0, UNITS) * error)
    store(pulls, 0, load(pulls, 0, UNITS) + load(network.weights, at, UNITS) * error)
    second, onward = load(layers.second, 0, SECOND_UNITS), load(network.weights, at + UNITS, SECOND_UNITS)
    store(gradient, at + UNITS, load(gradient, at + UNITS, SECOND_UNITS) + second * error)
    store(pulls, UNITS, load(pulls, UNITS, SECOND_UNITS) + onward * error)
    gradient[at + HEAD_BIAS] += np.float32(error)
    work.touched[at // UNITS] = work.touched[at // UNITS + 1] = 1


@inline
def _back_from_second(work: Work) -> Vector:
    """Adds the second layer's gradient, and gives that of the first layer's sums."""
    layers, gradient = work.layers, work.gradient
    deep = leaked(load(layers.second, 0, SECOND_UNITS), load(work.pulls, UNITS, SECOND_UNITS))
    store(work.pulls, UNITS, deep)
    store(gradient, SECOND_BIAS_AT, load(gradient, SECOND_BIAS_AT, SECOND_UNITS) + deep)
    for unit in range(UNITS):
        at = unit * SECOND_UNITS
        store(gradient, at, load(gradient, at, SECOND_UNITS) + deep * layers.first[unit])
    pulls = load(work.pulls, 0, UNITS)
    for unit in range(SECOND_UNITS):
        pulls = pulls + load(work.backward, unit * UNITS, UNITS) * work.pulls[UNITS + unit]
    return leaked(load(layers.first, 0, UNITS), pulls)


@jit
def _transpose(network: Network, work: Work) -> None:
    for first in range(UNITS):
        for second in range(SECOND_UNITS):
            work.backward[second * UNITS + first] = network.weights[first * SECOND_UNITS + second]


@jit
def _step(descent: Descent, work: Work) -> None:
    """Adam, on the lines that the batch touched."""
    descent.momentum_left = max(descent.momentum_left * _MOMENTUM, 1e-30)
    descent.variance_left = max(descent.variance_left * _MEMORY, 1e-30)
    rate, lost = work.rate / (1 - descent.momentum_left), 1 / (1 - descent.variance_left)
    for line in range(_LINES):
        if work.touched[line] or line < HEADS_AT // UNITS:
            work.touched[line] = 0
            for at in range(line * UNITS, (line + 1) * UNITS, _LANES):
                slope = (
                    load(work.gradient, at, _LANES) * (1 / _BATCH) + 1e-15
                )  # never denormal, which is slow
                momentum = load(descent.momentum, at, _LANES) * _MOMENTUM + slope * (1 - _MOMENTUM)
                variance = load(descent.variance, at, _LANES) * _MEMORY + slope * slope * (1 - _MEMORY)
                change = momentum * rate / (roots(variance * lost) + 1e-6)
                store(descent.network.weights, at, load(descent.network.weights, at, _LANES) - change)
                store(descent.momentum, at, momentum)
                store(descent.variance, at, variance)
                store(work.gradient, at, filled(0, _LANES, np.float32))
