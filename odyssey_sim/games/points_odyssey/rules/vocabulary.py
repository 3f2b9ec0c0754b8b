"""The words in which Points Odyssey's effects are written.

To add an action, declare it here and give it a branch in engine/deeds.py; a condition, here and in
engine/readings.py; a trigger, here and where it happens.
"""

from odyssey_sim.effects.vocabulary import Kind, Vocabulary
from odyssey_sim.games.points_odyssey.rules.limits import MAX_PROGRAMMES
from odyssey_sim.games.points_odyssey.rules.terms import Counter

WORDS = Vocabulary("vp", ("VP", "VP"))
_PARTNER = "airline or hotel brand"

CHARACTERS = WORDS.owner("characters", "character")
CARDS = WORDS.owner("cards", "card", "card")
EVENTS = WORDS.owner("events", "event", "drawn", is_drawn=True)

DRAWN = WORDS.trigger("drawn", "When {who} draw{s} {this} event")
INCOME = WORDS.trigger("income", "When {who} collect{s} income")
TRANSFER = WORDS.trigger(
    "transfer",
    "When {who} transfer{s} points",
    tags=("airline", "brand"),
    per_turn=0.8,
    no_charges="a transfer cannot cost points, since the trip that it pays for is already chosen. "
    "Lower the banks' ratios, or charge for the flight or the stay.",
)
CARD = WORDS.trigger("card", "When {who} take{s} {this} card", tags=("card",), per_turn=0)
_FLYING = {"tags": ("airline", "route"), "noun": "a flight"}
LANDING = WORDS.trigger("landing", "When {who} land{s}", per_turn=1.0, **_FLYING)
FLIGHT = WORDS.trigger("flight", "When {who} take{s} a flight", per_turn=0.6, **_FLYING)
STAY = WORDS.trigger("stay", "When {who} stay{s} at a hotel", tags=("brand",), noun="a stay", per_turn=0.2)
TICKET = WORDS.trigger("ticket", "When {who} complete{s} a ticket", per_turn=0.3)
RACE_GOAL = WORDS.trigger("race_goal", "When {who} claim{s} a race goal", per_turn=0.1)
TURN_END = WORDS.trigger("turn_end", "When {who} end{s} a turn")

# The tags of a move are its programme's number, and these.
NONSTOP, CONNECTING, FIRST_CARD_TAG = range(MAX_PROGRAMMES, MAX_PROGRAMMES + 3)
ROUTES = {"nonstop": NONSTOP, "connecting": CONNECTING}
WORDS.reading("airline", Kind.TAG, "the airline is {value}", "airline", among=_PARTNER)
WORDS.reading("brand", Kind.TAG, "the brand is {value}", "hotel brand", among=_PARTNER)
WORDS.reading("route", Kind.TAG, "the flight is {value}", "kind of route")
WORDS.reading("card", Kind.TAG, "the card is {value}", "new card")

for _counter, _nouns in {
    Counter.CITIES: ("city visited", "cities visited"),
    Counter.HUBS: ("hub visited", "hubs visited"),
    Counter.FLIGHTS: ("flight taken", "flights taken"),
    Counter.SEGMENTS: ("segment flown", "segments flown"),
    Counter.ROUTES: ("route flown", "routes flown"),
    Counter.STAYS: ("stay", "stays"),
    Counter.NIGHTS: ("night", "nights"),
    Counter.STAY_CITIES: ("city stayed in", "cities stayed in"),
    Counter.BRANDS: ("brand stayed with", "brands stayed with"),
    Counter.TICKETS: ("ticket completed", "tickets completed"),
    Counter.OPEN_TICKETS: ("open ticket", "open tickets"),
    Counter.RACE_GOALS: ("race goal claimed", "race goals claimed"),
    Counter.COAST_TRIPS: ("coast-to-coast trip", "coast-to-coast trips"),
    Counter.TRANSFERS: ("transfer made", "transfers made"),
    Counter.CARDS: ("card", "cards"),
    Counter.CARD_BANKS: ("card issuer", "card issuers"),
    Counter.ACHIEVEMENTS: ("achievement", "achievements"),
    Counter.POINTS: ("point held", "points held"),
}.items():
    WORDS.count(_counter.name.lower(), *_nouns, number=_counter.value)
BRAND_NIGHTS = WORDS.count("brand_nights", "night with {of}", "nights with {of}", 256, of="hotel brand")
WORDS.refused["funded_banks"] = "only an achievement can count funded_banks; an effect can count 'points'"

