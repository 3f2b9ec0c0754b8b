"""Features of the player's points: what it has, what it earns, and how far that will soon reach."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, quotient, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import (
    as_reals,
    convert,
    filled,
    larger,
    largest,
    load,
    members,
    smaller,
    store,
    where,
)
from odyssey_sim.games.points_odyssey.bots.flights import FARE_SCALE
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.records import (
    AIRLINE_LANES,
    HORIZONS,
    PADDED,
    PARTNER_LANES,
    Atlas,
    Decision,
    Purse,
)
from odyssey_sim.games.points_odyssey.bots.records import Rules
from odyssey_sim.games.points_odyssey.engine.income import signup_bonus
from odyssey_sim.games.points_odyssey.engine.prices import fare, standing_fare
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_BANKS, MAX_CARDS, MAX_PROGRAMMES
from odyssey_sim.learning.mind import gauge, gauge_many

_SURE_SHARE = 0.85  # of a usual income


@jit
def _reckon_earnings(rules: Rules, atlas: Atlas, player: Player, decision: Decision) -> None:
    """With each category on the card that earns most there."""
    character = rules.characters[player.character]
    income = rules.income_chunks * rules.chunk_dollars
    purse = decision.purse
    purse.cards, earned = player.held_cards, 0.0
    store(purse.earnings, 0, filled(0, PADDED, np.float32))
    for category in range(rules.category_count):
        rates, best = character.category_points[category].values, player.cards[0]
        for slot in range(1, player.card_count):
            best = player.cards[slot] if rates[player.cards[slot]] > rates[best] else best
        points = rates[best] * character.spend_share[category] * income
        purse.earnings[rules.cards[best].earns_into] += np.float32(points)
        earned += points
    gauge_many(
        decision.mind, names.CARD, names.EARNINGS, convert(members(player.held_cards, MAX_CARDS), np.float32)
    )
    gauge_many(
        decision.mind,
        names.EARNINGS,
        names.SIGNUP,
        load(purse.earnings, 0, MAX_PROGRAMMES) * (2 * atlas.per_point),
    )
    gauge(decision.mind, names.WALLET, 1.0 * (character.card_limit - player.card_count))
    gauge(decision.mind, names.WALLET + 1, 2 * earned * atlas.per_point)


@jit
def gauge_wallet(rules: Rules, atlas: Atlas, player: Player, decision: Decision, can_travel: bool) -> None:
    """Within a decision, only a new card changes these."""
    mind, purse, income = decision.mind, decision.purse, rules.income_chunks * rules.chunk_dollars
    if purse.cards != player.held_cards:
        _reckon_earnings(rules, atlas, player, decision)
    bonuses = turns = 0.0
    purse.flights = NONE
    gauge_many(mind, names.SIGNUP, names.WALLET, filled(0, MAX_BANKS, np.float32))
    for bank in each_bit(player.used_banks | player.card_banks):
        bonus, soon = 0.0, 0.0
        for card in each_bit(player.pending_cards & rules.programmes[bank].cards):
            bonus += signup_bonus(rules, player, card)
            soon += signup_bonus(rules, player, card) * (player.spend_needed[card] <= income)
            turns += quotient(player.spend_needed[card] - 1, max(income, 1))
        bonuses += bonus
        gauge(mind, names.SIGNUP + bank, bonus * atlas.per_point)
        earnings, rest = purse.earnings[bank], rules.rest_points * (player.card_banks >> bank & 1)
        purse.coming[0, bank] = np.float32(0.0 if can_travel else _SURE_SHARE * earnings + soon)
        purse.coming[1, bank] = np.float32(rest + (0.0 if can_travel else earnings + soon))
        purse.coming[2, bank] = np.float32(2 * rest + earnings * (2 - can_travel) + soon)
    gauge(mind, names.WALLET + 2, bonuses * atlas.per_point)
    gauge(mind, names.WALLET + 3, 0.5 * turns)


@inline
def gauge_points(
    rules: Rules, atlas: Atlas, table: Table, player: Player, decision: Decision, can_travel: bool
) -> None:
    """Also reckons what each partner could be paid with one transfer, at each horizon."""
    mind, purse, partners = decision.mind, decision.purse, rules.bank_count
    first = second = third = filled(0, PARTNER_LANES, np.float32)
    banked = 0
    for bank in each_bit(player.used_banks | player.card_banks):
        points, ratios = np.float32(player.balances[bank]), load(atlas.ratios[bank].values, 0, PARTNER_LANES)
        banked += player.balances[bank]
        first = larger(first, ratios * (points + purse.coming[0, bank]))
        second = larger(second, ratios * (points + purse.coming[1, bank]))
        third = larger(third, ratios * (points + purse.coming[2, bank]))
    balances = convert(as_reals(load(player.balances, 0, MAX_PROGRAMMES)), np.float32)
    store(purse.points, 0, balances)
    gauge_many(mind, names.BALANCE, names.SMALL_CHANGE, balances * atlas.per_point)
    gauge_many(mind, names.SMALL_CHANGE, names.POWER, smaller(balances * (2 * atlas.per_point), 0.6))
    gauge(mind, names.WEALTH, banked * atlas.per_point)
    held, earned = load(purse.points, partners, PARTNER_LANES), load(purse.earnings, partners, PARTNER_LANES)
    bonus = load(purse.bonuses, 0, PARTNER_LANES)
    store(purse.powers[0].values, 0, held + earned * (1 - can_travel) + first * bonus)
    store(purse.powers[1].values, 0, held + earned * (1 - can_travel) + second * bonus)
    store(purse.powers[2].values, 0, held + earned * (2 - can_travel) + third * bonus)
    if purse.flights != player.flights or rarely(rules.has_extras | rules.co_op):
        purse.flights = player.flights
        purse.miles_per_point = _miles_per_point(rules, table, player, can_travel)
    miles_per_point = purse.miles_per_point
    for horizon in range(HORIZONS):
        miles = load(purse.powers[horizon].values, 0, AIRLINE_LANES) * miles_per_point
        if can_travel and horizon < 2:
            miles = where(load(table.award_tickets, partners, AIRLINE_LANES) == 0, 0, miles)
        store(purse.reaches[horizon].miles, 0, miles)
    powers = smaller(load(purse.reaches[1].miles, 0, AIRLINE_LANES) * atlas.per_point, 1.5)
    powers = powers * load(atlas.airlines, 0, AIRLINE_LANES)
    gauge_many(mind, names.POWER, names.WEALTH, powers)
    gauge(mind, names.WEALTH + 1 + can_travel, largest(powers))
    gauge(mind, names.WEALTH + 2 - can_travel, 0.0)


@inline
def note_bonuses(rules: Rules, player: Player, purse: Purse) -> None:
    for partner in range(rules.bank_count, rules.programme_count):
        purse.bonuses[partner - rules.bank_count] = np.float32(1 + 0.01 * player.transfer_bonus[partner])


@inline
def _miles_per_point(rules: Rules, table: Table, player: Player, can_travel: bool) -> float:
    if can_travel:
        return FARE_SCALE / (fare(rules, table, player, FARE_SCALE, FARE_SCALE) + 1)
    discounted = FARE_SCALE // 100 * (100 - player.flight_discount)
    return FARE_SCALE / (standing_fare(rules, table, player, discounted, 0) + 1)
