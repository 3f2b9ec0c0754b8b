"""Running effects. Those that a moment sets off are first all noted, and then settled in the order written.

An action is never a trigger, so effects cannot set each other off. The game's rules record has the book as
`effects`, and its table has `ledger`, `order`, `player_count`, `round_number` and `players[seat].city`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, lowest_bit
from odyssey_sim.compiler.records import NONE, Row
from odyssey_sim.effects import records, vocabulary
from odyssey_sim.effects.records import MOST_PAID, Book, Ledger, Rule
from odyssey_sim.effects.vocabulary import Kind
from odyssey_sim.engine.sitting import MAX_PLAYERS

_SEAT_BITS, _SEAT_MASK = 3, 7  # of a pair


@inline
def acquire(book: Book, ledger: Ledger, effects: int, seat: int) -> None:
    effects &= ~book.disowned[seat]
    if effects:
        for actor in range(MAX_PLAYERS):
            ledger.live[actor] |= effects & (book.by_own_act if actor == seat else book.by_rivals_act)
    for effect in each_bit(effects):
        ledger.owners[effect] |= 1 << seat


@inline
def _empty(by_effect: Row[int], effects: int) -> None:
    for effect in each_bit(effects):
        by_effect[effect] = 0


@inline
def release(ledger: Ledger, effects: int) -> None:
    """From all who own them."""
    _empty(ledger.owners, effects)
    for actor in range(MAX_PLAYERS):
        ledger.live[actor] &= ~effects


@inline
def close_turn(book: Book, ledger: Ledger, seat: int) -> None:
    _empty(ledger.spent, book.by_limit[records.ONCE_PER_TURN])
    ledger.in_force[seat] &= ~book.by_span[records.FOR_TURN]


@inline
def close_round(book: Book, ledger: Ledger) -> None:
    _empty(ledger.spent, book.by_limit[records.ONCE_PER_TURN] | book.by_limit[records.ONCE_PER_ROUND])
    release(ledger, book.held_for_round)
    for seat in range(MAX_PLAYERS):
        ledger.in_force[seat] &= ~book.by_span[records.FOR_ROUND]


@inline
def allowance(ledger: Ledger, rule: Rule, seat: int, amount: int) -> int:
    """As much of an amount as effects may still move for a recipient, which is then counted as moved."""
    if rule.purse == NONE:
        return amount
    room = MOST_PAID[rule.purse] - ledger.paid[rule.purse, seat]
    amount = max(-room, min(amount, room))
    ledger.paid[rule.purse, seat] += abs(amount)
    return amount


@inline
def count_firings(book: Book, ledger: Ledger, totals: Row[int]) -> None:
    """Add a finished game's to a run's."""
    for effect in range(book.count):
        for seat in range(MAX_PLAYERS):
            totals[effect] += ledger.fired[effect, seat]


@inline
def could_fire(book: Book, ledger: Ledger, trigger: int, actor: int, city: int) -> int:
    return book.by_trigger[trigger] & ledger.live[actor] & book.by_city[city]


@inline
def copies_reached(ledger: Ledger, rule: Rule, number: int, actor: int) -> int:
    """The set of owners whose copy this player's act could set off now."""
    owners = ledger.owners[number] & ~ledger.spent[number]
    if rule.by == records.BY_OWNER:
        return owners & 1 << actor
    return owners & ~((rule.by == records.BY_RIVAL) << actor)


@inline
def spend(ledger: Ledger, rule: Rule, number: int, owners: int) -> None:
    if rule.limit != records.UNLIMITED:
        ledger.spent[number] |= ledger.owners[number] if rule.is_tables else owners
        if rule.limit == records.ONCE_PER_GAME and not ledger.owners[number] & ~ledger.spent[number]:
            for actor in range(MAX_PLAYERS):
                ledger.live[actor] &= ~(1 << number)


@inline
def payers(table: Any, rule: Rule, leaders: int, seat: int, actor: int) -> int:
    """The set that a recipient takes from. Of several leaders, the earliest seat pays."""
    if rule.payer == records.FROM_LEADER:
        seats = leaders & -leaders
    else:
        seats = 1 << actor if rule.payer == records.FROM_ACTOR else (1 << table.player_count) - 1
    return seats & ~(1 << seat)


