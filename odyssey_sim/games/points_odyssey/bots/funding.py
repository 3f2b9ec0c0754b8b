"""Paying for a trip with this turn's transfers."""

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import hundredth, lowest_bit, quotient, rarely
from odyssey_sim.compiler.records import Row
from odyssey_sim.compiler.vectors import Vector, as_reals, convert, filled, lane, larger, load, smaller, where
from odyssey_sim.games.points_odyssey.engine.moves import transfer
from odyssey_sim.games.points_odyssey.engine.prices import percent_of
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Player, Seat, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_BANKS, MAX_PROGRAMMES, PARTNERS_AT_ONCE

LAST_VECTOR = MAX_PROGRAMMES - PARTNERS_AT_ONCE
"""The last programme at which a vector of them can start."""


@inline
def transfers_left(table: Table) -> int:
    """The free one, and one more for the Build."""
    return int(table.turn.transfers_made == 0) + int(table.turn.build_left)


@inline
def best_funder(rules: Rules, balances: Row[int], partner: int, banks: int) -> tuple[int, int]:
    """Of a set of banks, the one whose whole balance would yield most, and that yield before any bonus."""
    best = 0  # the yield, with the bank in its low digits: one `max` then does without a branch
    while banks:
        bank = lowest_bit(banks)
        banks &= banks - 1
        usable = balances[bank] * (balances[bank] >= rules.minimum_transfer)
        best = max(best, usable * rules.programmes[partner].ratio_percent[bank] * MAX_BANKS + bank)
    return best % MAX_BANKS, hundredth(best // MAX_BANKS)


@inline
def _whole_transfer(rules: Rules, player: Player, bank: int, first: int) -> Vector:
    """A hundred times what all of a bank's balance would bring a few partners."""
    usable = player.balances[bank] * (player.balances[bank] >= rules.minimum_transfer)
    return load(rules.programmes[bank].partner_percent, first, PARTNERS_AT_ONCE) * usable


@inline
def spending_powers(rules: Rules, table: Table, player: Player, first: int) -> Vector:
    """`spending_power` for a few partners from this one on, as floats. They are whole, and exact."""
    power = as_reals(load(player.balances, first, PARTNERS_AT_ONCE))
    if rarely(transfers_left(table) == 0):
        return power
    best = second = filled(0, PARTNERS_AT_ONCE, np.float64)
    if rarely(transfers_left(table) == 2):
        for bank in range(rules.bank_count):
            points = _whole_transfer(rules, player, bank, first)
            best, second = larger(best, points), larger(second, smaller(best, points))
        power += hundredth(second)  # the first transfer has used any bonus
    else:
        for bank in range(rules.bank_count):
            best = larger(best, _whole_transfer(rules, player, bank, first))
    bonus = convert(load(player.transfer_bonus, first, PARTNERS_AT_ONCE), np.float64)
    return power + percent_of(hundredth(best), 100 + bonus)


@inline
def spending_power(rules: Rules, table: Table, player: Player, partner: int) -> int:
    """The most that an airline or brand can be paid this turn, with the transfers that are left."""
    first = min(partner, LAST_VECTOR)
    return int(lane(spending_powers(rules, table, player, first), partner - first))


@inline
def amount_to_transfer(rules: Rules, bank: int, partner: int, bonus: int, wanted: int) -> int:
    """The smallest legal transfer that yields `wanted` points, under a transfer bonus in percent."""
    ratio = rules.programmes[partner].ratio_percent[bank]
    if bonus:
        wanted = quotient(wanted * 100 + 99 + bonus, 100 + bonus)
    if ratio != 100:
        wanted = quotient(wanted * 100 + ratio - 1, ratio)
    return max(wanted, rules.minimum_transfer)


@inline
def fund(rules: Rules, table: Table, me: Seat, partner: int, price: int) -> None:
    """Queue the transfers, if any, that bring a balance up to a price within `spending_power`."""
    player = table.players[me.number]
    shortfall, bonus = price - player.balances[partner], player.transfer_bonus[partner]
    funders = rules.programmes[partner].funders
    while shortfall > 0:
        bank, points = best_funder(rules, player.balances, partner, funders)
        if points == 0:
            return  # the engine will refuse the trip
        amount = amount_to_transfer(rules, bank, partner, bonus, shortfall)
        transfer(me, bank, partner, min(amount, player.balances[bank]))
        shortfall -= percent_of(points, 100 + bonus)
        funders, bonus = funders ^ 1 << bank, 0


@inline
def best_ratios(player: Player, first: int) -> Vector:
    """For a few partners: their points per bank point, at best, from the player's cards' banks; else 1."""
    best = load(player.best_percent, first, PARTNERS_AT_ONCE)
    bonus = load(player.transfer_bonus, first, PARTNERS_AT_ONCE)
    return convert(where(best == 0, 100, best) * (100 + bonus), np.float64) * 1e-4
