"""Collects hotels: takes cards that reach cheap stays, books any that pays, and flies where more are open."""

from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.kit import NONE, Rules, Seat, Table, jit

WEIGHTS = kit.Weights()
THRIFT = WEIGHTS.add("thrift", 3.5, 0, 8, "VP that 10,000 saved points are worth")
STAYS = WEIGHTS.add("stays", 1.3, 1, 4, "weight of hotel VP against all else")
NEXT_STAY = WEIGHTS.add("next_stay", 0.6, 0, 2, "weight of the stay that could follow a flight")
HOTEL_REACH = WEIGHTS.add("hotel_reach", 2.0, 0, 4, "taste for banks that reach cheap hotels")
CAUTION = WEIGHTS.add("caution", 0.6, 0, 6, "trips that an unfinished ticket is thought to need")
DRAW_ABOVE = WEIGHTS.add("draw_above", 3.9, -4, 12, "VP that a draw must promise to beat resting")


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    if table.turn.build_left:
        build(rules, table, me)
        return
    if kit.wallet_changed(table, me):
        kit.rate_programmes(rules, table, me, 0.5, me.weights[HOTEL_REACH])
        kit.assign_cards(rules, table, me)
    point_worth = kit.point_worth(rules, table, me.weights[THRIFT])
    kit.rate_cities(rules, table, me, 0.7, 0.1)
    kit.rate_tickets(rules, table, me, 0.7, 0.7)
    kit.rate_race_goals(rules, table, me, 1.1, 0.2)
    kit.rate_hotels(rules, table, me, me.weights[NEXT_STAY], point_worth)
    flight, flight_worth = kit.best_flight(rules, table, me, 0.5, point_worth)
    stay, stay_worth = kit.best_stay(rules, table, me, me.weights[STAYS], point_worth, flight_worth)
    trip = stay if stay_worth > flight_worth else flight
    kit.book(rules, table, me, trip)
    kit.use_spare_transfer(rules, table, me, trip)
    kit.end_turn(me)


@jit
def build(rules: Rules, table: Table, me: Seat) -> None:
    card = NONE
    if kit.can_apply(rules, table, me):
        kit.rate_programmes(rules, table, me, 0.5, me.weights[HOTEL_REACH])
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
    kit.keep_best_tickets(rules, table, me, me.weights[CAUTION], 3.0)


@jit
def pick_character(rules: Rules, table: Table, me: Seat) -> None:
    kit.pick_for_style(rules, table, me, 0.3, 0.45)
