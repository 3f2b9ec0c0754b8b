"""What a component is worth: the same games with and without it, for one seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from odyssey_sim.engine.auditing import WAYS, Component
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.results.shared_rows import Worth
from odyssey_sim.runs.counterfactuals import Denied
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import group_moments, network_masks
from odyssey_sim.stats.disagreement import joined, table_estimates
from odyssey_sim.stats.intervals import Estimate, Moments, with_rare_changes
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.run.health import DEAD_BELOW
from odyssey_sim.studies.study import Study

CALLS = ("dominant", "harsh", "fair", "weak", "starter only", "dead", "impossible")
DOMINANT, HARSH, FAIR, WEAK, STARTER_ONLY, DEAD, IMPOSSIBLE = CALLS
MEANINGS = {
    DOMINANT: "worth over three times the others of its kind, and enough to make the game unfair",
    HARSH: "a harm over three times the size of the others of its kind, and enough to make the game unfair",
    FAIR: "in line with the others of its kind",
    WEAK: "worth under a quarter of the others of its kind",
    STARTER_ONLY: "that hardly anyone takes it but those who start with it",
    DEAD: "used in under 1 game in 1,000 by these bots, though 'exploits' may find a use",
    IMPOSSIBLE: "out of reach under these rules",
}
_TIMES_ITS_PEERS, _PART_OF_ITS_PEERS = 3, 1 / 4
_AT_ONCE = 20  # components that share their plays of the usual rules; each holds two sets of packed rules


@dataclass(frozen=True)
class DenialTask:
    """By component: `Moments` of the seat's `win` and `score` with it minus without, and games `altered`.

    A game in which the seat could never have the component is left out of its sums.
    """

    usual: Match
    denied: Sequence[Denied]

    def __call__(self, start: int, stop: int) -> Tally:
        games, seat, count = np.arange(start, stop), self.denied[0].seat, len(self.denied)
        usual = self.usual.play(games).outcomes
        wins, scores = np.zeros((2, len(games), count), np.int64)
        keys = np.full_like(wins, count)  # a spare key, for the games that are left out
        for at, denied in enumerate(self.denied):
            beyond = denied.component.out_of_reach
            can_have = np.array(
                [name not in beyond and seat + 1 not in beyond for name in denied.all_characters]
            )
            if (rows := can_have[usual.character[:, seat]]).any():
                without = denied.play(games[rows]).outcomes
                keys[rows, at] = at
                wins[rows, at] = usual.win[rows, seat] - without.win[:, seat]
                scores[rows, at] = usual.score[rows, seat] - without.score[:, seat]

        def sums(rows: Any) -> Tally:
            return {
                "win": group_moments(keys[rows], wins[rows], (count + 1,))[:count],
                "score": group_moments(keys[rows], scores[rows], (count + 1,))[:count],
                "altered": (wins[rows] | scores[rows]).astype(bool).sum(axis=0),
            }

        return joined([sums(mask) for mask in network_masks(self.usual, games)])


class Priced(NamedTuple):
    component: Component
    score: Estimate
    win: Estimate
    altered: float
    """Of the games that count, the share in which the seat's score or win changed."""

    def worth(self, cell: Cell) -> Estimate:
        return self.score if cell.scores_decide else self.win


def priced(study: Study, match: Match, components: Sequence[Component], games: int) -> Iterator[Priced]:
    """Each seat in turn is denied, for an equal part of the games."""
    edges = [games * seat // match.players for seat in range(match.players + 1)]
    for first in range(0, len(components), _AT_ONCE):
        batch = components[first : first + _AT_ONCE]
        tally: Tally = {}
        for seat, (start, stop) in enumerate(pairwise(edges)):
            if start < stop:
                task = DenialTask(match, [Denied.of(match, each, seat) for each in batch])
                parts = f"parts {first + 1} to {first + len(batch)} of {len(components)}"
                label = f"{match.label}: {parts}, seat {seat + 1}"
                tally = add_tallies(tally, study.runner.run(task, stop, start=start, label=label))
        scores = table_estimates(tally, "score", len(components), is_rate=False)
        wins = table_estimates(tally, "win", len(components), WHOLE_WIN, is_rate=False)
        for at, component in enumerate(batch):
            is_forced = component.may_be_forced and not tally["altered"][at]
            if (counted := Moments.of(tally["win"][at]).n) and not is_forced:
                win = with_rare_changes(wins[at], counted, len(components))
                yield Priced(component, scores[at], win, int(tally["altered"][at]) / counted)


def worths(prices: Sequence[Priced], cell: Cell) -> list[Worth]:
    """By branch, from the most valuable down. `cell` has the usual games."""
    match, content = cell.match, {each.key: each for each in cell.health().content}
    impossible = {".".join(each.path) for each in match.game.doubts(match.ruleset.rules, match.players)}
    branches, rows = list(dict.fromkeys(each.component.branch for each in prices)), []
    for own in sorted(
        prices, key=lambda each: (branches.index(each.component.branch), -each.worth(cell).value)
    ):
        key, used = own.component.key, content.get(own.component.key)
        per_game = used.uses / cell.games if used else None
        peers = [each for each in prices if each.component.branch == own.component.branch and each is not own]
        call = IMPOSSIBLE if key in impossible else _call(own, peers, per_game, cell)
        rows.append(
            Worth(
                **cell.heading,
                component=key,
                name=own.component.name,
                call=None if own.component.branch == WAYS else call,
                per_game=per_game,
                worth_vp=own.score,
                worth_win_rate=own.win,
                altered=own.altered,
            )
        )
    return rows


def _call(own: Priced, peers: Sequence[Priced], per_game: float | None, cell: Cell) -> str:
    """Against the others of its kind that come up. Only an interval can make one dominant or weak."""

    def size(value: float) -> float:
        return value if own.component.is_chosen else abs(value)

    rate = own.altered * cell.match.players if per_game is None else per_game
    if rate < DEAD_BELOW and cell.games * DEAD_BELOW >= 1:
        return STARTER_ONLY if own.component.is_starter else DEAD
    worth, usual = own.worth(cell), fmean(max(size(each.worth(cell).value), 0) for each in peers or [own])
    least, most = sorted(map(size, worth.interval))
    decides = own.win.is_not_zero and min(map(size, own.win.interval)) > cell.band / cell.match.players
    if decides and worth.is_not_zero and least > _TIMES_ITS_PEERS * usual:
        return DOMINANT if worth.value > 0 else HARSH
    return WEAK if most < _PART_OF_ITS_PEERS * usual or most < 0 else FAIR
