"""The command line: it parses, calls the API and prints. Commands import what they need when they run."""

import os
import sys
import warnings
from typing import Annotated, Any

import typer

from odyssey_sim.cli import replay, rules, run
from odyssey_sim.errors import OdysseyError

app = typer.Typer(
    help="Find out whether a board game is balanced, by having bots play it millions of times.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command("run")(run.run)
app.command("replay")(replay.replay)
app.add_typer(rules.app, name="rules")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("odyssey-sim"))
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None: ...


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin beside the workers
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            app(arguments, prog_name="odyssey-sim")
        except OdysseyError as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(error.exit_code)
