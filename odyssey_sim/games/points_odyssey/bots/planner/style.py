"""The planner's weights."""

from odyssey_sim.engine.weights import Weights

WEIGHTS = Weights(trial_games=60)
BUDGET = WEIGHTS.add("budget", 64, 1, 128, "plans kept at each turn of the search", tunable=False)
DEPTH = WEIGHTS.add("depth", 7, 1, 8, "turns looked ahead, this one included", tunable=False)
THRIFT = WEIGHTS.add("thrift", 4.0, 0, 12, "VP that 10,000 points are worth after the plan")
PATIENCE = WEIGHTS.add("patience", 0.99, 0.6, 1, "worth of a VP one turn later")
TICKET_HOPE = WEIGHTS.add("ticket_hope", 0.47, 0, 1, "share of a ticket that is expected while it is open")
TICKET_START = WEIGHTS.add("ticket_start", 0.87, 0, 1, "further share once its origin is reached")
GOALS = WEIGHTS.add("goals", 1.4, 0, 3, "weight of race goals")
GOAL_START = WEIGHTS.add("goal_start", 0.39, 0, 1, "share of a race goal earned by reaching its origin")
RIVALRY = WEIGHTS.add(
    "rivalry", 0.26, 0, 1, "chance in a turn that a rival who has started a race goal claims it"
)
FORESIGHT = WEIGHTS.add("foresight", 0.87, 0, 3, "weight of tickets that may come up later")
UNSEEN_START = WEIGHTS.add("unseen_start", 0.53, 0, 3, "starting such a ticket, against finishing it")
NOVELTY = WEIGHTS.add("novelty", 1.6, 0, 5, "VP that a new city is worth")
LEG = WEIGHTS.add("leg", 0.0, -2, 4, "VP that a leg is worth, toward the longest route")
STAYS = WEIGHTS.add("stays", 0.94, 0, 3, "weight of hotel VP")
PROGRESS = WEIGHTS.add("progress", 1.8, 0, 3, "how much of an achievement in reach is counted early")
SOLD_OUT = WEIGHTS.add("sold_out", 3.7, 0, 15, "VP lost by counting on an airline that is sold out")
WINDFALL = WEIGHTS.add("windfall", 0.6, 0, 2, "points expected from events each turn, in rests")
CAUTION = WEIGHTS.add("caution", 1.1, 0, 6, "trips that an unfinished ticket is thought to need")
DRAW_BONUS = WEIGHTS.add("draw_bonus", 0.59, -6, 10, "VP added to what a draw promises")
KEEP_BONUS = WEIGHTS.add("keep_bonus", -3.2, -10, 6, "VP added for each unfinished ticket kept")
AIRLINE_REACH = WEIGHTS.add("airline_reach", 5.2, 0, 12, "taste for banks that reach more routes")
HOTEL_REACH = WEIGHTS.add("hotel_reach", 0.35, 0, 3, "taste for banks that reach cheap hotels")
CARD_TRUST = WEIGHTS.add(
    "card_trust", 15.0, 0, 24, "VP per 10,000 points that a card should earn in the whole game"
)
SLOT = WEIGHTS.add("slot", 3.3, 0, 10, "VP for making room in the hand while the deck lasts")
DECK_PACE = WEIGHTS.add("deck_pace", 0.48, 0.2, 2, "tickets that each player takes from the deck in a round")
BLOCKING = WEIGHTS.add(
    "blocking", 5.0, 0, 30, "VP for selling out the airline on which the chief rival depends"
)
SECOND_TICKET = WEIGHTS.add("second_ticket", 0.58, 0, 1.5, "what room for a second ticket adds to a draw")
CARD_DELAY = WEIGHTS.add("card_delay", 5.0, 0, 20, "VP lost by drawing now and applying later")
