"""The `play` command."""

from typing import Annotated

import typer

from odyssey_sim.cli.replay import Index, compile_notice, quiet_if_pipe_closes
from odyssey_sim.cli.shared import INTERRUPTED, plays_games
from odyssey_sim.studies.options import Options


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
) -> None:
    """Play a game by hand in the terminal, with any mix of people and bots, under any rules."""
    from odyssey_sim.studies.play import seat_people
    from odyssey_sim.studies.replay import parse_index

    number = parse_index(index)
    with compile_notice():
        match, people = seat_people(options, number, human or ["1"])
    with quiet_if_pipe_closes():
        try:
            match.game.hotseat(match, number, people)  # type: ignore[attr-defined]
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
