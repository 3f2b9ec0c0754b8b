"""The `games` commands."""

from typing import Annotated

from typer import Argument, Typer

import odyssey_sim
from odyssey_sim.core.shell import as_command

app = Typer(help="Start a game of your own, in one file.", no_args_is_help=True)


@app.command()
def new(name: Annotated[str, Argument(help="The game is written to NAME.py.")]) -> None:
    """Write a small, commented game that plays as it is."""
    path = odyssey_sim.new_game_file(name)
    print(f"Wrote {path}. Try it as it is, then edit it:")
    for command in ("replay --bots random", "run", "serve"):
        print(f"  odyssey-sim {command} --game {as_command([str(path)])}")
