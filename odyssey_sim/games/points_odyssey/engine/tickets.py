"""The ticket deck: offers to a player, and the public race goals."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.sitting import Sitting, ask_bot
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.games.points_odyssey.engine.consequences import lower_meter
from odyssey_sim.games.points_odyssey.engine.hooks import KEEP_TICKETS
from odyssey_sim.games.points_odyssey.engine.journey import (
    add_to_hand,
    follow,
    forget,
    progress_so_far,
    score_finished_tickets,
    score_race_goals,
)
from odyssey_sim.games.points_odyssey.engine.legality import Objection
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import NOT_STARTED, State
from odyssey_sim.games.points_odyssey.rules.limits import MAX_TICKETS


@inline
def take_top_ticket(state: State) -> int:
    ticket = state.deck[state.deck_top]
    state.deck_top = (state.deck_top + 1) % MAX_TICKETS
    state.table.tickets_in_deck -= 1
    return ticket


@inline
def put_under_deck(state: State, ticket: int) -> None:
    state.deck[(state.deck_top + state.table.tickets_in_deck) % MAX_TICKETS] = ticket
    state.table.tickets_in_deck += 1


@jit
def settle_offer(rules: Rules, state: State, sitting: Sitting) -> None:
    table, me = state.table, state.seats[state.table.active_seat]
    me.answer.kept, moves_queued = 0, me.answer.move_count
    ask_bot(sitting, table.active_seat, KEEP_TICKETS, rules, table, me)
    kept = me.answer.kept
    if me.answer.move_count != moves_queued:
        state.objection = Objection.MOVE_OUT_OF_TURN
        raise IllegalMove
    if kept >> me.offer.count or not me.offer.fewest <= bit_count(kept) <= me.offer.most:
        state.objection = Objection.WRONG_TICKETS_KEPT
        raise IllegalMove
    keep_offered(rules, state)


@inline
def keep_offered(rules: Rules, state: State) -> None:
    """The active player keeps the tickets in their answer, and the rest go under the deck."""
    player, me = state.table.players[state.table.active_seat], state.seats[state.table.active_seat]
    kept = me.answer.kept
    for position in each_bit(kept):
        ticket = me.offer.tickets[position]
        add_to_hand(rules, player, me.hand, ticket)
        state.usage.tickets_kept[ticket] += 1
    for position in each_bit(~kept & (1 << me.offer.count) - 1):
        put_under_deck(state, me.offer.tickets[position])
    score_finished_tickets(rules, player, me.hand)


@jit
def deal_race_goal(rules: Rules, state: State, slot: int) -> None:
    table = state.table
    goal = table.goals[slot] = take_top_ticket(state) if table.tickets_in_deck else NONE
    for seat in range(table.player_count):
        player = table.players[seat]
        if goal == NONE:
            player.goal_progress[slot] = NOT_STARTED
            forget(player.goal_wants, 1 << slot)
        else:
            player.goal_progress[slot] = progress_so_far(rules, player, goal)
            follow(rules, player.goal_wants, slot, goal, player.goal_progress[slot])
    if goal != NONE:
        state.usage.goals_dealt[goal] += 1


@inline
def claim_race_goals(rules: Rules, state: State) -> None:
    """Replacements come after all the claims, and wait for the next moment."""
    table = state.table
    for slot in each_bit(score_race_goals(rules, table, table.players[table.active_seat])):
        state.usage.goals_claimed[table.goals[slot]] += 1
        lower_meter(table)
        deal_race_goal(rules, state, slot)
