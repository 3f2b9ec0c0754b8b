"""The action phase: what each move does, once `legality.py` has allowed it."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import overwrite, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.contract.dice import roll
from odyssey_sim.contract.effects.machine import acquire
from odyssey_sim.contract.engine import IllegalMove
from odyssey_sim.contract.sitting import Sitting
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements
from odyssey_sim.games.points_odyssey.engine.effects import note, note_flight, resolve
from odyssey_sim.games.points_odyssey.engine.income import assign_card, gain_bank_points, gain_card
from odyssey_sim.games.points_odyssey.engine.journey import take_flight, take_stay
from odyssey_sim.games.points_odyssey.engine.legality import Objection, objection_to
from odyssey_sim.games.points_odyssey.engine.prices import flight_price, stay_price, transfer_yield
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Move, Player, State, Table
from odyssey_sim.games.points_odyssey.engine.tariffs import (
    fix_tariffs,
    flight_tags,
    use_tariffs,
)
from odyssey_sim.games.points_odyssey.engine.tickets import claim_race_goals, settle_offer, take_top_ticket
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Action, Counter


@inline
def play_move(rules: Rules, state: State, sitting: Sitting, move: Move) -> None:
    """In two copies: in the usual one the tests for effects fold away, and nothing spills around calls."""
    if rarely(rules.has_extras):
        _play_with_effects(rules, state, sitting, move)
    else:
        state.table.turn.tariffs = 0  # it is already, but the compiler cannot know
        _play(rules, state, sitting, move, False)


@jit
def _play_with_effects(rules: Rules, state: State, sitting: Sitting, move: Move) -> None:
    _play(rules, state, sitting, move, True)
    resolve(rules, state.table)
    if move.action == Action.APPLY or move.action == Action.DRAW:
        fix_tariffs(rules, state.table)


@inline
def _play(rules: Rules, state: State, sitting: Sitting, move: Move, has_effects: bool) -> None:
    table = state.table
    player = table.players[table.active_seat]
    objection = objection_to(rules, table, move)
    if rarely(objection != Objection.LEGAL):
        state.objection = objection
        overwrite(state.move, move)
        raise IllegalMove
    table.turn.moves_made += 1
    if move.action == Action.TRANSFER:
        if has_effects:
            note(rules, table, vocabulary.TRANSFER, 1 << move.programme)
        _transfer(rules, table, player, move.bank, move.programme, move.amount)
    elif move.action == Action.FLY:
        _fly(rules, state, player, move.programme, move.via, move.to, has_effects)
    elif move.action == Action.STAY:
        _stay(rules, state, player, move.programme, has_effects)
    elif move.action == Action.APPLY:
        _apply(rules, state, player, move.card, has_effects)
    elif move.action == Action.REST:
        _rest(rules, table, player, move.bank)
    elif move.action == Action.DRAW:
        _draw(rules, state, sitting)
    else:
        assign_card(player, move.category, move.card)


@inline
def _transfer(rules: Rules, table: Table, player: Player, bank: int, partner: int, amount: int) -> None:
    if table.turn.transfers_made:
        table.turn.build_left = False
    table.turn.transfers_made += 1
    player.balances[bank] -= amount
    player.balances[partner] += transfer_yield(rules, player, bank, partner, amount)
    player.transfer_bonus[partner] = 0
    player.transfers += 1
    check_achievements(rules, player, Counter.TRANSFERS)


@inline
def _fly(
    rules: Rules, state: State, player: Player, airline: int, via: int, to: int, has_effects: bool
) -> None:
    table, usage = state.table, state.usage
    player.balances[airline] -= flight_price(rules, table, player, via, to, airline)
    if has_effects:
        if table.turn.tariffs:
            use_tariffs(rules, table, flight_tags(airline, via), via, to)
        note_flight(rules, table, airline, via, to)
    table.turn.travel_left, table.turn.travelled = False, True
    table.award_tickets[airline] -= 1
    usage.route_legs[rules.legs[player.city if via == NONE else via, to].route] += 1
    if via != NONE:
        usage.route_legs[rules.legs[player.city, via].route] += 1
    usage.flights[player.character] += 1
    take_flight(rules, table, player, state.seats[table.active_seat].hand, via, to)
    claim_race_goals(rules, state)


@inline
def _stay(rules: Rules, state: State, player: Player, brand: int, has_effects: bool) -> None:
    table, hotel = state.table, rules.hotel_at[player.city, brand]
    player.balances[brand] -= stay_price(rules, table, player, hotel)
    table.turn.travel_left, table.turn.travelled = False, True
    table.claimed[hotel] = True
    table.open_brands[player.city] &= ~(1 << brand)
    if has_effects:
        if table.turn.tariffs & rules.tariffs_on_stays:
            use_tariffs(rules, table, 1 << brand, NONE, player.city)
        note(rules, table, vocabulary.STAY, 1 << brand)
    state.usage.hotel_claims[hotel] += 1
    state.usage.stays[player.character] += 1
    take_stay(rules, player, hotel)


@inline
def _apply(rules: Rules, state: State, player: Player, card: int, has_effects: bool) -> None:
    state.table.turn.build_left = False
    needs_roll = rules.cards[card].premium and player.card_count >= rules.sure_approval_below
    if needs_roll and roll(state.approval_dice[state.table.active_seat], 100) >= rules.approval_percent:
        return
    if has_effects:
        acquire(
            rules.effects,
            state.table.ledger,
            rules.effects.owned[vocabulary.CARDS, card],
            state.table.active_seat,
        )
        note(rules, state.table, vocabulary.CARD, 1 << vocabulary.FIRST_CARD_TAG + card)
    gain_card(rules, player, card)
    state.usage.cards_taken[card] += 1
    check_achievements(rules, player, Counter.CARD_BANKS)
    check_achievements(rules, player, Counter.FUNDED_BANKS)


@inline
def _rest(rules: Rules, table: Table, player: Player, bank: int) -> None:
    table.turn.build_left = False
    gain_bank_points(rules, player, bank, rules.rest_points)


@inline
def _draw(rules: Rules, state: State, sitting: Sitting) -> None:
    table, me = state.table, state.seats[state.table.active_seat]
    table.turn.build_left = False
    me.offer.count = min(rules.ticket_draw, table.tickets_in_deck)
    me.offer.fewest, me.offer.most = 1, min(me.offer.count, rules.ticket_limit - me.hand.count)
    for position in range(me.offer.count):
        me.offer.tickets[position] = take_top_ticket(state)
    settle_offer(rules, state, sitting)
