"""The rules as compiled code reads them. Cities are numbered from 0, in the order of the destination die."""

from typing import Annotated

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import Grid, Record, Row, record_at
from odyssey_sim.effects.records import Book
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.games.frequent_flyer.rules.limits import (
    MAX_CARD_KINDS,
    MAX_CITIES,
    MAX_DECK,
    MAX_PLAYERS,
    MAX_SPACES,
)
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS


class Card(Record):
    effect: int
    amount: int
    city: int  # or NONE


class Deck(Record):
    card_count: int
    cards: Annotated[Row[int], MAX_DECK]  # positions in `kinds`, once for each copy
    kinds: Annotated[Row[Card], MAX_CARD_KINDS]


class Flight(Record):
    spaces: int
    miles: int  # what it earns, the minimum included
    icons: Annotated[Row[bool], MAX_SPACES + 1]  # by spaces from the origin


class Rules(Record):
    city_count: int
    cities_to_visit: int
    visits_per_city: int
    straight_home: bool
    die_sides: int
    turn_limit: int
    turn_order: int
    seat_miles: Annotated[Row[int], MAX_PLAYERS]
    start_miles: Annotated[Row[int], MAX_CITIES]  # by home
    speed: Annotated[Row[int], len(CABINS)]  # spaces per pip
    offered: Annotated[Row[bool], len(REDEMPTIONS)]
    prices: Annotated[Row[int], len(REDEMPTIONS)]
    decks: Annotated[Row[Deck], len(CABINS)]
    flights: Annotated[Grid[Flight], MAX_CITIES, MAX_CITIES]  # by origin and destination
    # For bots: exact mean turns, cards aside.
    turns_to_cover: Annotated[Grid[float], len(CABINS), MAX_SPACES + 1]  # by cabin and spaces
    flight_turns: Annotated[Grid[float], MAX_CITIES, MAX_CITIES]  # in coach
    effects: Book


@inline
def rules_of(seat: int, rules: Rules, sitting: Sitting) -> Rules:
    """Those of a seat's own turns. Only an audit makes them differ from the table's."""
    if rarely(sitting.places[seat].rules_at):
        own: Rules = record_at(sitting.places[seat].rules_at, Rules)
        return own
    return rules
