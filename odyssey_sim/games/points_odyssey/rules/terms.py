"""The fixed vocabulary of the rules. In files and results each term is its name in lower case."""

from enum import IntEnum


class Effect(IntEnum):
    """What an event does."""

    TRANSFER_BONUS = 0
    CATEGORY_MULTIPLIER = 1
    EARN_BONUS = 2
    LOSE_POINTS = 3
    TAKE_POINTS = 4
    STARTER_BANK_POINTS = 5
    RICHEST_BANK_POINTS = 6
    AIRLINE_MILES = 7
    FLIGHT_DISCOUNT = 8
    LEG_DISCOUNT = 9
    EXTRA_SEGMENTS = 10
    NO_TRAVEL = 11
    STAY_VP = 12
    STAY_DISCOUNT = 13
    NIGHTS = 14
    DEVALUATION = 15


class Counter(IntEnum):
    """What an achievement counts."""

    SEGMENTS = 0
    NIGHTS = 1
    BRAND_NIGHTS = 2
    COAST_TRIPS = 3
    HUBS = 4
    FUNDED_BANKS = 5
    TRANSFERS = 6
    CARD_BANKS = 7


class Source(IntEnum):
    """Where VP come from."""

    TICKETS = 0
    RACE_GOALS = 1
    HOTELS = 2
    ACHIEVEMENTS = 3
    SKILLS = 4
    MOST_CITIES = 5
    LONGEST_ROUTE = 6
    LEFTOVERS = 7
    PENALTIES = 8


class Action(IntEnum):
    TRANSFER = 0
    FLY = 1
    STAY = 2
    APPLY = 3
    REST = 4
    DRAW = 5
    ASSIGN = 6


class Moment(IntEnum):
    """What has just happened when an observer is called."""

    SETUP = 0
    EVENT = 1
    INCOME = 2
    MOVE = 3
    TURN_END = 4
    GAME_END = 5


def words(terms: type[IntEnum]) -> list[str]:
    return [term.name.lower() for term in terms]
