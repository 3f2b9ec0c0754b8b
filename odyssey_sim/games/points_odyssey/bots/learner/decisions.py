"""The learner's hooks."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.choosing import choose
from odyssey_sim.games.points_odyssey.bots.learner.context import gauge_table
from odyssey_sim.games.points_odyssey.bots.learner.options import (
    AIRLINE_REACH,
    HOTEL_REACH,
    list_keeps,
    list_options,
    queue,
)
from odyssey_sim.games.points_odyssey.bots.learner.records import Decision, Knowledge, Thoughts
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.wallet import assign_cards, rate_programmes, wallet_changed
from odyssey_sim.games.points_odyssey.engine.moves import end_turn, pick
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.learning.mind import begin, conclude, mark, network_of, weigh


@jit
def take_turn(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    decision = thoughts.decision
    while is_undecided(rules, table, me, thoughts):
        queue(rules, table, me, decision, choose(rules, table, me, decision, knowledge))
    close_turn(rules, table, me, decision)


@inline
def is_undecided(rules: Rules, table: Table, me: Seat, thoughts: Thoughts) -> bool:
    """Whether it has yet to find its next move. If so, the options are listed."""
    decision = thoughts.decision
    if thoughts.round_seen != table.round_number:
        thoughts.round_seen = table.round_number
        decision.has_deferred = decision.has_travelled = decision.is_spent = False
    if me.answer.move_count or decision.is_spent:
        return False
    list_options(rules, table, me, decision)
    return True


@inline
def close_turn(rules: Rules, table: Table, me: Seat, decision: Decision) -> None:
    if decision.is_spent:
        if wallet_changed(table, me):
            rate_programmes(rules, table, me, AIRLINE_REACH, HOTEL_REACH)
            assign_cards(rules, table, me)
        end_turn(me)


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    list_keeps(me.offer, thoughts.decision)
    me.answer.kept = choose(rules, table, me, thoughts.decision, knowledge).programme


@jit
def pick_character(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    mind = thoughts.decision.mind
    begin(mind, knowledge.ensemble, me, 0, NONE)
    network = network_of(mind, knowledge.ensemble)
    gauge_table(table, me.number, mind)
    for character in range(rules.character_count):
        if table.available_characters >> character & 1:
            mark(mind, names.DRAFTED + character, 2.0)
            mind.move = character
            weigh(mind, network, me.dice, character, 0.0, 0.0)
    pick(me, conclude(mind, knowledge.ensemble, me))
