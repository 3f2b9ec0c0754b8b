"""Holds the default `compare` against a learner with four times the usual training, on changes.toml.

    python experiments/adaptation/measure.py long      # about six CPU-minutes for each change
    python experiments/adaptation/measure.py default   # and prints how far it is from the long figures

Each writes its figures to results/adaptation/. Name changes after the word to measure only those again.
"""

import json
import os
import sys
import time
import tomllib
from pathlib import Path
from typing import Any

import odyssey_sim
from odyssey_sim.benchmark.learning import nothing_trained

HERE, RESULTS = Path(__file__).resolve().parent, Path("results/adaptation")
OPTIONS: dict[str, dict[str, Any]] = {"long": {"bots": "learner:training=4", "games": 40_000}, "default": {}}
KEPT = ("base_win_rate", "win_rate", "difference", "interval")


def measured(game: str, file: str, players: int, options: dict[str, Any]) -> dict[str, Any]:
    table: dict[str, Any] = {"game": game, "variants": os.path.relpath(HERE / file), "players": players}
    for bots in ("quick", "learner:training=0.001"):  # compiles
        odyssey_sim.compare(**table, bots=bots, games=12)
    with nothing_trained():
        began = time.process_time()
        result = odyssey_sim.compare(**table, **options)
        seconds = time.process_time() - began
    base, *trained = result.manifest["networks"]
    return {
        "command": result.manifest["command"],
        "cpu_seconds": round(seconds, 1),
        "training_games": sum(each["games"] for each in trained if each != base),
        "characters": {
            name: {key: row[key] for key in KEPT} for name, row in result.summary["characters"].items()
        },
    }


def stored(kind: str) -> dict[str, Any]:
    path = RESULTS / f"{kind}.json"
    return json.loads(path.read_text("utf-8"))["changes"] if path.exists() else {}


def report(default: dict[str, Any], long: dict[str, Any]) -> None:
    covered = []
    print(f"{'change':26}largest error  covered  training games  CPU-seconds")
    for name in (each for each in default if each in long):
        pairs = [(row, long[name]["characters"][who]) for who, row in default[name]["characters"].items()]
        error = max(abs(row["difference"] - truth["difference"]) for row, truth in pairs)
        hits = [row["interval"][0] <= truth["difference"] <= row["interval"][1] for row, truth in pairs]
        covered += hits
        games, seconds = default[name]["training_games"], default[name]["cpu_seconds"]
        print(f"{name:26}{100 * error:13.1f}{f'{sum(hits)}/{len(hits)}':>9}{games:16,}{seconds:13.1f}")
    print(f"{sum(covered)} of {len(covered)} intervals cover the long training's figure.")


def main(kind: str, *names: str) -> None:
    RESULTS.mkdir(parents=True, exist_ok=True)
    for game, files in tomllib.loads((HERE / "changes.toml").read_text("utf-8")).items():
        for file, players in files.items():
            if not names or Path(file).stem in names:
                figures = {Path(file).stem: measured(game, file, players, OPTIONS[kind])}
                text = json.dumps({"format": 1, "changes": stored(kind) | figures}, indent=1)
                (RESULTS / f"{kind}.json").write_text(text + "\n", "utf-8")
    if kind == "default":
        report(stored("default"), stored("long"))


if __name__ == "__main__":
    main(*sys.argv[1:])
