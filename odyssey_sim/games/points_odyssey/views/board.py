"""The part of the map that never changes, as `present/web/map.js` takes it."""

from math import dist

from odyssey_sim.core.words import initials
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.wording import names_of, printed_names
from odyssey_sim.play.steps import Json
from odyssey_sim.present.web.atlas import lay_out
from odyssey_sim.present.web.geography import Point, project

_ROOM = 118, 76  # for a city's name over three hotels


def draw_board(rules: schema.Rules) -> Json:
    name, hotel_names = printed_names(rules), names_of(rules, "hotels")
    marks = dict(zip(rules.brands, initials(list(map(name, rules.brands))), strict=True))

    def hotels_in(city: str) -> list[Json]:
        return [
            {
                "id": key,
                "key": f"hotels.{key}",
                "mark": mark,
                "title": hotel_names[key],
                "vp": hotel.vp * rules.stay_vp_multiplier,
                "price": f"{hotel.points * rules.stay_price_percent // 100:,} {name(brand)} points",
            }
            for brand, mark in marks.items()
            if (hotel := rules.hotels.get(key := f"{city}-{brand}"))
        ]

    return lay_out({key: (city.longitude, city.latitude) for key, city in rules.cities.items()}, _ROOM) | {
        "cities": [
            {
                "id": key,
                "key": f"cities.{key}",
                "label": key,
                "title": name(key),
                "is_hub": city.hub,
                "hotels": hotels_in(key),
            }
            for key, city in rules.cities.items()
        ],
        "routes": [
            {
                "key": f"routes.{key}",
                "ends": schema.ends(key),
                "miles": route.miles,
                "airlines": [name(each) for each in route.airlines],
            }
            for key, route in rules.routes.items()
        ],
        "airlines": [name(each) for each in rules.airlines],
        "brands": {mark: name(brand) for brand, mark in marks.items()},
    }


def new_city(rules: schema.Rules, city: str, site: Point) -> Json:
    """It has a route to its nearest neighbour, since one that no route reached would be a mistake."""
    others = {key: project(each.longitude, each.latitude) for key, each in rules.cities.items()}
    nearest = min(others, key=lambda key: dist(others[key], project(*site)))
    return {
        f"cities.{city}.longitude": site[0],
        f"cities.{city}.latitude": site[1],
        f"routes.{nearest}-{city}": next(iter(rules.routes.values())).model_dump(),
    }
