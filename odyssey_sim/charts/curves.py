"""Charts of a rate along something: player counts, a swept rule, bot skill or the rounds."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import FuncFormatter, MaxNLocator
from scipy.optimize import isotonic_regression

from odyssey_sim.charts import canvas
from odyssey_sim.charts.matrices import rate_matrix
from odyssey_sim.charts.selection import Selection, chart_of, draws
from odyssey_sim.core.errors import InputError
from odyssey_sim.results.result import Result
from odyssey_sim.results.rows import R, grouped
from odyssey_sim.results.shared_rows import CurvePoint, Lead, LeadShare, Rate
from odyssey_sim.stats.intervals import Estimate

_MOST_SHADED_LINES = 8
_FAIR = "fair"
SHADING = "Shading around a line is its 95% interval."
_MOST_TICKS = 13
_LABEL_HEIGHT = 0.19  # inches


@draws("characters", one_per=("variant",), compares="players")
def player_counts(result: Result, ax: Axes | None = None, *, variant: str | None = None) -> Axes:
    """Each character's win rate as a multiple of its fair share, across the player counts."""
    shown = Selection.of(result, "characters", Rate, variant, None).one_variant()
    title = shown.win_rate_by(f"{shown.noun} and player count")
    if shown.rows[0].fair_share is None:
        return _rates_along(ax, shown, "players", "Players", title)
    band = result.manifest["band"]
    ax = _lines(ax, shown, "players", _multiple_of_fair_share, (1 - band, 1 + band))
    canvas.label_axis(ax.xaxis, "Players")
    canvas.label_axis(ax.yaxis, "Win rate ÷ fair share")
    ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y:g}\N{MULTIPLICATION SIGN}"))
    canvas.headline(ax, shown, title, _on_intervals(shown))
    return ax


@draws("sweep")
def sweep(
    result: Result,
    ax: Axes | None = None,
    *,
    variant: str | None = None,
    players: int | None = None,
    character: str | None = None,
) -> Axes:
    """From `sweep`: every character's win rate along one key, or one character's over two."""
    shown = Selection.of_one_cell(result, "sweep", Rate, variant, players)
    keys = result.summary["keys"]
    focus = shown.where("character", character).rows[0].character if character else shown.focus
    if len(keys) == 1:
        return _rates_along(ax, shown, keys[0], keys[0], f"Win rate by {shown.noun} as a rule changes", focus)
    if len(keys) > 2:
        raise InputError(
            f"a chart can show a sweep of one or two keys, not {len(keys)}; see its tables instead"
        )
    focus = focus or max(grouped(shown.rows, "character").items(), key=lambda each: _spread(each[1]))[0]
    title = f"Win rate of {focus} as two rules change"
    return _over_two_keys(ax, shown.where("character", focus), keys, title)


