"""Lives for tickets and race goals: draws often, flies for them, and books a hotel only when idle."""

from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.kit import NONE, Rules, Seat, Table, jit

WEIGHTS = kit.Weights()
THRIFT = WEIGHTS.add("thrift", 3.5, 0, 8, "VP that 10,000 saved points are worth")
FOCUS = WEIGHTS.add("focus", 1.0, 0.5, 4, "weight of tickets and race goals against all else")
HEAD_START = WEIGHTS.add("head_start", 0.88, 0, 1, "share of a ticket earned by reaching its origin")
FORESIGHT = WEIGHTS.add("foresight", 0.96, 0, 3, "weight of tickets that may come up later")
CAUTION = WEIGHTS.add("caution", 1.0, 0, 6, "trips that an unfinished ticket is thought to need")
KEEP_ABOVE = WEIGHTS.add("keep_above", -2.5, -4, 12, "VP that a second ticket must promise")


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    if table.turn.build_left:
        build(rules, table, me)
        return
    if kit.wallet_changed(table, me):
        kit.rate_programmes(rules, table, me, 4.0, 0.0)
        kit.assign_cards(rules, table, me)
    point_worth = kit.point_worth(rules, table, me.weights[THRIFT])
    kit.rate_cities(rules, table, me, 0.0, me.weights[FORESIGHT])
    kit.rate_tickets(rules, table, me, me.weights[FOCUS], me.weights[HEAD_START])
    kit.rate_race_goals(rules, table, me, me.weights[FOCUS], me.weights[HEAD_START] / 3)
    trip, _ = kit.best_flight(rules, table, me, 0.0, point_worth)
    if trip.programme == NONE:
        trip, _ = kit.best_stay(rules, table, me, 1.0, point_worth)
    kit.book(rules, table, me, trip)
    kit.use_spare_transfer(rules, table, me, trip)
    kit.end_turn(me)


@jit
def build(rules: Rules, table: Table, me: Seat) -> None:
    card = NONE
    if kit.can_apply(rules, table, me):
        kit.rate_programmes(rules, table, me, 4.0, 0.0)
        card, _ = kit.best_card(rules, table, me)
    if card != NONE:
        kit.apply_for(me, card)
    elif kit.can_draw(rules, table, me) and kit.draw_worth(rules, table, me, me.weights[CAUTION]) > 0:
        kit.draw_tickets(me)
    else:
        kit.rest(me, kit.resting_bank(table, me))


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat) -> None:
    kit.keep_best_tickets(rules, table, me, me.weights[CAUTION], me.weights[KEEP_ABOVE])


@jit
def pick_character(rules: Rules, table: Table, me: Seat) -> None:
    kit.pick_for_style(rules, table, me, 0.75, 0.0)
