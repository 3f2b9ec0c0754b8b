"""Features of what the player could score next: tickets, race goals, the deck and hotels."""

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import bit_count, each_bit, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import Vector, as_set, filled, larger, largest, load, members, where
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.records import (
    AIRLINE_LANES,
    HORIZONS,
    Atlas,
    Decision,
    Option,
    Purse,
)
from odyssey_sim.games.points_odyssey.bots.records import Rules
from odyssey_sim.games.points_odyssey.bots.worth import ticket_stake
from odyssey_sim.games.points_odyssey.engine.awards import stay_vp
from odyssey_sim.games.points_odyssey.engine.prices import standing_stay_price, stay_price
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, Hand, Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.learning.mind import gauge, gauge_many, mark

_OWN, _OPEN_GOAL, _CONTESTED_GOAL = range(3)
_HOPES = (1.0, 0.8, 0.6)  # the share of its stake that each of those kinds is counted at
_START = 0.35  # and that reaching its origin is
_MEANS = HORIZONS + 1  # the last is with its second airline, in case the best sells out

Flights = tuple[Vector, Vector, Vector]
"""At each horizon, by airline: the worth of the best flight that it can pay for."""


@inline
def _distance(rules: Rules, atlas: Atlas, purse: Purse, city: int, errand: int, wanted: int) -> int:
    """How many horizons pass before one flight could finish a ticket; past those, by the routes to go."""
    miles, short = load(atlas.errands[errand, city].miles, 0, AIRLINE_LANES), 0
    for horizon in range(HORIZONS):
        short += as_set(miles <= load(purse.reaches[horizon].miles, 0, AIRLINE_LANES)) == 0
    return short + (short == HORIZONS) * min(max(rules.hops[city, wanted] - 1, 0), 2)


@inline
def _bettered(purse: Purse, best: Flights, miles: Vector, worth: float) -> Flights:
    """Once this flight is counted too."""
    worths, reaches = filled(worth, AIRLINE_LANES, np.float32), purse.reaches
    return (
        larger(best[0], where(miles <= load(reaches[0].miles, 0, AIRLINE_LANES), worths, 0)),
        larger(best[1], where(miles <= load(reaches[1].miles, 0, AIRLINE_LANES), worths, 0)),
        larger(best[2], where(miles <= load(reaches[2].miles, 0, AIRLINE_LANES), worths, 0)),
    )


@inline
def _wish(
    atlas: Atlas, decision: Decision, best: Flights, city: int, errand: int, wanted: int, stake: float
) -> Flights:
    """Counts the flight to the city that it needs next, and one that would finish it."""
    wishes, purse = decision.wishes, decision.purse
    known = float(wishes.worth[wanted]) * (wishes.cities >> wanted & 1)
    worth = known + stake * (1.0 if errand & 1 else _START)
    wishes.worth[wanted] = np.float32(worth)
    wishes.cities |= 1 << wanted
    best = _bettered(purse, best, load(atlas.flights[city, wanted].miles, 0, AIRLINE_LANES), worth)
    return _bettered(purse, best, load(atlas.errands[errand, city].miles, 0, AIRLINE_LANES), stake)


@inline
def _gauge_best_flight(atlas: Atlas, decision: Decision, best: Flights, city: int, can_travel: bool) -> None:
    """A turn has one flight, which may serve two wishes. A network cannot tell that from each alone."""
    wishes, mind = decision.wishes, decision.mind
    for stop in each_bit(wishes.cities & atlas.counted_stops[city]):
        first_leg = load(atlas.nonstops[city, stop].miles, 0, AIRLINE_LANES)
        for end in each_bit(wishes.cities & atlas.counted_stops[stop]):
            miles = first_leg + load(atlas.nonstops[stop, end].miles, 0, AIRLINE_LANES)
            best = _bettered(decision.purse, best, miles, float(wishes.worth[stop] + wishes.worth[end]))
    now, later = names.BEST_FLIGHT + _MEANS * can_travel, names.BEST_FLIGHT + _MEANS * (not can_travel)
    soon = largest(best[1])
    airlines = as_set(best[1] == soon)
    gauge(mind, now, largest(best[0]))
    gauge(mind, now + 1, soon)
    gauge(mind, now + 2, largest(best[2]))
    gauge(mind, now + 3, largest(where(members(airlines & -airlines, AIRLINE_LANES), 0, best[1])))
    gauge_many(mind, later, later + _MEANS - 1, filled(0, _MEANS, np.float32))


