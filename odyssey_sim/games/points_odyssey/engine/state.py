"""A game in progress. A bot is given the public `Table` and its own `Seat`, never the `State`."""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row
from odyssey_sim.effects.records import Ledger
from odyssey_sim.effects.vocabulary import MAX_EFFECTS
from odyssey_sim.engine.dice import Dice
from odyssey_sim.engine.sitting import MAX_PLAYERS, MAX_WEIGHTS, Own
from odyssey_sim.engine.turn_order import Order
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Source

# How far along a ticket or a race goal is.
NOT_STARTED, STARTED, FINISHED = range(3)


class Wants(Record):
    """The landings that each of a few tickets still needs, side by side. NOWHERE stands for none."""

    next_city: Annotated[Row[Int8], limits.MAX_HAND]
    last_city: Annotated[Row[Int8], limits.MAX_HAND]
    finished: int  # the set that need none


class Player(Record):
    character: int
    home: int
    city: int
    vp: int
    card_count: int
    held_cards: int  # a set
    card_banks: int  # the set of their banks
    pending_cards: int  # the set whose signup bonus is still to come
    used_banks: int  # a set: any that it leaves out have never held the player's points
    flight_discount: int  # held, in percent
    stay_vp_bonus: int  # held
    visited: int  # a set of cities
    stayed_in: int  # a set of cities
    achievements: int  # a set; one that is denied is in it from the start
    denied_achievements: int  # how many
    flights: int
    segments: int
    distinct_routes: int
    nights: int
    stays: int
    stayed_with: int  # a set of brands
    tickets_completed: int  # private ones
    goals_claimed: int
    unnoted_tickets: int  # completed, with their effects still to come
    unnoted_goals: int
    transfers: int
    coast_trips: int
    open_tickets: int  # how many; which ones is secret
    finished_tickets: int  # how many of all the tickets the journey so far completes
    spent_last_turn: bool
    travelled_last_turn: bool
    sources: Annotated[Row[int], len(Source)]
    goal_progress: Annotated[Row[int], limits.MAX_RACE_GOALS]
    balances: Annotated[Row[int], limits.MAX_PROGRAMMES]
    goal_wants: Wants
    next_needs: Annotated[Row[Int32], EARLY_COUNTERS]  # below this count, no achievement is due
    transfer_bonus: Annotated[Row[Int32], limits.MAX_PROGRAMMES]  # held, in percent
    assigned_card: Annotated[Row[Int8], limits.MAX_CATEGORIES]  # or NONE
    best_card: Annotated[Row[Int8], limits.CATEGORY_LANES]  # by printed rate
    best_rate: Annotated[Row[Int16], limits.MAX_CATEGORIES]  # that card's
    earning_card: Annotated[Row[Int8], limits.CATEGORY_LANES]  # the assigned one, or else the best
    finishable: Annotated[Row[Int8], limits.CITY_LANES]  # how many more tickets a landing completes
    brand_nights: Annotated[Row[Int32], limits.MAX_PROGRAMMES]
    cards: Annotated[Row[int], limits.MAX_CARDS]  # the starter card first
    spend_needed: Annotated[Row[int], limits.MAX_CARDS]  # by card: dollars short of its signup bonus
    visited_before: Annotated[Row[int], limits.MAX_CITIES]  # by city: the set before its latest landing
    flown: Annotated[Row[int], limits.MAX_CITIES]  # the set of cities joined to this one by a route flown
    completed: Annotated[Row[Int8], limits.MAX_TICKETS]  # private tickets and race goals


class Turn(Record):
    """The active player's slots, and what this turn's event changes."""

    event: int
    build_left: bool
    travel_left: bool
    travelled: bool
    transfers_made: int
    moves_made: int
    boosted_category: int
    category_multiplier: int
    boosted_programme: int
    earn_bonus: int
    leg_discount: int
    extra_segments: int
    stay_discount: int
    rolled_brand: int  # for a devaluation
    devalues: bool
    modifiers: int  # the set of effects that change a price or block a trip for this player
    spend: Annotated[Row[Int32], limits.MAX_CATEGORIES]


class Modifier(Record):
    cities: int  # the set that it reaches
    owners: int  # the set whose copies were read
    cities_by_owner: Annotated[Row[int], MAX_PLAYERS]


class Table(Record):
    player_count: int
    round_number: int  # from 1; 0 during setup
    active_seat: int  # from 0
    tickets_in_deck: int
    available_characters: int  # a set, during a draft
    devalued_brand: int  # or NONE
    devaluation: int  # in percent
    meter: int  # co-op only
    team_lost: bool
    turn: Turn
    order: Order
    goals: Annotated[Row[int], limits.MAX_RACE_GOALS]  # tickets, or NONE
    open_brands: Annotated[Row[Int32], limits.MAX_CITIES]  # the set with an unclaimed hotel there
    award_tickets: Annotated[Row[int], limits.MAX_PROGRAMMES]
    claimed: Annotated[Row[bool], limits.MAX_HOTELS]
    players: Annotated[Row[Player], MAX_PLAYERS]
    ledger: Ledger
    modifiers: Annotated[Row[Modifier], MAX_EFFECTS]  # by effect; only the turn's have a meaning