TRAVELLED = WORDS.reading("travelled", Kind.FLAG, "{who} flew or stayed on {their} latest turn")
CHARACTER = WORDS.reading("character", Kind.MEMBER, "{who} {is} the {value}", "character")
HOLDS = WORDS.reading("holds", Kind.MEMBER, "{who} hold{s} {value}", "card")
EVENT = WORDS.reading("event", Kind.MEMBER, "this turn's event is {value}", "event")
SPENT_ON = WORDS.reading("spent_on", Kind.MEMBER, "this turn's spend includes {value}", "category")
NEW_CITY = WORDS.reading("new_city", Kind.PLACE, "{who} {has} not visited that city before")
STAYED_HERE = WORDS.reading("stayed_here", Kind.PLACE, "{who} {has} stayed in that city")
HOME = WORDS.reading("home", Kind.PLACE, "that city is {their} home")
IS_HERE = WORDS.reading("is_here", Kind.PLACE, "{who} {is} in that city")
RIVAL_HERE = WORDS.reading("rival_here", Kind.PLACE, "one of {their} rivals is in that city")
HUB = WORDS.reading("hub", Kind.PLACE, "that city is a hub")
EAST_COAST = WORDS.reading("east_coast", Kind.PLACE, "that city is on the east coast")
WEST_COAST = WORDS.reading("west_coast", Kind.PLACE, "that city is on the west coast")

_VP, _POINTS, _PERCENT, _BONUS, _FEW = (range(most + 1) for most in (500, 10**7, 100, 500, 10))
_ACCOUNTS = {
    "richest_bank": "{their} richest bank",
    "starter_bank": "{their} starter card's bank",
    "first_airline": "{their} first airline with miles",
}
_TRIPS = {
    "target": (_PARTNER, "city"),
    "target_words": {"flights": "flights", "stays": "stays", "": "flights and stays"},
    "is_modifier": True,
}
_THIS_TURN = {"only_when": "drawn"}

GAIN_VP = WORDS.action(
    "gain_vp", "gain{s} {amount} VP", range(-500, 501), negative="lose{s} {amount} VP", purse="score"
)
GAIN_POINTS = WORDS.action(
    "gain_points",
    "gain{s} {amount} points with {target}",
    range(-(10**7), 10**7 + 1),
    negative="lose{s} up to {amount} points with {target}",
    target=("programme",),
    target_words=_ACCOUNTS,
    purse="points",
)
RICHEST_BANK, STARTER_BANK, FIRST_AIRLINE = map(WORDS.actions["gain_points"].word_number, _ACCOUNTS)
TAKE_VP = WORDS.action("take_vp", "take{s} {amount} VP from {payer}", _VP, purse="score", takes=True)
TAKE_POINTS = WORDS.action(
    "take_points", "take{s} up to {amount} bank points from {payer}", _POINTS, purse="points", takes=True
)
PRICE_PERCENT = WORDS.action(
    "price_percent",
    "pay{s} {amount}% more for {target}",
    range(-100, 501),
    negative="pay{s} {amount}% less for {target}",
    **_TRIPS,
)
BLOCK = WORDS.action("block", "{is} barred from {target}", None, **_TRIPS)
NIGHTS = WORDS.action("nights", "add{s} {amount} to {their} nights", _FEW)
TRANSFER_BONUS = WORDS.action(
    "transfer_bonus", "get{s} {amount}% more on {their} next transfer to {target}", _BONUS, target=(_PARTNER,)
)
FLIGHT_DISCOUNT = WORDS.action("flight_discount", "get{s} {amount}% off {their} next flight", _PERCENT)
STAY_VP = WORDS.action("stay_vp", "score{s} {amount} VP more for {their} next stay", _VP)
CATEGORY_MULTIPLIER = WORDS.action(
    "category_multiplier",
    "earn{s} {amount} times the points on {target} this turn",
    _FEW,
    target=("category",),
    **_THIS_TURN,
)
EARN_BONUS = WORDS.action(
    "earn_bonus",
    "earn{s} {amount}% more {target} points this turn",
    _BONUS,
    target=("programme",),
    **_THIS_TURN,
)
LEG_DISCOUNT = WORDS.action(
    "leg_discount", "get{s} {amount}% off a flight's dearest leg this turn", _PERCENT, **_THIS_TURN
)
STAY_DISCOUNT = WORDS.action("stay_discount", "get{s} {amount}% off a stay this turn", _PERCENT, **_THIS_TURN)
EXTRA_SEGMENTS = WORDS.action(
    "extra_segments", "add{s} {amount} to the segments of a flight this turn", _FEW, **_THIS_TURN
)
NO_TRAVEL = WORDS.action("no_travel", "cannot fly or stay this turn", None, **_THIS_TURN)
DEVALUATION = WORDS.action(
    "devaluation", "make{s} a random brand cost everyone {amount}% more this round", _BONUS, **_THIS_TURN
)

SHORTHANDS: dict[str, tuple[str, str | None, int]] = {
    "lose_points": ("gain_points", "richest_bank", -1),
    "starter_bank_points": ("gain_points", "starter_bank", 1),
    "richest_bank_points": ("gain_points", "richest_bank", 1),
    "airline_miles": ("gain_points", "first_airline", 1),
    **{word: (word, None, 1) for word, action in WORDS.actions.items() if action.number > BLOCK},
    "take_points": ("take_points", None, 1),
}
"""An event's own `effect` is an effect that it owns, on being drawn: its action, target and amount's sign."""
