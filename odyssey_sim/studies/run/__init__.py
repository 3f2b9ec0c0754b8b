"""`run`: win rates by character, seat and bot, for each variant and player count."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from odyssey_sim.studies.question import Command, Precision

if TYPE_CHECKING:
    from odyssey_sim.studies.request import Request


@dataclass(frozen=True, kw_only=True)
class Run(Command):
    """Play games and report win rates by character, seat and bot.

    The quick bots play the printed rules, and the learner plays any others.
    """

    name, function, summary = "run", "simulate", "Win rates by character, seat and bot."
    title = "Is it balanced?"
    returns = (
        "The main tables are `characters`, `seats`, `bots` and `sources`; `tables` lists them all. "
        "`per_game()` and `per_turn()` give the games themselves."
    )
    details = "Also show VP by source and design health."
    usual_games, learner_games = 100_000, 20_000

    precision: Precision = None

    def needs_learner(self, request: "Request") -> bool:
        return not request.is_printed
