"""What the other players may do to a plan, and the plan to them, judged from the public table."""

from math import exp

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.engine.turn_order import TurnOrder
from odyssey_sim.games.points_odyssey.bots.planner import style
from odyssey_sim.games.points_odyssey.bots.planner.records import Planning
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.worth import fixed, turns_left
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, STARTED, Player, Table

_FLYING_CHANCE = 0.8  # that a rival flies in a turn
_THREAT_SPREAD = 12.0  # a rival this many VP ahead of another matters e times as much
_SURE_FARES = 1.5  # with points for so many usual fares, a rival can surely fly


@inline
def sold_out_chance(rules: Rules, table: Table, me: Seat, plan: Planning, airline: int) -> float:
    """In a later round: from the players who book first, and from what this game has shown so far."""
    earlier = me.number if rules.turn_order == TurnOrder.FIXED else table.player_count // 2
    if not rules.award_tickets_shared or earlier < rules.award_tickets:
        return 0.0
    expected = min(0.4 * (earlier + 1 - rules.award_tickets) / max(rules.award_tickets, 1), 0.9)
    return (3 * expected + plan.sold_out_turns[airline]) / (3 + plan.turns_seen)


@inline
def note_sold_out(rules: Rules, table: Table, plan: Planning) -> None:
    plan.turns_seen += 1
    for airline in range(rules.bank_count, rules.first_brand):
        plan.sold_out_turns[airline] += table.award_tickets[airline] == 0


@inline
def goal_survival(table: Table, me: Seat, slot: int, rivalry: float) -> float:
    """The chance that no rival claims a race goal before this player's next turn."""
    chance = 1.0
    for seat in range(table.player_count):
        progress = table.players[seat].goal_progress[slot]
        if seat != me.number:
            chance *= 0.0 if progress == FINISHED else 1 - rivalry * (1.0 if progress == STARTED else 0.25)
    return chance


@jit
def weigh_blocking(rules: Rules, table: Table, me: Seat, plan: Planning) -> None:
    """The worth of taking an award ticket from those who play later this round; in co-op, its cost."""
    threats, totals = plan.seat_threats, plan.seat_appetites
    all_threats, own_turn = 0.0, table.order.turn_of[me.number]
    for seat in range(table.player_count):
        lead = _projected_vp(rules, table, table.players[seat]) - _projected_vp(
            rules, table, table.players[me.number]
        )
        threats[seat] = 1.0 if rules.co_op else exp(min(max(lead / _THREAT_SPREAD, -30.0), 30.0))
        all_threats += threats[seat] * (seat != me.number)
        totals[seat] = 0.1
        for airline in range(
            rules.bank_count, rules.first_brand if table.order.turn_of[seat] > own_turn else 0
        ):
            totals[seat] += _appetite(rules, table.players[seat], airline)
    weight = -me.weights[style.BLOCKING] if rules.co_op else me.weights[style.BLOCKING] / all_threats
    for airline in range(rules.bank_count, rules.first_brand):
        # The chances that, after this booking, the rivals so far leave it one ticket short, or two.
        one_short = 1.0 * (table.award_tickets[airline] == 1)
        two_short = 1.0 * (table.award_tickets[airline] == 2)
        harm = 0.0
        for turn in range(own_turn + 1, table.player_count if rules.award_tickets_shared else 0):
            seat = table.order.seat_at[turn]
            reliance = _appetite(rules, table.players[seat], airline) / totals[seat]
            harm += one_short * reliance * reliance * threats[seat]
            books = _FLYING_CHANCE * reliance
            one_short, two_short = one_short * (1 - books) + two_short * books, two_short * (1 - books)
        plan.blocking[airline] = fixed(weight * harm)


@inline
def _projected_vp(rules: Rules, table: Table, player: Player) -> float:
    character = rules.characters[player.character]
    per_turn = (
        character.income_vp
        + 0.8 * character.first_flight_vp
        + character.new_city_vp
        + 0.3 * character.stay_vp
    )
    per_turn += 0.05 * (200 - character.flight_price_percent - character.first_flight_price_percent)
    return player.vp + 6.0 * player.open_tickets + turns_left(rules, table) * per_turn


@inline
def _appetite(rules: Rules, player: Player, airline: int) -> float:
    """How able a rival is to fly an airline, from 0 to 1."""
    income, most = 2 * rules.income_chunks * rules.chunk_dollars, 0
    for bank in range(rules.bank_count):
        points = player.balances[bank] + income * (player.card_banks >> bank & 1)
        most = max(most, points * rules.programmes[airline].ratio_percent[bank])
    ability = min((player.balances[airline] + most * 0.01) / (_SURE_FARES * rules.usual_fare), 1.0)
    return ability * ability
