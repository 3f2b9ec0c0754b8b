"""The options of every command that plays games, and how a result is printed."""

import atexit
import contextlib
import functools
import gc
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import MISSING
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from odyssey_sim.core.errors import OdysseyError
from odyssey_sim.core.threads import is_any_thread_busy
from odyssey_sim.studies.arguments import FLAG, Option, flag_of, options_of
from odyssey_sim.studies.options import GAME_HELP, Options

INTERRUPTED, READER_GONE = 130, 141  # as a shell reports SIGINT and SIGPIPE


GameId = Annotated[str, typer.Option("--game", metavar="GAME", help=GAME_HELP)]
DataPath = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder or workbook of edited rules.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]

_SHARED = options_of(Options)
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

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]
        shared = [
            parameter(name, _SHARED[name], False if _SHARED[name].kind is FLAG else None) for name in names
        ]
        return with_parameters(with_options, [*own, *shared])

    return decorate


def parameter(name: str, option: Option, default: Any, *, is_argument: bool = False) -> inspect.Parameter:
    """Every value is taken as text, so that it is parsed, and refused, just as it is in Python."""
    typed: Any = bool if option.kind is FLAG else list[str] if option.kind.is_repeatable else str
    if is_argument:
        how = typer.Argument(metavar=option.metavar, help=option.help)
    else:
        how = typer.Option(option.flag or flag_of(name), metavar=option.metavar, help=option.help)
    if is_argument and default is MISSING:
        default = inspect.Parameter.empty
    elif option.kind is not FLAG:
        default = str(default) if isinstance(default, str | int) else None
    annotation = Annotated[typed | None, how]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def with_parameters(command: Callable[..., None], parameters: list[inspect.Parameter]) -> Callable[..., None]:
    """As Typer will see it."""
    by_keyword = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in parameters]
    command.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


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
