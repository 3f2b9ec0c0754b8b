"""Getting a game's engine and its bots ready to call.

Numba compiles on one core. So on a first run, while this process compiles the bots, another compiles the
engine into the disk cache. If that one fails, the engine is simply compiled here.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from odyssey_sim.compiler.entries import Entry
from odyssey_sim.compiler.loader import on_compile
from odyssey_sim.contract.game import Game
from odyssey_sim.contract.registry import get_game
from odyssey_sim.contract.sitting import Sitting
from odyssey_sim.core.machine import core_count
from odyssey_sim.matches.bots import Bot

CHECKED = "ODYSSEY_SIM_CHECKED"
"""An environment variable that keeps the bounds checks at every table."""

_lock = threading.Lock()
_engines: dict[tuple[str, bool], Entry] = {}


def link(game: Game, bots: Sequence[Bot], *, is_watched: bool = False) -> tuple[Entry, list[list[Entry]]]:
    """The engine, and each bot's hooks.

    Validated rules and proven bots never index out of bounds, so such a table plays without the checks. One
    other bot, or an observer, could write anything anywhere, and brings them back for all.
    """
    proven = not (is_watched or os.environ.get(CHECKED)) and all(bot.is_proven(game) for bot in bots)
    with _lock:
        if (game.id, proven) in _engines:
            return _engines[game.id, proven], [bot.entries(game, proven=proven) for bot in bots]
        helper = _EngineCompiler(game, proven)
        on_compile.append(helper.start)
        try:
            hooks = [bot.entries(game, proven=proven) for bot in bots]
            helper.wait()
        finally:
            on_compile.remove(helper.start)
            helper.stop()
        _engines[game.id, proven] = _engine_entry(game, proven)
        return _engines[game.id, proven], hooks


def _engine_entry(game: Game, proven: bool) -> Entry:
    records = (game.engine.rules_record, game.engine.state_record, Sitting)
    return Entry(game.engine.play_game, records, proven=proven)


class _EngineCompiler:
    """Starts its process when code is first missing from the cache, so a warm run pays nothing."""

    def __init__(self, game: Game, proven: bool) -> None:
        self._arguments = [game.id, str(proven)]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._process is None and core_count() > 1:
            # -P, as a bot called random.py in the working folder would hide the standard library's.
            command = [sys.executable, "-P", "-m", __name__, *self._arguments]
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
            quiet = subprocess.DEVNULL
            with suppress(OSError):
                self._process = subprocess.Popen(
                    command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet
                )

    def wait(self) -> None:
        while self._process and self._process.poll() is None:
            time.sleep(0.05)  # a blocking wait would not hear Ctrl-C

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


if __name__ == "__main__":
    _engine_entry(get_game(sys.argv[1]), sys.argv[2] == "True")
