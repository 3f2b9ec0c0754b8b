"""Charts of an audit: what the components are worth, luck against skill, and who beats whom."""

from dataclasses import replace
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex

from odyssey_sim.charts import canvas
from odyssey_sim.charts.intervals import around_zero, dots
from odyssey_sim.charts.matrices import shaded_cell
from odyssey_sim.charts.selection import Selection, draws
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import kind_of
from odyssey_sim.results.result import Result
from odyssey_sim.results.rows import grouped
from odyssey_sim.results.shared_rows import Cause, Duel, Mirror, Worth
from odyssey_sim.stats.intervals import Estimate

_MOST_COMPONENTS = 70
_TABLE_COLOURS = ("#9AA5B1", canvas.NEUTRAL)


@draws("components")
def components(
    result: Result,
    ax: Axes | None = None,
    *,
    variant: str | None = None,
    players: int | None = None,
    kind: str | None = None,
) -> Axes:
    """From `audit`: what each component is worth to a seat, or each of one kind, such as cards."""
    shown = Selection.of_one_cell(result, "components", Worth, variant, players)
    named = [
        replace(row, name=f"{row.name} · {kind_of(row.component)}", rung=_kind(row)) for row in shown.rows
    ]
    shown = replace(shown, rows=named).where("rung", kind and kind.replace("_", " "), "kind")
    largest = sorted(shown.rows, key=lambda row: -abs(_worth(shown, row).value))[:_MOST_COMPONENTS]
    left_out = f" The {len(shown.rows) - len(largest)} smallest are left out." * (
        len(largest) < len(shown.rows)
    )
    return _worths(ax, replace(shown, rows=largest), "What each component is worth", left_out)


@draws("ways")
def ways(
    result: Result, ax: Axes | None = None, *, variant: str | None = None, players: int | None = None
) -> Axes:
    """From `audit`: what a player loses who never stays, draws or the like."""
    shown = Selection.of_one_cell(result, "ways", Worth, variant, players)
    return _worths(ax, shown, "What a player loses who…")


def _kind(row: Worth) -> str:
    return row.component.partition(".")[0].replace("_", " ")


def _is_by_score(shown: Selection[Any]) -> bool:
    return all(cell.get("by_score", True) for cell in shown.result.summary.get("cells", ()))


def _worth(shown: Selection[Worth], row: Worth) -> Estimate:
    return row.worth_vp if _is_by_score(shown) else row.worth_win_rate


def _worths(ax: Axes | None, shown: Selection[Worth], title: str, remark: str = "") -> Axes:
    unit, scale = (shown.unit, 1) if _is_by_score(shown) else ("Win rate, in percentage points,", 100)

    def worth(row: Worth) -> Estimate:
        return Estimate(*(scale * each for each in _worth(shown, row)))

    ax = dots(ax, shown, "name", worth, lambda row: row.call or "", "{:+z.2f}", scale=1)
    around_zero(ax, f"{unit} with it minus without it", percent=None)
    canvas.headline(
        ax, shown, title, f"One seat goes without, on the same games. Lines are 95% intervals.{remark}"
    )
    return ax


@draws("luck")
def luck(
    result: Result, ax: Axes | None = None, *, variant: str | None = None, players: int | None = None
) -> Axes:
    """From `audit`: how much of the differences in score each cause explains."""
    shown = Selection.of_one_cell(result, "luck", Cause, variant, players)
    tables, names = grouped(shown.rows, "bots"), shown.values("cause")
    ax, height = canvas.prepare(ax, 0.5 * len(names), grid="x"), 0.8 / len(tables)
    entries = []
    for number, (bots, rows) in enumerate(tables.items()):
        places = [at - 0.4 + (number + 0.5) * height for at in range(len(rows))]
        shares = [row.share_of_score if _is_by_score(shown) else row.share_of_wins for row in rows]
        bars = ax.barh(places, [each.value for each in shares], height, color=_TABLE_COLOURS[number % 2])
        ax.hlines(
            places, [each.low for each in shares], [each.high for each in shares], color=canvas.INK, lw=1
        )
        for place, share in zip(places, shares, strict=True):
            canvas.in_margin(ax, place, f"{share.value:.1%}", 32, ha="right")
        entries.append((bars[0], bots))
    ax.set_ylim(len(names) - 0.5, -0.5)
    canvas.label_rows(ax, range(len(names)), names)
    canvas.label_axis(
        ax.xaxis, f"Share of the differences in {'score' if _is_by_score(shown) else 'wins'}", "{:g}%"
    )
    canvas.legend_below(ax, entries)
    canvas.headline(
        ax, shown, "Luck against skill", "Play is which bot has the seat. Lines are 95% intervals."
    )
    return ax


@draws("mirrors", compares="half_time_leader_wins")
def mirrors(
    result: Result, ax: Axes | None = None, *, variant: str | None = None, players: int | None = None
) -> Axes:
    """From `audit`: how often the leader at half time wins, when everyone plays one character."""
    shown = Selection.of_one_cell(result, "mirrors", Mirror, variant, players)
    leads = {
        row: rate for row in shown.rows if (rate := row.half_time_leader_wins) and rate.value is not None
    }
    if not leads:
        raise InputError("this game does not record who leads, so there is no chart of mirrors")
    ax = dots(ax, replace(shown, rows=list(leads)), "character", leads.__getitem__, lambda _: "")
    ax.set_xlim(0, 1)
    canvas.label_axis(ax.xaxis, "The half-time leader's win rate", "{:g}%")
    canvas.headline(ax, shown, f"Everyone with the same {shown.noun}", "Lines are 95% intervals.")
    return ax


@draws("duels")
def duels(
    result: Result, ax: Axes | None = None, *, variant: str | None = None, players: int | None = None
) -> Axes:
    """From `audit`: how often each character finishes ahead of each other one."""
    shown = Selection.of_one_cell(result, "duels", Duel, variant, players)
    own = grouped(shown.rows, "character")
    names = sorted(own, key=lambda name: -sum(row.finishes_ahead.value for row in own[name]) / len(own[name]))
    ax = canvas.prepare(ax, max(1.2, len(names) * (0.42 if len(names) <= 10 else 0.28)))
    for row in shown.rows:
        rate, place = row.finishes_ahead.value, (names.index(row.rival), names.index(row.character))
        shaded_cell(
            ax, place, f"{rate:.0%}", to_hex(colormaps["RdBu_r"](0.5 + 0.84 * (rate - 0.5))), len(names)
        )
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.spines["bottom"].set_visible(False)
    canvas.label_columns(ax, names)
    canvas.label_rows(ax, range(len(names)), names)
    canvas.headline(ax, shown, "Who beats whom", "How often the row finishes ahead of the column.")
    return ax
