"""The action phase: each move is judged by `legality.py`, played by `consequences.py`, and counted."""

from odyssey_sim.compiler.jit import inline, optional
from odyssey_sim.compiler.native import overwrite, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.dice import roll
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.games.points_odyssey.engine.consequences import (
    make_flight,
    make_stay,
    make_transfer,
    needs_approval,
    take_card,
    take_rest,
)
from odyssey_sim.games.points_odyssey.engine.effects import resolve
from odyssey_sim.games.points_odyssey.engine.income import assign_card
from odyssey_sim.games.points_odyssey.engine.legality import Objection, objection_to
from odyssey_sim.games.points_odyssey.engine.modifiers import fix_modifiers
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Move, Player, State
from odyssey_sim.games.points_odyssey.engine.tickets import claim_race_goals, settle_offer, take_top_ticket
from odyssey_sim.games.points_odyssey.rules.terms import Action


@inline
def play_move(rules: Rules, state: State, sitting: Sitting, move: Move) -> None:
    """In two copies: in the usual one the tests for effects fold away, and nothing spills around calls."""
    if rarely(rules.has_extras):
        _play_with_effects(rules, state, sitting, move)
    else:
        state.table.turn.modifiers = 0  # it is already, but the compiler cannot know
        _play(rules, state, sitting, move, False)


@optional
def _play_with_effects(rules: Rules, state: State, sitting: Sitting, move: Move) -> None:
    _play(rules, state, sitting, move, True)
    resolve(rules, state.table)
    if move.action == Action.APPLY or move.action == Action.DRAW:
        fix_modifiers(rules, state.table)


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
        make_transfer(rules, table, player, move, has_effects)
    elif move.action == Action.FLY:
        _fly(rules, state, player, move, has_effects)
    elif move.action == Action.STAY:
        state.usage.hotel_claims[rules.hotel_at[player.city, move.programme]] += 1
        state.usage.stays[player.character] += 1
        state.usage.trips[move.programme] += 1
        make_stay(rules, table, player, move.programme, has_effects)
    elif move.action == Action.APPLY:
        _apply(rules, state, player, move.card, has_effects)
    elif move.action == Action.REST:
        take_rest(rules, table, player, move.bank)
    elif move.action == Action.DRAW:
        offer_tickets(rules, state)
        settle_offer(rules, state, sitting)
    else:
        assign_card(player, move.category, move.card)


@inline
def _fly(rules: Rules, state: State, player: Player, move: Move, has_effects: bool) -> None:
    table, usage, via = state.table, state.usage, move.via
    usage.route_legs[rules.legs[player.city if via == NONE else via, move.to].route] += 1
    if via != NONE:
        usage.route_legs[rules.legs[player.city, via].route] += 1
    usage.flights[player.character] += 1
    usage.trips[move.programme] += 1
    make_flight(rules, table, player, state.seats[table.active_seat].hand, move, has_effects)
    claim_race_goals(rules, state)


@inline
def _apply(rules: Rules, state: State, player: Player, card: int, has_effects: bool) -> None:
    table = state.table
    table.turn.build_left = False
    dice = state.approval_dice[table.active_seat]
    if not needs_approval(rules, player, card) or roll(dice, 100) < rules.approval_percent:
        state.usage.cards_taken[card] += 1
        take_card(rules, table, player, card, has_effects)


@inline
def offer_tickets(rules: Rules, state: State) -> None:
    table, me = state.table, state.seats[state.table.active_seat]
    table.turn.build_left = False
    me.offer.count = min(rules.ticket_draw, table.tickets_in_deck)
    me.offer.fewest, me.offer.most = 1, min(me.offer.count, rules.ticket_limit - me.hand.count)
    for position in range(me.offer.count):
        me.offer.tickets[position] = take_top_ticket(state)
