"""The engine's records as bots see them: with their tables in the rules, and room to think in the seat.

The engine is compiled for these larger records, and knows nothing of the fields that they add. `tables.py`
fills the tables.
"""

from itertools import accumulate
from typing import Annotated

from odyssey_sim.compiler.records import Grid, Int8, Int16, Int32, Record, Row
from odyssey_sim.effects.vocabulary import MAX_EFFECTS
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.engine import rules, state
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.terms import Counter

NO_STOP, IDLE_STOP = rules.NOWHERE + 1, rules.NOWHERE + 2
"""In place of a city, where it must index a row: a nonstop's stop, and a stop that is no landing."""

PAGE_FLIGHTS, PAGE_LENGTHS = 64, 16
MAX_PAGES = (
    limits.MAX_PATHS * limits.MAX_AIRLINES // PAGE_FLIGHTS
    + limits.MAX_PATHS // (PAGE_LENGTHS - 1)
    + limits.MAX_CITIES
)
"""A page ends when it is full of flights or of lengths, or with its city."""
FLIGHT_NUMBERS = 64 * PAGE_FLIGHTS
"""To an airline. A flight's number is that many times its airline's, plus its place in its city's pages."""

FARES_PER_TRIP, VP_PER_FARE = 1.2, 5
"""In usual fares: what a competent player pays for a trip, and scores for its points."""
LONGEST_REACH = 2 * limits.MAX_ROUNDS + 2
"""The most steps of a counter that a bot looks ahead."""
_HIGHEST_COUNTS = {
    Counter.SEGMENTS: 12 * limits.MAX_ROUNDS,  # an event adds at most ten to a turn's
    Counter.NIGHTS: 11 * limits.MAX_ROUNDS,  # effects can add more, and the last row then serves
    Counter.BRAND_NIGHTS: 0,  # each brand has rows of its own, after the counters'
    Counter.COAST_TRIPS: limits.MAX_TICKETS,
    Counter.HUBS: limits.MAX_CITIES,
    Counter.FUNDED_BANKS: limits.MAX_BANKS,
    Counter.TRANSFERS: 2 * limits.MAX_ROUNDS,
    Counter.CARD_BANKS: limits.MAX_BANKS,
}
_ROWS = [highest + 1 for highest in _HIGHEST_COUNTS.values()] + [limits.MAX_ROUNDS + 1] * limits.MAX_BRANDS
FIRST_STEP_ROW = tuple(accumulate(_ROWS, initial=0))
"""In `Rules.step_worths`, which has a row for each count: by early counter, then by brand, then the end."""


class Page(Record):
    """Up to 64 flights from one city, cheapest first, so that a set of them is one number."""

    next_length: int  # the miles of the first flight on the city's next page, or UNREACHABLE
    lengths: Annotated[Row[Int32], PAGE_LENGTHS]  # the distinct miles on this one, then UNREACHABLE
    # By airline, counted from the first, and by n: the set of its flights with one of the first n lengths.
    served: Annotated[Grid[int], limits.MAX_AIRLINES, PAGE_LENGTHS + 1]
    miles: Annotated[Row[Int32], PAGE_FLIGHTS]
    number: Annotated[Row[Int16], PAGE_FLIGHTS]  # see FLIGHT_NUMBERS
    stop: Annotated[Row[Int8], PAGE_FLIGHTS]  # `via` as an index: a city, NO_STOP or IDLE_STOP
    to: Annotated[Row[Int8], PAGE_FLIGHTS]
    via: Annotated[Row[Int8], PAGE_FLIGHTS]  # NONE for a nonstop
    dearest_leg: Annotated[Row[Int32], PAGE_FLIGHTS]


class CategoryRow(Record):
    values: Annotated[Row[float], limits.CATEGORY_LANES]


class CardRow(Record):
    values: Annotated[Row[float], limits.MAX_CARDS]


class BrandHotels(Record):
    """By city."""

    prices: Annotated[Row[float], limits.MAX_CITIES]
    vp: Annotated[Row[Int32], limits.MAX_CITIES]


class BankSet(Record):
    """What the cards of a set of banks reach together."""

    cities: int
    best_percent: Annotated[Row[Int32], limits.MAX_PROGRAMMES]  # by partner: the best ratio, or 0


class Character(rules.Character):
    spent_categories: int  # a set
    spend_share: Annotated[Row[float], limits.MAX_CATEGORIES]
    card_points: Annotated[Row[CategoryRow], limits.MAX_CARDS]  # for a dollar, skills included
    category_points: Annotated[Row[CardRow], limits.MAX_CATEGORIES]  # the same, the other way round
    ticket_stakes: Annotated[Row[float], limits.MAX_TICKETS]  # completing a held ticket, against failing it


