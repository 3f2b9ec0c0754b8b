"""The search of a run for games worth reading."""

from dataclasses import dataclass

import numpy as np

from odyssey_sim.runs.game_loop import Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.runner import Runner
from odyssey_sim.stats.tallies import Tally

_FIRST_BLOCK, _LARGEST_BLOCK = 32, 1_000_000


@dataclass(frozen=True)
class Search:
    """As a task, it gives the best `count` games of a span: each one's margin, named by its index."""

    match: Match
    winner: str | None
    """Only games that this character wins or shares."""
    by_margin: bool
    """The largest margins first; otherwise the earliest games."""
    count: int

    def __call__(self, start: int, stop: int) -> Tally:
        outcomes = self.match.play(np.arange(start, stop)).outcomes
        won = outcomes.win > 0
        if self.winner is not None:
            won &= outcomes.character == self.match.all_characters.index(self.winner)
        margins, rows = winning_margins(outcomes), np.flatnonzero(won.any(axis=1))
        if self.by_margin:
            rows = rows[np.argsort(-margins[rows], kind="stable")]
        return {str(start + row): np.asarray(margins[row]) for row in rows[: self.count]}

    def run(self, runner: Runner, games: range) -> dict[int, int]:
        """Margins by index, the best game first. Of equal margins, the earlier game is the better."""
        found: dict[int, int] = {}
        start, block = games.start, _LARGEST_BLOCK if self.by_margin else _FIRST_BLOCK
        while start < games.stop and (self.by_margin or len(found) < self.count):
            stop = min(start + block, games.stop)
            tally = runner.run(self, stop, start=start, label="searching")
            found |= {int(index): int(margin) for index, margin in tally.items()}
            best = sorted(found.items(), key=lambda game: (-game[1] if self.by_margin else 0, game[0]))
            found = dict(best[: self.count])
            start, block = stop, min(4 * block, _LARGEST_BLOCK)
        return found


def winning_margins(outcomes: Outcomes) -> Integers:
    """The winner's score less the best of the others'."""
    is_winner = np.arange(outcomes.win.shape[1]) == outcomes.win.argmax(axis=1, keepdims=True)
    rivals = outcomes.score[~is_winner].reshape(len(is_winner), -1)
    margins: Integers = outcomes.score[is_winner] - (rivals.max(axis=1) if rivals.size else 0)
    return margins
