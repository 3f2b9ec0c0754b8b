"""Who beats whom, and what is left of a game once everyone plays the same character."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from odyssey_sim.results.shared_rows import Duel, Mirror
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import group_moments, network_masks, play_and_tally
from odyssey_sim.stats.disagreement import joined, table_estimates
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.study import Study

USUAL_LINE_UPS = "(usual line-ups)"


@dataclass(frozen=True)
class RivalryTask:
    """The match's own tally, and by two characters the `Moments` of `duels`: 2 for ahead, 1 for level."""

    match: Match
    by_score: bool = True
    """Otherwise a winner is ahead of a loser, and two losers are level."""

    def __call__(self, start: int, stop: int) -> Tally:
        games, cast = np.arange(start, stop), len(self.match.all_characters)
        outcomes, tally = play_and_tally(self.match, games)
        if self.match.mode.is_cooperative:
            return tally
        own, rival = map(list, zip(*permutations(range(self.match.players), 2), strict=True))
        pairs = outcomes.character[:, own] * cast + outcomes.character[:, rival]
        wins, scores = (np.sign(each[:, own] - each[:, rival]) for each in (outcomes.win, outcomes.score))
        halves = 1 + np.sign(2 * wins * self.match.game.names_winners + scores * self.by_score)
        masks = network_masks(self.match, games)
        return tally | joined(
            [{"duels": group_moments(pairs[each], halves[each], (cast * cast,))} for each in masks]
        )


def duels(cell: Cell) -> Iterator[Duel]:
    names, count = cell.match.all_characters, len(cell.match.characters)
    for pair, rate in table_estimates(cell.tally, "duels", count * (count - 1) // 2, 2, is_rate=True).items():
        own, rival = divmod(pair, len(names))
        yield Duel(**cell.heading, character=names[own], rival=names[rival], finishes_ahead=rate)


def mirrors(study: Study, usual: Cell, games: int) -> Iterator[Mirror]:
    match = usual.match
    yield _mirror(usual, USUAL_LINE_UPS)
    for character in match.characters:
        yield _mirror(study.cell(replace(match, characters=(character,) * match.players), games), character)


def _mirror(cell: Cell, character: str) -> Mirror:
    seats = cell.rates("seat")
    return Mirror(
        **cell.heading,
        character=character,
        mean_vp=sum(row.mean_vp.value for row in seats) / len(seats),
        first_seat_wins=seats[0].win_rate.value,
        last_seat_wins=seats[-1].win_rate.value,
        half_time_leader_wins=lead.leader_win_rate if (lead := cell.half_time()) else None,
    )
