"""What travelling does to one player: landings, private tickets, stays and their VP.

Nothing here touches the table or a deck, so a bot can try a trip on a copy of its player and hand.
"""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import lowest_bit
from odyssey_sim.compiler.records import NONE, Int8
from odyssey_sim.compiler.vectors import Vector, as_set, load, members, positions, store, where
from odyssey_sim.games.points_odyssey.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.limits import MAX_CITIES, MAX_HAND, MAX_RACE_GOALS
from odyssey_sim.games.points_odyssey.prices import is_first_flight
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import FINISHED, NOT_STARTED, Ends, Hand, Player, Table
from odyssey_sim.games.points_odyssey.terms import Counter, Source


@inline
def progress_so_far(rules: Rules, player: Player, ticket: int) -> int:
    """How far along a ticket would be if the player got it now."""
    origin, destination = rules.tickets[ticket].origin, rules.tickets[ticket].destination
    if not rules.tickets_count_past_landings:
        return int(player.city == origin)
    return (player.visited >> origin & 1) + (player.visited_before[destination] >> origin & 1)


@inline
def _progress_after(progress: Vector, at_origin: Vector, at_destination: Vector) -> Vector:
    """A ticket advances on a landing at its origin, then on one at its destination."""
    advances = where(progress == NOT_STARTED, at_origin, at_destination) & (progress != FINISHED)
    return where(advances, progress + 1, progress)


@inline
def note_ends(rules: Rules, ends: Ends, position: int, ticket: int) -> None:
    ends.origins[position] = NONE if ticket == NONE else rules.tickets[ticket].origin
    ends.destinations[position] = NONE if ticket == NONE else rules.tickets[ticket].destination


@inline
def complete_ticket(rules: Rules, player: Player, ticket: int) -> None:
    player.completed[ticket] = True
    player.coast_trips += rules.tickets[ticket].coast_to_coast
    check_achievements(rules, player, Counter.COAST_TRIPS)


@inline
def score_finished_tickets(rules: Rules, player: Player, hand: Hand) -> None:
    finished = as_set(load(hand.progress, 0, MAX_HAND) == FINISHED) & (1 << hand.count) - 1
    if finished:
        _drop_finished_tickets(rules, player, hand, finished)
    player.open_tickets = hand.count


@jit
def _drop_finished_tickets(rules: Rules, player: Player, hand: Hand, finished: int) -> None:
    unscored = finished
    while unscored:
        ticket = hand.tickets[lowest_bit(unscored)]
        unscored &= unscored - 1
        score(player, Source.TICKETS, rules.tickets[ticket].vp)
        score(player, Source.SKILLS, rules.characters[player.character].ticket_vp)
        complete_ticket(rules, player, ticket)
    kept, ends = 0, hand.ends
    for position in range(hand.count):
        is_open = ~finished >> position & 1
        source = position if is_open else kept
        hand.tickets[kept], hand.progress[kept] = hand.tickets[source], hand.progress[source]
        ends.origins[kept], ends.destinations[kept] = ends.origins[source], ends.destinations[source]
        kept += is_open
    hand.count = kept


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
    started = load(rules.ticket_ends[city].values, 0, MAX_CITIES) & -is_new
    finishable = load(player.finishable, 0, MAX_CITIES) + started
    store(player.finishable, 0, where(positions(MAX_CITIES, Int8) == city, 0, finishable))


@inline
def _land(rules: Rules, table: Table, player: Player, hand: Hand, city: int) -> None:
    is_new = 1 - (player.visited >> city & 1)
    score(player, Source.SKILLS, is_new * rules.characters[player.character].new_city_vp)
    visit(rules, player, city)
    held = members((1 << hand.count) - 1, MAX_HAND)
    at_origin = held & (load(hand.ends.origins, 0, MAX_HAND) == city)
    at_destination = held & (load(hand.ends.destinations, 0, MAX_HAND) == city)
    store(hand.progress, 0, _progress_after(load(hand.progress, 0, MAX_HAND), at_origin, at_destination))
    goals = load(player.goal_progress, 0, MAX_RACE_GOALS)
    at_goal_origin = load(table.goal_ends.origins, 0, MAX_RACE_GOALS) == city
    at_goal_destination = load(table.goal_ends.destinations, 0, MAX_RACE_GOALS) == city
    store(player.goal_progress, 0, _progress_after(goals, at_goal_origin, at_goal_destination))


@inline
def take_flight(rules: Rules, table: Table, player: Player, hand: Hand, via: int, to: int) -> None:
    if is_first_flight(rules, player):
        score(player, Source.SKILLS, rules.characters[player.character].first_flight_vp)
    player.flights += 1
    player.flight_discount = 0
    player.segments += table.turn.extra_segments
    if via != NONE:
        _fly_leg(player, via)
        if rules.connections_count:
            _land(rules, table, player, hand, via)
    _fly_leg(player, to)
    _land(rules, table, player, hand, to)
    score_finished_tickets(rules, player, hand)
    check_achievements(rules, player, Counter.SEGMENTS)
    check_achievements(rules, player, Counter.HUBS)


@inline
def hotel_vp(rules: Rules, player: Player, hotel: int) -> int:
    """What a stay scores for anyone, before skills and achievements."""
    is_first_here = 1 - (player.stayed_in >> rules.hotels[hotel].city & 1)
    return rules.hotels[hotel].vp + is_first_here * rules.first_stay_vp + player.stay_vp_bonus


@jit
def take_stay(rules: Rules, player: Player, hotel: int) -> None:
    score(player, Source.HOTELS, hotel_vp(rules, player, hotel))
    score(player, Source.SKILLS, rules.characters[player.character].stay_vp)
    player.stay_vp_bonus = 0
    player.stayed_in |= 1 << player.city
    player.nights += 1
    player.brand_nights[rules.hotels[hotel].brand] += 1
    check_achievements(rules, player, Counter.NIGHTS)
    check_achievements(rules, player, Counter.BRAND_NIGHTS)


@inline
def score_race_goals(rules: Rules, table: Table, player: Player) -> int:
    """Score every goal that the player's journey completes, and return the set of their slots."""
    slots = unscored = as_set(load(player.goal_progress, 0, MAX_RACE_GOALS) == FINISHED)
    while unscored:
        goal = table.goals[lowest_bit(unscored)]
        unscored &= unscored - 1
        score(player, Source.RACE_GOALS, rules.tickets[goal].vp + rules.race_goal_vp)
        complete_ticket(rules, player, goal)
    return slots
