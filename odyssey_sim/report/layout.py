"""A result's tables as headed grids of text, for the terminal and for HTML alike."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from odyssey_sim.analysis.result import Result, Table

_SPLIT_BY = ("variant", "players")
_INTERVAL = "95% interval"


class Grid(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    numeric: list[bool]


def grids(result: Result, table: Table) -> Iterator[Grid]:
    """One for each variant and player count."""
    split = [
        column
        for column in _SPLIT_BY
        if table.rows and column in table.rows[0] and column not in table.formats
    ]
    for values, group in groupby(table.rows, key=lambda row: [row[column] for column in split]):
        rows = list(group)
        where = [
            f"{value} players" if column == "players" else value
            for column, value in zip(split, values, strict=True)
        ]
        columns = [
            column
            for column in dict.fromkeys(column for row in rows for column in row)
            if column not in (*split, "high")
            and table.formats.get(column, "") is not None
            and any(row.get(column) is not None for row in rows)
        ]
        yield Grid(
            f"{table.title}: {', '.join(where)}" if where else table.title,
            [_header(result, column) for column in columns],
            [[_text(table, row, column, columns) for column in columns] for row in rows],
            [any(_is_number(row.get(column)) for row in rows) for column in columns],
        )


def provenance(result: Result) -> list[tuple[str, str]]:
    """What was played, as labelled lines."""
    manifest = result.manifest
    rules = ", ".join(manifest["rules"])
    if manifest["data"]:
        rules += f", from {manifest['data']}"
    if manifest["settings"]:
        rules += f", with {', '.join(f'{key}={value}' for key, value in manifest['settings'].items())}"
    pins = "".join(f"; {bot} plays {character}" for character, bot in manifest["pinned"].items())
    return [
        ("Game", manifest["title"]),
        ("Rules", rules),
        ("Bots", ", ".join(manifest["bots"]) + pins),
        ("Seed", str(manifest["seed"])),
        ("Command", manifest["command"]),
    ]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _header(result: Result, column: str) -> str:
    if column == "low":
        return _INTERVAL
    words = {"character": result.manifest["character_noun"], "vp": result.manifest["score_unit"]}
    return " ".join(words.get(word, word) for word in column.split("_"))


def _text(table: Table, row: dict[str, Any], column: str, columns: list[str]) -> str:
    if column != "low":
        return _format(row.get(column), table.formats.get(column))
    form = table.formats.get("low") or table.formats.get(columns[columns.index("low") - 1])
    if row.get("low") is None and row.get("high") is None:
        return ""
    return f"{_format(row['low'], form)} to {_format(row['high'], form)}"


def _format(value: Any, form: str | None) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and not math.isfinite(value):
        return "?"
    return (
        format(value, form or ("g" if isinstance(value, float) else "")) if _is_number(value) else str(value)
    )
