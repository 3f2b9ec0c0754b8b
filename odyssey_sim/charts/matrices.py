"""Charts of a win rate for each pair of things, shaded by its distance from the fair share."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.patches import Rectangle

from odyssey_sim.charts import canvas
from odyssey_sim.charts.selection import Selection, chart_of, draws
from odyssey_sim.core.words import counted
from odyssey_sim.results.result import Result
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED

_SIGNS = {OVERPOWERED: "▲", UNDERPOWERED: "▼", BALANCED: "●", INCONCLUSIVE: "?"}
_KEY = ", ".join(f"{sign} {verdict}" for verdict, sign in _SIGNS.items())
_MOST_ROWS_IN_SIGHT = 12
_MOST_ROOMY_COLUMNS = 8


@chart_of("character_bots", Rate)
def character_bots(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """Each character's win rate under each strategy."""
    ax = rate_matrix(ax, shown, ["character"], "bot", shown.win_rate_by(f"{shown.noun} and bot"))
    canvas.label_axis(ax.xaxis, f"Bot that plays the {shown.noun}")
    return ax


@chart_of("character_seats", Rate)
def character_seats(ax: Axes | None, shown: Selection[Rate]) -> Axes:
    """Each character's win rate in each seat."""
    ax = rate_matrix(ax, shown, ["character"], "seat", shown.win_rate_by(f"{shown.noun} and seat"))
    canvas.label_axis(ax.xaxis, "Seat")
    return ax


@draws("grid", one_per=("variant",))
def verdicts(
    result: Result, ax: Axes | None = None, *, variant: str | None = None, character: str | None = None
) -> Axes:
    """From `verdict`: a character's win rate at each player count, under each set of bots and reading."""
    shown = (
        Selection.of(result, "grid", Rate, variant, None).one_variant().with_a_match_per("bots", "reading")
    )
    shown = shown.where("character", character or shown.focus)
    title = f"Win rate of {shown.rows[0].character} by bots and reading"
    ax = rate_matrix(ax, shown, ["bots", "reading"], "players", title)
    counts = sorted(shown.values("players"))
    unit, places = ("", 0) if canvas.is_narrow(ax) else (" players", 1)
    ax.set_xticks(range(len(counts)), [f"{count}{unit}\nfair {1 / count:.{places}%}" for count in counts])
    return ax


def rate_matrix(
    ax: Axes | None, shown: Selection[Rate], down: Sequence[str], across: str, title: str
) -> Axes:
    def row_name(row: Rate) -> str:
        return " · ".join(str(row.key_value(column)) for column in down)

    names, columns = list(dict.fromkeys(map(row_name, shown.rows))), shown.values(across)
    if all(type(each) in (int, float) for each in columns):
        columns.sort()
    ax = canvas.prepare(ax, max(1.2, len(names) * (0.42 if len(names) <= 10 else 0.28)))
    is_roomy = len(columns) <= _MOST_ROOMY_COLUMNS
    for row in shown.rows:
        x, y, shade = columns.index(row.key_value(across)), names.index(row_name(row)), _shade(row)
        sign = _SIGNS.get(row.verdict or "", "")
        text = f"{row.win_rate.value:.1%} {sign}".strip() if is_roomy else f"{row.win_rate.value:.0%}{sign}"
        shaded_cell(ax, (x, y), text, shade, len(columns))
    if is_tall := across == "players" and len(names) > _MOST_ROWS_IN_SIGHT:  # its foot is off the screen
        for x, players in enumerate(columns):
            ax.text(x, -1, counted(players, "player"), ha="center", va="center", size=canvas.SMALL - 1)
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(names) - 0.5, -0.5 - is_tall))
    ax.spines["bottom"].set_visible(False)
    canvas.label_columns(ax, columns)
    canvas.label_rows(ax, range(len(names)), names)
    is_judged = any(row.verdict for row in shown.rows)
    canvas.headline(ax, shown, title, f"Against the fair share: {_KEY}" if is_judged else _shading(shown))
    return ax


def shaded_cell(ax: Axes, place: tuple[int, int], text: str, shade: str, columns: int) -> None:
    x, y = place
    ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=shade, edgecolor="white", linewidth=2))
    size = canvas.TEXT if columns <= _MOST_ROOMY_COLUMNS else max(4, min(canvas.SMALL, 120 / columns))
    if canvas.is_narrow(ax):
        text, size = text.replace(" ", "\n") if columns > 4 else text, max(4, min(8, 48 / columns))
    ax.text(x, y, text, ha="center", va="center", size=size, color=canvas.ink_on(shade), in_layout=False)


def _shading(shown: Selection[Rate]) -> str:
    fair = shown.rows[0].fair_share
    return "" if fair is None else f"Red is above the fair share of {fair:.1%}, and blue below."


def _shade(row: Rate) -> str:
    """The scale is fixed, so that a fair table looks pale and two charts can be compared."""
    if row.fair_share is None:
        return to_hex(colormaps["Greens"](0.05 + 0.7 * row.win_rate.value))
    excess, fair = row.win_rate.value - row.fair_share, row.fair_share
    depth = (excess / (1 - fair)) ** 0.7 if excess > 0 else 0.7 * excess / fair
    return to_hex(colormaps["RdBu_r"](0.5 + 0.42 * depth))
