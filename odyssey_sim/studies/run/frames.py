"""A run's games and turns as frames. Game i of a match is always the same, so they are played again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.abilities import Replays, able
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.runner import LARGEST_BATCH
from odyssey_sim.runs.stalls import watched

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Frames:
    played: Sequence[tuple[Match, int]]
    """Each match, with the number of its games."""

    def per_game(self, games: int | str | None) -> "pd.DataFrame":
        import pandas as pd

        batches = (
            _seats(match, np.arange(first, min(first + LARGEST_BATCH, count)))
            for match, count in self._first(games)
            for first in range(0, count, LARGEST_BATCH)
        )
        return pd.concat(map(pd.DataFrame, batches), ignore_index=True)

    def per_turn(self, games: int | str | None) -> "pd.DataFrame":
        import pandas as pd

        rows = [
            row for match, count in self._first(games) for at in range(count) for row in _turns(match, at)
        ]
        frame = pd.DataFrame(rows)
        # A transcript leaves out a balance or a count that is 0.
        amounts = [name for name in frame.columns if "." in name or name.startswith("did_")]
        frame[amounts] = frame[amounts].fillna(0).astype(int)
        return frame[[*(name for name in frame.columns if name not in amounts), *sorted(amounts)]]

    def _first(self, games: int | str | None) -> list[tuple[Match, int]]:
        most = None if games is None else parse_count(games, "games")
        return [(match, min(count, most or count)) for match, count in self.played]


def _heading(match: Match) -> dict[str, Any]:
    return {"variant": match.ruleset.name, "players": match.players, "seed": match.seed}


def _seats(match: Match, games: Any) -> dict[str, Any]:
    outcomes = watched(partial(match.play, games)).outcomes
    return _heading(match) | {
        "game": games.repeat(match.players),
        "seat": np.tile(np.arange(1, match.players + 1), len(games)),
        "character": np.array(match.all_characters, object)[outcomes.character.ravel()],
        "bot": np.array(match.bot_names, object)[outcomes.bot.ravel()],
        "win": outcomes.win.ravel() / WHOLE_WIN,
        "vp": outcomes.score.ravel(),
        **{f"vp_{name}": outcomes.sources[:, :, at].ravel() for at, name in enumerate(match.game.sources)},
    }


def _turns(match: Match, index: int) -> Iterator[dict[str, Any]]:
    told = watched(partial(able(match.game, Replays, "tell its turns").transcript, match, index))
    for number, turn in enumerate(told["turns"], 1):
        seat, own = turn["seat"], {key: value for key, value in turn.items() if key != "after"}
        start, final = told["seats"][seat - 1], told["final"][seat - 1]
        yield {
            **_heading(match),
            **{"game": index, "turn": number, "round": turn["round"], "seat": seat},
            **{"character": start["character"], "bot": start["bot"]},
            **flatten(turn.get("after", {}) | own),
            **{"final_vp": final["vp"], "win": final["win"]},
            **Counter(f"did_{each['do']}" for each in turn["actions"]),
        }
