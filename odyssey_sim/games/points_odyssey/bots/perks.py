"""What effects, and achievements of the later counters, would pay or charge a bot for its next move."""

from odyssey_sim.compiler.jit import inline, jit, optional
from odyssey_sim.compiler.native import bit_count, each_bit, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import copies_reached
from odyssey_sim.effects.records import ONCE_PER_GAME, Rule
from odyssey_sim.effects.vocabulary import GAME_END, SETUP
from odyssey_sim.games.points_odyssey.bots.records import FARES_PER_TRIP, Perks, Rules, Seat
from odyssey_sim.games.points_odyssey.bots.worth import UNITS, fixed, points_per_vp, sympathy, turns_left
from odyssey_sim.games.points_odyssey.engine.achievements import count_of
from odyssey_sim.games.points_odyssey.engine.deeds import account, paying_seats
from odyssey_sim.games.points_odyssey.engine.modifiers import counted_stop, flight_tags
from odyssey_sim.games.points_odyssey.engine.readings import amount_for, places, recipients
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter
from odyssey_sim.games.points_odyssey.rules.vocabulary import (
    CARD,
    FIRST_CARD_TAG,
    FLIGHT,
    LANDING,
    RACE_GOAL,
    STAY,
    TICKET,
    TRANSFER,
)


@inline
def _worth_to_actor(
    rules: Rules, table: Table, rule: Rule, owner: int, actor: int, point_worth: float
) -> float:
    """What others gain or lose by it counts too."""
    worth, others = 0.0, sympathy(rules.co_op, table.player_count)
    for seat in each_bit(recipients(table, rule, owner, actor)):
        regard = 1.0 if seat == actor else others
        if rule.action == vocabulary.TAKE_VP or rule.action == vocabulary.TAKE_POINTS:
            paying = paying_seats(rules, table, rule, seat, actor)
            regard = (regard - others) * bit_count(paying) - (1 - others) * (paying >> actor & 1)
        worth += regard * _gain(rules, table, rule, seat, point_worth)
    return worth


@inline
def _gain(rules: Rules, table: Table, rule: Rule, seat: int, point_worth: float) -> float:
    """A recipient's, in VP; for an action that takes, from each payer."""
    action, player, amount = rule.action, table.players[seat], amount_for(rules, table, rule, seat)
    if action == vocabulary.GAIN_VP or action == vocabulary.TAKE_VP:
        return float(amount)
    if action == vocabulary.GAIN_POINTS:
        return max(amount, -player.balances[account(rules, player, rule.target)]) * point_worth
    if action == vocabulary.FLIGHT_DISCOUNT or action == vocabulary.TRANSFER_BONUS:
        return 0.01 * amount * FARES_PER_TRIP * rules.usual_fare * point_worth
    return amount * (
        point_worth if action == vocabulary.TAKE_POINTS else 0.5 * (action == vocabulary.STAY_VP)
    )


@inline
def _add(perks: Perks, trigger: int, cities: int, forbidden: int, worth: float, is_once: bool) -> None:
    if cities and worth and perks.count < len(perks.each):
        perk = perks.each[perks.count]
        perks.count += 1
        perk.trigger, perk.cities, perk.forbidden, perk.is_once = trigger, cities, forbidden, is_once
        perk.worth = fixed(max(-1000.0, min(worth, 1000.0)))  # far past any rival choice, and safe to add up


@inline
def _could_pay(rules: Rules, table: Table, me: Seat, trigger: int) -> int:
    return rules.effects.by_trigger[trigger] & table.ledger.live[me.number]


@inline
def has_perks(rules: Rules, table: Table, me: Seat, trigger: int) -> bool:
    return _could_pay(rules, table, me, trigger) | rules.counted_triggers >> trigger & 1 != 0


@inline
def _add_perks(rules: Rules, table: Table, me: Seat, trigger: int, point_worth: float) -> None:
    """Add to `me.scratch.perks` those of one trigger."""
    effects = _could_pay(rules, table, me, trigger)
    if effects:
        add_effects(rules, table, me, effects, point_worth)
    if rules.counted_triggers >> trigger & 1:
        _add_progress(rules, table, me, trigger)


