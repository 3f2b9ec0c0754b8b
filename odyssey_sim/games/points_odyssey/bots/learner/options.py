"""The options at each of a turn's decisions, and the moves that each comes to."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.funding import (
    amount_to_transfer,
    fund,
    funded_balance,
    spending_power,
)
from odyssey_sim.games.points_odyssey.bots.learner.records import Budget, Decision, Option
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.trips import Trip, stay_cost
from odyssey_sim.games.points_odyssey.bots.wallet import best_card, rate_programmes
from odyssey_sim.games.points_odyssey.engine.legality import Objection, any_card_objection, draw_objection
from odyssey_sim.games.points_odyssey.engine.moves import apply_for, draw_tickets, fly, rest, stay, transfer
from odyssey_sim.games.points_odyssey.engine.prices import transfer_yield
from odyssey_sim.games.points_odyssey.engine.state import Offer, Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_CARDS, MAX_CITIES
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.games.points_odyssey.rules.vocabulary import CARD, CARDS

DEFER, STAY_PUT, FINISH, KEEP = range(len(Action), len(Action) + 4)
"""Leave the Build until after the Travel; make no trip; end the turn; keep a set of the tickets on offer."""
FIRST_CARD = KEEP + 1
_FIRST_FLIGHT = FIRST_CARD + MAX_CARDS
_FIRST_KEEP = _FIRST_FLIGHT + MAX_CITIES
AIRLINE_REACH, HOTEL_REACH = 4.2, 0.0


@inline
def add_option(decision: Decision, action: int, programme: int) -> Option:
    option = decision.options[decision.option_count]
    decision.option_count += 1
    option.action, option.programme, option.bank, option.is_long_shot = action, programme, NONE, False
    return option


@inline
def is_trip(option: Option) -> bool:
    return (option.action == Action.FLY) | (option.action == Action.STAY)


@inline
def is_build(option: Option) -> bool:
    return (option.action == Action.APPLY) | (option.action == Action.DRAW) | (option.action == Action.REST)


@inline
def kind_of(option: Option) -> int:
    """Its `Weighed.move`. Flights to one city are alike, as are all stays and all rests."""
    action = option.action
    if action == Action.FLY:
        return _FIRST_FLIGHT + option.to
    if action == Action.APPLY:
        return FIRST_CARD + option.programme
    if action == KEEP:
        return _FIRST_KEEP + (option.programme & 127)
    return NONE if action in (DEFER, FINISH, Action.TRANSFER.value) else action + 0


@inline
def can_travel(table: Table, decision: Decision) -> bool:
    return table.turn.travel_left != 0 and not decision.has_travelled


@jit
def list_options(rules: Rules, table: Table, me: Seat, decision: Decision) -> None:
    """A Build that could change the trip; then the trip; then the Build; then a free transfer, if it is left.

    Flights, transfers and long shots are added later, by `shortlist.py`.
    """
    player, decision.option_count, decision.long_shots = table.players[table.active_seat], 0, 0
    if can_travel(table, decision) and (decision.has_deferred or not table.turn.build_left):
        add_option(decision, STAY_PUT, NONE)
        _list_stays(rules, table, player, decision)
    elif table.turn.build_left:
        _list_builds(rules, table, me, decision, can_travel(table, decision))
    else:
        add_option(decision, FINISH, NONE)


@inline
def _list_builds(rules: Rules, table: Table, me: Seat, decision: Decision, is_early: bool) -> None:
    """Resting early is never needed, since a trip can begin with a rest."""
    player = table.players[me.number]
    if is_early:
        add_option(decision, DEFER, NONE)
    for bank in range(rules.bank_count * (not is_early)):
        if player.card_banks >> bank & 1:
            add_option(decision, Action.REST.value, bank)
    if any_card_objection(rules, table, player) == Objection.LEGAL:
        _list_cards(rules, table, me, decision, is_early)
    if draw_objection(rules, table, player) == Objection.LEGAL:
        add_option(decision, Action.DRAW.value, NONE)


@jit
def _list_cards(rules: Rules, table: Table, me: Seat, decision: Decision, is_early: bool) -> None:
    """All that it may apply for; before the trip, only those that could change it.

    A card is a long shot if its bank has a better one by points, and it has no effect.
    """
    held, gains = table.players[me.number].held_cards | rules.denied_cards, me.scratch.card_gain
    rate_programmes(rules, table, me, AIRLINE_REACH, HOTEL_REACH)
    best_card(rules, table, me)
    for card in range(rules.card_count):
        has_effects = rules.effects.owned[CARDS, card] != 0
        acts_at_once = has_effects or not rules.cards[card].min_spend or rules.effects.by_trigger[CARD] != 0
        if held >> card & 1 or (is_early and not acts_at_once):
            continue
        for other in each_bit(rules.programmes[rules.cards[card].bank].cards & ~held * (not has_effects)):
            decision.long_shots |= (gains[other] > gains[card]) << card
        if not decision.long_shots >> card & 1:
            add_option(decision, Action.APPLY.value, card)


@jit
def note_budget(rules: Rules, table: Table, player: Player, budget: Budget, partner: int) -> None:
    budget.most = budget.rested = budget.plain = spending_power(rules, table, player, partner)
    if table.turn.build_left and not table.turn.transfers_made:
        funders, held = rules.programmes[partner].funders, player.balances[partner]
        bonus = player.transfer_bonus[partner]
        budget.rested = budget.plain = funded_balance(rules, player.balances, partner, bonus, False)
        for bank in each_bit(funders & player.card_banks):
            rested = player.balances[bank] + rules.rest_points
            power = held + transfer_yield(
                rules, player, bank, partner, rested * (rested >= rules.minimum_transfer)
            )
            budget.bank = bank if power > budget.rested else budget.bank
            budget.rested = max(budget.rested, power)
        budget.most = max(budget.most, budget.rested)


@inline
def add_trip(decision: Decision, action: int, trip: Trip) -> None:
    option, budget = add_option(decision, action, trip.programme), decision.budgets[trip.programme]
    option.via, option.to, option.price = trip.via, trip.to, trip.price
    option.bank = budget.bank if budget.plain < trip.price <= budget.rested else NONE


@inline
def _list_stays(rules: Rules, table: Table, player: Player, decision: Decision) -> None:
    for brand in each_bit(table.open_brands[player.city]):
        price = stay_cost(rules, table, player, rules.hotel_at[player.city, brand])
        note_budget(rules, table, player, decision.budgets[brand], brand)
        if price <= decision.budgets[brand].most:
            add_trip(decision, Action.STAY.value, Trip(brand, NONE, NONE, price))


@jit
def list_keeps(offer: Offer, decision: Decision) -> None:
    decision.option_count = decision.long_shots = 0
    for kept in range(1 << offer.count):
        if offer.fewest <= bit_count(kept) <= offer.most:
            add_option(decision, KEEP, kept)


@inline
def _book(rules: Rules, table: Table, me: Seat, option: Option) -> None:
    player, partner = table.players[me.number], option.programme
    if option.bank == NONE:
        fund(rules, table, me, partner, option.price)
    else:
        shortfall = option.price - player.balances[partner]
        amount = amount_to_transfer(rules, option.bank, partner, player.transfer_bonus[partner], shortfall)
        rest(me, option.bank)
        transfer(me, option.bank, partner, amount)
    if option.action == Action.STAY:
        stay(me, partner)
    else:
        fly(me, partner, option.via, option.to)


@jit
def queue(rules: Rules, table: Table, me: Seat, decision: Decision, option: Option) -> None:
    """Its moves, if it has any, go into the answer. What it decides without a move is noted in `decision`."""
    action = option.action
    if is_trip(option):
        _book(rules, table, me, option)
    elif action == Action.TRANSFER:
        transfer(me, option.bank, option.programme, option.price)
    elif action == Action.REST:
        rest(me, option.programme)
    elif action == Action.APPLY:
        apply_for(me, option.programme)
    elif action == Action.DRAW:
        draw_tickets(me)
    decision.has_deferred |= action == DEFER
    decision.has_travelled |= action == STAY_PUT
    decision.is_spent |= action == FINISH
