"""The report: one HTML file with the findings, the evidence for them and how to run them again."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from odyssey_sim.charts import catalogue
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import write_file
from odyssey_sim.core.trees import changes, flatten
from odyssey_sim.present.layout import Grid, cell_name, certainty, grids
from odyssey_sim.present.markup import render
from odyssey_sim.present.opening import ALL, openings
from odyssey_sim.present.spoken import in_words
from odyssey_sim.results.result import Manifest, Result, Table
from odyssey_sim.results.saved_runs import load
from odyssey_sim.studies.catalogue import STUDIES

_NO_ONE_MARGIN = ("playtests", "depth")  # the figures are people's, or of many kinds


class Picture(NamedTuple):
    description: str
    address: str
    """The SVG itself, as a data URL."""
    narrow_address: str
    """The same chart, laid out for a phone."""


@dataclass
class Panel:
    """What a section shows of one variant or player count."""

    cell: dict[str, Any]
    pictures: list[Picture] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)

    @property
    def label(self) -> str:
        return cell_name({key: each for key, each in self.cell.items() if key != "players"}) or "all"


class Count(NamedTuple):
    players: int | None
    shown_for: list[int | str]
    """Empty if it is always shown."""
    panels: list[Panel]


class Section(NamedTuple):
    title: str
    note: str
    overview: list[Panel]
    """Charts that look across the panels."""
    panels: list[Panel]

    @property
    def shown_for(self) -> list[int | str]:
        """The player counts for which it has anything; empty if it holds for them all."""
        counts = dict.fromkeys(each.cell.get("players", 0) for each in (*self.overview, *self.panels))
        return [*counts, ALL] if all(counts) else []


def save_report(result: Result | str | PathLike[str], path: str | PathLike[str]) -> Path:
    """Write a result, or the run saved in a folder, as one HTML page that needs no other file or network.

    A path that ends in .xlsx gets a workbook, with a sheet for each table.
    """
    if (suffix := Path(path).suffix.lower()) not in (".html", ".htm", ".xlsx"):
        raise InputError(f"{path}: a report's file must end in .html, or .xlsx for a workbook")
    whole = result if isinstance(result, Result) else load(result)
    if suffix == ".xlsx":
        from odyssey_sim.present.workbook import result_workbook  # late: openpyxl is slow to import

        return write_file(path, result_workbook(whole))
    return write_file(path, report_page(whole))


def report_page(result: Result) -> str:
    plain = in_words(result)
    errata = result.tables.get("errata", Table("", []))
    has_errata = len({row["variant"] for row in errata.rows}) == 1
    sections = [
        _section(plain, result, table, charts)
        for table, charts in _contents(result).items()
        if not (table == "errata" and has_errata)
    ]
    panels = [each for own in sections for each in (*own.overview, *own.panels)]
    counts: set[Any] = {each.cell.get("players") for each in panels} | {
        each.players for each in result.conclusions
    }
    counts -= {None}
    return render(
        "report.html",
        plain,
        question=question_of(result, plain),
        sections=sections,
        counts=sorted(counts),
        openings=openings(plain, sorted(counts)),
        certainty="" if result.kind in _NO_ONE_MARGIN else certainty(plain),
        errata=[row["change"] for row in errata.rows] if has_errata else [],
        methods=[(each.title, each.method) for each in plain.tables.values() if each.method and each.rows],
        tabs_of=by_count,
        rules=_rules(result.manifest),
    )


def question_of(result: Result, plain: Result) -> str:
    if result.kind == "run" and "teams" in result.tables:
        return "How often does the team win?"
    if result.kind not in STUDIES:
        return result.kind
    called = result.manifest.get("called", {}).get(result.summary.get("character") or "")
    return STUDIES[result.kind].title.format_map(plain.summary | ({"character": called} if called else {}))


def _contents(result: Result) -> dict[str, list[str]]:
    """By table, its charts: the main chart and what the terminal prints, the other charts, and the rest."""
    charts: dict[str, list[str]] = {}
    for name in catalogue.names(result):
        charts.setdefault(catalogue.subject_of(result, name).table, []).append(name)
    if "team_difference" in result.tables:  # each seat would repeat it
        charts = {table: own for table, own in charts.items() if result.tables[table].shown != "never"}
    if "teams" in result.tables:  # likewise
        charts.pop("seats", None)
    tables = [name for name, table in result.tables.items() if table.rows and table.shown != "never"]
    printed = [name for name in tables if result.tables[name].shown == "always"]
    return {name: charts.get(name, []) for name in (*list(charts)[:1], *printed, *charts, *tables)}


def by_count(panels: list[Panel]) -> list[Count]:
    """One choice of count holds for the whole page. For all counts, a section shows its largest."""
    groups: dict[Any, list[Panel]] = {}
    for panel in panels:
        groups.setdefault(panel.cell.get("players"), []).append(panel)
    largest = max(filter(None, groups), default=None)
    return [
        Count(
            players,
            [players, *[ALL] * (players == largest)] if players else [],
            own,
        )
        for players, own in groups.items()
    ]


def _section(result: Result, as_saved: Result, name: str, charts: list[str]) -> Section:
    """A game's own chart looks its ids up in the rules."""
    table = result.tables[name]
    by_chart = [
        [
            Panel(view, [_picture(result if catalogue.is_shared(chart) else as_saved, chart, view)])
            for view in catalogue.views(result, chart)
        ]
        for chart in charts
    ]
    panels = by_chart.pop() if by_chart else []
    for grid in grids(result, table) if table.shown != "never" else ():
        home = next((panel for panel in panels if _agree(panel.cell, grid.cell)), None)
        if home is None:
            panels.append(home := Panel(dict(grid.cell)))
        home.grids.append(grid)
    return Section(table.title, table.note, [panel for each in by_chart for panel in each], panels)


def _agree(cell: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    return all(cell[column] == other[column] for column in cell.keys() & other.keys())


def _picture(result: Result, chart: str, view: dict[str, Any]) -> Picture:
    wide, narrow = (catalogue.sketch(result, chart, is_narrow=each, **view) for each in (False, True))
    images = (base64.b64encode(catalogue.encode(each, "svg")).decode() for each in (wide, narrow))
    description = ", ".join(filter(None, [f"Chart: {wide.get_title('left')}", cell_name(view)]))
    return Picture(description, *(f"data:image/svg+xml;base64,{each}" for each in images))


def _rules(manifest: Manifest) -> dict[str, list[str]]:
    """The first variant as `key = value` lines, and of each other variant or count the lines that differ."""
    listed: dict[str, list[str]] = {}
    for name, rules in manifest["rules"].items():
        listed[name] = _lines(next(iter(manifest["rules"].values())) if listed else {}, rules)
        for players, own in manifest.get("rules_by_players", {}).get(name, {}).items():
            listed[f"{name} at {players} players"] = _lines(rules, own)
    return listed


def _lines(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    return [
        f"{change.key} is left out" if change.after is None else f"{change.key} = {_as_toml(change.after)}"
        for change in changes(flatten(before), flatten(after))
    ] or ["No differences."]


def _as_toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
