"""A result in the terminal. Everything goes through `Text`, so a name from a user's file is never markup."""

import io
from collections.abc import Sequence
from typing import Literal

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from odyssey_sim.present.layout import Gauge, Grid, grids, provenance
from odyssey_sim.results.result import PARTIAL, Result

_STYLES = {
    "overpowered": "bold red",
    "underpowered": "bold blue",
    "balanced": "green",
    "inconclusive": "yellow",
}
_PIPED_WIDTH = 120
_GAP = 2
_NARROWEST_GAUGE, _WIDEST_GAUGE = 11, 31
_NARROWEST_PROSE = 18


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
            if table.rows and (note := f"{table.note} {table.method * details}".strip()):
                _say(note, "dim", console)
    console.print()
    if result.partial:
        _say(PARTIAL, "bold yellow", console)
    for sentence in result.findings:
        _say(sentence, "" if result.conclusions else "bold", console)
    for caveat in result.manifest["caveats"]:
        _say(caveat, "", console)
    if result.conclusions:  # last, where it stays in view
        console.print()
        _say(result.conclusion, "bold", console)


def print_grid(grid: Grid, console: Console) -> None:
    """A grid too wide for the terminal goes on in a second table, under the same row names."""
    console.print()
    title = Text(grid.title, "bold")
    if grid.caption:
        gap = " " if cell_len(grid.title + grid.caption) + 3 <= console.width else "\n"
        title = Text.assemble(title, (f"{gap}({grid.caption})", "dim"))
    console.print(title, soft_wrap=not console.is_terminal)
    natural = [max(map(cell_len, column)) for column in zip(grid.headers, *grid.rows, strict=True)]
    room = min(console.width - sum(natural) - _GAP * len(natural), _WIDEST_GAUGE)
    if grid.gauges and room >= _NARROWEST_GAUGE:
        gauges = [_gauge(gauge, room, console.options.ascii_only) for gauge in grid.gauges]
        console.print(_table(grid, dict(enumerate(natural)), gauges))
        return
    for at, widths in enumerate(_fitted(grid, natural, console.width)):
        if at:
            console.print()
        console.print(_table(grid, widths))


def _say(sentence: str, style: str, console: Console) -> None:
    """In a pipe a sentence keeps to one line, where `grep` can find it."""
    console.print(Text(sentence, style), soft_wrap=not console.is_terminal)


def _fitted(grid: Grid, natural: list[int], width: int) -> list[dict[int, int]]:
    """For each table that it takes, the widths of its columns by their place in the grid."""

    def spare(widths: dict[int, int]) -> int:
        return width - sum(widths.values()) - _GAP * (len(widths) - 1)

    least = []
    for header, numeric, *cells in zip(grid.headers, grid.numeric, *grid.rows, strict=True):
        longest_word = max(map(cell_len, " ".join([header, *cells]).split()), default=1)
        longest = max(map(cell_len, cells), default=0)
        least.append(
            min(max(longest_word, longest if numeric else min(longest, _NARROWEST_PROSE)), width // 2)
        )
    is_named_by_first = len({row[0] for row in grid.rows}) == len(grid.rows)
    row_names = dict(enumerate(least[: 1 if is_named_by_first else 2]))
    tables = [dict(row_names)]
    for at in range(len(row_names), len(least)):
        if len(tables[-1]) > len(row_names) and spare(tables[-1]) < least[at] + _GAP:
            tables.append(dict(row_names))
        tables[-1][at] = least[at]
    for widths in tables:
        for at in sorted(widths, key=lambda at: (grid.numeric[at], natural[at] - least[at])):
            widths[at] = max(1, min(natural[at], widths[at] + max(0, spare(widths))))
    return tables


def _table(grid: Grid, widths: dict[int, int], gauges: Sequence[Text] = ()) -> RichTable:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, width in widths.items():
        justify: Literal["right", "left"] = "right" if grid.numeric[at] else "left"
        table.add_column(Text(grid.headers[at]), justify=justify, overflow="fold", max_width=width)
    if gauges:
        middle = (gauges[0].plain.index("[") + gauges[0].plain.index("]")) // 2
        table.add_column(Text("fair".rjust(middle + 3)), no_wrap=True)
    for number, row in enumerate(grid.rows):
        cells = [Text(row[at], _STYLES.get(row[at], "")) for at in widths]
        table.add_row(*cells, *gauges[number : number + 1])
    return table


def _gauge(gauge: Gauge, width: int, ascii_only: bool) -> Text:
    """Such as `···[··]···─●─·`. Brackets take a place each, so the dot is never on the wrong side."""
    track, line, dot = ".-o" if ascii_only else "·─●"
    inside = max(1, round((gauge.ceiling - gauge.floor) * (width - 2)))
    before = min(max(1, round(gauge.floor * (width - 2))), width - 3 - inside)
    after = width - 2 - before - inside

    def place(x: float) -> int:
        if x < gauge.floor:
            return int(before * x / gauge.floor)
        if x <= gauge.ceiling:
            return (
                before + 1 + min(inside - 1, int(inside * (x - gauge.floor) / (gauge.ceiling - gauge.floor)))
            )
        return width - after + min(after - 1, int(after * (x - gauge.ceiling) / (1 - gauge.ceiling)))

    marks = [(track, "dim")] * width
    style = _STYLES.get(gauge.verdict, "")
    for at in range(place(gauge.low), place(gauge.high) + 1):
        marks[at] = (line, style)
    marks[place(gauge.rate)] = (dot, style)
    marks[before], marks[before + inside + 1] = ("[", "green"), ("]", "green")
    return Text.assemble(*marks)


def as_text(result: Result) -> str:
    text = io.StringIO()
    print_result(result, Console(file=text, width=_PIPED_WIDTH, force_jupyter=False, color_system=None))
    return text.getvalue()