@optional
def list_perks(rules: Rules, table: Table, me: Seat, trigger: int, point_worth: float) -> None:
    """Start `me.scratch.perks` afresh, with those of one trigger. For a flight, its landings' come first."""
    me.scratch.perks.count = 0
    if trigger == FLIGHT:
        _add_perks(rules, table, me, LANDING, point_worth)
    _add_perks(rules, table, me, trigger, point_worth)


@inline
def _perks_of(rules: Rules, table: Table, me: Seat, trigger: int) -> Perks:
    """With points at their usual worth."""
    list_perks(rules, table, me, trigger, 1 / points_per_vp(rules))
    return me.scratch.perks


@optional
def add_effects(rules: Rules, table: Table, me: Seat, effects: int, point_worth: float) -> None:
    for number in each_bit(effects):
        rule = rules.effects.rules[number]
        is_once = rule.limit == ONCE_PER_GAME or rules.effects.held_for_round >> number & 1 == 1
        for owner in each_bit(copies_reached(table.ledger, rule, number, me.number)):
            worth = _worth_to_actor(rules, table, rule, owner, me.number, point_worth)
            if worth:
                cities = places(rules, table, rule, owner, me.number)
                _add(me.scratch.perks, rule.trigger, cities, rule.forbidden, worth, is_once)


@inline
def _still_to_pay(rules: Rules, table: Table, me: Seat, number: int) -> float:
    """An effect's amount, times about how often this player's own copy has yet to fire."""
    rule = rules.effects.rules[number]
    if rule.trigger == SETUP or not copies_reached(table.ledger, rule, number, me.number) >> me.number & 1:
        return 0.0
    is_once = rule.trigger == GAME_END or rule.limit == ONCE_PER_GAME
    return rule.amount * (1.0 if is_once else 0.7 * turns_left(rules, table))


@jit
def _paid_for_each(rules: Rules, table: Table, me: Seat, reading: int) -> float:
    """What effects will pay for one more of a count."""
    worth = 0.0
    for number in each_bit(rules.counting_effects):
        rule = rules.effects.rules[number]
        if rule.per_size and rule.per == reading:
            worth += _still_to_pay(rules, table, me, number) / rule.per_size
    return worth


@jit
def _step_worth(rules: Rules, table: Table, me: Seat, counter: Counter, per_turn: int) -> float:
    """One more step: what effects will pay for it, and its share of the achievements still within reach."""
    player, worth = table.players[me.number], _paid_for_each(rules, table, me, counter.value)
    # `step_worth` has the achievements of the early counters.
    unearned = rules.achievements_by_counter[counter.value] * (counter.value >= EARLY_COUNTERS)
    unearned &= ~player.achievements
    for number in each_bit(unearned):
        achievement = rules.achievements[number]
        missing = max(achievement.needs - count_of(rules, player, counter.value), 1)
        worth += achievement.vp / missing * (missing <= per_turn * (turns_left(rules, table) + 1))
    return worth


@inline
def _add_step(
    rules: Rules, table: Table, me: Seat, trigger: int, counter: Counter, cities: int, forbidden: int
) -> None:
    per_turn = 1 if (trigger == FLIGHT) | (trigger == STAY) else 2
    if rules.paid_counters >> counter.value & 1:
        worth = _step_worth(rules, table, me, counter, per_turn)
        _add(me.scratch.perks, trigger, cities, forbidden, worth, False)


