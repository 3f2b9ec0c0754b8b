"""Several matches played on the same seeds, so that luck cancels out of their differences."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple, TypeVar

import numpy as np

from odyssey_sim.bots.identity import digest
from odyssey_sim.compiler.records import raw_bytes
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.game_loop import Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.tallies import play_and_tally
from odyssey_sim.stats.disagreement import network_means, widened
from odyssey_sim.stats.intervals import Estimate, with_rare_changes
from odyssey_sim.stats.pairing import paired_difference
from odyssey_sim.stats.tallies import Tally

_COUNT, _VALUE, _SCORE = range(3)
Subject = TypeVar("Subject", bound=str | int)


class Altered(NamedTuple):
    """How many games ended differently in two matches. Their moves are not compared."""

    games: int
    """In a score, a win, who played, or a measure that both have."""
    results: int
    """In any of those but a measure."""
    wins: int


@dataclass(frozen=True)
class PairedTask:
    """Gives each match's own tally (see `arm`), and the cross moments that the differences need."""

    matches: Sequence[Match]
    characters: Sequence[str]
    measures: Sequence[str] = ()
    """A match that lacks one has no games of it."""

    def __call__(self, start: int, stop: int) -> Tally:
        tally: Tally = {}
        columns, games = [], np.arange(start, stop)
        for number, match in enumerate(self.matches):
            outcomes, own = play_and_tally(match, games)
            tally |= {f"{number}/{name}": sums for name, sums in own.items()}
            columns.append(self._by_subject(match, outcomes))
        # By subject: [count, value, score] of each match, against those of each match.
        per_game = np.concatenate(columns, axis=2).transpose(1, 0, 2)
        tally["products"] = np.einsum("cgi,cgj->cij", per_game, per_game)
        tally["sums"] = per_game.sum(axis=1)
        tally["games"] = np.array(stop - start)
        tally["altered"] = np.array([self._altered(columns[0], each) for each in columns])
        return tally

    def _altered(self, first: Integers, other: Integers) -> list[int]:
        """The `Altered` of two matches, from their `_by_subject`."""
        players = slice(len(self.characters) + self.matches[0].players)
        differs = first != other
        results = differs[:, players].any(axis=(1, 2))
        measures = (differs[:, players.stop :, _VALUE] & ~differs[:, players.stop :, _COUNT]).any(axis=1)
        return [(results | measures).sum(), results.sum(), differs[:, players, _VALUE].any(axis=1).sum()]

    def altered(self, tally: Tally, number: int) -> Altered:
        """Against the first match."""
        return Altered(*map(int, tally["altered"][number]))

    def _by_subject(self, match: Match, outcomes: Outcomes) -> Integers:
        """By game, for each character, seat and measure: appearances, win credit or value, and score."""
        unlisted = len(self.characters)
        place = np.array(
            [self.characters.index(c) if c in self.characters else unlisted for c in match.all_characters]
        )
        seats = np.dstack([np.ones_like(outcomes.win), outcomes.win, outcomes.score])
        characters = np.zeros((len(seats), unlisted + 1, 3), np.int64)
        characters[np.arange(len(seats))[:, np.newaxis], place[outcomes.character]] = seats
        names = [measure.name for measure in match.game.measures(match.ruleset.rules)]
        measures = np.zeros((len(seats), len(self.measures), 3), np.int64)
        for at, name in enumerate(self.measures):
            if name in names:
                measures[:, at, _COUNT], measures[:, at, _VALUE] = 1, outcomes.measures[:, names.index(name)]
        return np.concatenate([characters[:, :unlisted], seats, measures], axis=1)

    def arm(self, tally: Tally, number: int) -> Tally:
        """One match's part, for a `Cell`."""
        prefix = f"{number}/"
        return {name.removeprefix(prefix): sums for name, sums in tally.items() if name.startswith(prefix)}

    def differences(
        self,
        tally: Tally,
        subjects: Sequence[Subject],
        changed: int,
        base: int,
        *,
        score: bool = False,
        together: int = 0,
    ) -> dict[Subject, Estimate]:
        """A table of `difference`s that hold together, and allow for a learner's networks."""
        together = together or len(subjects)
        found = {
            who: estimate
            for who in subjects
            if (estimate := self.difference(tally, who, changed, base, together, score=score))
        }
        kind, scale, ends = ("score", 1, (-inf, inf)) if score else ("win", WHOLE_WIN, (-1.0, 1.0))

        def means(arm: int, who: str | int) -> Any:
            if isinstance(who, int):
                return network_means(tally, f"{arm}/seats.{kind}", scale)[who - 1]
            row = self.matches[arm].all_characters.index(who)
            return network_means(tally, f"{arm}/characters.{kind}", scale)[row]

        by_network = [_minus(means(changed, who), means(base, who)) for who in found]
        return dict(zip(found, widened(list(found.values()), by_network, together, ends), strict=True))

    def difference(
        self,
        tally: Tally,
        character: str | int,
        changed: int,
        base: int,
        simultaneous: int = 1,
        *,
        score: bool = False,
    ) -> Estimate | None:
        """A character's or a seat's (from 1) win rate, or mean score, in one match minus another.

        None if either never has it. Its interval is for chance alone.
        """
        is_seat = isinstance(character, int)
        place = (
            len(self.characters) + int(character) - 1 if is_seat else self.characters.index(str(character))
        )
        if score:
            return _difference(tally, place, (changed, base), _SCORE, 1, simultaneous)
        wins = _difference(tally, place, (changed, base), _VALUE, WHOLE_WIN, simultaneous)
        if not wins or (wins.standard_error == 0 and self._are_alike(changed, base)):
            return wins
        appearances = min(int(tally["sums"][place][3 * arm + _COUNT]) for arm in (changed, base))
        return with_rare_changes(wins, appearances, simultaneous)

    def _are_alike(self, *arms: int) -> bool:
        """To the engine, so that no game can ever differ."""
        played = (self.matches[arm] for arm in arms)
        return len({(raw_bytes(each.packed_rules).tobytes(), digest(each.bots)) for each in played}) == 1

    def measure_difference(
        self, tally: Tally, name: str, changed: int, base: int, simultaneous: int = 1
    ) -> Estimate | None:
        match = self.matches[base]
        measure = next(each for each in match.game.measures(match.ruleset.rules) if each.name == name)
        place = len(self.characters) + match.players + self.measures.index(name)
        scale = match.players**measure.per_player
        if not (estimate := _difference(tally, place, (changed, base), _VALUE, scale, simultaneous)):
            return None

        def means(arm: int) -> Any:
            names = [each.name for each in match.game.measures(self.matches[arm].ruleset.rules)]
            return network_means(tally, f"{arm}/measures", scale)[names.index(name)]

        return widened([estimate], [_minus(means(changed), means(base))], simultaneous)[0]


def _minus(changed: Any, base: Any) -> Any:
    """By network. A side that has no learner is the same under each."""
    return (
        (changed if len(changed) else 0) - (base if len(base) else 0) if len(changed) or len(base) else base
    )


def _difference(
    tally: Tally, place: int, arms: tuple[int, int], column: int, scale: int, simultaneous: int
) -> Estimate | None:
    changed, base = ((3 * arm + _COUNT, 3 * arm + column) for arm in arms)
    sums, products = tally["sums"][place], tally["products"][place]
    return paired_difference(sums, products, int(tally["games"]), (changed, base), scale, simultaneous)