@inline
def mark_tickets(
    rules: Rules, atlas: Atlas, table: Table, hand: Hand, decision: Decision, claimed: int, can_travel: bool
) -> None:
    """`claimed` is the set of race goals that the option takes."""
    mind, player = decision.mind, table.players[table.active_seat]
    destinations = coasts = shared = ready = 0
    miles = waiting = 0.0
    nothing = filled(0, AIRLINE_LANES, np.float32)
    decision.wishes.cities, best = 0, (nothing, nothing, nothing)
    first = names.TICKET + 6 * names.REACHES * can_travel
    for place in range(hand.count):
        number, is_started = hand.tickets[place], hand.progress[place]
        stake, wanted = ticket_stake(rules, player, number) * atlas.per_vp, hand.wants.next_city[place]
        distance = _distance(rules, atlas, decision.purse, player.city, 2 * number + is_started, wanted)
        mark(mind, first + is_started * names.REACHES + distance, stake)
        mark(mind, names.WANTED + wanted, 0.5 * stake)
        best = _wish(atlas, decision, best, player.city, 2 * number + is_started, wanted, stake)
        ticket = rules.tickets[number]
        miles += stake * (
            rules.fewest_miles[player.city, wanted] + rules.fewest_miles[wanted, ticket.destination]
        )
        shared += destinations >> ticket.destination & 1
        destinations |= 1 << ticket.destination
        ready, coasts = ready | (distance <= 1), coasts + ticket.coast_to_coast * (1 + is_started)
    for slot in range(rules.race_goals):
        number, progress = table.goals[slot], player.goal_progress[slot]
        if number == NONE or claimed >> slot & 1:
            continue
        stake = (rules.tickets[number].vp + rules.race_goal_vp) * atlas.per_vp
        if rarely(progress == FINISHED):
            waiting += stake
            continue
        wanted = player.goal_wants.next_city[slot]
        distance = _distance(rules, atlas, decision.purse, player.city, 2 * number + progress, wanted)
        kind = _OPEN_GOAL + (decision.prospects.contested >> slot & 1)
        best = _wish(atlas, decision, best, player.city, 2 * number + progress, wanted, stake * _HOPES[kind])
        mark(mind, first + (2 * kind + progress) * names.REACHES + distance, stake)
        shared += destinations >> rules.tickets[number].destination & 1
        ready |= distance <= 1
    _gauge_best_flight(atlas, decision, best, player.city, can_travel)
    mark(mind, names.ROOM + 4 * table.turn.build_left + max(min(rules.ticket_limit - hand.count, 3), 0), 1.0)
    gauge(mind, names.HAND, 0.25 * coasts)
    gauge(mind, names.HAND + 1, 0.5 * shared)
    gauge(mind, names.HAND + 2, 1.0 * ready)
    gauge(mind, names.HAND + 3, 0.5 * bit_count(claimed))
    gauge(mind, names.HAND + 4, waiting)
    gauge(mind, names.HAND + 5, miles * atlas.per_point)


@inline
def gauge_unseen(rules: Rules, atlas: Atlas, decision: Decision, option: Option, draws: int) -> None:
    """How much of the deck the journey starts and completes."""
    prospects, mind = decision.prospects, decision.mind
    started_count = finished_count = 0
    for word in range(atlas.ticket_words):
        begun, done = prospects.started[word], prospects.finished[word]
        if option.action == Action.FLY:
            stop = option.via if option.via != NONE and rules.connections_count else option.to
            done |= begun & atlas.tickets_to[stop, word]
            begun |= atlas.tickets_from[stop, word]
            done |= begun & atlas.tickets_to[option.to, word]
            begun |= atlas.tickets_from[option.to, word]
        begun = begun & prospects.unseen[word]
        done = done & prospects.unseen[word]
        rich = atlas.rich_tickets[word]
        started_count += bit_count(begun) + bit_count(begun & rich)
        finished_count += bit_count(done) + bit_count(done & rich)
    started, finished = 2 * started_count * prospects.per_unseen, 3 * finished_count * prospects.per_unseen
    gauge(mind, names.UNSEEN, started)
    gauge(mind, names.UNSEEN + 1, finished)
    if draws:
        mark(mind, names.DRAW, 0.5 * draws)
        mark(mind, names.DRAW + 1, 0.5 * draws * started)
        mark(mind, names.DRAW + 2, 0.5 * draws * finished)


@inline
def mark_hotels(
    rules: Rules, atlas: Atlas, table: Table, player: Player, decision: Decision, can_travel: bool
) -> None:
    mind, city, brands = decision.mind, player.city, table.open_brands[player.city] + 0
    is_first_here, soon, later = ~player.stayed_in >> city & 1, 0.0, 0.0
    for brand in each_bit(brands):
        hotel, lane = rules.hotel_at[city, brand], brand - rules.bank_count
        if can_travel:
            price = stay_price(rules, table, player, hotel)
        else:
            price = standing_stay_price(rules, table, player, rules.hotels[hotel].price)
        vp = stay_vp(rules, player, rules.hotels[hotel].vp, is_first_here, player.stay_vp_bonus)
        gain = max(vp * atlas.per_vp - 0.3 * price * atlas.per_point, 0.1)
        is_soon = decision.purse.powers[1].values[lane] >= price
        soon = max(soon, gain * is_soon)
        later = max(later, gain * (decision.purse.powers[2].values[lane] >= price))
        nearness = min(float((decision.purse.powers[1].values[lane] + 1) / (price + 1)), 1.0)
        mark(mind, names.HOTEL + 2 * (brand - rules.first_brand) + int(is_soon), nearness)
    mark(mind, names.BEST_HOTEL + 2 * can_travel, 2 * soon)
    mark(mind, names.BEST_HOTEL + 2 * can_travel + 1, 2 * later)
