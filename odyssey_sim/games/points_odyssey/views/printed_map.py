"""The map for the table: each route with its price and its airlines, and a box for each hotel."""

from collections.abc import Iterator, Sequence
from math import hypot

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from odyssey_sim.core.words import initials
from odyssey_sim.games.points_odyssey.rules.schema import Rules, ends
from odyssey_sim.games.points_odyssey.rules.wording import printed_names
from odyssey_sim.present.printing.components import hue
from odyssey_sim.present.web.atlas import lay_out

Points = NDArray[np.float64]

_BENDS = (0, 0.07, -0.07, 0.14, -0.14, 0.22, -0.22, 0.32, -0.32)  # of a route's length
_ALONG = np.linspace(0, 1, 41)[:, np.newaxis]
_CITY, _BOX, _CLEAR = 17, 15, 34
_LABEL = np.array([46, 23])  # the room that a price needs, across and down
_ROOM = 100, 88  # for a city, and a price between it and the next
_LEGEND = 34


def printed_map(rules: Rules) -> Markup:
    name = printed_names(rules)
    board = lay_out({key: (city.longitude, city.latitude) for key, city in rules.cities.items()}, _ROOM)
    left, top, width, height = map(float, board["view_box"].split())
    places = {key: np.array(point) for key, point in board["positions"].items()}
    marks = {
        key: mark
        for group in (rules.airlines, rules.brands)
        for key, mark in zip(group, initials(list(map(name, group))), strict=True)
    }
    colours = {key: hue(number) for number, key in enumerate(rules.airlines)}
    curves: dict[str, Points] = {}
    for key in rules.routes:
        curves[key] = _curve(places, *ends(key), list(curves.values()))

    parts = [Markup('<path d="{}" fill="#f1f3ee" stroke="#c5cbc2"/>').format(board["land"])]
    parts.append(Markup('<path d="{}" fill="none" stroke="#fff"/>').format(board["state_borders"]))
    for key, route in rules.routes.items():
        parts += _lines(curves[key], [colours[each] for each in route.airlines])
    for key, (x, y) in _label_places(curves, list(places.values())).items():
        airlines = " ".join(marks[each] for each in rules.routes[key].airlines)
        parts.append(Markup(_PRICE).format(x=x, y=y, miles=rules.routes[key].miles, airlines=airlines))
    for key, (x, y) in places.items():
        parts.append(Markup(_CITY_MARK).format(x=x, y=y, code=key, ring=4 if rules.cities[key].hub else 1.2))
        here = [brand for brand in rules.brands if f"{key}-{brand}" in rules.hotels]
        for at, brand in enumerate(here):
            across = x + (at - (len(here) - 1) / 2) * _BOX
            parts.append(Markup(_HOTEL).format(x=across, y=y + _CITY + 7, mark=marks[brand]))
    legend = [Markup(_AIRLINE).format(colours[key], marks[key], name(key)) for key in rules.airlines]
    hotels = ", ".join(f"{marks[key]} {name(key)}" for key in rules.brands)
    parts.append(
        Markup(_KEY).format(
            Markup(" ").join(legend), hotels, x=left + width / 2, y=top + height + _LEGEND / 2
        )
    )
    frame = f"{left} {top} {width} {height + _LEGEND}"
    return Markup('<svg viewBox="{}" text-anchor="middle" font-size="10" fill="#1d2733">{}</svg>').format(
        frame, Markup("\n").join(parts)
    )


_PRICE = (
    '<g transform="translate({x:.0f} {y:.0f})"><rect x="-20" y="-10" width="40" height="20" rx="4" '
    'fill="#fff" stroke="#8a94a0" stroke-width=".5"/>'
    '<text y="-.5" font-size="9.5" font-weight="700">{miles:,}</text>'
    '<text y="7.5" font-size="7.5">{airlines}</text></g>'
)
_CITY_MARK = (
    '<g transform="translate({x:.0f} {y:.0f})"><circle r="17" fill="#fff" stroke="#1d2733" '
    'stroke-width="{ring}"/><text y="4" font-size="11" font-weight="700">{code}</text></g>'
)
_HOTEL = (
    '<g transform="translate({x:.0f} {y:.0f})"><rect x="-7.5" y="-6.5" width="15" height="13" fill="#fff6e0" '
    'stroke="#6b5a0c" stroke-width=".7"/><text y="3" font-size="8">{mark}</text></g>'
)
_AIRLINE = '<tspan fill="{}" font-weight="700">━ {} {}\N{EM SPACE}</tspan>'
_KEY = (
    '<text x="{x}" y="{y}" font-size="12">{} Prices are miles, either way. A heavy ring is a hub. '
    '<tspan x="{x}" dy="15">Boxes are hotels, to cross out when they are taken: {}.</tspan></text>'
)


def _curve(places: dict[str, Points], origin: str, destination: str, drawn: Sequence[Points]) -> Points:
    """The straightest that keeps clear of the other cities, and does not run along another route."""
    start, end = places[origin], places[destination]
    others = np.array(
        [point for key, point in places.items() if key not in (origin, destination)] or [start + 1e6]
    )
    across = np.array([start[1] - end[1], end[0] - start[0]])

    def bent(bend: float) -> Points:
        middle = (start + end) / 2 + bend * across
        curve: Points = (1 - _ALONG) ** 2 * start + 2 * _ALONG * (1 - _ALONG) * middle + _ALONG**2 * end
        return curve

    def cost(bend: float) -> float:
        curve = bent(bend)
        shared = _passing(curve[4:-4], drawn, 9).sum()
        return max(0, _CLEAR - float(cdist(curve, others).min())) * 3 + int(shared) / 2 + 25 * abs(bend)

    return bent(min(_BENDS, key=cost))


def _passing(points: Points, curves: Sequence[Points], within: float) -> NDArray[np.int64]:
    """For each point, how many of the curves come this near."""
    is_near = cdist(points, np.reshape(curves, (-1, 2))) < within
    return np.asarray(is_near.reshape(len(points), len(curves), len(_ALONG)).any(axis=2).sum(axis=1))


def _lines(curve: Points, colours: Sequence[str]) -> Iterator[Markup]:
    """One for each airline, side by side."""
    x, y = curve[-1] - curve[0]
    for at, colour in enumerate(colours):
        shifted = curve + (at - (len(colours) - 1) / 2) * 2.2 * np.array([-y, x]) / hypot(x, y)
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shifted[::2])
        yield Markup('<polyline points="{}" fill="none" stroke="{}" stroke-width="1.7"/>').format(
            points, colour
        )


def _label_places(curves: dict[str, Points], cities: Sequence[Points]) -> dict[str, Points]:
    """Short routes choose first. A price covers no city or other price if it can, and few other routes."""
    taken, chosen = [each + np.array([0, down]) for each in cities for down in (-6, 8, 20)], {}
    for key in sorted(curves, key=lambda key: np.linalg.norm(curves[key][-1] - curves[key][0])):
        curve = curves[key]
        gaps = (abs(curve[:, np.newaxis] - taken) / _LABEL).max(axis=2).min(axis=1)
        crossed = _passing(curve, [other for name, other in curves.items() if name != key], 16)
        cost = 30 * np.maximum(0, 1 - gaps) + crossed + abs(_ALONG[:, 0] - 0.5)
        taken.append(curve[cost.argmin()])
        chosen[key] = taken[-1]
    return chosen
