"""Features of what the player has done, its standing, and its progress toward an aim."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit, optional
from odyssey_sim.compiler.native import bit_count, each_bit, quotient, rarely
from odyssey_sim.compiler.records import Int32
from odyssey_sim.compiler.vectors import convert, filled, load, members, positions, total, where
from odyssey_sim.effects.machine import copies_reached
from odyssey_sim.effects.packing import as_set
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.names import MILESTONE_WIDTH, PACE_KNOTS
from odyssey_sim.games.points_odyssey.bots.learner.records import PADDED, Atlas, Decision
from odyssey_sim.games.points_odyssey.bots.learner.rivals import others_vp
from odyssey_sim.games.points_odyssey.bots.records import Rules
from odyssey_sim.games.points_odyssey.bots.worth import turns_left
from odyssey_sim.games.points_odyssey.engine.achievements import achievement_progress, count_of
from odyssey_sim.games.points_odyssey.engine.readings import amount_for, places, recipients
from odyssey_sim.games.points_odyssey.engine.rules import Achievement
from odyssey_sim.games.points_odyssey.engine.scoring import penalties
from odyssey_sim.games.points_odyssey.engine.state import Hand, Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.learning.buffer import Aim
from odyssey_sim.learning.mind import MOST_AMOUNT, Mind, gauge, gauge_many, mark

_CITIES_AT_ONCE = 8
_BY_BUILDING = as_set([Counter.CARDS, Counter.CARD_BANKS, Counter.FUNDED_BANKS, Counter.OPEN_TICKETS])
_BY_DEGREES = as_set([Counter.POINTS, Counter.VP])
_TWICE_A_TRIP = as_set([Counter.SEGMENTS, Counter.CITIES, Counter.HUBS, Counter.ROUTES, Counter.TICKETS])


@inline
def gauge_journey(rules: Rules, player: Player, decision: Decision) -> None:
    mind, cities = decision.mind, bit_count(player.visited)
    for first in range(0, rules.city_count, _CITIES_AT_ONCE):
        visited = convert(members(player.visited >> first, _CITIES_AT_ONCE), np.float32) * 0.5
        gauge_many(mind, names.VISITED + first, names.VISITED + first + _CITIES_AT_ONCE - 1, visited)
    city_lead = cities - decision.prospects.rival_cities
    route_lead = player.distinct_routes - decision.prospects.rival_routes
    gauge(mind, names.JOURNEY, 0.2 * cities)
    gauge(mind, names.JOURNEY + 1, 0.2 * player.distinct_routes)
    gauge(mind, names.JOURNEY + 2, 0.2 * player.stays)
    gauge(mind, names.JOURNEY + 3, 0.33 * max(-3, min(city_lead, 3)))
    gauge(mind, names.JOURNEY + 4, 0.33 * max(-3, min(route_lead, 3)))
    gauge(mind, names.JOURNEY + 5, 0.02 * player.flight_discount)
    gauge(mind, names.JOURNEY + 6, 0.5 * player.stay_vp_bonus)
    for brand in range(rules.first_brand, rules.programme_count):
        gauge(mind, names.BRAND_NIGHTS + brand - rules.first_brand, 0.3 * player.brand_nights[brand])


@inline
def gauge_milestones(rules: Rules, atlas: Atlas, player: Player, mind: Mind, milestones: int) -> None:
    """For each of a set: its share done, and whether it is reached, within one step, and within two."""
    for number in each_bit(milestones):
        milestone, at = atlas.milestones[number], names.MILESTONE + number * MILESTONE_WIDTH
        missing = max(milestone.needs - achievement_progress(rules, player, milestone.counts, milestone), 0)
        missing *= 1 - (player.achievements >> number & 1)
        parts = positions(MILESTONE_WIDTH, Int32)
        within = where(parts > min(missing, MILESTONE_WIDTH), 0.7, filled(0, MILESTONE_WIDTH, np.float32))
        gauge_many(
            mind,
            at,
            at + MILESTONE_WIDTH - 1,
            where(parts == 0, 1 - missing * atlas.per_step[number], within),
        )


@inline
def _steps_left(rules: Rules, table: Table, milestone: Achievement, can_travel: bool) -> float:
    """About the most that a counter can still rise, the rest of this turn included."""
    turns, turn, counter = turns_left(rules, table), table.turn, milestone.counts
    if counter == Counter.TRANSFERS:
        return 2 * turns + turn.build_left + (turn.transfers_made == 0)
    if 1 << counter & _BY_BUILDING:
        return turns + turn.build_left
    if 1 << counter & _BY_DEGREES:
        return 2 * milestone.needs * (turns + 1) / rules.rounds
    return (turns + can_travel) * (2 if 1 << counter & _TWICE_A_TRIP else 1)


@jit
def mark_paces(rules: Rules, atlas: Atlas, table: Table, mind: Mind, can_travel: bool) -> None:
    """For each prize within reach: the share of its remaining chances that it needs, between two knots.

    A network would take many times the games to work this out from the count and the turns that are left.
    """
    player = table.players[table.active_seat]
    for place in range(atlas.prize_count):
        prize = atlas.prizes[place]
        milestone = atlas.milestones[prize.milestone]
        missing = milestone.needs - achievement_progress(rules, player, milestone.counts, milestone)
        steps = _steps_left(rules, table, milestone, can_travel)
        if 0 < missing <= steps and not player.achievements >> prize.milestone & 1:
            position = missing / steps * (PACE_KNOTS - 1)
            knot = min(int(position), PACE_KNOTS - 2)
            first, size = names.PACE + place * PACE_KNOTS + knot, min(prize.stake, MOST_AMOUNT)
            mark(mind, first, size * (knot + 1 - position))
            mark(mind, first + 1, size * (position - knot))


@jit
def _due_now(rules: Rules, table: Table, number: int) -> tuple[bool, int]:
    """If an effect were set off now by the active player: whether it would fire, and its amount for them."""
    rule, seat, amount, fires = rules.effects.rules[number], table.active_seat, 0, False
    for owner in each_bit(copies_reached(table.ledger, rule, number, seat)):
        if places(rules, table, rule, owner, seat) >> table.players[seat].city & 1:
            fires = True
            amount += amount_for(rules, table, rule, seat) * (
                recipients(table, rule, owner, seat) >> seat & 1
            )
    return fires, amount


@inline
def _likelihood(rules: Rules, atlas: Atlas, table: Table, number: int) -> float:
    if atlas.place_effects >> number & 1:  # where it is now says little of where it will end
        return 1 / (1 << 2 * turns_left(rules, table))
    return 1.0 if atlas.sure_effects >> number & 1 else table.round_number / rules.rounds


@optional
def gauge_effects(rules: Rules, atlas: Atlas, table: Table, mind: Mind) -> float:
    """Gives the VP that effects would pay if the game ended now, each by how likely it is to stand."""
    ledger, seat, end_vp = table.ledger, table.active_seat, 0.0
    for number in range(rules.effects.count):
        at, rule = names.EFFECT + 4 * number, rules.effects.rules[number]
        fires, amount = _due_now(rules, table, number)
        if atlas.end_effects >> number & 1:
            end_vp += amount * _likelihood(rules, atlas, table, number)
        gauge(mind, at, float((ledger.owners[number] & ~ledger.spent[number]) >> seat & 1))
        gauge(mind, at + 1, 1.0 * fires)
        gauge(mind, at + 2, float(ledger.in_force[seat] >> number & 1))
        gauge(mind, at + 3, 0.2 * amount / rule.amount if rule.per_size and rule.amount else 0.0)
    return end_vp


@inline
def gauge_meter(rules: Rules, table: Table, mind: Mind) -> None:
    room = rules.meter_limit - table.meter
    gauge(mind, names.METER, 0.3 * table.meter)
    for steps in range(1, 4):
        gauge(mind, names.METER + steps, 1.0 * (room == steps))


@inline
def standing(
    rules: Rules, atlas: Atlas, table: Table, hand: Hand, decision: Decision, effects_vp: float
) -> float:
    """The VP so far, with the others' by `sympathy`, and more of the final scoring as it draws near."""
    player, others = table.players[table.active_seat], others_vp(atlas, table, decision)
    end_vp = -float(penalties(rules, player, hand))
    if rarely(table.round_number == rules.rounds):
        for programme in range(rules.programme_count):
            end_vp += quotient(player.balances[programme], rules.programmes[programme].points_per_vp)
    else:
        end_vp += total(load(decision.purse.points, 0, PADDED) * load(atlas.leftover_vp, 0, PADDED))
    return player.vp + effects_vp + atlas.sympathy * others + decision.prospects.ripeness * end_vp


@jit
def progress_toward(rules: Rules, atlas: Atlas, table: Table, aim: Aim) -> float:
    player, counter = table.players[table.active_seat], aim.head - names.COUNT_HEAD
    if aim.head == names.CARD_HEAD:
        return float(player.held_cards >> aim.detail & 1)
    if aim.head >= names.EFFECT_HEAD:
        number = aim.head - names.EFFECT_HEAD
        is_due = atlas.timed_effects >> number & 1 == 1 and _due_now(rules, table, number)[0]
        return float(table.ledger.fired[number, table.active_seat] + is_due)
    if aim.head >= names.BRAND_HEAD:
        return float(player.brand_nights[rules.first_brand + aim.head - names.BRAND_HEAD])
    if counter == Counter.FUNDED_BANKS:
        funded = 0.0
        for bank in range(rules.bank_count):
            funded += min((player.balances[bank] + 1) / (aim.detail + 1), 1.0)
        return funded
    count = count_of(rules, player, counter)
    return min(count * atlas.per_point, 100.0) if counter == Counter.POINTS else float(count)
