"""What landing in each city is worth to a bot, built up in `me.scratch.landings` for `best_flight`."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit
from odyssey_sim.compiler.records import NONE, Int32, Row
from odyssey_sim.compiler.vectors import (
    Vector,
    as_integers,
    convert,
    filled,
    larger,
    load,
    members,
    smaller,
    store,
    where,
)
from odyssey_sim.games.points_odyssey.bots.funding import best_ratio
from odyssey_sim.games.points_odyssey.bots.perks import reward_for
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.worth import (
    UNITS,
    dead_ends,
    fixed,
    meter_worth,
    step_worth,
    stranding_cost,
    ticket_stake,
    turns_left,
)
from odyssey_sim.games.points_odyssey.engine.awards import new_city_vp, stay_vp
from odyssey_sim.games.points_odyssey.engine.prices import standing_stay_price
from odyssey_sim.games.points_odyssey.engine.rules import NOWHERE
from odyssey_sim.games.points_odyssey.engine.state import Table, Wants
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import RACE_GOAL, TICKET

_CITIES_AT_ONCE = 8
_PRICE_SCALE = 10_000


@inline
def _counts(row: Row[int], first: int) -> Vector:
    """The mask changes no count. It tells LLVM that they are small, which shortens a multiplication."""
    return convert(load(row, first, _CITIES_AT_ONCE), np.int64) & 0xFF


@inline
def rate_cities(rules: Rules, table: Table, me: Seat, novelty: float, foresight: float) -> None:
    """Start rating landings afresh: skills, hubs, `novelty` VP a new city, and tickets yet to appear.

    Ending a flight where its points could not fly it out again counts against it.
    """
    player, turns = table.players[me.number], turns_left(rules, table)
    new_city = fixed(novelty + new_city_vp(rules, player))
    new_hub = fixed(step_worth(rules, player, Counter.HUBS, turns + 1))
    # Any ticket that the journey completes may still come up, as a draw or as a race goal.
    chance = (
        min(turns, table.tickets_in_deck) * rules.tickets_count_past_landings / max(rules.ticket_count, 1)
    )
    per_finish = fixed(foresight * chance * rules.mean_ticket_vp)
    per_start, landings, nothing = per_finish // 2, me.scratch.landings, filled(0, _CITIES_AT_ONCE, np.int64)
    for first in range(0, rules.city_count, _CITIES_AT_ONCE):
        first_visit = new_city + per_start * _counts(rules.tickets_from, first)
        first_visit += where(members(rules.hubs >> first, _CITIES_AT_ONCE), new_hub, nothing)
        first_visit = where(members(player.visited >> first, _CITIES_AT_ONCE), 0, first_visit)
        store(landings.worth, first, per_finish * _counts(player.finishable, first) + first_visit)
        store(landings.ending_worth, first, nothing)
        store(landings.onward_worth, first, nothing)
    landings.worth[NOWHERE] = 0
    cities = dead_ends(rules, player) * (player.card_count >= rules.characters[player.character].card_limit)
    for city in each_bit(cities):
        landings.ending_worth[city] = -fixed(stranding_cost(rules, table))


@inline
def _rate_ticket(me: Seat, wants: Wants, position: int, stake: float, head_start: float) -> None:
    """A started ticket adds to its destination. One not started adds to its origin, and to flying on.

    A finished goal adds to NOWHERE, which no flight reads.
    """
    city, last_city, landings = wants.next_city[position], wants.last_city[position], me.scratch.landings
    whole, part = fixed(stake), fixed(stake * head_start)
    earned = whole if last_city == NOWHERE else part
    landings.worth[city] += earned
    rival, rival_city = landings.onward_worth[city], landings.onward_city[city]
    landings.onward_city[city] = last_city if whole - earned > rival else rival_city
    landings.onward_worth[city] = max(whole - earned, rival)


@inline
def rate_tickets(rules: Rules, table: Table, me: Seat, weight: float, head_start: float) -> None:
    """Add the bot's own tickets. Landing at an origin earns the fraction `head_start` of the stake."""
    player, reward = table.players[me.number], reward_for(rules, table, me, TICKET)
    coast = step_worth(rules, player, Counter.COAST_TRIPS, 1)
    head_start *= turns_left(rules, table) > 0
    for position in range(me.hand.count):
        ticket = me.hand.tickets[position]
        stake = ticket_stake(rules, player, ticket) + coast * rules.tickets[ticket].coast_to_coast
        _rate_ticket(me, me.hand.wants, position, weight * (stake + reward), head_start)


@inline
def rate_race_goals(rules: Rules, table: Table, me: Seat, weight: float, head_start: float) -> None:
    player, reward = table.players[me.number], reward_for(rules, table, me, RACE_GOAL)
    coast = step_worth(rules, player, Counter.COAST_TRIPS, 1)
    bonus = rules.race_goal_vp + meter_worth(rules, table) + reward
    head_start *= turns_left(rules, table) > 0
    for slot in range(rules.race_goals):
        goal = table.goals[slot]
        if goal != NONE:
            stake = rules.tickets[goal].vp + bonus + coast * rules.tickets[goal].coast_to_coast
            _rate_ticket(me, player.goal_wants, slot, weight * stake, head_start)


@jit
def rate_hotels(rules: Rules, table: Table, me: Seat, weight: float, point_worth: float) -> None:
    """Add, for ending a flight in a city, `weight` times the best stay that could follow there."""
    player = table.players[me.number]
    if turns_left(rules, table) == 0:
        return
    price_share = standing_stay_price(rules, table, player, _PRICE_SCALE) / _PRICE_SCALE
    for brand in range(rules.first_brand, rules.programme_count):
        cost = point_worth * price_share / best_ratio(rules, player, brand)
        is_reached = rules.bank_sets[player.card_banks].best_percent[brand]
        me.scratch.brand_costs[brand] = cost if is_reached else 1.0  # a VP a point rules the brand out
    for first in range(0, rules.city_count, _CITIES_AT_ONCE):
        is_first_here = convert(members(~player.stayed_in >> first, _CITIES_AT_ONCE), Int32)
        open_brands = load(table.open_brands, first, _CITIES_AT_ONCE)
        best = filled(0, _CITIES_AT_ONCE, np.float64)
        for brand in range(rules.first_brand, rules.programme_count):
            hotels = rules.brand_hotels[brand]
            printed = load(hotels.vp, first, _CITIES_AT_ONCE)
            vp = stay_vp(rules, player, printed, is_first_here, player.stay_vp_bonus)
            costs = me.scratch.brand_costs[brand] * load(hotels.prices, first, _CITIES_AT_ONCE)
            gain = weight * (convert(vp, np.float64) - costs)
            best = larger(best, where(open_brands & 1 << brand != 0, gain, 0))
        worth, ending = as_integers(smaller(best * UNITS, 2**52 - 1)), me.scratch.landings.ending_worth
        store(ending, first, load(ending, first, _CITIES_AT_ONCE) + worth)
