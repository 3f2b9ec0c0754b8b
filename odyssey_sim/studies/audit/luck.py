"""How much of a result comes from who plays what, where, and from each kind of luck.

Each share is first-order: the part of the variance that knowing this one thing would explain. A stream's is
the covariance of two plays of a game that share that stream alone, less that of two that share none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.engine.auditing import Audits
from odyssey_sim.results.shared_rows import Cause
from odyssey_sim.runs.counterfactuals import Reseeded
from odyssey_sim.runs.game_loop import Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import Estimate, t_interval
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.study import Study

PLAY, REST = "play", "everything together"
_BATCHES = 20
_LARGEST_LEAD = 100_000  # so that the sums of squares fit in 64 bits


def _leads(outcomes: Outcomes) -> Integers:
    """By game, seat, and score or win: how far it is above the table's mean, times the number of players."""
    results = np.dstack([outcomes.score, outcomes.win])
    leads = results * results.shape[1] - results.sum(axis=1, keepdims=True)
    return cast(Integers, leads.clip(-_LARGEST_LEAD, _LARGEST_LEAD))


@dataclass(frozen=True)
class LuckTask:
    """By batch of games: `products` of the first match's leads with each one's, and its leads by group."""

    matches: Sequence[Match]
    games: int

    def __call__(self, start: int, stop: int) -> Tally:
        games, match = np.arange(start, stop), self.matches[0]
        plays = [each.play(games).outcomes for each in self.matches]
        leads, batches = np.array([_leads(each) for each in plays]), games * _BATCHES // self.games
        tally = {"products": np.zeros((_BATCHES, len(plays), 2), np.int64)}
        np.add.at(tally["products"], batches, np.einsum("gsr,mgsr->gmr", leads[0], leads))
        groups = {
            "character": (plays[0].character, len(match.all_characters)),
            "seat": (np.arange(match.players)[np.newaxis], match.players),
            PLAY: (plays[0].bot, len(match.bot_names)),
        }
        for name, (members, count) in groups.items():
            tally[name] = np.zeros((_BATCHES, count, 3), np.int64)
            np.add.at(
                tally[name],
                (batches[:, np.newaxis], members),
                np.dstack([leads[0], np.ones_like(plays[0].win)]),
            )
        return tally


def causes(study: Study, match: Match, games: int, bots: str) -> Iterator[Cause]:
    """`bots` is what the rows call this table."""
    streams = cast(Audits, match.game).luck()
    task = LuckTask([match, *(Reseeded.of(match, kept) for kept in ((), *streams.values()))], games)
    tally = study.runner.run(task, games, label=f"{match.label}: luck against skill")
    sums = {name: each.astype(float) for name, each in tally.items()}
    sums["character"] *= [match.mode.has_characters, match.mode.has_characters, 1]  # or it is the seat again
    whole = _shares({name: each.sum(axis=0) for name, each in sums.items()})
    played = np.flatnonzero(sums["products"][:, 0].all(axis=1))
    batches = np.array([_shares({name: each[batch] for name, each in sums.items()}) for batch in played])
    names = [match.game.character_noun, "seat", PLAY, *streams, REST]

    def estimate(row: int, column: int) -> Estimate:
        variance = float(batches[:, row, column].var(ddof=1)) / len(played) if len(played) > 1 else 0.0
        value, low, high, error = t_interval(float(whole[row, column]), variance, len(played), len(names))
        value, low, high = (min(max(each, 0.0), 1.0) for each in (value, low, high))
        return Estimate(value, low, high, error)

    for row, name in list(enumerate(names))[not match.mode.has_characters :]:
        yield Cause(
            variant=match.ruleset.name,
            players=match.players,
            bots=bots,
            cause=name,
            share_of_score=estimate(row, 0),
            share_of_wins=estimate(row, 1),
        )


def _shares(sums: dict[str, NDArray[Any]]) -> NDArray[Any]:
    """By cause, of the score and of wins."""
    total, unshared, *shared = sums["products"]
    explained = []
    for name in ("character", "seat", PLAY):
        present = sums[name][sums[name][:, 2] > 0]
        chance = (len(present) - 1) * total / present[:, 2].sum()  # what so many groups explain by luck alone
        explained.append((present[:, :2] ** 2 / present[:, 2:]).sum(axis=0) - chance)
    shares = np.array([*explained, *(each - unshared for each in shared)]) / np.maximum(total, 1)
    return np.vstack([shares, 1 - shares.sum(axis=0)])
