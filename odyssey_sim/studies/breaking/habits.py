"""How two ways of playing one character differ, in a designer's words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.contract.learning.ability import Learns
from odyssey_sim.matches.match import Match

NEW_STRATEGY, BETTER_PLAY = "new strategy", "better play"
_NEW_SHARE = 0.2  # of its score must have moved to other sources
_GAMES = 400
_CLEAR = 0.3  # standard deviations between two means
_MOST_NAMED = 3


@dataclass(frozen=True)
class Conduct:
    """One character's habits: a row for each game that it played, and a column for each habit."""

    games: list[int]
    wins: NDArray[Any]
    phrases: list[str]
    amounts: NDArray[Any]
    scores: NDArray[Any]
    rounds: NDArray[Any]

    @classmethod
    def of(cls, match: Match, character: str, among: int) -> Self:
        """In its first games `among` so many of the match."""
        venue, number, game = match.venue(), match.all_characters.index(character), cast(Learns, match.game)
        games, wins, habits = [], [], []
        for index in range(among):
            if character not in dict(match.deal(index)):
                continue
            outcomes = match.play_at(venue, [index]).outcomes
            seat = outcomes.character[0].tolist().index(number)
            games.append(index)
            wins.append(outcomes.win[0, seat])
            habits.append(game.habits(match.ruleset.rules, venue.state, seat))
            if len(games) == _GAMES:
                break
        amounts, scores, rounds = np.array([[each[1:] for each in row] for row in habits], float).T
        return cls(games, np.array(wins), [each.phrase for each in habits[0]], amounts.T, scores.T, rounds.T)

    @property
    def shares(self) -> NDArray[Any]:
        """Of its score, by habit."""
        means = self.scores.mean(axis=0).clip(0)
        return cast(NDArray[Any], means / (means.sum() or 1))


@dataclass(frozen=True)
class Contrast:
    """Of the same games."""

    usual: Conduct
    new: Conduct

    @property
    def moved_share(self) -> float:
        return float(np.abs(self.new.shares - self.usual.shares).sum() / 2)

    @property
    def kind(self) -> str:
        return NEW_STRATEGY if self.moved_share >= _NEW_SHARE else BETTER_PLAY

    @cached_property
    def telling(self) -> list[int]:
        """The habits that differ clearly: the one that brings most first, then the most distinct."""
        usual, new = self.usual.amounts, self.new.amounts
        spread = np.sqrt((usual.var(axis=0) + new.var(axis=0)) / 2) + 1e-9
        gaps = np.abs(new.mean(axis=0) - usual.mean(axis=0)) / spread
        gains = (self.new.scores - self.usual.scores).mean(axis=0)
        richest = [int(gains.argmax())] if gains.max() > 0 else []
        clear = [at for at in np.argsort(-gaps, kind="stable").tolist() if gaps[at] >= _CLEAR]
        return list(dict.fromkeys([*richest, *clear]))[:_MOST_NAMED]

    def in_words(self, subject: str) -> str:
        clauses = [self._clause(at) for at in self.telling]
        return f"{subject} {'; '.join(clauses) or 'does the same things as before, at better moments'}."

    def _clause(self, at: int) -> str:
        phrase, (usual, new) = self.new.phrases[at], (each.amounts[:, at] for each in (self.usual, self.new))
        if phrase.format(0) != phrase.format(1):
            return f"{phrase.format(_rounded(new.mean()))}, against {_rounded(usual.mean())}"
        rounds = self.new.rounds[new > 0, at]
        when = f", usually by round {np.quantile(rounds, 0.75, method='higher'):.0f}" if rounds.any() else ""
        return f"{phrase.format()} in {new.mean():.0%} of games{when}, against {usual.mean():.0%}"

    def example(self) -> int:
        """A game that the new way wins and the usual one does not, with its main habit at a typical size."""
        main = self.new.amounts[:, self.telling[0] if self.telling else 0]
        is_turned = self.new.wins > self.usual.wins
        typical = np.median(main[is_turned] if is_turned.any() else main)
        return self.new.games[int(np.lexsort((np.abs(main - typical), ~is_turned))[0])]


def _rounded(mean: float) -> str:
    return f"{mean:.1f}" if abs(mean) < 100 else f"{float(f'{mean:.3g}'):,.0f}"
