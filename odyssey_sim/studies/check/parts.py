"""A check at one player count: the match that it needs, and its metrics held against its limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path

from odyssey_sim.core.errors import InputError, errors_at
from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.abilities import QUICK
from odyssey_sim.engine.game import Game
from odyssey_sim.rules.player_counts import laid_over, parse_players
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import Estimate, fair_band
from odyssey_sim.studies.check.baseline import Baseline, Figure
from odyssey_sim.studies.check.judging import FAIL, Judgement, drift_between, judge_limits
from odyssey_sim.studies.check.lines import BAND, DRIFT, Line
from odyssey_sim.studies.check.measuring import Meter
from odyssey_sim.studies.check.metrics import Metric, find_metrics
from odyssey_sim.studies.check.spec import Check
from odyssey_sim.studies.spec_paths import files_beside, variants_beside
from odyssey_sim.studies.study import Study


@dataclass(frozen=True)
class Part:
    check: Check
    match: Match
    metrics: Sequence[Metric]
    games: int

    @property
    def limit_count(self) -> int:
        check = self.check
        return (check.drift is not None) + (check.fair or check.min is not None or check.max is not None)

    def figures(self, meter: Meter) -> dict[str, Figure]:
        figures = {
            each.name: Figure.of(
                meter.estimate(each, self.match, 1, self.games), meter.games(each, self.match, self.games)
            )
            for each in self.metrics
        }
        return {name: figure for name, figure in figures.items() if figure}

    def lines(self, meter: Meter, baseline: Baseline | None, together: int) -> Iterator[Line]:
        study, check, players = meter.study, self.check, self.match.players
        low, high = fair_band(players, check.band or study.band) if check.fair else (-inf, inf)
        band = (
            max(low, -inf if check.min is None else check.min),
            min(high, inf if check.max is None else check.max),
        )
        for metric in self.metrics if band != (-inf, inf) else ():
            now = meter.estimate(metric, self.match, together, self.games)
            judgement = judge_limits(now, band, self.games)
            yield Line(*self._where, metric.name, BAND, metric.is_rate, band, now, judgement)
        if check.drift and baseline:
            yield from self._drifts(meter, baseline, together, (-check.drift, check.drift))

    def _drifts(
        self, meter: Meter, baseline: Baseline, together: int, allowed: tuple[float, float]
    ) -> Iterator[Line]:
        study, stored = meter.study, baseline.checks[self.check.name][self.match.players]
        is_same_deal = (study.request.seed, study.games) == (baseline.seed, baseline.games)
        is_replay = self.figures(meter) == stored and is_same_deal
        for metric in self.metrics:
            line = partial(Line, *self._where, metric.name, DRIFT, metric.is_rate, allowed)
            if metric.name not in stored:
                yield line(None, Judgement(FAIL), mismatch="is not in the baseline")
                continue
            now = meter.estimate(metric, self.match, together, self.games)
            then = stored[metric.name].estimate(metric.is_rate and not metric.is_searched, together)
            # The same games with the same outcome leave no room for chance.
            change = Estimate(0.0, 0.0, 0.0, 0.0) if is_replay else now and drift_between(now, then)
            judgement = judge_limits(
                change, allowed, self.games, ((then.high - then.low) / 2, self.check.games or baseline.games)
            )
            yield line(change, judgement, baseline=then.value)
        for name in sorted(stored.keys() - {metric.name for metric in self.metrics}):
            line = partial(Line, *self._where, name, DRIFT, False, allowed)
            yield line(None, Judgement(FAIL), mismatch="is in the baseline, and no longer measured")

    @property
    def _where(self) -> tuple[str, str, int]:
        return self.check.name, self.match.ruleset.name, self.match.players


def bots_named_by(check: Check, game: Game) -> list[str]:
    """A check of one of the quick bots' own figures asks for those bots."""
    asks_for_quick = any(
        each.startswith(f"bots.{bot}.") for each in check.metrics for bot in game.default_bots
    )
    return check.bots or [QUICK] * asks_for_quick


def parts_of_check(study: Study, path: Path, check: Check) -> Iterator[Part]:
    """Their matches are not yet ready to play: see `Study.take`."""
    request, bots = study.request, bots_named_by(check, study.game)
    variant = request.variants[0] if request.variants else ",".join(variants_beside(path, check.variant))
    place, counts = f"{path}, check '{check.name}'", study.game.player_counts
    for players in (
        request.players or parse_players(check.players, counts, f"{place}: players") or counts[-1:]
    ):
        with errors_at(place):
            own = flatten(check.settings)
            ruleset = request.load(variant, laid_over(own, request.settings))
            if own:
                ruleset = replace(ruleset, name=f"{ruleset.name} (as in '{check.name}')")
            match = request.match(ruleset, players, request.bots or files_beside(path, bots))
            if check.fair:
                study.require_rivals(match.ruleset)
        metrics = find_metrics(match, check.metrics, place)
        for metric in metrics:
            if check.fair and not metric.is_win_rate:
                raise InputError(
                    f"{place}: fair is for win rates, and {metric.name} is not one. "
                    "Give it a min, a max or a drift."
                )
            if metric.is_rate and max(check.min or 0, check.max or 0, check.drift or 0) > 1:
                raise InputError(f"{place}: {metric.name} is a fraction, so write a limit of 20% as 0.2")
        yield Part(check, match, metrics, request.games or check.games or study.games)