@chart_of("seat_sweep", Rate)
def seat_sweep(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """From `sweep`: every seat's win rate along one key, or over two that of the seat that moves most."""
    keys = shown.result.summary["keys"]
    if len(keys) == 1:
        return _rates_along(ax, shown, keys[0], keys[0], "Win rate by seat as a rule changes")
    seat = max(grouped(shown.rows, "seat").items(), key=lambda each: _spread(each[1]))[0]
    title = f"Win rate of seat {seat}, which moves most, as two rules change"
    return _over_two_keys(ax, shown.where("seat", seat), keys, title)


@chart_of("ladder", Rate)
def ladder(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """From `tournament`: each character's win rate as the bots get stronger."""
    shown = shown.with_a_match_per("rung")
    title = f"Win rate by {shown.noun} as play improves"
    return _rates_along(ax, shown, "rung", "Bot in every seat, from weakest to strongest", title)


@chart_of("curve", CurvePoint)
def learning_curve(ax: Axes | None, shown: Selection[CurvePoint]) -> Axes:
    """From `train`: how often the learner beats the reference bot as its training goes on."""
    ax = canvas.prepare(ax, 3, grid="y")
    games, rates = shown.values("games"), [row.win_rate for row in shown.rows]
    line(ax, games, rates, canvas.NEUTRAL)
    ribbon(ax, games, rates, canvas.NEUTRAL)
    ax.set_ylim(0, None)
    ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:,.0f}"))
    canvas.label_axis(ax.xaxis, "Training games for each network")
    canvas.label_axis(ax.yaxis, "The learner's win rate", "{:g}%")
    canvas.headline(ax, shown, "Learning curve", f"{shown.result.tables['curve'].note} {SHADING}")
    return ax


@chart_of("leads", Lead)
def leads(ax: Axes | None, shown: Selection[Lead]) -> Axes:
    """How often the leader after each round goes on to win."""
    ax = canvas.prepare(ax, 3, grid="y")
    rounds = shown.values("round")
    rates = [row.leader_win_rate for row in shown.rows]
    line(ax, rounds, rates, canvas.NEUTRAL)
    ribbon(ax, rounds, rates, canvas.NEUTRAL)
    chance = 1 / shown.rows[0].players
    ax.axhline(chance, color=canvas.BAND_LINE, linewidth=1, linestyle=(0, (3, 3)))
    canvas.in_margin(ax, chance, "if a lead\nmeant nothing", color=canvas.MUTED)
    ax.set_ylim(0, 1.02)
    _ticks(ax, rounds)
    canvas.label_axis(ax.xaxis, "After round")
    canvas.label_axis(ax.yaxis, "The leader's win rate", "{:g}%")
    canvas.headline(ax, shown, "How often the leader goes on to win", SHADING)
    return ax


@chart_of("lead_shares", LeadShare)
def lead_shares(ax: Axes | None, shown: Selection[LeadShare]) -> Axes:
    """How often each character holds the lead after each round, in the games that it plays."""
    ax = _lines(ax, shown, "round", lambda row: Estimate(row.share, math.nan, math.nan, math.nan), None)
    canvas.label_axis(ax.xaxis, "After round")
    canvas.label_axis(ax.yaxis, "Its games in which it leads", "{:g}%")
    canvas.headline(ax, shown, "Who leads after each round")
    return ax


def _over_two_keys(ax: Axes | None, shown: Selection[Rate], keys: Sequence[str], title: str) -> Axes:
    ax = rate_matrix(ax, shown, [keys[0]], keys[1], title)
    canvas.label_axis(ax.yaxis, ".\n".join(keys[0].rsplit(".", 1)))
    canvas.label_axis(ax.xaxis, keys[1])
    return ax


def _series(shown: Selection[R]) -> tuple[dict[str, list[R]], dict[str, str]]:
    """The rows and the colour of each line. Seats run from dark to light, unlike any character's colour."""
    if shown.rows[0].character:
        return grouped(shown.rows, "character"), shown.colours
    series = {f"seat {seat}": rows for seat, rows in grouped(shown.rows, "seat").items()}
    shades = colormaps["viridis"](np.linspace(0, 0.85, len(series)))
    return series, dict(zip(series, map(to_hex, shades), strict=True))


def _multiple_of_fair_share(row: Rate) -> Estimate:
    return Estimate(*(each * row.players for each in row.win_rate))


def _is_crowded(shown: Selection[R]) -> bool:
    return len(shown.values("character")) > _MOST_SHADED_LINES


def _on_intervals(shown: Selection[Rate]) -> str:
    if not _is_crowded(shown):
        return SHADING
    widest = max(row.win_rate.margin for row in shown.rows)
    return f"The 95% intervals of these win rates reach ±{100 * widest:.1f} percentage points."


def _spread(rows: list[Rate]) -> float:
    return float(max(row.win_rate.value for row in rows) - min(row.win_rate.value for row in rows))


def _rates_along(
    ax: Axes | None, shown: Selection[Rate], column: str, label: str, title: str, focus: str | None = None
) -> Axes:
    ax = _lines(ax, shown, column, lambda row: row.win_rate, shown.band(shown.rows[0]), focus)
    canvas.label_axis(ax.xaxis, label)
    canvas.label_axis(ax.yaxis, "Win rate", "{:g}%")
    canvas.headline(ax, shown, title, _on_intervals(shown))
    return ax


def _lines(
    ax: Axes | None,
    shown: Selection[R],
    column: str,
    estimate: Callable[[R], Estimate],
    band: tuple[float, float] | None,
    focus: str | None = None,
) -> Axes:
    """A line for each character or seat, named at its end."""
    (series, colours), steps = _series(shown), shown.values(column)
    ax = canvas.prepare(ax, max(3.4, 1.15 * _LABEL_HEIGHT * (len(series) + 1)), grid="y")
    is_numeric = all(type(step) in (int, float) for step in steps)
    place = {step: step if is_numeric else at for at, step in enumerate(steps)}
    ends = []
    for character, unsorted in series.items():
        rows = sorted(unsorted, key=lambda row: place[row.key_value(column)])
        width = 1.8 if focus is None else 3 if character == focus else 1.2
        x, y = [place[row.key_value(column)] for row in rows], [estimate(row) for row in rows]
        line(ax, x, y, colours[character], width)
        if not math.isnan(y[0].low) and (character == focus or not _is_crowded(shown)):
            ribbon(ax, x, y, colours[character])
        ends.append((y[-1].value, character, colours[character]))
    if band:
        ax.axhspan(*band, color=canvas.BAND, linewidth=0, zorder=0.4)
        ax.axhline(sum(band) / 2, color=canvas.BAND_LINE, linewidth=1, linestyle=(0, (3, 3)), zorder=1)
        ends.append((sum(band) / 2, _FAIR, canvas.BAND_LINE))
    bottom, top = ax.get_ylim()
    ax.set_ylim(0 if bottom < top / 3 else bottom, top)
    if is_numeric:
        _ticks(ax, sorted(steps))
    else:
        canvas.label_columns(ax, steps)
    ax.margins(x=0.02)
    _name_ends(ax, ends, focus)
    return ax


def line(ax: Axes, x: Sequence[float], estimates: list[Estimate], colour: str, width: float = 1.8) -> None:
    y = [each.value for each in estimates]
    marker = "o" if len(x) <= 2 * _MOST_TICKS else ""
    ax.plot(x, y, color=colour, lw=width, marker=marker, markersize=width + 2.5, clip_on=False, zorder=3)


def ribbon(ax: Axes, x: Sequence[float], estimates: list[Estimate], colour: str) -> None:
    low, high = [each.low for each in estimates], [each.high for each in estimates]
    ax.fill_between(x, low, high, color=colour, alpha=0.16, linewidth=0 if len(x) > 1 else 6)


def _ticks(ax: Axes, steps: Sequence[Any]) -> None:
    if len(steps) <= _MOST_TICKS:
        ax.set_xticks(steps, [f"{step:,.10g}" for step in steps])
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=all(isinstance(step, int) for step in steps)))


