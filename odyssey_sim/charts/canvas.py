"""The look that all charts share. It is set on each Axes, and leaves matplotlib's settings alone."""

import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import offset_copy

from odyssey_sim.charts.selection import Selection
from odyssey_sim.report.layout import PARTIAL

INK, MUTED, RULE, NEUTRAL, BAND, BAND_LINE = "#1F2933", "#5C6773", "#E4E7EB", "#3E4C59", "#DCEBDD", "#6B9970"
TEXT, SMALL = 10, 9
WIDTH = 8.5
MARGIN_HEIGHT = 1.75
_LONGEST_NAME = 44
_LETTERS_PER_INCH = 14.5


class FittedFigure(Figure):
    """A figure that takes the size its chart asks for, and that pyplot knows nothing of."""

    def __init__(self) -> None:
        super().__init__(layout=_layout(), facecolor="white")


def _layout() -> ConstrainedLayoutEngine:
    return ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.15)


def prepare(ax: Axes | None, height: float, grid: str | None = None) -> Axes:
    """`height` is that of the plotted area, in inches. An Axes that the caller gives keeps its size."""
    size = (WIDTH, height + MARGIN_HEIGHT)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=size, layout=_layout(), facecolor="white").add_subplot()
    elif isinstance(ax.figure, FittedFigure):
        ax.figure.set_size_inches(size)
    ax.set_facecolor("white")
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(MUTED)
    ax.tick_params(length=0, pad=5, labelsize=TEXT, labelcolor=INK)
    ax.tick_params(axis="y", pad=7)
    ax.set_axisbelow(True)
    ax.grid(False)
    if grid:
        (ax.xaxis if grid == "x" else ax.yaxis).grid(True, color=RULE, linewidth=0.8)
    return ax


def literal(text: object) -> str:
    """Text that matplotlib will not read as mathematics, and that an SVG file can hold."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in str(text)).replace("$", r"\$")


def name(value: object) -> str:
    text = str(value)
    half = _LONGEST_NAME // 2
    return literal(text if len(text) <= _LONGEST_NAME else f"{text[: half - 1]}…{text[-half:]}")


def inches(ax: Axes) -> tuple[float, float]:
    """The width and height of the Axes' place in its figure."""
    place = ax.get_subplotspec()
    rows, columns = place.get_geometry()[:2] if place else (1, 1)
    across, down = (len(place.colspan) / columns, len(place.rowspan) / rows) if place else (1, 1)
    return ax.figure.bbox.width / ax.figure.dpi * across, ax.figure.bbox.height / ax.figure.dpi * down


def headline(ax: Axes, shown: Selection, title: str, note: str = "") -> None:
    """The title, and under it what was played, how to read the chart, and every warning of the result."""
    result = shown.result
    partial = PARTIAL * result.partial
    labels = max((len(label.get_text()) for label in ax.get_yticklabels()), default=0)
    letters = max(30, int((inches(ax)[0] - 0.7) * _LETTERS_PER_INCH - 1.15 * labels))
    lines = [
        line
        for text in (shown.setting, note, partial, *result.manifest["caveats"])
        for line in textwrap.wrap(text, letters)
    ]
    ax.annotate(
        literal("\n".join(lines)),
        (0, 1),
        xycoords="axes fraction",
        xytext=(0, 9),
        textcoords="offset points",
        va="bottom",
        fontsize=SMALL,
        color=MUTED,
        linespacing=1.35,
    ).set_in_layout(False)
    wrapped = literal(textwrap.fill(title, int(letters * 0.62)))
    ax.set_title(wrapped, loc="left", fontsize=13, fontweight="bold", color=INK, pad=16 + 12.5 * len(lines))


def label_axis(axis: Axis, label: str, percent: str | None = None) -> None:
    """`percent` is the format of a tick's value times 100, such as "{:g}%"."""
    axis.set_label_text(literal(label), fontsize=TEXT, color=MUTED)
    axis.labelpad = 7
    if percent:
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda x, _: percent.format(round(100 * x, 6) + 0.0)))


def label_rows(ax: Axes, places: Sequence[float], names: Sequence[Any], focus: str | None = None) -> None:
    ax.set_yticks(places, [name(each) for each in names])
    for label, each in zip(ax.get_yticklabels(), names, strict=True):
        label.set_fontweight("bold" if each == focus else "normal")


def in_margin(ax: Axes, y: float, text: str, indent: float = 0, **style: Any) -> None:
    """Write to the right of the plot, `indent` points further out."""
    ax.annotate(
        literal(text),
        (1, y),
        xycoords=("axes fraction", "data"),
        xytext=(8 + indent, 0),
        textcoords="offset points",
        annotation_clip=False,
        **{"va": "center", "fontsize": SMALL, "color": INK, **style},
    )


def legend_below(ax: Axes, entries: Sequence[tuple[Artist, str]], drop: float = 38) -> None:
    """`drop` is in points below the plot."""
    widest = max(len(name(label)) for _, label in entries) / _LETTERS_PER_INCH + 0.5
    columns = max(1, int((inches(ax)[0] - 1.4) / widest))
    entries = [entry for column in range(columns) for entry in entries[column::columns]]  # to read across
    ax.legend(
        [handle for handle, _ in entries],
        [name(label) for _, label in entries],
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=offset_copy(ax.transAxes, ax.figure.figure, y=-drop, units="points"),
        ncols=columns,
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        borderpad=0,
        handlelength=1.2,
        handletextpad=0.5,
        columnspacing=1.4,
    )


def ink_on(background: Any) -> str:
    red, green, blue = to_rgb(background)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.52 else "white"
