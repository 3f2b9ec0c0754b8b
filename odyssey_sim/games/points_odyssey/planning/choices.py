"""The planner's decisions: each lists its openings, searches them together, and plays the best plan's start."""

from odyssey_sim.games.points_odyssey.income import paying_card, signup_bonus
from odyssey_sim.games.points_odyssey.limits import MAX_HAND
from odyssey_sim.games.points_odyssey.moves import apply_for, draw_tickets, keep, rest
from odyssey_sim.games.points_odyssey.planning.outlook import note_sold_out, survey
from odyssey_sim.games.points_odyssey.planning.records import MAX_OPENINGS, OWN, Node, Opening, Style
from odyssey_sim.games.points_odyssey.planning.search import best_plan
from odyssey_sim.games.points_odyssey.prices import flight_price, stay_price
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import Player, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.hand import can_draw, draw_worth, keep_best_tickets
from odyssey_sim.games.points_odyssey.tactics.travel import use_spare_transfer
from odyssey_sim.games.points_odyssey.tactics.trips import NO_TRIP, Trip, book
from odyssey_sim.games.points_odyssey.tactics.wallet import (
    assign_cards,
    best_card,
    can_apply,
    rate_programmes,
    resting_bank,
    wallet_changed,
)
from odyssey_sim.games.points_odyssey.tactics.worth import fixed, ticket_stake, turns_left
from odyssey_sim.games.points_odyssey.terms import Action
from odyssey_sim.runtime.jit import inline, jit
from odyssey_sim.runtime.native import bit_count, overwrite
from odyssey_sim.runtime.records import NONE


@jit
def plan_turn(rules: Rules, table: Table, me: Seat, style: Style) -> None:
    """Queue the next moves of the best plan. The Build comes first; the trip follows in the next call."""
    if me.memory.turns_seen < table.round_number:
        note_sold_out(rules, table, me)
        me.memory.planned_programme, me.memory.has_plan = NONE, False
    rate_programmes(rules, table, me, style.airline_reach, style.hotel_reach)
    if wallet_changed(table, me):
        assign_cards(rules, table, me)
        if me.answer.move_count:
            return
    if not me.memory.has_plan:
        opening = _make_plan(rules, table, me, style)
        if opening.action == Action.APPLY:
            apply_for(me, opening.choice)
            me.memory.has_plan = rules.approval_percent == 100
            return
        if opening.action == Action.DRAW:
            draw_tickets(me)
            me.memory.has_plan = False
            return
        if opening.action == Action.REST:
            rest(me, opening.choice)
            return
    trip = _planned_trip(rules, table, me)
    book(rules, table, me, trip)
    use_spare_transfer(rules, table, me, trip)
    me.answer.ends_turn = True


@jit
def _make_plan(rules: Rules, table: Table, me: Seat, style: Style) -> Opening:
    plan, player = me.scratch.planning, table.players[me.number]
    survey(rules, table, me, style, 0)
    if not table.turn.build_left:
        _open(rules, table, me, style, NONE, NONE)
    elif not (can_apply(rules, table, me) and _open_cards(rules, table, me, style)):
        bank = resting_bank(table, me)
        _open(rules, table, me, style, Action.REST.value, bank).balances[bank] += rules.rest_points
        if bit_count(player.card_banks) > 1:
            _open(rules, table, me, style, Action.TRANSFER.value, NONE).banked -= 1
        if can_draw(rules, table, me):
            bonus = style.draw_bonus * min(turns_left(rules, table), 3) / 3
            worth = draw_worth(rules, table, me, style.caution) + bonus
            _open(rules, table, me, style, Action.DRAW.value, NONE).banked += fixed(worth)
    best = best_plan(rules, table, me, int(style.budget))
    memory = me.memory
    memory.planned_programme, memory.planned_via, memory.planned_to = (
        best.first_programme,
        best.first_via,
        best.first_to,
    )
    memory.has_plan = True
    return plan.openings[best.opening]


@inline
def _planned_trip(rules: Rules, table: Table, me: Seat) -> Trip:
    player, programme = table.players[me.number], me.memory.planned_programme
    via, to = me.memory.planned_via, me.memory.planned_to
    if programme == NONE:
        return NO_TRIP
    if to == NONE:
        return Trip(
            programme, via, to, stay_price(rules, table, player, rules.hotel_at[player.city, programme])
        )
    return Trip(programme, via, to, flight_price(rules, table, player, via, to))


