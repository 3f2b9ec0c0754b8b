"""The rules as compiled code reads them. Cities are numbered from 0, in the order of the destination die."""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Record, Row
from odyssey_sim.effects.records import Book
from odyssey_sim.games.frequent_flyer.rules import limits
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS


class Card(Record):
    effect: int
    amount: int
    city: int  # or NONE


class Deck(Record):
    card_count: int
    cards: Annotated[Row[int], limits.MAX_DECK]  # positions in `kinds`, once for each copy
    kinds: Annotated[Row[Card], limits.MAX_CARD_KINDS]


class Flight(Record):
    spaces: int
    miles: int  # what it earns, the minimum included
    icons: Annotated[Row[bool], limits.MAX_SPACES + 1]  # by spaces from the origin


class Rules(Record):
    city_count: int
    cities_to_visit: int
    visits_per_city: int
    straight_home: bool
    die_sides: int
    turn_limit: int
    turn_order: int
    seat_miles: Annotated[Row[int], limits.MAX_PLAYERS]
    start_miles: Annotated[Row[int], limits.MAX_CITIES]  # by home
    speed: Annotated[Row[int], len(CABINS)]  # spaces per pip
    offered: Annotated[Row[bool], len(REDEMPTIONS)]
    prices: Annotated[Row[int], len(REDEMPTIONS)]
    decks: Annotated[Row[Deck], len(CABINS)]
    flights: Annotated[Grid[Flight], limits.MAX_CITIES, limits.MAX_CITIES]  # by origin and destination
    effects: Book
