"""Effects that change a trip's price or block it.

Those that bear on a player are fixed after the income, and again after an application or a draw. So a price
never moves between the transfers that pay for a trip and the trip itself.
"""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import hundredth, lowest_bit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.contract.effects.machine import copies_reached, spend
from odyssey_sim.contract.effects.records import UNTIL_USED
from odyssey_sim.games.points_odyssey.engine.readings import places
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.vocabulary import CONNECTING, NONSTOP

_DEAREST = 10**12  # so that many surcharges cannot overflow


@inline
def flight_tags(airline: int, via: int) -> int:
    return 1 << airline | 1 << (NONSTOP if via == NONE else CONNECTING)


@jit
def fix_tariffs(rules: Rules, table: Table) -> None:
    book, ledger, seat = rules.effects, table.ledger, table.active_seat
    effects, table.turn.tariffs = book.standing | book.lasting, 0
    while effects:
        number = lowest_bit(effects)
        effects &= effects - 1
        rule, cities = book.rules[number], -(ledger.in_force[number] >> seat & 1)
        owners = copies_reached(ledger, rule, number, seat) * (book.standing >> number & 1)
        while owners:
            cities |= places(rules, table, rule, lowest_bit(owners), seat)
            owners &= owners - 1
        table.tariff_cities[number] = cities & rule.aim_cities
        table.turn.tariffs |= (table.tariff_cities[number] != 0) << number


@inline
def tariffs_on(rules: Rules, table: Table, tariffs: int, tags: int, via: int, to: int) -> int:
    """Of a set of this turn's, those that reach a trip. A stay is one to the city that it is in."""
    reaching, stop = 0, (via != NONE and rules.connections_count) << max(via, 0)
    while tariffs:
        number = lowest_bit(tariffs)
        tariffs &= tariffs - 1
        cities = 1 << to | stop * (rules.tariffs_at_stops >> number & 1)
        if table.tariff_cities[number] & cities and not rules.effects.rules[number].aim_forbidden & tags:
            reaching |= 1 << number
    return reaching


@inline
def flight_tariffs(rules: Rules, table: Table, airline: int, via: int, to: int) -> int:
    return tariffs_on(rules, table, table.turn.tariffs, flight_tags(airline, via), via, to)


@inline
def stay_tariffs(rules: Rules, table: Table, hotel: int) -> int:
    return tariffs_on(
        rules, table, table.turn.tariffs, 1 << rules.hotels[hotel].brand, NONE, rules.hotels[hotel].city
    )


@inline
def with_tariffs(rules: Rules, price: int, tariffs: int) -> int:
    """One at a time in the order written, each rounding down. A block's amount is 0."""
    while tariffs:
        price = min(hundredth(price * (100 + rules.effects.rules[lowest_bit(tariffs)].amount)), _DEAREST)
        tariffs &= tariffs - 1
    return price


@jit
def use_tariffs(rules: Rules, table: Table, tariffs: int) -> None:
    """A trip has been paid for under these."""
    ledger, seat = table.ledger, table.active_seat
    while tariffs:
        number = lowest_bit(tariffs)
        tariffs &= tariffs - 1
        rule = rules.effects.rules[number]
        if rule.span == NONE:
            ledger.fired[number, seat] += 1
            spend(ledger, rule, number, copies_reached(ledger, rule, number, seat))
        elif rule.span == UNTIL_USED:
            ledger.in_force[number] &= ~(1 << seat)
