"""`run`: win rates by character, seat and bot, for each variant and player count."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from odyssey_sim.studies.arguments import FILE as FILE
from odyssey_sim.studies.arguments import FLAG as FLAG
from odyssey_sim.studies.arguments import NAMES as NAMES
from odyssey_sim.studies.arguments import RANGES as RANGES
from odyssey_sim.studies.arguments import TEXT as TEXT
from odyssey_sim.studies.arguments import TEXTS as TEXTS
from odyssey_sim.studies.arguments import Kind as Kind
from odyssey_sim.studies.arguments import Option as Option
from odyssey_sim.studies.arguments import count as count
from odyssey_sim.studies.arguments import listed as listed
from odyssey_sim.studies.question import Button as Button
from odyssey_sim.studies.question import Character as Character
from odyssey_sim.studies.question import Command, Precision
from odyssey_sim.studies.spec_paths import beside as beside
from odyssey_sim.studies.spec_paths import files_beside as files_beside
from odyssey_sim.studies.spec_paths import levels_beside as levels_beside
from odyssey_sim.studies.spec_paths import variants_beside as variants_beside

if TYPE_CHECKING:
    from odyssey_sim.studies.request import Request


@dataclass(frozen=True, kw_only=True)
class Run(Command):
    """Play games and report win rates by character, seat and bot.

    The quick bots play the printed rules, and the learner plays any others.
    """

    name, function, summary = "run", "simulate", "Win rates by character, seat and bot."
    title = "Is it balanced?"
    returns = "The main tables are `characters`, `seats`, `bots` and `sources`; `tables` lists them all."
    details = "Also show VP by source and design health."
    usual_games, learner_games = 100_000, 20_000

    precision: Precision = None

    def needs_learner(self, request: "Request") -> bool:
        return not request.is_printed
