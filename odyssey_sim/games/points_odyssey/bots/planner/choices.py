"""The planner's decisions: each lists its openings, searches them together and starts the best plan."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, overwrite
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.funding import spending_power
from odyssey_sim.games.points_odyssey.bots.hand import keep_best_tickets, ticket_worth
from odyssey_sim.games.points_odyssey.bots.planner import style
from odyssey_sim.games.points_odyssey.bots.planner.forecast import forecast_income
from odyssey_sim.games.points_odyssey.bots.planner.outlook import survey
from odyssey_sim.games.points_odyssey.bots.planner.records import (
    MAX_OPENINGS,
    OWN,
    TRAVEL_FIRST,
    Node,
    Opening,
    Planning,
)
from odyssey_sim.games.points_odyssey.bots.planner.rivals import note_sold_out
from odyssey_sim.games.points_odyssey.bots.planner.search import best_plan
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.spare_transfer import can_follow, use_spare_transfer
from odyssey_sim.games.points_odyssey.bots.trips import NEVER, NO_TRIP, Trip, book, stay_cost
from odyssey_sim.games.points_odyssey.bots.wallet import (
    assign_cards,
    best_card,
    can_apply,
    rate_programmes,
    resting_bank,
    wallet_changed,
)
from odyssey_sim.games.points_odyssey.bots.worth import fixed, ticket_stake, turns_left
from odyssey_sim.games.points_odyssey.engine.awards import ticket_vp
from odyssey_sim.games.points_odyssey.engine.income import signup_bonus
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_modifiers
from odyssey_sim.games.points_odyssey.engine.moves import apply_for, draw_tickets, keep, rest, transfer
from odyssey_sim.games.points_odyssey.engine.prices import flight_price
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_HAND
from odyssey_sim.games.points_odyssey.rules.terms import Action


@jit
def plan_turn(rules: Rules, table: Table, me: Seat, plan: Planning) -> None:
    """Queue the next moves of the best plan. The Build comes first; the trip follows in the next call."""
    if plan.turns_seen < table.round_number:
        note_sold_out(rules, table, plan)
        plan.planned_programme, plan.has_plan = NONE, False
    rate_programmes(rules, table, me, me.weights[style.AIRLINE_REACH], me.weights[style.HOTEL_REACH])
    if wallet_changed(table, me):
        assign_cards(rules, table, me)
        if me.answer.move_count:
            return
    if plan.has_plan and rules.has_extras:  # the Build may have set off an effect that spoils the plan
        plan.has_plan = _is_bookable(rules, table, me, _planned_trip(rules, table, me, plan))
    if not plan.has_plan:
        opening = _make_plan(rules, table, me, plan)
        if opening.action == Action.APPLY:
            apply_for(me, opening.choice)
            plan.has_plan = rules.approval_percent == 100
            return
        if opening.action == Action.DRAW:
            draw_tickets(me)
            plan.has_plan = False
            return
        if opening.action == Action.REST:
            rest(me, opening.choice)
            return
        if plan.planned_programme == NONE and table.turn.build_left:
            rest(me, resting_bank(table, me))
            return
    trip = _planned_trip(rules, table, me, plan)
    book(rules, table, me, trip)
    bank, balances = plan.staged_bank if can_follow(rules, trip) else NONE, table.players[me.number].balances
    if bank != NONE and balances[bank] >= rules.minimum_transfer and not table.turn.transfers_made:
        transfer(me, bank, plan.staged_partner, balances[bank])
    else:
        use_spare_transfer(rules, table, me, trip)
    plan.has_plan = False
    me.answer.ends_turn = not table.turn.build_left


@jit
def _make_plan(rules: Rules, table: Table, me: Seat, plan: Planning) -> Opening:
    survey(rules, table, me, plan, 0)
    if not table.turn.build_left:
        _open(rules, table, me, plan, NONE, NONE, NONE, 0)
        return _adopt_best_plan(rules, table, me, plan)
    card, card_worth = _open_cards(rules, table, me, plan) if can_apply(rules, table, me) else (NONE, 0)
    if card == NONE:
        bank = resting_bank(table, me)
        _open(rules, table, me, plan, Action.REST.value, bank, NONE, 0).balances[bank] += rules.rest_points
        if table.turn.travel_left and not table.turn.transfers_made:
            _open(rules, table, me, plan, Action.TRANSFER.value, NONE, NONE, 0).banked -= 1
    else:
        card_worth -= fixed(me.weights[style.CARD_DELAY])
    if table.tickets_in_deck:
        _open_draws(rules, table, me, plan, card, card_worth)
    return _adopt_best_plan(rules, table, me, plan)


@inline
def _open_draws(
    rules: Rules, table: Table, me: Seat, plan: Planning, later_card: int, card_worth: int
) -> None:
    """Draw now, or after a flight that makes room in the hand. A card can then follow next turn."""
    room = rules.ticket_limit - me.hand.count
    if room > 0:
        node = _open(rules, table, me, plan, Action.DRAW.value, NONE, later_card, 1)
        node.banked += card_worth + _draw_worth(rules, table, me, plan, room)
    if 0 <= room < rules.ticket_draw and table.turn.travel_left:
        node = _open(rules, table, me, plan, TRAVEL_FIRST, NONE, later_card, 1)
        node.banked += card_worth - 2
        plan.openings[node.opening].room_worth = _draw_worth(rules, table, me, plan, room + 1)


@jit
def _draw_worth(rules: Rules, table: Table, me: Seat, plan: Planning, room: int) -> int:
    """The better of two unseen tickets, and some of the other if there is room for it."""
    worth, count = plan.unseen_worth, 0
    for ticket in range(rules.ticket_count):
        if not plan.known_tickets[ticket]:
            worth[count] = ticket_worth(rules, table, me, ticket, me.weights[style.CAUTION])
            count += 1
    better, worse, has_choice = 0.0, 0.0, min(rules.ticket_draw, table.tickets_in_deck) > 1
    for first in range(count):
        for second in range(count):
            other = worth[second if has_choice else first]
            better += max(worth[first], other)
            worse += max(min(worth[first], other), 0.0)
    worse *= me.weights[style.SECOND_TICKET] * (has_choice and room > 1)
    bonus = _fading(rules, table, me.weights[style.DRAW_BONUS])
    return fixed((better + worse) / max(count, 1) ** 2 + bonus)


@inline
def _fading(rules: Rules, table: Table, bonus: float) -> float:
    """A bonus for what is still to come falls to nothing over the last three turns."""
    return bonus * min(turns_left(rules, table), 3) / 3


@jit
def _adopt_best_plan(rules: Rules, table: Table, me: Seat, plan: Planning) -> Opening:
    best = best_plan(rules, table, me, plan, int(me.weights[style.BUDGET]))
    plan.planned_programme = best.first_programme
    plan.planned_via, plan.planned_to = best.first_via, best.first_to
    plan.staged_bank, plan.staged_partner, plan.has_plan = best.staged_bank, best.staged_partner, True
    return plan.openings[best.opening]


@inline
def _planned_trip(rules: Rules, table: Table, me: Seat, plan: Planning) -> Trip:
    player, programme = table.players[me.number], plan.planned_programme
    via, to = plan.planned_via, plan.planned_to
    if programme == NONE:
        return NO_TRIP
    if to == NONE:
        return Trip(
            programme, via, to, stay_cost(rules, table, player, rules.hotel_at[player.city, programme])
        )
    is_blocked = flight_modifiers(rules, table, programme, via, to) & rules.blocks
    return Trip(
        programme, via, to, NEVER if is_blocked else flight_price(rules, table, player, via, to, programme)
    )


@inline
def _is_bookable(rules: Rules, table: Table, me: Seat, trip: Trip) -> bool:
    return trip.programme == NONE or trip.price <= spending_power(
        rules, table, table.players[me.number], trip.programme
    )


@jit
def _open_cards(rules: Rules, table: Table, me: Seat, plan: Planning) -> tuple[int, int]:
    """One opening for each bank's best card. Returns the most promising of them, or NONE, and its worth."""
    best, best_worth = NONE, 0
    for bank in range(rules.bank_count):
        card, points = best_card(rules, table, me, 1 << bank)
        if card != NONE:
            worth = fixed(me.weights[style.CARD_TRUST] * points * 1e-4)
            node = _open(rules, table, me, plan, Action.APPLY.value, card, card, 0)
            node.banked += worth
            if rules.cards[card].min_spend == 0 and rules.approval_percent == 100:
                node.balances[bank] += signup_bonus(rules, table.players[me.number], card)
            if best == NONE or worth > best_worth:
                best, best_worth = card, worth
    return best, best_worth


