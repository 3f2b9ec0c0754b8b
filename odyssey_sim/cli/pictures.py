"""The `chart` and `report` commands, which show a saved run."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import odyssey_sim
from odyssey_sim.core.errors import InputError, choose

if TYPE_CHECKING:
    from odyssey_sim.results.result import Result

_LONGEST_STEM = 80

SavedRun = Annotated[Path, Argument(metavar="RUN", help="A folder saved with --out.")]


def chart(
    run: SavedRun,
    names: Annotated[
        list[str] | None, Argument(metavar="[CHART]...", help="See --list. Default all that the run has.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="PATH", help="A .png, .svg or .pdf file, or a folder. Default RUN/charts."),
    ] = None,
    form: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="png (default), svg or pdf.")
    ] = None,
    variant: Annotated[str | None, Option(metavar="NAME", help="Only this variant.")] = None,
    players: Annotated[int | None, Option(metavar="N", help="Only this player count.")] = None,
    character: Annotated[
        str | None, Option(metavar="NAME", help="Whom the charts sweep and verdicts are about.")
    ] = None,
    listing: Annotated[bool, Option("--list", help="List the run's charts, and draw none.")] = False,
) -> None:
    """Draw a saved run's charts as PNG, SVG or PDF files."""
    from odyssey_sim.charts import catalogue
    from odyssey_sim.results.saved_runs import CHARTS

    result = odyssey_sim.load(run)
    chosen = [catalogue.known_name(result, name) for name in names or ()] or catalogue.names(result)
    if not chosen:
        raise InputError(f"{run}: a {result.kind} result has no charts; 'report' shows its tables")
    if listing:
        for name in chosen:
            print(f"{name:17}{catalogue.meaning(result, name)}")
        return
    options = {"variant": variant, "players": players, "character": character}
    given = {option: value for option, value in options.items() if value is not None}
    form = form and choose("format", form, catalogue.FORMATS)
    if out and out.suffix and not out.is_dir():
        if names and len(chosen) > 1:
            raise InputError(f"--out {out}: a file holds one chart; name a folder for {len(chosen)}")
        if form and out.suffix.lower() != f".{form}":
            raise InputError(f"--out {out} does not end in .{form}, which --format asks for")
        print(catalogue.save(result, chosen[0], out, **given))
        return
    folder = out or _folder(run) / CHARTS
    for stem, (name, view) in _drawings(result, chosen, given, are_named=bool(names)).items():
        print(catalogue.save(result, name, folder / f"{stem}.{form or 'png'}", **view))


def report(
    run: SavedRun,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A page, or an .xlsx workbook. Default RUN/report.html.")
    ] = None,
) -> None:
    """Write a saved run as one HTML page: the verdict, the evidence and how to reproduce it."""
    from odyssey_sim.results.saved_runs import REPORT

    result = odyssey_sim.load(run)
    target = out or _folder(run)
    print(odyssey_sim.save_report(result, target / REPORT if target.is_dir() else target))


def _folder(run: Path) -> Path:
    """`load` also takes a file of the run."""
    return run.parent if run.is_file() else run


def _drawings(
    result: "Result", names: list[str], given: dict[str, Any], *, are_named: bool
) -> dict[str, tuple[str, dict[str, Any]]]:
    """By file name, each chart and its options: one for every variant and player count that it needs."""
    from odyssey_sim.charts import catalogue

    part = {option: value for option, value in given.items() if option != "character"}
    drawings: dict[str, tuple[str, dict[str, Any]]] = {}
    for name in names:
        takes, every = catalogue.options_of(result, name), catalogue.views(result, name)
        own = {option: value for option, value in given.items() if are_named or option in takes}
        if not part.keys() <= own.keys():
            continue
        views = catalogue.views(result, name, **part)
        if are_named and not views:
            views = [{}]  # drawing it then says what the run has instead
        for view in views:
            varied = [each for each in view if any(other[each] != view[each] for other in every)]
            words = [f"{view[each]}-players" if each == "players" else view[each] for each in varied]
            stem = re.sub(r"[^\w=.-]+", "_", "-".join([name, *words]))[:_LONGEST_STEM]
            while stem.casefold() in map(str.casefold, drawings):
                stem += "_"
            drawings[stem] = (name, own | view)
    if not drawings:
        return _drawings(result, names[-1:], given, are_named=True)
    if "character" in given and not any("character" in view for _, view in drawings.values()):
        raise InputError("--character is for the charts sweep and verdicts, and this run has neither")
    return drawings
