"""The quick bots' answer: shown while the learner adapts to the rules, and then kept beside its answer."""

import time
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from odyssey_sim.core.machine import core_count
from odyssey_sim.learning.ability import LEARNERS
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.rows import FIRST_LOOK
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.question import Column
from odyssey_sim.training.adapting import training_range

_NOTE = "First look is the figure from the quick bots, before players adapt."
_TIMED_GAMES = 400
_TRAINING_COST = 2  # times that of playing a game


def with_first_look(tables: dict[str, Table], look: Result, columns: Sequence[Column]) -> dict[str, Table]:
    return tables | {
        each.table: _with_column(tables[each.table], look.tables[each.table], each)
        for each in columns
        if each.table in tables and each.table in look.tables
    }


def _with_column(table: Table, quick: Table, column: Column) -> Table:
    def key(row: dict[str, Any]) -> tuple[str, ...]:
        return tuple(str(row.get(name)) for name in ("variant", "players", *column.keys))

    known, rows = {key(row): row[column.name] for row in quick.rows}, []
    for row in table.rows:
        cells, after = list(row.items()), list(row).index("high" if "high" in row else column.name) + 1
        rows.append(dict([*cells[:after], (FIRST_LOOK, known.get(key(row))), *cells[after:]]))
    formats = table.formats | {FIRST_LOOK: table.formats.get(column.name, "")}
    return replace(table, rows=rows, formats=formats, note=f"{table.note} {_NOTE}".strip())


def seconds_left(tables: Sequence[Match], games: int, jobs: int | None) -> tuple[float, float]:
    """If the learner needs no new strategy at these tables, and if it does. `games` is for each.

    The clock serves only to tell how long the wait will be.
    """
    tables[0].play([0])  # packs its rules
    began = time.process_time()
    tables[0].play(range(_TIMED_GAMES))
    pace = (time.process_time() - began) / _TIMED_GAMES * LEARNERS.slowness / (jobs or core_count())
    least, most = (_TRAINING_COST * sum(each) for each in zip(*map(training_range, tables), strict=True))
    return pace * (games * len(tables) + least), pace * (games * len(tables) + most)


def labelled(look: Result, column: Column, seconds: tuple[float, float]) -> Result:
    """As it is shown during the wait: its main table first, and a first finding on what it is."""
    least, most = map(_in_round_figures, seconds)
    wait = f"about {least}" if least == most else f"about {least}, or up to {most} if it needs a new strategy"
    label = (
        f"This first look is from {look.manifest['games']:,} games by the quick bots, which do not adapt to "
        f"the rules. The learner's answer follows in {wait}."
    )
    main = {name: table for name, table in look.tables.items() if name == column.table}
    return replace(look, findings=[Finding(label), *look.findings], tables=main | look.tables)


def _in_round_figures(seconds: float) -> str:
    return f"{5 * ceil(seconds / 5)} seconds" if seconds < 90 else f"{round(seconds / 60)} minutes"
