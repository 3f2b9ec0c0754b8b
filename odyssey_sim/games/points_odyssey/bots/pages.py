"""Every flight from each city, listed in advance on pages, cheapest first. All bots find flights here."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import bit_count
from odyssey_sim.compiler.records import NONE, dtype_of
from odyssey_sim.compiler.vectors import as_set, load
from odyssey_sim.games.points_odyssey.bots.records import (
    FLIGHT_NUMBERS,
    IDLE_STOP,
    NO_STOP,
    PAGE_FLIGHTS,
    PAGE_LENGTHS,
    Page,
    Rules,
)
from odyssey_sim.games.points_odyssey.engine.pack import shortest_paths
from odyssey_sim.games.points_odyssey.engine.rules import UNREACHABLE, Leg


@inline
def pages_from(rules: Rules, city: int) -> range:
    return range(rules.first_page[city], rules.first_page[city + 1])


@inline
def flights_up_to(page: Page, place: int, miles: int) -> int:
    """The set of an airline's flights that are no longer than this. Its place counts from the first."""
    return page.served[place, bit_count(as_set(load(page.lengths, 0, PAGE_LENGTHS) <= miles))]


@inline
def miles_for(points: float, per_mile: float) -> int:
    return int(min(points / max(per_mile, 1e-9), UNREACHABLE - 1))


class _Flight(NamedTuple):
    via: int
    to: int
    miles: int
    dearest_leg: int
    airline: int  # counted from the first


@lru_cache(maxsize=8)  # a study packs hundreds of rule sets that share one map
def map_tables(legs_bytes: bytes, cities: int, airlines: range, connections_count: bool) -> dict[str, Any]:
    legs = np.frombuffer(legs_bytes, dtype_of(Leg)).reshape(cities, cities)
    by_city = [_paged(_flights(legs, start, airlines)) for start in range(cities)]
    pages = np.zeros(sum(map(len, by_city)), dtype_of(Page))
    blank = iter(pages)
    for own in by_city:
        for number, flights in enumerate(own):
            page = next(blank)
            _fill_page(page, number, flights, connections_count)
            page.next_length = own[number + 1][0].miles if number + 1 < len(own) else UNREACHABLE
    return {
        "fewest_miles": shortest_paths(legs["airlines"] != 0, legs["miles"].astype(int)),
        "first_page": np.cumsum([0, *map(len, by_city)]),
        "pages": pages,
    }


def _flights(legs: np.ndarray, start: int, airlines: range) -> Iterator[_Flight]:
    miles = legs["miles"].tolist()
    for place, airline in enumerate(airlines):
        served = legs["airlines"] >> airline & 1
        for stop in np.flatnonzero(served[start]).tolist():
            first = miles[start][stop]
            yield _Flight(NONE, stop, first, first, place)
            for end in np.flatnonzero(served[stop]).tolist():
                if end != start:
                    yield _Flight(stop, end, first + miles[stop][end], max(first, miles[stop][end]), place)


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


def _fill_page(page: Any, number: int, flights: list[_Flight], connections_count: bool) -> None:
    count, (via, to, miles, dearest_leg, airline) = len(flights), np.array(flights).T
    page.via[:count], page.to[:count], page.miles[:count] = via, to, miles
    page.dearest_leg[:count] = dearest_leg
    page.stop[:count] = np.where(via == NONE, NO_STOP, via if connections_count else IDLE_STOP)
    lengths = sorted(set(miles.tolist()))
    page.lengths = lengths + [UNREACHABLE] * (PAGE_LENGTHS - len(lengths))
    page.number[:count] = airline * FLIGHT_NUMBERS + number * PAGE_FLIGHTS + np.arange(count)
    bits = (airline == np.arange(len(page.served))[:, np.newaxis]) << np.arange(count)
    page.served[:, 1:] = bits @ (miles[:, np.newaxis] <= page.lengths)