def _name_ends(ax: Axes, ends: list[tuple[float, str, str]], focus: str | None) -> None:
    """Name each line in the margin, as near its end as the other names allow."""
    bottom, top = ax.get_ylim()
    gap = (top - bottom) * min(
        _LABEL_HEIGHT / max(canvas.inches(ax)[1] - canvas.MARGIN_HEIGHT, 1), 1 / len(ends)
    )
    ends = sorted(ends)
    # Heights a gap apart are heights that never fall once the gaps are taken out: an isotonic regression.
    gaps = gap * np.arange(len(ends))
    nearest = isotonic_regression([end for end, _, _ in ends] - gaps).x
    heights = nearest.clip(bottom + gap / 3, top - gaps[-1]) + gaps
    for (end, label, colour), height in zip(ends, heights, strict=True):
        ax.plot(
            [1, 1.03], [end, height], transform=ax.get_yaxis_transform(), color=colour, lw=1, clip_on=False
        )
        ax.plot(1.035, height, "s", transform=ax.get_yaxis_transform(), color=colour, ms=5, clip_on=False)
        ax.annotate(
            canvas.name(label),
            (1.035, height),
            xycoords=("axes fraction", "data"),
            xytext=(6, 0),
            textcoords="offset points",
            va="center",
            fontsize=canvas.SMALL,
            color=canvas.MUTED if label is _FAIR else canvas.INK,
            fontweight="bold" if label == focus else "normal",
            annotation_clip=False,
        )
