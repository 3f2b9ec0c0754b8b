"""The file in which a game is kept after every entry, and the copies that people save."""

import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from odyssey_sim.play.stepping import SteppedGame


class GameFile:
    """It knows what each of its files held, and so notices one that another terminal has saved over."""

    def __init__(self, loaded: Path | None = None) -> None:
        """Make it before the game is loaded: loading can take long enough for the file to change."""
        self.path = loaded if loaded and _read(loaded) else None  # not a pipe, which cannot be written back
        self._contents = {loaded.resolve(): _read(loaded)} if loaded else {}

    def would_lose(self, path: Path) -> bool:
        """Something is there that this game did not load or save."""
        return os.path.lexists(path) and self._contents.get(path.resolve(), b"") != _read(path)

    def keep(self, game: SteppedGame) -> Path:
        """In its own file, or else under the first name that is free."""
        path = self.path
        if path is None or self.would_lose(path):
            first = path or Path(
                f"{game.match.game.id.removesuffix('.py')}-{game.match.seed}-{game.index}.json"
            )
            others = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
            path = next(each for each in chain([first], others) if not os.path.lexists(each))
        self.path = self.save(game, path)
        return path

    def save(self, game: SteppedGame, path: Path) -> Path:
        game.save(path)
        self._contents[path.resolve()] = _read(path)
        return path


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else None
    return None
