"""All that a game in a package of its own imports. These names are public; docs/adding-a-game.md has them.

The contract test is in `odyssey_sim.sdk.testing`.
"""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import clear
from odyssey_sim.compiler.records import NONE, Data, Grid, Record, Row, new
from odyssey_sim.engine.abilities import (
    Content,
    Factor,
    HasLevers,
    Health,
    Knob,
    Levers,
    Reading,
    Replays,
    ReportsHealth,
    Usage,
)
from odyssey_sim.engine.dice import FIRST_GAME_PURPOSE, Dice, roll, shuffle, start_stream
from odyssey_sim.engine.game import Game, Measure, Mode
from odyssey_sim.engine.sitting import (
    MAX_CAST,
    MAX_PLAYERS,
    MAX_WEIGHTS,
    WHOLE_WIN,
    Own,
    Sitting,
    ask_bot,
    brief_bot,
    notify,
)
from odyssey_sim.engine.weights import Weights
from odyssey_sim.engine.wiring import Engine, IllegalMove
from odyssey_sim.play.steps import Position, Steps
from odyssey_sim.rules.fields import Flag, Id, Section, setting, whole
from odyssey_sim.rules.tables import TableSpec

__all__ = [
    "FIRST_GAME_PURPOSE",
    "MAX_CAST",
    "MAX_PLAYERS",
    "MAX_WEIGHTS",
    "NONE",
    "WHOLE_WIN",
    "Content",
    "Data",
    "Dice",
    "Engine",
    "Factor",
    "Flag",
    "Game",
    "Grid",
    "HasLevers",
    "Health",
    "Id",
    "IllegalMove",
    "Knob",
    "Levers",
    "Measure",
    "Mode",
    "Own",
    "Position",
    "Reading",
    "Record",
    "Replays",
    "ReportsHealth",
    "Row",
    "Section",
    "Sitting",
    "Steps",
    "TableSpec",
    "Usage",
    "Weights",
    "ask_bot",
    "brief_bot",
    "clear",
    "jit",
    "new",
    "notify",
    "roll",
    "setting",
    "shuffle",
    "start_stream",
    "whole",
]
