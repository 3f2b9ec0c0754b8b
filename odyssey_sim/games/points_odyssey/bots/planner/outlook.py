"""The simplified future in which the planner searches: what can be scored, and what it is worth when."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import clear, each_bit, overwrite
from odyssey_sim.compiler.records import NONE, Row
from odyssey_sim.effects.records import FOR_GAME, ONCE_PER_GAME
from odyssey_sim.games.points_odyssey.bots.perks import list_perks, reward_for
from odyssey_sim.games.points_odyssey.bots.planner import style
from odyssey_sim.games.points_odyssey.bots.planner.records import (
    FIRST_GOAL,
    FIRST_UNSEEN,
    MAX_COUNT,
    MAX_STEPS,
    TICKET_BITS,
    Planning,
    Step,
)
from odyssey_sim.games.points_odyssey.bots.planner.rivals import (
    goal_survival,
    sold_out_chance,
    weigh_blocking,
)
from odyssey_sim.games.points_odyssey.bots.records import Perks, Rules, Seat
from odyssey_sim.games.points_odyssey.bots.worth import (
    UNITS,
    fixed,
    meter_worth,
    step_worth,
    ticket_stake,
    turns_left,
)
from odyssey_sim.games.points_odyssey.engine.achievements import achievement_progress
from odyssey_sim.games.points_odyssey.engine.awards import new_city_vp
from odyssey_sim.games.points_odyssey.engine.journey import progress_so_far
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, NOT_STARTED, Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_HAND
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import FLIGHT, RACE_GOAL, STAY, TICKET

_TURNS_TO_SPEND = 2.0
_TURNS_TO_FINISH = 2.0


@jit
def survey(rules: Rules, table: Table, me: Seat, plan: Planning, offered: int) -> None:
    """Fill the plan, following the first `offered` tickets of the offer after the hand's."""
    player = table.players[me.number]
    plan.step_count = min(int(me.weights[style.DEPTH]), turns_left(rules, table) + 1, MAX_STEPS)
    plan.opening_count = 0
    plan.leg, plan.stay_share = fixed(me.weights[style.LEG]), int(256 * me.weights[style.STAYS])
    plan.coast_vp = fixed(step_worth(rules, player, Counter.COAST_TRIPS, 1))
    _place_start(rules, plan, player)
    _follow_own_tickets(rules, table, me, plan, offered)
    unseen = _follow_other_tickets(rules, table, me, plan, offered)
    _weigh_programmes(rules, table, me, plan)
    for number in range(plan.step_count):
        _weigh_step(rules, table, me, plan, number, unseen)
    _weigh_goals(rules, table, me, plan)
    weigh_blocking(rules, table, me, plan)
    if rules.has_extras:
        _weigh_effects(rules, table, me, plan)


@jit
def _weigh_effects(rules: Rules, table: Table, me: Seat, plan: Planning) -> None:
    """Later turns are taken to have this turn's effects, but for those that end or are used up."""
    book, point_worth = rules.effects, plan.steps[0].point / UNITS
    lasting = book.standing & ~book.by_limit[ONCE_PER_GAME] & ~book.held_for_round | book.by_span[FOR_GAME]
    plan.later_modifiers = table.turn.modifiers & lasting
    _keep_perks(list_perks(rules, table, me, FLIGHT, point_worth), plan.flight_perks)
    _keep_perks(list_perks(rules, table, me, STAY, point_worth), plan.stay_perks)


@jit
def _keep_perks(perks: Perks, kept: Row[Perks]) -> None:
    now, later = kept[0], kept[1]
    now.count, later.count = perks.count, 0
    for position in range(perks.count):
        overwrite(now.each[position], perks.each[position])
        overwrite(later.each[later.count], perks.each[position])
        later.count += not perks.each[position].is_once


@inline
def _place_start(rules: Rules, plan: Planning, player: Player) -> None:
    start = plan.start
    clear(start)
    start.first_programme = start.staged_bank = NONE
    start.city, start.visited, start.stayed_in = player.city, player.visited, player.stayed_in
    for programme in range(rules.programme_count):
        start.balances[programme] = player.balances[programme]
    plan.coast_tickets = 0
    for city in range(rules.city_count + 1):
        plan.starts[city] = plan.finishes[city] = 0


@inline
def _follow(rules: Rules, plan: Planning, bit: int, ticket: int, progress: int) -> None:
    printed = rules.tickets[ticket]
    plan.starts[printed.origin + 1] |= 1 << bit
    plan.finishes[printed.destination + 1] |= 1 << bit
    plan.start.started |= (progress != NOT_STARTED) << bit
    plan.start.finished |= (progress == FINISHED) << bit
    plan.coast_tickets |= (printed.coast_to_coast * (bit < FIRST_UNSEEN)) << bit


@inline
def _follow_own_tickets(rules: Rules, table: Table, me: Seat, plan: Planning, offered: int) -> None:
    player, count = table.players[me.number], me.hand.count + offered
    plan.stakes[0], reward = 0, reward_for(rules, table, me, TICKET)
    for bit in range(count):
        if bit < me.hand.count:
            ticket, progress = me.hand.tickets[bit], me.hand.progress[bit]
        else:
            ticket = me.offer.tickets[bit - me.hand.count]
            progress = progress_so_far(rules, player, ticket)
        _follow(rules, plan, bit, ticket, progress)
        stake = fixed(ticket_stake(rules, player, ticket) + reward)
        for others in range(1 << bit):
            plan.stakes[others | 1 << bit] = plan.stakes[others] + stake
    plan.start.finished |= (1 << MAX_HAND) - (1 << count)  # so that unused bits never count as open


