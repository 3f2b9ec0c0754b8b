"""The command line: it parses, calls the API and prints. Commands import what they need when they run."""

import copy
import errno
import gc
import os
import sys
import warnings
from collections.abc import Callable
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated, Any, NoReturn

from typer import Exit, Option, Typer

from odyssey_sim.cli import benchmark, bots, games, pictures, replay, rules, serve, studies
from odyssey_sim.cli.shared import READER_GONE, discard_output
from odyssey_sim.core.errors import InputError, OdysseyError
from odyssey_sim.studies.catalogue import STUDIES

app = Typer(
    help="Find out whether a board game is balanced, by having bots play it millions of times.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
_COMMANDS: dict[Callable[..., None], str] = {
    **{studies.command_for(study): study.summary for study in STUDIES.values()},
    studies.experiment: "Run a study from a TOML spec.",
    replay.replay: "Show one game, as text, JSON or a map.",
    replay.play: "Play by hand in the terminal.",
    serve.serve: "Play, and try rules, in the browser.",
    pictures.chart: "Draw a saved run's charts.",
    pictures.report: "Write a saved run as one HTML page.",
    benchmark.benchmark: "Measure speed and memory.",
}
for _command, _summary in _COMMANDS.items():
    app.command(short_help=_summary)(_command)
app.add_typer(bots.app, name="bots")
app.add_typer(games.app, name="games")
app.add_typer(rules.app, name="rules")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("odyssey-sim"))
        raise Exit


@app.callback()
def _global_options(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None: ...


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def _narrowed(arguments: list[str]) -> Typer:
    """With only the command that is asked for: Typer takes a while to build all the others' options."""
    asked = [
        each for each in app.registered_commands if [getattr(each.callback, "__name__", "")] == arguments[:1]
    ]
    if not asked:
        return app
    narrowed = copy.copy(app)
    narrowed.registered_commands, narrowed.registered_groups = asked, []
    return narrowed


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin beside the workers
    gc.set_threshold(100_000)  # importing and compiling make many lasting objects, and little garbage
    if isinstance(sys.stdout, TextIOWrapper):  # Windows redirects in a code page that lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            _run(arguments)
        except OdysseyError as error:
            _fail(str(error), error.exit_code)
        except BrokenPipeError:
            _fail("", READER_GONE)
        except OSError as error:
            is_output = error.errno in (errno.ENOSPC, errno.EFBIG) and not error.filename
            _fail(
                f"cannot write the output: {error.strerror}" if is_output else str(error),
                InputError.exit_code,
            )


def _run(arguments: list[str] | None) -> None:
    command = _narrowed(sys.argv[1:] if arguments is None else arguments)
    try:
        command(arguments, prog_name="odyssey-sim", windows_expand_args=False)  # "characters.*" is no file
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer and Rich exit with a failed check's code
            raise stop.__context__ from None
        if sys.stdout:
            sys.stdout.flush()  # at exit, a failure would be out of reach
        raise


def _fail(message: str, code: int) -> NoReturn:
    for stream, text in ((sys.stdout, ""), (sys.stderr, message and f"Error: {message}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            discard_output(stream)
    sys.exit(code)
