"""Paying for a trip with this turn's transfers."""

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import lowest_bit, quotient
from odyssey_sim.compiler.records import Row
from odyssey_sim.compiler.vectors import Vector, convert, filled, floor, lane, larger, load, smaller, store
from odyssey_sim.games.points_odyssey.limits import MAX_BANKS
from odyssey_sim.games.points_odyssey.moves import transfer
from odyssey_sim.games.points_odyssey.prices import percent_of
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import Player, Seat, Table

_PARTNERS_AT_ONCE = 4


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
    return best % MAX_BANKS, quotient(best, 100 * MAX_BANKS)


@inline
def _transferable(rules: Rules, table: Table, player: Player, first: int) -> Vector:
    """The most that this turn's transfers can bring each of four partners. Whole numbers, exact as floats."""
    best = second = filled(0, _PARTNERS_AT_ONCE, np.float64)
    for bank in range(rules.bank_count):
        usable = player.balances[bank] * (player.balances[bank] >= rules.minimum_transfer)
        points = load(rules.programmes[bank].partner_percent, first, _PARTNERS_AT_ONCE) * usable
        best, second = larger(best, points), larger(second, smaller(best, points))
    bonus = convert(load(player.transfer_bonus, first, _PARTNERS_AT_ONCE) + 100, np.float64)
    points = floor(floor(best / 100) * bonus / 100)
    if transfers_left(table) == 2:  # the first transfer has used any bonus
        return points + floor(second / 100)
    return points * transfers_left(table)


@inline
def spending_power(rules: Rules, table: Table, player: Player, partner: int) -> int:
    """The most that an airline or brand can be paid this turn, with the transfers that are left."""
    return player.balances[partner] + int(lane(_transferable(rules, table, player, partner), 0))


@inline
def note_spending_powers(rules: Rules, table: Table, me: Seat, first: int, stop: int) -> None:
    """For a range of partners at once. `noted_power` then gives each."""
    while first < stop:
        store(me.scratch.transferable, first, _transferable(rules, table, table.players[me.number], first))
        first += _PARTNERS_AT_ONCE


@inline
def noted_power(me: Seat, player: Player, partner: int) -> int:
    return player.balances[partner] + int(me.scratch.transferable[partner])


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
def best_ratio(rules: Rules, player: Player, partner: int) -> float:
    """Partner points per bank point, at best, from the player's cards' banks; 1 if none is a partner."""
    best = 0
    for bank in range(rules.bank_count):
        best = max(best, rules.programmes[partner].ratio_percent[bank] * (player.card_banks >> bank & 1))
    return (best if best else 100) * (100 + player.transfer_bonus[partner]) * 1e-4
