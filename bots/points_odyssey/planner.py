"""Plans its cards, tickets and trips several turns ahead, by beam search. `planner:budget=64` thinks harder."""

from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.kit import Rules, Seat, Table, jit
from odyssey_sim.games.points_odyssey.planning.choices import plan_tickets, plan_turn
from odyssey_sim.games.points_odyssey.planning.records import Style

WEIGHTS = kit.Weights(trial_games=200)
WEIGHTS.add("budget", 16, 1, 128, "plans kept at each turn of the search", tunable=False)
WEIGHTS.add("depth", 5, 1, 8, "turns looked ahead, this one included", tunable=False)
WEIGHTS.add("thrift", 4.0, 0, 12, "VP that 10,000 points are worth after the plan")
WEIGHTS.add("patience", 0.93, 0.6, 1, "worth of a VP one turn later")
WEIGHTS.add("ticket_hope", 0.2, 0, 1, "share of a ticket that is expected while it is open")
WEIGHTS.add("ticket_start", 0.5, 0, 1, "further share once its origin is reached")
WEIGHTS.add("goals", 1.2, 0, 3, "weight of race goals")
WEIGHTS.add("goal_start", 0.2, 0, 1, "share of a race goal earned by reaching its origin")
WEIGHTS.add("rivalry", 0.25, 0, 1, "chance in a turn that a rival who has started a race goal claims it")
WEIGHTS.add("foresight", 0.5, 0, 3, "weight of tickets that may come up later")
WEIGHTS.add("unseen_start", 0.7, 0, 3, "starting such a ticket, against finishing it")
WEIGHTS.add("novelty", 0.8, 0, 5, "VP that a new city is worth")
WEIGHTS.add("leg", 0.3, -2, 4, "VP that a leg is worth, toward the longest route")
WEIGHTS.add("stays", 1.0, 0, 3, "weight of hotel VP")
WEIGHTS.add("progress", 1.0, 0, 3, "how much of an achievement in reach is counted early")
WEIGHTS.add("sold_out", 3.0, 0, 15, "VP lost by counting on an airline that is sold out")
WEIGHTS.add("windfall", 0.5, -1, 2, "rests' worth of points expected each turn beyond income")
WEIGHTS.add("caution", 1.0, 0, 6, "trips that an unfinished ticket is thought to need")
WEIGHTS.add("draw_bonus", 1.0, -6, 10, "VP added to what a draw promises")
WEIGHTS.add("keep_bonus", 1.0, -6, 10, "VP added for each unfinished ticket kept")
WEIGHTS.add("airline_reach", 2.0, 0, 6, "taste for banks that reach more routes")
WEIGHTS.add("hotel_reach", 0.1, 0, 3, "taste for banks that reach cheap hotels")
WEIGHTS.add("card_trust", 3.0, 0, 12, "VP per 10,000 points that a card should earn in the whole game")


@jit
def style(me: Seat) -> Style:
    w = me.weights
    return Style(
        w[0],
        w[1],
        w[2],
        w[3],
        w[4],
        w[5],
        w[6],
        w[7],
        w[8],
        w[9],
        w[10],
        w[11],
        w[12],
        w[13],
        w[14],
        w[15],
        w[16],
        w[17],
        w[18],
        w[19],
        w[20],
        w[21],
        w[22],
    )


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    plan_turn(rules, table, me, style(me))


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat) -> None:
    plan_tickets(rules, table, me, style(me))
