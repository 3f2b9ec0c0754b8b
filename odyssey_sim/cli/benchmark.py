"""The `benchmark` command."""

import json
import sys
from typing import Annotated

from typer import Argument, Option

from odyssey_sim.cli.shared import AsJson


def benchmark(
    parts: Annotated[
        list[str] | None,
        Argument(metavar="[PART]...", help="speed, learner, rebalance, scaling, start, memory or cluster."),
    ] = None,
    quick: Annotated[bool, Option("--quick", help="Fewer games, and rougher figures.")] = False,
    against: Annotated[
        str | None,
        Option(
            metavar="RELEASE", help="Compare with this commit of the git repository here, or this checkout."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure speed and memory against the targets. All parts take a quarter of an hour on two cores."""
    from odyssey_sim.benchmark.suite import machine, measure
    from odyssey_sim.present.layout import Grid
    from odyssey_sim.present.terminal import new_console, print_grid

    figures = []
    for figure in measure(parts or (), quick=quick, against=against):
        print(f"Measured {figure.meaning}.", file=sys.stderr)
        figures.append(figure)
    if as_json:
        listed = {
            each.key: {"meaning": each.meaning, "value": each.value, "unit": each.unit}
            | ({"target": each.target, "met": bool(each.is_met)} if each.target else {})
            for each in figures
        }
        print(json.dumps({"machine": machine(), "against": against, "figures": listed}, indent=2))
        return
    marks = {True: "met", False: "MISSED", None: ""}
    rows = [[each.meaning, each.rounded, each.unit, each.target, marks[each.is_met]] for each in figures]
    print(", ".join(f"{name} {value}" for name, value in machine().items()))
    if rows:
        headers = ["figure", "value", "unit", "target", "result"]
        print_grid(Grid("Benchmark", headers, rows, [False, True, False, False, False]), new_console())
