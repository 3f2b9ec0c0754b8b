"""The rules as compiled code reads them: `schema.py` with ids turned into numbers, plus look-up tables.

Things are numbered in the order of their files. Programmes share one numbering: banks, airlines, brands.
A `_percent` here is a multiplier, so 100 changes nothing. A "set" holds each member as a bit.
What docs/bots.md lists stays 64 bits wide, since a plain Python bot would overflow a narrow number.
"""

from typing import Annotated

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row, record_at
from odyssey_sim.effects.records import Book, Rule
from odyssey_sim.engine.sitting import MAX_PLAYERS, Sitting
from odyssey_sim.games.points_odyssey.engine.lookups import (
    FIRST_STEP_ROW,
    LONGEST_REACH,
    MAX_PAGES,
    BrandHotels,
    CardRow,
    CategoryRow,
    CityHotels,
    CityRow,
    Page,
)
from odyssey_sim.games.points_odyssey.rules.limits import (
    MAX_ACHIEVEMENTS,
    MAX_BANKS,
    MAX_CARDS,
    MAX_CATEGORIES,
    MAX_CHARACTERS,
    MAX_CITIES,
    MAX_EVENTS,
    MAX_HOTELS,
    MAX_PROGRAMMES,
    MAX_SPEND_WEIGHT,
    MAX_TICKETS,
)
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter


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
    rate_percent: Annotated[Grid[Int16], MAX_CARDS, MAX_CATEGORIES]  # as printed, or the skill's minimum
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
    cities: int  # of a bank: the set that its partner airlines fly to
    cards: int  # of a bank: the set that it issues
    hotel_appeal: float  # of a bank: how cheap its best brand's hotels are; about 1
    ratio_percent: Annotated[Row[Int32], MAX_BANKS]  # by bank; 0 if it is no partner
    partner_percent: Annotated[Row[float], MAX_PROGRAMMES]  # of a bank: the same, by partner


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
    counted_brands: int  # the set whose nights an achievement counts
    premium_cards: int  # a set
    denied_cards: int  # a set, as the next is; see denials.py
    denied_achievements: int
    mean_ticket_vp: float
    mean_ticket_penalty: float
    usual_fare: float  # the median route's, by which bots judge any number of points

    achievements_by_counter: Annotated[Row[int], len(Counter)]  # sets
    least_needs: Annotated[Row[Int32], EARLY_COUNTERS]  # of any achievement with that counter
    achievements: Annotated[Row[Achievement], MAX_ACHIEVEMENTS]
    programmes: Annotated[Row[Programme], MAX_PROGRAMMES]
    cards: Annotated[Row[Card], MAX_CARDS]
    min_spends: Annotated[Row[float], MAX_CARDS]
    hotels: Annotated[Row[Hotel], MAX_HOTELS]
    tickets: Annotated[Row[Ticket], MAX_TICKETS]
    events: Annotated[Row[Rule], MAX_EVENTS]  # each one's own `effect`; the action is NONE without one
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
    pages: Annotated[Row[Page], MAX_PAGES]
    # For bots: one more step of a counter, as its share of the achievements within so many steps.
    step_worths: Annotated[Grid[float], FIRST_STEP_ROW[-1], LONGEST_REACH + 1]
    effects: Book
    blocks: int  # the set of effects that are
    modifiers_at_stops: int  # the set of prices and blocks whose cities count at a connection too
    trips_can_empty_banks: bool
    modifiers_on_stays: int  # the set that can reach one
    modifiers_on_partner: Annotated[Row[int], MAX_PROGRAMMES]
    seat_vp: Annotated[Row[int], MAX_PLAYERS]
    seat_points: Annotated[Grid[int], MAX_PLAYERS, MAX_PROGRAMMES]
    # For bots, in points: roughly what a card's effects bring in each turn, and once.
    card_earnings: Annotated[Row[float], MAX_CARDS]
    card_windfalls: Annotated[Row[float], MAX_CARDS]
    # For bots: the set of effects that pay or charge VP for what a player has done, or holds.
    counting_effects: int


@inline
def rules_of(seat: int, rules: Rules, sitting: Sitting) -> Rules:
    """Those of a seat's own turns. Only an audit makes them differ from the table's."""
    if rarely(sitting.places[seat].rules_at):
        own: Rules = record_at(sitting.places[seat].rules_at, Rules)
        return own
    return rules
