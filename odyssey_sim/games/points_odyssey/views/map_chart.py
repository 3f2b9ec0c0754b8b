"""The board as a map, showing how much its routes and hotels are used."""

from itertools import cycle
from typing import Any

from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import offset_copy

from odyssey_sim.charts import canvas
from odyssey_sim.charts.selection import Selection, chart_of
from odyssey_sim.core.words import counted
from odyssey_sim.games.points_odyssey.views.health import HotelUse, RouteUse
from odyssey_sim.present.web.geography import Point, land, project, state_borders
from odyssey_sim.results.rows import grouped

_ROUTE, _LAND, _HOTELS = "#1F5F99", "#EEF0EC", colormaps["Oranges"]
_WIDEST_ROUTE = 7.0  # points
_HOTEL_SPACING = 10  # points
_BRAND_MARKERS = "soD^vPX"


@chart_of("routes", RouteUse)
def board_use(ax: Axes | None, shown: Selection[RouteUse]) -> Axes:
    """Routes as wide as they are flown, and hotels as dark as they are claimed."""
    variant, players = shown.rows[0].variant, shown.rows[0].players
    cities = shown.result.rules_at(variant, players)["cities"]
    places = {code: project(city["longitude"], city["latitude"]) for code, city in cities.items()}
    hotels = [
        row
        for row in (shown.result.tables["hotels"].typed(HotelUse) if "hotels" in shown.result.tables else ())
        if (row.variant, row.players) == (variant, players)
    ]

    ax = canvas.prepare(ax, 2.6 if canvas.is_narrow(ax) else 4.6)
    ax.add_collection(PolyCollection(land(), facecolor=_LAND, edgecolor="#CDD2CB", linewidth=0.6))
    ax.add_collection(LineCollection(state_borders(), color="white", linewidth=0.7))
    legend = _draw_routes(ax, shown.rows, places) + _draw_hotels(ax, hotels, places)
    for code, place in places.items():
        ax.plot(*place, "o", color=canvas.INK, markeredgecolor="white", markersize=7, zorder=4)
        label = ax.annotate(
            canvas.name(code), place, (0, 6), textcoords="offset points", ha="center", zorder=6
        )
        label.set(size=canvas.SMALL, weight="bold", color=canvas.INK)
        label.set_path_effects([withStroke(linewidth=2.5, foreground="white")])
    ax.margins(0.03)
    ax.set(aspect="equal", xticks=[], yticks=[], anchor="NW")
    ax.spines["bottom"].set_visible(False)
    canvas.legend_below(ax, legend, drop=2)
    note = "A route's width is how often it is flown, in either direction. Each city's hotels are under it."
    canvas.headline(ax, shown, "Route and hotel use", note)
    return ax


def _draw_routes(ax: Axes, routes: list[RouteUse], places: dict[str, Point]) -> list[tuple[Artist, str]]:
    busiest = max(row.per_game for row in routes) or 1
    for row in sorted(routes, key=lambda row: row.per_game):
        west, east = sorted([places[row.a], places[row.b]])
        # Arcs, because straight routes would lie on top of one another and run through other cities.
        arc = FancyArrowPatch(
            west, east, arrowstyle="-", connectionstyle="arc3,rad=-0.12", shrinkA=0, shrinkB=0
        )
        arc.set(**_route_style(row.per_game / busiest), zorder=2)
        ax.add_patch(arc)
    samples = [x for x in MaxNLocator(3, steps=[1, 2, 5, 10]).tick_values(0, busiest) if 0 < x <= busiest]
    if any(row.per_game == 0 for row in routes):
        samples.append(0)
    return [
        (
            Line2D([], [], solid_capstyle="butt", **_route_style(x / busiest)),
            f"{counted(x, 'flight')} a game" if x else "never flown",
        )
        for x in sorted(samples)
    ]


def _route_style(share: float) -> dict[str, Any]:
    if share == 0:
        return {"color": canvas.MUTED, "linewidth": 0.8, "linestyle": ":"}
    return {"color": _ROUTE, "linewidth": max(0.5, _WIDEST_ROUTE * share), "alpha": 0.35 + 0.45 * share}


def _draw_hotels(ax: Axes, hotels: list[HotelUse], places: dict[str, Point]) -> list[tuple[Artist, str]]:
    if not hotels:
        return []
    markers = dict(zip(grouped(hotels, "brand"), cycle(_BRAND_MARKERS)))
    for city, here in grouped(hotels, "city").items():
        for at, row in enumerate(here):
            across = (at - (len(here) - 1) / 2) * _HOTEL_SPACING
            under = offset_copy(ax.transData, ax.figure.figure, across, -10, units="points")
            mark = _hotel_mark(markers[row.brand], _HOTELS(float(row.claim_rate)))
            mark.set(data=[[x] for x in places[city]], transform=under, zorder=5)
            ax.add_artist(mark)
    scale = ScalarMappable(cmap=_HOTELS)
    scale.set_clim(0, 1)
    bar = ax.figure.colorbar(
        scale,
        ax.inset_axes((0.03, -0.2 if canvas.is_narrow(ax) else 0.09, 0.22, 0.022)),
        orientation="horizontal",
    )
    bar.set_ticks([0, 0.5, 1])
    bar.ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    bar.ax.tick_params(length=0, labelsize=8, labelcolor=canvas.MUTED)
    bar.ax.set_title("Games in which a hotel is claimed", loc="left", size=8, color=canvas.MUTED, pad=4)
    bar.ax.spines[:].set_visible(False)
    return [(_hotel_mark(marker, "white"), brand) for brand, marker in markers.items()]


def _hotel_mark(marker: str, face: Any) -> Line2D:
    size = 6 if marker == "D" else 7.5
    return Line2D([], [], marker=marker, linestyle="", markersize=size, mfc=face, mec=canvas.INK, mew=0.6)
