"""The failures that a user can cause, each with the exit code that the command line gives it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class OdysseyError(Exception):
    """A failure whose message is complete without a traceback."""

    exit_code = 1


class InputError(OdysseyError, ValueError):
    """A file, option or argument is wrong."""

    exit_code = 2


class WriteError(InputError):
    def __init__(self, path: object, error: OSError) -> None:
        is_held = isinstance(error, PermissionError) and sys.platform == "win32"
        advice = "; if it is open in another program, close it there" * is_held
        self.path, self.cause = path, f"{error.strerror or error}{advice}"
        super().__init__(f"{path}: cannot write this file ({self.cause})")


class BotError(OdysseyError):
    """A bot did not compile, raised an exception or made an illegal move."""

    exit_code = 4
    cause: str | None = None
    """What went wrong, without the game in which it did."""


class WorkerError(OdysseyError):
    """A worker or the scheduler failed."""

    exit_code = 4


class Cancelled(OdysseyError):
    """The caller's `cancel` ended a study before it had a result."""

    exit_code = 130


class InputWarning(UserWarning):
    """Part of an input has no effect."""


@contextmanager
def errors_at(place: object, kind: type[ValueError] = InputError) -> Iterator[None]:
    """Puts the file or the option in front of the message of any error of this kind."""
    try:
        yield
    except kind as error:
        raise InputError(f"{place}: {error}") from None


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists a few."""
    by_folded = {option.casefold(): option for option in known}
    if close := get_close_matches(name.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[close[0]]}'?"
    options = list(by_folded.values())
    if not options:
        return "There are none to choose from."
    return f"Choose from: {', '.join(options[:20])}{', ...' if len(options) > 20 else '.'}"


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    return f"unknown {kind} '{name}'. {suggestion(name, known)}"


def choose(kind: str, name: str, known: Iterable[str]) -> str:
    """The known spelling of a name typed in any letter case."""
    options = list(known)
    for option in options:
        if option.casefold() == name.strip().casefold():
            return option
    raise InputError(unknown(kind, name, options))