class Standings(NamedTuple):
    places: Callable[[Any, Any, Rule, int, int], int]
    """(rules, table, effect, owner, actor): the set of cities in which its conditions would hold now."""
    recipients: Callable[[Any, Rule, int, int], int]
    """(table, effect, owner, actor): a set of seats."""
    amount_for: Callable[[Any, Any, Rule, int], int]
    """(rules, table, effect, recipient)."""


def standings(
    score_of: Callable[[Any, int], int], read_own: Callable[[Any, Any, int, int], int]
) -> Standings:
    """The functions that read a game's table, from its own for a seat's score and for its own readings."""

    @jit
    def extremes(table: Any, sign: int) -> int:
        best, seats = sign * score_of(table, 0), 0
        for seat in range(table.player_count):
            score = sign * score_of(table, seat)
            best, seats = max(best, score), seats * (score <= best) | (score >= best) << seat
        return seats if bit_count(seats) < table.player_count else 0

    @inline
    def read_common(table: Any, reading: int, seat: int) -> int:
        if reading == vocabulary.ROUND:
            return int(table.round_number)
        if reading == vocabulary.PLAYERS:
            return int(table.player_count)
        if reading == vocabulary.SEAT:
            return seat + 1
        if reading == vocabulary.TURN:
            return int(table.order.turn_of[seat] + 1)
        if reading == vocabulary.SCORE:
            return score_of(table, seat)
        if reading == vocabulary.LEADING or reading == vocabulary.TRAILING:
            return extremes(table, 1 if reading == vocabulary.LEADING else -1) >> seat & 1
        rank, behind = 1, 0
        for rival in range(table.player_count):
            gap = score_of(table, rival) - score_of(table, seat)
            rank, behind = rank + (gap > 0), max(behind, gap)
        return rank if reading == vocabulary.RANK else behind

    @inline
    def read(rules: Any, table: Any, reading: int, seat: int) -> int:
        return read_own(rules, table, reading, seat) if reading >= 0 else read_common(table, reading, seat)

    @inline
    def places(rules: Any, table: Any, rule: Rule, owner: int, actor: int) -> int:
        return tested_places(rules, table, rule, owner, actor) if rule.test_count else rule.cities

    @jit
    def tested_places(rules: Any, table: Any, rule: Rule, owner: int, actor: int) -> int:
        cities = rule.cities
        for position in range(rule.test_count):
            test = rule.tests[position]
            value = read(rules, table, test.reading, owner if test.of_owner else actor)
            if test.kind == Kind.PLACE:
                cities &= ~value if test.negated else value
                continue
            holds = value & test.low != 0 if test.kind == Kind.MEMBER else test.low <= value <= test.high
            if holds == test.negated:
                return 0
        return cities

    @inline
    def recipients(table: Any, rule: Rule, owner: int, actor: int) -> int:
        if rule.to <= records.TO_ACTOR:
            return 1 << (owner if rule.to == records.TO_OWNER else actor)
        if rule.to <= records.TO_RIVALS:
            return int((1 << table.player_count) - 1) & ~((rule.to == records.TO_RIVALS) << owner)
        return extremes(table, 1 if rule.to == records.TO_LEADER else -1)

    @inline
    def amount_for(rules: Any, table: Any, rule: Rule, seat: int) -> int:
        return amount_per(rules, table, rule, seat) if rule.per_size else rule.amount

    @jit
    def amount_per(rules: Any, table: Any, rule: Rule, seat: int) -> int:
        return rule.amount * min(max(read(rules, table, rule.per, seat), 0) // rule.per_size, 2**31)

    return Standings(places, recipients, amount_for)


class Machine(NamedTuple):
    note: Callable[[Any, Any, int, int, int, int], None]
    """(rules, table, trigger, actor, city, tags)."""
    note_everyone: Callable[[Any, Any, int], None]
    """(rules, table, trigger): each player acts, in turn order."""
    settle: Callable[[Any, Any], None]


def machine(reader: Standings, perform: Callable[[Any, Any, Rule, int, int, int], None]) -> Machine:
    """`perform` does an action. It takes (rules, table, effect, recipient, actor, amount)."""
    places, recipients, amount_for = reader

    @inline
    def fired_copies(rules: Any, table: Any, number: int, actor: int, city: int) -> int:
        """As a set of pairs."""
        rule = rules.effects.rules[number]
        if rule.by == records.BY_OWNER and rule.limit == records.UNLIMITED:  # then `live` says all
            return (places(rules, table, rule, actor, actor) >> city & 1) << (actor << _SEAT_BITS) + actor
        return fired_shared(rules, table, number, actor, city)

    @jit
    def fired_shared(rules: Any, table: Any, number: int, actor: int, city: int) -> int:
        rule, ledger, fired = rules.effects.rules[number], table.ledger, 0
        for owner in each_bit(copies_reached(ledger, rule, number, actor)):
            fired |= (places(rules, table, rule, owner, actor) >> city & 1) << owner
        if fired:
            spend(ledger, rule, number, fired)
        return fired << (actor << _SEAT_BITS)

    @inline
    def queue(ledger: Ledger, number: int, pairs: int) -> None:
        if pairs:
            ledger.due_effects[ledger.due_count], ledger.due_pairs[ledger.due_count] = number, pairs
            ledger.due_count += 1

    @jit
    def note(rules: Any, table: Any, trigger: int, actor: int, city: int, tags: int) -> None:
        for number in each_bit(could_fire(rules.effects, table.ledger, trigger, actor, city)):
            if not rules.effects.rules[number].forbidden & tags:
                queue(table.ledger, number, fired_copies(rules, table, number, actor, city))

    @jit
    def note_everyone(rules: Any, table: Any, trigger: int) -> None:
        for number in each_bit(rules.effects.by_trigger[trigger]):
            rule, pairs = rules.effects.rules[number], 0
            for turn in range(table.player_count):
                actor = table.order.seat_at[turn]
                if table.ledger.live[actor] >> number & 1:
                    pairs |= fired_copies(rules, table, number, actor, table.players[actor].city)
                if pairs and rule.is_tables and rule.to > records.TO_ACTOR and rule.to != records.TO_RIVALS:
                    break
            queue(table.ledger, number, pairs)

    @jit
    def give_many(rules: Any, table: Any, number: int, pairs: int) -> None:
        rule = rules.effects.rules[number]
        by_score = recipients(table, rule, 0, 0) if rule.to >= records.TO_LEADER else NONE
        for pair in each_bit(pairs):
            actor, owner = pair >> _SEAT_BITS, pair & _SEAT_MASK
            for seat in each_bit(recipients(table, rule, owner, actor) if by_score == NONE else by_score):
                give(rules, table, number, seat, actor)

    @jit
    def give(rules: Any, table: Any, number: int, seat: int, actor: int) -> None:
        rule, ledger = rules.effects.rules[number], table.ledger
        amount = amount_for(rules, table, rule, seat)
        if rules.effects.withheld[seat] >> number & 1:
            return
        if rule.purse != NONE and (amount == 0 or ledger.paid[rule.purse, seat] == MOST_PAID[rule.purse]):
            return
        ledger.fired[number, seat] += 1
        if rule.span == NONE:
            perform(rules, table, rule, seat, actor, amount)
        else:
            ledger.in_force[seat] |= 1 << number

    @inline
    def settle(rules: Any, table: Any) -> None:
        ledger = table.ledger
        for position in range(ledger.due_count):
            number, pairs = ledger.due_effects[position], ledger.due_pairs[position]
            rule = rules.effects.rules[number]
            if rule.to == records.TO_OWNER and not pairs & pairs - 1:
                give(rules, table, number, lowest_bit(pairs) & _SEAT_MASK, lowest_bit(pairs) >> _SEAT_BITS)
            else:
                give_many(rules, table, number, pairs)
        ledger.due_count = 0

    return Machine(note, note_everyone, settle)
