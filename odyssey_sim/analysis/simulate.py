"""`run`: win rates by character, seat and bot, for each variant and player count."""

from collections.abc import Callable
from typing import Any, Unpack

from odyssey_sim.analysis.cells import GROUP_COLUMNS, Cell
from odyssey_sim.analysis.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED, fair_band
from odyssey_sim.analysis.options import Options
from odyssey_sim.analysis.result import COUNT, DECIMAL, PERCENT, Result, Table
from odyssey_sim.analysis.study import Study
from odyssey_sim.games.base import Rows
from odyssey_sim.runtime.runner import Interrupted

DEFAULT_GAMES = 100_000
_MOST_NAMES_IN_A_SENTENCE = 6

RATE_FORMATS: dict[str, str | None] = {
    "appearances": COUNT,
    "win_rate": PERCENT,
    "fair_share": PERCENT,
    "mean_vp": DECIMAL,
    "vp_low": None,
    "vp_high": None,
}


def simulate(**options: Unpack[Options]) -> Result:
    """Play games and estimate win rates. Ctrl-C gives the result so far, with `partial` set.

    The main tables are `characters`, `seats`, `bots` and `sources`; `result.tables` lists them all.
    """
    with Study("run", options, DEFAULT_GAMES) as study:
        cells, partial = [], False
        for match in study.matches():
            try:
                tally = study.tally(match, study.games)
            except Interrupted as interruption:
                tally, partial = interruption.tally, True
            if tally:
                cells.append(Cell(match, tally, study.band))
            if partial:
                break
        if not cells:
            raise KeyboardInterrupt
        findings = [sentence for cell in cells for sentence in _findings(cell)]
        summary = {"cells": [_summary(cell) for cell in cells]}
        return study.result(findings, _tables(study, cells), summary, partial=partial)


def band_note(band: float) -> str:
    return (
        f"A verdict compares the interval with the fair share ±{band:.0%} of itself: wholly inside is "
        "balanced, wholly above overpowered, wholly below underpowered; inconclusive needs more games. "
        "The intervals in a table hold together with 95% confidence."
    )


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
    tables = {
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
    return {name: table for name, table in tables.items() if table.rows}


def _summary(cell: Cell) -> dict[str, Any]:
    summary = {**cell.heading, "games": cell.games}
    for group in ("characters", "seats", "bots"):
        summary[group] = {str(row[GROUP_COLUMNS[group][0]]): rate_summary(row) for row in cell.rates(group)}
    for row in cell.sources():
        sources = {source: row[source] for source in cell.match.game.sources}
        summary["characters"][row["character"]]["vp_by_source"] = sources
    summary["measures"] = {
        row["measure"]: {"mean": row["mean"], "interval": [row["low"], row["high"]]}
        for row in cell.measures()
    }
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
    where = f"{cell.label}, {cell.games:,} games"
    headlines = [
        f"{row['meaning']}: {row['mean']:{PERCENT if row['is_rate'] else DECIMAL}}"
        for measure, row in zip(
            cell.match.game.measures(cell.match.ruleset.rules), cell.measures(), strict=True
        )
        if measure.is_headline
    ]
    if cell.is_cooperative:
        return [f"{where}: {'; '.join(headlines)}. Everyone wins together, so there are no verdicts."]
    rows = sorted(cell.rates("characters"), key=lambda row: -row["win_rate"])
    clauses = [
        _clause(verdict, named)
        for verdict in (OVERPOWERED, UNDERPOWERED, BALANCED, INCONCLUSIVE)
        if (named := [row for row in rows if row["verdict"] == verdict])
    ]
    floor, ceiling = fair_band(cell.match.players, cell.band)
    verdicts = f"{where}: {'; '.join(clauses)}. Fair is {floor:.1%} to {ceiling:.1%}."
    return [verdicts, *([f"{cell.label}: {'; '.join(headlines)}."] if headlines else [])]


def _clause(verdict: str, rows: Rows) -> str:
    names = [f"{row['character']} ({row['win_rate']:.1%})" for row in rows]
    if len(names) > _MOST_NAMES_IN_A_SENTENCE:
        names = [*names[:2], f"{len(names) - 2} others"]
    return f"{in_words(names)} {'is' if len(rows) == 1 else 'are'} {verdict}"


def in_words(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
