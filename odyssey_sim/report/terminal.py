"""A result in the terminal. Everything goes through `Text`, so a name from a user's file is never markup."""

import io

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from odyssey_sim.analysis.result import Result
from odyssey_sim.report.layout import Grid, grids, provenance

_STYLES = {
    "overpowered": "bold red",
    "underpowered": "bold blue",
    "balanced": "green",
    "inconclusive": "yellow",
}
_PIPED_WIDTH = 120


def new_console(*, stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    return console


def print_result(result: Result, console: Console, *, details: bool = False) -> None:
    for label, value in provenance(result):
        console.print(Text.assemble((f"{label + ':':9}", "dim"), value), soft_wrap=True)
    for table in result.tables.values():
        if table.shown == "always" or (details and table.shown == "details"):
            for grid in grids(result, table):
                print_grid(grid, console)
            if table.note:
                console.print(Text(table.note, "dim"))
    console.print()
    if result.partial:
        console.print(
            Text("PARTIAL: interrupted, so these figures cover only the games finished.", "bold yellow")
        )
    for sentence in result.findings:
        console.print(Text(sentence, "bold"))
    for caveat in result.manifest["caveats"]:
        console.print(Text(caveat))


def print_grid(grid: Grid, console: Console) -> None:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header, numeric in zip(grid.headers, grid.numeric, strict=True):
        table.add_column(Text(header), justify="right" if numeric else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*(Text(cell, _STYLES.get(cell, "")) for cell in row))
    console.print()
    console.print(Text(grid.title, "bold"))
    console.print(table)


def as_text(result: Result) -> str:
    text = io.StringIO()
    print_result(result, Console(file=text, width=_PIPED_WIDTH, force_jupyter=False, color_system=None))
    return text.getvalue()
