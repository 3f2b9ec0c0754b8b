"""The engine's records as bots see them: with their tables in the rules, and room to think in the seat."""

from functools import reduce
from operator import add
from typing import Annotated

import numpy as np

from odyssey_sim.compiler.records import Grid, Record, Row, new
from odyssey_sim.games.frequent_flyer.engine import rules, state
from odyssey_sim.games.frequent_flyer.engine.pack import fill
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.limits import MAX_CITIES, MAX_PLAYERS, MAX_SPACES
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, COACH


class Rules(rules.Rules):
    # Exact mean turns, cards aside.
    turns_to_cover: Annotated[Grid[float], len(CABINS), MAX_SPACES + 1]  # by cabin and spaces
    flight_turns: Annotated[Grid[float], MAX_CITIES, MAX_CITIES]  # in coach


class Memory(state.Memory):
    summed_cities: int  # the set over which `summed_turns` runs
    summed_turns: Annotated[Row[float], MAX_CITIES]


class Scratch(Record):
    """Room to think in: it holds nothing from one decision to the next."""

    city_costs: Annotated[Row[float], MAX_CITIES]


class Seat(state.Seat):
    memory: Memory
    scratch: Scratch


class State(state.State):
    seats: Annotated[Row[Seat], MAX_PLAYERS]


def pack(given: schema.Rules) -> Rules:
    fill(packed := new(Rules), given)
    turns = np.asarray(packed.turns_to_cover)
    turns[:] = [_mean_turns(given.die_sides, speed) for speed in packed.speed]
    np.asarray(packed.flight_turns)[:] = turns[COACH, np.asarray(packed.flights)["spaces"]]
    return packed


def _mean_turns(sides: int, speed: int) -> list[float]:
    """By the spaces to go: one roll, then the mean over what that roll leaves."""
    turns = [0.0]
    for spaces in range(1, MAX_SPACES + 1):
        later = [turns[left] for left in range(spaces - speed, 0, -speed)[:sides]]
        turns.append(1 + reduce(add, later, 0.0) / sides)  # sum() rounds differently from Python 3.12 on
    return turns
