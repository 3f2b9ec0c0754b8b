"""Charts of `depth`. Several variants stand side by side in each."""

from dataclasses import replace
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from odyssey_sim.charts import canvas
from odyssey_sim.charts.curves import SHADING, line, ribbon
from odyssey_sim.charts.intervals import POINTS, POINTS_FORM, around_zero, dots
from odyssey_sim.charts.selection import Selection, chart_of
from odyssey_sim.core.words import spoken
from odyssey_sim.results.rows import grouped
from odyssey_sim.results.shared_rows import Mean, Opening, Rung, Strategy, Suspense
from odyssey_sim.stats.intervals import Estimate

_INTERVALS = "Lines are 95% intervals."
_COLOURS = (canvas.NEUTRAL, "#d55e00", "#009e73", "#cc79a7")
_BY_COUNT = ("players",)
_LABELS = {
    "decided_at": "settled this far through",
    "played_out_share": "played after it is settled",
    "forced_share": "turns that play themselves",
    "comeback_share": "half-time favourite loses",
    "influence": "a turn moves a rival's chance",
    "kingmaker_share": "a loser picks the winner",
}


def _measures(ax: Axes | None, shown: Selection[Mean], title: str, label: str) -> Axes:
    rows = [replace(row, measure=_LABELS.get(row.measure) or spoken(row.measure)) for row in shown.rows]
    are_rates = rows[0].is_rate
    form, scale = ("{:.1f}%", 100) if are_rates else ("{:.2f}", 1)
    ax = dots(ax, replace(shown, rows=rows), "measure", lambda row: row.mean, lambda _: "", form, scale)
    ax.set_xlim(min(ax.get_xlim()[0], 0), None)
    canvas.label_axis(ax.xaxis, label, "{:g}%" if are_rates else None)
    canvas.headline(ax, shown, title, _INTERVALS)
    return ax


@chart_of("choices", Mean, one_per=_BY_COUNT)
def choices(ax: Axes | None, shown: Selection[Mean]) -> Axes:
    """From `depth`: the real choices in a turn."""
    return _measures(ax, shown, "Are there real choices?", "Options in a turn that are close to the best")


@chart_of("interaction", Mean, one_per=_BY_COUNT)
def interaction(ax: Axes | None, shown: Selection[Mean]) -> Axes:
    """From `depth`: what a player's score gains when the others play at random."""
    label = f"{shown.unit} gained when the others play at random"
    return _measures(ax, shown, "Do players get in each other's way?", label)


@chart_of("drama", Mean, one_per=_BY_COUNT)
def drama(ax: Axes | None, shown: Selection[Mean]) -> Axes:
    """From `depth`: forced turns, when a game is decided, comebacks, influence and kingmakers."""
    return _measures(ax, shown, "How a game unfolds", "Of turns, of a game, of games or of a chance to win")


@chart_of("openings", Opening, one_per=_BY_COUNT)
def openings(ax: Axes | None, shown: Selection[Opening]) -> Axes:
    """From `depth`: how often each character plays its best opening, and what that gains."""

    def remark(row: Opening) -> str:
        return (
            f"{row.move}, {100 * row.edge.value:+z.1f}"
            if row.edge and row.edge.value is not None
            else row.move
        )

    ax = dots(ax, shown, "character", lambda row: row.share, remark)
    ax.set_xlim(0, 1)
    canvas.label_axis(ax.xaxis, "Games in which it opens so", "{:g}%")
    note = f"After each move is its edge over the next best, in points of win rate. {_INTERVALS}"
    canvas.headline(ax, shown, "Is the opening scripted?", note)
    return ax


@chart_of("strategies", Strategy, one_per=_BY_COUNT)
def strategies(ax: Axes | None, shown: Selection[Strategy]) -> Axes:
    """From `depth`: how near each character's ways to play come to its best."""

    def remark(row: Strategy) -> str:
        return row.description.partition(";")[0].partition(", against")[0].removeprefix("It ").rstrip(".")

    ax = dots(ax, shown, "character", lambda row: row.gap, remark, POINTS_FORM)
    around_zero(ax, f"Win rate, less that of its best ({POINTS})")
    canvas.headline(ax, shown, "Is there more than one way to win?", _INTERVALS)
    return ax


@chart_of("skill", Rung, one_per=_BY_COUNT)
def skill(ax: Axes | None, shown: Selection[Rung]) -> Axes:
    """From `depth`: how often each rung of the ladder beats the one below."""
    ax = dots(ax, shown, "rung", lambda row: row.win_rate, lambda row: f"against {row.against}")
    ax.set_xlim(0, 1)
    canvas.label_axis(ax.xaxis, "Win rate", "{:g}%")
    canvas.headline(ax, shown, "Does skill pay?", _INTERVALS)
    return ax


@chart_of("suspense", Suspense, one_per=_BY_COUNT)
def suspense(ax: Axes | None, shown: Selection[Suspense]) -> Axes:
    """From `depth`: the eventual winner's chance, as the game goes on."""
    ax, entries = canvas.prepare(ax, 3, grid="y"), []
    variants = grouped(shown.where("players", max(shown.values("players"))).rows, "variant")
    for (variant, rows), colour in zip(variants.items(), cycle(_COLOURS)):
        parts: list[float] = [row.progress for row in rows]
        chances: list[Estimate] = [row.winners_chance for row in rows]
        line(ax, parts, chances, colour)
        ribbon(ax, parts, chances, colour)
        entries.append((Line2D([], [], color=colour), variant))
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    canvas.label_axis(ax.xaxis, "Of the way through the game", "{:g}%")
    canvas.label_axis(ax.yaxis, "The eventual winner's chance", "{:g}%")
    if len(entries) > 1:
        canvas.legend_below(ax, entries)
    canvas.headline(ax, shown, "When is it decided?", SHADING)
    return ax
