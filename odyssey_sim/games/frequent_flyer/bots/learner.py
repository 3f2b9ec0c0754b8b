"""The learner's hooks. It plays each flight to its landing on a copy, and asks how many turns are then left.

A game ends when its winner does, so the others' stories end in their own last estimates.
"""

from typing import Annotated

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, overwrite, rarely
from odyssey_sim.compiler.records import NONE, Record, Row
from odyssey_sim.games.frequent_flyer.bots import features
from odyssey_sim.games.frequent_flyer.bots.costs import (
    best_city,
    candidates,
    cheapest_city,
    flights_needed,
    rate_cities,
    rolling_cost,
    turns_to_land,
)
from odyssey_sim.games.frequent_flyer.bots.features import Knowledge, describe, describe_rivals
from odyssey_sim.games.frequent_flyer.bots.records import Rules, Seat
from odyssey_sim.games.frequent_flyer.engine.effects import note, settle
from odyssey_sim.games.frequent_flyer.engine.flights import land, must_fly_home, redirect
from odyssey_sim.games.frequent_flyer.engine.legality import can_buy
from odyssey_sim.games.frequent_flyer.engine.moves import (
    FREE_CHOICE,
    buy_automatic_flight,
    buy_destination,
    buy_upgrade,
    pick,
)
from odyssey_sim.games.frequent_flyer.engine.state import Player, Table
from odyssey_sim.games.frequent_flyer.rules.limits import MAX_CITIES
from odyssey_sim.games.frequent_flyer.rules.terms import (
    AUTOMATIC_FLIGHT,
    CHOOSE_CITY,
    FIRST_CLASS,
    REDEMPTIONS,
    UPGRADE,
    Source,
)
from odyssey_sim.games.frequent_flyer.rules.vocabulary import FLIGHT, LANDING
from odyssey_sim.learning.forecast import SCORE, VALUE
from odyssey_sim.learning.mind import Mind, begin, conclude, mark, network_of, weigh
from odyssey_sim.learning.weights import LOOKAHEAD

_CARRY_ON = FREE_CHOICE + 1
_REMOTENESS, _ONWARD, _HOMEWARD = 1.9, 1.2, 1.5  # for the rough ratings that the network corrects


class Thoughts(Record):
    mind: Mind
    bought: Annotated[Row[int], len(REDEMPTIONS)]
    trial: Table


