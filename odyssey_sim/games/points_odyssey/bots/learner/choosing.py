"""One decision: weighing the options that are listed, and those that the first one's slopes suggest."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.options import FINISH, STAY_PUT
from odyssey_sim.games.points_odyssey.bots.learner.records import Atlas, Decision, Knowledge, Option
from odyssey_sim.games.points_odyssey.bots.learner.shortlist import (
    shortlist_cards,
    shortlist_flights,
    shortlist_transfers,
)
from odyssey_sim.games.points_odyssey.bots.learner.trials import take_stock, weigh_option
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.terms import Action, Counter
from odyssey_sim.learning.mind import conclude, network_of

_TRANSFERS_HEAD = names.COUNT_HEAD + Counter.TRANSFERS.value


@inline
def _may_transfer(table: Table, decision: Decision, atlas: Atlas) -> bool:
    """With the free transfer; or in place of the Build, where that could pay."""
    if decision.options[0].action == Action.REST:
        return atlas.transfers_pay != 0 or decision.mind.aim.head == _TRANSFERS_HEAD
    return decision.options[0].action == FINISH and not table.turn.transfers_made


@jit
def choose(rules: Rules, table: Table, me: Seat, decision: Decision, knowledge: Knowledge) -> Option:
    atlas, is_travelling = knowledge.atlas, decision.options[0].action == STAY_PUT
    may_transfer = _may_transfer(table, decision, atlas)
    if decision.option_count == 1 and not (is_travelling or may_transfer):
        decision.mind.count = 0
        return decision.options[0]
    take_stock(rules, table, me, decision, knowledge)
    network, number = network_of(decision.mind, knowledge.ensemble), 0
    while number < decision.option_count:
        weigh_option(rules, table, me, decision, atlas, network, number)
        if number == 0 and is_travelling:
            shortlist_flights(rules, table, me, decision, atlas, network)
        elif number == 0 and may_transfer:
            shortlist_transfers(rules, table, decision, network)
        number += 1
        if decision.long_shots and number == decision.option_count:
            shortlist_cards(rules, decision, atlas)
    return decision.options[conclude(decision.mind, knowledge.ensemble, me)]


@jit
def weigh_alone(rules: Rules, table: Table, me: Seat, decision: Decision, knowledge: Knowledge) -> None:
    """The first option, which need not have been listed here."""
    take_stock(rules, table, me, decision, knowledge)
    weigh_option(
        rules, table, me, decision, knowledge.atlas, network_of(decision.mind, knowledge.ensemble), 0
    )
