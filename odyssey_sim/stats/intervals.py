"""Estimates, intervals and verdicts. The independent unit is always the game. See docs/statistics.md."""

from collections.abc import Iterable
from math import hypot, inf, sqrt
from typing import NamedTuple

from scipy.special import betaincinv, stdtrit

CONFIDENCE = 0.95
DEFAULT_BAND = 0.10
_MANY_CHANGES = 400  # from here on, their variance is sound by itself
_SUSPECT = 2  # an effective sample size this many times the real one rests on rare games
_FEW_GAMES = 30  # below this, a variance is not trusted to narrow an interval

BALANCED, OVERPOWERED, UNDERPOWERED, INCONCLUSIVE = "balanced", "overpowered", "underpowered", "inconclusive"


class Moments(NamedTuple):
    """Sums over games of n, a group's appearances in the game, and x, the total of what they scored."""

    games: int  # in which n > 0
    n: int
    nn: int
    x: int
    xx: int
    xn: int

    @classmethod
    def of(cls, sums: Iterable[int]) -> "Moments":
        return cls(*map(int, sums))

    def mean(self, scale: int = 1) -> float:
        return self.x / (self.n * scale)

    def variance_of_mean(self, scale: int = 1) -> float:
        """Of the ratio x / n, by linearisation. Exact integers avoid cancellation."""
        if self.games < 2:
            return inf
        squares = self.xx * self.n**2 - 2 * self.x * self.xn * self.n + self.x**2 * self.nn
        return squares * self.games / ((self.games - 1) * self.n**4 * scale**2)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    standard_error: float

    @property
    def interval(self) -> list[float]:
        return [self.low, self.high]

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def is_not_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def tail(simultaneous: int) -> float:
    """The chance allowed on each side of each interval, when this many must hold together (Bonferroni)."""
    return (1 - CONFIDENCE) / (2 * max(simultaneous, 1))


def t_interval(value: float, variance: float, games: int, simultaneous: int = 1) -> Estimate:
    if games < 2:
        return Estimate(value, -inf, inf, inf)
    error = sqrt(max(variance, 0.0))
    margin = error * float(stdtrit(games - 1, 1 - tail(simultaneous)))
    return Estimate(value, value - margin, value + margin, error)


def mean_estimate(moments: Moments, simultaneous: int = 1, scale: int = 1) -> Estimate:
    return t_interval(moments.mean(scale), moments.variance_of_mean(scale), moments.games, simultaneous)


def rate_estimate(
    moments: Moments, simultaneous: int = 1, scale: int = 1, *, is_everyone: bool = False
) -> Estimate:
    """Clopper-Pearson on the effective sample size (Korn and Graubard), which holds near 0 and 1 too."""
    rate, variance = moments.mean(scale), moments.variance_of_mean(scale)
    trials = float(moments.games)
    if moments.games >= _FEW_GAMES and 0 < rate < 1:
        if variance == 0 and is_everyone:  # its rate is the fair share by construction
            return Estimate(rate, rate, rate, 0.0)
        trials = rate * (1 - rate) / variance if variance else trials
    estimate = share_estimate(rate, trials, simultaneous)._replace(standard_error=sqrt(variance))
    if moments.games < _FEW_GAMES or not 0 < rate < 1 or (variance and trials <= _SUSPECT * moments.n):
        return estimate
    # A bot with several seats that wins nearly every game: what is rare is a game that it loses.
    rare = with_rare_changes(t_interval(rate, variance, moments.games, simultaneous), moments.n, simultaneous)
    low, high = (min(rare.low, estimate.low), max(rare.high, estimate.high)) if variance else rare.interval
    return estimate._replace(low=max(low, 0.0), high=high)


def share_estimate(rate: float, trials: float, simultaneous: int = 1) -> Estimate:
    """Clopper-Pearson. It errs on the wide side where a trial may earn part of a success."""
    wins, chance = rate * trials, tail(simultaneous)
    low = float(betaincinv(wins, trials - wins + 1, chance)) if rate > 0 else 0.0
    high = float(betaincinv(wins + 1, trials - wins, 1 - chance)) if rate < 1 else 1.0
    return Estimate(rate, low, high, sqrt(rate * (1 - rate) / trials))


def with_rare_changes(estimate: Estimate, trials: int, simultaneous: int = 1) -> Estimate:
    """For a paired difference in a rate. Where few wins change hands, their variance alone is too small.

    So its margins become those of a score interval for a count, which is never narrower than a few wins.
    """
    if trials < 2:
        return estimate._replace(low=-1.0, high=1.0)
    if (estimate.standard_error * trials) ** 2 >= _MANY_CHANGES:
        return estimate
    extra = float(stdtrit(max(trials, _FEW_GAMES) - 1, 1 - tail(simultaneous))) ** 2 / (2 * trials)
    low, high = (hypot(end - estimate.value, extra) + extra for end in estimate.interval)
    return estimate._replace(low=max(estimate.value - low, -1.0), high=min(estimate.value + high, 1.0))


def fair_band(players: int, band: float = DEFAULT_BAND) -> tuple[float, float]:
    return (1 - band) / players, (1 + band) / players


def judge(estimate: Estimate, players: int, band: float = DEFAULT_BAND) -> str:
    floor, ceiling = fair_band(players, band)
    if estimate.low > ceiling:
        return OVERPOWERED
    if estimate.high < floor:
        return UNDERPOWERED
    return BALANCED if floor <= estimate.low and estimate.high <= ceiling else INCONCLUSIVE
