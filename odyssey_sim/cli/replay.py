"""The `replay` command."""

import contextlib
import functools
import json
import sys
from typing import Annotated

import typer

from odyssey_sim.analysis.options import Options
from odyssey_sim.cli.shared import AsJson, plays_games


@plays_games(without=("band",))
def replay(
    options: Options,
    index: Annotated[str, typer.Option(metavar="I", help="The game's number in its run, from 0.")] = "0",
    count: Annotated[str, typer.Option(metavar="K", help="How many games, from that one on.")] = "1",
    as_json: AsJson = False,
) -> None:
    """Show one game of a run, turn by turn. Give the run's own seed, rules and bots."""
    from odyssey_sim.analysis.replay import narrate, transcripts
    from odyssey_sim.report.progress import CompileNotice
    from odyssey_sim.report.terminal import new_console

    write = functools.partial(print, file=sys.stdout)
    with contextlib.closing(CompileNotice(new_console(stderr=True))), contextlib.redirect_stdout(sys.stderr):
        if as_json:
            for game in transcripts(index, count, options):
                write(json.dumps(game))
        else:
            narrate(index, count, options, write)


COMMANDS = {"replay": replay}
