"""The commands that ask why a game is unbalanced, and what would fix it."""

from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.cli.run import Precision
from odyssey_sim.cli.shared import AsJson, plays_games, show
from odyssey_sim.studies.options import Options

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


@plays_games()
def verdict(
    options: Options,
    character: Character,
    full_grid: Annotated[
        bool, typer.Option("--full-grid", help="Have slow bots play every reading too.")
    ] = False,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Say whether a character is overpowered, over player counts, bots and readings of the rules.

    By default every player count and family of bots, and 20,000 games for each combination.
    """
    show(
        lambda: odyssey_sim.verdict(character, full_grid=full_grid, **options),
        as_json=as_json,
        details=details,
    )


@plays_games()
def rebalance(
    options: Options,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="KEY[=VALUES]",
            help="Change only these: characters.executive, or 'characters.*.income_vp=0..3'. Repeatable.",
        ),
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option("--keep", metavar="KEY", help="Leave these alone. Repeatable.")
    ] = None,
    seats: Annotated[bool, typer.Option("--seats", help="Balance the seats too.")] = False,
    budget: Annotated[
        str | None,
        typer.Option(
            "--budget", metavar="N", help="The most games for the search. Default 45 times --games."
        ),
    ] = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Search for a small change that balances every character; --out saves it as variant.toml.

    --games, 200,000 by default, sizes the confirmation on a fresh seed.
    """
    show(
        lambda: odyssey_sim.rebalance(
            vary=vary or (), keep=keep or (), seats=seats, budget=budget, **options
        ),
        as_json=as_json,
        details=details,
    )
