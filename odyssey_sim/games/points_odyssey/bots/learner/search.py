"""The planner: the learner, which plays its closest options on before it chooses.

The options share each future's dice, so luck mostly cancels. The networks take turns at the futures, so their
errors partly cancel too.
"""

from typing import Annotated

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import overwrite
from odyssey_sim.compiler.records import Record, Row
from odyssey_sim.engine.dice import roll
from odyssey_sim.games.points_odyssey.bots.learner import decisions
from odyssey_sim.games.points_odyssey.bots.learner.choosing import choose, weigh_alone
from odyssey_sim.games.points_odyssey.bots.learner.futures import (
    Future,
    list_unseen,
    play_on,
    set_out,
    stand_for,
)
from odyssey_sim.games.points_odyssey.bots.learner.options import (
    FINISH,
    list_keeps,
    queue,
)
from odyssey_sim.games.points_odyssey.bots.learner.records import Knowledge, Option, Thoughts
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.learning import USUAL_NETWORKS, weights
from odyssey_sim.learning.forecast import VALUE
from odyssey_sim.learning.mind import leverage
from odyssey_sim.learning.weights import LOOKAHEAD

WEIGHTS = weights.WEIGHTS.extended(lookahead=3)
BUDGET = WEIGHTS.add(
    "budget", 64, 1, 1024, "its effort: 10 buys a future for each close option", tunable=False
)
DEPTH = WEIGHTS.add("depth", 2, 1, 8, "turns in each future, this one included", tunable=False)
WEIGHTS.retired = """
    thrift patience ticket_hope ticket_start goals goal_start rivalry unseen_start novelty leg stays progress
    sold_out windfall caution draw_bonus keep_bonus airline_reach hotel_reach card_trust slot deck_pace
    blocking second_ticket card_delay
""".split()  # noqa: SIM905

_FUTURE = 10  # of the budget. With less than one future's worth, fewer options count as close
_CLOSE, _ERROR = 0.15, 0.13  # in usual tickets: the widest gap that is searched, and a network's error in one


class Finalist(Record):
    option: Option
    worth: float  # the mean over the networks
    expected: Annotated[Row[float], USUAL_NETWORKS]  # the final standing, by network
    lead: float  # the sum of its surprises, less the first finalist's
    squares: float


class Plans(Record):
    thoughts: Thoughts
    finalists: Annotated[Row[Finalist], 16]
    future: Future


@jit
def take_turn(rules: Rules, table: Table, me: Seat, plans: Plans, knowledge: Knowledge) -> None:
    decision = plans.thoughts.decision
    while decisions.is_undecided(rules, table, me, plans.thoughts):
        queue(rules, table, me, decision, _search(rules, table, me, plans, knowledge))
    decisions.close_turn(rules, table, me, decision)


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat, plans: Plans, knowledge: Knowledge) -> None:
    list_keeps(me.offer, plans.thoughts.decision)
    me.answer.kept = _search(rules, table, me, plans, knowledge).programme


@jit
def pick_character(rules: Rules, table: Table, me: Seat, plans: Plans, knowledge: Knowledge) -> None:
    decisions.pick_character(rules, table, me, plans.thoughts, knowledge)


@jit
def _search(rules: Rules, table: Table, me: Seat, plans: Plans, knowledge: Knowledge) -> Option:
    decision, finalists, future = plans.thoughts.decision, plans.finalists, plans.future
    favourite = choose(rules, table, me, decision, knowledge)
    count = _shortlist(me, plans, knowledge)
    if count < 2:
        return favourite
    futures, depth = max(int(me.weights[BUDGET]) // _FUTURE, 1), int(me.weights[DEPTH])
    networks = min(knowledge.ensemble.count, USUAL_NETWORKS, futures)
    list_unseen(rules, table, me, future)
    for turn in range(futures):
        seed, number, first_surprise = roll(me.dice, 2**32), turn % networks, 0.0
        for place in range(count):
            finalist = finalists[place]
            set_out(rules, table, me, future, seed, depth)
            imagined = stand_for(decision, me, future, knowledge.ensemble, number)
            if turn < networks:
                overwrite(imagined.options[0], finalist.option)
                weigh_alone(rules, future.state.table, future.state.seats[me.number], imagined, knowledge)
                finalist.worth += imagined.options[0].key / networks
                finalist.expected[number] = float(imagined.mind.weighed[0].forecast[VALUE])
            future.standing = finalist.expected[number]
            surprise = play_on(rules, future, imagined, knowledge, finalist.option, depth)
            first_surprise = first_surprise if place else surprise
            lead = surprise - first_surprise
            finalist.lead, finalist.squares = finalist.lead + lead, finalist.squares + lead * lead
    best, error = 0, _ERROR / knowledge.atlas.per_vp
    for place in range(count):
        finalists[place].worth += leverage(decision.mind) * _believed_lead(finalists[place], futures, error)
        best = place if finalists[place].worth > finalists[best].worth else best
    return finalists[best].option


@inline
def _believed_lead(finalist: Finalist, futures: int, error: float) -> float:
    """Its mean lead, shrunk by as much as luck could have made it. A few futures show too little of that."""
    mean, prior = finalist.lead / futures, error * error
    variance = (finalist.squares - finalist.lead * mean + 4 * prior) / max(futures - 1, 1)
    return mean * prior / (prior + variance / futures)


@inline
def _shortlist(me: Seat, plans: Plans, knowledge: Knowledge) -> int:
    """The best few options, if they are close. Gives their number."""
    decision, count = plans.thoughts.decision, 0
    most = min(int(me.weights[LOOKAHEAD]), decision.option_count)
    if most < 2 or decision.options[0].action == FINISH:  # a spare transfer gains too little
        return 0
    effort = min(me.weights[BUDGET] / _FUTURE, 1.0)
    margin = _CLOSE * effort / knowledge.atlas.per_vp * leverage(decision.mind)
    while count < most:
        best = 0
        for number in range(decision.option_count):
            best = number if decision.options[number].key > decision.options[best].key else best
        if count and decision.options[best].key < plans.finalists[0].option.key - margin:
            break
        finalist = plans.finalists[count]
        overwrite(finalist.option, decision.options[best])
        finalist.worth = finalist.lead = finalist.squares = 0.0
        decision.options[best].key, count = -1e300, count + 1
    return count
