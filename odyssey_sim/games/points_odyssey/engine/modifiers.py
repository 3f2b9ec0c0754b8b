"""Effects that change a trip's price or block it.

Those that bear on a player are fixed after the income, and again after an application or a draw. So a price
never moves between the transfers that pay for a trip and the trip itself.
"""

from odyssey_sim.compiler.jit import inline, jit, optional
from odyssey_sim.compiler.native import each_bit, hundredth
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import copies_reached, spend
from odyssey_sim.effects.records import BY_OWNER, UNLIMITED, UNTIL_USED
from odyssey_sim.games.points_odyssey.engine.readings import places
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.vocabulary import CONNECTING, NONSTOP

_DEAREST = 10**12  # so that many surcharges cannot overflow


@inline
def flight_tags(airline: int, via: int) -> int:
    return 1 << airline | 1 << (NONSTOP if via == NONE else CONNECTING)


@inline
def counted_stop(rules: Rules, via: int) -> int:
    """The set of a flight's connection, if it has one that counts as a landing."""
    return (via != NONE and rules.connections_count) << max(via, 0)


@inline
def fix_modifiers(rules: Rules, table: Table) -> None:
    seat, table.turn.modifiers = table.active_seat, 0
    effects = rules.effects.standing & table.ledger.live[seat] | table.ledger.in_force[seat]
    effects &= ~rules.effects.withheld[seat]
    if effects:
        _fix(rules, table, effects)


@optional
def _fix(rules: Rules, table: Table, effects: int) -> None:
    for number in each_bit(effects):
        rule, modifier, cities = rules.effects.rules[number], table.modifiers[number], -1
        if rule.span == NONE and rule.by == BY_OWNER and rule.limit == UNLIMITED:
            cities = places(rules, table, rule, table.active_seat, table.active_seat)
        elif rule.span == NONE:
            cities = _fix_copies(rules, table, number)
        modifier.cities = cities & rule.aim_cities
        table.turn.modifiers |= (modifier.cities != 0) << number


@jit
def _fix_copies(rules: Rules, table: Table, number: int) -> int:
    """Gives the set of cities that any of them reaches."""
    rule, modifier, cities = rules.effects.rules[number], table.modifiers[number], 0
    owners = modifier.owners = copies_reached(table.ledger, rule, number, table.active_seat)
    for owner in each_bit(owners):
        modifier.cities_by_owner[owner] = places(rules, table, rule, owner, table.active_seat)
        cities |= modifier.cities_by_owner[owner]
    return cities


@inline
def _cities_of(rules: Rules, number: int, via: int, to: int) -> int:
    """The set in which a modifier can catch a trip."""
    return 1 << to | counted_stop(rules, via) * (rules.modifiers_at_stops >> number & 1)


@inline
def modifiers_on(rules: Rules, table: Table, modifiers: int, tags: int, via: int, to: int) -> int:
    """Of a set of this turn's, those that reach a trip. A stay is one to the city that it is in."""
    reaching = 0
    for number in each_bit(modifiers):
        if not rules.effects.rules[number].aim_forbidden & tags:
            reaching |= (table.modifiers[number].cities & _cities_of(rules, number, via, to) != 0) << number
    return reaching


@inline
def flight_modifiers(rules: Rules, table: Table, airline: int, via: int, to: int) -> int:
    return modifiers_on(rules, table, table.turn.modifiers, flight_tags(airline, via), via, to)


@inline
def stay_modifiers(rules: Rules, table: Table, hotel: int) -> int:
    return modifiers_on(
        rules, table, table.turn.modifiers, 1 << rules.hotels[hotel].brand, NONE, rules.hotels[hotel].city
    )


@inline
def with_modifiers(rules: Rules, price: int, modifiers: int) -> int:
    """One at a time in the order written, each rounding down. A block's amount is 0."""
    for number in each_bit(modifiers):
        price = min(hundredth(price * (100 + rules.effects.rules[number].amount)), _DEAREST)
    return price


@optional
def use_modifiers(rules: Rules, table: Table, tags: int, via: int, to: int) -> None:
    """A trip has been paid for."""
    ledger, seat = table.ledger, table.active_seat
    for number in each_bit(modifiers_on(rules, table, table.turn.modifiers, tags, via, to)):
        rule = rules.effects.rules[number]
        if rule.span == NONE:
            ledger.fired[number, seat] += 1
            if rule.limit != UNLIMITED:
                modifier, used = table.modifiers[number], 0
                cities = _cities_of(rules, number, via, to) & rule.aim_cities
                for owner in range(table.player_count):
                    used |= (modifier.cities_by_owner[owner] & cities != 0) << owner
                spend(ledger, rule, number, used & modifier.owners)
        elif rule.span == UNTIL_USED:
            ledger.in_force[seat] &= ~(1 << number)
