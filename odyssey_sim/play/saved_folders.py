"""Finding the saved games in a folder."""

from pathlib import Path

from odyssey_sim.core.errors import InputError

GAMES = "games"


def saved_games_in(place: Path) -> list[Path]:
    """`place` is one saved game, a folder of them, or the folder in which `serve` keeps its work."""
    place = place / GAMES if (place / GAMES).is_dir() else place
    if not (files := sorted(place.glob("*.json")) if place.is_dir() else [place]):
        raise InputError(
            f"{place}: there is no saved game here; name a saved game's file, or a folder of them"
        )
    return files
