"""Playing `verdict`, and its findings and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.words import capitalised
from odyssey_sim.engine.abilities import BotFamily, Reading, bot_families, levers_of
from odyssey_sim.learning.ability import LEARNERS
from odyssey_sim.results.findings import headed
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import Row, grouped, keyed
from odyssey_sim.results.shared_rows import Rate, TextsAcross
from odyssey_sim.rules.player_counts import settings_at
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED
from odyssey_sim.studies.conclusions import Names, against_its_share, at_counts, concluded
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.verdict import Verdict
from odyssey_sim.studies.verdict.ganging import GangedUp, can_gang_up, ganged_up
from odyssey_sim.studies.wording import band_note, few_of, in_points, in_words

STANDARD = Reading("standard", "the rules as given", {})
_SLOW = 10  # a family this many times slower than usual plays only the standard reading
_FEWEST_GAMES = 20


class _Setting(NamedTuple):
    bots: str
    reading: Reading
    match: Match
    games: int


class Meaning(Row):
    meaning: str


def preview(question: Verdict, study: Study) -> Preview:
    """The quick bots also have a row of their own in the result."""
    counts = set.intersection(*(set(_counts_of(study, each)) for each in study.rulesets))
    return Preview(Run(), 4_000, [Column("characters", "win_rate")], players=tuple(sorted(counts)))


def answer(question: Verdict, study: Study) -> Result:
    plans = []
    for ruleset in study.rulesets:
        plans.append(_plan(study, ruleset, question.full_grid))
        matches = [setting.match for setting in plans[-1]]
        known = dict.fromkeys(name for match in matches for name in match.all_characters)
        name = choose(study.game.character_noun, question.character, known)
        if not any(name in match.characters for match in matches):
            raise InputError(f"--characters leaves out {name}. Add it there, or ask about another.")
    grids = [
        _Grid(
            name,
            rows,
            {each.reading.name: each.reading.meaning for each in plan},
            list(_gangs(study, plan, name)),
        )
        for plan in plans
        if not study.stopping.interrupted and (rows := list(_play(study, plan)))
    ]
    if not grids:
        raise KeyboardInterrupt
    variants = [grid.summary() for grid in grids]
    return study.result(
        [sentence for grid in grids for sentence in headed(grid.findings(), grid.rows[0].variant)],
        _tables(study, grids),
        {"character": name, **(variants[0] if len(variants) == 1 else {"variants": variants})},
        conclusions=concluded(
            [row for grid in grids for row in grid.main()],
            lambda row: row.players,
            partial(_conclusion, Names(*study.rulesets), grids),
        ),
    )


def _counts_of(study: Study, ruleset: Ruleset) -> Sequence[int]:
    game, request = study.game, study.request
    playable = [
        players
        for players in game.player_counts
        if players > 1
        and players
        in ruleset.playable_counts(len(request.characters or game.characters(ruleset.at(players).rules)))
    ]
    return request.players or playable or game.player_counts[:1]


def _families(study: Study, ruleset: Ruleset) -> list[BotFamily]:
    """The first gives the headline."""
    if bots := study.request.bots:
        return [BotFamily(",".join(bots), bots)]
    families = bot_families(study.game, ruleset)
    others = [each for each in families if each != LEARNERS]
    return [LEARNERS, *others] if study.request.usual_bots and study.game.has_quick_bots else families


def _plan(study: Study, ruleset: Ruleset, full_grid: bool) -> list[_Setting]:
    """The standard reading comes first, so that an interrupted run has the main answer."""
    request, families = study.request, _families(study, ruleset)
    tables = {players: ruleset.at(players) for players in _counts_of(study, ruleset)}
    for rules in tables.values():
        study.require_rivals(rules)
    plan = []
    for family, (players, rules) in product(families, tables.items()):
        fixed = settings_at(request.settings, players)
        readings = [each for each in levers_of(rules).readings if each.settings.keys().isdisjoint(fixed)]
        is_slow = family.slowness >= _SLOW
        share = (1 + len(readings)) / family.slowness if is_slow else 1
        games = min(max(int(study.games * share), _FEWEST_GAMES), study.games)
        match = study.noted(request.match(rules, players, family.bots))
        plan.append(_Setting(family.name, STANDARD, match, games))
        would_train = any(bot.learns(study.game) and not bot.networks_file for bot in match.bots.distinct)
        for reading in readings if full_grid or not (is_slow or would_train) else ():
            try:
                other = match.with_rules(rules.with_settings(reading.settings))
            except InputError:  # edited rules may leave no room for a reading
                continue
            plan.append(_Setting(family.name, reading, other, games))
    return sorted(plan, key=lambda setting: setting.reading is not STANDARD)


def _play(study: Study, plan: list[_Setting]) -> Iterator[Rate]:
    standard: dict[tuple[str, int], Match] = {}  # from which a learner goes on to the other readings
    for bots, reading, match, games in plan:
        try:
            ready = study.refitted(match, standard.get((bots, match.players)))
            standard.setdefault((bots, match.players), ready)
            cell = study.cell(ready, games)
        except KeyboardInterrupt:
            study.stopping.interrupted = True
            return
        among = sum(other.match.players == match.players for other in plan)
        yield from (
            replace(row, bots=bots, reading=reading.name) for row in cell.rates("character", among=among)
        )


def _gangs(study: Study, plan: list[_Setting], character: str) -> Iterator[GangedUp]:
    """At each player count, if the headline comes from a table of learners."""
    main = [each.match for each in plan if (each.bots, each.reading) == (plan[0].bots, STANDARD)]
    try:
        for match in main if not study.stopping.interrupted else ():
            if can_gang_up(match, character) and (row := ganged_up(study, match, character, len(main))):
                yield row
    except KeyboardInterrupt:
        study.stopping.interrupted = True


@dataclass(frozen=True)
class _Grid:
    """One variant's rows."""

    character: str
    rows: list[Rate]
    meanings: dict[str, str]
    gangs: list[GangedUp]

    @property
    def main_bots(self) -> str:
        return self.rows[0].bots

    def own(self, **where: Any) -> list[Rate]:
        wanted = {"character": self.character, **where}
        return [row for row in self.rows if all(getattr(row, key) == wanted[key] for key in wanted)]

    def main(self) -> list[Rate]:
        """With the first family of bots and the standard reading, for each player count."""
        return self.own(bots=self.main_bots, reading=STANDARD.name)

    def overall(self) -> str:
        settled = {str(row.verdict) for row in self.main()} - {INCONCLUSIVE}
        return "mixed" if len(settled) > 1 else next(iter(settled), INCONCLUSIVE)

    def exceptions(self, column: str) -> list[Rate]:
        """Where other bots, or another reading with the same bots, surely give another verdict."""

        def reference(row: Rate) -> list[Rate]:
            bots = self.main_bots if column == "bots" else row.bots
            return self.own(players=row.players, bots=bots, reading=STANDARD.name)

        candidates = self.own(reading=STANDARD.name) if column == "bots" else self.own()
        return [row for row in candidates if any(_disagree(row, other) for other in reference(row))]

    def summary(self) -> dict[str, Any]:
        where = ("players", "bots", "reading")
        return {
            "variant": self.rows[0].variant,
            "verdict": self.overall(),
            "by_players": keyed(self.main(), "players"),
            "ganged_up": keyed(self.gangs, "players"),
            "depends_on": {
                "bots": list(grouped(self.exceptions("bots"), "bots")),
                "readings": list(grouped(self.exceptions("reading"), "reading")),
            },
            "grid": [{key: getattr(row, key) for key in where} | row.as_json() for row in self.own()],
        }

    def findings(self) -> Iterator[str]:
        variant, own = self.rows[0].variant, self.own()
        if not self.main():
            yield f"{variant}: {self.character} never played with the {self.main_bots} bots: no verdict."
            return
        clauses = [
            f"{verdict} at {_counts(rows)}"
            for verdict in (OVERPOWERED, UNDERPOWERED, BALANCED, INCONCLUSIVE)
            if (rows := [row for row in self.main() if row.verdict == verdict])
        ]
        figures = [
            f"{row.win_rate.value:.1%} at {row.players} (fair is {row.fair_share:.1%})" for row in self.main()
        ]
        yield (
            f"{variant}: {self.character} is {'; '.join(clauses)}. "
            f"With the {self.main_bots} bots it wins {in_words(figures)}."
        )
        tally = [
            f"{verdict} in {count}" for verdict, count in Counter(row.verdict for row in own).most_common()
        ]
        shares = [row.win_rate.value * row.players for row in own]
        yield (
            f"Of {len(own)} combinations of player count, bots and reading it is {in_words(tally)}, winning "
            f"{min(shares):.2f} to {max(shares):.2f} times its fair share."
        )
        yield from self._ganging()
        yield from self._dependence("bots", "the bots")
        yield from self._dependence("reading", "how the rules are read")
        yield from self._left_open()
        yield from self._others()

    def _ganging(self) -> Iterator[str]:
        if not self.gangs:
            return
        figures = [f"{row.win_rate.value:.1%} at {row.players} ({row.verdict})" for row in self.gangs]
        yield f"When everyone else plays to stop it, it wins {in_words(figures)}."
        most = min(self.gangs, key=lambda row: row.change.value)
        if most.change.high < 0:
            yield (
                f"Ganging up works best at {most.players} players, where it moves the win rate by "
                f"{in_points(most.change.value)} and each of the others' scores by "
                f"{most.others_vp_change:+z.1f}. {most.description}"
            )
        else:
            yield "Ganging up is not shown to lower its win rate."

    def _dependence(self, column: str, what: str) -> Iterator[str]:
        tried = list(grouped(self.own(), column))
        if len(tried) == 1:
            return
        if not (exceptions := self.exceptions(column)):
            yield f"Nothing shows that the verdict depends on {what} ({few_of(tried)})."
            return
        clauses = []
        for name, verdict in dict.fromkeys((getattr(row, column), row.verdict) for row in exceptions):
            rows = [row for row in exceptions if (getattr(row, column), row.verdict) == (name, verdict)]
            bots = in_words(list(grouped(rows, "bots")))
            condition = (
                f"with {bots} bots" if column == "bots" else f"if {self.meanings[name]}, with {bots} bots,"
            )
            clauses.append(f"{condition} it is {verdict} at {_counts(rows)}")
        yield f"The verdict depends on {what}: {'; '.join(clauses)}."

    def _left_open(self) -> Iterator[str]:
        if rows := self.own(verdict=INCONCLUSIVE):
            places = Counter(
                f"with {row.bots} bots" if row.reading == STANDARD.name else f"under {row.reading}"
                for row in rows
            )
            named = [f"{count} {place}" for place, count in places.most_common()]
            training = " Where the learner's networks disagree, it also takes --bots learner:training=4."
            yield f"More --games are needed to settle {few_of(named)}." + training * any(
                row.bots == LEARNERS.name for row in rows
            )

    def _others(self) -> Iterator[str]:
        rivals = [row for row in self.rows if row.character != self.character]
        settings = Counter(row.character for row in rivals)
        for verdict in (OVERPOWERED, UNDERPOWERED):
            times = Counter(row.character for row in rivals if row.verdict == verdict).most_common()
            if named := [f"{name} ({n} of {settings[name]})" for name, n in times if 2 * n > settings[name]]:
                yield f"Others that are {verdict} in most combinations: {few_of(named)}."


