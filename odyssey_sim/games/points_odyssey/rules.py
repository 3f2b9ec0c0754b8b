"""The rules as compiled code reads them: `schema.py` with ids turned into numbers, plus look-up tables.

Things are numbered in the order of their files. Programmes share one numbering: banks, airlines, brands.
A `_percent` here is a multiplier, so 100 changes nothing. A "set" holds each member as a bit.
What docs/bots.md lists stays 64 bits wide, since a plain Python bot would overflow a narrow number.
"""

from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row
from odyssey_sim.games.points_odyssey.limits import (
    MAX_ACHIEVEMENTS,
    MAX_AIRLINES,
    MAX_BANKS,
    MAX_BRANDS,
    MAX_CARDS,
    MAX_CATEGORIES,
    MAX_CHARACTERS,
    MAX_CITIES,
    MAX_EVENTS,
    MAX_HOTELS,
    MAX_PATHS,
    MAX_PROGRAMMES,
    MAX_ROUNDS,
    MAX_SPEND_WEIGHT,
    MAX_TICKETS,
)
from odyssey_sim.games.points_odyssey.terms import Counter

NO_STOP = MAX_CITIES
NOWHERE = MAX_CITIES + 1
IDLE_STOP = MAX_CITIES + 2
"""In place of a city, where it must index a row: a nonstop's stop, no city, and a stop that is no landing."""
PAGE_FLIGHTS, PAGE_LENGTHS = 64, 16
FLIGHT_NUMBERS = 64 * PAGE_FLIGHTS
"""To an airline. A flight's number is that many times its airline's, plus its place in its city's pages."""
# A page ends when it is full of flights or of lengths, or with its city.
_MAX_PAGES = MAX_PATHS * MAX_AIRLINES // PAGE_FLIGHTS + MAX_PATHS // (PAGE_LENGTHS - 1) + MAX_CITIES
LONGEST_REACH = 2 * MAX_ROUNDS + 2
"""The most steps of a counter that a bot looks ahead."""
HIGHEST_COUNT = 12 * MAX_ROUNDS
"""Of any counter: a turn brings at most two legs and ten more from an event."""
UNREACHABLE = 2**31 - 1
"""As a count or a distance."""


class CategoryRow(Record):
    values: Annotated[Row[float], MAX_CATEGORIES]


class CardRow(Record):
    values: Annotated[Row[float], MAX_CARDS]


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
    spent_categories: int  # a set
    category_vp: Annotated[Row[Int16], MAX_CATEGORIES]
    category_percent: Annotated[Row[Int16], MAX_CATEGORIES]
    programme_percent: Annotated[Row[Int16], MAX_PROGRAMMES]
    spend: Annotated[Row[Int16], MAX_CATEGORIES]
    start_points: Annotated[Row[int], MAX_PROGRAMMES]  # everyone's included
    rate_percent: Annotated[
        Grid[Int16], MAX_CARDS, MAX_CATEGORIES
    ]  # the printed rate, or the skill's minimum
    category_of_roll: Annotated[Row[Int8], MAX_SPEND_WEIGHT]
    # For bots: the points that a card earns from one dollar of a category, skills included, both ways round.
    card_points: Annotated[Row[CategoryRow], MAX_CARDS]
    category_points: Annotated[Row[CardRow], MAX_CATEGORIES]
    spend_share: Annotated[Row[float], MAX_CATEGORIES]
    ticket_stakes: Annotated[Row[float], MAX_TICKETS]  # completing a held ticket, against failing it


class Card(Record):
    bank: int
    premium: bool
    signup_bonus: int
    min_spend: int
    earns_into: int
    rate_percent: Annotated[Row[Int16], MAX_CATEGORIES]


class Programme(Record):
    points_per_vp: int
    funders: int  # the set of banks that transfer here
    route_share: float  # of an airline: the fraction of routes that it flies
    cards: int  # of a bank: the set that it issues
    hotel_appeal: float  # of a bank: how cheap its best brand's hotels are; about 1
    ratio_percent: Annotated[Row[Int32], MAX_BANKS]  # by bank; 0 if it is no partner
    partner_percent: Annotated[Row[float], MAX_PROGRAMMES]  # of a bank: the same, by partner


