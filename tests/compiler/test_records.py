"""Sets of bits, and records that extend others, compiled and as plain Python."""

from typing import Annotated

import numpy as np
import pytest

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import clear, each_bit
from odyssey_sim.compiler.records import Record, Row, copy_namesakes, field_names, new

both_ways = pytest.mark.parametrize("build", [jit, lambda function: function], ids=["compiled", "plain"])


def list_members(mask, out):
    count = 0
    for member in each_bit(mask):
        out[count] = member
        count += 1
    return count


@both_ways
@pytest.mark.parametrize(
    ("mask", "members"), [(0, []), (0b100101, [0, 2, 5]), (-(2**63) + 2, [1, 63]), (-1, list(range(64)))]
)
def test_a_set_gives_its_members_smallest_first(build, mask, members):
    out = np.zeros(64, np.int64)
    assert out[: build(list_members)(mask, out)].tolist() == members


class Notes(Record):
    first: int


class Seat(Record):
    notes: Notes
    number: int


class LongerNotes(Notes):
    more: Annotated[Row[int], 3]


class RoomySeat(Seat):
    notes: LongerNotes
    room: int


def start_game(seat):
    clear(seat.notes)
    seat.number = 4


@both_ways
def test_code_for_a_record_takes_one_that_extends_it(build):
    seat = new(RoomySeat)
    seat.notes.first, seat.notes.more, seat.room = 1, [2, 3, 4], 5
    build(start_game)(seat)
    assert field_names(RoomySeat) == ("notes", "number", "room")
    assert (seat.notes.first, list(seat.notes.more), seat.number, seat.room) == (0, [0, 0, 0], 4, 5)


def test_namesakes_reach_inherited_fields_and_leave_rows_alone():
    notes = new(LongerNotes)
    copy_namesakes(notes, type("Given", (), {"first": 7, "more": 8}))
    assert (notes.first, list(notes.more)) == (7, [0, 0, 0])


def raise_through(rules, other):
    before = rules.first
    other.first = before + 1
    return rules.first - before


def test_an_argument_named_rules_may_be_the_same_record_as_another():
    raise_through.__module__ = "odyssey_sim.example"  # the package's own functions get the most hints
    notes = new(Notes)
    assert jit(raise_through)(notes, notes) == 1
