"""The features that no option changes, and the sums that every option draws on."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit
from odyssey_sim.compiler.records import NONE, Int8, Int32
from odyssey_sim.compiler.vectors import as_set, convert, filled, load, positions
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.records import Atlas, Decision, Prospects
from odyssey_sim.games.points_odyssey.bots.records import Rules
from odyssey_sim.games.points_odyssey.bots.worth import turns_left
from odyssey_sim.games.points_odyssey.engine.state import NOT_STARTED, Hand, Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_CITIES, MAX_RACE_GOALS
from odyssey_sim.learning.mind import Mind, gauge, gauge_many, meet

_WORD = 64
_TURNS = names.TURNS_TOLD_APART


@jit
def gauge_table(table: Table, seat: int, mind: Mind) -> None:
    """Who is playing, as far as a draft has got."""
    gauge(mind, names.PLAYERS + table.player_count, 1.0)
    gauge(mind, names.SEAT + seat, 1.0)
    for number in range(table.player_count):
        character = table.players[number].character
        if character != NONE and number != seat:
            gauge(mind, names.RIVAL + character, 0.5)
        elif character != NONE:
            gauge(mind, names.CHARACTER + character, 1.0)
        meet(mind, (number - seat) % table.player_count, character)


@jit
def survey_turn(rules: Rules, table: Table, decision: Decision) -> None:
    """What stays the same through a turn, near enough."""
    mind, seat, turns = decision.mind, table.active_seat, turns_left(rules, table)
    decision.prospects.ripeness = table.round_number / rules.rounds
    by_turns = convert(positions(_TURNS, Int32) == min(turns, _TURNS - 1), np.float32)
    gauge_many(mind, names.TURNS_LEFT, names.TIME, by_turns)
    gauge(mind, names.TIME, 0.2 * turns)
    by_turn = convert(positions(MAX_PLAYERS, Int32) == table.order.turn_of[seat], np.float32)
    gauge_many(mind, names.TURN, names.RIVALS, by_turn)
    open_brands = load(table.open_brands, 0, MAX_CITIES)
    for brand in range(rules.first_brand, rules.programme_count):
        hotels = bit_count(as_set(open_brands & 1 << brand != 0))
        gauge(mind, names.OPEN_HOTELS + brand - rules.first_brand, 0.1 * hotels)


@jit
def survey_cards(rules: Rules, atlas: Atlas, table: Table, hand: Hand, decision: Decision) -> None:
    """The deck, the race goals and the rivals."""
    mind, deck = decision.mind, table.tickets_in_deck
    gauge(mind, names.DECK, 0.25 * min(deck / table.player_count, 8.0))
    gauge(mind, names.DECK + 1, min(deck / table.player_count, 2.0))
    for few in range(3):
        gauge(mind, names.DECK + 2 + few, 1.0 * (deck == few))
    _survey_leaders(atlas, table, decision)
    _survey_tickets(rules, atlas, table, hand, decision.prospects)


@inline
def _survey_leaders(atlas: Atlas, table: Table, decision: Decision) -> None:
    prospects, seat = decision.prospects, table.active_seat
    cities = routes = tickets = vp = started = contested = 0
    most_vp = -(2**31)
    for number in range(table.player_count):
        if number != seat:
            rival = table.players[number]
            cities, routes = max(cities, bit_count(rival.visited)), max(routes, rival.distinct_routes)
            tickets, vp, most_vp = tickets + rival.open_tickets, vp + rival.vp, max(most_vp, rival.vp)
            goals = as_set(load(rival.goal_progress, 0, MAX_RACE_GOALS) != NOT_STARTED)
            started, contested = started | goals, contested | started & goals
    prospects.rival_cities, prospects.rival_routes = cities, routes
    prospects.rival_vp, prospects.contested = vp, contested
    gauge(decision.mind, names.RIVALS, 0.1 * cities)
    gauge(decision.mind, names.RIVALS + 1, 0.1 * routes)
    gauge(decision.mind, names.RIVALS + 2, 0.4 * tickets / (table.player_count - 1))
    if atlas.minds_the_lead:
        gauge(
            decision.mind,
            names.RIVALS + 3,
            max(0.3 * atlas.per_vp * (table.players[seat].vp - most_vp), -8.0),
        )


@inline
def unseen_tickets(rules: Rules, table: Table, hand: Hand, first: int) -> int:
    """Of the tickets from this one on, the set that are in the deck or in a rival's hand."""
    completed = filled(0, _WORD, Int8)
    for seat in range(table.player_count):
        completed |= load(table.players[seat].completed, first, _WORD)
    tickets = as_set(completed == 0)
    if rules.ticket_count - first < _WORD:
        tickets &= (1 << rules.ticket_count - first) - 1
    for place in range(hand.count + rules.race_goals):
        ticket = (hand.tickets[place] if place < hand.count else table.goals[place - hand.count]) - first
        tickets &= ~((0 <= ticket < _WORD) << (ticket & _WORD - 1))
    return tickets


@inline
def _survey_tickets(rules: Rules, atlas: Atlas, table: Table, hand: Hand, prospects: Prospects) -> None:
    player, count = table.players[table.active_seat], 0
    is_stale = prospects.flights_seen != player.flights + 1
    prospects.flights_seen = player.flights + 1
    for word in range(atlas.ticket_words):
        prospects.unseen[word] = unseen_tickets(rules, table, hand, word * _WORD)
        count += bit_count(prospects.unseen[word]) + bit_count(
            prospects.unseen[word] & atlas.rich_tickets[word]
        )
        if is_stale:
            _follow_journey(atlas, player, prospects, word)
    prospects.per_unseen = 1 / max(count, 1)


@inline
def _follow_journey(atlas: Atlas, player: Player, prospects: Prospects, word: int) -> None:
    started = finished = 0
    for city in each_bit(player.visited):
        started |= atlas.tickets_from[city, word]
        for origin in each_bit(player.visited_before[city] & atlas.origins[city]):
            finished |= atlas.tickets_from[origin, word] & atlas.tickets_to[city, word]
    prospects.started[word], prospects.finished[word] = started, finished
