"""A result's tables as headed grids of text, for the terminal and for HTML alike."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from odyssey_sim.core.words import counted
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.texts import columns_of
from odyssey_sim.rules.numbers import is_number

_SPLIT_BY = ("variant", "players")
_INTERVAL = "95% interval"
_NEARLY_EQUAL = 1.5

Rows = list[dict[str, Any]]


class Gauge(NamedTuple):
    """A win rate, its interval and the fair band, as places from 0 to 1 on a scale that a grid shares."""

    rate: float
    low: float
    high: float
    floor: float
    ceiling: float
    verdict: str


class Grid(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    caption: str = ""
    """What every row has in common."""
    gauges: Sequence[Gauge] = ()
    """One for each row, or none."""
    cell: Mapping[str, Any] = {}
    """The variant and player count."""


def grids(result: Result, table: Table) -> Iterator[Grid]:
    """One for each variant and player count."""
    split = [
        column
        for column in _SPLIT_BY
        if table.rows and column in table.rows[0] and column not in table.formats
    ]
    groups: dict[tuple[Any, ...], Rows] = {}
    for row in table.rows:
        groups.setdefault(tuple(row.get(column) for column in split), []).append(row)
    for values, rows in groups.items():
        cell, common = dict(zip(split, values, strict=True)), _in_common(rows)
        columns = [
            column
            for column in columns_of(rows)
            if column not in (*split, *common, "high")
            and table.formats.get(column, "") is not None
            and any(row.get(column) is not None for row in rows)
        ]
        yield Grid(
            f"{table.title}: {cell_name(cell)}" if cell_name(cell) else table.title,
            [_header(result, column) for column in columns],
            [[_text(table, row, column, columns) for column in columns] for row in rows],
            [any(is_number(row.get(column)) for row in rows) for column in columns],
            "; ".join(common.values()),
            gauges_of(rows, result.manifest["band"]),
            cell,
        )


def cell_name(cell: Mapping[str, Any]) -> str:
    return ", ".join(
        counted(value, "player") if column == "players" else str(value)
        for column, value in cell.items()
        if value is not None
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
    lines = [
        ("Game", manifest["title"]),
        ("Rules", rules),
        ("Bots", ", ".join(manifest["bots"]) + pins),
        ("Seed", str(manifest["seed"])),
        ("Command", manifest["command"]),
    ]
    return [(label, value) for label, value in lines if value]


def certainty(result: Result) -> str:
    """How far the first table with intervals can be trusted; empty if none has them."""
    for table in result.tables.values():
        kind = "wins_" * bool(table.formats.get("wins_low"))  # where wins are shown in place of scores
        ends = [(row.get(f"{kind}low"), row.get(f"{kind}high")) for row in table.rows]
        reaches = [(high - low) / 2 for low, high in ends if is_number(low) and is_number(high)]
        columns = list(table.rows[0]) if table.rows else []
        if reaches and "low" in columns and table.shown == "always":
            if not math.isfinite(max(reaches)):
                return "There are too few games to say how far these figures could move."
            is_rate = (table.formats.get(columns[columns.index(f"{kind}low") - 1]) or "").endswith("%")
            reach = (
                f"{100 * max(reaches):.2g} percentage points"
                if is_rate
                else f"{max(reaches):.2g} {result.manifest['score_unit']}"
            )
            return (
                f"With 95% confidence, chance moves the figures of “{table.title}” by at most ±{reach}. "
                "They describe these bots, and people may play otherwise."
            )
    return ""


def _in_common(rows: Rows) -> dict[str, str]:
    """By column, a phrase that can stand for it, which leaves a narrow terminal room for the rest."""
    common = {}
    shares, counts = ({row.get(column) for row in rows} for column in ("fair_share", "appearances"))
    if len(shares) == 1 and None not in shares:
        common["fair_share"] = f"fair share {rows[0]['fair_share']:.1%}"
    if None not in counts:
        fewest, most = (end(row["appearances"] for row in rows) for end in (min, max))
        if most <= _NEARLY_EQUAL * fewest:
            number = f"{fewest:,}" + f" to {most:,}" * (fewest < most)
            common["appearances"] = f"{number} appearance{'s' * (most != 1)}{' each' * (len(rows) > 1)}"
    return common


def gauges_of(rows: Rows, band: float) -> list[Gauge]:
    needed = ("win_rate", "low", "high", "fair_share")
    if not all(
        is_number(row.get(column)) and math.isfinite(row[column]) for row in rows for column in needed
    ):
        return []
    # As multiples of the fair share, so that rows of different player counts have one band.
    multiples = [[row[column] / row["fair_share"] for column in needed[:3]] for row in rows]
    left = min(1 - 2 * band, *(low for _, low, _ in multiples))
    right = max(1 + 2 * band, *(high for _, _, high in multiples))
    places = [[(x - left) / (right - left) for x in (*each, 1 - band, 1 + band)] for each in multiples]
    return [
        Gauge(rate, low, high, floor, ceiling, row.get("verdict") or "")
        for (rate, low, high, floor, ceiling), row in zip(places, rows, strict=True)
    ]


def _header(result: Result, column: str) -> str:
    if column == "low":
        return _INTERVAL
    manifest = result.manifest
    if "." in column or column in (
        *result.summary.get("keys", ()),
        *manifest.get("characters", ()),
        *manifest["bots"],
    ):
        return column  # a name that the user may have to type
    words = {"character": manifest["character_noun"], "vp": manifest["score_unit"]}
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
    if not is_number(value):
        return str(value)
    text = format(value, form or ("g" if isinstance(value, float) else ""))
    return text if text.strip("+-0.%") else text.lstrip("+-")  # what rounds to zero has no sign
