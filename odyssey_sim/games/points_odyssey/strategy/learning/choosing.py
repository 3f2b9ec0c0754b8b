"""One decision: weighing the options that are listed, and those that the first one's slopes suggest."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.contract.learning.mind import conclude, network_of
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Seat, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action, Counter
from odyssey_sim.games.points_odyssey.strategy.learning import names
from odyssey_sim.games.points_odyssey.strategy.learning.options import FINISH, STAY_PUT
from odyssey_sim.games.points_odyssey.strategy.learning.records import Atlas, Bench, Knowledge, Option
from odyssey_sim.games.points_odyssey.strategy.learning.shortlist import (
    shortlist_flights,
    shortlist_transfers,
)
from odyssey_sim.games.points_odyssey.strategy.learning.trials import take_stock, weigh_option

_TRANSFERS_HEAD = names.COUNT_HEAD + Counter.TRANSFERS.value


@inline
def _may_transfer(table: Table, bench: Bench, atlas: Atlas) -> bool:
    """With the free transfer; or in place of the Build, where that could pay."""
    if bench.options[0].action == Action.REST:
        return atlas.transfers_pay != 0 or bench.mind.aim.head == _TRANSFERS_HEAD
    return bench.options[0].action == FINISH and not table.turn.transfers_made


@jit
def choose(rules: Rules, table: Table, me: Seat, bench: Bench, knowledge: Knowledge) -> Option:
    atlas, is_travelling = knowledge.atlas, bench.options[0].action == STAY_PUT
    may_transfer = _may_transfer(table, bench, atlas)
    if bench.option_count == 1 and not (is_travelling or may_transfer):
        return bench.options[0]
    take_stock(rules, table, me, bench, knowledge)
    network, number = network_of(bench.mind, knowledge.council), 0
    while number < bench.option_count:
        weigh_option(rules, table, me, bench, atlas, network, number)
        if number == 0 and is_travelling:
            shortlist_flights(rules, table, me, bench, atlas, network)
        elif number == 0 and may_transfer:
            shortlist_transfers(rules, table, bench, network)
        number += 1
    return bench.options[conclude(bench.mind, knowledge.council)]
