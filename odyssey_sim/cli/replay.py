"""The commands about one game: `replay` and `play`."""

import contextlib
import functools
import io
import json
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from odyssey_sim.cli.shared import INTERRUPTED, AsJson, discard_output, plays_games
from odyssey_sim.core.errors import InputError
from odyssey_sim.studies.options import Options

_FRESH_SEEDS = 10**6  # few enough digits to type again

Index = Annotated[str, Option(metavar="I", help="The game's number in its run, from 0.")]


@plays_games(without=("band", "out"))
def replay(
    options: Options,
    index: Index = "0",
    count: Annotated[str, Option(metavar="K", help="How many games, from that one on.")] = "1",
    won_by: Annotated[
        str | None, Option(metavar="CHARACTER", help="Find the first game that this character wins.")
    ] = None,
    largest_margin: Annotated[
        bool, Option("--largest-margin", help="Find the most one-sided of --games (default 100,000).")
    ] = False,
    html: Annotated[
        str | None, Option(metavar="FILE", help="Save a page that steps through the game on a map.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the file in --html.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show one game of a run, turn by turn, as text, JSON or a map. Give the run's seed, rules and bots."""
    from odyssey_sim.api.replay import page_file, select_games
    from odyssey_sim.rules.numbers import parse_count

    page = page_file(html, overwrite=overwrite)
    if page and parse_count(count, "--count") > 1:
        raise InputError("a page holds one game; leave out --count")
    write = functools.partial(print, file=sys.stdout)
    with _quiet_if_pipe_closes(), contextlib.redirect_stdout(sys.stderr):
        games = select_games(options, index, count, won_by=won_by, largest_margin=largest_margin)
        for reason in games.reasons.values():
            print(reason, file=sys.stderr)
        with _compile_notice():
            if page:
                games.save_page(page)
                print(f"Saved {page}", file=sys.stderr)
            if as_json:
                for game in games.transcripts():
                    write(json.dumps(game))
            elif not page:
                games.narrate(write)


@plays_games(without=("games", "band", "out", "scheduler"))
def play(
    options: Options,
    human: Annotated[
        list[str] | None,
        Option(metavar="WHO,...", help="The seats or characters that people play, or all. Default seat 1."),
    ] = None,
    index: Index = "0",
    load: Annotated[Path | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
) -> None:
    """Play a game by hand, with any mix of people and bots. At a terminal, no --seed means a fresh deal."""
    from odyssey_sim.api.stepping import load_game, start_game
    from odyssey_sim.present.hotseat.game_file import GameFile
    from odyssey_sim.present.hotseat.session import Session

    if load and (human or index != "0" or options.keys() - {"progress"}):
        raise InputError("a saved game has its own rules, seed and seats; give --load no other option")
    sys.stdin = sys.stdin or io.StringIO()  # it is None if it was closed
    if not load and "seed" not in options and sys.stdin.isatty():
        options["seed"] = secrets.randbelow(_FRESH_SEEDS)
        print(f"A fresh deal. To play it again, add --seed {options['seed']}")
    file = GameFile(load and load.expanduser())
    with _compile_notice():
        game = load_game(load) if load else start_game(options, index, human or [], usual="1")
    with _quiet_if_pipe_closes():
        try:
            Session(game, file).run()
        except KeyboardInterrupt:
            raise Exit(INTERRUPTED) from None


def _compile_notice() -> contextlib.AbstractContextManager[object]:
    from odyssey_sim.present.progress import CompileNotice
    from odyssey_sim.present.terminal import new_console

    return contextlib.closing(CompileNotice(new_console(stderr=True)))


@contextlib.contextmanager
def _quiet_if_pipe_closes() -> Iterator[None]:
    """A reader such as `head` that has seen enough is no failure."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        discard_output(sys.stdout)
