"""The command line: it parses, calls the API and prints. Commands import what they need when they run."""

import os
import pkgutil
import sys
import warnings
from importlib import import_module
from typing import Annotated, Any

import typer

from odyssey_sim.errors import OdysseyError

app = typer.Typer(
    help="Find out whether a board game is balanced, by having bots play it millions of times.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _module in pkgutil.iter_modules(__path__):
    for _name, _command in getattr(import_module(f"{__name__}.{_module.name}"), "COMMANDS", {}).items():
        if isinstance(_command, typer.Typer):
            app.add_typer(_command, name=_name)
        else:
            app.command(_name)(_command)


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
