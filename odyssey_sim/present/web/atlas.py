"""Where a board's cities stand on the page, over the outline of the country."""

from collections.abc import Mapping
from itertools import combinations
from math import copysign, tanh

from odyssey_sim.play.steps import Json
from odyssey_sim.present.web import geography
from odyssey_sim.present.web.geography import Point

_WIDTH = 1000
_CITY_MARGIN, _LAND_MARGIN = 50.0, 6.0
_OFFSHORE_KM = 600
_MOST_NUDGES = 400


def lay_out(coordinates: Mapping[str, Point], room: Point) -> Json:
    """From each city's longitude and latitude, and the width and height that one takes on the page.

    A board set mostly abroad is framed by its cities alone.
    """
    sites = {key: geography.project(*each) for key, each in coordinates.items()}
    coast = [point for outline in geography.land() for point in outline]
    drawn_in = {key: _drawn_in(site, coast) for key, site in sites.items()}
    if 2 * sum(drawn_in[key] == site for key, site in sites.items()) >= len(sites):
        sites = drawn_in
    else:
        coast = []
    extents = [max(axis) - min(axis) for axis in zip(*coast, *sites.values(), strict=True)]
    scale = _WIDTH / max(*extents, 1)

    def on_page(point: Point) -> Point:
        return round(point[0] * scale, 1), round(-point[1] * scale, 1)

    def path(lines: list[list[Point]]) -> str:
        return "".join("M" + " ".join("{},{}".format(*on_page(point)) for point in line) for line in lines)

    positions = _spread({key: on_page(site) for key, site in sites.items()}, room)
    return {
        "view_box": _view_box(
            list(map(on_page, coast)), list(positions.values()), room[0] / 2 + _LAND_MARGIN
        ),
        "land": path(geography.land()),
        "state_borders": path(geography.state_borders()),
        "positions": positions,
        "scale": scale,
    }


def coordinates_at(board: Json, x: float, y: float) -> Point:
    """The longitude and the latitude of a point on the page."""
    longitude, latitude = geography.unproject(x / board["scale"], -y / board["scale"])
    return round(longitude, 1), round(latitude, 1)


def _drawn_in(site: Point, coast: list[Point]) -> Point:
    """A city far beyond the country comes to its edge, or Honolulu would halve the map's scale."""

    def along(axis: int) -> float:
        span = [point[axis] for point in coast]
        edge = min(max(site[axis], min(span)), max(span))
        return edge + _OFFSHORE_KM * tanh((site[axis] - edge) / (2 * _OFFSHORE_KM))

    return along(0), along(1)


def _spread(positions: dict[str, Point], room: Point) -> dict[str, Point]:
    """Two cities that overlap move apart, along whichever axis takes less."""
    places = [list(each) for each in positions.values()]
    for _ in range(_MOST_NUDGES):
        is_clear = True
        for one, other in combinations(places, 2):
            overlap, axis = min((room[axis] - abs(one[axis] - other[axis]), axis) for axis in (0, 1))
            if overlap > 0:
                step, is_clear = copysign(overlap / 2 + 0.2, one[axis] - other[axis]), False
                one[axis], other[axis] = one[axis] + step, other[axis] - step
        if is_clear:
            break
    return {key: (round(x, 1), round(y, 1)) for key, (x, y) in zip(positions, places, strict=True)}


def _view_box(coast: list[Point], cities: list[Point], half_width: float) -> str:
    margins = [(point, (_LAND_MARGIN, _LAND_MARGIN)) for point in coast]
    margins += [(point, (half_width, _CITY_MARGIN)) for point in cities]
    left, top = (min(point[axis] - margin[axis] for point, margin in margins) for axis in (0, 1))
    right, bottom = (max(point[axis] + margin[axis] for point, margin in margins) for axis in (0, 1))
    return f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"
