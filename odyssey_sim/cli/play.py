"""The `play` command."""

import io
import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from odyssey_sim.cli.replay import Index, compile_notice, quiet_if_pipe_closes
from odyssey_sim.cli.shared import INTERRUPTED, plays_games
from odyssey_sim.core.errors import InputError
from odyssey_sim.studies.options import Options

_FRESH_SEEDS = 10**6  # few enough digits to type again


@plays_games(without=("games", "band", "out", "scheduler"))
def play(
    options: Options,
    human: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO,...",
            help="The seats or characters that people play, or all. Default seat 1.",
            show_default=False,
        ),
    ] = None,
    index: Index = "0",
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
) -> None:
    """Play a game by hand, with any mix of people and bots. At a terminal, no --seed means a fresh deal."""
    from odyssey_sim.api.stepping import load_game, start_game
    from odyssey_sim.hotseat.session import Session

    if load and (human or index != "0" or options.keys() - {"progress"}):
        raise InputError("a saved game has its own rules, seed and seats; give --load no other option")
    sys.stdin = sys.stdin or io.StringIO()  # it is None if it was closed
    if not load and "seed" not in options and sys.stdin.isatty():
        options["seed"] = secrets.randbelow(_FRESH_SEEDS)
        print(f"A fresh deal. To play it again, add --seed {options['seed']}")
    with compile_notice():
        game = load_game(load) if load else start_game(options, index, human or [], usual="1")
    with quiet_if_pipe_closes():
        try:
            Session(game, load and load.expanduser()).run()
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
