"""What to do with a free transfer that no trip needs."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import each_bit, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.perks import has_perks, rate_transfers
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.trips import Trip
from odyssey_sim.games.points_odyssey.bots.worth import step_worth, turns_left
from odyssey_sim.games.points_odyssey.engine.moves import transfer
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import TRANSFER


@inline
def can_follow(rules: Rules, trip: Trip) -> bool:
    """Whether a transfer queued behind a trip is sure to find its points."""
    return not rules.trips_can_empty_banks or trip.programme == NONE


@inline
def use_spare_transfer(rules: Rules, table: Table, me: Seat, trip: Trip) -> None:
    """If the trip leaves the free transfer unused, make a small one where an achievement or effect pays."""
    player = table.players[me.number]
    if table.turn.transfers_made or (trip.programme != NONE and trip.price > player.balances[trip.programme]):
        return
    step = step_worth(rules, player, Counter.TRANSFERS, turns_left(rules, table) + 1)
    has_effects = rarely(rules.has_extras) and has_perks(rules, table, me, TRANSFER)
    if not (step or has_effects) or not can_follow(rules, trip):
        return
    if has_effects:
        rate_transfers(rules, table, me)
    best_bank, best_airline, best_appeal = NONE, NONE, 0.0
    for airline in range(rules.bank_count, rules.first_brand):
        banks = rules.programmes[airline].funders
        appeal = rules.programmes[airline].route_share / (100 + player.transfer_bonus[airline])
        if has_effects:
            appeal *= max(step + me.scratch.transfer_perks[airline], 0.0)
        for bank in each_bit(banks):
            if player.balances[bank] >= rules.minimum_transfer and appeal > best_appeal:
                best_bank, best_airline, best_appeal = bank, airline, appeal
    if best_bank != NONE:
        transfer(me, best_bank, best_airline, rules.minimum_transfer)
