"""Effects as compiled code reads them, and what a game in progress remembers of them.

A "set" holds each member as a bit. Effects are numbered in the order written.
"""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row
from odyssey_sim.effects.vocabulary import MAX_EFFECTS, MAX_TESTS
from odyssey_sim.engine.sitting import MAX_PLAYERS

MAX_TRIGGERS, MAX_OWNER_KINDS, MAX_OWNERS, MAX_PLACES = 16, 4, 128, 64

# In the order of the words in notation.py.
BY_OWNER, BY_RIVAL, BY_ANYONE = range(3)
TO_OWNER, TO_ACTOR, TO_EVERYONE, TO_RIVALS, TO_LEADER, TO_LAST = range(6)
FROM_LEADER, FROM_ACTOR, FROM_RIVALS = range(3)
UNLIMITED, ONCE_PER_TURN, ONCE_PER_ROUND, ONCE_PER_GAME = range(4)
FOR_TURN, FOR_ROUND, FOR_GAME, UNTIL_USED = range(4)

PURSES = ("score", "points")
MOST_PAID = (100_000, 10_000_000)
"""By purse: effects move no more for one player in one game, which keeps the statistics within 64 bits."""


class Test(Record):
    kind: Int8
    of_owner: Int8
    negated: Int8
    reading: Int16
    low: int  # of a MEMBER: the set
    high: int


class Rule(Record):
    """One effect."""

    trigger: int
    by: int
    is_tables: bool  # one limit for all, and a timed one that pays others fires once
    cities: int  # the set in which it can fire
    forbidden: int  # the set of tags that its move must not have
    action: int
    amount: int
    target: int
    per: int  # a reading
    per_size: int  # 0 without one
    purse: int  # or NONE
    to: int
    payer: int
    limit: int
    span: int  # or NONE
    # Of a price or a block: the moves that it reaches, as `cities` and `forbidden`.
    aim_cities: int
    aim_forbidden: int
    test_count: int
    tests: Annotated[Row[Test], MAX_TESTS]


class Book(Record):
    """A game's effects. But for `count` and `rules`, each field is a set of them."""

    count: int
    standing: int  # prices and blocks that apply to the move that is their trigger
    everyones: int
    by_own_act: int
    by_rivals_act: int
    held_while_drawn: int
    held_for_round: int
    # By seat, in an audit: those that never reach it, and of them those that it does not even own.
    withheld: Annotated[Row[int], MAX_PLAYERS]
    disowned: Annotated[Row[int], MAX_PLAYERS]
    by_trigger: Annotated[Row[int], MAX_TRIGGERS]  # the standing ones aside
    by_city: Annotated[Row[int], MAX_PLACES]  # those that can fire there
    by_limit: Annotated[Row[int], ONCE_PER_GAME + 1]
    by_span: Annotated[Row[int], UNTIL_USED + 1]
    owned: Annotated[Grid[int], MAX_OWNER_KINDS, MAX_OWNERS]
    rules: Annotated[Row[Rule], MAX_EFFECTS]


class Ledger(Record):
    # By effect, a set of seats.
    owners: Annotated[Row[Int8], MAX_EFFECTS]
    spent: Annotated[Row[Int8], MAX_EFFECTS]  # whose copy has reached its limit
    # By seat, a set of effects.
    in_force: Annotated[Row[int], MAX_PLAYERS]
    live: Annotated[Row[int], MAX_PLAYERS]  # no other can be set off by its act, so most moves look at none
    # What is about to happen. Only a flight's two landings can bring an effect up twice.
    due_count: int
    due_effects: Annotated[Row[Int8], 2 * MAX_EFFECTS]
    due_pairs: Annotated[Row[int], 2 * MAX_EFFECTS]  # sets of 8 * actor + owner
    paid: Annotated[Grid[Int32], len(PURSES), MAX_PLAYERS]
    fired: Annotated[Grid[Int32], MAX_EFFECTS, MAX_PLAYERS]  # so far, by recipient
