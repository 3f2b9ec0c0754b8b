"""Vectors give what arithmetic says, compiled and as plain Python."""

from typing import Annotated

import numpy as np
import pytest

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import hundredth
from odyssey_sim.compiler.records import Record, Row, new
from odyssey_sim.compiler.vectors import (
    as_integers,
    as_reals,
    as_set,
    convert,
    filled,
    lane,
    larger,
    largest,
    load,
    members,
    positions,
    smaller,
    store,
    total,
    where,
)
from odyssey_sim.engine.dice import Dice, roll, roll_many, start_stream

both_ways = pytest.mark.parametrize("build", [jit, lambda function: function], ids=["compiled", "plain"])

A, B = [7, -3, 0, 12], [2, 5, 0, -1]


def integer_results(a_row, b_row, out):
    a, b = load(a_row, 0, 4), load(b_row, 0, 4)
    store(out, 0, a + b * 2 - 1)
    store(out, 4, (a & 6 | b << 4) ^ 1)
    store(out, 8, ~a >> 1)
    store(out, 12, larger(a, 0) // 5)
    store(out, 16, smaller(a, b))
    store(out, 20, where((a > b) & ~(b == -1), positions(4, np.int32), 9))
    store(out, 24, convert(members(0b10110, 4), np.int32))
    return as_set(a >= b), as_set(a != b), total(a), lane(b, 3), largest(b)


@both_ways
def test_integer_lanes(build):
    out = np.zeros(28, np.int64)
    scalars = build(integer_results)(np.array(A, np.int32), np.array(B, np.int32), out)
    assert out.reshape(7, 4).tolist() == [
        [10, 6, -1, 9],
        [39, 85, 1, -11],
        [-4, 1, -1, -7],
        [1, 0, 0, 2],
        [2, -3, 0, -1],
        [0, 9, 9, 9],
        [0, 1, 1, 0],
    ]
    assert scalars == (0b1101, 0b1011, 16, -1, 5)


def conversions(narrow, wide, reals, out):
    store(out, 0, convert(load(narrow, 0, 2), np.int64))
    store(out, 2, convert(load(reals, 0, 2), np.int32))
    store(out, 4, as_integers(as_reals(load(wide, 0, 2)) / 2))
    store(out, 6, convert(load(narrow, 0, 2), np.uint8) >> 1)


@both_ways
def test_conversions(build):
    out = np.zeros(8, np.int64)
    build(conversions)(np.array([-2, 127], np.int8), np.array([2**52 - 1, 5]), np.array([-2.9, 2.9]), out)
    assert out.tolist() == [-2, 127, -2, 2, 2**51 - 1, 2, 127, 63]


def hundredths(numbers):
    for place in range(len(numbers)):
        numbers[place] = hundredth(numbers[place] * 128)


def test_a_hundredth_is_exact_on_both_sides_of_every_size_of_multiple():
    multiples = np.geomspace(1, 2**50 // 100 - 1, 5000).astype(np.int64) * 100
    numbers = (multiples[:, np.newaxis] + [-100, -1, 0, 99]).ravel()
    scalars = numbers.copy()
    jit(hundredths)(scalars)
    assert np.array_equal(scalars, numbers * 128 // 100)


class Purse(Record):
    coins: Annotated[Row[int], 6]
    after: int


def fill_from(purse, start):
    store(purse.coins, start, load(purse.coins, 0, 4) + 1)


def fourth_from(row, start):
    return lane(load(row, start, 4), 3)


@both_ways
@pytest.mark.parametrize("start", [-1, 3, 2**40])
def test_a_vector_stays_within_its_row(build, start):
    purse = new(Purse)
    build(fill_from)(purse, 2)
    with pytest.raises(IndexError):
        build(fill_from)(purse, start)
    assert (list(purse.coins), purse.after) == ([0, 0, 1, 1, 1, 1], 0)


@both_ways
@pytest.mark.parametrize("length", [0, 2, 3])
def test_an_array_shorter_than_the_vector_is_refused(build, length):
    with pytest.raises(IndexError):
        build(fourth_from)(np.zeros(length), 0)


def float_layer(weights, inputs, outputs):
    """A network's layer with ReLU, and the sum of its outputs."""
    summed = filled(0, 16, np.float32)
    for first in range(0, len(outputs), 16):
        units = filled(0, 16, np.float32)
        for number in range(len(inputs)):
            units += load(weights[number], first, 16) * inputs[number]
        store(outputs, first, larger(units, 0))
        summed += larger(units, 0)
    return total(summed)


def integer_products(weights, inputs, outputs):
    for unit in range(len(outputs)):
        sums = filled(0, 16, np.int32)
        for first in range(0, len(inputs), 16):
            sums += convert(load(weights[unit], first, 16), np.int32) * convert(
                load(inputs, first, 16), np.int32
            )
        outputs[unit] = total(sums)


def test_a_float32_matrix_times_a_vector_is_the_same_to_the_bit_compiled_or_not():
    random = np.random.default_rng(0)
    weights, inputs = random.normal(size=(40, 64)).astype("f4"), random.normal(size=40).astype("f4")
    fast, plain = np.zeros(64, "f4"), np.zeros(64, "f4")
    assert jit(float_layer)(weights, inputs, fast) == float_layer(weights, inputs, plain)
    assert np.array_equal(fast, plain)
    np.testing.assert_allclose(fast, np.maximum(inputs @ weights, 0), atol=1e-4)


def test_an_integer_matrix_times_a_vector_is_exact():
    random = np.random.default_rng(0)
    weights, inputs = random.integers(-2000, 2000, (5, 64), "i2"), random.integers(-2000, 2000, 64, "i2")
    outputs = np.zeros(5, np.int32)
    jit(integer_products)(weights, inputs, outputs)
    assert np.array_equal(outputs, weights.astype(int) @ inputs)


@pytest.mark.parametrize("count", [0, 1, 7, 8])
def test_many_rolls_at_once_are_the_rolls_one_by_one(count):
    one, many, faces = new(Dice), new(Dice), np.zeros(8, np.int32)
    with np.errstate(over="ignore"):
        for dice in (one, many):
            start_stream(dice, 5, 6, 7, 1)
        roll_many(many, 1000, faces, count)
        assert faces[:count].tolist() == [roll(one, 1000) for _ in range(count)]
    assert many.position == one.position
