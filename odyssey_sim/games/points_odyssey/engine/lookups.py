"""The packed rules' look-up tables: the same figures again, laid out for vectors and searches."""

from itertools import accumulate
from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row
from odyssey_sim.games.points_odyssey.rules.limits import (
    MAX_AIRLINES,
    MAX_BANKS,
    MAX_BRANDS,
    MAX_CARDS,
    MAX_CATEGORIES,
    MAX_CITIES,
    MAX_PATHS,
    MAX_PROGRAMMES,
    MAX_ROUNDS,
    MAX_TICKETS,
)
from odyssey_sim.games.points_odyssey.rules.terms import Counter

UNREACHABLE = 2**31 - 1
"""As a count or a distance."""

NO_STOP, NOWHERE, IDLE_STOP = range(MAX_CITIES, MAX_CITIES + 3)
"""In place of a city, where it must index a row: a nonstop's stop, no city, and a stop that is no landing."""

PAGE_FLIGHTS, PAGE_LENGTHS = 64, 16
MAX_PAGES = MAX_PATHS * MAX_AIRLINES // PAGE_FLIGHTS + MAX_PATHS // (PAGE_LENGTHS - 1) + MAX_CITIES
"""A page ends when it is full of flights or of lengths, or with its city."""
FLIGHT_NUMBERS = 64 * PAGE_FLIGHTS
"""To an airline. A flight's number is that many times its airline's, plus its place in its city's pages."""

FARES_PER_TRIP, VP_PER_FARE = 1.2, 5
"""For bots, in usual fares: what a competent player pays for a trip, and scores for its points."""
LONGEST_REACH = 2 * MAX_ROUNDS + 2
"""The most steps of a counter that a bot looks ahead."""
_HIGHEST_COUNTS = {
    Counter.SEGMENTS: 12 * MAX_ROUNDS,  # an event adds at most ten to a turn's
    Counter.NIGHTS: 11 * MAX_ROUNDS,  # effects can add more, and the last row then serves
    Counter.BRAND_NIGHTS: 0,  # each brand has rows of its own, after the counters'
    Counter.COAST_TRIPS: MAX_TICKETS,
    Counter.HUBS: MAX_CITIES,
    Counter.FUNDED_BANKS: MAX_BANKS,
    Counter.TRANSFERS: 2 * MAX_ROUNDS,
    Counter.CARD_BANKS: MAX_BANKS,
}
_ROWS = [highest + 1 for highest in _HIGHEST_COUNTS.values()] + [MAX_ROUNDS + 1] * MAX_BRANDS
FIRST_STEP_ROW = tuple(accumulate(_ROWS, initial=0))
"""In `Rules.step_worths`, which has a row for each count: by early counter, then by brand, then the end."""


class CategoryRow(Record):
    values: Annotated[Row[float], MAX_CATEGORIES]


class CardRow(Record):
    values: Annotated[Row[float], MAX_CARDS]


class CityRow(Record):
    values: Annotated[Row[Int8], MAX_CITIES]


class CityHotels(Record):
    """By brand."""

    prices: Annotated[Row[float], MAX_PROGRAMMES]
    vp: Annotated[Row[Int32], MAX_PROGRAMMES]


class BrandHotels(Record):
    """By city."""

    prices: Annotated[Row[float], MAX_CITIES]
    vp: Annotated[Row[Int32], MAX_CITIES]


class Page(Record):
    """Up to 64 flights from one city, cheapest first, so that a set of them is one number."""

    next_length: int  # the miles of the first flight on the city's next page, or UNREACHABLE
    lengths: Annotated[Row[Int32], PAGE_LENGTHS]  # the distinct miles on this one, then UNREACHABLE
    # By airline, counted from the first, and by n: the set of its flights with one of the first n lengths.
    served: Annotated[Grid[int], MAX_AIRLINES, PAGE_LENGTHS + 1]
    miles: Annotated[Row[Int32], PAGE_FLIGHTS]
    number: Annotated[Row[Int16], PAGE_FLIGHTS]  # see FLIGHT_NUMBERS
    stop: Annotated[Row[Int8], PAGE_FLIGHTS]  # `via` as an index: a city, NO_STOP or IDLE_STOP
    to: Annotated[Row[Int8], PAGE_FLIGHTS]
    via: Annotated[Row[Int8], PAGE_FLIGHTS]  # NONE for a nonstop
    dearest_leg: Annotated[Row[Int32], PAGE_FLIGHTS]
