"""A game in progress. A bot is given the public `Table` and its own `Seat`, never the `State`."""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Record, Row
from odyssey_sim.effects.records import Ledger
from odyssey_sim.effects.vocabulary import MAX_EFFECTS
from odyssey_sim.engine.dice import Dice
from odyssey_sim.engine.sitting import MAX_WEIGHTS, Own
from odyssey_sim.engine.turn_order import Order
from odyssey_sim.games.frequent_flyer.rules import limits
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS, SOURCES


class Player(Record):
    home: int
    city: int  # where the player stands, or the origin of the flight
    destination: int  # NONE on the ground
    position: int  # spaces from the origin
    cabin: int
    source: int  # how the latest destination was set
    miles: int
    turns_to_lose: int
    open_cities: int  # the set not yet checked off
    cities_needed: int  # still to check off; at 0, landing at home wins
    score: int  # all the marks
    sources: Annotated[Row[int], len(SOURCES)]
    marks: Annotated[Row[int], limits.MAX_CITIES]


class Table(Record):
    player_count: int
    round_number: int  # from 1
    active_seat: int  # from 0
    winner: int  # a seat, or NONE
    players: Annotated[Row[Player], limits.MAX_PLAYERS]
    order: Order
    ledger: Ledger


class Answer(Record):
    """What a bot has decided. The helpers in `moves.py` fill it."""

    move_count: int
    action: int
    city: int


class Memory(Record):
    """A bot's own, zero when a game starts."""

    notes: Annotated[Row[float], 32]


class Seat(Record):
    number: int  # from 0
    dice: Dice
    weights: Annotated[Row[float], MAX_WEIGHTS]
    own: Own
    memory: Memory
    answer: Answer


class Pile(Record):
    """A deck in play: the first `cards_left` cards are face down, the others discarded."""

    cards_left: int
    dice: Dice
    cards: Annotated[Row[int], limits.MAX_DECK]


class Counts(Record):
    """This game's, over all players."""

    turns: int
    turns_lost: int
    flights: int
    cards: int
    redemptions: Annotated[Row[int], len(REDEMPTIONS)]


class Usage(Record):
    """Counts over many games, for design health."""

    redemptions: Annotated[Grid[int], limits.MAX_CITIES, len(REDEMPTIONS)]  # by home
    miles_left: Annotated[Row[int], limits.MAX_CITIES]  # by home
    cards_drawn: Annotated[Grid[int], len(CABINS), limits.MAX_CARD_KINDS]
    effects_fired: Annotated[Row[int], MAX_EFFECTS]
    rounds_survived: Annotated[Row[int], limits.ROUNDS_TRACKED]  # games that went on after this round
    leader_wins: Annotated[Row[int], limits.ROUNDS_TRACKED]  # their leaders' mean win credit, times WHOLE_WIN


class State(Record):
    table: Table
    seats: Annotated[Row[Seat], limits.MAX_PLAYERS]
    moment: int
    is_between_turns: bool  # at Moment.EFFECTS
    objection: int  # to the active seat's answer
    destination_roll: int  # the city that this turn's roll named, or NONE
    pips: int  # the latest movement roll
    card_cabin: int  # the deck of the latest card
    card_kind: int
    counts: Counts
    destination_dice: Annotated[Row[Dice], limits.MAX_PLAYERS]
    movement_dice: Annotated[Row[Dice], limits.MAX_PLAYERS]
    piles: Annotated[Row[Pile], len(CABINS)]
    leaders: Annotated[Row[int], limits.ROUNDS_TRACKED]  # the set of seats ahead after each round
    usage: Usage
