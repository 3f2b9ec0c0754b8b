"""`verdict`: is this character overpowered, and does the answer survive other bots and other readings?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from odyssey_sim.contract.abilities import BotFamily, Reading, bot_families, levers_of
from odyssey_sim.contract.game import Rows
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.inputs.rulesets import Ruleset
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import Result, Table
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.run import RATE_FORMATS, rate_summary
from odyssey_sim.studies.study import Study, playable_counts, refitted, with_rules
from odyssey_sim.studies.wording import band_note, few_of, in_words
from odyssey_sim.workers.runner import Interrupted

DEFAULT_GAMES = 20_000
STANDARD = Reading("standard", "the rules as given", {})
_SLOW = 10  # a family this many times slower than usual plays only the standard reading
_FEWEST_GAMES = 20


class _Setting(NamedTuple):
    bots: str
    reading: Reading
    match: Match
    games: int


def verdict(character: str, *, full_grid: bool = False, **options: Unpack[Options]) -> Result:
    """Judge a character at every player count, with each family of bots, under each reading of the rules.

    `players` and `bots` narrow the grid; `full_grid` has slow bots play every reading too. The table `grid`
    has every character's figures.
    """
    with Study("verdict", options, DEFAULT_GAMES, [character] + ["--full-grid"] * full_grid) as study:
        plans = []
        for ruleset in study.rulesets:
            study.require_rivals(ruleset)
            name = choose(study.game.character_noun, character, study.game.characters(ruleset.rules))
            plans.append(_plan(study, ruleset, full_grid))
            if name not in plans[-1][0].match.characters:
                raise InputError(f"--characters leaves out {name}")
        grids, partial = [], False
        for plan in plans:
            rows, partial = _play(study, plan)
            if rows:
                grids.append(_Grid(name, rows, {each.reading.name: each.reading.meaning for each in plan}))
            if partial:
                break
        if not grids:
            raise KeyboardInterrupt
        findings = [sentence for grid in grids for sentence in grid.findings()]
        variants = [grid.summary() for grid in grids]
        summary = {"character": name, **(variants[0] if len(variants) == 1 else {"variants": variants})}
        return study.result(findings, _tables(study, grids), summary, partial=partial)


def _plan(study: Study, ruleset: Ruleset, full_grid: bool) -> list[_Setting]:
    """The standard reading comes first, so that an interrupted run has the main answer."""
    game = study.game
    cast = len(study.characters or game.characters(ruleset.rules))
    counts = study.given_player_counts or playable_counts(ruleset, cast)
    families = (
        [BotFamily(",".join(study.bot_specs), study.bot_specs)]
        if study.bot_specs
        else bot_families(game, ruleset)
    )
    readings = [
        each for each in levers_of(ruleset).readings if not each.settings.keys() & study.settings.keys()
    ]
    plan = []
    for family in families:
        is_slow = family.slowness >= _SLOW
        share = (1 + len(readings)) / family.slowness if is_slow else 1
        games = min(max(int(study.games * share), _FEWEST_GAMES), study.games)
        for players in counts or game.player_counts[:1]:
            match = study.match(ruleset, players, family.bots)
            plan.append(_Setting(family.name, STANDARD, match, games))
            for reading in readings if full_grid or not is_slow else ():
                try:
                    other = with_rules(match, ruleset.with_settings(reading.settings))
                except InputError:  # edited rules may leave no room for a reading
                    continue
                plan.append(_Setting(family.name, reading, other, games))
    return sorted(plan, key=lambda setting: setting.reading is not STANDARD)


def _play(study: Study, plan: list[_Setting]) -> tuple[Rows, bool]:
    rows: Rows = []
    for bots, reading, match, games in plan:
        try:
            played = match if reading is STANDARD else refitted(study, match)
            cell = Cell(played, study.tally(played, games), study.band)
        except Interrupted:
            return rows, True
        among = sum(other.match.players == match.players for other in plan)
        heading = {**cell.heading, "bots": bots, "reading": reading.name}
        rows += [heading | row for row in cell.rates("characters", among)]
    return rows, False


@dataclass(frozen=True)
class _Grid:
    """One variant's rows."""

    character: str
    rows: Rows
    meanings: dict[str, str]

    @property
    def main_bots(self) -> str:
        return str(self.rows[0]["bots"])

    def own(self, **where: Any) -> Rows:
        wanted = {"character": self.character, **where}
        return [row for row in self.rows if wanted.items() <= row.items()]

    def main(self) -> Rows:
        """With the first family of bots and the standard reading, for each player count."""
        return self.own(bots=self.main_bots, reading=STANDARD.name)

    def overall(self) -> str:
        settled = {row["verdict"] for row in self.main()} - {INCONCLUSIVE}
        return "mixed" if len(settled) > 1 else next(iter(settled), INCONCLUSIVE)

    def exceptions(self, column: str) -> Rows:
        """Where other bots, or another reading with the same bots, surely give another verdict."""

        def reference(row: dict[str, Any]) -> Rows:
            bots = self.main_bots if column == "bots" else row["bots"]
            return self.own(players=row["players"], bots=bots, reading=STANDARD.name)

        candidates = self.own(reading=STANDARD.name) if column == "bots" else self.own()
        return [row for row in candidates if any(_disagree(row, other) for other in reference(row))]

    def summary(self) -> dict[str, Any]:
        where = ("players", "bots", "reading")
        return {
            "variant": self.rows[0]["variant"],
            "verdict": self.overall(),
            "by_players": {str(row["players"]): rate_summary(row) for row in self.main()},
            "depends_on": {
                "bots": list(dict.fromkeys(row["bots"] for row in self.exceptions("bots"))),
                "readings": list(dict.fromkeys(row["reading"] for row in self.exceptions("reading"))),
            },
            "grid": [{key: row[key] for key in where} | rate_summary(row) for row in self.own()],
        }

    def findings(self) -> Iterator[str]:
        variant, own = self.rows[0]["variant"], self.own()
        if not self.main():
            yield f"{variant}: {self.character} never played with the {self.main_bots} bots: no verdict."
            return
        clauses = [
            f"{verdict} at {_counts(rows)}"
            for verdict in (OVERPOWERED, UNDERPOWERED, BALANCED, INCONCLUSIVE)
            if (rows := [row for row in self.main() if row["verdict"] == verdict])
        ]
        figures = [
            f"{row['win_rate']:.1%} at {row['players']} (fair is {row['fair_share']:.1%})"
            for row in self.main()
        ]
        yield (
            f"{variant}: {self.character} is {'; '.join(clauses)}. "
            f"With the {self.main_bots} bots it wins {in_words(figures)}."
        )
        tally = [
            f"{verdict} in {count}" for verdict, count in Counter(row["verdict"] for row in own).most_common()
        ]
        shares = [row["win_rate"] / row["fair_share"] for row in own]
        yield (
            f"Of {len(own)} combinations of player count, bots and reading it is {in_words(tally)}, winning "
            f"{min(shares):.2f} to {max(shares):.2f} times its fair share."
        )
        yield from self._dependence("bots", "the bots")
        yield from self._dependence("reading", "how the rules are read")
        yield from self._left_open()
        yield from self._others()

    def _dependence(self, column: str, what: str) -> Iterator[str]:
        tried = list(dict.fromkeys(row[column] for row in self.own()))
        if len(tried) == 1:
            return
        if not (exceptions := self.exceptions(column)):
            yield f"Nothing shows that the verdict depends on {what} ({few_of(tried)})."
            return
        clauses = []
        for name, verdict in dict.fromkeys((row[column], row["verdict"]) for row in exceptions):
            rows = [row for row in exceptions if (row[column], row["verdict"]) == (name, verdict)]
            bots = in_words(list(dict.fromkeys(row["bots"] for row in rows)))
            condition = (
                f"with {bots} bots" if column == "bots" else f"if {self.meanings[name]}, with {bots} bots,"
            )
            clauses.append(f"{condition} it is {verdict} at {_counts(rows)}")
        yield f"The verdict depends on {what}: {'; '.join(clauses)}."

    def _left_open(self) -> Iterator[str]:
        if rows := self.own(verdict=INCONCLUSIVE):
            places = Counter(
                f"with {row['bots']} bots" if row["reading"] == STANDARD.name else f"under {row['reading']}"
                for row in rows
            )
            named = [f"{count} {place}" for place, count in places.most_common()]
            yield f"More --games are needed to settle {few_of(named)}."

    def _others(self) -> Iterator[str]:
        rivals = [row for row in self.rows if row["character"] != self.character]
        settings = Counter(row["character"] for row in rivals)
        for verdict in (OVERPOWERED, UNDERPOWERED):
            times = Counter(row["character"] for row in rivals if row["verdict"] == verdict).most_common()
            if named := [f"{name} ({n} of {settings[name]})" for name, n in times if 2 * n > settings[name]]:
                yield f"Others that are {verdict} in most combinations: {few_of(named)}."


