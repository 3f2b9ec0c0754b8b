"""The figures that a check can guard, by name: `characters.executive.win_rate`, `achievements.hub_master`."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from odyssey_sim.contract.sitting import WHOLE_WIN
from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.matches.match import Match
from odyssey_sim.stats.disagreement import row_estimate, table_estimates
from odyssey_sim.stats.intervals import Estimate, Moments
from odyssey_sim.stats.tallies import Tally


class Metric(NamedTuple):
    name: str
    is_rate: bool
    counter: str
    """With `row`, where a tally has its `Moments`."""
    row: int
    scale: int

    @property
    def is_win_rate(self) -> bool:
        return self.counter.endswith(".win")

    def games(self, tally: Tally) -> int:
        return Moments.of(tally[self.counter][self.row]).games

    def estimate(self, tally: Tally, simultaneous: int) -> Estimate | None:
        """None for a character or a bot that never played."""
        if self.counter == "measures":
            return row_estimate(tally, self.counter, self.row, simultaneous, self.scale, is_rate=self.is_rate)
        return table_estimates(tally, self.counter, simultaneous, self.scale, is_rate=self.is_rate).get(
            self.row
        )


def find_metrics(match: Match, patterns: list[str], place: str) -> list[Metric]:
    known = {metric.name: metric for metric in _all_metrics(match)}
    found: dict[str, Metric] = {}
    for pattern in patterns:
        if not (names := [name for name in known if fnmatchcase(name.casefold(), pattern.casefold())]):
            raise InputError(f"{place}: {unknown('metric', pattern, known)}")
        found |= {name: known[name] for name in names}
    return list(found.values())


def _all_metrics(match: Match) -> list[Metric]:
    members = {
        "characters": {name: match.all_characters.index(name) for name in match.characters},
        "seats": {str(seat + 1): seat for seat in range(match.players)},
        "bots": {name: number for number, name in enumerate(match.bot_names)},
    }
    metrics = []
    for group, rows in members.items():
        for name, row in rows.items():
            metrics.append(Metric(f"{group}.{name}.win_rate", True, f"{group}.win", row, WHOLE_WIN))
            metrics.append(Metric(f"{group}.{name}.mean_vp", False, f"{group}.score", row, 1))
    for row, measure in enumerate(match.game.measures(match.ruleset.rules)):
        metrics.append(
            Metric(measure.name, measure.is_rate, "measures", row, match.players**measure.per_player)
        )
    return metrics
