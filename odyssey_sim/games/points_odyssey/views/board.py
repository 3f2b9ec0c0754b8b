"""The part of the map that never changes, in the page's coordinates."""

from collections.abc import Sequence
from math import dist, tanh

from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.wording import printed_names
from odyssey_sim.games.points_odyssey.views import geography
from odyssey_sim.games.points_odyssey.views.geography import Point
from odyssey_sim.play.steps import Json

_WIDTH = 1000
_CITY_MARGIN, _LAND_MARGIN = 52, 8
_CITY_GAP = 54
_OFFSHORE_KM = 600


def draw_board(rules: schema.Rules) -> Json:
    """A board set mostly abroad is framed by its cities alone."""
    sites = {key: geography.project(city.longitude, city.latitude) for key, city in rules.cities.items()}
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

    positions = _spread({key: on_page(site) for key, site in sites.items()})
    name = printed_names(rules)
    marks = dict(zip(rules.brands, _marks(list(map(name, rules.brands))), strict=True))
    return {
        "view_box": _view_box(list(map(on_page, coast)), list(positions.values())),
        "land": path(geography.land()),
        "state_borders": path(geography.state_borders()),
        "positions": positions,
        "cities": [
            {"id": key, "title": city.name or key, "is_hub": city.hub, "hotels": _hotels(rules, key, marks)}
            for key, city in rules.cities.items()
        ],
        "routes": [
            (*schema.ends(key), f"{key}: {route.miles:,} miles, {', '.join(map(name, route.airlines))}")
            for key, route in rules.routes.items()
        ],
        "brands": {mark: name(brand) for brand, mark in marks.items()},
    }


def _drawn_in(site: Point, coast: list[Point]) -> Point:
    """A city far beyond the country comes to its edge, or Honolulu would halve the map's scale."""

    def along(axis: int) -> float:
        span = [point[axis] for point in coast]
        edge = min(max(site[axis], min(span)), max(span))
        return edge + _OFFSHORE_KM * tanh((site[axis] - edge) / (2 * _OFFSHORE_KM))

    return along(0), along(1)


def _spread(positions: dict[str, Point]) -> dict[str, Point]:
    """A city that would cover an earlier one moves to the right."""
    placed: dict[str, Point] = {}
    for key, (x, y) in positions.items():
        while any(dist((x, y), other) < _CITY_GAP for other in placed.values()):
            x = round(x + _CITY_GAP / 4, 1)
        placed[key] = x, y
    return placed


def _view_box(coast: list[Point], cities: list[Point]) -> str:
    margins = [(point, _LAND_MARGIN) for point in coast] + [(point, _CITY_MARGIN) for point in cities]
    left, top = (min(point[axis] - margin for point, margin in margins) for axis in (0, 1))
    right, bottom = (max(point[axis] + margin for point, margin in margins) for axis in (0, 1))
    return f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"


def _hotels(rules: schema.Rules, city: str, marks: dict[str, str]) -> list[Json]:
    keys = {f"{city}-{brand}": mark for brand, mark in marks.items()}
    return [
        {"id": key, "mark": mark, "title": rules.hotels[key].name or key}
        for key, mark in keys.items()
        if key in rules.hotels
    ]


def _marks(names: Sequence[str]) -> list[str]:
    """One letter, or two, or a letter and a number: whichever first tells a name from the others."""

    def mark(number: int, name: str) -> str:
        unique = (name[:size] for size in (1, 2) if sum(each[:size] == name[:size] for each in names) == 1)
        return next(unique, f"{name[0]}{number}")

    return [mark(number, name) for number, name in enumerate(names, 1)]
