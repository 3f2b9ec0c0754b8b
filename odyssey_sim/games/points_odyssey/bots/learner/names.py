"""The network's features and heads. A stored network finds its weights by these names: never change one."""

from odyssey_sim.effects.vocabulary import MAX_EFFECTS
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.bots.learner.records import MAX_MILESTONES, MAX_PRIZES
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.learning.features import Numbering
from odyssey_sim.learning.forecast import LANES, shared_heads
from odyssey_sim.learning.network import MAX_FEATURES, MAX_INPUTS

_CHARACTERS, _CITIES = ("characters", limits.MAX_CHARACTERS), ("cities", limits.MAX_CITIES)
_CARDS, _EFFECTS = ("cards", limits.MAX_CARDS), ("effects", MAX_EFFECTS)
_PROGRAMMES, _BRANDS = ("programmes", limits.MAX_PROGRAMMES), ("brands", limits.MAX_BRANDS)

FEATURES = Numbering("bias", MAX_INPUTS)

# Gauges that most options change. Those that change together lie together, which is quicker.
BALANCE = FEATURES.add("balance", each=_PROGRAMMES)
SMALL_CHANGE = FEATURES.add("small_change", each=_PROGRAMMES)
POWER = FEATURES.add("power", each=("airlines", 8))
WEALTH = FEATURES.add("wealth", 3)
UNSEEN = FEATURES.add("unseen", 2)

VISITED = FEATURES.add("visited", each=_CITIES)
JOURNEY = FEATURES.add("journey", 7)
BRAND_NIGHTS = FEATURES.add("brand_nights", each=_BRANDS)
HAND = FEATURES.add("hand", 6)
BEST_FLIGHT = FEATURES.add("best_flight", 8)  # by how soon it can be paid for, and by phase

MILESTONE_WIDTH = 4
MILESTONE = FEATURES.add("milestone", MILESTONE_WIDTH, each=("milestones", MAX_MILESTONES))
EFFECT = FEATURES.add("effect", 4, each=_EFFECTS)
METER = FEATURES.add("meter", 4)


# Gauges that a new card changes.
CARD = FEATURES.add("card", each=_CARDS)
EARNINGS = FEATURES.add("earnings", each=_PROGRAMMES)
SIGNUP = FEATURES.add("signup", each=("banks", limits.MAX_BANKS))
WALLET = FEATURES.add("wallet", 4)

# Gauges that no option changes.
TURNS_TOLD_APART = 12
TURNS_LEFT = FEATURES.add("turns_left", TURNS_TOLD_APART)
TIME = FEATURES.add("time")
TURN = FEATURES.add("turn", MAX_PLAYERS)
RIVALS = FEATURES.add("rivals", 4)
DECK = FEATURES.add("deck", 5)
OPEN_HOTELS = FEATURES.add("open_hotels", each=_BRANDS)
PLAYERS = FEATURES.add("players", MAX_PLAYERS + 1)
SEAT = FEATURES.add("seat", MAX_PLAYERS)
CHARACTER = FEATURES.add("character", each=_CHARACTERS)
RIVAL = FEATURES.add("rival", each=_CHARACTERS)

# Marks.
DRAFTED = FEATURES.add("drafted", each=_CHARACTERS)
PHASE = FEATURES.add("phase", 8)
CITY = FEATURES.add("city", each=_CITIES)
REACHES = 6
TICKET = FEATURES.add("ticket", 12 * REACHES)  # by phase, by kind (own, open goal, contested), and if started
WANTED = FEATURES.add("wanted", each=_CITIES)
ROOM = FEATURES.add("room", 2 * 4)  # for tickets, by whether the Build is left
DRAW = FEATURES.add("draw", 3)
HOTEL = FEATURES.add("hotel", 2, each=_BRANDS)
BEST_HOTEL = FEATURES.add("best_hotel", 4)
PACE_KNOTS = 7
PACE = FEATURES.add("pace", PACE_KNOTS, each=("prizes", MAX_PRIZES))

# Direct gauges, by side.
FEATURES.go_on(MAX_FEATURES)
OUTLOOK = FEATURES.add("outlook", LANES)  # in the lane of that side's chance
STANDING_WIDTH = 8
STANDING = FEATURES.add("standing", MAX_PLAYERS * STANDING_WIDTH)
PROSPECT = FEATURES.add("prospect", MAX_PLAYERS, each=_CHARACTERS)  # how much of the game it has left

HEADS = shared_heads()
COUNT_HEAD = HEADS.add("count", len(Counter))
BRAND_HEAD = HEADS.add("brand_nights", each=_BRANDS)
EFFECT_HEAD = HEADS.add("effect", each=_EFFECTS)
CARD_HEAD = HEADS.add("card")