@jit
def take_turn(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    player = table.players[me.number]
    can_choose, can_jet = can_buy(rules, player, CHOOSE_CITY), can_buy(rules, player, AUTOMATIC_FLIGHT)
    if not (
        can_choose or can_jet or knowledge.ensemble.buffer_at or knowledge.ensemble.journal_at
    ):  # they note every turn
        return
    _begin(rules, table, me, thoughts, knowledge)
    _weigh(rules, table, me, thoughts, knowledge, _CARRY_ON, player.destination)
    if can_choose:
        _weigh_cities(rules, table, me, thoughts, knowledge, CHOOSE_CITY, 2)
    if can_jet:
        _weigh_cities(rules, table, me, thoughts, knowledge, AUTOMATIC_FLIGHT, 2)
    action, city = _conclude(me, thoughts, knowledge)
    if action == CHOOSE_CITY:
        buy_destination(me, city)
    elif action == AUTOMATIC_FLIGHT:
        buy_automatic_flight(me, city)


@jit
def pick_city(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    _begin(rules, table, me, thoughts, knowledge)
    _weigh_cities(rules, table, me, thoughts, knowledge, FREE_CHOICE, 1)
    pick(me, _conclude(me, thoughts, knowledge)[1])


@jit
def consider_upgrade(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    _begin(rules, table, me, thoughts, knowledge)
    _weigh(rules, table, me, thoughts, knowledge, _CARRY_ON, table.players[me.number].destination)
    _weigh(rules, table, me, thoughts, knowledge, UPGRADE, table.players[me.number].destination)
    if _conclude(me, thoughts, knowledge)[0] == UPGRADE:
        buy_upgrade(me)


@jit
def appraise(
    rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge, action: int, city: int
) -> float:
    """Of any one move, for a review: minus the turns that the game should then take. NONE is to roll."""
    _begin(rules, table, me, thoughts, knowledge)
    to = table.players[me.number].destination if city == NONE else city
    _weigh(rules, table, me, thoughts, knowledge, _CARRY_ON if action == NONE else action, to)
    return float(thoughts.mind.weighed[0].forecast[VALUE])


@jit
def _begin(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    begin(thoughts.mind, knowledge.ensemble, me, table.round_number, table.players[me.number].home)
    describe_rivals(rules, knowledge.atlas, table, me.number, thoughts.mind)
    rate_cities(rules, table, me, _REMOTENESS, _ONWARD, _HOMEWARD)


@inline
def _conclude(me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> tuple[int, int]:
    action, city = divmod(conclude(thoughts.mind, knowledge.ensemble, me), MAX_CITIES)
    if action < len(thoughts.bought):
        thoughts.bought[action] += 1
    return action, city


@jit
def _weigh_cities(
    rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge, action: int, fewer: int
) -> None:
    """The cheapest few by the rough ratings, and any that an effect singles out."""
    player = table.players[me.number]
    elsewhere = ~((player.destination == NONE) << player.city)
    left, named = candidates(rules, player) & elsewhere, knowledge.atlas.named_cities & elsewhere
    if not left:  # at home with nothing more to visit, so any landing there takes a flight away first
        left = (1 << rules.city_count) - 1 & elsewhere
    for _ in range(max((thoughts.mind.breadth + int(me.weights[LOOKAHEAD])) // fewer, 1)):
        best = cheapest_city(rules, player, me, left, action == AUTOMATIC_FLIGHT)[0]
        if best != NONE:
            left, named = left ^ 1 << best, named | 1 << best
    for city in each_bit(named):
        _weigh(rules, table, me, thoughts, knowledge, action, city)


@jit
def _weigh(
    rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge, action: int, city: int
) -> None:
    """The city is NONE to leave the destination to the die."""
    trial, mind, atlas = thoughts.trial, thoughts.mind, knowledge.atlas
    before, player = table.players[me.number], trial.players[me.number]
    if rarely(rules.effects.count):
        overwrite(trial, table)
    else:
        overwrite(player, before)
    if action < len(rules.prices):
        player.miles -= rules.prices[action]
    if city == NONE and must_fly_home(rules, before):
        city = before.home
    if city == NONE:
        turns = rolling_cost(rules, table, me, best_city(rules, table, me, False)[1])
        player.miles += int(atlas.mean_miles[before.city])
        mark(mind, features.ROLLING, 1.0)
        mark(mind, features.ROLLING + 1, turns / atlas.usual_turns)
        flights = flights_needed(rules, player) - 1
    else:
        turns = _fly(rules, trial, player, action, city)
        kind = 2 if action == AUTOMATIC_FLIGHT else int(before.cabin == FIRST_CLASS or action == UPGRADE)
        mark(mind, features.FLIGHT + 2 * kind, 1.0)
        mark(mind, features.FLIGHT + 2 * kind + 1, turns / atlas.usual_turns)
        flights = flights_needed(rules, player) * (player.cities_needed > 0 or city != player.home)
        turns += me.scratch.city_costs[city]
    describe(rules, atlas, trial, player, mind)
    standing = 1 - table.round_number - turns - player.turns_to_lose - flights * atlas.usual_turns
    network, option = (
        network_of(mind, knowledge.ensemble),
        action * MAX_CITIES + max(city, 0) * (action not in (_CARRY_ON, UPGRADE)),
    )
    mind.move, mind.opens, mind.known[SCORE] = option, True, np.float32(player.score)
    weigh(mind, network, me.dice, option, standing, _progress(thoughts, me.number, action))


@inline
def _fly(rules: Rules, trial: Table, player: Player, action: int, city: int) -> float:
    """To its landing, with the effects of that. Gives the turns that it should take."""
    is_departure = player.destination == NONE or action == AUTOMATIC_FLIGHT
    if action == AUTOMATIC_FLIGHT:
        redirect(rules, player, city, Source.AUTOMATIC_FLIGHT)
    elif is_departure:
        player.destination, player.source = city, Source.FREE_CHOICE
    elif action == UPGRADE:
        player.cabin = FIRST_CLASS
    if rarely(rules.effects.count) and is_departure:
        note(rules, trial, FLIGHT, trial.active_seat, city, 0)
        settle(rules, trial)
    turns = max(turns_to_land(rules, player), 1.0)
    if rarely(rules.effects.count):
        note(rules, trial, LANDING, trial.active_seat, city, 0)
    land(rules, player)
    if rarely(rules.effects.count):
        settle(rules, trial)
    return turns


@inline
def _progress(thoughts: Thoughts, seat: int, action: int) -> float:
    aim = thoughts.mind.aim
    if aim.head >= features.REDEMPTION_HEAD:
        redemption = aim.head - features.REDEMPTION_HEAD
        return float(thoughts.bought[redemption] + (action == redemption))
    return float(thoughts.trial.ledger.fired[aim.head - features.EFFECT_HEAD, seat]) if aim.head else 0.0
