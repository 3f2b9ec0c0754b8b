"""The tables of the packed rules that follow from the map alone."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from odyssey_sim.compiler.records import dtype_of
from odyssey_sim.games.points_odyssey.rules import NO_STOP, SET_SIZE, Departures, Leg

Route = tuple[int, int, int, int]  # two cities, the miles and the set of airlines


class _Flight(NamedTuple):
    via: int
    to: int
    miles: int
    dearest_leg: int
    airlines: int


@lru_cache(maxsize=8)  # a study packs hundreds of rule sets that share one map
def map_tables(routes: tuple[Route, ...], cities: int, airlines: range) -> dict[str, np.ndarray]:
    legs = np.zeros((cities, cities), dtype_of(Leg))
    for number, (a, b, miles, flown_by) in enumerate(routes):
        legs[a, b] = legs[b, a] = (miles, number, flown_by)
    departures = np.zeros(cities, dtype_of(Departures))
    for start in range(cities):
        _list_flights(departures[start], sorted(_flights(legs, start), key=lambda each: each.miles), airlines)
    return {
        "legs": legs,
        "hops": _shortest_paths(legs["airlines"] != 0, 1),
        "fewest_miles": _shortest_paths(legs["airlines"] != 0, legs["miles"].astype(int)),
        "departures": departures,
    }


def _flights(legs: np.ndarray, start: int) -> Iterator[_Flight]:
    airlines, miles = legs["airlines"].tolist(), legs["miles"].tolist()
    for stop in np.flatnonzero(airlines[start]).tolist():
        first = miles[start][stop]
        yield _Flight(NO_STOP, stop, first, first, airlines[start][stop])
        for end, onward in enumerate(airlines[stop]):
            if end != start and (shared := airlines[start][stop] & onward):
                yield _Flight(stop, end, first + miles[stop][end], max(first, miles[stop][end]), shared)


def _list_flights(departures: Any, flights: list[_Flight], airlines: range) -> None:
    departures.count = len(flights)
    for field in ("via", "to", "miles", "dearest_leg"):
        departures[field][: len(flights)] = [getattr(flight, field) for flight in flights]
    for place, airline in enumerate(airlines):
        own = np.flatnonzero([flight.airlines >> airline & 1 for flight in flights])
        departures.counts[place] = len(own)
        departures.flights[place, : len(own)] = own
        np.bitwise_or.at(departures.served[:, place], own // SET_SIZE, 1 << own % SET_SIZE)


def _shortest_paths(joined: np.ndarray, lengths: np.ndarray | int) -> np.ndarray:
    distance = np.where(joined, lengths, 2**40)
    np.fill_diagonal(distance, 0)
    for via in range(len(distance)):
        distance = np.minimum(distance, distance[:, [via]] + distance[[via]])
    return distance
