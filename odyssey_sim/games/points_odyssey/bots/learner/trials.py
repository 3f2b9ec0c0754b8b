"""Weighing options, by playing each on a copy of the table and describing what it leaves."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, overwrite, overwrite_start, rarely, widened
from odyssey_sim.compiler.records import offset_of
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.chances import gauge_unseen, mark_hotels, mark_tickets
from odyssey_sim.games.points_odyssey.bots.learner.context import gauge_table, survey_cards, survey_turn
from odyssey_sim.games.points_odyssey.bots.learner.options import (
    KEEP,
    can_travel,
    is_build,
    is_trip,
    kind_of,
    queue,
)
from odyssey_sim.games.points_odyssey.bots.learner.progress import (
    gauge_effects,
    gauge_journey,
    gauge_meter,
    gauge_milestones,
    mark_paces,
    progress_toward,
    standing,
)
from odyssey_sim.games.points_odyssey.bots.learner.purse import gauge_points, gauge_wallet, note_bonuses
from odyssey_sim.games.points_odyssey.bots.learner.records import Atlas, Decision, Knowledge, Option
from odyssey_sim.games.points_odyssey.bots.learner.rivals import gauge_rivals, survey_hopes, survey_rivals
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.engine.consequences import (
    lower_meter,
    make_flight,
    make_stay,
    make_transfer,
    take_card,
    take_rest,
)
from odyssey_sim.games.points_odyssey.engine.effects import resolve
from odyssey_sim.games.points_odyssey.engine.journey import (
    add_to_hand,
    score_finished_tickets,
    score_race_goals,
)
from odyssey_sim.games.points_odyssey.engine.state import Hand, Move, Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.learning.mind import begin, mark, weigh
from odyssey_sim.learning.network import Network

_SETUP_PHASE, _SPARE_PHASE = 4, 5
_LONG_SHOT_DOUBT = 0.25  # of a usual ticket's stake. The best of many rough estimates is usually too high
_TABLE_START, _PLAYER_START = offset_of(Table, "claimed"), offset_of(Player, "cards")


@jit
def take_stock(rules: Rules, table: Table, me: Seat, decision: Decision, knowledge: Knowledge) -> None:
    """What stays the same over a decision. Only as much of the table is copied as its options can read."""
    atlas, player, trial = knowledge.atlas, table.players[me.number], me.scratch.table
    begin(decision.mind, knowledge.ensemble, me, table.round_number, player.character)
    is_new_turn = decision.round_surveyed != table.round_number + 1
    cards_mark = (
        player.flights
        + player.stays
        + (player.goals_claimed + (table.tickets_in_deck + (me.hand.count << 8) << 8) << 8)
    )
    if is_new_turn:
        survey_turn(rules, table, decision)
        survey_rivals(rules, atlas, table, decision)
    if is_new_turn or cards_mark != decision.cards_surveyed or atlas.reaches_rivals or atlas.minds_the_lead:
        survey_cards(rules, atlas, table, me.hand, decision)
        survey_hopes(rules, atlas, table, decision)
    decision.round_surveyed, decision.cards_surveyed = table.round_number + 1, cards_mark
    if not decision.knows_table:
        decision.knows_table = True
        gauge_table(table, me.number, decision.mind)
    decision.stale_milestones, decision.has_stale_journey = (1 << atlas.milestone_count) - 1, True
    note_bonuses(rules, player, decision.purse)
    decision.purse.is_stale = True
    if rarely(rules.has_extras):
        overwrite(trial, table)
    else:
        overwrite_start(trial, table, _TABLE_START)
        overwrite(trial.players[me.number], player)


@jit
def play_out(rules: Rules, table: Table, trial: Table, me: Seat, decision: Decision, option: Option) -> int:
    """On the trial and the decision's hand. Gives the set of race goals claimed."""
    player, queued, claimed = trial.players[me.number], me.answer.move_count, 0
    queue(rules, table, me, decision, option)
    for position in range(queued, me.answer.move_count):
        claimed |= _play(rules, trial, me.scratch.hand, me.answer.moves[position])
        resolve(rules, trial)
    me.answer.move_count = queued
    if option.action == KEEP:
        for place in each_bit(option.programme):
            add_to_hand(rules, player, me.scratch.hand, me.offer.tickets[place])
        score_finished_tickets(rules, player, me.scratch.hand)
        resolve(rules, trial)
    return claimed


