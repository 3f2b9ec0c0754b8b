"""The commands that ask why a game is unbalanced, and what would fix it."""

from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.analysis.options import Options
from odyssey_sim.cli.run import Precision
from odyssey_sim.cli.shared import AsJson, plays_games, show

Character = Annotated[str, typer.Argument(metavar="CHARACTER", help="Such as executive.", show_default=False)]
Details = Annotated[bool, typer.Option("--details", help="Show every table.")]


@plays_games()
def compare(
    options: Options,
    against: Annotated[
        str, typer.Option("--against", metavar="NAME_OR_FILE", help="The variant to measure from.")
    ] = "base",
    precision: Precision = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Measure what --set or --variant changes, on the same games. 100,000 games by default."""
    show(
        lambda: odyssey_sim.compare(against=against, precision=precision, **options),
        as_json=as_json,
        details=details,
    )


@plays_games()
def sweep(
    options: Options,
    ranges: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY=VALUES...",
            help="One or two, such as rounds=8..12, rest_points=0..9k:3k or award_seats=shared,per_player.",
            show_default=False,
        ),
    ],
    character: Annotated[
        str | None,
        typer.Option("--character", metavar="NAME", help="The one in question. Default the one in the keys."),
    ] = None,
    precision: Precision = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Show win rates as one or two rules run over a range. 50,000 games a value by default."""
    show(
        lambda: odyssey_sim.sweep(ranges, character=character, precision=precision, **options),
        as_json=as_json,
        details=details,
    )


@plays_games()
def explain(
    options: Options,
    character: Character,
    precision: Precision = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Show what each of a character's skills is worth in win rate. 30,000 games by default."""
    show(
        lambda: odyssey_sim.explain(character, precision=precision, **options),
        as_json=as_json,
        details=details,
    )


COMMANDS = {"compare": compare, "sweep": sweep, "explain": explain}
