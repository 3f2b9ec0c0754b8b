"""One future for the planner. The engine plays it, from what the seat may see and dice of its own."""

from typing import Annotated

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, overwrite
from odyssey_sim.compiler.records import NONE, Record, Row
from odyssey_sim.effects.machine import close_round
from odyssey_sim.engine.dice import Dice, roll, roll_many, start_stream
from odyssey_sim.engine.sitting import MAX_WEIGHTS, Sitting
from odyssey_sim.games.points_odyssey.bots.learner import decisions
from odyssey_sim.games.points_odyssey.bots.learner.choosing import choose
from odyssey_sim.games.points_odyssey.bots.learner.context import unseen_tickets
from odyssey_sim.games.points_odyssey.bots.learner.options import (
    FINISH,
    KEEP,
    STAY_PUT,
    list_keeps,
    list_options,
    queue,
)
from odyssey_sim.games.points_odyssey.bots.learner.records import Decision, Knowledge, Option
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat, State
from odyssey_sim.games.points_odyssey.engine import play
from odyssey_sim.games.points_odyssey.engine.actions import offer_tickets, play_move
from odyssey_sim.games.points_odyssey.engine.consequences import refill_award_tickets
from odyssey_sim.games.points_odyssey.engine.effects import resolve
from odyssey_sim.games.points_odyssey.engine.modifiers import fix_modifiers
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.engine.tickets import deal_race_goal, keep_offered, take_top_ticket
from odyssey_sim.games.points_odyssey.rules.limits import MAX_TICKETS
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.learning import USUAL_NETWORKS
from odyssey_sim.learning.ensemble import Ensemble
from odyssey_sim.learning.forecast import VALUE
from odyssey_sim.learning.mind import begin

_FADE = 0.7  # each turn further on counts for this much of the one before, since it has more luck in it
_BREADTH = 4
_CLAIMS, _DRAWS, _FLIES = (3, 15, 100), 40, 70  # of one rival in a round, in hundredths


class Future(Record):
    unseen: Annotated[Row[int], MAX_TICKETS]
    unseen_count: int
    dice: Dice  # the rivals'
    standing: float  # the final one, as it was last expected
    decisions: Annotated[Row[Decision], USUAL_NETWORKS]  # each network keeps its own sums
    state: State
    sitting: Sitting  # the engine takes one, though it asks no bot here


