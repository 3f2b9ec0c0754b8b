"""The `replay` command."""

import contextlib
import functools
import json
import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from odyssey_sim.cli.shared import AsJson, plays_games
from odyssey_sim.core.errors import InputError
from odyssey_sim.studies.options import Options

Index = Annotated[str, typer.Option(metavar="I", help="The game's number in its run, from 0.")]


@plays_games(without=("band", "out"))
def replay(
    options: Options,
    index: Index = "0",
    count: Annotated[str, typer.Option(metavar="K", help="How many games, from that one on.")] = "1",
    won_by: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="Find the first game that this character wins.")
    ] = None,
    largest_margin: Annotated[
        bool,
        typer.Option("--largest-margin", help="Find the most one-sided of --games (default 100,000)."),
    ] = False,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save a page that steps through the game on a map.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file in --html.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show one game of a run, turn by turn, as text, JSON or a map. Give the run's seed, rules and bots."""
    from odyssey_sim.api.replay import page_file, select_games
    from odyssey_sim.inputs.numbers import parse_count

    page = page_file(html, overwrite=overwrite)
    if page and parse_count(count, "--count") > 1:
        raise InputError("a page holds one game; leave out --count")
    write = functools.partial(print, file=sys.stdout)
    with quiet_if_pipe_closes(), contextlib.redirect_stdout(sys.stderr):
        games = select_games(options, index, count, won_by=won_by, largest_margin=largest_margin)
        for reason in games.reasons.values():
            print(reason, file=sys.stderr)
        with compile_notice():
            if page:
                games.save_page(page)
                print(f"Saved {page}", file=sys.stderr)
            if as_json:
                for game in games.transcripts():
                    write(json.dumps(game))
            elif not page:
                games.narrate(write)


def compile_notice() -> contextlib.AbstractContextManager[object]:
    from odyssey_sim.report.progress import CompileNotice
    from odyssey_sim.report.terminal import new_console

    return contextlib.closing(CompileNotice(new_console(stderr=True)))


@contextlib.contextmanager
def quiet_if_pipe_closes() -> Iterator[None]:
    """A reader such as `head` that has seen enough is no failure."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again at exit
