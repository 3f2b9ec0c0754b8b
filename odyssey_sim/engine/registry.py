"""From a game's name to the game, whichever package it comes in."""

import copyreg
import pkgutil
from functools import cache

from odyssey_sim.core.errors import InputError, WorkerError
from odyssey_sim.core.files import Location
from odyssey_sim.core.installed import is_game_file, locate_game
from odyssey_sim.engine.game import Game

_REQUIRED = ("title", "player_counts", "schema", "sources", "data_folder", "bots_folder", "default_bots")


def get_game(name: Location) -> Game:
    if is_game_file(str(name)):
        game: Game = pkgutil.resolve_name("odyssey_sim.tabletop.game:open_game")(str(name))
        return game
    return _installed_game(str(name))


@cache
def _installed_game(name: str) -> Game:
    game_id, place = locate_game(name)
    try:
        game = pkgutil.resolve_name(place)
    except Exception as error:
        raise InputError(
            f"game '{game_id}': cannot load {place} ({type(error).__name__}: {error})"
        ) from error
    if not isinstance(game, Game) or getattr(game, "id", None) != game_id:
        raise InputError(f"game '{game_id}': {place} must be an instance of Game whose id is '{game_id}'")
    if missing := [name for name in _REQUIRED if not hasattr(game, name)]:
        raise InputError(f"game '{game_id}': {type(game).__name__} needs {', '.join(missing)}")
    if texts := [
        name for name in ("sources", "default_bots", "ladder") if isinstance(getattr(game, name), str)
    ]:
        raise InputError(f"game '{game_id}': {texts[0]} must be a list of names, not one text")
    copyreg.pickle(type(game), lambda _: (_same_game, (game_id, game.digest)))  # it travels by name
    return game


def _same_game(game_id: str, digest: str) -> Game:
    game = get_game(game_id)
    if game.digest != digest:
        raise WorkerError(
            f"a worker has another version of the game '{game_id}'; install the same everywhere"
        )
    return game
