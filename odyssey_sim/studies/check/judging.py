"""One figure against one limit: pass, fail, or inconclusive and how many games would settle it."""

from dataclasses import dataclass
from math import ceil, floor, hypot, inf, isfinite, log10

from odyssey_sim.stats.intervals import INCONCLUSIVE, Estimate

PASS, FAIL = "pass", "fail"
EXIT_CODES = {PASS: 0, FAIL: 1, INCONCLUSIVE: 3}
_SPARE = 2  # the estimate itself will move, as often towards the limit as away
_ENOUGH_TO_ESTIMATE = 1000


@dataclass(frozen=True)
class Judgement:
    status: str
    games_needed: int | None = None
    """None if it is settled, or if the estimate lies on the limit."""
    needs_larger_baseline: bool = False


def drift_between(now: Estimate, then: Estimate) -> Estimate:
    """Combines the two intervals as if their games were independent (Newcombe's method)."""
    change = now.value - then.value
    return Estimate(
        change,
        change - hypot(now.value - now.low, then.high - then.value),
        change + hypot(now.high - now.value, then.value - then.low),
        hypot(now.standard_error, then.standard_error),
    )


def judge_limits(
    estimate: Estimate | None, limits: tuple[float, float], games: int, baseline: tuple[float, int] = (0.0, 0)
) -> Judgement:
    """`baseline` is the part of the margin that comes from a baseline, and the games behind that."""
    if estimate is None or not isfinite(estimate.high - estimate.low):
        return Judgement(INCONCLUSIVE, max(_ENOUGH_TO_ESTIMATE, _SPARE * games))
    value, low, high, _ = estimate
    if limits[0] <= low and high <= limits[1]:
        return Judgement(PASS)
    if high < limits[0] or low > limits[1]:
        return Judgement(FAIL)
    distance = min(abs(value - limit) for limit in limits if low <= limit <= high)
    if distance == 0:
        return Judgement(INCONCLUSIVE)
    allowed = distance**2 / _SPARE
    stored, stored_games = baseline[0] ** 2, baseline[1]
    own = max(max(high - value, value - low) ** 2 - stored, 0.0)
    if stored < allowed / 2:
        return Judgement(INCONCLUSIVE, _rounded_up(games * own / (allowed - stored)))
    return Judgement(INCONCLUSIVE, _rounded_up((games * own + stored_games * stored) / allowed), True)


def overall(statuses: set[str]) -> str:
    return next(status for status in (FAIL, INCONCLUSIVE, PASS) if status in statuses)


def in_range(limits: tuple[float, float], form: str) -> str:
    low, high = limits
    if high == inf:
        return f"at least {low:{form}}"
    return f"at most {high:{form}}" if low == -inf else f"{low:{form}} to {high:{form}}"


def _rounded_up(games: float) -> int:
    """To two figures."""
    unit = 10 ** max(floor(log10(max(games, 1))) - 1, 0)
    return int(ceil(games / unit) * unit)