@inline
def _follow_other_tickets(rules: Rules, table: Table, me: Seat, plan: Planning, offered: int) -> int:
    """Returns how many tickets are unseen: in the deck or in a rival's hand."""
    player, known = table.players[me.number], plan.known_tickets
    for ticket in range(rules.ticket_count):
        known[ticket] = False
        for seat in range(table.player_count):
            known[ticket] |= table.players[seat].completed[ticket] != 0
    for position in range(me.hand.count):
        known[me.hand.tickets[position]] = True
    for position in range(offered):
        known[me.offer.tickets[position]] = True
    for slot in range(rules.race_goals):
        if table.goals[slot] != NONE:
            known[table.goals[slot]] = True
            _follow(rules, plan, FIRST_GOAL + slot, table.goals[slot], player.goal_progress[slot])
    unseen = 0
    for ticket in range(rules.ticket_count if rules.tickets_count_past_landings else 0):
        if not known[ticket] and FIRST_UNSEEN + unseen < TICKET_BITS:
            _follow(rules, plan, FIRST_UNSEEN + unseen, ticket, progress_so_far(rules, player, ticket))
            unseen += 1
    return unseen


@inline
def _weigh_programmes(rules: Rules, table: Table, me: Seat, plan: Planning) -> None:
    player = table.players[me.number]
    for programme in range(rules.programme_count):
        ratio = 100
        for bank in range(rules.bank_count):
            ratio = max(
                ratio, rules.programmes[programme].ratio_percent[bank] * (player.card_banks >> bank & 1)
            )
        plan.cost_percent[programme] = 10_000 // ratio
        plan.risk[programme] = fixed(
            me.weights[style.SOLD_OUT] * sold_out_chance(rules, table, me, plan, programme)
        )


@inline
def _weigh_step(rules: Rules, table: Table, me: Seat, plan: Planning, number: int, unseen: int) -> None:
    step, player = plan.steps[number], table.players[me.number]
    turns = turns_left(rules, table) - number
    share = me.weights[style.PATIENCE] ** number
    time_to_finish = share * turns / (turns + _TURNS_TO_FINISH)
    step.share = int(256 * share)
    step.open_share = int(256 * time_to_finish * me.weights[style.TICKET_HOPE])
    step.started_share = int(256 * time_to_finish * me.weights[style.TICKET_START])
    step.goal_start_share = int(256 * me.weights[style.GOAL_START] * (turns > 0))
    leftover = 0.5 / rules.programmes[0].points_per_vp
    step.point = fixed(
        share * (leftover + me.weights[style.THRIFT] * 1e-4 * turns / (turns + _TURNS_TO_SPEND))
    )
    step.new_city = fixed(share * (new_city_vp(rules, player) + me.weights[style.NOVELTY]))
    # An unseen ticket pays only if it reaches this player before the deck runs out.
    draws_left = min(table.tickets_in_deck / table.player_count / me.weights[style.DECK_PACE] - number, turns)
    step.slot = fixed(share * me.weights[style.SLOT] * min(max(draws_left - 0.5, 0.0), 1.0))
    step.rests = draws_left < 0.5
    chance = max(draws_left, 0.0) / max(unseen, 1)
    step.unseen_finish = fixed(share * me.weights[style.FORESIGHT] * chance * rules.mean_ticket_vp)
    step.unseen_start = int(step.unseen_finish * me.weights[style.UNSEEN_START])
    gained = number + 1
    most_segments = 2 * gained + table.turn.extra_segments
    _weigh_counter(
        rules, player, Counter.SEGMENTS, step.segments, most_segments, 2 * turns * me.weights[style.PROGRESS]
    )
    _weigh_counter(
        rules, player, Counter.HUBS, step.hubs, 2 * gained, 0.7 * turns * me.weights[style.PROGRESS]
    )
    _weigh_counter(
        rules, player, Counter.NIGHTS, step.nights, gained, 0.7 * turns * me.weights[style.PROGRESS]
    )


@jit
def _weigh_counter(
    rules: Rules, player: Player, counter: Counter, worth: Row[int], most: int, reach: float
) -> None:
    """An achievement counts in full once earned, and in part while within `reach` of what time allows."""
    for gained in range(min(most + 1, MAX_COUNT)):
        worth[gained] = 0
    for number in each_bit(rules.achievements_by_counter[counter.value] & ~player.achievements):
        achievement = rules.achievements[number]
        missing = achievement.needs - achievement_progress(rules, player, counter.value, achievement)
        whole, slope = fixed(achievement.vp), fixed(achievement.vp / (1 + reach))
        for gained in range(min(most + 1, MAX_COUNT)):
            worth[gained] += max(whole - slope * max(missing - gained, 0), 0)


@inline
def _weigh_goals(rules: Rules, table: Table, me: Seat, plan: Planning) -> None:
    bonus = rules.race_goal_vp + meter_worth(rules, table)
    bonus += reward_for(rules, table, me, RACE_GOAL)
    for number in range(plan.step_count):
        plan.steps[number].goals[0] = 0
    for slot in range(rules.race_goals):
        goal = table.goals[slot]
        vp = 0.0 if goal == NONE else me.weights[style.GOALS] * (rules.tickets[goal].vp + bonus)
        survival = goal_survival(table, me, slot, me.weights[style.RIVALRY]) * me.weights[style.PATIENCE]
        for number in range(plan.step_count):
            _add_goal(plan.steps[number], slot, fixed(vp))
            vp *= survival


@inline
def _add_goal(step: Step, slot: int, worth: int) -> None:
    for others in range(1 << slot):
        step.goals[others | 1 << slot] = step.goals[others] + worth
