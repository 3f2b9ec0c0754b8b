"""The words in which Frequent Flyer's effects are written. engine/effects.py gives them their meaning."""

from odyssey_sim.effects.vocabulary import Kind, Vocabulary

WORDS = Vocabulary("visits", ("visit", "visits"))

HOMES = WORDS.owner("cities", "city")
COACH_CARDS = WORDS.owner("coach_cards", "coach card", "drawn", is_drawn=True)
WORDS.owner("first_class_cards", "first-class card", "drawn", is_drawn=True)  # COACH_CARDS + FIRST_CLASS

TURN_START = WORDS.trigger("turn_start", "When {who} begin{s} a turn")
FLIGHT = WORDS.trigger("flight", "When {who} take{s} off", names_city=True)
DRAWN = WORDS.trigger("drawn", "When {who} draw{s} {this} card", names_city=True)
LANDING = WORDS.trigger("landing", "When {who} land{s}", names_city=True)
TURN_END = WORDS.trigger("turn_end", "When {who} end{s} a turn")

MILES = WORDS.count("miles", "mile", "miles")
CITIES_NEEDED = WORDS.count("cities_needed", "city still to check off", "cities still to check off")
FLYING = WORDS.reading("flying", Kind.FLAG, "{who} {is} in the air")
IN_FIRST_CLASS = WORDS.reading("first_class", Kind.FLAG, "{who} {is} in first class")
CHARACTER = WORDS.reading("character", Kind.MEMBER, "{who} live{s} in {value}", "city")
NEW_CITY = WORDS.reading("new_city", Kind.PLACE, "{who} {has} not checked off that city")
HOME = WORDS.reading("home", Kind.PLACE, "that city is {their} home")
IS_HERE = WORDS.reading("is_here", Kind.PLACE, "{who} {is} on the ground in that city")

GAIN_POINTS = WORDS.action(
    "gain_points",
    "gain{s} {amount} miles",
    range(-(10**6), 10**6 + 1),
    negative="lose{s} up to {amount} miles",
    target_words={"miles": "", "": ""},
    purse="points",
)
TAKE_POINTS = WORDS.action(
    "take_points", "take{s} up to {amount} miles from {payer}", range(10**6 + 1), purse="points", takes=True
)
MOVE_FORWARD = WORDS.action("move_forward", "move{s} forward {amount}", range(256))
LOSE_TURN = WORDS.action("lose_turn", "lose{s} {amount} of {their} turns", range(11))
UPGRADE = WORDS.action("upgrade", "upgrade{s} to first class")
