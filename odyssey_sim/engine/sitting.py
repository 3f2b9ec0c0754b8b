"""What the runtime hands a game for one play of it: who sits where. The game writes the result back."""

from typing import Annotated, Any

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import R, call, clear_bytes, rarely, record_like, unless_proven
from odyssey_sim.compiler.records import NONE, Grid, Record, Row, record_at
from odyssey_sim.engine.dice import BOT_DICE, Dice, start_stream
from odyssey_sim.engine.guard import Guard, ask_guarded

MAX_PLAYERS = 6
MAX_CAST = 40
MAX_BOTS = 24
MAX_HOOKS = 4
MAX_WEIGHTS = 32
MAX_SOURCES = 10
MAX_MEASURES = 40
MAX_DECISIONS = 10_000_000

WHOLE_WIN = 60
"""Win credit is counted in sixtieths, so that any shared victory is a whole number."""

_OTHER_SEED = 0x2545F4914F6CDD1D


class EndlessGame(Exception):
    """A game has asked for more than MAX_DECISIONS."""


class Own(Record):
    """Where the records lie that a seat's bot declares for itself; 0 for one that it does not."""

    memory_at: int
    data_at: int
    game: int  # the game's number, by which a learner takes one of its networks


class Entrant(Record):
    """A bot, ready to play."""

    hooks: Annotated[Row[int], MAX_HOOKS]  # addresses, in the order of Game.hooks
    guard_at: int  # an address; 0 for a built-in bot
    memory_bytes: int
    data_at: int  # an address, or 0
    weights: Annotated[Grid[float], MAX_CAST, MAX_WEIGHTS]  # by character


class Place(Record):
    character: int  # a game with a draft replaces the one dealt
    bot: int
    memory_at: int  # the address of room for the memory of whichever bot sits here, or 0
    rules_at: int  # the address of the rules of its own turns, if an audit denies it something; or 0
    win: int
    score: int
    sources: Annotated[Row[int], MAX_SOURCES]


class Sitting(Record):
    seed: int
    index: int
    player_count: int
    reseeded: int  # the set of purposes whose streams an audit deals afresh
    pool: int  # the characters that may play, as bits
    observer: int  # the address of a hook that watches, or 0
    deciding_seat: int  # whose bot is to blame if the game stops now, or NONE
    decisions: int  # those of guarded bots, in this game
    places: Annotated[Row[Place], MAX_PLAYERS]
    measures: Annotated[Row[int], MAX_MEASURES]  # in the order of Game.measures
    entrants: Annotated[Row[Entrant], MAX_BOTS]


@inline
def start_game_stream(dice: Dice, sitting: Sitting, purpose: int, seat: int) -> None:
    seed = sitting.seed ^ (sitting.reseeded >> purpose & 1) * _OTHER_SEED
    start_stream(dice, seed, sitting.index, purpose, seat)


@inline
def rules_of(seat: int, rules: R, sitting: Sitting) -> R:
    """Those of a seat's own turns. Only an audit makes them differ from the table's."""
    own = sitting.places[seat].rules_at
    return record_like(own, rules) if rarely(own) else rules


@jit
def clear_memories(sitting: Sitting) -> None:
    for seat in range(sitting.player_count):
        place = sitting.places[seat]
        if place.memory_at:
            clear_bytes(place.memory_at, sitting.entrants[place.bot].memory_bytes)


@jit
def brief_bot(sitting: Sitting, seat: int, me: Any) -> None:
    """Fill the `weights`, `dice` and `own` of a game's seat, for its bot and the character that it plays."""
    place = sitting.places[seat]
    entrant = sitting.entrants[place.bot]
    for weight in range(MAX_WEIGHTS):
        me.weights[weight] = entrant.weights[place.character, weight]
    start_game_stream(me.dice, sitting, BOT_DICE, seat)
    me.own.memory_at = place.memory_at if entrant.memory_bytes else 0
    me.own.data_at, me.own.game = entrant.data_at, sitting.index


@inline
def ask_bot(sitting: Sitting, seat: int, hook: int, rules: Record, table: Record, me: Record) -> None:
    sitting.deciding_seat = seat
    entrant = sitting.entrants[sitting.places[seat].bot]
    if rarely(entrant.guard_at):
        unless_proven()
        sitting.decisions += 1
        if sitting.decisions > MAX_DECISIONS:
            raise EndlessGame
        ask_guarded(record_at(entrant.guard_at, Guard), hook, entrant.hooks[hook], rules, table, me)
    else:
        call(entrant.hooks[hook], rules, table, me)


@inline
def report_place(place: Place, win: int, score: int, sources: Row[int]) -> None:
    place.win, place.score = win, score
    for source in range(len(sources)):
        place.sources[source] = sources[source]


@inline
def notify(sitting: Sitting, rules: Record, state: Record) -> None:
    """Show the whole state to a replay, a test or a person's screen, if one is watching."""
    if sitting.observer:
        deciding_seat, sitting.deciding_seat = sitting.deciding_seat, NONE
        call(sitting.observer, rules, state, sitting)
        sitting.deciding_seat = deciding_seat