@jit
def _open_cards(rules: Rules, table: Table, me: Seat, style: Style) -> bool:
    """One opening for each bank's best card. Returns whether there is any."""
    plan, player = me.scratch.planning, table.players[me.number]
    for bank in range(rules.bank_count):
        card, points = best_card(rules, table, me, 1 << bank)
        if card != NONE:
            node = _open(rules, table, me, style, Action.APPLY.value, card)
            node.banked += fixed(style.card_trust * points * 1e-4)
            if rules.cards[card].min_spend == 0 and rules.approval_percent == 100:
                node.balances[bank] += signup_bonus(rules, player, card)
    return plan.opening_count > 0


@jit
def _open(rules: Rules, table: Table, me: Seat, style: Style, action: int, choice: int) -> Node:
    plan = me.scratch.planning
    opening, node = plan.openings[plan.opening_count], plan.nodes[0, plan.opening_count]
    opening.action, opening.choice = action, choice
    overwrite(node, plan.start)
    node.opening = plan.opening_count
    plan.opening_count += 1
    _forecast_income(rules, table, me, style, opening, choice if action == Action.APPLY else NONE)
    return node


@inline
def _forecast_income(
    rules: Rules, table: Table, me: Seat, style: Style, opening: Opening, new_card: int
) -> None:
    """Average earnings, with signup bonuses reached one after another."""
    plan, player = me.scratch.planning, table.players[me.number]
    character, income = rules.characters[player.character], rules.income_chunks * rules.chunk_dollars
    earnings = me.scratch.brand_costs
    for programme in range(rules.programme_count):
        earnings[programme] = 0.0
    earnings[resting_bank(table, me)] = style.windfall * rules.rest_points
    for category in range(rules.category_count):
        card = player.best_card[category] if _is_chasing(player) else paying_card(player, category)
        if (
            new_card != NONE
            and character.rate_percent[new_card, category] > character.rate_percent[card, category]
        ):
            card = new_card
        programme = rules.cards[card].earns_into
        percents = character.rate_percent[card, category] * character.category_percent[category]
        percents *= character.programme_percent[programme] * character.earn_percent
        earnings[programme] += income * character.spend[category] / character.spend_total * percents * 1e-8
    for number in range(plan.step_count):
        for programme in range(rules.programme_count):
            opening.income[number, programme] = int(earnings[programme]) * (number > 0)
    spent = 0
    for slot in range(player.card_count + (new_card != NONE)):
        card = player.cards[slot] if slot < player.card_count else new_card
        needed = player.spend_needed[card] if slot < player.card_count else rules.cards[card].min_spend
        spent += needed
        if needed > 0 and spent <= income * (plan.step_count - 1):
            opening.income[(spent + income - 1) // income, rules.cards[card].bank] += signup_bonus(
                rules, player, card
            )


@inline
def _is_chasing(player: Player) -> bool:
    for slot in range(player.card_count):
        if player.spend_needed[player.cards[slot]]:
            return True
    return False


@jit
def plan_tickets(rules: Rules, table: Table, me: Seat, style: Style) -> None:
    """Keep the set of offered tickets with the best plan."""
    plan, player, offer = me.scratch.planning, table.players[me.number], me.offer
    if 1 << offer.count > MAX_OPENINGS or me.hand.count + offer.count > MAX_HAND:
        keep_best_tickets(rules, table, me, style.caution, 0.0)
        return
    survey(rules, table, me, style, offer.count)
    for kept in range(1 << offer.count):
        if offer.fewest <= bit_count(kept) <= offer.most:
            node = _open(rules, table, me, style, NONE, kept)
            node.finished |= ~kept << me.hand.count & OWN
            for position in range(offer.count):
                ticket = offer.tickets[position]
                if kept >> position & 1:
                    stake = ticket_stake(rules, player, ticket)
                    vp = rules.tickets[ticket].vp + rules.characters[player.character].ticket_vp
                    is_finished = plan.start.finished >> me.hand.count + position & 1
                    bonus = style.keep_bonus * min(turns_left(rules, table), 3) / 3
                    node.banked += fixed(vp if is_finished else vp - stake + bonus)
    best = best_plan(rules, table, me, int(style.budget))
    memory = me.memory
    memory.planned_programme, memory.planned_via, memory.planned_to = (
        best.first_programme,
        best.first_via,
        best.first_to,
    )
    memory.has_plan = True
    for position in range(offer.count):
        if plan.openings[best.opening].choice >> position & 1:
            keep(me, position)
