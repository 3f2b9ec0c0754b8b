"""The learner's hooks."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.contract.learning.mind import LOOKAHEAD, begin, conclude, mark, network_of, weigh
from odyssey_sim.games.points_odyssey.engine.moves import end_turn, pick
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Seat, Table
from odyssey_sim.games.points_odyssey.strategy.learning import names
from odyssey_sim.games.points_odyssey.strategy.learning.choosing import choose
from odyssey_sim.games.points_odyssey.strategy.learning.context import gauge_table
from odyssey_sim.games.points_odyssey.strategy.learning.lookahead import best_further_on
from odyssey_sim.games.points_odyssey.strategy.learning.options import (
    AIRLINE_REACH,
    HOTEL_REACH,
    STAY_PUT,
    list_keeps,
    list_options,
    queue,
)
from odyssey_sim.games.points_odyssey.strategy.learning.records import Bench, Knowledge, Thoughts
from odyssey_sim.games.points_odyssey.strategy.wallet import (
    assign_cards,
    rate_programmes,
    wallet_changed,
)


@jit
def take_turn(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    bench = thoughts.bench
    if thoughts.round_seen != table.round_number:
        thoughts.round_seen = table.round_number
        bench.has_deferred = bench.has_travelled = bench.is_spent = False
    while not (me.answer.move_count or bench.is_spent):
        list_options(rules, table, me, bench)
        option = choose(rules, table, me, bench, knowledge)
        if rarely(me.weights[LOOKAHEAD] >= 2) and _can_look_ahead(rules, table, bench):
            option = best_further_on(
                rules, table, me, bench, thoughts.future, knowledge, int(me.weights[LOOKAHEAD])
            )
        queue(rules, table, me, bench, option)
    if bench.is_spent:
        if wallet_changed(table, me):
            rate_programmes(rules, table, me, AIRLINE_REACH, HOTEL_REACH)
            assign_cards(rules, table, me)
        end_turn(me)


@inline
def _can_look_ahead(rules: Rules, table: Table, bench: Bench) -> bool:
    return (
        bench.options[0].action == STAY_PUT and bench.option_count > 1 and table.round_number < rules.rounds
    )


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    list_keeps(me.offer, thoughts.bench)
    me.answer.kept = choose(rules, table, me, thoughts.bench, knowledge).programme


@jit
def pick_character(rules: Rules, table: Table, me: Seat, thoughts: Thoughts, knowledge: Knowledge) -> None:
    mind = thoughts.bench.mind
    begin(mind, knowledge.council, me, NONE)
    network = network_of(mind, knowledge.council)
    gauge_table(table, me.number, mind)
    for character in range(rules.character_count):
        if table.available_characters >> character & 1:
            mark(mind, names.DRAFTED + character, 2.0)
            weigh(mind, network, me.dice, character, 0.0, 0.0)
    pick(me, conclude(mind, knowledge.council))