@jit
def _open(
    rules: Rules,
    table: Table,
    me: Seat,
    plan: Planning,
    action: int,
    choice: int,
    new_card: int,
    card_step: int,
) -> Node:
    opening, node = plan.openings[plan.opening_count], plan.nodes[0, plan.opening_count]
    opening.action, opening.choice, opening.room_worth = action, choice, 0
    overwrite(node, plan.start)
    node.opening = plan.opening_count
    plan.opening_count += 1
    forecast_income(rules, table, me, plan, opening, new_card, card_step)
    return node


@jit
def plan_tickets(rules: Rules, table: Table, me: Seat, plan: Planning) -> None:
    """Keep the set of offered tickets with the best plan."""
    player, offer = table.players[me.number], me.offer
    if 1 << offer.count > MAX_OPENINGS or me.hand.count + offer.count > MAX_HAND:
        keep_best_tickets(rules, table, me, me.weights[style.CAUTION], 0.0)
        return
    survey(rules, table, me, plan, offer.count)
    for kept in range(1 << offer.count):
        if offer.fewest <= bit_count(kept) <= offer.most:
            node = _open(rules, table, me, plan, NONE, kept, NONE, 0)
            node.finished |= ~kept << me.hand.count & OWN
            for position in range(offer.count):
                ticket = offer.tickets[position]
                if kept >> position & 1:
                    stake = ticket_stake(rules, player, ticket)
                    vp = ticket_vp(rules, player, ticket)
                    is_finished = plan.start.finished >> me.hand.count + position & 1
                    bonus = _fading(rules, table, me.weights[style.KEEP_BONUS])
                    node.banked += fixed(vp if is_finished else vp - stake + bonus)
    chosen = _adopt_best_plan(rules, table, me, plan)
    for position in range(offer.count):
        if chosen.choice >> position & 1:
            keep(me, position)
