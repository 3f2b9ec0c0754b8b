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
from odyssey_sim.report.layout import Grid, cell_name, grids
from odyssey_sim.report.markup import render
from odyssey_sim.result.result import Manifest, Result
from odyssey_sim.storage.saved_runs import load

_QUESTIONS = {
    "run": "Is it balanced?",
    "compare": "What does the change do?",
    "sweep": "How does balance move with the rule?",
    "explain": "Why does {character} win as often as it does?",
    "verdict": "Is {character} overpowered?",
    "rebalance": "What would balance it?",
    "audit": "What is each part worth?",
    "exploits": "Can someone break these rules?",
    "train": "How did the learner learn?",
    "tournament": "Which bot plays best?",
    "tune": "Which weights play best?",
    "check": "Does it pass the balance check?",
}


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
        return cell_name(self.cell) or "all"


class Section(NamedTuple):
    title: str
    note: str
    overview: list[Panel]
    """Charts that look across the panels."""
    panels: list[Panel]


def save_report(result: Result | str | PathLike[str], path: str | PathLike[str]) -> Path:
    """Write a result, or the run saved in a folder, as one HTML page that needs no other file or network."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: a report's file must end in .html")
    page = _page(result if isinstance(result, Result) else load(result))
    return write_file(path, page)


def _page(result: Result) -> str:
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
    question = _QUESTIONS.get(result.kind, result.kind).format(character=result.summary.get("character"))
    if result.kind == "run" and "teams" in result.tables:
        question = "How often does the team win?"
    return render(
        "report.html",
        result,
        question=question,
        sections=[_section(result, table, charts.get(table, [])) for table in tables],
        rules=_rules(result.manifest),
    )


def _section(result: Result, name: str, charts: list[str]) -> Section:
    table = result.tables[name]
    by_chart = [
        [Panel(view, [_picture(result, chart, view)]) for view in catalogue.views(result, chart)]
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
