"""Takes the trip that scores most for its price. This line is what `bots list` shows of it."""

from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.kit import NONE, Rules, Seat, Table, jit

# Set a weight with --bots my_bot.py:thrift=2, or let `odyssey-sim tune my_bot.py` find it.
WEIGHTS = kit.Weights()
THRIFT = WEIGHTS.add("thrift", 1.0, 0, 6, "VP that 10,000 saved points are worth")
NEW_CITY = WEIGHTS.add("new_city", 2.0, 0, 6, "VP that a new city is worth for tickets to come")


@jit  # Compiles it. Without this line it is plain Python: slower, but any code runs.
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    """Queue moves. The engine plays them and asks again, until you queue none or call end_turn."""
    player = table.players[me.number]  # the table is public; me.hand holds your tickets
    if table.turn.build_left:
        card, _ = kit.best_card(rules, table, me) if kit.can_apply(rules, table, me) else (NONE, 0.0)
        if card != NONE:
            kit.apply_for(me, card)
        elif kit.can_draw(rules, table, me) and kit.draw_worth(rules, table, me, 2.0) > 3:
            kit.draw_tickets(me)  # define keep_tickets(rules, table, me) to choose among them yourself
        else:
            kit.rest(me, kit.resting_bank(table, me))
        return  # and be asked again, with that move played
    kit.assign_cards(rules, table, me)  # steers spend toward signup bonuses
    best, best_worth = kit.NO_TRIP, 0.0
    for trip in kit.affordable_trips(rules, table, me):
        worth = kit.trip_vp(rules, table, me, trip) - me.weights[THRIFT] * trip.price / 10_000
        for city in (trip.via, trip.to):
            if city != NONE and not kit.has_visited(player, city):
                worth += me.weights[NEW_CITY]
        if worth > best_worth:
            best, best_worth = trip, worth
    kit.book(rules, table, me, best)  # with the transfer that pays for it
    kit.end_turn(me)