def _conclusion(names: Names, grids: list[_Grid], rows: list[Rate]) -> str:
    """Of the last variant among these rows."""
    variants = grouped(rows, "variant")
    variant, own = variants.popitem()
    grid, verdicts = next(each for each in grids if each.rows[0].variant == variant), grouped(own, "verdict")
    said = ", and ".join(
        f"{'too close to call' if verdict == INCONCLUSIVE else verdict} "
        f"{at_counts([row.players for row in each])}"
        for verdict, each in verdicts.items()
    )
    doubts = [
        what
        for column, what in (("bots", "who plays"), ("reading", "how the rules are read"))
        if any(other.players == row.players for other in grid.exceptions(column) for row in own)
    ]
    last = max(own, key=lambda row: row.players)
    opening = f"{f'under “{variant}”, ' * bool(variants)}{names.of(last)} is {said}"
    where = f"{at_counts([last.players])} " * (len(own) > 1)
    return (
        f"{capitalised(opening)}{f', though that depends on {in_words(doubts)}' if doubts else ''}. "
        f"{capitalised(f'{where}it wins')} {against_its_share(last.win_rate.value, last.players)}."
    )


def _disagree(row: Rate, other: Rate) -> bool:
    """Two settled verdicts that differ; or one settled, and an open one whose interval is clear of it."""
    if row.verdict in (other.verdict, INCONCLUSIVE):
        return False
    return bool(
        other.verdict != INCONCLUSIVE
        or row.win_rate.low > other.win_rate.high
        or row.win_rate.high < other.win_rate.low
    )


