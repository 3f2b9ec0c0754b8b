"""Design health: seat advantage, winning margins and dead content, with the tables that the game adds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import COUNT, DECIMAL, PERCENT, Row, grouped
from odyssey_sim.results.shared_rows import Margin
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.wording import in_words

DEAD_BELOW = 0.001
"""Uses per game. It takes a thousand games to say so."""


class Margins(Row):
    mean: Annotated[float, DECIMAL]
    median: int
    percentiles: Mapping[str, int]
    tied: Annotated[float, PERCENT]


class DeadContent(Row):
    kind: str
    name: str
    uses: Annotated[int, COUNT]
    per_game: Annotated[float, ".5f"]


class Remark(Row):
    remark: str


def health_tables(cells: list[Cell]) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for cell in cells:
        for name, table in _tables_of(cell).items():
            known = tables.get(name, replace(table, rows=[]))
            rows = [*known.rows, *({**cell.heading, **row} for row in table.rows)]
            tables[name] = replace(known, rows=rows, formats=known.formats | table.formats)
    return tables


def health_summary(cell: Cell, tables: dict[str, Table]) -> dict[str, Any]:
    return {
        name: [
            {column: value for column, value in row.items() if column not in cell.heading}
            for row in table.rows
            if cell.heading.items() <= row.items()
        ]
        for name, table in tables.items()
        if table.shown != "never"
    }


def _tables_of(cell: Cell) -> dict[str, Table]:
    game, own = cell.match.game, cell.health()
    tables, remarks = dict(own.tables), list(own.remarks)
    if not cell.match.mode.is_cooperative:
        remarks.insert(0, _seat_advantage(cell))
    if not cell.match.mode.is_cooperative and cell.scores_decide:
        counts = cell.tally["margins"]
        margins = _margins(counts)
        tables["winning_margins"] = Table.of(
            f"Winning margin, in {game.score_unit}",
            [margins],
            "The best score minus the second best. Nine games in ten end within the 90th percentile.",
            "details",
        )
        histogram = [Margin(margin=int(each), count=int(counts[each])) for each in np.flatnonzero(counts)]
        tables["margins"] = Table.of("Games by winning margin", histogram, shown="never")
        remarks.append(f"The median winning margin is {margins.median} {game.score_unit}.")
    dead = [
        DeadContent(kind=kind, name=name, uses=uses, per_game=uses / cell.games)
        for kind, name, uses, _ in own.content
        if cell.games * DEAD_BELOW >= 1 and uses < cell.games * DEAD_BELOW
    ]
    for kind, rows in grouped(dead, "kind").items():
        remarks.append(f"Dead {kind}s: {in_words([row.name for row in rows])}.")
    note = f"Used less than once in {1 / DEAD_BELOW:,.0f} games by these bots; other players may find a use."
    tables["dead_content"] = Table.of("Dead content", dead, note, "details")
    tables["health"] = Table.of("Design health", [Remark(remark=each) for each in remarks], shown="details")
    return tables


def _margins(counts: Any) -> Margins:
    games, running = int(counts.sum()), np.cumsum(counts)
    return Margins(
        mean=int(counts @ np.arange(len(counts))) / games,
        median=int(np.searchsorted(running, games / 2)),
        percentiles={"90th_percentile": int(np.searchsorted(running, games * 0.9))},
        tied=int(counts[0]) / games,
    )


def _seat_advantage(cell: Cell) -> str:
    worst, *_, best = sorted(cell.rates("seat"), key=lambda row: row.win_rate.value)
    doubt = "" if best.win_rate.low > worst.win_rate.high else ", which may be chance"
    return (
        f"Seat {best.seat} wins most ({best.win_rate.value:.1%}) and seat {worst.seat} least "
        f"({worst.win_rate.value:.1%}){doubt}."
    )
