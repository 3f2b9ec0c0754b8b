"""Playing `rebalance`, and its findings and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from odyssey_sim.bots.specs import BotMix
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.engine.abilities import QUICK, BotFamily, bot_families
from odyssey_sim.results.result import Result
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.rules.rulesets import BASE, Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.check.measuring import Meter
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.rebalance import Rebalance
from odyssey_sim.studies.rebalance.fix import Fix
from odyssey_sim.studies.rebalance.goals import GOAL, LIMIT, Goal, Level, parse_goals, parse_level
from odyssey_sim.studies.rebalance.outcome import Outcome, Reached
from odyssey_sim.studies.rebalance.parameters import Point, choose_parameters, counted
from odyssey_sim.studies.rebalance.search import Search
from odyssey_sim.studies.rebalance.standings import Scenario
from odyssey_sim.studies.rebalance.steps import Step, steps
from odyssey_sim.studies.rebalance.trials import Trials
from odyssey_sim.studies.rules_check.review import rule_changes
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study

BUDGET_PER_GAME, LEARNERS_BUDGET_PER_GAME = 45, 5
"""The search may play this many games for each game of the confirmation, at each table."""

_SIDE_CHECK = 4  # other bots and player counts get this many times fewer games
_STEP_CHECK = 20  # and so does each step on the way to the fix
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
    search = _search(question, study, tables, [level for level, _ in places], goals)

    def matches(ruleset: Ruleset) -> list[Match]:
        return [study.match(ruleset, players, level.bots) for level, players in places]

    try:
        search.trials.seat(before := matches(start))
        fix = Fix(study, search, search.run())
        after = matches(fix.ruleset)
        study.extend_first_look(fix.ruleset)
        confirmation = _Confirmation(fix, after)
        cells = confirmation.cells(before, _SIDE_CHECK if search.readapt else 1), confirmation.cells(after)
        return Outcome(
            fix,
            *cells,
            list(confirmation.reached(goals)),
            confirmation.steps(*cells),
            confirmation.other_counts(places[0][0]),
            confirmation.other_bots(),
        ).result()
    except KeyboardInterrupt:
        if search.best_so_far == search.origin:
            raise
        return Fix(study, search, search.best_so_far).unconfirmed()


def _search(
    question: Rebalance, study: Study, tables: list[Match], levels: list[Level], goals: list[list[Goal]]
) -> Search:
    """`goals` is for the first level's tables."""
    start, printed, seats = study.rulesets[0], study.request.load(BASE, {}), question.judges_seats
    judged = [choose(study.game.character_noun, name, tables[0].characters) for name in question.judge]
    wanted = {each.metric.name for own in goals for each in own if each.kind == GOAL}
    parameters = choose_parameters(
        start, tables, question.vary, question.keep, seats=seats, goals=wanted, judged=judged
    )
    # An exploit takes a search of its own, so only the confirmation has one.
    steered = [[each for each in own if not each.metric.is_searched] for own in goals]
    scenarios = [
        Scenario(table, level.band, seats, own or (), judged, None if own else _scouts(study, table))
        for table, level, own in zip_longest(tables, levels, steered)
    ]

    def readapted(ruleset: Ruleset, seated: Sequence[Match]) -> list[Match]:
        pairs = zip(tables, seated, strict=True)
        return [study.refitted(table.with_rules(ruleset), after) for table, after in pairs]

    trials = Trials(study.runner, start, scenarios, counted(parameters, printed, start))
    search = Search(trials, study.games, readapted if any(each.has_learner for each in tables) else None)
    if question.max_changes:
        search.most_changes = question.max_changes - (made := len(rule_changes(printed, start)))
        if search.most_changes < 0:
            raise InputError(f"--max-changes {question.max_changes}: the rules have {made} changes already")
    if question.budget and question.budget < search.least_budget:
        raise InputError(f"--budget must be at least {search.least_budget:,} to try {len(parameters)} rules")
    share = LEARNERS_BUDGET_PER_GAME if study.request.seats_only_learners else BUDGET_PER_GAME
    trials.budget = question.budget or max(study.games * share * len(tables), search.least_budget)
    return search


def _scouts(study: Study, table: Match) -> BotMix | None:
    """The quick bots show well enough what a number does to the scores. The learner's races correct them."""
    if not (table.has_learner and study.game.has_quick_bots):
        return None
    return study.request.match(table.ruleset, table.players, [QUICK]).bots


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

    def __init__(self, fix: Fix, after: Sequence[Match]) -> None:
        self._fix, self._after, self._scenarios = fix, after, fix.search.trials.scenarios
        self._study, self._meter = fix.study, Meter(fix.study)

    def cells(self, matches: Sequence[Match], fewer: int = 1) -> list[Cell]:
        """A wider band takes fewer games."""
        narrowest = min(each.band for each in self._scenarios)
        return [
            replace(self._cell(match, fewer * (scenario.band / narrowest) ** 2), band=scenario.band)
            for scenario, match in zip(self._scenarios, matches, strict=True)
        ]

    def reached(self, goals: Sequence[Sequence[Goal]]) -> Iterator[Reached]:
        narrowest = min(each.band for each in self._scenarios)
        for scenario, match, own in zip(self._scenarios, self._after, goals, strict=False):
            fresh, games = self._fresh(match), self._games((scenario.band / narrowest) ** 2)
            yield from (
                Reached(each, match, self._meter.estimate(each.metric, fresh, len(own), games))
                for each in own
            )

    def steps(self, before: list[Cell], after: list[Cell]) -> list[Step]:
        """At the first level. Those in between are played by the fix's own bots."""
        search, counts = self._fix.search, len(self._study.request.player_counts)

        def cells(point: Point) -> list[Cell]:
            if point in (search.origin, self._fix.point):
                return (after if point == self._fix.point else before)[:counts]
            try:
                matches = [each.with_rules(search.trials.rules_at(point)) for each in self._after[:counts]]
            except InputError:  # one change may need another
                return []
            return [self._cell(each, _STEP_CHECK) for each in matches]

        def rates(point: Point) -> list[Rate]:
            return [row for cell in cells(point) for row in self._scenarios[0].rates(cell)]

        return list(steps(search, self._fix.point, rates))

    def other_counts(self, level: Level) -> list[Cell]:
        study, ruleset = self._study, self._fix.ruleset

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

    def other_bots(self) -> list[tuple[str, Cell]]:
        study, ruleset = self._study, self._fix.ruleset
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
