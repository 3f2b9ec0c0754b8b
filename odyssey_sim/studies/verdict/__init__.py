"""`verdict`: is this character overpowered, and does the answer survive other bots and other readings?"""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import FILE as FILE
from odyssey_sim.studies.arguments import (
    FLAG,
    Option,
)
from odyssey_sim.studies.arguments import NAMES as NAMES
from odyssey_sim.studies.arguments import RANGES as RANGES
from odyssey_sim.studies.arguments import TEXT as TEXT
from odyssey_sim.studies.arguments import TEXTS as TEXTS
from odyssey_sim.studies.arguments import Kind as Kind
from odyssey_sim.studies.arguments import count as count
from odyssey_sim.studies.arguments import listed as listed
from odyssey_sim.studies.question import Button as Button
from odyssey_sim.studies.question import Character, Command
from odyssey_sim.studies.question import Precision as Precision
from odyssey_sim.studies.spec_paths import beside as beside
from odyssey_sim.studies.spec_paths import files_beside as files_beside
from odyssey_sim.studies.spec_paths import levels_beside as levels_beside
from odyssey_sim.studies.spec_paths import variants_beside as variants_beside


@dataclass(frozen=True)
class Verdict(Command):
    """Say whether a character is overpowered, over player counts, bots and readings of the rules.

    --players and --bots narrow the grid. Each combination plays --games games.
    """

    name, summary = "verdict", "Is a character overpowered?"
    title = "Is {character} overpowered?"
    returns = "The table `grid` has every character's figures."
    usual_games = learner_games = 20_000

    character: Character
    _: KW_ONLY
    full_grid: Annotated[bool, Option(FLAG, None, "Have slow bots play every reading too.")] = False
