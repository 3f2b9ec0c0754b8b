"""What the learner thought in a match's games, boiled down to sums."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.native import record_address
from odyssey_sim.compiler.records import NONE, new
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.learning.journal import MAX_MOVES, MAX_NOTES, Journal
from odyssey_sim.runs.game_loop import GameLoop, Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import network_masks, tally_outcomes
from odyssey_sim.stats.disagreement import joined
from odyssey_sim.stats.tallies import Tally, add_tallies

SCALE = 1000
"""Fractions are summed in thousandths."""
TENTHS = 10
CLOSE_CHANCE, SAFE_CHANCE = 0.02, 0.9
_BATCH = 8  # times a buffer's games


class Noted(NamedTuple):
    meaning: str
    is_rate: bool = True
    needs_chances: bool = True


NOTED = {
    "real_choices": Noted("options in a turn that differ in kind and are close to the best", False, False),
    "forced_share": Noted("turns that play themselves, with one clearly best option", needs_chances=False),
    "decided_at": Noted(f"how far through a game the winner's chance passes {SAFE_CHANCE:.0%} for good"),
    "played_out_share": Noted("the part of a game that is played after that"),
    "comeback_share": Noted("games that the favourite at half time loses"),
    "influence": Noted("how far a player's choices in a turn move a rival's chance"),
    "kingmaker_share": Noted("games in which a player who cannot win picks the winner"),
}


@dataclass(frozen=True)
class NotesTask:
    """Besides a match's usual tally, as `Moments`: those in NOTED, `suspense` and `calibration`.

    By character, it counts the `diverted` decisions, and by move too the `openings` and `rival_openings`.
    """

    match: Match

    def __call__(self, start: int, stop: int) -> Tally:
        match, games, journal = self.match, np.arange(start, stop), new(Journal)
        syllabus, game_loop = match.syllabus, match.game_loop()
        journal.closeness = syllabus.noise + CLOSE_CHANCE * syllabus.ambition
        journal.is_team = match.mode.is_cooperative
        game_loop.room.data_of(0).ensemble.journal_at = record_address(journal)
        return joined(
            [
                reduce(add_tallies, self._tallies(game_loop, journal, games[mask]))
                for mask in network_masks(match, games)
            ]
        )

    def _tallies(self, game_loop: GameLoop, journal: Any, games: Integers) -> Iterator[Tally]:
        size = _BATCH * self.match.syllabus.buffer_games
        batches = np.array_split(games, len(games) // size + 1)
        while batches:
            batch, journal.count = batches.pop(), 0
            outcomes = game_loop.play(batch)
            if journal.count > MAX_NOTES and len(batch) > 1:
                batches += np.array_split(batch, 2)
            else:
                notes = _Notes(self.match, journal.notes[: journal.count], batch, outcomes)
                yield tally_outcomes(self.match, outcomes) | notes.tally()


def _moments(counts: Any, totals: Any) -> Integers:
    """From a row for each game."""
    n, x = np.broadcast_arrays(np.asarray(counts, np.int64), np.rint(totals * SCALE).astype(np.int64))
    return np.stack([each.sum(axis=0) for each in (n > 0, n, n * n, x, x * x, x * n)], axis=-1)


class _Notes:
    """A turn is a run of one seat's decisions in one round. Games without a decision count for nothing."""

    def __init__(self, match: Match, notes: Any, games: Integers, outcomes: Outcomes) -> None:
        self._match, self._notes = match, notes
        rows = np.searchsorted(games, notes["game"])
        _, self._first_notes, self._game = np.unique(rows, return_index=True, return_inverse=True)
        self._character = outcomes.character[rows, notes["seat"]]
        wins = outcomes.win[rows] / WHOLE_WIN
        self._wins = np.column_stack([wins[:, 0], 1 - wins[:, 0]]) if match.mode.is_cooperative else wins
        self._chances = notes["chances"][:, : self._wins.shape[1]].astype(float)
        places = np.column_stack([rows, notes["round"], notes["seat"]])
        is_first = np.diff(places, axis=0, prepend=NONE).any(axis=1)
        self._starts, self._turn = np.flatnonzero(is_first), np.cumsum(is_first) - 1
        self._first_turns = self._turn[self._first_notes]
        self._turn_counts = np.bincount(self._game[self._starts])

    def tally(self) -> Tally:
        choices, by_turn = self._real_choices(), self._game[self._starts]
        winners = (self._chances * (self._wins > 0)).sum(axis=1)
        decided, moments = self._decided_at(winners), self._notes_at(np.arange(TENTHS + 1) / TENTHS)
        half_time = moments[:, TENTHS // 2]
        noted = {
            "real_choices": (self._turn_counts, np.bincount(by_turn, choices)),
            "forced_share": (self._turn_counts, np.bincount(by_turn, choices == 1)),
            "decided_at": (1, decided),
            "played_out_share": (1, 1 - decided),
            "comeback_share": (1, self._wins[half_time, self._chances[half_time].argmax(axis=1)] == 0),
            "influence": (self._turn_counts, np.bincount(self._game, self._notes["influence"])),
            "kingmaker_share": (1, np.bincount(self._game, self._notes["is_kingmaker"]) > 0),
        }
        return {
            "noted": np.array([_moments(*noted[name]) for name in NOTED]),
            "suspense": _moments(1, winners[moments]),
            "diverted": self._by_character(self._notes["is_diverted"] > 0, 0)[:, 0],
            "openings": self._by_character(self._notes["is_opening"] > 0, self._notes["move"]),
            "rival_openings": self._by_character(
                self._notes["rival_opening"] != NONE, self._notes["rival_opening"]
            ),
        } | self._calibration()

    def _real_choices(self) -> Integers:
        """By turn: the way that it was played, and each close move that was passed over."""
        moves, close = self._notes["move"].astype(np.int64), self._notes["close_moves"]
        own = np.where(
            moves[:, np.newaxis] >> 6 == np.arange(close.shape[1]), 1 << moves[:, np.newaxis] % 64, 0
        )
        # A move that is only put off, and then made, was not passed over.
        made = np.where(
            moves[:, np.newaxis] == NONE, np.bitwise_or.reduceat(own, self._starts)[self._turn], own
        )
        passed = np.bitwise_or.reduceat(close & ~made, self._starts)
        counts: Integers = 1 + np.bitwise_count(passed.view(np.uint64)).sum(axis=1, dtype=np.int64)
        return counts

    def _decided_at(self, winners: NDArray[np.float64]) -> NDArray[np.float64]:
        is_open = winners < SAFE_CHANCE
        following = np.where(is_open, np.roll(self._turn, -1) - self._first_turns[self._game], 0)
        last_notes = np.roll(self._first_notes, -1) - 1
        following[last_notes] = self._turn_counts * is_open[last_notes]
        turns = np.maximum.reduceat(following, self._first_notes)
        return np.minimum(turns / np.maximum(self._turn_counts - 1, 1), 1)

    def _notes_at(self, parts: NDArray[np.float64]) -> Integers:
        """By game, the first note of the turn that is each of these parts of the way through."""
        turns = np.rint(np.outer(self._turn_counts - 1, parts)).astype(np.int64)
        notes: Integers = self._starts[self._first_turns[:, np.newaxis] + turns]
        return notes

    def _calibration(self) -> Tally:
        """By tenth of the range: the chances that it gave, and how far the wins passed them."""
        tenths = np.minimum((self._chances * TENTHS).astype(np.int64), TENTHS - 1)
        places, size = (self._game[:, np.newaxis] * TENTHS + tenths).ravel(), len(self._first_notes) * TENTHS
        counts, given, won = (
            np.bincount(places, each, size).reshape(-1, TENTHS)
            for each in (None, self._chances.ravel(), self._wins.ravel())
        )
        return {"estimates": _moments(counts, given), "calibration": _moments(counts, won - given)}

    def _by_character(self, which: NDArray[np.bool_], moves: Any) -> Integers:
        size, places = len(self._match.all_characters), self._character * MAX_MOVES + moves
        return np.bincount(places[which], minlength=size * MAX_MOVES).reshape(size, MAX_MOVES)
