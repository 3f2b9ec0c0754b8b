"""The event phase."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import lowest_bit, rarely
from odyssey_sim.compiler.records import Int8
from odyssey_sim.compiler.vectors import filled, load, store
from odyssey_sim.contract.dice import roll, shuffle
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements
from odyssey_sim.games.points_odyssey.engine.income import gain_bank_points
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import leaders
from odyssey_sim.games.points_odyssey.engine.state import Player, State, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_EVENTS
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Effect


@inline
def draw_event(rules: Rules, state: State) -> int:
    if rarely(state.events_left == 0):
        store(state.event_deck, 0, load(rules.event_deck, 0, MAX_EVENTS))
        store(state.table.events_seen, 0, filled(0, MAX_EVENTS, Int8))
        shuffle(state.event_dice, state.event_deck, rules.event_deck_size)
        state.events_left = rules.event_deck_size
    state.events_left -= 1
    event = state.event_deck[state.events_left]
    state.table.events_seen[event] += 1
    return event


@inline
def resolve_event(rules: Rules, state: State, event: int) -> None:
    table, turn = state.table, state.table.turn
    player = table.players[table.active_seat]
    effect, target, amount = (
        rules.events[event].effect,
        rules.events[event].target,
        rules.events[event].amount,
    )
    turn.event = event
    if effect == Effect.TRANSFER_BONUS:
        player.transfer_bonus[target] = max(player.transfer_bonus[target], amount)
    elif effect == Effect.CATEGORY_MULTIPLIER:
        turn.boosted_category, turn.category_multiplier = target, amount
    elif effect == Effect.EARN_BONUS:
        turn.boosted_programme, turn.earn_bonus = target, amount
    elif effect == Effect.LOSE_POINTS:
        bank = richest_bank(rules, player)
        player.balances[bank] = max(0, player.balances[bank] - amount)
    elif effect == Effect.TAKE_POINTS:
        if not rules.co_op:
            _take_from_leader(rules, table, player, amount)
    elif effect == Effect.STARTER_BANK_POINTS:
        gain_bank_points(rules, player, rules.cards[player.cards[0]].bank, amount)
    elif effect == Effect.RICHEST_BANK_POINTS:
        gain_bank_points(rules, player, richest_bank(rules, player), amount)
    elif effect == Effect.AIRLINE_MILES:
        player.balances[_first_airline_with_miles(rules, player)] += amount
    elif effect == Effect.FLIGHT_DISCOUNT:
        player.flight_discount = max(player.flight_discount, amount)
    elif effect == Effect.LEG_DISCOUNT:
        turn.leg_discount = amount
    elif effect == Effect.EXTRA_SEGMENTS:
        turn.extra_segments = amount
    elif effect == Effect.NO_TRAVEL:
        turn.travel_left = False
    elif effect == Effect.STAY_VP:
        player.stay_vp_bonus = max(player.stay_vp_bonus, amount)
    elif effect == Effect.STAY_DISCOUNT:
        turn.stay_discount = amount
    elif effect == Effect.NIGHTS:
        player.nights += amount
        check_achievements(rules, player, Counter.NIGHTS)
    elif effect == Effect.DEVALUATION:
        brands = rules.programme_count - rules.first_brand
        table.devalued_brand = rules.first_brand + roll(state.devaluation_dice, brands)
        table.devaluation = amount
        raise_meter(rules, table)


@inline
def raise_meter(rules: Rules, table: Table) -> None:
    if rules.co_op:
        table.meter += 1
        table.team_lost = table.meter >= rules.meter_limit


@inline
def richest_bank(rules: Rules, player: Player) -> int:
    richest, most = 0, player.balances[0]
    for bank in range(1, rules.bank_count):
        balance = player.balances[bank]
        richest, most = bank if balance > most else richest, max(most, balance)
    return richest


@inline
def _first_airline_with_miles(rules: Rules, player: Player) -> int:
    for airline in range(rules.bank_count, rules.first_brand):
        if player.balances[airline]:
            return airline
    return rules.bank_count


@inline
def _take_from_leader(rules: Rules, table: Table, player: Player, amount: int) -> None:
    """A leader who draws this takes from themself, so nothing happens."""
    leader = table.players[lowest_bit(leaders(table))]
    bank = richest_bank(rules, leader)
    taken = min(amount, leader.balances[bank])
    leader.balances[bank] -= taken
    gain_bank_points(rules, player, bank, taken)
