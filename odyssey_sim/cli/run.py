"""The `run` command."""

from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.analysis.options import Options
from odyssey_sim.cli.shared import AsJson, plays_games, show


@plays_games()
def run(
    options: Options,
    details: Annotated[
        bool, typer.Option("--details", help="Also show VP by source and design health.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play games and report win rates by character, seat and bot. 100,000 games by default."""
    show(lambda: odyssey_sim.simulate(**options), as_json=as_json, details=details)


COMMANDS = {"run": run}
