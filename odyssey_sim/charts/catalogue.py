"""Charts by name: which ones a result has, and drawing them into files."""

import inspect
import io
import warnings
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes

from odyssey_sim.charts import audits, curves, depths, intervals, matrices, scoring
from odyssey_sim.charts.canvas import FittedFigure
from odyssey_sim.charts.selection import SUBJECTS, Subject, is_same
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.files import write_file
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.abilities import Draws
from odyssey_sim.engine.registry import get_game
from odyssey_sim.results.result import Result

FORMATS = ("png", "svg", "pdf")
_DOTS_PER_INCH = 150

# The chart that answers a study's own question comes before those that many studies share.
_SHARED: list[Callable[..., Axes]] = [
    *(matrices.verdicts, intervals.differences, intervals.seat_differences, intervals.skills),
    *(audits.components, audits.ways, audits.luck, audits.mirrors, audits.duels),
    *(depths.drama, depths.choices, depths.suspense, depths.openings, depths.strategies, depths.skill),
    depths.interaction,
    *(intervals.gaps, intervals.seat_gaps),
    *(intervals.exploits, curves.learning_curve, curves.sweep, curves.seat_sweep),
    *(
        curves.player_counts,
        intervals.win_rates,
        intervals.teams,
        intervals.picks,
        intervals.seats,
        intervals.bots,
    ),
    *(scoring.sources, scoring.scores, scoring.margins, matrices.character_bots, matrices.character_seats),
    *(curves.ladder, curves.leads, curves.lead_shares),
]


def names(result: Result) -> list[str]:
    """The charts that can be drawn from this result, the game's own among them."""
    return [name for name in _charts(result) if views(result, name)]


def draw(result: Result, name: str, ax: Axes | None = None, **options: Any) -> Axes:
    """Draw a chart by its name. `options` are the chart's own, such as `variant` and `players`."""
    name = known_name(result, name)
    given = {option: value for option, value in options.items() if value is not None}
    for option in given.keys() - options_of(result, name):
        raise InputError(
            f"the chart '{name}' takes no '{option}', only {', '.join(options_of(result, name))}"
        )
    return _charts(result)[name](result, ax, **given)


def save(result: Result, name: str, path: str | PathLike[str], **options: Any) -> Path:
    """Write a chart as PNG, SVG or PDF, by the file's ending."""
    form = Path(path).suffix.lower().lstrip(".")
    if form not in FORMATS:
        raise InputError(f"{path}: a chart's file must end in .png, .svg or .pdf")
    return write_file(path, encode(sketch(result, name, **options), form))


def is_shared(name: str) -> bool:
    return name in (chart.__name__ for chart in _SHARED)


def is_chart_file(path: Path) -> bool:
    """Whether `chart` could have given a file this name."""
    games = [game for game in map(get_game, game_ids()) if isinstance(game, Draws)]
    known = [*(chart.__name__ for chart in _SHARED), *(name for game in games for name in game.charts())]
    return path.suffix[1:] in FORMATS and path.stem.partition("-")[0] in known


def known_name(result: Result, name: str) -> str:
    known = choose("chart", name.replace("-", "_"), _charts(result))
    if not _rows(result, subject_of(result, known)):
        offered = ", ".join(names(result)) or "none"
        raise InputError(f"this {result.kind} result has nothing for the chart '{known}'. It has: {offered}.")
    return known


def subject_of(result: Result, name: str) -> Subject:
    return SUBJECTS[_charts(result)[name]]


def meaning(result: Result, name: str) -> str:
    return (inspect.getdoc(_charts(result)[name]) or "").partition("\n")[0]


def options_of(result: Result, name: str) -> list[str]:
    return list(inspect.signature(_charts(result)[name]).parameters)[2:]


def views(result: Result, name: str, **only: Any) -> list[dict[str, Any]]:
    """The options of each drawing that it takes to show all that the result has for a chart."""
    subject = subject_of(result, name)
    parts: dict[tuple[Any, ...], list[dict[str, Any]]] = {}
    for row in _rows(result, subject):
        if all(is_same(row[column], value) for column, value in only.items()):
            parts.setdefault(tuple(row[column] for column in subject.one_per), []).append(row)
    return [
        dict(zip(subject.one_per, values, strict=True))
        for values, rows in parts.items()
        if subject.compares is None or len({row[subject.compares] for row in rows}) > 1
    ]


def sketch(result: Result, name: str, *, is_narrow: bool = False, **options: Any) -> Axes:
    """A chart on a figure of its own, which needs no display and no closing."""
    return draw(result, name, FittedFigure(is_narrow=is_narrow).add_subplot(), **options)


def encode(ax: Axes, form: str) -> bytes:
    """The same chart gives the same bytes, so that a committed one changes only when its result does."""
    image = io.BytesIO()
    undated = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}.get(form)
    style: Any = {"svg.fonttype": "none", "svg.hashsalt": "chart"}
    with matplotlib.rc_context(style), warnings.catch_warnings(record=True) as caught:
        ax.figure.figure.savefig(image, format=form, dpi=_DOTS_PER_INCH, metadata=undated)
    for message in dict.fromkeys(str(each.message) for each in caught):
        if not message.startswith("Glyph"):
            warnings.warn(message, stacklevel=1)
        elif form != "svg":  # its text is drawn by the viewer, with the viewer's fonts
            warnings.warn("the charts' font lacks some letters of a name; SVG would show them", stacklevel=1)
    return image.getvalue()


def _rows(result: Result, subject: Subject) -> list[dict[str, Any]]:
    return result.tables[subject.table].rows if subject.table in result.tables else []


def _charts(result: Result) -> dict[str, Callable[..., Axes]]:
    game = get_game(result.manifest["game"]) if result.manifest["game"] in game_ids() else None
    own: Mapping[str, Callable[..., Axes]] = game.charts() if isinstance(game, Draws) else {}
    return {**{chart.__name__: chart for chart in _SHARED}, **own}
