"""Playing `rebalance`, and its findings and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.abilities import BotFamily, bot_families
from odyssey_sim.results.result import Result
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.check.measuring import Meter
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.rebalance import Rebalance
from odyssey_sim.studies.rebalance.goals import GOAL, LIMIT, Goal, Level, parse_goals, parse_level
from odyssey_sim.studies.rebalance.outcome import Outcome, Reached
from odyssey_sim.studies.rebalance.parameters import choose_parameters, settings_at
from odyssey_sim.studies.rebalance.search import Search
from odyssey_sim.studies.rebalance.standings import Scenario
from odyssey_sim.studies.rebalance.trials import Trials
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study

BUDGET_PER_GAME, LEARNERS_BUDGET_PER_GAME = 45, 15
"""The search may play this many games for each game of the confirmation."""

_SIDE_CHECK = 4  # other bots and player counts get this many times fewer games
_FEWEST_SIDE_GAMES = 20


def preview(question: Rebalance, study: Study) -> Preview:
    """Of the rules that it starts from."""
    columns = [Column("characters", "win_rate"), Column("seats", "win_rate", ["seat"])]
    return Preview(Run(), 10_000, columns, plays=LEARNERS_BUDGET_PER_GAME)


def answer(question: Rebalance, study: Study) -> Result:
    start, *others = study.rulesets
    if others:
        raise InputError("rebalance starts from one set of rules; give one --variant")
    study.require_rivals(start)
    study.require_dealt(start)
    places = [
        (level, players) for level in _levels(question, study) for players in study.request.player_counts
    ]
    tables = [study.request.match(start, players, level.bots) for level, players in places]
    goals = [_goals(question, each) for each in tables[: len(study.request.player_counts)]]
    wanted = {each.metric.name for own in goals for each in own if each.kind == GOAL}
    parameters = choose_parameters(
        start, tables, question.vary, question.keep, seats=question.judges_seats, goals=wanted
    )
    scenarios = [
        Scenario(table, level.band, question.judges_seats)
        for table, (level, _) in zip(tables, places, strict=True)
    ]
    for at, own in enumerate(goals):  # an exploit takes a search of its own, so only the confirmation has one
        scenarios[at] = replace(scenarios[at], goals=[each for each in own if not each.metric.is_searched])

    def matches(ruleset: Ruleset) -> Iterator[Match]:
        return (study.match(ruleset, players, level.bots) for level, players in places)

    def readapted(ruleset: Ruleset, seated: Sequence[Match]) -> list[Match]:
        pairs = zip(tables, seated, strict=True)
        return [study.refitted(table.with_rules(ruleset), after) for table, after in pairs]

    learns = any(each.has_learner for each in tables)
    search = Search(
        Trials(study.runner, start, scenarios, parameters), study.games, readapted if learns else None
    )
    if question.budget and question.budget < search.least_budget:
        raise InputError(f"--budget must be at least {search.least_budget:,} to try {len(parameters)} rules")
    share = LEARNERS_BUDGET_PER_GAME if study.request.seats_only_learners else BUDGET_PER_GAME
    search.trials.budget = question.budget or max(study.games * share, search.least_budget)
    search.trials.seat(before := list(matches(start)))
    point = search.run()
    name = "rebalanced again" if start.name == "rebalanced" else "rebalanced"
    ruleset = start.with_settings(settings_at(parameters, point), name)
    confirmation = _Confirmation(study, scenarios)
    after = list(matches(ruleset))
    study.extend_first_look(ruleset)
    return Outcome(
        study,
        search,
        point,
        ruleset,
        confirmation.cells(before, _SIDE_CHECK if learns else 1),
        confirmation.cells(after),
        list(confirmation.reached(after, goals)),
        confirmation.other_counts(ruleset, places[0][0]),
        confirmation.other_bots(ruleset),
    ).result()


def _levels(question: Rebalance, study: Study) -> list[Level]:
    if question.level and study.request.bots:
        raise InputError("give --bots for one table of bots or --level for several, not both")
    levels = [parse_level(text, study.band) for text in question.level]
    if len({each.bots for each in levels}) < len(levels):
        raise InputError("--level names the same bots twice")
    return levels or [Level(study.request.bots, study.band)]


def _goals(question: Rebalance, match: Match) -> list[Goal]:
    return [*parse_goals(GOAL, question.goal, match), *parse_goals(LIMIT, question.limit, match)]


class _Confirmation:
    """On the fresh seed. A learner adapts afresh, as in `run`: the search has fitted the rules to its own."""

    def __init__(self, study: Study, scenarios: Sequence[Scenario]) -> None:
        self._study, self._scenarios, self._meter = study, scenarios, Meter(study)

    def cells(self, matches: Sequence[Match], fewer: int = 1) -> list[Cell]:
        """A wider band takes fewer games."""
        narrowest = min(each.band for each in self._scenarios)
        return [
            replace(self._cell(match, fewer * (scenario.band / narrowest) ** 2), band=scenario.band)
            for scenario, match in zip(self._scenarios, matches, strict=True)
        ]

    def reached(self, matches: Sequence[Match], goals: Sequence[Sequence[Goal]]) -> Iterator[Reached]:
        narrowest = min(each.band for each in self._scenarios)
        for scenario, match, own in zip(self._scenarios, matches, goals, strict=False):
            fresh, games = self._fresh(match), self._games((scenario.band / narrowest) ** 2)
            yield from (
                Reached(each, match, self._meter.estimate(each.metric, fresh, len(own), games))
                for each in own
            )

    def other_counts(self, ruleset: Ruleset, level: Level) -> list[Cell]:
        study = self._study

        def is_playable(players: int) -> bool:
            rules = ruleset.at(players).rules
            cast = study.request.characters or study.game.characters(rules)
            return (
                players in ruleset.playable_counts(len(cast))
                and not study.game.mode_at(rules, players).is_cooperative
            )

        left_out = [each for each in study.game.player_counts if each not in study.request.player_counts]
        return [
            self._cell(study.match(ruleset, players, level.bots), _SIDE_CHECK)
            for players in filter(is_playable, left_out)
        ]

    def other_bots(self, ruleset: Ruleset) -> list[tuple[str, Cell]]:
        study = self._study
        return [
            (family.name, self._cell(match, max(_SIDE_CHECK, family.slowness // 2)))
            for family in self._unused_families()
            for players in study.request.player_counts
            if (match := study.side_match(ruleset, players, family.bots))
        ]

    def _unused_families(self) -> list[BotFamily]:
        """Those with a bot that the search never met; if it met them all, those that mix them otherwise."""
        first, tables = self._scenarios[0].match, [set(each.match.bot_names) for each in self._scenarios]
        families = bot_families(first.game, first.ruleset)
        return [each for each in families if set(each.bots).difference(*tables)] or [
            each for each in families if set(each.bots) not in tables
        ]

    def _fresh(self, match: Match) -> Match:
        return replace(match, seed=self._study.fresh_seed)

    def _games(self, fewer: float) -> int:
        return max(round(self._study.games / fewer), min(self._study.games, _FEWEST_SIDE_GAMES))

    def _cell(self, match: Match, fewer: float) -> Cell:
        return self._meter.cell(self._fresh(match), self._games(fewer))