def _disagree(row: dict[str, Any], other: dict[str, Any]) -> bool:
    """Two settled verdicts that differ; or one settled, and an open one whose interval is clear of it."""
    if row["verdict"] in (other["verdict"], INCONCLUSIVE):
        return False
    return bool(other["verdict"] != INCONCLUSIVE or row["low"] > other["high"] or row["high"] < other["low"])


def _counts(rows: Rows) -> str:
    return f"{in_words(sorted({row['players'] for row in rows}))} players"


def _by_players(rows: Rows, column: str) -> Rows:
    """One line for each value of the column, with the player counts across."""
    lines: dict[tuple[str, str], dict[str, Any]] = {}
    for row in rows:
        line = lines.setdefault(
            (row["variant"], row[column]), {"variant": row["variant"], column: row[column]}
        )
        line[f"{row['players']}_players"] = f"{row['win_rate']:5.1%} {row['verdict']}"
    return list(lines.values())


def _tables(study: Study, grids: list[_Grid]) -> dict[str, Table]:
    name, bots = grids[0].character, grids[0].main_bots
    readings = {reading: meaning for grid in grids for reading, meaning in grid.meanings.items()}
    rows = [row for grid in grids for row in sorted(grid.rows, key=lambda row: row["players"])]
    return {
        "by_bots": Table(
            f"Win rate of {name} by bots",
            _by_players([row for grid in grids for row in grid.own(reading=STANDARD.name)], "bots"),
        ),
        "by_reading": Table(
            f"Win rate of {name} by reading, with the {bots} bots",
            _by_players([row for grid in grids for row in grid.own(bots=bots)], "reading"),
            note=f"{band_note(study.band)} --details shows them.",
        ),
        "readings": Table(
            "Readings", [{"reading": each, "meaning": readings[each]} for each in readings], shown="details"
        ),
        "in_question": Table(
            f"Win rate of {name}",
            [row for row in rows if row["character"] == name],
            RATE_FORMATS | {"character": None},
            shown="details",
        ),
        "grid": Table(f"Win rate by {study.game.character_noun}", rows, RATE_FORMATS, shown="never"),
    }
