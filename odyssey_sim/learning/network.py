"""The value network: sparse features, two hidden layers, and heads for the forecast and the aims.

Its floats are never reordered or fused, so it gives the same bits on every processor.
"""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.records import Int16, Record, Row
from odyssey_sim.compiler.vectors import Vector, filled, larger, load, store, total, where

UNITS, SECOND_UNITS = 64, 16
LEAK = 0.125
"""A unit's slope below zero. Without one, half of them die in training."""
MAX_FEATURES, MAX_HEADS = 1600, 96
MAX_INPUTS = 1408
"""Of the hidden units, which are too few to spend on rivals. Later features go straight to the heads."""
DIRECT_HEADS = 8
BIAS = 0
"""The feature that is always 1."""
AIM_SCALE = 4.0
"""The steps of an aim's progress in one unit of its head."""

# All weights lie in one row, in lines of UNITS, so that training treats them alike.
HEAD_WIDTH = 2 * UNITS  # weights on both layers, then a bias
HEAD_BIAS = UNITS + SECOND_UNITS
SECOND_BIAS_AT = UNITS * SECOND_UNITS
HEADS_AT = SECOND_BIAS_AT + UNITS
FEATURES_AT = HEADS_AT + MAX_HEADS * HEAD_WIDTH
WEIGHT_COUNT = FEATURES_AT + MAX_FEATURES * UNITS


class Network(Record):
    scale: float  # the score in one unit of its head
    weights: Annotated[Row[np.float32], WEIGHT_COUNT]


class Layers(Record):
    """The hidden units, for the latest position."""

    first: Annotated[Row[np.float32], UNITS]
    second: Annotated[Row[np.float32], SECOND_UNITS]
    through_second: Annotated[Row[np.float32], UNITS]  # room for `slopes`
    outputs: Annotated[Row[np.float32], SECOND_UNITS]  # room for `outputs`


@inline
def line_of(network: Network, feature: int) -> Vector:
    return load(network.weights, FEATURES_AT + int(feature) * UNITS, UNITS)


@inline
def direct_line(network: Network, feature: int) -> Vector:
    return load(network.weights, FEATURES_AT + int(feature) * UNITS, DIRECT_HEADS)


@inline
def with_features(
    network: Network, sums: Vector, features: Row[Int16], amounts: Row[np.float32], first: int, stop: int
) -> Vector:
    """The first layer's sums, once a stretch of a list of features is added."""
    for position in range(first, stop):
        sums = sums + line_of(network, features[position]) * amounts[position]
    return sums


@inline
def _onward(network: Network, unit: int) -> Vector:
    return load(network.weights, unit * SECOND_UNITS, SECOND_UNITS)


@inline
def activate(network: Network, sums: Vector, layers: Layers) -> None:
    store(layers.first, 0, larger(sums, sums * LEAK))
    a = load(network.weights, SECOND_BIAS_AT, SECOND_UNITS)
    b = c = d = filled(0, SECOND_UNITS, np.float32)
    for unit in range(0, UNITS, 4):  # four sums, so that each addition need not wait for the one before
        a = a + _onward(network, unit) * layers.first[unit]
        b = b + _onward(network, unit + 1) * layers.first[unit + 1]
        c = c + _onward(network, unit + 2) * layers.first[unit + 2]
        d = d + _onward(network, unit + 3) * layers.first[unit + 3]
    second = a + b + (c + d)
    store(layers.second, 0, larger(second, second * LEAK))


@inline
def output(network: Network, layers: Layers, head: int) -> float:
    at = HEADS_AT + head * HEAD_WIDTH
    direct = total(load(network.weights, at, UNITS) * load(layers.first, 0, UNITS))
    deep = total(load(network.weights, at + UNITS, SECOND_UNITS) * load(layers.second, 0, SECOND_UNITS))
    return float(direct + deep + network.weights[at + HEAD_BIAS])


@inline
def outputs(network: Network, layers: Layers, count: int) -> Row[np.float32]:
    """Of the first so many heads."""
    for head in range(count):
        layers.outputs[head] = np.float32(output(network, layers, head))
    return layers.outputs


@inline
def leaked(units: Vector, pulls: Vector) -> Vector:
    """From slopes after a layer's activation to slopes before it."""
    return where(units > 0, pulls, pulls * LEAK)


@inline
def slopes(network: Network, layers: Layers, head: int) -> Vector:
    """How a head's output changes with each of the first layer's sums."""
    at = HEADS_AT + head * HEAD_WIDTH
    deep = leaked(load(layers.second, 0, SECOND_UNITS), load(network.weights, at + UNITS, SECOND_UNITS))
    for unit in range(UNITS):
        layers.through_second[unit] = total(_onward(network, unit) * deep)
    both = load(network.weights, at, UNITS) + load(layers.through_second, 0, UNITS)
    return leaked(load(layers.first, 0, UNITS), both)
