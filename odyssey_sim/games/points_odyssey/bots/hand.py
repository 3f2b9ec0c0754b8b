"""When to draw tickets, and which to keep."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, lowest_bit
from odyssey_sim.games.points_odyssey.bots.perks import flight_fee, reward_for
from odyssey_sim.games.points_odyssey.bots.records import FARES_PER_TRIP, Rules, Seat
from odyssey_sim.games.points_odyssey.bots.worth import ticket_stake, turns_left
from odyssey_sim.games.points_odyssey.engine.awards import ticket_vp
from odyssey_sim.games.points_odyssey.engine.journey import progress_so_far
from odyssey_sim.games.points_odyssey.engine.legality import Objection, draw_objection
from odyssey_sim.games.points_odyssey.engine.moves import keep
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, STARTED, Table
from odyssey_sim.games.points_odyssey.rules.vocabulary import TICKET

_FLIGHTS_PER_TICKET = 1.5


@inline
def can_draw(rules: Rules, table: Table, me: Seat) -> bool:
    return draw_objection(rules, table, table.players[me.number]) == Objection.LEGAL


@inline
def _trips_left(rules: Rules, table: Table) -> int:
    return turns_left(rules, table) + table.turn.travel_left


@jit
def draw_worth(rules: Rules, table: Table, me: Seat, caution: float) -> float:
    """The VP to expect from drawing. `caution` is how many trips an unfinished ticket is thought to need."""
    player = table.players[me.number]
    character = rules.characters[player.character]
    finished = player.finished_tickets * rules.tickets_count_past_landings
    none_finished = 1.0
    for _ in range(min(rules.ticket_draw, table.tickets_in_deck)):
        none_finished *= 1 - finished / rules.ticket_count
    vp = rules.mean_ticket_vp + character.ticket_vp + reward_for(rules, table, me, TICKET)
    penalty = rules.mean_ticket_penalty * character.penalty_percent * 0.01
    trips = _trips_left(rules, table)
    chance = trips / (trips + caution * (1 + me.hand.count) + 1e-9)
    stake = max(vp + penalty - _FLIGHTS_PER_TICKET * flight_fee(rules, table, me), min(vp + penalty, 0.0))
    return (1 - none_finished) * vp + none_finished * (chance * stake - penalty)


@inline
def ticket_worth(rules: Rules, table: Table, me: Seat, ticket: int, caution: float) -> float:
    """The VP to expect from keeping a ticket, by the miles that it needs and the trips that are left."""
    player, printed = table.players[me.number], rules.tickets[ticket]
    progress = progress_so_far(rules, player, ticket)
    reward = reward_for(rules, table, me, TICKET)
    vp = ticket_vp(rules, player, ticket) + reward
    start = player.city if progress == STARTED else printed.origin
    miles = rules.fewest_miles[player.city, start] + rules.fewest_miles[start, printed.destination]
    trips = _trips_left(rules, table)
    needed = caution * (0.5 + miles / (FARES_PER_TRIP * rules.usual_fare)) * (1 + me.hand.count) / 2
    at_stake = (ticket_stake(rules, player, ticket) + reward) * (progress != FINISHED)
    fees = min(_FLIGHTS_PER_TICKET * flight_fee(rules, table, me), max(at_stake, 0.0))
    return vp - at_stake + (at_stake - fees) * trips / (trips + needed + 1e-9)


@jit
def keep_best_tickets(rules: Rules, table: Table, me: Seat, caution: float, least_worth: float) -> None:
    """Keep as many of the best as must be kept, and any more that are worth `least_worth`."""
    worth = me.scratch.offer_worth
    for position in range(me.offer.count):
        worth[position] = ticket_worth(rules, table, me, me.offer.tickets[position], caution)
    for kept in range(me.offer.most):
        left = ~me.answer.kept & (1 << me.offer.count) - 1
        best = lowest_bit(left)
        for position in each_bit(left):
            best = position if worth[position] > worth[best] else best
        if kept >= me.offer.fewest and not worth[best] >= least_worth:
            return
        keep(me, best)


@jit
def keep_sensibly(rules: Rules, table: Table, me: Seat) -> None:
    """The `keep_tickets` of a bot that has none of its own."""
    keep_best_tickets(rules, table, me, 1.0, 3.0)
