"""Which games are installed, by name alone."""

from functools import cache
from importlib.metadata import entry_points

from odyssey_sim.core.errors import InputError, choose

DEFAULT_GAME = "points-odyssey"
ENTRY_POINTS = "odyssey_sim.games"
PLAIN = ":plain"
"""After a game's file: run its rules as plain Python."""
# Not entry points themselves, since reading every package's entry points would slow each start.
_BUILT_IN = {
    "frequent-flyer": "odyssey_sim.games.frequent_flyer:GAME",
    "points-odyssey": "odyssey_sim.games.points_odyssey:GAME",
}


@cache
def _installed() -> dict[str, str]:
    return {each.name: each.value for each in entry_points(group=ENTRY_POINTS)} | _BUILT_IN


def game_ids() -> list[str]:
    return sorted(_installed())


def is_plug_in(game_id: str) -> bool:
    return game_id not in _BUILT_IN


def is_game_file(name: str) -> bool:
    return name.removesuffix(PLAIN).lower().endswith(".py")


def locate_game(name: str) -> tuple[str, str]:
    """Its id as it is spelt, and its `module:attribute`."""
    known = _BUILT_IN if name in _BUILT_IN else _installed()
    try:
        game_id = name if name in known else choose("game", name.replace("_", "-").replace(" ", "-"), known)
    except InputError as error:
        raise InputError(f"{error} Your own game is the path of its .py file.") from None
    return game_id, known[game_id]
