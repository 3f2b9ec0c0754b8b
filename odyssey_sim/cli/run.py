"""The `run` command."""

from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.cli.shared import AsJson, plays_games, show
from odyssey_sim.studies.options import Options

Precision = Annotated[
    str | None,
    typer.Option(
        "--precision",
        metavar="POINTS",
        help="Play until the intervals are within ± this many percentage points; --games is then a limit.",
        show_default=False,
    ),
]


@plays_games()
def run(
    options: Options,
    precision: Precision = None,
    details: Annotated[
        bool, typer.Option("--details", help="Also show VP by source and design health.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play games and report win rates by character, seat and bot. 100,000 games by default."""
    show(lambda: odyssey_sim.simulate(precision=precision, **options), as_json=as_json, details=details)
