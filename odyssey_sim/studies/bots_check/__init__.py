"""`bots check`: does a bot keep to the rules and the interface, and how fast and strong is it?"""

from dataclasses import dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import TEXT, Option
from odyssey_sim.studies.question import Command


@dataclass(frozen=True)
class CheckBot(Command):
    """Find illegal moves, exceptions, writes to the game and non-determinism; measure speed and strength."""

    name, function = "bots check", "check_bot"
    returns = '`summary["problems"]` is empty for a sound bot.'
    details, without = None, ("bots", "retune", "band", "per_game")
    usual_games = 2000

    bot: Annotated[str, Option(TEXT, "BOT", "A .py file, or any bot that --bots takes.")]
