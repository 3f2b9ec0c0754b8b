"""`compare`: what a change of rules does to each character and seat, measured on the same games."""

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
from odyssey_sim.studies.question import Command, Precision
from odyssey_sim.studies.spec_paths import beside as beside
from odyssey_sim.studies.spec_paths import files_beside as files_beside
from odyssey_sim.studies.spec_paths import levels_beside as levels_beside
from odyssey_sim.studies.spec_paths import variants_beside


@dataclass(frozen=True, kw_only=True)
class Compare(Command):
    """Measure what --set or --variant changes, on the same games."""

    name, summary = "compare", "What does a rule change do?"
    title = "What does the change do?"
    returns = "The main tables are `differences`, `seat_differences`, `measure_differences` and `characters`."
    usual_games, learner_games = 100_000, 12_000

    against: Annotated[
        str, Option(TEXT, "NAME_OR_FILE", "The variant to measure from, without --set.", variants_beside)
    ] = "base"
    precision: Precision = None
