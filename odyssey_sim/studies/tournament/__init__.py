"""`tournament`: which bot is best, with which character, and do the verdicts settle as play improves?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import Kind, Option, count, listed
from odyssey_sim.studies.question import Command
from odyssey_sim.studies.spec_paths import files_beside

_RUNGS = Kind(str | Sequence[str], lambda bots, _: ",".join(listed(bots)) or "none")


@dataclass(frozen=True, kw_only=True)
class Tournament(Command):
    """Rank bots (by default all built-in ones), find each character's best, and climb the skill ladder."""

    name, summary = "tournament", "Rank bots, and see whether verdicts settle."
    title = "Which bot plays best?"
    returns = "The tables are `bots`, `character_bots`, `matrix`, `best`, `rungs` and `ladder`."
    details, without = "Also show every interval.", ("per_game",)
    usual_games = 20_000

    ladder: Annotated[
        str | None,
        Option(_RUNGS, "A,B,...", "Bots of rising skill, or 'none'. Each game has a default.", files_beside),
    ] = None
    ladder_games: Annotated[
        int | None, Option(count(), "N", "Games for each rung. Default --games, up to 3000.")
    ] = None
