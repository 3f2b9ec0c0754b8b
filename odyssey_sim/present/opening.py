"""A report's first screen: the conclusion and the win rates at a glance, for all counts and for each."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from odyssey_sim.core.words import capitalised
from odyssey_sim.present.layout import Gauge, Rows, gauges_of
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED

ALL = "all"
_SIGNS = {OVERPOWERED: "▲", UNDERPOWERED: "▼", BALANCED: "✓", INCONCLUSIVE: "?"}
_MOST_LINES = 8


class Mark(NamedTuple):
    text: str
    gauge: Gauge
    sign: str


class Glance(NamedTuple):
    """One variant's characters, or its seats."""

    title: str
    counts: list[int]
    lines: list[tuple[str, list[Mark | None]]]
    """Each has a mark for each count."""


class Opening(NamedTuple):
    shown_for: list[int | str]
    """Empty if it is always shown."""
    lead: list[Finding]
    more: list[Finding]
    glances: list[Glance]


def openings(result: Result, counts: Sequence[int]) -> list[Opening]:
    whole = _opening(result, None)
    if len(counts) < 2:
        return [whole]
    return [
        whole._replace(shown_for=[ALL]),
        *(_opening(result, each)._replace(shown_for=[each]) for each in counts),
    ]


def _opening(result: Result, players: int | None) -> Opening:
    """Where a study draws no conclusion, its headline leads."""
    own = [each for each in result.findings if players is None or each.players in (None, players)]
    if players is None and len({each.players for each in own} - {None}) > 1:
        own = [each for each in own if each.is_headline or each.players is None]
    drawn = [each for each in result.conclusions if each.players == players] or result.conclusions
    lead = drawn[:1] or [each for each in own if each.is_headline][:1]
    more = [each for each in own if not (lead and each is lead[0])]
    return Opening([], lead, more, list(_glances(result, players)))


def _glances(result: Result, players: int | None) -> Iterator[Glance]:
    """All on one scale, so that variants can be compared by eye."""
    rows = [row for row in _win_rates(result) if players in (None, row["players"]) and row.get("fair_share")]
    if (
        len({row["players"] for row in rows}) > 1
    ):  # there is no room for the rules that they are measured from
        rows = [row for row in rows if row["variant"] != result.summary.get("against")] or rows
    gauges = gauges_of(rows, result.manifest["band"]) if rows else []
    groups: dict[tuple[str, str], list[tuple[dict[str, Any], Gauge]]] = {}
    for row, gauge in zip(rows, gauges, strict=False):
        noun = result.manifest["character_noun"] if row.get("character") else "seat"
        groups.setdefault((noun, row["variant"]), []).append((row, gauge))
    variants = list(dict.fromkeys(variant for _, variant in groups))
    if len(variants) > 2:  # two stand side by side, and more get a row each
        groups = dict(sorted(groups.items(), key=lambda each: variants.index(each[0][1])))
    for (noun, variant), own in groups.items():
        counts = sorted({row["players"] for row, _ in own})
        lines: dict[str, dict[int, Mark]] = {}
        for row, gauge in own:
            mark = Mark(f"{row['win_rate']:.1%}", gauge, _SIGNS.get(gauge.verdict, ""))
            lines.setdefault(capitalised(row.get("character") or f"seat {row['seat']}"), {})[
                row["players"]
            ] = mark
        title, names = f"Win rate by {noun}: {variant}", list(lines)
        if len(names) > _MOST_LINES:
            names.sort(key=lambda name: -max(each.gauge.rate for each in lines[name].values()))
            title, names = (
                f"{title} (highest and lowest)",
                names[: _MOST_LINES // 2] + names[-_MOST_LINES // 2 :],
            )
        yield Glance(title, counts, [(name, [lines[name].get(count) for count in counts]) for name in names])


def _win_rates(result: Result) -> Rows:
    """Of a verdict, those of its main bots under the standard reading."""
    if "grid" in result.tables:
        first, *_ = rows = result.tables["grid"].rows
        return [row for row in rows if all(row[key] == first[key] for key in ("bots", "reading"))]
    tables = [result.tables[name] for name in ("characters", "seats") if name in result.tables]
    return [row for table in tables if table.shown != "never" for row in table.rows]
