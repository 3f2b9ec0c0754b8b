"""The fixed vocabulary of the rules. In files and results each term is its name in lower case."""

from enum import IntEnum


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
    # The late ones, which are looked at after each step, and only if an achievement counts them.
    CITIES = 8
    FLIGHTS = 9
    ROUTES = 10
    STAYS = 11
    STAY_CITIES = 12
    BRANDS = 13
    TICKETS = 14
    OPEN_TICKETS = 15
    RACE_GOALS = 16
    CARDS = 17
    POINTS = 18
    VP = 19
    ACHIEVEMENTS = 20


EARLY_COUNTERS = Counter.CITIES.value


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
    EFFECTS = 9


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
    EFFECTS = 6  # those of the start or the end of a round, or of the end of the game


def words(terms: type[IntEnum]) -> list[str]:
    return [term.name.lower() for term in terms]
