"""`sweep`: each character's and seat's win rate as one or two rules run over a range, on the same games."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from odyssey_sim.studies.arguments import RANGES, TEXT, Option
from odyssey_sim.studies.question import Command, Precision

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
