"""Charts of one estimate a row, each a dot with its interval."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from textwrap import wrap
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from odyssey_sim.charts import canvas
from odyssey_sim.charts.selection import Selection, chart_of
from odyssey_sim.core.words import capitalised
from odyssey_sim.results.rows import R, grouped
from odyssey_sim.results.shared_rows import (
    Difference,
    Exploit,
    Observed,
    OneSidedRate,
    Pick,
    Rate,
    Skill,
    Team,
)
from odyssey_sim.stats.intervals import Estimate

_MARKERS = "oDs^vPX*"
_SHORT_REMARK, _REMARK_LINE = 15, 52  # letters
POINTS, POINTS_FORM = "percentage points", "{:+z.1f}"


@chart_of("characters", Rate, one_per=("players",))
def win_rates(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """Each character's win rate over the fair band, for every variant and player count."""
    return _rates(ax, shown, "character")


@chart_of("seats", Rate, one_per=("players",))
def seats(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """Each seat's win rate over the fair band."""
    return _rates(ax, shown, "seat")


@chart_of("bots", Rate, one_per=("players",))
def bots(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """Each bot's win rate over the fair band."""
    return _rates(ax, shown, "bot")


@chart_of("teams", Team, one_per=("players",))
def teams(ax: Axes | None, shown: Selection[Team]) -> Axes:
    """In a cooperative game, each line-up's win rate."""
    return _rates(ax, shown, "line_up")


@chart_of("picks", Pick, one_per=("players",))
def picks(ax: Axes | None, shown: Selection[Pick]) -> Axes:
    """In a draft, how often each character is picked."""
    ax = dots(
        ax, shown, "character", lambda row: row.pick_rate, lambda row: f"first in {row.first_pick_rate:.0%}"
    )
    ax.set_xlim(0, 1)
    canvas.label_axis(ax.xaxis, "Games in which it is picked", "{:g}%")
    canvas.headline(ax, shown, f"Picks by {shown.noun}", "Lines are 95% intervals.")
    return ax


@chart_of("differences", Difference, one_per=("players",))
def differences(ax: Axes | None, shown: Selection[Difference]) -> Axes:
    """From `compare`: how far a change moves each character's win rate."""
    table = shown.result.tables.get("one_sided_characters")
    one_sided = [
        f"{row.character} is {row.change} in {row.variant} ({row.win_rate.value:.1%} at {row.players}). "
        for row in (table.typed(OneSidedRate) if table else ())
        if row.variant in shown.values("variant") and row.players in shown.values("players")
    ]
    return _differences(ax, shown, "character", "".join(dict.fromkeys(one_sided)))


@chart_of("seat_differences", Difference, one_per=("players",))
def seat_differences(ax: Axes | None, shown: Selection[Difference]) -> Axes:
    """From `compare`: how far a change moves each seat's win rate."""
    return _differences(ax, shown, "seat")


@chart_of("skills", Skill, one_per=("players",))
def skills(ax: Axes | None, shown: Selection[Skill]) -> Axes:
    """From `explain`: what each of a character's advantages adds to its win rate."""
    labels = _card_wordings(shown.rows)
    ax = dots(ax, shown, "key", lambda row: row.win_rate_effect, lambda _: "", POINTS_FORM, labels=labels)
    around_zero(ax, f"Win rate with it minus without it ({POINTS})")
    note = "The parts add up to the whole. Lines are 95% intervals."
    canvas.headline(ax, shown, f"What each part of {shown.focus} is worth", note)
    return ax


def _card_wordings(rows: Sequence[Skill]) -> dict[str, str]:
    """By key, for each part with one wording of its own that fits. Variants may word a part differently."""
    pairs = {(row.key, (row.meaning or "").removesuffix(".")) for row in rows}
    keys, wordings = Counter(key for key, _ in pairs), Counter(words for _, words in pairs)
    return {
        key: capitalised(words)
        for key, words in pairs
        if keys[key] == wordings[words] == 1 and 0 < len(words) <= canvas.LONGEST_NAME
    }


@chart_of("exploits", Exploit, one_per=("players",))
def exploits(ax: Axes | None, shown: Selection[Exploit]) -> Axes:
    """From `exploits`: what the best response gains for each character."""
    ax = dots(ax, shown, "character", lambda row: row.gain, lambda row: row.kind, POINTS_FORM)
    around_zero(ax, f"Gain in win rate ({POINTS})")
    canvas.headline(
        ax, shown, "What a player gains by studying these rules", "On fresh games. Lines are 95% intervals."
    )
    return ax


@chart_of("gaps", Observed, one_per=())
def gaps(ax: Axes | None, shown: Selection[Observed]) -> Axes:
    """From `playtests`: how far each character's real scores are from the simulated ones."""
    return _gaps(ax, shown, "character")


@chart_of("seat_gaps", Observed, one_per=())
def seat_gaps(ax: Axes | None, shown: Selection[Observed]) -> Axes:
    """From `playtests`: how far each seat's real scores are from the simulated ones."""
    return _gaps(ax, shown, "seat")


def _gaps(ax: Axes | None, shown: Selection[Observed], column: str) -> Axes:
    """In wins, where the scores say nothing."""
    scored = {row: row.vp_gap for row in shown.rows if row.vp_gap and row.vp_gap.value is not None}
    found = scored or {row: Estimate(*[row.wins - row.expected_wins] * 4) for row in shown.rows}
    shown = replace(shown, rows=list(found))
    ax = dots(ax, shown, column, found.__getitem__, lambda row: row.remark or "", POINTS_FORM, scale=1)
    around_zero(ax, f"Real minus expected {shown.unit if scored else 'wins'}", percent=None)
    what = shown.noun if column == "character" else column
    canvas.headline(
        ax, shown, f"People against the simulation, by {what}", "Lines are 95% intervals." * bool(scored)
    )
    return ax


def _rates(ax: Axes | None, shown: Selection[Any], column: str) -> Axes:
    ax = dots(ax, shown, column, lambda row: row.win_rate, lambda row: getattr(row, "verdict", "") or "")
    left, right = ax.get_xlim()
    ax.set_xlim(0 if left < right / 3 else left, min(right, 1))
    canvas.label_axis(ax.xaxis, "Win rate", "{:g}%")
    what = shown.noun if column == "character" else column.replace("_", "-")
    canvas.headline(ax, shown, shown.win_rate_by(what), "Lines are 95% intervals.")
    return ax


def _differences(ax: Axes | None, shown: Selection[Difference], column: str, remark: str = "") -> Axes:
    ax = dots(ax, shown, column, lambda row: row.difference, _before_and_after, POINTS_FORM)
    around_zero(ax, f"Change in win rate ({POINTS})")
    note = f"Against {shown.result.summary['against']}, on the same games. {remark}Lines are 95% intervals."
    canvas.headline(
        ax, shown, f"Change in win rate by {shown.noun if column == 'character' else column}", note
    )
    return ax


def _before_and_after(row: Difference) -> str:
    return f"{row.base_win_rate:.1%} → {row.win_rate:.1%}"


def around_zero(ax: Axes, label: str, percent: str | None = "{:g}") -> None:
    if ax.dataLim.width == 0:
        ax.set_xlim(-0.01, 0.01)
    ax.axvline(0, color=canvas.MUTED, linewidth=1, zorder=1)
    canvas.label_axis(ax.xaxis, label, percent)


def dots(
    ax: Axes | None,
    shown: Selection[R],
    column: str,
    estimate: Callable[[R], Estimate],
    remark: Callable[[R], str],
    form: str = "{:.1f}%",
    scale: int = 100,
    labels: Mapping[Any, str] | None = None,
) -> Axes:
    """A block for each player count, in it a row for each name, and in that a line for each variant."""
    variants, blocks = shown.values("variant"), grouped(shown.rows, "players")
    markers = dict(zip(variants, cycle(_MARKERS)))
    gap = 0.6 if len(variants) > 1 else 0.0
    above = 0.8 * canvas.is_narrow(ax)  # on a phone, a row's name stands over its dots
    # There a short remark stands beside the name, and any other under its own dot.
    is_short = len(variants) == 1 and all(len(remark(row)) <= _SHORT_REMARK for row in shown.rows)
    under = {row: wrap(remark(row), _REMARK_LINE) if above and not is_short else [] for row in shown.rows}
    y, places, names, edges, placed, spans = 0.0, [], [], [], [], {}
    for count, rows in blocks.items():
        y += 1.3 * (len(blocks) > 1)
        top = y
        for each in _in_order(rows, column, estimate):
            lines = [row for row in rows if row.key_value(column) == each]
            places.append(y + (0.6 if above else (len(lines) + gap) / 2))
            y += above
            for row in lines:
                placed.append((y + 0.5 + gap / 2, row))
                y += 1 + 0.65 * len(under[row])
            names.append(f"seat {each}" if column == "seat" else (labels or {}).get(each, each))
            y += gap
            edges.append(y)
        spans[count] = (top, y)

    ax = canvas.prepare(ax, max(1.3, y * (0.36 if y <= 12 and not above else 0.22)), grid="x")
    ax.set_ylim(y, 0)
    (canvas.label_over_rows if above else canvas.label_rows)(ax, places, names, shown.focus)
    for edge in edges:
        ax.axhline(edge, color=canvas.RULE, linewidth=0.5, zorder=0.5)
    colours = shown.colours
    for place, row in placed:
        colour = colours.get(row.character or shown.focus or "", canvas.NEUTRAL)
        is_hollow = len(variants) > 1 and row.variant == variants[0]
        _dot(ax, place, estimate(row), colour, markers[row.variant], is_hollow)
        figure = form.format(scale * estimate(row).value)
        canvas.in_margin(ax, place, figure, 39, ha="right", fontweight="bold")
        if not above:
            canvas.in_margin(ax, place, remark(row), 46, color=canvas.MUTED)
        elif under[row]:
            canvas.inside(ax, place + 0.3, "\n".join(under[row]), size=8, color=canvas.MUTED, va="top")
        else:
            canvas.in_margin(ax, place - 0.7, remark(row), 39, ha="right", color=canvas.MUTED, fontsize=8)

    entries: list[tuple[Artist, str]] = [
        (Line2D([], [], color=canvas.NEUTRAL, marker=marker, ls="", mfc=None if at else "white"), variant)
        for at, (variant, marker) in enumerate(markers.items())
        if len(variants) > 1
    ]
    bands = [
        _block(ax, shown, blocks[count], *span, is_named=len(spans) > 1) for count, span in spans.items()
    ]
    if any(bands):
        fair = (
            bands[0]
            if len(bands) == 1
            else f"within {100 * shown.result.manifest['band']:g}% of a fair share"
        )
        entries.append((Patch(color=canvas.BAND), fair))
    if entries:
        canvas.legend_below(ax, entries)
    return ax


def _in_order(rows: list[R], column: str, estimate: Callable[[R], Estimate]) -> list[object]:
    """Seats in turn order; anything else from the highest down, as the first variant has them."""
    if column == "seat":
        return list(grouped(rows, column))
    first = rows[0].variant
    return list(grouped(sorted(rows, key=lambda row: (row.variant != first, -estimate(row).value)), column))


def _dot(ax: Axes, y: float, estimate: Estimate, colour: str, marker: str, is_hollow: bool) -> None:
    ends = [
        end if end is not None and math.isfinite(end) else limit
        for end, limit in ((estimate.low, -1.0), (estimate.high, 1.0))
    ]
    ax.plot(ends, [y, y], color=colour, linewidth=2, marker="|", markersize=6, zorder=3)
    face = "white" if is_hollow else colour
    ax.plot(
        estimate.value, y, marker=marker, color=colour, mfc=face, mew=1.4, ms=6.5, zorder=4, clip_on=False
    )


def _block(ax: Axes, shown: Selection[R], rows: list[R], top: float, bottom: float, *, is_named: bool) -> str:
    """Name a block and shade its fair band. Returns the band in words, if there is one."""
    if is_named:
        heading = f"{rows[0].players} players"
        where = ax.get_yaxis_transform()
        ax.text(
            0, top - 0.25, heading, transform=where, fontsize=canvas.TEXT, weight="bold", color=canvas.INK
        )
        ax.axhline(top, color=canvas.MUTED, linewidth=0.6)
    for row in rows:
        if band := shown.band(row):
            ax.fill_betweenx([top, bottom], *band, color=canvas.BAND, linewidth=0, zorder=0.4)
            ax.plot([1 / row.players] * 2, [top, bottom], color=canvas.BAND_LINE, linewidth=1, ls=(0, (3, 3)))
            return f"fair: {band[0]:.1%} to {band[1]:.1%}"
    return ""
