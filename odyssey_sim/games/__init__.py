"""The games. Each is a folder here whose `__init__` defines `GAME`."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

from odyssey_sim.errors import choose

if TYPE_CHECKING:
    from odyssey_sim.games.base import Game

DEFAULT_GAME = "points-odyssey"


def game_ids() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg]


def get_game(game_id: str) -> "Game":
    folder = choose("game", game_id.replace("_", "-"), game_ids()).replace("-", "_")
    game: Game = importlib.import_module(f"{__name__}.{folder}").GAME
    return game
