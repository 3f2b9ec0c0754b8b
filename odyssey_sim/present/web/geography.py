"""The contiguous United States, for drawing the board.

geography.json holds the US Census Bureau's 2017 cartographic state boundaries (public domain), taken from
Mike Bostock's us-atlas and simplified to within about 8 km.
"""

import json
from functools import cache
from math import asin, atan2, cos, degrees, hypot, radians, sin, sqrt
from pathlib import Path

Point = tuple[float, float]

# Albers' equal-area conic, with the parallels that are usual for the United States.
_SOUTH, _NORTH = radians(29.5), radians(45.5)
_CENTRE_LONGITUDE, _CENTRE_LATITUDE = -96.0, 37.5
_CONE = (sin(_SOUTH) + sin(_NORTH)) / 2
_EARTH_RADIUS_KM = 6371.0


def project(longitude: float, latitude: float) -> Point:
    """Kilometres east and north of the middle of the map. Anywhere on Earth has a place."""
    angle = _CONE * radians((longitude - _CENTRE_LONGITUDE + 180) % 360 - 180)
    radius = _radius(latitude)
    return radius * sin(angle), _radius(_CENTRE_LATITUDE) - radius * cos(angle)


def unproject(east: float, north: float) -> Point:
    """The longitude and the latitude."""
    down = _radius(_CENTRE_LATITUDE) - north
    squared = (hypot(east, down) * _CONE / _EARTH_RADIUS_KM) ** 2
    sine = sin(_SOUTH) - (squared - cos(_SOUTH) ** 2) / (2 * _CONE)
    longitude = _CENTRE_LONGITUDE + degrees(atan2(east, down) / _CONE)
    return (longitude + 180) % 360 - 180, degrees(asin(max(-1, min(sine, 1))))


def land() -> list[list[Point]]:
    """Closed outlines, projected: the mainland, then the large islands."""
    return _projected("land")


def state_borders() -> list[list[Point]]:
    """Open lines, projected."""
    return _projected("state_borders")


def _radius(latitude: float) -> float:
    squared = cos(_SOUTH) ** 2 + 2 * _CONE * (sin(_SOUTH) - sin(radians(latitude)))
    return _EARTH_RADIUS_KM * sqrt(squared) / _CONE


@cache
def _projected(layer: str) -> list[list[Point]]:
    lines = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))[layer]
    return [[project(*point) for point in line] for line in lines]
