"""`sweep`: each character's and seat's win rate as one or two rules run over a range, on the same games."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from odyssey_sim.studies.arguments import FILE as FILE
from odyssey_sim.studies.arguments import FLAG as FLAG
from odyssey_sim.studies.arguments import NAMES as NAMES
from odyssey_sim.studies.arguments import (
    RANGES,
    TEXT,
    Option,
)
from odyssey_sim.studies.arguments import TEXTS as TEXTS
from odyssey_sim.studies.arguments import Kind as Kind
from odyssey_sim.studies.arguments import count as count
from odyssey_sim.studies.arguments import listed as listed
from odyssey_sim.studies.question import Button as Button
from odyssey_sim.studies.question import Character as Character
from odyssey_sim.studies.question import Command, Precision
from odyssey_sim.studies.spec_paths import beside as beside
from odyssey_sim.studies.spec_paths import files_beside as files_beside
from odyssey_sim.studies.spec_paths import levels_beside as levels_beside
from odyssey_sim.studies.spec_paths import variants_beside as variants_beside

_EXAMPLES = "rounds=8..12, rest_points=0..9k:3k or award_seats=shared,per_player"


@dataclass(frozen=True)
class Sweep(Command):
    """Show win rates as one or two rules run over a range. Each value plays --games games."""

    name, summary = "sweep", "Win rates as a rule runs over a range."
    title = "How does balance move with the rule?"
    returns = "The main tables are `sweep` and `seat_sweep`."
    usual_games, learner_games = 50_000, 8_000

    ranges: Annotated[Mapping[str, Any], Option(RANGES, "KEY=VALUES...", f"One or two, such as {_EXAMPLES}.")]
    _: KW_ONLY
    character: Annotated[
        str | None, Option(TEXT, "NAME", "The one in question. Default the one in the keys.")
    ] = None
    precision: Precision = None
