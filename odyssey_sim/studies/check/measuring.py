"""Playing a match for its metrics. Those that ask about one match share its games, and its search."""

from dataclasses import dataclass, field, replace

from odyssey_sim.bots.identity import digest
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.check.metrics import Metric, MetricsTask
from odyssey_sim.studies.depth import Depth
from odyssey_sim.studies.depth.probe import Probe
from odyssey_sim.studies.exploits.search import Hunt, Response
from odyssey_sim.studies.study import Study

_MOST_CONFIRMING = 20_000  # games, for an exploit


@dataclass
class Meter:
    study: Study
    _cells: dict[str, Cell] = field(default_factory=dict)
    _probes: dict[str, Probe] = field(default_factory=dict)
    _responses: dict[tuple[str, str], Response | None] = field(default_factory=dict)

    def cell(self, match: Match, games: int | None = None) -> Cell:
        games = games or self.study.games
        if (key := digest([match, games])) not in self._cells:
            tally = self.study.runner.run(MetricsTask(match), games, label=match.label)
            self._cells[key] = Cell(match, tally, self.study.band)
        return self._cells[key]

    def estimate(
        self, metric: Metric, match: Match, together: int, games: int | None = None
    ) -> Estimate | None:
        if not metric.is_searched:
            return metric.read(self.cell(match, games), together)
        if not (character := metric.exploiter):
            probe = Probe(self.study, match, min(games or self.study.games, Depth.usual_games))
            return self._probes.setdefault(digest([match, probe.games]), probe).figure(metric.name, together)
        if (key := (digest(match), character)) not in self._responses:
            self._responses[key] = self._hunt(match, games or self.study.games).response(character)
        return (response := self._responses[key]) and response.gain_among(together)

    def games(self, metric: Metric, match: Match, played: int) -> int:
        if metric.is_searched and not metric.exploiter:
            return min(played, Depth.usual_games)
        return self._hunt(match, played).games if metric.exploiter else metric.games(self.cell(match, played))

    def _hunt(self, match: Match, games: int) -> Hunt:
        hunt = Hunt(self.study, match, min(games, _MOST_CONFIRMING))
        return replace(hunt, budget=min(hunt.training_games, games))