@inline
def list_unseen(rules: Rules, table: Table, me: Seat, future: Future) -> None:
    future.unseen_count = 0
    for word in range((rules.ticket_count + 63) // 64):
        for ticket in each_bit(unseen_tickets(rules, table, me.hand, 64 * word)):
            future.unseen[future.unseen_count] = 64 * word + ticket
            future.unseen_count += 1


@jit
def set_out(rules: Rules, table: Table, me: Seat, future: Future, seed: int, depth: int) -> None:
    """The present position, with a deck and dice from this seed."""
    state, seat = future.state, future.state.seats[me.number]
    overwrite(state.table, table)
    overwrite(seat.hand, me.hand)
    overwrite(seat.offer, me.offer)
    overwrite(seat.memory, me.memory)
    start_stream(future.dice, seed, 0, 0, 0)
    start_stream(state.event_dice, seed, 0, 1, 0)
    start_stream(state.devaluation_dice, seed, 0, 2, 0)
    start_stream(state.approval_dice[me.number], seed, 0, 3, 0)
    start_stream(state.setup_dice, seed, 0, 4, 0)
    state.deck_top = state.events_left = seat.answer.move_count = 0
    for place in range(future.unseen_count):  # a shuffle, as the cards are laid
        other = roll(state.setup_dice, place + 1)
        state.deck[place], state.deck[other] = state.deck[other], future.unseen[place]
    chunks = min(table.round_number + depth, rules.rounds) * rules.income_chunks
    spend_total = rules.characters[table.players[me.number].character].spend_total
    roll_many(state.setup_dice, spend_total, state.spend_rolls[me.number].faces, chunks)


@inline
def stand_for(real: Decision, me: Seat, future: Future, ensemble: Ensemble, number: int) -> Decision:
    """A decision at the same point of the turn, for the network so many after its own."""
    imagined, seat = future.decisions[number], future.state.seats[me.number]
    if not imagined.mind.has_begun:
        for weight in range(MAX_WEIGHTS):
            seat.weights[weight] = me.weights[weight]
        seat.number = me.number
        begin(imagined.mind, ensemble, seat, 0, NONE)
        imagined.mind.breadth = _BREADTH
        imagined.mind.network_number = (real.mind.network_number + number) % ensemble.count
    imagined.has_deferred, imagined.has_travelled = real.has_deferred, real.has_travelled
    imagined.is_spent, imagined.round_surveyed, imagined.prospects.flights_seen = False, 0, 0
    return imagined


@jit
def play_on(
    rules: Rules, future: Future, decision: Decision, knowledge: Knowledge, first: Option, depth: int
) -> float:
    """How much better it turns out than `future.standing`, which the network expected of this option."""
    table = future.state.table
    seat, expected, surprise, weight = future.state.seats[table.active_seat], future.standing, 0.0, 1.0
    _make(rules, future, decision, knowledge, first)
    for turn in range(min(depth, rules.rounds - table.round_number + 1)):
        if turn:
            _next_turn(rules, future, decision)
        while table.round_number and not (decision.is_spent or table.team_lost):
            list_options(rules, table, seat, decision)
            if decision.options[0].action == FINISH and not knowledge.atlas.transfers_pay:
                decision.is_spent = True
                break
            option = _imagined_choice(rules, future, decision, knowledge)
            if turn and turn == depth - 1 and decision.options[0].action == STAY_PUT:
                break
            _make(rules, future, decision, knowledge, option)
        surprise, expected = surprise + weight * (future.standing - expected), future.standing
        weight *= _FADE if turn else 1.0
    return surprise


@jit
def _make(rules: Rules, future: Future, decision: Decision, knowledge: Knowledge, option: Option) -> None:
    state, table = future.state, future.state.table
    seat, action = state.seats[table.active_seat], option.action
    seat.answer.kept, seat.answer.move_count = option.programme, 0
    if action == Action.DRAW:
        offer_tickets(rules, state)
        list_keeps(seat.offer, decision)
        seat.answer.kept = _imagined_choice(rules, future, decision, knowledge).programme
    if action == Action.DRAW or action == KEEP:
        keep_offered(rules, state)
        resolve(rules, table)
        if rules.has_extras:
            fix_modifiers(rules, table)
        return
    queue(rules, table, seat, decision, option)
    _play_answer(rules, future, seat)


@jit
def _play_answer(rules: Rules, future: Future, seat: Seat) -> None:
    for position in range(seat.answer.move_count):
        play_move(rules, future.state, future.sitting, seat.answer.moves[position])
    seat.answer.move_count = 0


@inline
def _imagined_choice(rules: Rules, future: Future, decision: Decision, knowledge: Knowledge) -> Option:
    table = future.state.table
    option = choose(rules, table, future.state.seats[table.active_seat], decision, knowledge)
    if decision.mind.count:
        future.standing = float(decision.mind.weighed[decision.mind.choice].forecast[VALUE])
    return option


@inline
def _next_turn(rules: Rules, future: Future, decision: Decision) -> None:
    state, table = future.state, future.state.table
    seat = table.active_seat
    if table.round_number:
        decisions.close_turn(rules, table, state.seats[seat], decision)
        _play_answer(rules, future, state.seats[seat])
        play.end_turn(rules, state)
        close_round(rules.effects, table.ledger)
    for slot in range(rules.race_goals * (table.round_number == 0)):
        deal_race_goal(rules, state, slot)
    table.round_number, table.devalued_brand = table.round_number + 1, NONE
    refill_award_tickets(rules, table)
    for rival in range(table.player_count):
        if rival != seat:
            _stand_in(rules, future, rival)
    play.begin_turn(rules, state, seat)
    play.event_phase(rules, state)
    play.income_phase(rules, state)
    decision.has_deferred = decision.has_travelled = decision.is_spent = False


@inline
def _stand_in(rules: Rules, future: Future, rival: int) -> None:
    """For a rival's turn, which would cost as much as its own: they only take things, at the usual rates."""
    state, table, dice = future.state, future.state.table, future.dice
    for slot in range(rules.race_goals):
        if roll(dice, 100) < _CLAIMS[table.players[rival].goal_progress[slot]] and table.goals[slot] != NONE:
            deal_race_goal(rules, state, slot)
    if roll(dice, 100) < _DRAWS and table.tickets_in_deck:
        take_top_ticket(state)
    airline = rules.bank_count + roll(dice, rules.first_brand - rules.bank_count)
    if roll(dice, 100) < _FLIES and table.order.turn_of[rival] < table.order.turn_of[table.active_seat]:
        table.award_tickets[airline] = max(table.award_tickets[airline] - 1, 0)
