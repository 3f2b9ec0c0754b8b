"""Choosing a stay by what it scores and what it sets up, less what it costs."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import each_bit, quotient, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.funding import best_ratio, spending_power
from odyssey_sim.games.points_odyssey.bots.perks import has_perks, list_perks, perks_on, rate_transfers
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.trips import NO_TRIP, Trip, stay_cost
from odyssey_sim.games.points_odyssey.bots.worth import UNITS, brand_night_worth, step_worth, turns_left
from odyssey_sim.games.points_odyssey.engine.awards import stay_vp
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import STAY, TRANSFER


@inline
def best_stay(
    rules: Rules, table: Table, me: Seat, weight: float, point_worth: float, to_beat: float = 0.0
) -> tuple[Trip, float]:
    """The affordable stay whose VP times `weight` most exceeds its cost, and by how much: over `to_beat`."""
    player, scratch, turns = table.players[me.number], me.scratch, turns_left(rules, table)
    has_fees = rarely(rules.has_extras) and has_perks(rules, table, me, TRANSFER)
    has_rewards = rarely(rules.has_extras) and has_perks(rules, table, me, STAY)
    if has_fees:
        rate_transfers(rules, table, me)
    if has_rewards:
        list_perks(rules, table, me, STAY, float(point_worth))
    best, best_worth = NO_TRIP, float(to_beat)
    is_first_here = ~player.stayed_in >> player.city & 1
    any_night = step_worth(rules, player, Counter.NIGHTS, 1 + quotient(turns, 2))
    for brand in each_bit(table.open_brands[player.city] * table.turn.travel_left):
        hotel, held = rules.hotel_at[player.city, brand], player.balances[brand]
        vp = stay_vp(rules, player, rules.hotels[hotel].vp, is_first_here, player.stay_vp_bonus)
        night = any_night + brand_night_worth(rules, player, brand, 1 + quotient(turns, 3))
        worth = weight * (vp + night)
        if has_rewards:
            worth += weight * (perks_on(rules, scratch.perks, 1 << brand, NONE, player.city) / UNITS)
        if worth <= best_worth and point_worth >= 0:
            continue
        price = stay_cost(rules, table, player, hotel)
        # Points already with a brand can buy nothing else, so they count for half.
        worth -= point_worth * ((price - min(price, held) / 2) / best_ratio(rules, player, brand))
        if has_fees and price > held:
            worth += min(scratch.transfer_perks[brand], 0.0)
        if worth > best_worth and price <= spending_power(rules, table, player, brand):
            best, best_worth = Trip(brand, NONE, NONE, price), worth
    return best, best_worth
