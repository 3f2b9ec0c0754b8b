"""Holds the default `compare` against a learner with four times the usual training, on changes.toml.

    python experiments/adaptation/measure.py long      # writes results/adaptation/long.json; about an hour
    python experiments/adaptation/measure.py default   # writes default.json, and prints how far off it is
"""

import json
import os
import sys
import time
import tomllib
from importlib.metadata import version
from pathlib import Path
from typing import Any

import odyssey_sim

HERE = Path(__file__).resolve().parent
RESULTS = Path("results/adaptation")
OPTIONS: dict[str, dict[str, Any]] = {"long": {"bots": "learner:training=4", "games": 40_000}, "default": {}}


def measured(game: str, file: str, players: int, options: dict[str, Any]) -> dict[str, Any]:
    variant, began = os.path.relpath(HERE / file), time.process_time()
    result = odyssey_sim.compare(game=game, variants=variant, players=players, **options)
    seconds, characters = time.process_time() - began, result.summary["characters"]
    return {
        "command": result.manifest["command"],
        "cpu_seconds": round(seconds, 1),
        "training_games": [each["games"] for each in result.manifest["networks"]],
        "characters": {
            name: {key: row[key] for key in ("base_win_rate", "win_rate", "difference", "interval")}
            for name, row in characters.items()
        },
    }


def main(kind: str) -> None:
    changes, figures = tomllib.loads((HERE / "changes.toml").read_text("utf-8")), {}
    RESULTS.mkdir(parents=True, exist_ok=True)
    for game, files in changes.items():
        for file, players in files.items():
            figures[Path(file).stem] = measured(game, file, players, OPTIONS[kind])
            stored = {"format": 1, "version": version("odyssey-sim"), "changes": figures}
            (RESULTS / f"{kind}.json").write_text(json.dumps(stored, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
