"""Choosing cards, steering spend to them, and choosing where to rest."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, lowest_bit, rarely
from odyssey_sim.compiler.records import NONE, Int8
from odyssey_sim.compiler.vectors import (
    Vector,
    as_set,
    convert,
    filled,
    lane,
    larger,
    load,
    members,
    positions,
    store,
    where,
)
from odyssey_sim.games.points_odyssey.bots.perks import rate_card_perks
from odyssey_sim.games.points_odyssey.bots.worth import (
    dead_ends,
    points_per_vp,
    step_worth,
    stranding_cost,
    turns_left,
)
from odyssey_sim.games.points_odyssey.engine.income import paying_card, signup_bonus
from odyssey_sim.games.points_odyssey.engine.legality import Objection, any_card_objection
from odyssey_sim.games.points_odyssey.engine.moves import assign
from odyssey_sim.games.points_odyssey.engine.rules import Character, Rules
from odyssey_sim.games.points_odyssey.engine.state import Player, Seat, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_BANKS, MAX_CATEGORIES, MAX_PROGRAMMES
from odyssey_sim.games.points_odyssey.rules.terms import Counter

_AIRLINE_REACH, _HOTEL_REACH = 2.0, 0.1  # for a bot that has not rated programmes itself
_AT_ONCE = 4  # cards


@inline
def can_apply(rules: Rules, table: Table, me: Seat) -> bool:
    return any_card_objection(rules, table, table.players[me.number]) == Objection.LEGAL


@inline
def rate_programmes(rules: Rules, table: Table, me: Seat, flying: float, staying: float) -> None:
    """What a point in each programme is worth, around 1, by the airlines and hotels that it reaches.

    The rating stands until the player has a card from a new bank.
    """
    banks = table.players[me.number].card_banks
    if me.memory.programmes_rated_for != banks:
        _rate_programmes(rules, me, banks, float(flying), float(staying))


@jit
def _rate_programmes(rules: Rules, me: Seat, own_banks: int, flying: float, staying: float) -> None:
    me.memory.programmes_rated_for, worth = own_banks, me.memory.programme_worth
    other_banks = own_banks & ~(1 << positions(MAX_BANKS, np.int32))
    routes = filled(0, MAX_BANKS, np.float64)
    for partner in range(rules.bank_count, rules.first_brand):
        airline = rules.programmes[partner]
        ratio = convert(load(airline.ratio_percent, 0, MAX_BANKS), np.float64) * 0.01
        # An airline that the player's other banks reach already adds less.
        is_shared = convert(airline.funders & other_banks != 0, np.float64)
        routes += airline.route_share * ratio * (1 - 0.5 * is_shared)
    store(worth, 0, filled(0.8, MAX_PROGRAMMES, np.float64))
    scale = 1 / (1 + 0.5 * flying + staying)
    for bank in range(rules.bank_count):
        worth[bank] = (
            1 + flying * lane(routes, bank) + staying * rules.programmes[bank].hotel_appeal
        ) * scale


@inline
def _point_worth(rules: Rules, me: Seat, card: int) -> float:
    return me.memory.programme_worth[rules.cards[card].earns_into]


@inline
def _extra_earnings(rules: Rules, me: Seat, character: Character, first: int) -> Vector:
    """What each of a few cards would add to the worth of an average dollar."""
    extra, point_worth = filled(0, _AT_ONCE, np.float64), load(me.scratch.card_point_worth, first, _AT_ONCE)
    for category in range(rules.category_count):
        worth = load(character.category_points[category].values, first, _AT_ONCE) * point_worth
        extra += character.spend_share[category] * larger(worth - me.scratch.category_worth[category], 0)
    return extra


@inline
def _cards_of(rules: Rules, banks: int) -> int:
    cards = 0
    for bank in range(rules.bank_count):
        cards |= rules.programmes[bank].cards * (banks >> bank & 1)
    return cards


@jit
def best_card(rules: Rules, table: Table, me: Seat, banks: int = -1) -> tuple[int, float]:
    """The card that would add most by `rate_programmes`, and how many points; NONE if none adds any."""
    player, scratch = table.players[me.number], me.scratch
    character = rules.characters[player.character]
    rate_programmes(rules, table, me, _AIRLINE_REACH, _HOTEL_REACH)
    for card in range(rules.card_count):
        scratch.card_point_worth[card] = _point_worth(rules, me, card)
        bank_worth = me.memory.programme_worth[rules.cards[card].bank]
        scratch.card_bonus_worth[card] = signup_bonus(rules, player, card) * bank_worth
    for category in range(rules.category_count):
        card = paying_card(player, category)
        scratch.category_worth[category] = (
            character.card_points[card].values[category] * scratch.card_point_worth[card]
        )
    dollars_left = turns_left(rules, table) * rules.income_chunks * rules.chunk_dollars
    free_slots = max(character.card_limit - player.card_count, 0)
    new_bank = points_per_vp(rules) * step_worth(rules, player, Counter.CARD_BANKS, free_slots)
    of_new_banks = _cards_of(rules, ~player.card_banks)
    needing_rolls = rules.premium_cards * (player.card_count >= rules.sure_approval_below)
    if rarely(rules.has_extras):
        rate_card_perks(rules, table, me)
    for first in range(0, rules.card_count, _AT_ONCE):
        gain = _extra_earnings(rules, me, character, first) * dollars_left
        is_in_reach = load(rules.min_spends, first, _AT_ONCE) <= dollars_left
        gain += where(is_in_reach, load(scratch.card_bonus_worth, first, _AT_ONCE), 0)
        if rarely(rules.has_extras):
            gain += load(scratch.card_perks, first, _AT_ONCE)
        gain = where(members(of_new_banks >> first, _AT_ONCE), gain + new_bank, gain)
        gain = where(members(needing_rolls >> first, _AT_ONCE), gain * (rules.approval_percent * 0.01), gain)
        store(scratch.card_gain, first, gain)
    if rarely(dead_ends(rules, player) >> player.city & 1):
        for card in range(rules.card_count):
            is_way_out = rules.programmes[rules.cards[card].bank].cities >> player.city & 1
            scratch.card_gain[card] += is_way_out * stranding_cost(rules, table) * points_per_vp(rules)
    best, best_gain, cards = NONE, 0.0, _cards_of(rules, banks) & ~(player.held_cards | rules.denied_cards)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        best = card if scratch.card_gain[card] > best_gain else best
        best_gain = max(best_gain, scratch.card_gain[card])
    return best, best_gain


@inline
def wallet_changed(table: Table, me: Seat) -> bool:
    """Whether, since `assign_cards`, it has gained a card or a signup bonus, or been grounded or got away."""
    return _wallet_mark(table, table.players[me.number]) != me.memory.cards_assigned_for


@inline
def _is_grounded(table: Table, player: Player) -> bool:
    return (not player.travelled_last_turn) & (2 * player.flights + 1 < table.round_number)


@inline
def _wallet_mark(table: Table, player: Player) -> int:
    bonuses_paid = player.card_count - bit_count(player.pending_cards)
    return (
        player.card_count
        - 1
        + (bonuses_paid * (player.card_count > 1) << 8)
        + (_is_grounded(table, player) << 16)
    )


@inline
def _signup_worth(rules: Rules, table: Table, player: Player, card: int) -> float:
    """For each dollar, if the bonus is within reach."""
    needed, income = player.spend_needed[card], rules.income_chunks * rules.chunk_dollars
    is_in_reach = (needed > 0) & (needed <= income * turns_left(rules, table))
    return signup_bonus(rules, player, card) * is_in_reach / max(needed, income, 1)


@jit
def assign_cards(rules: Rules, table: Table, me: Seat) -> None:
    """Put each category on the card where a dollar is worth most, counting signup bonuses within reach.

    A player who has hardly flown earns where the points can fly it out of its city.
    """
    player, chosen = table.players[me.number], me.scratch.chosen_cards
    character = rules.characters[player.character]
    me.memory.cards_assigned_for = _wallet_mark(table, player)
    rate_programmes(rules, table, me, _AIRLINE_REACH, _HOTEL_REACH)
    best, best_worth = filled(NONE, MAX_CATEGORIES, Int8), filled(-1, MAX_CATEGORIES, np.float64)
    for slot in range(player.card_count):
        card = player.cards[slot]
        worth = load(character.card_points[card].values, 0, MAX_CATEGORIES) * _point_worth(rules, me, card)
        worth += _signup_worth(rules, table, player, card)
        if rarely(_is_grounded(table, player)):
            worth *= 1.0 if rules.programmes[rules.cards[card].bank].cities >> player.city & 1 else 0.1
        best, best_worth = where(worth > best_worth, card, best), larger(worth, best_worth)
    store(chosen, 0, where(best == load(player.best_card, 0, MAX_CATEGORIES), NONE, best))
    changed = as_set(best != load(player.earning_card, 0, MAX_CATEGORIES)) & character.spent_categories
    while changed:
        assign(me, lowest_bit(changed), chosen[lowest_bit(changed)])
        changed &= changed - 1


@inline
def resting_bank(table: Table, me: Seat) -> int:
    """The richest bank of a held card: one transfer can then pay for more."""
    player = table.players[me.number]
    banks, best = player.card_banks, lowest_bit(player.card_banks)
    while banks:
        bank = lowest_bit(banks)
        banks &= banks - 1
        best = bank if player.balances[bank] > player.balances[best] else best
    return best
