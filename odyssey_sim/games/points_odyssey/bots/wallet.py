"""Choosing cards, steering spend to them, and choosing where to rest."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, lowest_bit, rarely
from odyssey_sim.compiler.records import NONE, Int8
from odyssey_sim.compiler.vectors import (
    Vector,
    as_set,
    convert,
    filled,
    lane,
    larger,
    load,
    positions,
    store,
    where,
)
from odyssey_sim.games.points_odyssey.bots.perks import rate_card_perks
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.worth import (
    dead_ends,
    points_per_vp,
    step_worth,
    stranding_cost,
    turns_left,
)
from odyssey_sim.games.points_odyssey.engine.consequences import needs_approval
from odyssey_sim.games.points_odyssey.engine.income import paying_card, signup_bonus
from odyssey_sim.games.points_odyssey.engine.legality import Objection, any_card_objection
from odyssey_sim.games.points_odyssey.engine.moves import assign
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import CATEGORY_LANES, MAX_BANKS, MAX_CARDS, MAX_PROGRAMMES
from odyssey_sim.games.points_odyssey.rules.terms import Counter

_AIRLINE_REACH, _HOTEL_REACH = 2.0, 0.1  # for a bot that has not rated programmes itself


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
def _extra_earnings(rules: Rules, me: Seat, player: Player) -> Vector:
    """By card: what it would add to the worth of an average dollar."""
    character, extra = rules.characters[player.character], filled(0, MAX_CARDS, np.float64)
    for card in range(rules.card_count):
        me.scratch.point_worths[card] = _point_worth(rules, me, card)
    for category in range(rules.category_count):
        points, paying = character.category_points[category].values, paying_card(player, category)
        worths = load(points, 0, MAX_CARDS) * load(me.scratch.point_worths, 0, MAX_CARDS)
        present = points[paying] * me.scratch.point_worths[paying]
        extra += character.spend_share[category] * larger(worths - present, 0)
    return extra


@inline
def _card_gain(rules: Rules, table: Table, me: Seat, card: int, extra: float) -> float:
    """In points, for a card that adds `extra` to the worth of each dollar."""
    player, bank = table.players[me.number], rules.cards[card].bank
    dollars_left = turns_left(rules, table) * rules.income_chunks * rules.chunk_dollars
    gain = extra * dollars_left
    if rules.cards[card].min_spend <= dollars_left:
        gain += signup_bonus(rules, player, card) * me.memory.programme_worth[bank]
    if rarely(rules.has_extras):
        gain += me.scratch.card_perks[card]
    if not player.card_banks >> bank & 1:
        free_slots = max(rules.characters[player.character].card_limit - player.card_count, 0)
        gain += points_per_vp(rules) * step_worth(rules, player, Counter.CARD_BANKS, free_slots)
    if needs_approval(rules, player, card):
        gain *= rules.approval_percent * 0.01
    if rarely((dead_ends(rules, player) & rules.programmes[bank].cities) >> player.city & 1):
        gain += stranding_cost(rules, table) * points_per_vp(rules)  # it is a way out
    return gain


@jit
def best_card(rules: Rules, table: Table, me: Seat, banks: int = -1) -> tuple[int, float]:
    """The card that would add most by `rate_programmes`, and how many points; NONE if none adds any."""
    player = table.players[me.number]
    rate_programmes(rules, table, me, _AIRLINE_REACH, _HOTEL_REACH)
    gains = me.scratch.card_gain
    store(gains, 0, _extra_earnings(rules, me, player))
    if rarely(rules.has_extras):
        rate_card_perks(rules, table, me)
    best, best_gain = NONE, 0.0
    for card in each_bit(~(player.held_cards | rules.denied_cards) & (1 << rules.card_count) - 1):
        if banks >> rules.cards[card].bank & 1:
            gain = gains[card] = _card_gain(rules, table, me, card, gains[card])
            best, best_gain = card if gain > best_gain else best, max(best_gain, gain)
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
    player = table.players[me.number]
    character = rules.characters[player.character]
    me.memory.cards_assigned_for = _wallet_mark(table, player)
    rate_programmes(rules, table, me, _AIRLINE_REACH, _HOTEL_REACH)
    best, best_worth = filled(NONE, CATEGORY_LANES, Int8), filled(-1, CATEGORY_LANES, np.float64)
    for slot in range(player.card_count):
        card = player.cards[slot]
        worth = load(character.card_points[card].values, 0, CATEGORY_LANES) * _point_worth(rules, me, card)
        worth += _signup_worth(rules, table, player, card)
        if rarely(_is_grounded(table, player)):
            worth *= 1.0 if rules.programmes[rules.cards[card].bank].cities >> player.city & 1 else 0.1
        best, best_worth = where(worth > best_worth, card, best), larger(worth, best_worth)
    changed = as_set(best != load(player.earning_card, 0, CATEGORY_LANES)) & character.spent_categories
    for category in each_bit(changed):
        card = lane(best, category)
        assign(me, category, NONE if card == player.best_card[category] else card)


@inline
def resting_bank(table: Table, me: Seat) -> int:
    """The richest bank of a held card: one transfer can then pay for more."""
    player = table.players[me.number]
    best = lowest_bit(player.card_banks)
    for bank in each_bit(player.card_banks):
        best = bank if player.balances[bank] > player.balances[best] else best
    return best
