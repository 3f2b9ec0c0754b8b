"""Where the shipped data and bots are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def shipped(folder: str, game_id: str = "") -> Path:
    installed = PACKAGE / f"_{folder}"
    root = installed if installed.is_dir() else PACKAGE.parent / folder
    return root / game_id.replace("-", "_")
