"""What travelling does to one player: landings, private tickets, stays and their VP.

Nothing here touches the table or a deck, so a bot can try a trip on a copy of its player and hand.
"""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit
from odyssey_sim.compiler.records import NONE, Int8
from odyssey_sim.compiler.vectors import as_set, convert, load, members, positions, store, where
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.engine.awards import (
    flight_vp,
    new_city_vp,
    stay_vp,
    ticket_vp,
    with_stay_bonuses,
)
from odyssey_sim.games.points_odyssey.engine.rules import NOWHERE, Rules
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, NOT_STARTED, Hand, Player, Table, Wants
from odyssey_sim.games.points_odyssey.rules.limits import CITY_LANES, MAX_HAND, MAX_RACE_GOALS
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Source


@inline
def progress_so_far(rules: Rules, player: Player, ticket: int) -> int:
    """How far along a ticket would be if the player got it now."""
    origin, destination = rules.tickets[ticket].origin, rules.tickets[ticket].destination
    if not rules.tickets_count_past_landings:
        return int(player.city == origin)
    return (player.visited >> origin & 1) + (player.visited_before[destination] >> origin & 1)


@inline
def follow(rules: Rules, wants: Wants, position: int, ticket: int, progress: int) -> None:
    """Note what a ticket that is this far along still needs."""
    origin, destination = rules.tickets[ticket].origin, rules.tickets[ticket].destination
    next_city = origin if progress == NOT_STARTED else destination
    wants.next_city[position] = NOWHERE if progress == FINISHED else next_city
    wants.last_city[position] = destination if progress == NOT_STARTED else NOWHERE
    wants.finished = wants.finished & ~(1 << position) | (progress == FINISHED) << position


@inline
def add_to_hand(rules: Rules, player: Player, hand: Hand, ticket: int) -> None:
    hand.tickets[hand.count], hand.progress[hand.count] = ticket, progress_so_far(rules, player, ticket)
    follow(rules, hand.wants, hand.count, ticket, hand.progress[hand.count])
    hand.count += 1


@inline
def forget(wants: Wants, tickets: int) -> None:
    """Stop following a set of tickets."""
    store(wants.next_city, 0, where(members(tickets, MAX_HAND), NOWHERE, load(wants.next_city, 0, MAX_HAND)))
    wants.finished &= ~tickets


@inline
def _advance(wants: Wants, city: int) -> int:
    """A ticket advances on a landing at its origin, then on one at its destination. Gives the set that do."""
    next_city, last_city = load(wants.next_city, 0, MAX_HAND), load(wants.last_city, 0, MAX_HAND)
    advances = next_city == city
    store(wants.next_city, 0, where(advances, last_city, next_city))
    store(wants.last_city, 0, where(advances, NOWHERE, last_city))
    wants.finished |= as_set(advances & (last_city == NOWHERE))
    return as_set(advances)


@inline
def complete_ticket(rules: Rules, player: Player, ticket: int) -> None:
    player.completed[ticket] = True
    player.coast_trips += rules.tickets[ticket].coast_to_coast
    check_achievements(rules, player, Counter.COAST_TRIPS)


@inline
def score_finished_tickets(rules: Rules, player: Player, hand: Hand) -> None:
    if hand.wants.finished:
        _drop_finished_tickets(rules, player, hand)
    player.open_tickets = hand.count


@jit
def _drop_finished_tickets(rules: Rules, player: Player, hand: Hand) -> None:
    finished = hand.wants.finished
    for position in each_bit(finished):
        ticket = hand.tickets[position]
        score(player, Source.TICKETS, rules.tickets[ticket].vp)
        score(player, Source.SKILLS, ticket_vp(rules, player, ticket) - rules.tickets[ticket].vp)
        player.tickets_completed += 1
        player.unnoted_tickets += 1
        complete_ticket(rules, player, ticket)
    kept, wants = 0, hand.wants
    for position in range(hand.count):
        is_open = ~finished >> position & 1
        source = position if is_open else kept  # a copy onto itself is cheaper than a branch
        hand.tickets[kept], hand.progress[kept] = hand.tickets[source], hand.progress[source]
        wants.next_city[kept], wants.last_city[kept] = wants.next_city[source], wants.last_city[source]
        kept += is_open
    hand.count, wants.finished = kept, 0
    forget(wants, -1 << kept)


