"""The commands that run a TOML spec."""

from pathlib import Path
from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.cli.shared import AsJson, plays_games, show
from odyssey_sim.cli.studies import Details
from odyssey_sim.studies.options import Options

Spec = Annotated[
    Path, typer.Argument(metavar="SPEC", help="A TOML file; see experiments/.", show_default=False)
]


@plays_games()
def check(
    options: Options,
    spec: Spec,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Record today's figures as the baseline for drift.")
    ] = False,
    junit: Annotated[Path | None, typer.Option("--junit", metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[
        Path | None, typer.Option("--markdown", metavar="FILE", help="Write a summary in Markdown.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Guard balance in CI: exit 0 if a spec's limits hold, 1 if one is broken, 3 if it takes more games.

    Options override the spec's own, and --set goes on top of every check.
    """
    result = show(
        lambda: odyssey_sim.check(
            spec, update_baseline=update_baseline, junit=junit, markdown=markdown, **options
        ),
        as_json=as_json,
    )
    raise typer.Exit(result.summary["exit_code"])


@plays_games()
def experiment(options: Options, spec: Spec, details: Details = False, as_json: AsJson = False) -> None:
    """Run the study that a spec describes, and save it in results/ under the spec's name.

    Options override the spec's own.
    """
    result = show(lambda: odyssey_sim.experiment(spec, **options), as_json=as_json, details=details)
    raise typer.Exit(result.summary.get("exit_code", 0))
