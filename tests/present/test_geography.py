from math import dist, isfinite

import pytest
from matplotlib.path import Path

from odyssey_sim.present.web.geography import land, project, unproject


def test_distances_are_near_the_great_circles():
    new_york, los_angeles = project(-74.0, 40.7), project(-118.2, 34.1)
    assert dist(new_york, los_angeles) == pytest.approx(3936, rel=0.015)
    assert new_york[0] > los_angeles[0]
    assert project(-96, 41)[1] - project(-96, 40)[1] == pytest.approx(111.2, rel=0.015)


def test_a_point_of_the_map_gives_its_coordinates_back():
    assert unproject(*project(-122.3, 47.6)) == pytest.approx((-122.3, 47.6))


@pytest.mark.parametrize(
    ("place", "is_land"),
    [((-105.0, 39.7), True), ((-81.4, 28.5), True), ((-90, 25), False), ((-87, 43.5), False)],
    ids=["Denver", "Orlando", "the Gulf", "Lake Michigan"],
)
def test_the_outline_parts_land_from_water(place, is_land):
    assert any(Path(outline).contains_point(project(*place)) for outline in land()) == is_land


@pytest.mark.parametrize("place", [(180, 90), (-180, -90), (139.7, 35.7)])
def test_anywhere_on_earth_has_a_place(place):
    assert all(map(isfinite, project(*place)))