@inline
def _fly_leg(player: Player, city: int) -> None:
    player.segments += 1
    player.distinct_routes += 1 - (player.flown[player.city] >> city & 1)
    player.flown[player.city] |= 1 << city
    player.flown[city] |= 1 << player.city
    player.city = city


@inline
def visit(rules: Rules, player: Player, city: int) -> None:
    """Every ticket to here from a city visited is now complete, and every ticket from here is started."""
    is_new = 1 - (player.visited >> city & 1)
    player.visited_before[city] = player.visited
    player.visited |= 1 << city
    player.finished_tickets += player.finishable[city]
    started = load(rules.ticket_ends[city].values, 0, CITY_LANES) & -is_new
    finishable = load(player.finishable, 0, CITY_LANES) + started
    store(player.finishable, 0, where(positions(CITY_LANES, Int8) == city, 0, finishable))


@inline
def _land(rules: Rules, player: Player, hand: Hand, city: int) -> None:
    is_new = 1 - (player.visited >> city & 1)
    score(player, Source.SKILLS, is_new * new_city_vp(rules, player))
    visit(rules, player, city)
    tickets = convert(members(_advance(hand.wants, city), MAX_HAND), np.int64)
    store(hand.progress, 0, load(hand.progress, 0, MAX_HAND) + tickets)
    goals = convert(members(_advance(player.goal_wants, city), MAX_RACE_GOALS), np.int64)
    store(player.goal_progress, 0, load(player.goal_progress, 0, MAX_RACE_GOALS) + goals)


@inline
def take_flight(rules: Rules, table: Table, player: Player, hand: Hand, via: int, to: int) -> None:
    score(player, Source.SKILLS, flight_vp(rules, player, 0))
    player.flights += 1
    player.flight_discount = 0
    player.segments += table.turn.extra_segments
    if via != NONE:
        _fly_leg(player, via)
        if rules.connections_count:
            _land(rules, player, hand, via)
    _fly_leg(player, to)
    _land(rules, player, hand, to)
    score_finished_tickets(rules, player, hand)
    check_achievements(rules, player, Counter.SEGMENTS)
    check_achievements(rules, player, Counter.HUBS)


@inline
def hotel_vp(rules: Rules, player: Player, hotel: int) -> int:
    """What a stay scores before skills and achievements."""
    is_first_here = ~player.stayed_in >> rules.hotels[hotel].city & 1
    return with_stay_bonuses(rules, rules.hotels[hotel].vp, is_first_here, player.stay_vp_bonus)


@jit
def take_stay(rules: Rules, player: Player, hotel: int) -> None:
    is_first_here = ~player.stayed_in >> player.city & 1
    vp = stay_vp(rules, player, rules.hotels[hotel].vp, is_first_here, player.stay_vp_bonus)
    score(player, Source.HOTELS, hotel_vp(rules, player, hotel))
    score(player, Source.SKILLS, vp - hotel_vp(rules, player, hotel))
    player.stay_vp_bonus = 0
    player.stayed_in |= 1 << player.city
    player.stayed_with |= 1 << rules.hotels[hotel].brand
    player.stays += 1
    player.nights += 1
    player.brand_nights[rules.hotels[hotel].brand] += 1
    check_achievements(rules, player, Counter.NIGHTS)
    check_achievements(rules, player, Counter.BRAND_NIGHTS)


@inline
def score_race_goals(rules: Rules, table: Table, player: Player) -> int:
    """Score every goal that the player's journey completes, and return the set of their slots."""
    slots = player.goal_wants.finished
    for slot in each_bit(slots):
        goal = table.goals[slot]
        score(player, Source.RACE_GOALS, rules.tickets[goal].vp + rules.race_goal_vp)
        player.goals_claimed += 1
        player.unnoted_goals += 1
        complete_ticket(rules, player, goal)
    return slots
