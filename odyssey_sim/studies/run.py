"""`run`: win rates by character, seat and bot, for each variant and player count."""

from collections.abc import Callable
from functools import partial
from typing import Any, Unpack

from odyssey_sim.contract.game import Rows
from odyssey_sim.matches.match import Match
from odyssey_sim.result.result import COUNT, DECIMAL, PERCENT, Result, Table
from odyssey_sim.stats.intervals import fair_band
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import GROUP_COLUMNS, Cell
from odyssey_sim.studies.health import health_tables
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.precision import Stopping
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import band_note, verdicts_in_words

DEFAULT_GAMES = 100_000

RATE_FORMATS: dict[str, str | None] = {
    "appearances": COUNT,
    "win_rate": PERCENT,
    "fair_share": PERCENT,
    "mean_vp": DECIMAL,
    "vp_low": None,
    "vp_high": None,
}


def simulate(*, precision: float | str | None = None, **options: Unpack[Options]) -> Result:
    """Play games and estimate win rates. Ctrl-C gives the result so far, with `partial` set.

    With `precision`, play until every win rate is known to within that many percentage points either way.
    The main tables are `characters`, `seats`, `bots` and `sources`; `result.tables` lists them all.
    """
    stopping = Stopping.at(precision)
    with Study("run", options, stopping.default_games(DEFAULT_GAMES), stopping.arguments) as study:
        cells = []
        for match in study.matches():
            if tally := stopping.play(
                partial(study.tally, match), study.games, partial(_rates, study, match)
            ):
                cells.append(Cell(match, tally, study.band))
            if stopping.interrupted:
                break
        if not cells:
            raise KeyboardInterrupt
        findings = [sentence for cell in cells for sentence in _findings(cell)] + stopping.findings()
        health = health_tables(cells)
        summary = {"cells": [_summary(cell) | {"health": _health_summary(cell, health)} for cell in cells]}
        tables = {name: table for name, table in _tables(study, cells).items() if table.rows} | health
        return study.result(findings, tables, summary, partial=stopping.interrupted)


def _rates(study: Study, match: Match, tally: Tally) -> Rows:
    cell = Cell(match, tally, study.band)
    return [row for group in ("characters", "seats", "bots") for row in cell.rates(group)]


def _health_summary(cell: Cell, tables: dict[str, Table]) -> dict[str, Rows]:
    return {
        name: [
            {column: value for column, value in row.items() if column not in cell.heading}
            for row in table.rows
            if cell.heading.items() <= row.items()
        ]
        for name, table in tables.items()
        if table.shown != "never"
    }


def _tables(study: Study, cells: list[Cell]) -> dict[str, Table]:
    def rows(read: Callable[[Cell], Rows], chosen: Callable[[Cell], bool] = lambda _: True) -> Rows:
        return [row for cell in cells if chosen(cell) for row in read(cell)]

    def rates(group: str, title: str, note: str = "", shown: Any = "always") -> Table:
        return Table(title, rows(lambda cell: cell.rates(group)), RATE_FORMATS, note, shown)

    noun, unit = study.game.character_noun, study.game.score_unit
    all_cooperative = all(cell.is_cooperative for cell in cells)
    whose = "Team win rate" if all_cooperative else "Win rate"
    seat = "seat, which is the pick position" if all(cell.is_drafted for cell in cells) else "seat"
    measures = rows(Cell.measures)
    return {
        "characters": rates(
            "characters", f"{whose} by {noun}", "" if all_cooperative else band_note(study.band)
        ),
        "teams": Table(
            "Team win rate by line-up",
            rows(Cell.teams, lambda cell: cell.is_cooperative),
            {"games": COUNT, "win_rate": PERCENT},
        ),
        "picks": Table(
            "The draft",
            rows(Cell.picks, lambda cell: cell.is_drafted),
            {"pick_rate": PERCENT, "first_pick_rate": PERCENT, "mean_pick_position": ".2f"},
            "Picks are the bots' own preferences, and an early pick also plays early in every round.",
        ),
        "seats": rates("seats", f"{whose} by {seat}", shown="details" if all_cooperative else "always"),
        "bots": rates("bots", f"{whose} by bot"),
        "sources": Table(
            f"Mean {unit} by source",
            rows(Cell.sources),
            dict.fromkeys([*study.game.sources, "total"], DECIMAL),
            shown="details",
        ),
        "measures": Table("Measures per game", measures, {"mean": ".3f", "is_rate": None}, shown="details"),
        "character_bots": rates("character_bots", f"{whose} by {noun} and bot", shown="details"),
        "character_seats": rates("character_seats", f"{whose} by {noun} and seat", shown="never"),
        "scores": Table(f"Final {unit}", rows(Cell.scores), shown="never"),
    }


def _summary(cell: Cell) -> dict[str, Any]:
    summary = {**cell.heading, "games": cell.games}
    for group in ("characters", "seats", "bots"):
        summary[group] = {str(row[GROUP_COLUMNS[group][0]]): rate_summary(row) for row in cell.rates(group)}
    for row in cell.sources():
        sources = {source: row[source] for source in cell.match.game.sources}
        summary["characters"][row["character"]]["vp_by_source"] = sources
    summary["measures"] = cell.measure_summary()
    if cell.is_cooperative:
        team = cell.rates("seats")[0]
        summary["team"] = {"win_rate": team["win_rate"], "interval": [team["low"], team["high"]]}
        summary["line_ups"] = {
            row["line_up"]: {
                "games": row["games"],
                "win_rate": row["win_rate"],
                "interval": [row["low"], row["high"]],
            }
            for row in cell.teams()
        }
    if cell.is_drafted:
        keys = ("pick_rate", "first_pick_rate", "mean_pick_position")
        summary["picks"] = {row["character"]: {key: row[key] for key in keys} for row in cell.picks()}
        summary["pick_positions"] = summary["seats"]
    return summary


def rate_summary(row: dict[str, Any]) -> dict[str, Any]:
    """A row of `Cell.rates` in its JSON form."""
    return {
        "appearances": row["appearances"],
        "win_rate": row["win_rate"],
        "interval": [row["low"], row["high"]],
        "fair_share": row["fair_share"],
        "verdict": row["verdict"],
        "mean_vp": row["mean_vp"],
    }


def _findings(cell: Cell) -> list[str]:
    where, headlines = f"{cell.label}, {cell.games:,} games", "; ".join(cell.headlines())
    if cell.is_cooperative:
        return [f"{where}: {headlines}. Everyone wins together, so there are no verdicts."]
    floor, ceiling = fair_band(cell.match.players, cell.band)
    verdicts = (
        f"{where}: {verdicts_in_words(cell.rates('characters'))}. Fair is {floor:.1%} to {ceiling:.1%}."
    )
    return [verdicts, *([f"{cell.label}: {headlines}."] if headlines else [])]
