"""Getting a game's engine and its bots ready to call.

Numba compiles on one core. So on a first run, while this process compiles the bots, another compiles the
engine into the disk cache. If that one fails, the engine is simply compiled here.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.faults import describe_game_fault
from odyssey_sim.compiler.entries import Entry
from odyssey_sim.compiler.loader import Build, on_compile
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.machine import core_count
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.engine.sitting import MAX_HOOKS, Sitting

CHECKED = "ODYSSEY_SIM_CHECKED"
"""An environment variable that keeps the bounds checks at every table."""

_lock = threading.Lock()
_engines: dict[tuple[Game, Build], Entry] = {}


class UnknownHook(Exception):
    """The engine's fault, though it is raised in a bot's place."""


def link(
    game: Game, bots: Sequence[Bot], *, is_watched: bool = False, is_plain: bool = False
) -> tuple[Entry, list[list[Entry]]]:
    """The engine, and each bot's hooks.

    Validated rules and proven bots never index out of bounds, so such a table plays without the checks. One
    other bot, or an observer, could write anything anywhere, and brings them back for all. `is_plain`
    is as in `Engine`.
    """
    is_proven = not (is_watched or os.environ.get(CHECKED)) and all(bot.is_proven for bot in bots)
    build = (Build.PLAIN if is_plain else Build.PROVEN) if is_proven else Build.CHECKED
    with _lock:
        if (game, build) not in _engines:
            with _compiling_engine_aside(game, build):
                for bot in bots:
                    bot.entries(game, build)
            _engines[game, build] = _engine_entry(game, build)
        spare = [_NO_HOOK] * (MAX_HOOKS - len(game.engine.hooks))
        return _engines[game, build], [bot.entries(game, build) + spare for bot in bots]


def _refuse_hook(*_: object) -> None:
    raise UnknownHook("its engine asks for a hook whose number is not a place in Engine.hooks")


_NO_HOOK = Entry(_refuse_hook, ())  # a call to the address 0 would kill the process


def _engine_entry(game: Game, build: Build) -> Entry:
    records = (game.engine.rules_record, game.engine.state_record, Sitting)
    try:
        return Entry(game.engine.play_game, records, build)
    except Exception as error:
        raise InputError(f"game '{game.id}': {describe_game_fault(error, game)}") from error


@contextmanager
def _compiling_engine_aside(game: Game, build: Build) -> Iterator[None]:
    """The process starts when code is first missing from the cache, so a warm run pays nothing."""
    process: subprocess.Popen[bytes] | None = None

    def start() -> None:
        nonlocal process
        if process is None and core_count() > 1:
            # -P, as a bot called random.py in the working folder would hide the standard library's.
            command = [sys.executable, "-P", "-m", __name__, game.argument, build.name]
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
            quiet = subprocess.DEVNULL
            with suppress(OSError):
                process = subprocess.Popen(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet)

    on_compile.append(start)
    try:
        yield
        while process and process.poll() is None:
            time.sleep(0.05)  # a blocking wait would not hear Ctrl-C
    finally:
        on_compile.remove(start)
        if process:
            process.kill()
            process.wait()


if __name__ == "__main__":
    _engine_entry(get_game(sys.argv[1]), Build[sys.argv[2]])
