"""What the learner knows of the rules, and the room in which it thinks."""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.records import Data, Grid, Int8, Int16, Record, Row
from odyssey_sim.games.points_odyssey.engine.rules import Achievement
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.learning.ensemble import Ensemble
from odyssey_sim.learning.forecast import Forecast
from odyssey_sim.learning.mind import Mind

AIRLINE_LANES, PARTNER_LANES, PADDED = 8, 16, 32
MAX_MILESTONES = limits.MAX_ACHIEVEMENTS + 16
MAX_PRIZES = 6
MAX_OPTIONS = 2**limits.MAX_HAND
TICKET_WORDS = limits.MAX_TICKETS // 64
HORIZONS = 3
"""Its spending power is reckoned at its next chance to travel, a little later, and a turn after that."""

Floats = Row[np.float32]


class ByAirline(Record):
    miles: Annotated[Floats, AIRLINE_LANES]  # of the shortest single flight; infinite for none


class ByPartner(Record):
    values: Annotated[Floats, PARTNER_LANES]


class Prize(Record):
    """A milestone that is worth changing one's whole game for."""

    milestone: int
    stake: float  # in usual tickets


class Atlas(Record):
    sympathy: float  # what a VP of another player's is worth
    per_point: float  # makes a usual fare a half
    per_vp: float  # makes a usual ticket's stake 1
    milestone_count: int
    end_effects: int  # the set that give VP at the end of the game
    sure_effects: int  # of those, the set that pay for a count which never falls
    reaches_rivals: bool  # an effect can change another player
    minds_the_lead: bool  # an effect may depend on who leads
    transfers_pay: bool  # so well that one could be worth the Build
    timed_effects: int  # the set that no move sets off
    place_effects: int  # of those, the set that depend on where the player is
    milestones: Annotated[Row[Achievement], MAX_MILESTONES]  # the achievements, then what effects ask for
    prize_count: int
    prizes: Annotated[Row[Prize], MAX_PRIZES]
    moved_by: Annotated[Row[int], 16]  # by action, the set of milestones that it can bring nearer
    per_step: Annotated[Row[float], MAX_MILESTONES]
    airlines: Annotated[Floats, AIRLINE_LANES]  # 1 for each that there is
    rival_sides: Forecast  # 1 for each rival's chance
    leftover_vp: Annotated[Floats, PADDED]  # for a point
    ratios: Annotated[Row[ByPartner], limits.MAX_BANKS]
    ticket_words: int  # 0 if past landings do not count
    rich_tickets: Annotated[Row[int], TICKET_WORDS]  # worth more than the mean, so counted twice
    tickets_from: Annotated[Grid[int], limits.MAX_CITIES, TICKET_WORDS]
    tickets_to: Annotated[Grid[int], limits.MAX_CITIES, TICKET_WORDS]
    origins: Annotated[Row[int], limits.MAX_CITIES]  # of the tickets to a city
    counted_stops: Annotated[Row[int], limits.MAX_CITIES]  # one leg away, if a connection is a landing
    nonstops: Annotated[Grid[ByAirline], limits.MAX_CITIES, limits.MAX_CITIES]
    flights: Annotated[Grid[ByAirline], limits.MAX_CITIES, limits.MAX_CITIES]  # of one leg or two
    errands: Annotated[Grid[ByAirline], 2 * limits.MAX_TICKETS, limits.MAX_CITIES]  # by 2 * ticket + started


class Knowledge(Data):
    atlas: Atlas
    ensemble: Ensemble


class Option(Record):
    action: Int16  # an Action, or one of those in options.py
    programme: Int16  # or the card, or the set of tickets
    via: Int8
    to: Int8
    bank: Int8  # of a transfer; for a trip, where it first rests, or NONE
    is_long_shot: bool
    price: int  # or the amount
    key: float


class Prospects(Record):
    """What stays the same over one decision."""

    rival_cities: int
    rival_routes: int
    rival_vp: int  # in all
    ripeness: float  # the share of the game that is over
    # Sets of tickets, in words of 64.
    unseen: Annotated[Row[int], TICKET_WORDS]  # in the deck, or in a rival's hand
    started: Annotated[Row[int], TICKET_WORDS]  # by its journey
    finished: Annotated[Row[int], TICKET_WORDS]
    flights_seen: int  # one more than it had taken when those two were worked out
    per_unseen: float
    contested: int  # the set of race goals that two rivals have started


class BySide(Record):
    sides: Forecast


class Rivalry(Record):
    """In VP, with each rival in the lane of their chance."""

    target: int  # a team's
    scores: Forecast
    hopes: Forecast
    reliance: Annotated[Row[BySide], AIRLINE_LANES]  # what they lose if it sells out
    room: Forecast


class Purse(Record):
    is_stale: bool  # `coming` is not that of the present position
    cards: int  # the set for which `earnings` is reckoned
    flights: int  # the number after which `miles_per_point` holds
    miles_per_point: float
    earnings: Annotated[Floats, PADDED]  # by programme, in a usual turn
    coming: Annotated[Grid[np.float32], HORIZONS, limits.MAX_BANKS]  # the points that a bank gains by then
    points: Annotated[Floats, PADDED]  # by programme
    bonuses: Annotated[Floats, PARTNER_LANES]  # what a held transfer bonus multiplies by
    powers: Annotated[Row[ByPartner], HORIZONS]  # in points
    reaches: Annotated[Row[ByAirline], HORIZONS]


class Budget(Record):
    """The most that a partner can be paid now."""

    plain: int  # without the Build
    rested: int  # after resting at `bank`
    bank: int
    most: int  # that, or with two transfers


class Shortlist(Record):
    """The two best flights to each city by a rough rating, which is in their high bits."""

    flights: Annotated[Grid[int], limits.MAX_CITIES, 2]
    ranked: Annotated[Row[int], 2 * limits.MAX_CITIES]


class Wishes(Record):
    """The cities that its tickets and the race goals need next."""

    cities: int  # a set
    worth: Annotated[Floats, limits.MAX_CITIES]  # of a landing there, in usual tickets


class Decision(Record):
    """All that one decision takes."""

    mind: Mind
    knows_table: bool
    round_surveyed: int  # plus 1
    cards_surveyed: int  # changes whenever the deck, the hand or the journey does
    has_deferred: bool  # the Build, until after the Travel
    has_travelled: bool  # or chosen not to
    is_spent: bool  # the turn has nothing more to decide
    long_shots: int  # the set of cards that are listed only if their bank's best card does well
    option_count: int
    options: Annotated[Row[Option], MAX_OPTIONS]
    stale_milestones: int  # the set whose gauges are not those of the present position
    has_stale_journey: bool
    prospects: Prospects
    rivalry: Rivalry
    purse: Purse
    budgets: Annotated[Row[Budget], limits.MAX_PROGRAMMES]  # by partner
    shortlist: Shortlist
    wishes: Wishes


class Thoughts(Record):
    round_seen: int
    decision: Decision
