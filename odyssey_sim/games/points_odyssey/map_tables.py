"""The tables of the packed rules that follow from the map alone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from odyssey_sim.compiler.records import NONE, dtype_of
from odyssey_sim.games.points_odyssey.rules import (
    IDLE_STOP,
    NO_STOP,
    PAGE_FLIGHTS,
    PAGE_LENGTHS,
    UNREACHABLE,
    Leg,
    Page,
)

Route = tuple[int, int, int, int]  # two cities, the miles and the set of airlines


class _Flight(NamedTuple):
    via: int
    to: int
    miles: int
    dearest_leg: int
    airlines: int


@lru_cache(maxsize=8)  # a study packs hundreds of rule sets that share one map
def map_tables(
    routes: tuple[Route, ...], cities: int, airlines: range, connections_count: bool
) -> dict[str, np.ndarray]:
    legs = np.zeros((cities, cities), dtype_of(Leg))
    for number, (a, b, miles, flown_by) in enumerate(routes):
        legs[a, b] = legs[b, a] = (miles, number, flown_by)
    by_city = [_paged(_flights(legs, start)) for start in range(cities)]
    pages = np.zeros(sum(map(len, by_city)), dtype_of(Page))
    for page, flights in zip(pages, chain(*by_city), strict=True):
        _fill_page(page, flights, airlines, connections_count)
    return {
        "legs": legs,
        "hops": _shortest_paths(legs["airlines"] != 0, 1),
        "fewest_miles": _shortest_paths(legs["airlines"] != 0, legs["miles"].astype(int)),
        "first_page": np.cumsum([0, *map(len, by_city)]),
        "pages": pages,
    }


def _flights(legs: np.ndarray, start: int) -> Iterator[_Flight]:
    airlines, miles = legs["airlines"].tolist(), legs["miles"].tolist()
    for stop in np.flatnonzero(airlines[start]).tolist():
        first = miles[start][stop]
        yield _Flight(NONE, stop, first, first, airlines[start][stop])
        for end, onward in enumerate(airlines[stop]):
            if end != start and (shared := airlines[start][stop] & onward):
                yield _Flight(stop, end, first + miles[stop][end], max(first, miles[stop][end]), shared)


def _paged(flights: Iterator[_Flight]) -> list[list[_Flight]]:
    pages: list[list[_Flight]] = [[]]
    lengths: set[int] = set()
    for flight in sorted(flights, key=lambda each: each.miles):
        lengths.add(flight.miles)
        if len(pages[-1]) == PAGE_FLIGHTS or len(lengths) > PAGE_LENGTHS:
            pages.append([])
            lengths = {flight.miles}
        pages[-1].append(flight)
    return pages


def _fill_page(page: Any, flights: list[_Flight], airlines: range, connections_count: bool) -> None:
    count, (via, to, miles, dearest_leg, flown_by) = len(flights), np.array(flights).T
    page.via[:count], page.to[:count], page.miles[:count] = via, to, miles
    page.dearest_leg[:count] = dearest_leg
    page.stop[:count] = np.where(via == NONE, NO_STOP, via if connections_count else IDLE_STOP)
    lengths = sorted(set(miles.tolist()))
    page.lengths = lengths + [UNREACHABLE] * (PAGE_LENGTHS - len(lengths))
    is_within = miles <= page.lengths[:, np.newaxis]
    for place, airline in enumerate(airlines):
        page.served[place, 1:] = is_within @ ((flown_by >> airline & 1) << np.arange(count))


def _shortest_paths(joined: np.ndarray, lengths: np.ndarray | int) -> np.ndarray:
    distance = np.where(joined, lengths, 2**40)
    np.fill_diagonal(distance, 0)
    for via in range(len(distance)):
        distance = np.minimum(distance, distance[:, [via]] + distance[[via]])
    return distance
