"""A Python function as a bot. It goes by a spec like any other, which holds only in this process."""

import hashlib
import marshal
from collections.abc import Callable
from typing import Any

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.source import ENTRY, BotSource, SourceFile
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.game import Game

_FUNCTION = "__function__"
_functions: dict[str, Callable[..., Any]] = {}


def spec_of(function: Callable[..., Any]) -> str:
    """`chaser()`, and `chaser(2)` once a cell has defined it again."""
    if not hasattr(_plain(function), "__code__"):
        raise InputError(f"bots takes names, files and functions of (rules, table, me), not {function!r}")
    name, number = function.__name__.strip("<>"), 1
    while _functions.setdefault(spec := f"{name}({number if number > 1 else ''})", function) != function:
        number += 1
    return spec


def function_of(spec: str) -> Callable[..., Any]:
    if spec not in _functions:
        raise InputError(f"{spec} is a function of another process; save it as a .py file to play it here")
    return _functions[spec]


def function_bot(game: Game, spec: str) -> Bot | None:
    """It takes the turns, and the game's defaults make any other decision."""
    if spec not in _functions:
        return None
    code, hook = _plain(_functions[spec]).__code__, next(iter(game.engine.hooks))
    entry = f'"""A function."""\nfrom {__name__} import function_of\n{hook} = function_of({spec!r})\n'
    own = SourceFile(code.co_filename, hashlib.sha256(marshal.dumps(code, 2)).hexdigest())
    return Bot(spec.partition("(")[0], BotSource({ENTRY: SourceFile(spec, entry), _FUNCTION: own}), spec)


def is_function(bot: Bot) -> bool:
    return _FUNCTION in bot.source.files


def _plain(function: Callable[..., Any]) -> Any:
    return getattr(function, "py_func", function)
