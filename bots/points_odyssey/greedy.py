"""Takes whichever flight or stay is worth most this turn, after what its points are worth."""

from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.kit import NONE, Rules, Seat, Table, jit

WEIGHTS = kit.Weights()
THRIFT = WEIGHTS.add("thrift", 5.6, 0, 12, "VP that 10,000 saved points are worth")
TICKETS = WEIGHTS.add("tickets", 0.94, 0, 2, "weight of own tickets, which can often wait")
TICKET_START = WEIGHTS.add("ticket_start", 0.7, 0, 1, "share of a ticket earned by reaching its origin")
GOALS = WEIGHTS.add("goals", 1.9, 0, 4, "weight of race goals")
GOAL_START = WEIGHTS.add("goal_start", 0.25, 0, 1, "share of a race goal earned by reaching its origin")
NOVELTY = WEIGHTS.add("novelty", 2.4, 0, 5, "VP that a new city is worth")
FORESIGHT = WEIGHTS.add("foresight", 0.14, 0, 3, "weight of tickets that may come up later")
LEG = WEIGHTS.add("leg", 1.8, -2, 5, "VP that a leg is worth, toward the longest route")
STAYS = WEIGHTS.add("stays", 1.6, 0, 3, "weight of hotel VP")
CAUTION = WEIGHTS.add("caution", 1.2, 0, 6, "trips that an unfinished ticket is thought to need")
DRAW_ABOVE = WEIGHTS.add("draw_above", 3.0, -4, 12, "VP that a draw must promise to beat resting")
KEEP_ABOVE = WEIGHTS.add("keep_above", -0.86, -4, 12, "VP that a second ticket must promise")
AIRLINE_REACH = WEIGHTS.add("airline_reach", 4.2, 0, 8, "taste for banks that reach more routes")
HOTEL_REACH = WEIGHTS.add("hotel_reach", 0.0, 0, 3, "taste for banks that reach cheap hotels")


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    if table.turn.build_left:
        build(rules, table, me)
        return
    if kit.wallet_changed(table, me):
        kit.rate_programmes(rules, table, me, me.weights[AIRLINE_REACH], me.weights[HOTEL_REACH])
        kit.assign_cards(rules, table, me)
    point_worth = kit.point_worth(rules, table, me.weights[THRIFT])
    kit.rate_cities(rules, table, me, me.weights[NOVELTY], me.weights[FORESIGHT])
    kit.rate_tickets(rules, table, me, me.weights[TICKETS], me.weights[TICKET_START])
    kit.rate_race_goals(rules, table, me, me.weights[GOALS], me.weights[GOAL_START])
    flight, flight_worth = kit.best_flight(rules, table, me, me.weights[LEG], point_worth)
    stay, stay_worth = kit.best_stay(rules, table, me, me.weights[STAYS], point_worth, flight_worth)
    trip = stay if stay_worth > flight_worth else flight
    kit.book(rules, table, me, trip)
    kit.use_spare_transfer(rules, table, me, trip)
    kit.end_turn(me)


@jit
def build(rules: Rules, table: Table, me: Seat) -> None:
    card = NONE
    if kit.can_apply(rules, table, me):
        kit.rate_programmes(rules, table, me, me.weights[AIRLINE_REACH], me.weights[HOTEL_REACH])
        card, _ = kit.best_card(rules, table, me)
    if card != NONE:
        kit.apply_for(me, card)
    elif kit.can_draw(rules, table, me) and (
        kit.draw_worth(rules, table, me, me.weights[CAUTION]) > me.weights[DRAW_ABOVE]
    ):
        kit.draw_tickets(me)
    else:
        kit.rest(me, kit.resting_bank(table, me))


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat) -> None:
    kit.keep_best_tickets(rules, table, me, me.weights[CAUTION], me.weights[KEEP_ABOVE])
