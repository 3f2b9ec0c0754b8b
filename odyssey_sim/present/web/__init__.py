"""The replay page, and the scripts and the styles that it shares with the app."""

from pathlib import Path

FOLDER = Path(__file__).parent
SHARED_FILES = tuple(FOLDER / name for name in ("theme.css", "dom.js", "map.css", "map.js"))
