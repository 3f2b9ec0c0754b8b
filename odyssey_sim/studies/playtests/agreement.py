"""A log beside its replicas: the gaps of each character and seat, and the bots that the people resemble."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import pi, sqrt
from statistics import fmean

import numpy as np

from odyssey_sim.results.shared_rows import Observed
from odyssey_sim.stats.intervals import CONFIDENCE
from odyssey_sim.stats.surprises import (
    FEWEST_GAMES,
    Floats,
    Sample,
    Verdicts,
    find_gaps,
    score_likelihood,
    win_likelihood,
)
from odyssey_sim.studies.playtests.log import Log, Played, Player
from odyssey_sim.studies.playtests.replicas import Replicas

Subject = str | int
"""A character, or a seat from 0."""

REGULAR = 3  # games. One who plays fewer cannot sway a result, and allowing for them would cost most of it.
LOG_ODDS_VARIANCE = pi**2 / 6  # of the noise that makes a win's log odds a lead in score
_SCORES_WORTH = 4  # times that of wins, in sharing out the risk of a false alarm
_MOSTLY = 0.75


@dataclass(frozen=True)
class Agreement:
    log: Log
    replicas: Sequence[Replicas]
    uses_scores: bool = True

    @cached_property
    def subjects(self) -> list[Subject]:
        people = [each for game in self.log.games for each in game.players if not each.bot]
        cast = sorted({each.character for each in people} - {""})
        return [*cast, *sorted({each.seat for each in people if each.seat is not None})]

    @cached_property
    def regulars(self) -> list[str]:
        games = Counter(each.person for game in self.log.games for each in game.players if each.person)
        return [person for person, count in games.most_common() if count >= REGULAR]

    def _design(self, players: Sequence[Player]) -> Floats:
        """The last column is for any person at all, against the bots of a saved game."""
        rows = [
            [
                *(each in (own.character, own.seat) for each in self.subjects),
                *(each == own.person for each in self.regulars),
                True,
            ]
            for own in players
        ]
        return np.where([[own.bot is None] for own in players], rows, 0.0)

    def _samples(self, real: Callable[[Player], float | None], kind: str) -> Iterator[Sample]:
        for game, replicas in zip(self.log.games, self.replicas, strict=True):
            known = [at for at, each in enumerate(game.players) if real(each) is not None]
            if len(known) > 1:
                players = [game.players[at] for at in known]
                outcomes = np.vstack([np.array(list(map(real, players))), getattr(replicas, kind)[:, known]])
                yield Sample(outcomes, self._design(players))

    @cached_property
    def scored(self) -> list[Sample]:
        return list(self._samples(lambda each: each.score, "scores")) if self.uses_scores else []

    @cached_property
    def decided(self) -> list[Sample]:
        return list(self._samples(lambda each: each.win, "wins"))

    @cached_property
    def _risk_in_scores(self) -> float:
        worth = _SCORES_WORTH * len(self.scored)
        return (1 - CONFIDENCE) * worth / max(worth + len(self.decided), 1)

    @cached_property
    def by_scores(self) -> Verdicts:
        return find_gaps(self.scored, len(self.subjects), self._risk_in_scores, are_wins=False)

    @cached_property
    def by_wins(self) -> Verdicts:
        known = [at for at, gap in enumerate(self.by_scores.gaps) if gap.is_surprising]
        risk = 1 - CONFIDENCE - self._risk_in_scores
        return find_gaps(self.decided, len(self.subjects), risk, are_wins=True, known=known)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of one player's score, apart from what moves the whole table's."""
        variances = [
            (each.scores - each.scores.mean(axis=1, keepdims=True)).var(axis=0).sum()
            / (each.scores.shape[1] - 1)
            for each in self.replicas
        ]
        return sqrt(fmean(variances) * max(self.by_scores.scale, 1))

    def information(self, subject: Subject) -> float:
        """One over the variance of its gap, measured in `spread`. Wins count where a game has no scores."""
        if subject not in self.subjects:
            return 0.0
        at, unscored = self.subjects.index(subject), 1 - len(self.scored) / len(self.log.games)
        in_scores, in_wins = self.by_scores.gaps[at].information, self.by_wins.gaps[at].information
        return in_scores * self.spread**2 + unscored * in_wins * LOG_ODDS_VARIANCE

    def regular_of(self, subject: Subject) -> tuple[str, int] | None:
        """Who had it nearly always, and how often, if their skill then hides its gap."""
        people = Counter(player.person for player, *_ in self._appearances(subject))
        (person, games), total = people.most_common(1)[0], people.total()
        own = sum(each.person == person for game in self.log.games for each in game.players)
        return (person, games) if person in self.regulars and games >= _MOSTLY * max(total, own) else None

    def _appearances(self, subject: Subject) -> Iterator[tuple[Player, float, float]]:
        """Each with its expected score and its expected win."""
        for game, replicas in zip(self.log.games, self.replicas, strict=True):
            for at, player in enumerate(game.players):
                if subject in (player.character, player.seat) and not player.bot:
                    yield player, float(replicas.scores[:, at].mean()), float(replicas.wins[:, at].mean())

    def row(self, subject: Subject) -> Observed:
        at, seen = self.subjects.index(subject), list(self._appearances(subject))
        in_scores, in_wins = self.by_scores.gaps[at], self.by_wins.gaps[at]
        wins = [(player.win, expected) for player, _, expected in seen if player.win is not None]
        scores = [(player.score, expected) for player, expected, _ in seen if player.score is not None]
        found = in_scores if in_scores.is_surprising else in_wins
        remark = None
        if found.is_surprising and found.estimate:
            kind = "scores" if found is in_scores else "wins"
            remark = f"{kind} {'more' if found.estimate.value > 0 else 'less'}"
        elif len(seen) < FEWEST_GAMES:
            remark = "too few games"
        elif regular := self.regular_of(subject):
            remark = f"{'only' if regular[1] == len(seen) else 'mostly'} {regular[0]}"
        elif not (in_scores.estimate or in_wins.estimate):
            remark = "cannot be judged"
        return Observed(
            character=subject if isinstance(subject, str) else "",
            seat=0 if isinstance(subject, str) else subject + 1,
            appearances=len(seen),
            wins=sum(real for real, _ in wins),
            expected_wins=sum(expected for _, expected in wins),
            mean_vp=fmean(real for real, _ in scores) if scores else None,
            expected_vp=fmean(expected for _, expected in scores) if scores else None,
            vp_gap=in_scores.estimate,
            surprising=found.is_surprising,
            remark=remark,
        )


def likelihood(game: Played, replicas: Replicas) -> float:
    """By its scores or, without them, by who won."""
    if known := [at for at, each in enumerate(game.players) if each.score is not None]:
        real = np.array([game.players[at].score for at in known])
        return score_likelihood(np.vstack([real, replicas.scores[:, known]]))
    return win_likelihood(np.vstack([np.array([each.win for each in game.players]), replicas.wins]))


def resemblance(log: Log, rungs: Mapping[str, Sequence[Replicas]]) -> tuple[str, list[str]]:
    """The rung that makes the log likeliest, and those within two standard errors of it."""
    fits = {rung: np.array(list(map(likelihood, log.games, each))) for rung, each in rungs.items()}
    best = max(fits, key=lambda rung: fits[rung].sum())

    def is_close(rung: str) -> bool:
        leads = fits[best] - fits[rung]
        return bool(leads.sum() < 2 * max(1.0, leads.std() * sqrt(len(leads))))

    return best, [rung for rung in fits if rung != best and is_close(rung)]
