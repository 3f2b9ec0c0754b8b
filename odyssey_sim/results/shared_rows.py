"""The rows that several studies write, or that a chart reads."""

from collections.abc import Mapping
from typing import Annotated

from odyssey_sim.results.rows import COUNT, DECIMAL, HIDDEN, KEY, PERCENT, POINTS, SIGNED, VP, WINS, Row
from odyssey_sim.stats.intervals import Estimate

Share = Annotated[Estimate, PERCENT]


class Rate(Row):
    """In a cooperative game there is no fair share, and no verdict."""

    appearances: Annotated[int, COUNT]
    win_rate: Share
    fair_share: Annotated[float | None, PERCENT]
    verdict: str | None
    mean_vp: Annotated[Estimate, DECIMAL, VP]


class RatesAcross(Row):
    rates: Annotated[Mapping[str, float | None], PERCENT]


class ByNetwork(Row):
    spread: Annotated[float, PERCENT]
    rates: Annotated[Mapping[str, float | None], PERCENT]


class TextsAcross(Row):
    texts: Mapping[str, str]


class Team(Row):
    line_up: Annotated[str, KEY]
    games: Annotated[int, COUNT]
    win_rate: Share


class Pick(Row):
    pick_rate: Share
    first_pick_rate: Annotated[float, PERCENT]
    mean_pick_position: Annotated[float | None, ".2f"]


class Sources(Row):
    means: Annotated[Mapping[str, float], DECIMAL]
    total: Annotated[float, DECIMAL]


class Mean(Row):
    measure: Annotated[str, KEY]
    meaning: str
    is_rate: Annotated[bool, HIDDEN]
    mean: Annotated[Estimate, ".3f"]

    def in_words(self) -> str:
        return format(self.mean.value, PERCENT if self.is_rate else DECIMAL)


class Score(Row):
    score: int
    count: int


class Margin(Row):
    margin: int
    count: int


class Difference(Row):
    base_win_rate: Annotated[float, PERCENT]
    win_rate: Annotated[float, PERCENT]
    difference: Annotated[Estimate, POINTS]
    vp_difference: Annotated[Estimate, SIGNED, VP]
    base_verdict: str | None
    verdict: str | None


class OneSidedRate(Row):
    """Of a character that only one of two sets of rules has."""

    change: str
    win_rate: Share
    verdict: str | None
    mean_vp: Annotated[float, DECIMAL]


class Skill(Row):
    key: Annotated[str, KEY]
    value: str
    win_rate_effect: Annotated[Estimate, POINTS]
    vp_effect: Annotated[float, SIGNED]
    meaning: str


class CurvePoint(Row):
    games: Annotated[int, COUNT]
    win_rate: Share
    mean_vp: Annotated[float, DECIMAL]


class Observed(Row):
    """In real games, beside what simulated games of the same line-ups give."""

    appearances: Annotated[int, COUNT]
    wins: Annotated[float, ".4g"]
    expected_wins: Annotated[float, DECIMAL]
    mean_vp: Annotated[float | None, DECIMAL]
    expected_vp: Annotated[float | None, DECIMAL]
    vp_gap: Annotated[Estimate | None, SIGNED]
    surprising: bool
    remark: str | None


class Exploit(Row):
    kind: str
    base_win_rate: Annotated[float, PERCENT]
    win_rate: Annotated[float, PERCENT]
    gain: Annotated[Estimate, POINTS]
    vp_gain: Annotated[float, SIGNED]


class Worth(Row):
    component: Annotated[str, KEY]
    name: Annotated[str, HIDDEN]
    call: str | None
    per_game: Annotated[float | None, ".3f"]
    worth_vp: Annotated[Estimate, "+.2f"]
    worth_win_rate: Annotated[Estimate, POINTS, WINS]
    altered: Annotated[float, PERCENT]


class Cause(Row):
    cause: Annotated[str, KEY]
    share_of_score: Share
    share_of_wins: Annotated[Estimate, PERCENT, WINS]


class Duel(Row):
    rival: Annotated[str, KEY]
    finishes_ahead: Share


class Mirror(Row):
    mean_vp: Annotated[float, DECIMAL]
    first_seat_wins: Annotated[float, PERCENT]
    last_seat_wins: Annotated[float, PERCENT]
    half_time_leader_wins: Annotated[Estimate | None, PERCENT]


class Lead(Row):
    leader_win_rate: Share
    games: Annotated[int, KEY, HIDDEN] = 0
    """That went on after this round, where some did not."""


class LeadShare(Row):
    share: float


class Opening(Row):
    move: str
    share: Share
    next_best: str | None
    edge: Annotated[Estimate | None, POINTS, WINS]
    is_clear: bool


class Strategy(Row):
    win_rate: Annotated[float, PERCENT]
    gap: Annotated[Estimate, POINTS]
    is_viable: bool
    description: str


class Rung(Row):
    against: str
    win_rate: Share
    fair_share: Annotated[float | None, PERCENT]


class Suspense(Row):
    progress: Annotated[float, ".0%"]
    winners_chance: Share


class Calibration(Row):
    estimate: Annotated[float, PERCENT]
    won: Annotated[float, PERCENT]
    gap: Annotated[Estimate, POINTS]
