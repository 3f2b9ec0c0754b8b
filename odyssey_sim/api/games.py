"""`new_game_file`: a one-file game to start from."""

import json
from pathlib import Path

from odyssey_sim.core.files import Location, new_python_file, write_file
from odyssey_sim.core.paths import shipped


def new_game_file(name: Location) -> Path:
    """Write NAME.py, a small commented game that `game=` takes, and give its path."""
    path = new_python_file(name, "game")
    title = json.dumps(path.stem.replace("_", " ").replace("-", " ").title(), ensure_ascii=False)
    return write_file(path, (shipped("data") / "new_game.py").read_text("utf-8").replace('"My Game"', title))
