"""`load_games`: games that people played, as frames."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from odyssey_sim.core.files import Location
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.saved_folders import saved_games_in
from odyssey_sim.play.saved_games import read_game
from odyssey_sim.present.playable import Playable
from odyssey_sim.runs.match import Match

if TYPE_CHECKING:
    import pandas as pd

Rows = list[dict[str, Any]]


class RecordedGames(NamedTuple):
    seats: "pd.DataFrame"
    """A row for each seat of each game: who played it, its habits, and its result if the game is finished."""
    moves: "pd.DataFrame"
    """A row for each action, with the keys of a JSON replay."""


def load_games(path: Location) -> RecordedGames:
    """From one saved game, a folder of them, or the folder in which `serve` keeps its work."""
    import pandas as pd

    seats: Rows = []
    moves: Rows = []
    for file in saved_games_in(Path(path).expanduser()):
        recording = Recording(*read_game(file))
        told, heading = recording.transcript(), {"game": file.stem}
        seats += [heading | row for row in seat_rows(recording.match, told)]
        moves += [
            heading
            | {"round": turn["round"], "seat": turn["seat"], "bot": told["seats"][turn["seat"] - 1]["bot"]}
            | each
            for turn in told.get("turns", ())
            for each in turn["actions"]
        ]
    return RecordedGames(pd.DataFrame(seats), pd.DataFrame(moves))


def seat_rows(match: Match, told: dict[str, Any]) -> Iterator[dict[str, Any]]:
    counted = match.game.habits_counted if isinstance(match.game, Playable) else {}
    done = Counter((turn["seat"], each["do"]) for turn in told.get("turns", ()) for each in turn["actions"])
    for seat, start in enumerate(told.get("seats", ()), 1):
        final = told["final"][seat - 1] if "final" in told else {}
        yield {
            "variant": match.ruleset.name,
            "players": match.players,
            "seat": seat,
            "character": start["character"],
            "bot": start["bot"],
            "finished": bool(final),
            **{name: done[seat, verb] for verb, name in counted.items()},
            "vp": final.get("vp"),
            "win": final.get("win"),
            **{f"vp_{source}": vp for source, vp in final.get("sources", {}).items()},
        }
