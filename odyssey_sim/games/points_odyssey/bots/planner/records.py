"""The search's working memory. Values are fixed-point VP; a "step" is a turn of the plan, counted from 0."""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Record, Row
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.bots.records import Perks
from odyssey_sim.games.points_odyssey.rules import limits

MAX_WIDTH = 128
MAX_STEPS = 8
MAX_OPENINGS = 16
MAX_COUNT = 32  # of segments, nights or hubs gained within one plan

# The search follows tickets as bits: the bot's own, then the race goals, then those that it has not seen.
FIRST_GOAL = limits.MAX_HAND
FIRST_UNSEEN = FIRST_GOAL + limits.MAX_RACE_GOALS
TICKET_BITS = 62
OWN = 2**FIRST_GOAL - 1
GOALS = 2**limits.MAX_RACE_GOALS - 1

TRAVEL_FIRST = -2
"""An opening that leaves the Build until after the trip."""


class Step(Record):
    """What things are worth at one step. A `_share` is in 256ths."""

    share: int  # of VP scored now
    open_share: int  # of the stake of an own ticket that is still open afterwards
    started_share: int  # on top, if it is started
    goal_start_share: int
    point: int  # a bank point kept
    new_city: int
    slot: int  # an own ticket leaves the hand
    rests: bool  # the deck is likely to be empty, so the Build is a rest or a second transfer
    unseen_finish: int
    unseen_start: int
    goals: Annotated[Row[int], GOALS + 1]  # by set
    segments: Annotated[Row[int], MAX_COUNT]  # achievements earned or in reach, by the number gained
    nights: Annotated[Row[int], MAX_COUNT]
    hubs: Annotated[Row[int], MAX_COUNT]


class Opening(Record):
    """One way to begin: a Build, or a set of tickets to keep."""

    action: int
    choice: int  # the card, the bank, or the set of positions kept
    room_worth: int  # if this turn's flight completes an own ticket
    income: Annotated[Grid[int], MAX_STEPS, limits.MAX_PROGRAMMES]  # before each step


class Node(Record):
    opening: int
    first_programme: int  # the plan's trip for this turn, as in Trip
    first_via: int
    first_to: int
    staged_bank: int  # to empty into `staged_partner` this turn, for the next turn's trip; or NONE
    staged_partner: int
    transfer_spared: bool  # in the step before
    banked: int  # VP so far
    city: int
    visited: int
    stayed_in: int
    hotels: int  # the set claimed in the plan, by number modulo TICKET_BITS
    started: int
    finished: int
    segments: int
    nights: int
    bonuses_used: int  # a set of partners
    balances: Annotated[Row[int], limits.MAX_PROGRAMMES]


class Candidate(Record):
    value: int
    identity: int  # equal for candidates that lead to nearly the same position
    parent: int
    programme: int  # NONE for no trip
    choice: int  # the hotel, or the flight, counted through the pages
    price: int
    banked: int


class Planning(Record):
    """The memory that the planner declares."""

    # Kept from one decision to the next.
    turns_seen: int
    sold_out_turns: Annotated[Row[int], limits.MAX_PROGRAMMES]
    has_plan: bool
    planned_programme: int
    planned_via: int
    planned_to: int
    staged_bank: int
    staged_partner: int
    # Worked out afresh for each search.
    seat_threats: Annotated[Row[float], MAX_PLAYERS]
    seat_appetites: Annotated[Row[float], MAX_PLAYERS]
    known_tickets: Annotated[Row[bool], limits.MAX_TICKETS]
    step_count: int
    opening_count: int
    coast_tickets: int
    coast_vp: int
    leg: int
    stay_share: int
    blocking: Annotated[Row[int], limits.MAX_PROGRAMMES]  # taking one of an airline's award tickets now
    risk: Annotated[Row[int], limits.MAX_PROGRAMMES]  # of counting on an airline in a later turn
    cost_percent: Annotated[Row[int], limits.MAX_PROGRAMMES]  # bank points per point of a programme
    starts: Annotated[Row[int], limits.MAX_CITIES + 1]  # the tickets that a landing starts, by city + 1
    finishes: Annotated[Row[int], limits.MAX_CITIES + 1]
    stakes: Annotated[Row[int], OWN + 1]  # by set of own tickets
    unseen_worth: Annotated[Row[float], limits.MAX_TICKETS]  # of each ticket that a draw might bring
    # What effects pay for a flight and for a stay: this turn, and in later ones.
    flight_perks: Annotated[Row[Perks], 2]
    stay_perks: Annotated[Row[Perks], 2]
    later_modifiers: int  # the set of this turn's that will still hold
    steps: Annotated[Row[Step], MAX_STEPS]
    openings: Annotated[Row[Opening], MAX_OPENINGS]
    start: Node
    width: int
    candidate_count: int
    cutoff: int
    candidates: Annotated[Row[Candidate], MAX_WIDTH + 1]  # best first
    nodes: Annotated[Grid[Node], 2, MAX_WIDTH]  # this step's and the next's, in turn
