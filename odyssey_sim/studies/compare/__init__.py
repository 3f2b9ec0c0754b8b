"""`compare`: what a change of rules does to each character and seat, measured on the same games."""

from dataclasses import dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import TEXT, Option
from odyssey_sim.studies.question import Command, Precision
from odyssey_sim.studies.spec_paths import variants_beside


@dataclass(frozen=True, kw_only=True)
class Compare(Command):
    """Measure what --set or --variant changes, on the same games."""

    name, summary = "compare", "What does a rule change do?"
    title = "What does the change do?"
    returns = "The main tables are `differences`, `seat_differences`, `measure_differences` and `characters`."
    usual_games, learner_games = 100_000, 8_000

    against: Annotated[
        str,
        Option(
            TEXT, "NAME_OR_FILE", "The variant or saved run to measure from, without --set.", variants_beside
        ),
    ] = "base"
    precision: Precision = None
