"""The fixed vocabulary of the rules. In files and results each term is its name in lower case."""

from enum import IntEnum


class Effect(IntEnum):
    """What a card does."""

    GAIN_MILES = 0
    LOSE_MILES = 1
    MOVE_FORWARD = 2
    LOSE_TURN = 3
    ROLL_AGAIN = 4
    GO_TO_CITY = 5
    UPGRADE = 6
    CITY_BONUS = 7
    NONE = 8  # for a card that consists of the effects that it owns


class Source(IntEnum):
    """How a player came to fly to a city. A score is the marks on the checklist, so these add up to it."""

    HOME = 0
    ROLLED = 1
    FREE_CHOICE = 2
    PAID_CHOICE = 3
    AUTOMATIC_FLIGHT = 4
    CARD = 5


class Moment(IntEnum):
    """What has just happened when an observer is called."""

    SETUP = 0
    TURN_START = 1
    TURN_LOST = 2
    DEPARTURE = 3
    UPGRADE = 4
    MOVE = 5
    CARD = 6
    ARRIVAL = 7
    TURN_END = 8
    GAME_END = 9
    EFFECTS = 10


# These index the engine's arrays, so they are plain numbers.
CABINS = ("coach", "first_class")
COACH, FIRST_CLASS = range(len(CABINS))

REDEMPTIONS = ("choose_city", "upgrade", "automatic_flight")
CHOOSE_CITY, UPGRADE, AUTOMATIC_FLIGHT = range(len(REDEMPTIONS))

EFFECTS = tuple(effect.name.lower() for effect in Effect)
SOURCES = tuple(source.name.lower() for source in Source)
