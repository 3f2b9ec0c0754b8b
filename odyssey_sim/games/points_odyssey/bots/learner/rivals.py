"""What the learner knows of each rival: where they stand, and what its own move would take from them.

A rival is a `side`, counted round the table from the learner's own seat. The figures here only give the
network a start. Training corrects them.
"""

from math import sqrt

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import Vector, filled, larger, load, smaller, store, total
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.records import AIRLINE_LANES, Atlas, Decision, Option
from odyssey_sim.games.points_odyssey.bots.records import Rules
from odyssey_sim.games.points_odyssey.bots.worth import turns_left
from odyssey_sim.games.points_odyssey.engine.scoring import team_target
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.learning.forecast import CHANCE, LANES, SCORE
from odyssey_sim.learning.mind import gauge, gauge_many

_SHARPNESS = 3.2  # log-odds for a lead of one usual ticket, with one turn's luck to come
_GOAL_HOPE = (0.05, 0.2, 1.0)  # the share of a race goal that a rival can expect, by its progress
_HOTEL_HOPE = 0.25  # and of a hotel in the city where they stand
_BLOCK = 0.35  # in usual tickets: what it costs a rival when their only airline is sold out
_SCARCITY = (1.0, 0.35, 0.0)  # by the award tickets that are left
_SURE_FARES = 1.5  # with points for so many usual fares, a rival can surely fly


@jit
def survey_rivals(rules: Rules, atlas: Atlas, table: Table, decision: Decision) -> None:
    """What stays the same through a turn."""
    mind, rivalry, seat = decision.mind, decision.rivalry, table.active_seat
    turns = turns_left(rules, table)
    nearness = 1 / sqrt(turns + 1.5)
    mind.sharpness = _SHARPNESS * nearness * atlas.per_vp / (sqrt(table.player_count) if rules.co_op else 1.0)
    for side in range(table.player_count):
        number = (seat + side) % table.player_count
        player, at = table.players[number], names.STANDING + side * names.STANDING_WIDTH
        is_to_play = table.round_number > 0 and table.order.turn_of[number] > table.order.turn_of[seat]
        powers = _powers(rules, atlas, player)
        _note_reliance(
            decision,
            side,
            powers * (is_to_play and rules.award_tickets_shared != 0 and not rules.co_op),
            atlas,
        )
        gauge(mind, names.PROSPECT + player.character * MAX_PLAYERS + side, 0.6 * (turns + 0.5) * nearness)
        gauge(mind, at, nearness * is_to_play)
        gauge(mind, at + 1, nearness)
        gauge(mind, at + 2, 0.5 * nearness * player.open_tickets)
        gauge(mind, at + 3, 0.3 * nearness * float(total(powers)))
        gauge(mind, at + 4, 0.3 * nearness * (bit_count(player.visited) - table.round_number))
        gauge(mind, at + 5, 0.3 * nearness * (player.distinct_routes - table.round_number))
        gauge(mind, at + 6, 0.3 * nearness * player.card_count * min(turns, 3))
        gauge(mind, at + 7, 0.1 * nearness * min(player.finished_tickets, 40))
    rivalry.target = team_target(rules, table)


@inline
def _powers(rules: Rules, atlas: Atlas, rival: Player) -> Vector:
    """By airline: how able they are to fly it after their next income, from 0 to 1."""
    most, income = filled(0, AIRLINE_LANES, np.float32), 2 * rules.income_chunks * rules.chunk_dollars
    for bank in each_bit(rival.used_banks):
        points = rival.balances[bank] + income * (rival.card_banks >> bank & 1)
        most = larger(most, load(atlas.ratios[bank].values, 0, AIRLINE_LANES) * points)
    powers: Vector = smaller(most * (2 * atlas.per_point / _SURE_FARES), 1.0) * load(
        atlas.airlines, 0, AIRLINE_LANES
    )
    return powers * powers


@inline
def _note_reliance(decision: Decision, side: int, powers: Vector, atlas: Atlas) -> None:
    shares = powers * (np.float32(1) / (total(powers) + np.float32(0.1)))
    store(decision.rivalry.room, 0, shares * shares * (_BLOCK / atlas.per_vp))
    for airline in range(AIRLINE_LANES):
        decision.rivalry.reliance[airline].sides[CHANCE + side] = decision.rivalry.room[airline]


