"""`bots check`: does a bot keep to the rules and the interface, and how fast and strong is it?"""

from dataclasses import dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import FILE as FILE
from odyssey_sim.studies.arguments import FLAG as FLAG
from odyssey_sim.studies.arguments import NAMES as NAMES
from odyssey_sim.studies.arguments import RANGES as RANGES
from odyssey_sim.studies.arguments import (
    TEXT,
    Option,
)
from odyssey_sim.studies.arguments import TEXTS as TEXTS
from odyssey_sim.studies.arguments import Kind as Kind
from odyssey_sim.studies.arguments import count as count
from odyssey_sim.studies.arguments import listed as listed
from odyssey_sim.studies.question import Button as Button
from odyssey_sim.studies.question import Character as Character
from odyssey_sim.studies.question import Command
from odyssey_sim.studies.question import Precision as Precision
from odyssey_sim.studies.spec_paths import beside as beside
from odyssey_sim.studies.spec_paths import files_beside as files_beside
from odyssey_sim.studies.spec_paths import levels_beside as levels_beside
from odyssey_sim.studies.spec_paths import variants_beside as variants_beside


@dataclass(frozen=True)
class CheckBot(Command):
    """Find illegal moves, exceptions, writes to the game and non-determinism; measure speed and strength."""

    name, function = "bots check", "check_bot"
    returns = '`summary["problems"]` is empty for a sound bot.'
    details, without = None, ("bots", "retune", "band", "per_game")
    usual_games = 2000

    bot: Annotated[str, Option(TEXT, "BOT", "A .py file, or any bot that --bots takes.")]
