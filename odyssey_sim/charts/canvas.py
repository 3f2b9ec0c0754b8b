"""The look that all charts share. It is set on each Axes, and leaves matplotlib's settings alone."""

import textwrap
import unicodedata
import warnings
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import AutoLocator, FuncFormatter, MaxNLocator
from matplotlib.transforms import offset_copy

from odyssey_sim.charts.selection import Selection
from odyssey_sim.results.result import PARTIAL

INK, MUTED, RULE, NEUTRAL, BAND, BAND_LINE = "#1F2933", "#5C6773", "#E4E7EB", "#3E4C59", "#DCEBDD", "#6B9970"
TEXT, SMALL = 10, 9
WIDTH, _NARROW_WIDTH = 8.5, 3.9
_NARROW_NAME, _NARROW_LINE = 14, 58  # letters
MARGIN_HEIGHT = 1.75
LONGEST_NAME = 60
_USUAL_NAME_WIDTH = 1.6
_LINE_HEIGHT = 12.5  # points, of small text
_LETTERS_PER_INCH = 14.5


class FittedFigure(Figure):
    """A figure that takes the size its chart needs. A narrow one fits a phone, and grows only downward."""

    def __init__(self, *, is_narrow: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.is_narrow, pad = is_narrow, 0.06 if is_narrow else 0.15
        self.set_layout_engine("constrained", w_pad=pad, h_pad=pad)
        self.set_facecolor("white")


def is_narrow(ax: Axes | None) -> bool:
    return bool(ax and isinstance(ax.figure, FittedFigure) and ax.figure.is_narrow)


def prepare(ax: Axes | None, height: float, grid: str | None = None) -> Axes:
    """`height` is that of the plotted area, in inches. An Axes that the caller gives keeps its size."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(FigureClass=FittedFigure).add_subplot()
    if isinstance(ax.figure, FittedFigure):
        ax.figure.set_size_inches(_NARROW_WIDTH if is_narrow(ax) else WIDTH, height + MARGIN_HEIGHT)
    ax.set_facecolor("white")
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(MUTED)
    ax.tick_params(length=0, pad=5, labelsize=SMALL if is_narrow(ax) else TEXT, labelcolor=INK)
    ax.tick_params(axis="y", pad=7)
    ax.set_axisbelow(True)
    ax.grid(False)
    if grid:
        (ax.xaxis if grid == "x" else ax.yaxis).grid(True, color=RULE, linewidth=0.8)
    return ax


def _grow(ax: Axes, width: float = 0, height: float = 0) -> None:
    if isinstance(ax.figure, FittedFigure):
        across, down = ax.figure.get_size_inches()
        ax.figure.set_size_inches(across + max(0, width) * (not is_narrow(ax)), down + max(0, height))


def _names_width(ax: Axes) -> float:
    """In inches, that of the widest label to the left of the plot."""
    with warnings.catch_warnings(action="ignore"):  # drawing warns of a missing glyph, where it matters
        widths = [label.get_window_extent().width for label in ax.get_yticklabels()]
    return max(widths, default=0) / ax.figure.dpi


def literal(text: object) -> str:
    """Text that matplotlib will not read as mathematics, and that an SVG file can hold."""
    shown = "".join(c if c.isprintable() or c == "\n" else " " for c in _without_emoji(str(text)))
    return shown.replace("$", r"\$")


def _without_emoji(text: str) -> str:
    """Those that the font lacks. A name that is nothing else is spelt out."""
    if text.isascii():
        return text
    drawn = get_font(findfont(FontProperties())).get_charmap()
    lacking = {c for c in text if ord(c) not in drawn and unicodedata.category(c) in ("So", "Sk", "Me")}
    kept = "".join(c for c in text if c not in lacking and c not in "\u200d\ufe0f")
    return kept.strip() or " ".join(unicodedata.name(c, "?").lower() for c in text if c in lacking)


def name(value: object) -> str:
    text = str(value)
    half = LONGEST_NAME // 2
    return literal(text if len(text) <= LONGEST_NAME else f"{text[: half - 1]}…{text[-half:]}")


def inches(ax: Axes) -> tuple[float, float]:
    """The width and height of the Axes' place in its figure."""
    place = ax.get_subplotspec()
    rows, columns = place.get_geometry()[:2] if place else (1, 1)
    across, down = (len(place.colspan) / columns, len(place.rowspan) / rows) if place else (1, 1)
    return ax.figure.bbox.width / ax.figure.dpi * across, ax.figure.bbox.height / ax.figure.dpi * down


def headline(ax: Axes, shown: Selection[Any], title: str, note: str = "") -> None:
    """The title, and under it what was played, how to read the chart, and every warning of the result."""
    result = shown.result
    partial = PARTIAL if result.partial else ""
    room = max(30, int((inches(ax)[0] - 0.8 - _names_width(ax)) * _LETTERS_PER_INCH))
    letters = _NARROW_LINE if is_narrow(ax) else room
    lines = [
        line
        for text in (shown.setting, note, partial, *result.manifest["caveats"])
        for line in textwrap.wrap(text, letters)
    ]
    _grow(ax, height=(len(lines) - 2) * _LINE_HEIGHT / 72)
    if is_narrow(ax):  # from the figure's edge, since the plot alone is too narrow for it
        text = literal("\n".join([*textwrap.wrap(title, letters), *lines]))
        ax.figure.suptitle(text, x=0.01, ha="left", fontsize=SMALL - 0.5, color=MUTED, linespacing=1.35)
        return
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
    ax.set_title(
        wrapped, loc="left", fontsize=13, fontweight="bold", color=INK, pad=16 + _LINE_HEIGHT * len(lines)
    )


def label_axis(axis: Axis, label: str, percent: str | None = None) -> None:
    """`percent` is the format of a tick's value times 100, such as "{:g}%"."""
    if is_tight := is_narrow(axis.axes):
        label = textwrap.fill(label, 2 * _NARROW_NAME + 4)
        if type(axis.get_major_locator()) is AutoLocator:
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axis.set_label_text(literal(label), fontsize=SMALL if is_tight else TEXT, color=MUTED)
    axis.labelpad = 7
    if percent:
        axis.set_major_locator(MaxNLocator(4 if is_tight else 7, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda x, _: percent.format(round(100 * x, 6) + 0.0)))


def label_rows(ax: Axes, places: Sequence[float], names: Sequence[Any], focus: str | None = None) -> None:
    labels = [name(each) for each in names]
    if is_narrow(ax):
        labels = [textwrap.fill(each, _NARROW_NAME) for each in labels]
        most = max((each.count("\n") + 1 for each in labels), default=1)
        _grow(ax, height=len(labels) * most * _LINE_HEIGHT / 72 + MARGIN_HEIGHT - inches(ax)[1])
    ax.set_yticks(places, labels)
    for label, each in zip(ax.get_yticklabels(), names, strict=True):
        label.set_fontweight("bold" if each == focus else "normal")
    _grow(ax, width=_names_width(ax) - _USUAL_NAME_WIDTH)


def label_over_rows(
    ax: Axes, places: Sequence[float], names: Sequence[Any], focus: str | None = None
) -> None:
    ax.set_yticks([])
    for place, each in zip(places, names, strict=True):
        size = min(SMALL, SMALL * _NARROW_LINE * 0.7 / max(len(name(each)), 1))
        inside(ax, place, str(each)[:LONGEST_NAME], size=size, weight="bold" if each == focus else "normal")


def inside(ax: Axes, y: float, text: str, **style: Any) -> None:
    """Write from the plot's left edge, over its lines."""
    style = {"va": "center", "color": INK, "bbox": {"color": "white", "alpha": 0.7, "pad": 0}, **style}
    ax.text(0, y, literal(text), transform=ax.get_yaxis_transform(), in_layout=False, zorder=2.5, **style)


def label_columns(ax: Axes, names: Sequence[Any]) -> None:
    """At 0, 1, 2 and so on; slanted if they would run into one another."""
    labels = [name(each).replace(":", ":\n") for each in names]
    longest = max(len(line) for label in labels for line in label.split("\n")) / _LETTERS_PER_INCH * 1.15
    if longest * len(labels) < inches(ax)[0] - (1.2 if is_narrow(ax) else 2):
        ax.set_xticks(range(len(labels)), labels)
    else:
        ax.set_xticks(range(len(labels)), labels, rotation=35, ha="right", rotation_mode="anchor")
        _grow(ax, height=longest / 2)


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
    widths = [len(name(label)) / _LETTERS_PER_INCH + 0.45 for _, label in entries]
    room = inches(ax)[0] - (0.1 if is_narrow(ax) else 0.6 + _names_width(ax))
    columns = len(entries) if sum(widths) <= room else max(1, int(room / max(widths)))
    entries = [entry for column in range(columns) for entry in entries[column::columns]]  # to read across
    below = offset_copy(ax.transAxes, ax.figure.figure, y=-drop, units="points")
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (0, 0), "bbox_transform": below}
    if is_narrow(ax):
        place = {"loc": "outside lower left"}
        _grow(ax, height=(len(entries) // columns - 1) * _LINE_HEIGHT / 60)
    (ax.figure if is_narrow(ax) else ax).legend(
        [handle for handle, _ in entries],
        [name(label) for _, label in entries],
        **place,
        ncols=columns,
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        borderpad=0.5,
        borderaxespad=0,
        handlelength=1.2,
        handletextpad=0.5,
        columnspacing=1.4,
    )


def ink_on(background: Any) -> str:
    red, green, blue = to_rgb(background)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.52 else "white"