@inline
def _goal_hope(rules: Rules, table: Table, rival: Player, slot: int) -> float:
    return (rules.tickets[table.goals[slot]].vp + rules.race_goal_vp) * _GOAL_HOPE[rival.goal_progress[slot]]


@inline
def _hotel_hope(rules: Rules, city: int, brand: int) -> float:
    return _HOTEL_HOPE * rules.hotels[rules.hotel_at[city, brand]].vp


@jit
def survey_hopes(rules: Rules, atlas: Atlas, table: Table, decision: Decision) -> None:
    """In VP: what each rival can expect from the race goals, the hotels and the airlines as they are now."""
    rivalry, hopes = decision.rivalry, filled(0, LANES, np.float32)
    for airline in range(rules.first_brand - rules.bank_count):
        scarcity = _SCARCITY[min(table.award_tickets[rules.bank_count + airline], 2)]
        hopes = hopes - load(rivalry.reliance[airline].sides, 0, LANES) * scarcity
    store(rivalry.hopes, 0, hopes)
    for side in range(1, table.player_count * (not rules.co_op)):
        rival, hope = table.players[(table.active_seat + side) % table.player_count], 0.0
        for slot in range(rules.race_goals):
            if table.goals[slot] != NONE:
                hope += _goal_hope(rules, table, rival, slot)
        for brand in each_bit(table.open_brands[rival.city]):
            hope += _hotel_hope(rules, rival.city, brand)
        rivalry.hopes[CHANCE + side] += np.float32(hope)
        rivalry.scores[CHANCE + side] = np.float32(rival.vp)


@inline
def gauge_rivals(
    rules: Rules, atlas: Atlas, table: Table, trial: Table, decision: Decision, option: Option, claimed: int
) -> None:
    """Once an option is played on the trial. `claimed` is the set of race goals that it takes."""
    mind, rivalry, seat = decision.mind, decision.rivalry, table.active_seat
    if rarely(rules.co_op):
        mind.known[CHANCE + 1] = np.float32(mind.sharpness * rivalry.target)
        return
    store(rivalry.room, 0, load(rivalry.hopes, 0, LANES) + load(rivalry.scores, 0, LANES))
    if rarely(claimed or option.action == Action.STAY or atlas.reaches_rivals):
        _take_from_rivals(rules, atlas, table, trial, decision, option, claimed)
    outlook = load(rivalry.room, 0, LANES)
    if option.action == Action.FLY:
        left = table.award_tickets[option.programme]
        reliance = load(rivalry.reliance[option.programme - rules.bank_count].sides, 0, LANES)
        outlook = outlook - reliance * (_SCARCITY[min(left - 1, 2)] - _SCARCITY[min(left, 2)])
    sides = load(atlas.rival_sides, 0, LANES)
    odds = (outlook + atlas.sympathy * others_vp(atlas, trial, decision)) * sides * mind.sharpness
    gauge_many(mind, names.OUTLOOK, names.OUTLOOK + LANES - 1, larger(odds * 0.3, -8.0))
    store(mind.known, 0, odds)
    mind.known[SCORE] = np.float32(trial.players[seat].vp)


@inline
def others_vp(atlas: Atlas, table: Table, decision: Decision) -> int:
    if not rarely(atlas.reaches_rivals):
        return decision.prospects.rival_vp
    others = -table.players[table.active_seat].vp
    for seat in range(table.player_count):
        others += table.players[seat].vp
    return others


@jit
def _take_from_rivals(
    rules: Rules, atlas: Atlas, table: Table, trial: Table, decision: Decision, option: Option, claimed: int
) -> None:
    city = table.players[table.active_seat].city
    for side in range(1, table.player_count):
        number = (table.active_seat + side) % table.player_count
        rival, loss = table.players[number], 0.0
        for slot in each_bit(claimed):
            loss += _goal_hope(rules, table, rival, slot)
        if option.action == Action.STAY and rival.city == city:
            loss += _hotel_hope(rules, city, option.programme)
        if atlas.reaches_rivals:
            loss += rival.vp - trial.players[number].vp
        decision.rivalry.room[CHANCE + side] -= np.float32(loss)