def _counts(rows: list[Rate]) -> str:
    return f"{in_words(sorted({row.players for row in rows}))} players"


def _by_players(grids: list[_Grid], key: str, **where: str) -> Iterator[TextsAcross]:
    """One line for each value of the key, with the player counts across."""
    for grid in grids:
        for value, rows in grouped(grid.own(**where), key).items():
            texts = {f"{row.players}_players": f"{row.win_rate.value:5.1%} {row.verdict}" for row in rows}
            yield TextsAcross(variant=rows[0].variant, **{key: value}, texts=texts)


def _tables(study: Study, grids: list[_Grid]) -> dict[str, Table]:
    name = grids[0].character
    bots = next((row.bots for row in grids[0].rows if row.reading != STANDARD.name), grids[0].main_bots)
    meanings = {
        name: Meaning(reading=name, meaning=text) for grid in grids for name, text in grid.meanings.items()
    }
    rows = [row for grid in grids for row in sorted(grid.rows, key=lambda row: row.players)]
    own = [row for row in rows if row.character == name]
    gangs = [row for grid in grids for row in grid.gangs]
    ganged = Table.of(f"Win rate of {name} when everyone else plays to stop it", gangs)
    ganged = replace(ganged, formats={**ganged.formats, "players": "d"})  # one grid for all the counts
    return {
        "by_bots": Table.of(f"Win rate of {name} by bots", _by_players(grids, "bots", reading=STANDARD.name)),
        "by_reading": Table.of(
            f"Win rate of {name} by reading, with the {bots} bots",
            _by_players(grids, "reading", bots=bots),
            f"{band_note(study.band)} --details shows them.",
        ),
        "readings": Table.of("Readings", meanings.values(), shown="details"),
        "in_question": Table.of(f"Win rate of {name}", own, shown="details", hidden=["character"]),
        "grid": Table.of(f"Win rate by {study.game.character_noun}", rows, shown="never"),
    } | filled({"ganged_up": ganged})
