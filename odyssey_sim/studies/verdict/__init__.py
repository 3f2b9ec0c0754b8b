"""`verdict`: is this character overpowered, and does the answer survive other bots and other readings?"""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import FLAG, Option
from odyssey_sim.studies.question import Character, Command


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