class Hand(Record):
    count: int
    tickets: Annotated[Row[int], limits.MAX_HAND]
    progress: Annotated[Row[int], limits.MAX_HAND]
    wants: Wants


class Offer(Record):
    """Tickets from which to keep some."""

    count: int
    fewest: int
    most: int
    tickets: Annotated[Row[int], limits.MAX_HAND]


class Move(Record):
    """Only the fields that the action needs have a meaning."""

    action: int
    bank: int
    programme: int  # the transfer partner, airline or hotel brand
    amount: int
    via: int
    to: int
    card: int
    category: int


class Answer(Record):
    """What a bot has decided. The helpers in `moves.py` fill it."""

    move_count: int
    ends_turn: bool
    kept: int  # a set of positions in the offer
    character: int
    moves: Annotated[Row[Move], limits.MAX_MOVES]


class Memory(Record):
    """A bot's own, zero when a game starts."""

    notes: Annotated[Row[float], 32]


class Seat(Record):
    number: int  # from 0
    hand: Hand
    offer: Offer
    dice: Dice
    weights: Annotated[Row[float], MAX_WEIGHTS]
    own: Own
    memory: Memory
    answer: Answer


class Usage(Record):
    """Counts over many games, for design health. Leads are in sixtieths, as win credit is."""

    hotel_claims: Annotated[Row[int], limits.MAX_HOTELS]
    route_legs: Annotated[Row[int], limits.MAX_ROUTES]
    cards_taken: Annotated[Row[int], limits.MAX_CARDS]
    card_games: Annotated[Row[int], limits.MAX_CARDS]  # games in which anyone took it
    achievement_games: Annotated[Row[int], limits.MAX_ACHIEVEMENTS]
    trips: Annotated[Row[int], limits.MAX_PROGRAMMES]
    events_drawn: Annotated[Row[int], limits.MAX_EVENTS]
    tickets_kept: Annotated[Row[int], limits.MAX_TICKETS]
    tickets_failed: Annotated[Row[int], limits.MAX_TICKETS]
    goals_dealt: Annotated[Row[int], limits.MAX_TICKETS]
    goals_claimed: Annotated[Row[int], limits.MAX_TICKETS]
    seat_turns: Annotated[Row[int], MAX_PLAYERS]
    sold_out_turns: Annotated[Grid[int], MAX_PLAYERS, limits.MAX_PROGRAMMES]
    character_turns: Annotated[Row[int], limits.MAX_CHARACTERS]
    flights: Annotated[Row[int], limits.MAX_CHARACTERS]
    stays: Annotated[Row[int], limits.MAX_CHARACTERS]
    unused_travel: Annotated[Row[int], limits.MAX_CHARACTERS]  # turns; not those that an event forbade
    stranded_points: Annotated[Grid[int], limits.MAX_CHARACTERS, limits.MAX_PROGRAMMES]  # worth no VP
    stuck: Annotated[Row[int], limits.MAX_CHARACTERS]  # games; see `outcome.is_stuck`
    effects_fired: Annotated[Row[int], MAX_EFFECTS]
    empty_decks: Annotated[Row[int], limits.MAX_ROUNDS]  # games with no ticket left after this round
    rounds_finished: Annotated[Row[int], limits.MAX_ROUNDS]
    leads: Annotated[Grid[int], limits.MAX_ROUNDS, limits.MAX_CHARACTERS]
    leader_wins: Annotated[Row[int], limits.MAX_ROUNDS]  # lead times win credit


class RouteSearch(Record):
    links: Annotated[Row[int], limits.MAX_CITIES]
    droppable: Annotated[Row[int], limits.MAX_CITIES]


class SpendRolls(Record):
    """A seat's rolls for the whole game, made at setup."""

    faces: Annotated[Row[Int32], limits.MAX_ROUNDS * limits.MAX_INCOME_CHUNKS]


class State(Record):
    table: Table
    seats: Annotated[Row[Seat], MAX_PLAYERS]
    moment: int
    timed_trigger: int  # at Moment.EFFECTS
    move: Move  # the latest, if it was illegal or there is an observer
    objection: int  # to that move
    deck_top: int
    deck: Annotated[Row[int], limits.MAX_TICKETS]  # a ring
    events_left: int
    event_deck: Annotated[Row[Int8], limits.MAX_EVENTS]
    setup_dice: Dice
    event_dice: Dice
    devaluation_dice: Dice
    approval_dice: Annotated[Row[Dice], MAX_PLAYERS]
    leaders: Annotated[Row[int], limits.MAX_ROUNDS]  # the set of seats ahead after each round
    achievements: Annotated[Grid[int], limits.MAX_ROUNDS, MAX_PLAYERS]  # by round and seat: the set by then
    travel_turns: Annotated[Row[int], MAX_PLAYERS]  # by seat: those with a flight or a stay
    shortlist: Annotated[Row[int], limits.MAX_TICKETS]  # scratch for setup
    ranks: Annotated[Row[int], limits.MAX_TICKETS]  # of the shortlist
    route_search: RouteSearch
    spend_rolls: Annotated[Row[SpendRolls], MAX_PLAYERS]
    usage: Usage
