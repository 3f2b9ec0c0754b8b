"""What effects, and achievements of the later counters, would pay or charge a bot for its next move."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, lowest_bit, rarely
from odyssey_sim.contract.effects.machine import copies_reached
from odyssey_sim.contract.effects.records import ONCE_PER_GAME, Rule
from odyssey_sim.games.points_odyssey.engine.achievements import count_of
from odyssey_sim.games.points_odyssey.engine.deeds import account, payers
from odyssey_sim.games.points_odyssey.engine.readings import amount_for, places, recipients
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Perks, Seat, Table
from odyssey_sim.games.points_odyssey.engine.tariffs import counted_stop
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import FLIGHT, LANDING, RACE_GOAL, STAY, TICKET
from odyssey_sim.games.points_odyssey.strategy.worth import POINTS_PER_VP, UNITS, fixed, turns_left

_TYPICAL_FARE = 12_000


@inline
def _worth_to_actor(
    rules: Rules, table: Table, rule: Rule, owner: int, actor: int, point_worth: float
) -> float:
    seats, action = recipients(table, rule, owner, actor), rule.action
    if action == vocabulary.TAKE_VP or action == vocabulary.TAKE_POINTS:
        total = 0
        for seat in range(table.player_count):
            paying = payers(rules, table, rule, seat, actor) * (seats >> seat & 1)
            total += amount_for(rules, table, rule, seat) * (
                bit_count(paying) if seat == actor else -(paying >> actor & 1)
            )
        return total * (1.0 if action == vocabulary.TAKE_VP else point_worth)
    if not seats >> actor & 1:
        return 0.0
    if action == vocabulary.GAIN_VP or action == vocabulary.STAY_VP:
        return float(amount_for(rules, table, rule, actor)) * (1.0 if action == vocabulary.GAIN_VP else 0.5)
    if action == vocabulary.GAIN_POINTS:
        player = table.players[actor]
        held = player.balances[account(rules, player, rule.target)]
        return max(amount_for(rules, table, rule, actor), -held) * point_worth
    is_saving = action == vocabulary.FLIGHT_DISCOUNT or action == vocabulary.TRANSFER_BONUS
    return is_saving * rule.amount * (_TYPICAL_FARE / 100) * point_worth


@inline
def _add(perks: Perks, trigger: int, cities: int, forbidden: int, worth: float, is_once: bool) -> None:
    if cities and worth and perks.count < len(perks.each):
        perk = perks.each[perks.count]
        perks.count += 1
        perk.trigger, perk.cities, perk.forbidden, perk.is_once = trigger, cities, forbidden, is_once
        perk.worth = fixed(max(-1000.0, min(worth, 1000.0)))  # far past any rival choice, and safe to add up


@inline
def _could_pay(rules: Rules, table: Table, me: Seat, trigger: int) -> int:
    return rules.effects.by_trigger[trigger] & rules.effects.reaching_actor & table.ledger.live[me.number]


@inline
def has_perks(rules: Rules, table: Table, me: Seat, trigger: int) -> bool:
    return _could_pay(rules, table, me, trigger) | rules.late_counters != 0


@inline
def add_perks(rules: Rules, table: Table, me: Seat, trigger: int, point_worth: float) -> None:
    """Add to `me.scratch.perks` those of one trigger."""
    if has_perks(rules, table, me, trigger):
        _add_perks(rules, table, me, trigger, point_worth)


@jit
def _add_perks(rules: Rules, table: Table, me: Seat, trigger: int, point_worth: float) -> None:
    effects, perks = _could_pay(rules, table, me, trigger), me.scratch.perks
    while effects:
        number = lowest_bit(effects)
        effects &= effects - 1
        rule = rules.effects.rules[number]
        is_once = rule.limit == ONCE_PER_GAME or rules.effects.held_for_round >> number & 1 == 1
        owners = copies_reached(table.ledger, rule, number, me.number)
        while owners:
            owner = lowest_bit(owners)
            owners &= owners - 1
            worth = _worth_to_actor(rules, table, rule, owner, me.number, point_worth)
            if worth:
                cities = places(rules, table, rule, owner, me.number)
                _add(perks, trigger, cities, rule.forbidden, worth, is_once)
    if rules.late_counters:
        _add_progress(rules, table, me, trigger)


@jit
def _step_worth(rules: Rules, table: Table, me: Seat, counter: Counter, per_turn: int) -> float:
    """One more step, as its share of the achievements that are still within reach."""
    player, worth = table.players[me.number], 0.0
    unearned = rules.achievements_by_counter[counter.value] & ~player.achievements
    while unearned:
        achievement = rules.achievements[lowest_bit(unearned)]
        unearned &= unearned - 1
        missing = max(achievement.needs - count_of(rules, player, counter.value), 1)
        worth += achievement.vp / missing * (missing <= per_turn * (turns_left(rules, table) + 1))
    return worth


@jit
def _add_progress(rules: Rules, table: Table, me: Seat, trigger: int) -> None:
    player, perks = table.players[me.number], me.scratch.perks
    if trigger == LANDING:
        worth = _step_worth(rules, table, me, Counter.CITIES, 2) + _step_worth(
            rules, table, me, Counter.ROUTES, 2
        )
        _add(perks, trigger, ~player.visited, 0, worth, False)
    elif trigger == FLIGHT:
        _add(perks, trigger, -1, 0, _step_worth(rules, table, me, Counter.FLIGHTS, 1), False)
    elif trigger == STAY:
        _add(perks, trigger, -1, 0, _step_worth(rules, table, me, Counter.STAYS, 1), False)
        _add(
            perks, trigger, ~player.stayed_in, 0, _step_worth(rules, table, me, Counter.STAY_CITIES, 1), False
        )
        _add(perks, trigger, -1, player.stayed_with, _step_worth(rules, table, me, Counter.BRANDS, 1), False)
    elif trigger == TICKET:
        _add(perks, trigger, -1, 0, _step_worth(rules, table, me, Counter.TICKETS, 2), False)
    elif trigger == RACE_GOAL:
        _add(perks, trigger, -1, 0, _step_worth(rules, table, me, Counter.RACE_GOALS, 2), False)


@inline
def perks_on(rules: Rules, perks: Perks, tags: int, via: int, to: int, worn: int = 0) -> int:
    """In fixed point. A stay is a trip to the city that it is in.

    `worn` is the set of cities that a plan has been to. A perk for all cities but some is taken to be for new
    ones, and pays no more there.
    """
    worth, stop = 0, counted_stop(rules, via)
    for position in range(perks.count):
        perk = perks.each[position]
        if not perk.forbidden & tags:
            cities = perk.cities & ~worn if perk.cities < -1 else perk.cities
            worth += perk.worth * ((cities >> to & 1) + (perk.trigger == LANDING and cities & stop != 0))
    return worth


@inline
def reward_for(rules: Rules, table: Table, me: Seat, trigger: int) -> float:
    """In VP, on top of a ticket's or a race goal's own. One paid only in some cities counts for half."""
    if rarely(rules.has_extras) and has_perks(rules, table, me, trigger):
        return _reward_for(rules, table, me, trigger)
    return 0.0


@jit
def _reward_for(rules: Rules, table: Table, me: Seat, trigger: int) -> float:
    perks, reward = me.scratch.perks, 0.0
    perks.count = 0
    add_perks(rules, table, me, trigger, 1 / POINTS_PER_VP)
    for position in range(perks.count):
        reward += perks.each[position].worth * (1.0 if perks.each[position].cities == -1 else 0.5)
    return reward / UNITS
