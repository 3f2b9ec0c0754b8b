"""The report: one HTML file with the findings, the evidence for them and how to run them again."""

import base64
import json
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from odyssey_sim.charts import catalogue
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import write_file
from odyssey_sim.core.trees import changes, flatten
from odyssey_sim.present.layout import Grid, cell_name, certainty, grids
from odyssey_sim.present.markup import render
from odyssey_sim.present.spoken import in_words
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Manifest, Result, Table
from odyssey_sim.results.saved_runs import load
from odyssey_sim.studies.catalogue import STUDIES

_MOST_AT_A_GLANCE = 12


class Picture(NamedTuple):
    description: str
    address: str
    """The SVG itself, as a data URL."""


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
    shown_for: list[int]
    """Empty if it is always shown."""
    panels: list[Panel]


class Section(NamedTuple):
    title: str
    note: str
    overview: list[Panel]
    """Charts that look across the panels."""
    panels: list[Panel]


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
    charts: dict[str, list[str]] = {}
    for name in catalogue.names(result):
        charts.setdefault(catalogue.subject_of(result, name).table, []).append(name)
    tables = [
        name
        for name, table in result.tables.items()
        if table.rows and (table.shown != "never" or name in charts)
    ]
    # The main chart and what the terminal prints, then the rest of the charts, then the rest of the tables.
    printed = [name for name in tables if result.tables[name].shown == "always"]
    main = [name for name in list(charts)[:1] if name not in printed]
    tables = list(dict.fromkeys([*main, *printed, *charts, *tables]))
    question = (
        STUDIES[result.kind].title.format_map(result.summary) if result.kind in STUDIES else result.kind
    )
    if result.kind == "run" and "teams" in result.tables:
        question = "How often does the team win?"
    errata = result.tables.get("errata", Table("", []))
    has_errata = len({row["variant"] for row in errata.rows}) == 1
    sections = [
        _section(plain, result, table, charts.get(table, []))
        for table in tables
        if not (table == "errata" and has_errata)
    ]
    counts = {each.cell.get("players") for own in sections for each in (*own.overview, *own.panels)} - {None}
    return render(
        "report.html",
        plain,
        question=question,
        sections=sections,
        counts=sorted(counts),
        glance=by_count(_glance(plain), counts),
        said=_said(plain.findings, counts),
        certainty=certainty(result),
        errata=[row["change"] for row in errata.rows] if has_errata else [],
        tabs_of=partial(by_count, counts=counts),
        rules=_rules(result.manifest),
    )


class Said(NamedTuple):
    """The findings that are shown with one player count."""

    shown_for: list[int]
    lead: list[Finding]
    more: list[Finding]


def _said(findings: list[Finding], counts: Set[Any]) -> list[Said]:
    """Each count leads with its first headline, and has its own findings and those that hold for all."""
    said = []
    for players in sorted(counts) or [None]:
        own = [each for each in findings if each.players == players or each.players not in counts]
        lead = [each for each in own if each.is_headline][:1]
        more = [each for each in own if not (lead and each is lead[0])]
        said.append(Said([players] if players else [], lead, more))
    return said


def _glance(result: Result) -> list[Panel]:
    """For each player count, the win rates by character and by seat that the first screen shows."""
    panels: dict[Any, Panel] = {}
    for name in ("characters", "seats"):
        for grid in grids(result, result.tables[name]) if name in result.tables else ():
            if grid.gauges and len(grid.rows) <= _MOST_AT_A_GLANCE:
                players = grid.cell.get("players")
                panels.setdefault(players, Panel({"players": players})).grids.append(grid)
    return [each for each in panels.values() if len(each.grids) <= 4]


def by_count(panels: list[Panel], counts: Set[Any]) -> list[Count]:
    """One choice of count holds for the whole page. A section without that count shows its largest."""
    groups: dict[Any, list[Panel]] = {}
    for panel in panels:
        groups.setdefault(panel.cell.get("players"), []).append(panel)
    largest = max(filter(None, groups), default=None)
    return [
        Count(
            players,
            [players, *(counts - groups.keys() if players == largest else ())] if players else [],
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
    ax = catalogue.sketch(result, chart, **view)
    svg = base64.b64encode(catalogue.encode(ax, "svg")).decode()
    return Picture(f"Chart: {ax.get_title('left')}, {cell_name(view)}", f"data:image/svg+xml;base64,{svg}")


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