@inline
def _play(rules: Rules, trial: Table, hand: Hand, move: Move) -> int:
    player, claimed = trial.players[trial.active_seat], 0
    if move.action == Action.TRANSFER:
        make_transfer(rules, trial, player, move, rules.has_extras)
    elif move.action == Action.FLY:
        make_flight(rules, trial, player, hand, move, rules.has_extras)
        claimed = score_race_goals(rules, trial, player)
        for _ in range(bit_count(claimed)):
            lower_meter(trial)
    elif move.action == Action.STAY:
        make_stay(rules, trial, player, move.programme, rules.has_extras)
    elif move.action == Action.REST:
        take_rest(rules, trial, player, move.bank)
    else:
        trial.turn.build_left = False
        if move.action == Action.APPLY:
            take_card(rules, trial, player, move.card, rules.has_extras)
    return claimed


@jit
def weigh_option(
    rules: Rules, table: Table, me: Seat, decision: Decision, atlas: Atlas, network: Network, number: int
) -> None:
    option, trial, hand, mind = decision.options[number], me.scratch.table, me.scratch.hand, decision.mind
    player = trial.players[me.number]
    has_deferred = decision.has_deferred
    has_travelled = decision.has_travelled
    overwrite(hand, me.hand)
    claimed = play_out(rules, table, trial, me, decision, option)
    travels = can_travel(trial, decision)
    if decision.purse.is_stale or option.action == Action.APPLY:
        gauge_wallet(rules, atlas, player, decision, travels)
        decision.purse.is_stale = option.action == Action.APPLY
    moved = atlas.moved_by[option.action] & ~table.players[me.number].achievements
    gauge_milestones(rules, atlas, player, mind, moved | decision.stale_milestones)
    is_journey = is_trip(option) or rules.has_extras != 0
    if is_journey or decision.has_stale_journey:
        gauge_journey(rules, player, decision)
    decision.stale_milestones, decision.has_stale_journey = moved, is_journey
    gauge_points(rules, atlas, trial, player, decision, travels)
    if rarely(rules.co_op):
        gauge_meter(rules, trial, mind)
    end_vp = gauge_effects(rules, atlas, trial, mind) if rarely(rules.has_extras) else 0.0
    phase = trial.turn.build_left + 2 * travels
    if not (phase or trial.turn.transfers_made or decision.is_spent):
        phase = _SPARE_PHASE if table.round_number else _SETUP_PHASE
    mark(mind, names.PHASE + phase, 1.0)
    mark(mind, names.CITY + player.city, 1.0)
    gauge_unseen(
        rules,
        atlas,
        decision,
        option,
        min(rules.ticket_draw, table.tickets_in_deck) * (option.action == Action.DRAW),
    )
    gauge_rivals(rules, atlas, table, trial, decision, option, claimed)
    mark_tickets(rules, atlas, trial, hand, decision, claimed, travels)
    if rarely(atlas.prize_count):
        mark_paces(rules, atlas, trial, mind, travels)
    mark_hotels(rules, atlas, trial, player, decision, travels)
    progress = progress_toward(rules, atlas, trial, mind.aim) if mind.aim.pull else 0.0
    mind.move, mind.opens = kind_of(option), is_build(option)
    mind.doubt = _LONG_SHOT_DOUBT / atlas.per_vp * option.is_long_shot
    option.key = weigh(
        mind, network, me.dice, number, standing(rules, atlas, trial, hand, decision, end_vp), progress
    )
    decision.has_deferred, decision.has_travelled, decision.is_spent = has_deferred, has_travelled, False
    _restore(rules, atlas, table, trial, option)


@inline
def _restore(rules: Rules, atlas: Atlas, table: Table, trial: Table, option: Option) -> None:
    """Copying the whole table again would take longer than all the rest."""
    player, before = trial.players[table.active_seat], table.players[table.active_seat]
    if rarely(atlas.reaches_rivals):
        for seat in range(table.player_count):
            overwrite_start(trial.players[seat], table.players[seat], _PLAYER_START)
    if rarely(rules.has_extras):
        overwrite(trial.ledger, table.ledger)
    overwrite(trial.turn, table.turn)
    trial.meter, trial.open_brands[before.city] = table.meter, table.open_brands[before.city]
    if option.action == Action.APPLY:
        overwrite(player, before)
        return
    overwrite_start(player, before, _PLAYER_START)
    if option.action == Action.FLY:
        trial.award_tickets[option.programme] += 1
        for city in (before.city, max(widened(option.via), 0), widened(option.to)):
            player.visited_before[city], player.flown[city] = before.visited_before[city], before.flown[city]