class Programme(rules.Programme):
    funders: int  # the set of banks that transfer here
    route_share: float  # of an airline: the fraction of routes that it flies
    cities: int  # of a bank: the set that its partner airlines fly to
    cards: int  # of a bank: the set that it issues
    hotel_appeal: float  # of a bank: how cheap its best brand's hotels are; about 1


class Rules(rules.Rules):
    programmes: Annotated[Row[Programme], limits.MAX_PROGRAMMES]
    characters: Annotated[Row[Character], limits.MAX_CHARACTERS]
    usual_fare: float  # the median route's, by which bots judge any number of points
    mean_ticket_vp: float
    mean_ticket_penalty: float
    trips_can_empty_banks: bool
    counting_effects: int  # the set that pay or charge VP for what a player has done, or holds
    paid_counters: int  # the set that those count, or a late achievement does
    paid_brands: int  # the set whose nights they count
    counted_triggers: int  # the set that can raise any of those counts
    modifiers_on_partner: Annotated[Row[int], limits.MAX_PROGRAMMES]  # sets of prices and blocks
    tickets_from: Annotated[Row[Int8], limits.MAX_CITIES]  # how many tickets start in this city
    bank_sets: Annotated[Row[BankSet], 2**limits.MAX_BANKS]
    brand_hotels: Annotated[Row[BrandHotels], limits.MAX_PROGRAMMES]
    fewest_miles: Annotated[Grid[int], limits.MAX_CITIES, limits.MAX_CITIES]  # by any number of flights
    # Every flight of one or two legs from a city is on the pages from its first up to the next city's.
    first_page: Annotated[Row[Int16], limits.MAX_CITIES + 1]
    pages: Annotated[Row[Page], MAX_PAGES]
    # One more step of a counter, as its share of the achievements within so many steps.
    step_worths: Annotated[Grid[float], FIRST_STEP_ROW[-1], LONGEST_REACH + 1]
    # In points: roughly what a card's effects bring in each turn, and once.
    card_earnings: Annotated[Row[float], limits.MAX_CARDS]
    card_windfalls: Annotated[Row[float], limits.MAX_CARDS]


class Memory(state.Memory):
    # Kept by wallet.py, with the wallet for which each was last worked out.
    programme_worth: Annotated[Row[float], limits.MAX_PROGRAMMES]
    programmes_rated_for: int
    cards_assigned_for: int


class Landings(Record):
    """What a bot thinks that landing in each city is worth, in fixed-point VP (see ratings.py)."""

    worth: Annotated[Row[int], IDLE_STOP + 1]
    ending_worth: Annotated[Row[int], IDLE_STOP + 1]  # on top, for ending the flight here
    onward_worth: Annotated[Row[int], IDLE_STOP + 1]  # on top, for connecting here to `onward_city`
    onward_city: Annotated[Row[Int8], IDLE_STOP + 1]


class Perk(Record):
    """What a bot would gain from an effect, or lose (see perks.py)."""

    trigger: int
    cities: int  # a set
    forbidden: int  # the set of tags that rule it out
    is_once: bool
    worth: int


class Perks(Record):
    count: int
    each: Annotated[Row[Perk], 2 * MAX_EFFECTS]


class Scratch(Record):
    """Room to think in: it holds nothing from one decision to the next."""

    landings: Landings
    reaches: Annotated[Row[Int32], limits.MAX_AIRLINES]  # by airline: the most miles that it can pay for
    powers: Annotated[Row[int], limits.MAX_AIRLINES]
    page: Page  # with a discount taken off its miles
    card_gain: Annotated[Row[float], limits.MAX_CARDS]
    brand_costs: Annotated[Row[float], limits.MAX_PROGRAMMES]
    point_worths: Annotated[Row[float], limits.MAX_CARDS]
    offer_worth: Annotated[Row[float], limits.MAX_HAND]
    player: state.Player
    hand: state.Hand
    transfer_perks: Annotated[Row[float], limits.MAX_PROGRAMMES]
    card_perks: Annotated[Row[float], limits.MAX_CARDS]
    perks: Perks
    table: state.Table  # on which to try a trip that sets effects off


class Seat(state.Seat):
    memory: Memory
    scratch: Scratch


class State(state.State):
    seats: Annotated[Row[Seat], MAX_PLAYERS]
