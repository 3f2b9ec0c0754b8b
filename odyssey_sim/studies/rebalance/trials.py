"""Playing candidates within a budget: probes of every parameter, and races that drop a poor one early."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

import numpy as np

from odyssey_sim.core.errors import InputError
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.runner import Runner
from odyssey_sim.stats.tallies import Tally, add_tallies
from odyssey_sim.studies.rebalance.model import Probe
from odyssey_sim.studies.rebalance.parameters import Parameter, Point, settings_at
from odyssey_sim.studies.rebalance.standings import Scenario, Standing, Stint, TrialsTask

_SCOUTS_PER_GAME = 20  # of the budget: about how much quicker they are
_AT_ONCE = 48  # matches, each of which holds packed rules


class Spent(Exception):
    """The budget does not cover the next step."""


class Trial(NamedTuple):
    standing: Standing
    noise: float
    tallies: Sequence[Tally]
    """By scenario."""


@dataclass
class Trials:
    """Sizes are given as the noise that they leave in a standing, so a wide band takes few games."""

    runner: Runner
    start: Ruleset
    scenarios: Sequence[Scenario]
    parameters: Sequence[Parameter]
    budget: int = 0
    played: int = 0
    """As the budget counts them."""
    tried: dict[Point, Trial] = field(default_factory=dict)

    def games(self, noise: float) -> int:
        """For one candidate."""
        return sum(each.games(noise) for each in self.scenarios)

    @property
    def probes_per_game(self) -> int:
        """So many games of a probe count as one."""
        return _SCOUTS_PER_GAME if all(each.scouts for each in self.scenarios) else 1

    def rules_at(self, point: Point) -> Ruleset:
        return self.start.with_settings(settings_at(self.parameters, point))

    def race(self, point: Point, noises: Sequence[float], is_lost: Callable[[Trial], bool]) -> bool:
        """Play ever more games, until it is seen to have lost. False if the rules do not allow it."""
        if not (matches := self._matches(point)):
            return False
        for noise in noises:
            known = self.tried.get(point)
            if known and is_lost(known):
                break
            if not known or known.noise > noise:
                more = self._play(self._stints(matches, known.noise if known else inf, noise), "a candidate")
                tallies = list(map(add_tallies, known.tallies, more)) if known else more
                parts = map(Scenario.standing, self.scenarios, matches, tallies)
                self.tried[point] = Trial(Standing.joined(list(parts)), noise, tallies)
        return True

    def neighbours(self, centre: Point) -> list[tuple[int, int]]:
        """The parameters and positions that a probe tries."""
        return [
            (at, to) for at, parameter in enumerate(self.parameters) for to in parameter.probes(centre[at])
        ]

    def probe(self, centre: Point, noise: float) -> list[dict[int, Probe]]:
        moves, label = self.neighbours(centre), f"probing {len(self.parameters)} rules"
        if self.played + (len(moves) + 1) * self.games(noise) // self.probes_per_game > self.budget:
            raise Spent
        usual = self._matches(centre, is_probe=True)
        before = list(
            zip(usual, self._play(self._stints(usual, inf, noise), label, self.probes_per_game), strict=True)
        )
        probes: list[dict[int, Probe]] = [{} for _ in self.parameters]
        step = max(_AT_ONCE // len(self.scenarios), 1)
        for first in range(0, len(moves), step):
            group = {
                (at, to): matches
                for at, to in moves[first : first + step]
                if (matches := self._matches((*centre[:at], to, *centre[at + 1 :]), is_probe=True))
            }
            stints = [each for matches in group.values() for each in self._stints(matches, inf, noise)]
            tallies = iter(self._play(stints, label, self.probes_per_game))
            for (at, to), matches in group.items():
                after = [(match, next(tallies)) for match in matches]
                effects, errors = zip(*map(Scenario.effect, self.scenarios, before, after), strict=True)
                probes[at][to] = Probe(np.hstack(effects), np.hstack(errors))
        return probes

    def seat(self, matches: Sequence[Match]) -> None:
        """Other bots from here on, so what was measured with the old ones is forgotten."""
        self.scenarios = [
            replace(each, match=match) for each, match in zip(self.scenarios, matches, strict=True)
        ]
        self.tried.clear()

    def dismiss_scouts(self) -> bool:
        """Whether there were any."""
        had_any = any(each.scouts for each in self.scenarios)
        self.scenarios = [replace(each, scouts=None) for each in self.scenarios]
        return had_any

    def _matches(self, point: Point, *, is_probe: bool = False) -> list[Match]:
        """Empty if values that are fine one by one are not so together."""
        try:
            ruleset = self.rules_at(point)
            by_players = {each.match.players: each.match.with_rules(ruleset) for each in self.scenarios}
        except InputError:
            return []
        return [
            by_players[each.match.players].with_bots((is_probe and each.scouts) or each.match.bots)
            for each in self.scenarios
        ]

    def _stints(self, matches: Sequence[Match], before: float, noise: float) -> list[Stint]:
        return [
            Stint(
                match,
                0 if before == inf else scenario.games(before),
                scenario.games(noise),
                bool(scenario.goals),
                scenario.by_score,
            )
            for scenario, match in zip(self.scenarios, matches, strict=True)
        ]

    def _play(self, stints: Sequence[Stint], label: str, per_game: int = 1) -> list[Tally]:
        task = TrialsTask(stints)
        if self.played + task.games // per_game > self.budget:
            raise Spent
        label = f"search, {self.played:,} games so far: {label}"
        tally = self.runner.run(task, task.games, label=label) if task.games else {}
        self.played += task.games // per_game
        return task.split(tally)
