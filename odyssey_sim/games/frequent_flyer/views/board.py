"""The map, as `present/web/map.js` takes it. The rules give distances, but no place for a city."""

from itertools import product
from math import dist

from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.play.steps import Json
from odyssey_sim.present.web.atlas import lay_out
from odyssey_sim.present.web.geography import Point, project
from odyssey_sim.rules.fields import ends

_ROOM = 142, 50
_KM_IN_A_MILE = 1.609
_SITES = {
    "atlanta": (-84.4, 33.7),
    "boston": (-71.1, 42.4),
    "charlotte": (-80.8, 35.2),
    "chicago": (-87.6, 41.9),
    "dallas": (-96.8, 32.8),
    "denver": (-105.0, 39.7),
    "detroit": (-83.0, 42.3),
    "houston": (-95.4, 29.8),
    "las_vegas": (-115.1, 36.2),
    "los_angeles": (-118.2, 34.1),
    "memphis": (-90.0, 35.1),
    "miami": (-80.2, 25.8),
    "minneapolis": (-93.3, 45.0),
    "new_york": (-74.0, 40.7),
    "orlando": (-81.4, 28.5),
    "philadelphia": (-75.2, 40.0),
    "phoenix": (-112.1, 33.4),
    "san_francisco": (-122.4, 37.8),
    "seattle": (-122.3, 47.6),
    "washington": (-77.0, 38.9),
}


def draw_board(rules: Rules) -> Json:
    is_real = 2 * len(rules.cities.keys() & _SITES) >= len(rules.cities)
    return lay_out(_sites(rules), _ROOM) | {
        **({} if is_real else {"land": "", "state_borders": ""}),
        "cities": [
            {"id": key, "key": f"cities.{key}", "label": name, "title": name, "number": city.number}
            for key, city in rules.cities.items()
            for name in [rules.printed_name(key)]
        ],
        "routes": [
            {"key": f"flights.{key}", "ends": ends(key), "miles": flight.miles, "airlines": []}
            for key, flight in rules.flights.items()
        ],
    }


def new_city(rules: Rules, city: str, site: Point) -> Json:
    """It takes the die's next number, and has a flight to every other city, to the nearest 100 miles."""
    values = {f"cities.{city}.number": len(rules.cities) + 1}
    for other, there in _sites(rules).items():
        miles = dist(project(*site), project(*there)) / _KM_IN_A_MILE
        values[f"flights.{other}-{city}.miles"] = max(100, 100 * round(miles / 100))
    return values


def renumbered(cities: Json, before: Rules, start: Rules) -> Json:
    """The die's numbers stay 1 to the last, and a tour of every city stays one."""
    free, moved = list(range(1, len(cities) + 1)), []
    for key in sorted(cities, key=before.cities.__contains__):  # one that is back has first claim
        if (number := str(cities[key].get("number"))) in map(str, free):
            free.remove(int(number))
        else:
            moved.append(f"cities.{key}.number")
    values = dict(zip(moved, free, strict=True))
    if before.cities_to_visit == len(before.cities):
        values["cities_to_visit"] = min(len(cities), max(before.cities_to_visit, start.cities_to_visit))
    return values


def _sites(rules: Rules) -> dict[str, Point]:
    sites = {key: _SITES[key] for key in rules.cities if key in _SITES}
    for key in (each for each in rules.cities if each not in _SITES):
        sites[key] = _by_mileage(rules, key, sites)
    return sites


def _by_mileage(rules: Rules, city: str, placed: dict[str, Point]) -> Point:
    """Where a designer's own city best fits its distances to those that are placed."""
    distances = [
        (project(*placed[other]), flight.miles * _KM_IN_A_MILE)
        for key, flight in rules.flights.items()
        for other in ends(key)
        if city in ends(key) and other in placed
    ]

    def misfit(site: Point) -> float:
        here = project(*site)
        return sum((dist(here, there) - kilometres) ** 2 for there, kilometres in distances)

    return min(product(range(-125, -66, 2), range(25, 50)), key=misfit)
