"""Charts of scores: where they come from and how they are spread."""

import math
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from odyssey_sim.charts import canvas
from odyssey_sim.charts.selection import Selection, chart_of
from odyssey_sim.results.rows import grouped
from odyssey_sim.results.shared_rows import Margin, Score, Sources

# Paul Tol's light scheme: colour-blind safe, and paler than any character's colour.
_SOURCE_COLOURS = (
    *("#77AADD", "#EEDD88", "#EE8866", "#99DDFF", "#44BB99", "#FFAABB", "#AAAA00", "#DDDDDD", "#555555"),
)
_NARROWEST_LABELLED = 0.035  # of the chart's width
_MOST_BINS = 70


@chart_of("sources", Sources)
def sources(ax: Axes | None, shown: Selection[Sources]) -> Axes:
    """Each character's mean score, split by where it came from."""
    rows = sorted(shown.rows, key=lambda row: -row.total)
    colours = dict(zip(rows[0].means, cycle(_SOURCE_COLOURS)))
    means = np.array([[row.means[source] for source in colours] for row in rows], dtype=float)
    gains, losses = means.clip(min=0), means.clip(max=0)
    starts = np.where(means >= 0, gains.cumsum(axis=1), losses.cumsum(axis=1)) - means
    span = gains.sum(axis=1).max() - losses.sum(axis=1).min() or 1

    ax = canvas.prepare(ax, 0.4 + len(rows) * (0.45 if len(rows) <= 10 else 0.27), grid="x")
    for colour, widths, lefts in zip(colours.values(), means.T, starts.T, strict=True):
        ax.barh(range(len(rows)), widths, 0.72, lefts, color=colour, edgecolor="white", linewidth=0.6)
        for y in np.flatnonzero(abs(widths) > _NARROWEST_LABELLED * span * (1 + 2 * canvas.is_narrow(ax))):
            text = f"{widths[y]:,.{int(span < 30)}f}"
            ink = canvas.ink_on(colour)
            ax.text(lefts[y] + widths[y] / 2, float(y), text, ha="center", va="center", size=8, color=ink)
    for place, row in enumerate(rows):
        canvas.in_margin(ax, place, f"{row.total:,.1f}", 32, ha="right", fontweight="bold")
    canvas.in_margin(ax, -0.6, "total", 32, ha="right", va="bottom", color=canvas.MUTED)
    ax.axvline(0, color=canvas.MUTED, linewidth=1)
    ax.set_ylim(len(rows) - 0.4, -0.6)
    canvas.label_rows(ax, range(len(rows)), [row.character for row in rows], shown.focus)
    canvas.label_axis(ax.xaxis, f"Mean {shown.unit} per game")
    canvas.legend_below(ax, [(Patch(color=c), source.replace("_", " ")) for source, c in colours.items()])
    canvas.headline(ax, shown, f"Mean {shown.unit} by source")
    return ax


@chart_of("scores", Score)
def scores(ax: Axes | None, shown: Selection[Score]) -> Axes:
    """The distribution of each character's final score."""
    counted = {
        character: np.array(sorted((row.score, row.count) for row in rows)).T
        for character, rows in grouped(shown.rows, "character").items()
    }
    deciles = {character: _quantiles(each, [0.1, 0.5, 0.9]) for character, each in counted.items()}
    order = sorted(counted, key=lambda character: -deciles[character][1])
    # One freak game in a million must not squeeze the rest into a corner.
    extremes = [score for each in counted.values() for score in _quantiles(each, [0.0005, 0.9995])]
    edges = _bin_edges(min(extremes), max(extremes))
    shares = {
        character: np.histogram(values, edges, weights=counts)[0] / counts.sum()
        for character, (values, counts) in counted.items()
    }
    tallest = max(share.max() for share in shares.values())

    ax = canvas.prepare(ax, len(order) * (0.55 if len(order) <= 10 else 0.3), grid="x")
    colours = shown.colours
    for y, character in enumerate(order):
        outline = y - 0.92 * shares[character] / tallest
        ax.stairs(outline, edges, baseline=y, fill=True, color=colours[character], alpha=0.8, linewidth=0)
        low, median, high = deciles[character]
        ax.plot([low, high], [y, y], color=canvas.INK, linewidth=1.6, solid_capstyle="butt")
        ax.plot(median, y, "o", color=canvas.INK, markerfacecolor="white", markersize=5.5)
        canvas.in_margin(ax, y - 0.2, f"{median:,}", 22, ha="right", fontweight="bold")
        canvas.in_margin(ax, y - 0.2, f"{low:,} to {high:,}", 29, color=canvas.MUTED)
    ax.set_ylim(len(order) - 0.7, -1)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    canvas.label_rows(ax, [y - 0.2 for y in range(len(order))], order)
    canvas.label_axis(ax.xaxis, f"Final {shown.unit}")
    note = "Height is the share of games. The dot is the median and the line spans the middle 80%."
    canvas.headline(ax, shown, f"Final {shown.unit} by {shown.noun}", note)
    return ax


@chart_of("margins", Margin)
def margins(ax: Axes | None, shown: Selection[Margin]) -> Axes:
    """How far ahead of the runner-up the winner finishes."""
    values, counts = counted = np.array([(row.margin, row.count) for row in shown.rows]).T
    median, widest = _quantiles(counted, [0.5, 0.9995])
    edges = _bin_edges(0, widest)
    ax = canvas.prepare(ax, 2.6, grid="y")
    ax.stairs(
        np.histogram(values, edges, weights=counts)[0] / counts.sum(), edges, fill=True, color="#9FB3C8"
    )
    ax.axvline(median, color=canvas.INK, linewidth=1.2)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    canvas.label_axis(ax.xaxis, f"Best score minus second best ({shown.unit})")
    canvas.label_axis(ax.yaxis, "Share of games", "{:g}%")
    canvas.headline(ax, shown, "Winning margin", f"The line is the median, {median:,} {shown.unit}.")
    return ax


def _bin_edges(lowest: int, highest: int) -> np.ndarray:
    """Every bin holds the same number of whole scores."""
    step = math.ceil((highest - lowest + 1) / _MOST_BINS)
    return np.arange(lowest, highest + step + 1, step) - 0.5


def _quantiles(counted: np.ndarray, levels: list[float]) -> list[int]:
    values, counts = counted
    return [int(x) for x in np.quantile(values, levels, weights=counts, method="inverted_cdf")]
