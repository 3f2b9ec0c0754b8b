"""The learner's hooks."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.choosing import choose
from odyssey_sim.games.points_odyssey.bots.learner.context import gauge_table
from odyssey_sim.games.points_odyssey.bots.learner.lookahead import best_further_on
from odyssey_sim.games.points_odyssey.bots.learner.options import (
    AIRLINE_REACH,
    HOTEL_REACH,
    STAY_PUT,
    list_keeps,
    list_options,
    queue,
)
from odyssey_sim.games.points_odyssey.bots.learner.records import Decision, Knowledge, Thoughts
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.wallet import assign_cards, rate_programmes, wallet_changed
from odyssey_sim.games.points_odyssey.engine.moves import end_turn, pick
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.learning.mind import LOOKAHEAD, begin, conclude, mark, network_of, weigh


@jit
def take_turn(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    decision = thoughts.decision
    if thoughts.round_seen != table.round_number:
        thoughts.round_seen = table.round_number
        decision.has_deferred = decision.has_travelled = decision.is_spent = False
    while not (me.answer.move_count or decision.is_spent):
        list_options(rules, table, me, decision)
        option = choose(rules, table, me, decision, knowledge)
        if rarely(me.weights[LOOKAHEAD] >= 2) and _can_look_ahead(rules, table, decision):
            option = best_further_on(
                rules, table, me, decision, thoughts.future, knowledge, int(me.weights[LOOKAHEAD])
            )
        queue(rules, table, me, decision, option)
    if decision.is_spent:
        if wallet_changed(table, me):
            rate_programmes(rules, table, me, AIRLINE_REACH, HOTEL_REACH)
            assign_cards(rules, table, me)
        end_turn(me)


@inline
def _can_look_ahead(rules: Rules, table: Table, decision: Decision) -> bool:
    return (
        decision.options[0].action == STAY_PUT
        and decision.option_count > 1
        and table.round_number < rules.rounds
    )


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    list_keeps(me.offer, thoughts.decision)
    me.answer.kept = choose(rules, table, me, thoughts.decision, knowledge).programme


@jit
def pick_character(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    mind = thoughts.decision.mind
    begin(mind, knowledge.ensemble, me, NONE)
    network = network_of(mind, knowledge.ensemble)
    gauge_table(table, me.number, mind)
    for character in range(rules.character_count):
        if table.available_characters >> character & 1:
            mark(mind, names.DRAFTED + character, 2.0)
            weigh(mind, network, me.dice, character, 0.0, 0.0)
    pick(me, conclude(mind, knowledge.ensemble))