@jit
def _add_progress(rules: Rules, table: Table, me: Seat, trigger: int) -> None:
    player = table.players[me.number]
    if trigger == LANDING:
        _add_step(rules, table, me, trigger, Counter.CITIES, ~player.visited, 0)
        _add_step(rules, table, me, trigger, Counter.ROUTES, ~player.visited, 0)
        _add_step(rules, table, me, trigger, Counter.HUBS, ~player.visited & rules.hubs, 0)
        _add_step(rules, table, me, trigger, Counter.SEGMENTS, -1, 0)
    elif trigger == FLIGHT:
        _add_step(rules, table, me, trigger, Counter.FLIGHTS, -1, 0)
    elif trigger == STAY:
        _add_step(rules, table, me, trigger, Counter.STAYS, -1, 0)
        _add_step(rules, table, me, trigger, Counter.NIGHTS, -1, 0)
        _add_step(rules, table, me, trigger, Counter.STAY_CITIES, ~player.stayed_in, 0)
        _add_step(rules, table, me, trigger, Counter.BRANDS, -1, player.stayed_with)
        for brand in each_bit(rules.paid_brands):
            worth = _paid_for_each(rules, table, me, vocabulary.BRAND_NIGHTS + brand)
            _add(me.scratch.perks, trigger, -1, ~(1 << brand), worth, False)
    elif trigger == TICKET:
        _add_step(rules, table, me, trigger, Counter.TICKETS, -1, 0)
    elif trigger == RACE_GOAL:
        _add_step(rules, table, me, trigger, Counter.RACE_GOALS, -1, 0)
    elif trigger == TRANSFER:
        _add_step(rules, table, me, trigger, Counter.TRANSFERS, -1, 0)
    elif trigger == CARD:
        _add_step(rules, table, me, trigger, Counter.CARDS, -1, 0)
        _add_holdings(rules, table, me)


@inline
def _add_holdings(rules: Rules, table: Table, me: Seat) -> None:
    """What effects will pay those who hold certain cards."""
    for number in each_bit(rules.counting_effects):
        rule = rules.effects.rules[number]
        for position in range(rule.test_count):
            test = rule.tests[position]
            if test.reading == vocabulary.HOLDS and not test.low & table.players[me.number].held_cards:
                worth = _still_to_pay(rules, table, me, number) * (-1 if test.negated else 1)
                _add(me.scratch.perks, CARD, -1, ~test.low << FIRST_CARD_TAG, worth, False)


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


@optional
def _reward_for(rules: Rules, table: Table, me: Seat, trigger: int) -> float:
    perks, reward = _perks_of(rules, table, me, trigger), 0.0
    for position in range(perks.count):
        reward += perks.each[position].worth * (1.0 if perks.each[position].cities == -1 else 0.5)
    return reward / UNITS


@optional
def rate_transfers(rules: Rules, table: Table, me: Seat) -> None:
    """Note in `me.scratch.transfer_perks` the VP that a transfer to each partner would pay, or cost."""
    perks = _perks_of(rules, table, me, TRANSFER)
    city = table.players[me.number].city
    for partner in range(rules.bank_count, rules.programme_count):
        me.scratch.transfer_perks[partner] = perks_on(rules, perks, 1 << partner, NONE, city) / UNITS


@optional
def rate_card_perks(rules: Rules, table: Table, me: Seat) -> None:
    """Note in `me.scratch.card_perks` what effects would pay or charge for each card, in points."""
    perks = _perks_of(rules, table, me, CARD)
    city = table.players[me.number].city
    for card in range(rules.card_count):
        worth = perks_on(rules, perks, 1 << FIRST_CARD_TAG + card, NONE, city) / UNITS * points_per_vp(rules)
        own = rules.card_windfalls[card] + rules.card_earnings[card] * turns_left(rules, table)
        me.scratch.card_perks[card] = worth + own


@inline
def flight_fee(rules: Rules, table: Table, me: Seat) -> float:
    """The VP that effects charge for any flight and its transfer, with the airline that costs least."""
    return _flight_fee(rules, table, me) if rarely(rules.has_extras) else 0.0


@optional
def _flight_fee(rules: Rules, table: Table, me: Seat) -> float:
    perks, best = _perks_of(rules, table, me, TRANSFER), -(2**62)
    _add_perks(rules, table, me, LANDING, 1 / points_per_vp(rules))
    _add_perks(rules, table, me, FLIGHT, 1 / points_per_vp(rules))
    for airline in range(rules.bank_count, rules.first_brand):
        worth = 0
        for position in range(perks.count):
            perk = perks.each[position]
            worth += perk.worth * (perk.cities == -1 and not perk.forbidden & flight_tags(airline, NONE))
        best = max(best, worth)
    return max(-best / UNITS, 0.0)