class Hotel(Record):
    city: int
    brand: int
    price: int  # after stay_price_percent
    vp: int  # after stay_vp_multiplier


class CityHotels(Record):
    """By brand."""

    prices: Annotated[Row[float], MAX_PROGRAMMES]
    vp: Annotated[Row[Int32], MAX_PROGRAMMES]


class BrandHotels(Record):
    """By city."""

    prices: Annotated[Row[float], MAX_CITIES]
    vp: Annotated[Row[Int32], MAX_CITIES]


class Ticket(Record):
    origin: int
    destination: int
    vp: int
    penalty: int
    coast_to_coast: bool
    coast_share: float  # the same, as bots multiply by it


class Event(Record):
    effect: int
    target: int
    amount: int


class Achievement(Record):
    counts: int
    needs: int
    vp: int  # after achievement_vp_percent
    brand: int
    balance: int


class StepWorths(Record):
    """For bots: one more step of a counter, as its share of the achievements that are within reach."""

    values: Annotated[Grid[float], HIGHEST_COUNT + 1, LONGEST_REACH + 1]  # by the count so far, and the reach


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


class Leg(Record):
    miles: Int32
    route: Int16
    airlines: Int16  # a set; empty where there is no route


class CityRow(Record):
    values: Annotated[Row[Int8], MAX_CITIES]


class Rules(Record):
    rounds: int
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
    counted_brands: int  # the set whose nights an achievement counts
    premium_cards: int  # a set
    mean_ticket_vp: float
    mean_ticket_penalty: float

    achievements_by_counter: Annotated[Row[int], len(Counter)]  # sets
    least_needs: Annotated[Row[Int32], len(Counter)]  # of any achievement with that counter
    achievements: Annotated[Row[Achievement], MAX_ACHIEVEMENTS]
    programmes: Annotated[Row[Programme], MAX_PROGRAMMES]
    cards: Annotated[Row[Card], MAX_CARDS]
    min_spends: Annotated[Row[float], MAX_CARDS]
    hotels: Annotated[Row[Hotel], MAX_HOTELS]
    tickets: Annotated[Row[Ticket], MAX_TICKETS]
    events: Annotated[Row[Event], MAX_EVENTS]
    event_deck: Annotated[Row[Int8], MAX_EVENTS]  # each event once per copy
    characters: Annotated[Row[Character], MAX_CHARACTERS]
    ticket_ends: Annotated[Row[CityRow], MAX_CITIES]  # by origin: 1 for each city with a ticket from there
    tickets_from: Annotated[Row[Int8], MAX_CITIES]  # how many tickets start in this city
    hotel_at: Annotated[Grid[Int8], MAX_CITIES, MAX_PROGRAMMES]  # by city and brand, or NONE
    brands_in: Annotated[Row[Int32], MAX_CITIES]  # the set with a hotel there
    city_hotels: Annotated[Row[CityHotels], MAX_CITIES]
    brand_hotels: Annotated[Row[BrandHotels], MAX_PROGRAMMES]
    legs: Annotated[Grid[Leg], MAX_CITIES, MAX_CITIES]
    hops: Annotated[Grid[int], MAX_CITIES, MAX_CITIES]  # the fewest routes between two cities
    fewest_miles: Annotated[Grid[int], MAX_CITIES, MAX_CITIES]  # over any airlines and any number of legs
    # Every flight of one or two legs from a city is on the pages from its first up to the next city's.
    first_page: Annotated[Row[Int16], MAX_CITIES + 1]
    pages: Annotated[Row[Page], _MAX_PAGES]
    # By counter, and then by brand for the nights with it.
    step_worths: Annotated[Row[StepWorths], len(Counter) + MAX_BRANDS]
