"""A compile error or crash in a designer's code, cut down to its file, its line and the cause."""

import linecache
import re
import traceback
from collections.abc import Iterable
from pathlib import Path

from odyssey_sim.bots.source import BotSource
from odyssey_sim.core.errors import InputError, suggestion
from odyssey_sim.engine.game import Game

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_PLACE = re.compile(r'File "([^"]+)", line (\d+)|\bat (.+?) \((\d+)\)')
_MISSING_FIELD = re.compile(r"Field '(\w+)' was not found in record with fields (.*)")
_PREAMBLE = ("Failed in", "No implementation of function Function(<function")


def describe_fault(error: BaseException, source: BotSource) -> str:
    advice = "\n  (Without @jit a function runs as plain Python, more slowly.)"
    return locate_fault(error, {file.path for file in source.files.values()}, source.path, advice)


def describe_game_fault(error: BaseException, game: Game) -> str:
    return locate_fault(error, set(map(str, game.source_files)), str(game.source_files[0]))


def locate_fault(error: BaseException, own_files: set[str], main_file: str, advice: str = "") -> str:
    """`file, line n: cause`, then the line itself. `advice` follows a compile error."""
    from numba.core.errors import NumbaError  # late: a run without a fault may never need numba

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own_files]
    place = (frames[-1].filename, frames[-1].lineno or 0) if frames else None
    cause = f"{type(error).__name__}: {_shorten(str(error))}".removesuffix(": ")
    if isinstance(error, InputError):
        cause = str(error)
    elif isinstance(error, SyntaxError) and error.filename in own_files:
        place, cause = (str(error.filename), error.lineno or 0), f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, NumbaError) or type(error).__name__ == "UnsupportedBytecodeError":
        text = _COLOUR.sub("", str(error))
        place = _compile_place(text, own_files) or place
        cause = f"cannot be compiled: {_compile_cause(text)}{advice}"
    elif stopped := _stopped_typing(error, own_files):
        place, cause = stopped[0], f"cannot be compiled: {stopped[1] or cause}{advice}"
    if place is None:
        return f"{main_file}: {cause}"
    first, _, rest = cause.partition("\n")
    line = linecache.getline(*place).strip()
    return f"{place[0]}, line {place[1]}: {first}\n    {line}\n{rest}".rstrip()


def _stopped_typing(error: BaseException, own_files: set[str]) -> tuple[tuple[str, int], str | None] | None:
    """Numba lets some errors, a mistyped field's among them, escape with no place. Its frames know it."""
    place, cause = None, None
    for frame, _ in traceback.walk_tb(error.__traceback__):
        location = getattr(frame.f_locals.get("constraint"), "loc", None)
        if location and location.filename in own_files:
            place = (location.filename, location.line)
        if isinstance(error, KeyError) and (fields := getattr(frame.f_locals.get("self"), "fields", None)):
            cause = _no_field(str(error.args[0]), fields)
    return (place, cause) if place else None


def _no_field(name: str, fields: Iterable[str]) -> str:
    return f"there is no field '{name}' here. {suggestion(name, fields)}"


def _compile_place(text: str, own_files: set[str]) -> tuple[str, int] | None:
    """The innermost place in these files; numba prints paths relative to the current folder."""
    for match in _PLACE.finditer(text):
        shown, line = (match[1], match[2]) if match[1] else (match[3], match[4])
        for path in own_files:
            if Path(shown).resolve() == Path(path).resolve():
                return path, int(line)
    return None


def _compile_cause(text: str) -> str:
    if missing := _MISSING_FIELD.search(text):
        return _no_field(missing[1], re.findall(r"\w+", missing[2]))
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    cause = next((line for line in lines if not line.startswith(_PREAMBLE)), "unknown cause")
    if cause.startswith("No implementation"):
        call = next((line for line in lines if line.startswith(">>>")), "")
        cause = f"these types do not fit: {call.removeprefix('>>>').strip()}"
    return _shorten(cause)


def _shorten(text: str) -> str:
    text = re.sub(r"\b([A-Z]\w*)_[0-9a-f]{12}\b", r"\1", text.partition("\n")[0])  # a record's layout
    return text if len(text) <= 200 else f"{text[:197]}..."
