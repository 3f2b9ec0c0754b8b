"""The rules as compiled code reads them: `schema.py` with ids turned into numbers.

Things are numbered in the order of their files. Programmes share one numbering: banks, airlines, brands.
A `_percent` here is a multiplier, so 100 changes nothing. A "set" holds each member as a bit.
What docs/bots.md lists stays 64 bits wide, since a plain Python bot would overflow a narrow number.
What only bots read is in `bots/records.py`.
"""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row
from odyssey_sim.effects.records import Book, Rule
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter

UNREACHABLE = 2**31 - 1
"""As a count or a distance."""
NOWHERE = limits.MAX_CITIES
"""In place of a city, where it must index a row."""


class Character(Record):
    home: int  # NONE if borrowed
    starter_card: int  # NONE if borrowed
    card_limit: int
    signup_percent: int
    income_vp: int
    earn_percent: int
    earns_plainly: bool  # no skill changes its points by a percentage
    flight_price_percent: int
    first_flight_price_percent: int
    first_flight_vp: int
    new_city_vp: int
    stay_price_percent: int
    stay_vp: int
    ticket_vp: int
    penalty_percent: int
    spend_total: int
    starting_banks: int  # the set that count as used from the start
    category_vp: Annotated[Row[Int16], limits.MAX_CATEGORIES]
    category_percent: Annotated[Row[Int16], limits.MAX_CATEGORIES]
    programme_percent: Annotated[Row[Int16], limits.MAX_PROGRAMMES]
    spend: Annotated[Row[Int16], limits.MAX_CATEGORIES]
    start_points: Annotated[Row[int], limits.MAX_PROGRAMMES]  # everyone's included
    rate_percent: Annotated[Grid[Int16], limits.MAX_CARDS, limits.MAX_CATEGORIES]  # with any minimum
    category_of_roll: Annotated[Row[Int8], limits.MAX_SPEND_WEIGHT]


class Card(Record):
    bank: int
    premium: bool
    signup_bonus: int
    min_spend: int
    earns_into: int
    rate_percent: Annotated[Row[Int16], limits.MAX_CATEGORIES]


class Programme(Record):
    points_per_vp: int
    ratio_percent: Annotated[Row[Int32], limits.MAX_BANKS]  # by bank; 0 if it is no partner


class Hotel(Record):
    city: int
    brand: int
    price: int  # after stay_price_percent
    vp: int  # after stay_vp_multiplier


class Ticket(Record):
    origin: int
    destination: int
    vp: int
    penalty: int
    coast_to_coast: bool


class Achievement(Record):
    counts: int
    needs: int
    vp: int  # after achievement_vp_percent
    brand: int
    balance: int


class Leg(Record):
    miles: Int32
    route: Int16
    airlines: Int16  # a set; empty where there is no route


class CityRow(Record):
    values: Annotated[Row[Int8], limits.CITY_LANES]


class Rules(Record):
    rounds: int
    turn_order: int
    has_extras: bool  # effects, seats' bonuses or late counters
    late_counters: int  # the set that an achievement counts
    devaluing_events: int  # the set for which a brand is rolled
    random_homes: bool
    draft_characters: bool
    opening_pool: int
    opening_deal: int
    opening_keep: int
    income_chunks: int
    chunk_dollars: int
    sure_approval_below: int
    approval_percent: int
    apply_needs_spend: bool
    apply_needs_travel: bool
    rest_points: int
    minimum_transfer: int
    bonuses_expire: bool
    award_tickets: int
    award_tickets_shared: bool
    connections_count: bool
    first_flight_once: bool
    first_stay_vp: int
    ticket_draw: int
    ticket_limit: int
    race_goals: int
    race_goal_vp: int
    tickets_count_past_landings: bool
    most_cities_vp: int
    most_cities_tied_vp: int
    longest_route_vp: int
    co_op: bool
    co_op_target_vp: int
    co_op_vp_per_empty_seat: int
    meter_limit: int
    meter_price_step: int

    character_count: int
    category_count: int
    card_count: int
    city_count: int
    hotel_count: int
    ticket_count: int
    achievement_count: int
    event_deck_size: int
    bank_count: int  # also the first airline
    first_brand: int
    programme_count: int
    hubs: int  # a set of cities
    east_coast: int
    west_coast: int
    denied_cards: int  # a set, as the next is; see bots/denials.py
    denied_achievements: int

    achievements_by_counter: Annotated[Row[int], len(Counter)]  # sets
    least_needs: Annotated[Row[Int32], EARLY_COUNTERS]  # of any achievement with that counter
    achievements: Annotated[Row[Achievement], limits.MAX_ACHIEVEMENTS]
    programmes: Annotated[Row[Programme], limits.MAX_PROGRAMMES]
    cards: Annotated[Row[Card], limits.MAX_CARDS]
    hotels: Annotated[Row[Hotel], limits.MAX_HOTELS]
    tickets: Annotated[Row[Ticket], limits.MAX_TICKETS]
    events: Annotated[Row[Rule], limits.MAX_EVENTS]  # each one's own `effect`; the action is NONE without one
    event_deck: Annotated[Row[Int8], limits.MAX_EVENTS]  # each event once per copy
    characters: Annotated[Row[Character], limits.MAX_CHARACTERS]
    ticket_ends: Annotated[Row[CityRow], limits.MAX_CITIES]  # tickets, by origin and destination
    hotel_at: Annotated[Grid[Int8], limits.MAX_CITIES, limits.MAX_PROGRAMMES]  # by city and brand, or NONE
    brands_in: Annotated[Row[Int32], limits.MAX_CITIES]  # the set with a hotel there
    legs: Annotated[Grid[Leg], limits.MAX_CITIES, limits.MAX_CITIES]
    hops: Annotated[Grid[int], limits.MAX_CITIES, limits.MAX_CITIES]  # the fewest routes between two cities
    shortest_route: Annotated[Row[int], limits.MAX_CITIES]  # the miles of the cheapest from each city
    effects: Book
    blocks: int  # the set of effects that are
    modifiers_at_stops: int  # the set of prices and blocks whose cities count at a connection too
    modifiers_on_stays: int  # the set that can reach one
    seat_vp: Annotated[Row[int], MAX_PLAYERS]
    seat_points: Annotated[Grid[int], MAX_PLAYERS, limits.MAX_PROGRAMMES]
