"""The options of every command that plays games, declared once, and how a result is printed."""

import atexit
import contextlib
import functools
import gc
import inspect
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from odyssey_sim.core.errors import OdysseyError
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.threads import is_any_thread_busy

if TYPE_CHECKING:
    from odyssey_sim.results.result import Result

INTERRUPTED, READER_GONE = 130, 141  # as a shell reports SIGINT and SIGPIPE


def _option(kind: Any, flag: str, metavar: str | None, meaning: str) -> Any:
    return Annotated[kind, typer.Option(flag, metavar=metavar, help=meaning, show_default=False)]


GameId = Annotated[
    str, typer.Option("--game", metavar="GAME", help="points-odyssey, frequent-flyer or a plug-in.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]

# By their names in studies.options.Options.
_SHARED = {
    "game": _option(str | None, "--game", "GAME", f"{DEFAULT_GAME} (default), frequent-flyer or a plug-in."),
    "games": _option(str | None, "--games", "N", "Games per variant and player count, such as 50000 or 1M."),
    "seed": _option(str | None, "--seed", "S", "The same seed gives the same games. Default 1."),
    "players": _option(
        list[str] | None, "--players", "N", "Repeatable, or a range such as 3..6. Default the game's maximum."
    ),
    "variants": _option(
        list[str] | None, "--variant", "NAME_OR_FILE", "Repeatable; a+b lays b over a. Default base."
    ),
    "settings": _option(
        list[str] | None, "--set", "KEY=VALUE", "Change a rule; see 'rules show'. Repeatable."
    ),
    "data": _option(
        Path | None, "--data", "DIR", "A folder or workbook written by 'rules export', then edited."
    ),
    "characters": _option(list[str] | None, "--characters", "A,B,...", "Those that may play. Default all."),
    "bots": _option(
        list[str] | None,
        "--bots",
        "A,B,...",
        "quick, or names or files to fill the table. By default the learner plays changed rules. "
        "executive=greedy or seat1=greedy pins; greedy:thrift=3 sets a weight.",
    ),
    "band": _option(str | None, "--band", "FRACTION", "Fair is within this of the fair share. Default 0.1."),
    "retune": _option(bool, "--retune", None, "Fit the bots' weights again for each set of rules first."),
    "jobs": _option(str | None, "--jobs", "N", "Local workers. Default one per core."),
    "scheduler": _option(str | None, "--scheduler", "ADDRESS", "Play on the workers of a Dask scheduler."),
    "out": _option(str | None, "--out", "DIR", "Save the run in this folder."),
    "overwrite": _option(bool, "--overwrite", None, "Replace the run in --out."),
    "resume": _option(bool, "--resume", None, "Finish the run in --out, after Ctrl-C or a crash."),
    "per_game": _option(bool, "--per-game", None, "Also save a row per player per game, as Parquet."),
}
_NEEDING_OUT = ("resume", "overwrite", "per_game")


def plays_games(*, without: tuple[str, ...] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the shared options. It receives those that the user set as its parameter `options`.

    A command without "out" also goes without the options that need it.
    """
    if "out" in without:
        without = (*without, *_NEEDING_OUT)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        names = [name for name in _SHARED if name not in without]

        @functools.wraps(command)
        def with_options(**values: Any) -> None:
            shared = {name: values.pop(name) for name in names}
            options = {name: value for name, value in shared.items() if value not in (None, False, [])}
            with _ending_promptly(options.get("out")):
                command(options={**options, "progress": True}, **values)

        keyword = inspect.Parameter.KEYWORD_ONLY
        own = [each.replace(kind=keyword) for each in inspect.signature(command).parameters.values()]
        added = [
            inspect.Parameter(
                name, keyword, default=False if _is_flag(name) else None, annotation=_SHARED[name]
            )
            for name in names
        ]
        parameters = [each for each in own if each.name != "options"] + added
        with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_options.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_options

    return decorate


@contextlib.contextmanager
def _ending_promptly(out: str | None) -> Iterator[None]:
    """After Ctrl-C or a failure: says how to carry on, and leaves without waiting for a stuck bot."""
    atexit.register(gc.freeze)  # collecting numba's objects on the way out would take half a second
    code = 1  # as for any other exception
    try:
        yield
        code = 0
    except (KeyboardInterrupt, typer.Exit, OdysseyError) as stop:
        code = getattr(stop, "exit_code", INTERRUPTED)
        if out and code == INTERRUPTED:
            print(
                f"Interrupted. To finish the run in {out}, repeat the command with --resume.", file=sys.stderr
            )
        elif isinstance(stop, KeyboardInterrupt):
            print("Interrupted before there was a result.", file=sys.stderr)
        raise
    finally:
        if is_any_thread_busy():  # even after success: a game goes on after a hint that never came
            atexit.register(_exit_if_busy, code)


def _exit_if_busy(code: int) -> None:
    """Shutting Python down would free the compiled code that a thread is still running."""
    if is_any_thread_busy():
        with contextlib.suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(code)


def discard_output(stream: TextIO) -> None:
    """For one that cannot be written, since Python flushes it again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _is_flag(name: str) -> bool:
    return _SHARED[name].__origin__ is bool


def show(study: Callable[[], "Result"], *, as_json: bool, details: bool = False) -> "Result":
    """Run a study and print its result. Whatever a bot prints goes to standard error."""
    with contextlib.redirect_stdout(sys.stderr):
        result = study()
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    else:
        from odyssey_sim.present.terminal import new_console, print_result

        print_result(result, new_console(), details=details)
    if result.partial:
        raise typer.Exit(INTERRUPTED)
    return result
