"""What learners note down in a few games of training, and the iteration that they are set."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from odyssey_sim.compiler.records import Grid, Int16, Record, Row
from odyssey_sim.engine.sitting import MAX_CAST, MAX_PLAYERS
from odyssey_sim.learning.ability import Quest
from odyssey_sim.learning.forecast import LANES, Forecast

MAX_BUFFER_GAMES = 256
STORIES = MAX_BUFFER_GAMES * MAX_PLAYERS
MAX_AIMS = 192
MAX_ENTRIES = 16_384
_ROOM = 128 * MAX_ENTRIES


class Aim(Record):
    """Something to chase for its own sake. Noise alone never finds a reward that takes many steps."""

    head: int  # what counts as progress, and the head that forecasts it
    detail: int  # the game's own
    goal: float  # the progress at which the chase ends
    pull: float  # the score that one step of progress is worth to the chaser; 0 for no aim
    is_forecast: bool  # otherwise only the progress made counts


def fill_aims(aims: Row[Aim], quests: Iterable[Quest]) -> None:
    for aim, quest in zip(aims, quests, strict=False):
        aim.head, aim.detail, aim.goal = quest.head, quest.detail, quest.goal
        aim.pull, aim.is_forecast = quest.pull, quest.is_forecast


class Entry(Record):
    """One decision."""

    story: int  # the game in this buffer, times MAX_PLAYERS, plus the seat
    first: int  # its features lie from here
    direct: int  # the direct ones from here
    stop: int
    head: int  # of the aim, or 0
    progress: float
    forecast: float  # of the final progress
    aim_target: float  # filled in by training, as `target` is
    known: Forecast  # what the network's outputs were added to
    chosen: Forecast
    best: Forecast
    target: Forecast


class Buffer(Record):
    network_at: int  # the address of the network that plays
    first_game: int
    game_count: int
    players: int
    sides: int
    noise: float  # in score
    whim: float  # the chance of a choice at random
    eagerness: float  # multiplies the aims' pull
    aim_count: int
    aims: Annotated[Row[Aim], MAX_AIMS]
    odds: Annotated[Grid[float], MAX_CAST, MAX_AIMS]  # by character: the chance of this aim or an earlier one

    entry_count: int
    used: int
    cut_short: Annotated[Row[bool], STORIES]  # by story: there was no room for its end
    chased: Annotated[Row[int], STORIES]  # by story: its aim, or NONE
    reached: Annotated[Row[float], STORIES]  # the share of its goal
    endings: Annotated[Row[np.float32], STORIES * LANES]  # by story: what came true, or NaN
    entries: Annotated[Row[Entry], MAX_ENTRIES]
    features: Annotated[Row[Int16], _ROOM]
    amounts: Annotated[Row[np.float32], _ROOM]
