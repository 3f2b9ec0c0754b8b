"""The learner's features and heads, and what it knows of the rules. A standing is in turns, below zero."""

from math import sqrt
from typing import Annotated

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit
from odyssey_sim.compiler.records import NONE, Data, Record, Row
from odyssey_sim.compiler.vectors import convert, members
from odyssey_sim.effects.vocabulary import MAX_EFFECTS
from odyssey_sim.games.frequent_flyer.bots.costs import flights_needed, turns_to_land
from odyssey_sim.games.frequent_flyer.bots.records import Rules
from odyssey_sim.games.frequent_flyer.engine.state import Player, Table
from odyssey_sim.games.frequent_flyer.rules.limits import MAX_CITIES, MAX_PLAYERS
from odyssey_sim.games.frequent_flyer.rules.terms import REDEMPTIONS
from odyssey_sim.learning.ensemble import Ensemble
from odyssey_sim.learning.features import Numbering
from odyssey_sim.learning.forecast import CHANCE, shared_heads
from odyssey_sim.learning.mind import Mind, gauge, gauge_many, mark, meet
from odyssey_sim.learning.network import MAX_FEATURES, MAX_INPUTS

_CITIES = ("cities", MAX_CITIES)
_FLIGHTS_TOLD_APART = 8
_CITIES_AT_ONCE = 8
_SHARPNESS = 1.7  # log-odds for a lead of one usual flight, with one flight's luck to come

# A stored network finds its weights by these names, so they never change.
FEATURES = Numbering("bias", MAX_INPUTS)
MILES = FEATURES.add("miles", 4)
AFFORDS = FEATURES.add("affords", 2 * len(REDEMPTIONS))
TOUR = FEATURES.add("tour", 5)
ROUND = FEATURES.add("round")
OPEN = FEATURES.add("open", each=_CITIES)
HOME = FEATURES.add("home", each=_CITIES)
EFFECT = FEATURES.add("effect", each=("effects", MAX_EFFECTS))
CITY = FEATURES.add("city", each=_CITIES)
FLIGHTS_LEFT = FEATURES.add("flights_left", _FLIGHTS_TOLD_APART + 1)
FLIGHT = FEATURES.add("flight", 2 * 3)  # by how it flies: that it does, and for how many turns
ROLLING = FEATURES.add("rolling", 2)
FEATURES.go_on(MAX_FEATURES)
RIVAL = FEATURES.add("rival", 3 * MAX_PLAYERS)  # by side, counted round the table from its own

HEADS = shared_heads()
EFFECT_HEAD = HEADS.add("effect", each=("effects", MAX_EFFECTS))
REDEMPTION_HEAD = HEADS.add("redemption", len(REDEMPTIONS))


class Atlas(Record):
    per_mile: float  # makes the mean price of a redemption 1
    usual_turns: float  # of a flight
    named_cities: int  # the set that effects single out
    mean_miles: Annotated[Row[float], MAX_CITIES]  # that a flight from here earns


class Knowledge(Data):
    atlas: Atlas
    ensemble: Ensemble


@jit
def describe(rules: Rules, atlas: Atlas, table: Table, player: Player, mind: Mind) -> None:
    """A player on the ground, as if its flight were over."""
    flights, miles = flights_needed(rules, player), player.miles * atlas.per_mile
    if player.cities_needed == 0 and player.city == player.home:
        flights = 0
    mark(mind, FLIGHTS_LEFT + min(flights, _FLIGHTS_TOLD_APART), 1.0)
    mark(mind, CITY + player.city, 1.0)
    gauge(mind, HOME + player.home, 1.0)
    use = min(flights, 4) / 4
    gauge(mind, MILES, miles * use)
    gauge(mind, MILES + 1, min(miles, 1.0) * use)
    gauge(mind, MILES + 2, min(miles, 0.3 * flights))
    gauge(mind, MILES + 3, miles * (flights > 0))
    for redemption in range(len(rules.prices)):
        times = player.miles / max(rules.prices[redemption], 1) * rules.offered[redemption] * (flights > 0)
        gauge(mind, AFFORDS + 2 * redemption, 0.5 * (times >= 1))
        gauge(mind, AFFORDS + 2 * redemption + 1, 0.5 * (times >= 2))
    for first in range(0, rules.city_count, _CITIES_AT_ONCE):
        is_open = members(player.open_cities * (player.cities_needed > 0) >> first, _CITIES_AT_ONCE)
        gauge_many(mind, OPEN + first, OPEN + first + _CITIES_AT_ONCE - 1, convert(is_open, np.float32) * 0.3)
    _gauge_tour(rules, atlas, player, mind, flights)
    gauge(mind, ROUND, 0.03 * table.round_number * (rules.effects.count > 0))
    for effect in range(rules.effects.count):
        unspent = table.ledger.owners[effect] & ~table.ledger.spent[effect]
        gauge(mind, EFFECT + effect, 1.0 * (unspent >> table.active_seat & 1))


@jit
def describe_rivals(rules: Rules, atlas: Atlas, table: Table, seat: int, mind: Mind) -> None:
    """With a rough guess at each one's chance, which training corrects."""
    fewest, own = MAX_CITIES, flights_needed(rules, table.players[seat])
    for number in range(table.player_count):
        fewest = min(fewest, flights_needed(rules, table.players[number]))
    nearness = 1 / sqrt(max(fewest, 1))
    mind.sharpness = _SHARPNESS * nearness / atlas.usual_turns
    for side in range(1, table.player_count):
        number = (seat + side) % table.player_count
        rival = table.players[number]
        flights, has_played = (
            flights_needed(rules, rival),
            table.order.turn_of[number] < table.order.turn_of[seat],
        )
        turns = flights * atlas.usual_turns + rival.turns_to_lose + has_played
        if rival.destination != NONE:
            turns += turns_to_land(rules, rival) - atlas.usual_turns
        mind.known[CHANCE + side] = np.float32(mind.sharpness * (1 - table.round_number - turns))
        gauge(mind, RIVAL + 3 * side, max(nearness * (own - turns / atlas.usual_turns), -8.0))
        gauge(mind, RIVAL + 3 * side + 1, nearness * rival.miles * atlas.per_mile)
        gauge(mind, RIVAL + 3 * side + 2, nearness * (rival.destination != NONE))
        meet(mind, side, rival.home)


@inline
def _gauge_tour(rules: Rules, atlas: Atlas, player: Player, mind: Mind, flights: int) -> None:
    """How far the next flight is likely to be: by the die, at the nearest, and home."""
    homeward = rules.flight_turns[player.city, player.home] * (flights > 0)
    count, total, nearest = 0, 0.0, 1e9
    for city in each_bit(player.open_cities * (player.cities_needed > 0)):
        turns = rules.flight_turns[player.city, city]
        count, total, nearest = count + 1, total + turns, min(nearest, turns)
    nearest = nearest if count else homeward
    gauge(mind, TOUR, 0.1 * flights)
    gauge(
        mind, TOUR + 1, (total + (rules.city_count - count) * nearest) / rules.city_count / atlas.usual_turns
    )
    gauge(mind, TOUR + 2, nearest / atlas.usual_turns)
    gauge(mind, TOUR + 3, homeward / atlas.usual_turns / max(flights, 1))
    gauge(mind, TOUR + 4, count / rules.city_count)
