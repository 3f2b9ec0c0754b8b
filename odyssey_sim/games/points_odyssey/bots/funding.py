"""Paying for a trip with this turn's transfers."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import each_bit, hundredth, quotient, rarely
from odyssey_sim.compiler.records import Row
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.engine.moves import transfer
from odyssey_sim.games.points_odyssey.engine.prices import percent_of
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_BANKS


@inline
def transfers_left(table: Table) -> int:
    """The free one, and one more for the Build."""
    return int(table.turn.transfers_made == 0) + int(table.turn.build_left)


@inline
def best_funder(rules: Rules, balances: Row[int], partner: int, banks: int) -> tuple[int, int]:
    """Of a set of banks, the one whose whole balance would yield most, and that yield before any bonus."""
    best = 0  # the yield, with the bank in its low digits: one `max` then does without a branch
    for bank in each_bit(banks):
        usable = balances[bank] * (balances[bank] >= rules.minimum_transfer)
        best = max(best, usable * rules.programmes[partner].ratio_percent[bank] * MAX_BANKS + bank)
    return best & MAX_BANKS - 1, hundredth(quotient(best, MAX_BANKS))


@inline
def funded_balance(rules: Rules, balances: Row[int], partner: int, bonus: int, transfers_twice: bool) -> int:
    """A partner's balance after the best bank is emptied into it, and then perhaps the second best."""
    funders = rules.programmes[partner].funders
    bank, points = best_funder(rules, balances, partner, funders)
    balance = balances[partner] + percent_of(points, 100 + bonus)
    if transfers_twice:  # the first transfer has used any bonus
        balance += best_funder(rules, balances, partner, funders & ~(1 << bank))[1]
    return balance


@inline
def spending_power(rules: Rules, table: Table, player: Player, partner: int) -> int:
    """The most that an airline or brand can be paid this turn, with the transfers that are left."""
    transfers, bonus = transfers_left(table), player.transfer_bonus[partner]
    if rarely(transfers == 0):
        return player.balances[partner]
    return funded_balance(rules, player.balances, partner, bonus, transfers == 2)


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
    """Its points per bank point, at best, from the banks of the player's cards; 1 if they have none."""
    percent = rules.bank_sets[player.card_banks].best_percent[partner]
    return (percent if percent else 100) * (100 + player.transfer_bonus[partner]) * 1e-4
