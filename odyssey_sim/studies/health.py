"""Design health: seat advantage, winning margins and dead content, with the tables that the game adds."""

from dataclasses import replace
from typing import Any

import numpy as np

from odyssey_sim.contract.abilities import Health, ReportsHealth, Usage
from odyssey_sim.contract.game import Rows
from odyssey_sim.result.result import COUNT, DECIMAL, PERCENT, Table
from odyssey_sim.stats.intervals import Moments
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.wording import in_words

DEAD_BELOW = 0.001
"""Uses per game. It takes a thousand games to say so."""


def health_tables(cells: list[Cell]) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for cell in cells:
        for name, table in _tables_of(cell).items():
            known = tables.get(name, replace(table, rows=[]))
            rows = [*known.rows, *({**cell.heading, **row} for row in table.rows)]
            tables[name] = replace(known, rows=rows, formats=known.formats | table.formats)
    return tables


def _tables_of(cell: Cell) -> dict[str, Table]:
    game, rules = cell.match.game, cell.match.ruleset.rules
    own = game.health(rules, _usage(cell)) if isinstance(game, ReportsHealth) else Health()
    dead = _dead_content(cell, own)
    tables = dict(own.tables)
    remarks = list(own.remarks)
    if not cell.is_cooperative:
        counts, unit = cell.tally["margins"], cell.match.game.score_unit
        margins = _margins(counts)
        tables["winning_margins"] = Table(
            f"Winning margin, in {unit}",
            [margins],
            {"mean": DECIMAL, "tied": PERCENT},
            "The best score minus the second best. Nine games in ten end within the 90th percentile.",
            "details",
        )
        histogram = [{"margin": int(each), "count": int(counts[each])} for each in np.flatnonzero(counts)]
        tables["margins"] = Table("Games by winning margin", histogram, shown="never")
        remarks = [
            _seat_advantage(cell),
            *remarks,
            f"The median winning margin is {margins['median']} {unit}.",
        ]
    for kind in dict.fromkeys(row["kind"] for row in dead):
        remarks.append(f"Dead {kind}s: {in_words([row['name'] for row in dead if row['kind'] == kind])}.")
    tables["dead_content"] = Table(
        "Dead content",
        dead,
        {"uses": COUNT, "per_game": ".5f"},
        f"Used less than once in {1 / DEAD_BELOW:,.0f} games by these bots; other players may find a use.",
        "details",
    )
    tables["health"] = Table("Design health", [{"remark": each} for each in remarks], shown="details")
    return tables


def _usage(cell: Cell) -> Usage:
    match, tally = cell.match, cell.tally
    appearances = zip(match.all_characters, map(Moments.of, tally["characters.win"]), strict=True)
    measures = zip(match.game.measures(match.ruleset.rules), map(Moments.of, tally["measures"]), strict=True)
    return Usage(
        cell.games,
        match.players,
        {character: moments.n for character, moments in appearances if moments.n},
        {name.removeprefix("usage."): sums for name, sums in tally.items() if name.startswith("usage.")},
        {measure.name: moments.x for measure, moments in measures},
    )


def _dead_content(cell: Cell, health: Health) -> Rows:
    if cell.games * DEAD_BELOW < 1:
        return []
    return [
        {**each._asdict(), "per_game": each.uses / cell.games}
        for each in health.content
        if each.uses < cell.games * DEAD_BELOW
    ]


def _margins(counts: Any) -> dict[str, Any]:
    games, running = int(counts.sum()), np.cumsum(counts)
    return {
        "mean": int(counts @ np.arange(len(counts))) / games,
        "median": int(np.searchsorted(running, games / 2)),
        "90th_percentile": int(np.searchsorted(running, games * 0.9)),
        "tied": int(counts[0]) / games,
    }


def _seat_advantage(cell: Cell) -> str:
    seats = sorted(cell.rates("seats"), key=lambda row: row["win_rate"])
    worst, best = seats[0], seats[-1]
    doubt = "" if best["low"] > worst["high"] else ", which may be chance"
    return (
        f"Seat {best['seat']} wins most ({best['win_rate']:.1%}) and seat {worst['seat']} least "
        f"({worst['win_rate']:.1%}){doubt}."
    )
