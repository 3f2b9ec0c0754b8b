"""What travelling does to one player: landings, private tickets, stays and their VP.

Nothing here touches the table or a deck, so a bot can try a trip on a copy of its player and hand.
"""

from odyssey_sim.games.points_odyssey.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.prices import is_first_flight
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import FINISHED, NOT_STARTED, Hand, Player, Table
from odyssey_sim.games.points_odyssey.terms import Counter, Source
from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import NONE


@inline
def progress_so_far(rules: Rules, player: Player, ticket: int) -> int:
    """How far along a ticket would be if the player got it now."""
    origin, destination = rules.tickets[ticket].origin, rules.tickets[ticket].destination
    if not rules.tickets_count_past_landings:
        return int(player.city == origin)
    return (player.visited >> origin & 1) + (player.visited_before[destination] >> origin & 1)


@inline
def progress_after(rules: Rules, ticket: int, progress: int, city: int) -> int:
    """A ticket advances on a landing at its origin, then on one at its destination."""
    origin, destination = rules.tickets[ticket].origin, rules.tickets[ticket].destination
    wanted = origin if progress == NOT_STARTED else destination
    return min(progress + (city == wanted), FINISHED)


@inline
def complete_ticket(rules: Rules, player: Player, ticket: int) -> None:
    player.completed[ticket] = True
    player.coast_trips += rules.tickets[ticket].coast_to_coast
    check_achievements(rules, player, Counter.COAST_TRIPS)


@inline
def score_finished_tickets(rules: Rules, player: Player, hand: Hand) -> None:
    still_open = 0
    for position in range(hand.count):
        ticket, progress = hand.tickets[position], hand.progress[position]
        if progress == FINISHED:
            score(player, Source.TICKETS, rules.tickets[ticket].vp)
            score(player, Source.SKILLS, rules.characters[player.character].ticket_vp)
            complete_ticket(rules, player, ticket)
        else:
            hand.tickets[still_open], hand.progress[still_open] = ticket, progress
            still_open += 1
    hand.count = player.open_tickets = still_open


@inline
def _fly_leg(rules: Rules, table: Table, player: Player, hand: Hand, city: int, is_landing: bool) -> None:
    player.segments += 1
    player.distinct_routes += 1 - (player.flown[player.city] >> city & 1)
    player.flown[player.city] |= 1 << city
    player.flown[city] |= 1 << player.city
    player.city = city
    if not is_landing:
        return
    is_new = 1 - (player.visited >> city & 1)
    score(player, Source.SKILLS, is_new * rules.characters[player.character].new_city_vp)
    player.visited_before[city] = player.visited
    player.visited |= 1 << city
    for position in range(hand.count):
        hand.progress[position] = progress_after(rules, hand.tickets[position], hand.progress[position], city)
    for slot in range(rules.race_goals):
        if table.goals[slot] != NONE:
            player.goal_progress[slot] = progress_after(
                rules, table.goals[slot], player.goal_progress[slot], city
            )


@inline
def take_flight(rules: Rules, table: Table, player: Player, hand: Hand, via: int, to: int) -> None:
    if is_first_flight(rules, player):
        score(player, Source.SKILLS, rules.characters[player.character].first_flight_vp)
    player.flights += 1
    player.flight_discount = 0
    player.segments += table.turn.extra_segments
    if via != NONE:
        _fly_leg(rules, table, player, hand, via, rules.connections_count)
    _fly_leg(rules, table, player, hand, to, True)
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
    slots = 0
    for slot in range(rules.race_goals):
        if player.goal_progress[slot] == FINISHED:
            score(player, Source.RACE_GOALS, rules.tickets[table.goals[slot]].vp + rules.race_goal_vp)
            complete_ticket(rules, player, table.goals[slot])
            slots |= 1 << slot
    return slots
