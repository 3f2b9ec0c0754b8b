"""Playing the best few trips on, to the best trip of the next turn.

That future has an average income and no event, and nobody else moves in it. Its errors are not the network's,
so the mean of the two is better than either.
"""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, overwrite
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.learner.choosing import choose
from odyssey_sim.games.points_odyssey.bots.learner.options import list_options
from odyssey_sim.games.points_odyssey.bots.learner.records import Decision, Future, Knowledge, Option
from odyssey_sim.games.points_odyssey.bots.learner.trials import play_out
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.engine.consequences import open_turn, refill_award_tickets
from odyssey_sim.games.points_odyssey.engine.income import collect_income
from odyssey_sim.games.points_odyssey.engine.journey import forget
from odyssey_sim.games.points_odyssey.engine.modifiers import fix_modifiers
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.terms import Action


@jit
def best_further_on(
    rules: Rules, table: Table, me: Seat, decision: Decision, future: Future, knowledge: Knowledge, most: int
) -> Option:
    """Of the `most` best trips, which have just been weighed."""
    count = min(most, decision.option_count, len(future.finalists))
    has_deferred = decision.has_deferred
    best = 0
    for place in range(count):
        strongest = _strongest(decision, NONE)
        overwrite(future.finalists[place], strongest)
        strongest.key = -1e300
    overwrite(future.hand, me.hand)
    for place in range(count):
        finalist = future.finalists[place]
        finalist.key += _next_turns_best(rules, table, me, decision, future, knowledge, finalist)
        best = place if finalist.key > future.finalists[best].key else best
        overwrite(me.hand, future.hand)
        decision.has_deferred, decision.has_travelled = has_deferred, False
    _forget_surveys(decision)
    return future.finalists[best]


@inline
def _strongest(decision: Decision, barred: int) -> Option:
    """Of the options whose action is not barred. The first never is."""
    best = 0
    for number in range(decision.option_count):
        if (
            decision.options[number].action != barred
            and decision.options[number].key > decision.options[best].key
        ):
            best = number
    return decision.options[best]


@inline
def _forget_surveys(decision: Decision) -> None:
    decision.round_surveyed = decision.prospects.flights_seen = 0


@jit
def _play(rules: Rules, table: Table, me: Seat, decision: Decision, option: Option) -> None:
    overwrite(me.scratch.hand, me.hand)
    claimed = play_out(rules, table, table, me, decision, option)
    overwrite(me.hand, me.scratch.hand)
    forget(table.players[me.number].goal_wants, claimed)
    for slot in each_bit(claimed):
        table.goals[slot] = NONE
    _forget_surveys(decision)


@inline
def _next_turns_best(
    rules: Rules,
    table: Table,
    me: Seat,
    decision: Decision,
    future: Future,
    knowledge: Knowledge,
    trip: Option,
) -> float:
    later, gain = future.table, 0.0
    overwrite(later, table)
    _play(rules, later, me, decision, trip)
    if later.turn.build_left:
        list_options(rules, later, me, decision)
        gain = choose(rules, later, me, decision, knowledge).key
        build = _strongest(
            decision, Action.DRAW.value
        )  # what a draw brings is unknown, so only its worth counts
        gain -= build.key
        _play(rules, later, me, decision, build)
    player = later.players[me.number]
    later.round_number += 1
    later.devalued_brand, player.travelled_last_turn = NONE, later.turn.travelled
    refill_award_tickets(rules, later)
    open_turn(later)
    weights, first = rules.characters[player.character].spend_total, table.round_number * rules.income_chunks
    for chunk in range(rules.income_chunks):
        future.rolls.faces[first + chunk] = (2 * chunk + 1) * weights // (2 * rules.income_chunks)
    collect_income(rules, later, player, future.rolls)
    if rules.has_extras:
        fix_modifiers(rules, later)
    decision.has_deferred, decision.has_travelled = True, False
    list_options(rules, later, me, decision)
    return gain + choose(rules, later, me, decision, knowledge).key
