"""Choosing a stay by what it scores and what it sets up, less what it costs."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import lowest_bit, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import (
    Vector,
    as_reals,
    as_set,
    convert,
    filled,
    lane,
    load,
    positions,
    smaller,
    store,
    where,
)
from odyssey_sim.games.points_odyssey.bots.funding import LAST_VECTOR, best_ratios, spending_powers
from odyssey_sim.games.points_odyssey.bots.perks import add_perks, has_perks, perks_on, rate_transfers
from odyssey_sim.games.points_odyssey.bots.trips import NO_TRIP, Trip, stay_cost
from odyssey_sim.games.points_odyssey.bots.worth import UNITS, brand_night_worth, step_worth, turns_left
from odyssey_sim.games.points_odyssey.engine.awards import stay_vp
from odyssey_sim.games.points_odyssey.engine.prices import stay_prices
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Player, Seat, Table
from odyssey_sim.games.points_odyssey.rules.limits import PARTNERS_AT_ONCE
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import STAY, TRANSFER


@inline
def _stay_worths(
    rules: Rules, table: Table, player: Player, first: int, prices: Vector, weight: float, point_worth: float
) -> Vector:
    """For a few brands from this one on."""
    turns, is_first_here = turns_left(rules, table), 1 - (player.stayed_in >> player.city & 1)
    printed = load(rules.city_hotels[player.city].vp, first, PARTNERS_AT_ONCE)
    vp = stay_vp(rules, player, printed, is_first_here, player.stay_vp_bonus)
    nights = filled(step_worth(rules, player, Counter.NIGHTS, 1 + turns // 2), PARTNERS_AT_ONCE, np.float64)
    counted = rules.counted_brands
    while counted:
        brand = lowest_bit(counted)
        counted &= counted - 1
        own = brand_night_worth(rules, player, brand, 1 + turns // 3)
        nights = where(positions(PARTNERS_AT_ONCE, np.int64) == brand - first, nights + own, nights)
    # Points already with a brand can buy nothing else, so they count for half.
    held = smaller(prices, as_reals(load(player.balances, first, PARTNERS_AT_ONCE)))
    costs = (prices - held / 2) / best_ratios(player, first)
    worths: Vector = weight * (convert(vp, np.float64) + nights) - point_worth * costs
    return worths


@jit
def _note_costs(rules: Rules, table: Table, me: Seat, first: int) -> None:
    player = table.players[me.number]
    for place in range(PARTNERS_AT_ONCE):
        if table.open_brands[player.city] >> first + place & 1:
            me.scratch.stay_prices[place] = stay_cost(
                rules, table, player, rules.hotel_at[player.city, first + place]
            )


@jit
def _note_perks(rules: Rules, table: Table, me: Seat, first: int, point_worth: float) -> None:
    perks, city = me.scratch.perks, table.players[me.number].city
    perks.count = 0
    add_perks(rules, table, me, STAY, float(point_worth))
    for place in range(PARTNERS_AT_ONCE):
        me.scratch.stay_perks[place] = perks_on(rules, perks, 1 << first + place, NONE, city) / UNITS


@inline
def best_stay(
    rules: Rules, table: Table, me: Seat, weight: float, point_worth: float, to_beat: float = 0.0
) -> tuple[Trip, float]:
    """The affordable stay whose VP times `weight` most exceeds its cost, and by how much: over `to_beat`."""
    if rarely(rules.has_extras) and (
        table.turn.modifiers & rules.modifiers_on_stays
        or has_perks(rules, table, me, STAY)
        or has_perks(rules, table, me, TRANSFER)
    ):
        return _best_with_effects(rules, table, me, float(weight), float(point_worth), float(to_beat))
    return _best(rules, table, me, weight, point_worth, to_beat, False)


@jit
def _best_with_effects(
    rules: Rules, table: Table, me: Seat, weight: float, point_worth: float, to_beat: float
) -> tuple[Trip, float]:
    return _best(rules, table, me, weight, point_worth, to_beat, True)


@inline
def _best(
    rules: Rules, table: Table, me: Seat, weight: float, point_worth: float, to_beat: float, has_effects: bool
) -> tuple[Trip, float]:
    player = table.players[me.number]
    best, best_worth = NO_TRIP, float(to_beat)
    unseen = table.open_brands[player.city] * table.turn.travel_left
    while unseen:
        first = min(lowest_bit(unseen), LAST_VECTOR)
        prices = stay_prices(rules, table, player, first)
        if has_effects and table.turn.modifiers & rules.modifiers_on_stays:
            store(me.scratch.stay_prices, 0, prices)
            _note_costs(rules, table, me, first)
            prices = load(me.scratch.stay_prices, 0, PARTNERS_AT_ONCE)
        worths = _stay_worths(rules, table, player, first, prices, weight, point_worth)
        if has_effects and has_perks(rules, table, me, STAY):
            _note_perks(rules, table, me, first, point_worth)
            worths += weight * load(me.scratch.stay_perks, 0, PARTNERS_AT_ONCE)
        if has_effects and has_perks(rules, table, me, TRANSFER):
            rate_transfers(rules, table, me)
            fees = smaller(load(me.scratch.transfer_perks, first, PARTNERS_AT_ONCE), 0)
            worths += where(prices > as_reals(load(player.balances, first, PARTNERS_AT_ONCE)), fees, 0)
        places = as_set(worths > best_worth) & unseen >> first
        unseen &= -1 << first + PARTNERS_AT_ONCE
        if places:
            places &= as_set(prices <= spending_powers(rules, table, player, first))
        while places:
            place = lowest_bit(places)
            places &= places - 1
            if lane(worths, place) > best_worth:
                best = Trip(first + place, NONE, NONE, int(lane(prices, place)))
                best_worth = lane(worths, place)
    return best, best_worth
