"""A whole game: rounds, turns and their phases."""

from odyssey_sim.compiler.jit import inline, jit, optional
from odyssey_sim.compiler.native import overwrite, rarely
from odyssey_sim.compiler.records import NONE, Int32
from odyssey_sim.compiler.vectors import filled, store
from odyssey_sim.effects.machine import close_round, close_turn
from odyssey_sim.effects.vocabulary import GAME_END, ROUND_END, ROUND_START
from odyssey_sim.engine.sitting import Sitting, ask_bot, notify, rules_of
from odyssey_sim.engine.turn_order import arrange
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements
from odyssey_sim.games.points_odyssey.engine.actions import play_move
from odyssey_sim.games.points_odyssey.engine.consequences import open_turn, refill_award_tickets
from odyssey_sim.games.points_odyssey.engine.deeds import raise_meter
from odyssey_sim.games.points_odyssey.engine.effects import note, note_everyone, resolve
from odyssey_sim.games.points_odyssey.engine.events import draw_event, resolve_event
from odyssey_sim.games.points_odyssey.engine.hooks import TAKE_TURN
from odyssey_sim.games.points_odyssey.engine.income import collect_income
from odyssey_sim.games.points_odyssey.engine.legality import Objection
from odyssey_sim.games.points_odyssey.engine.modifiers import fix_modifiers
from odyssey_sim.games.points_odyssey.engine.outcome import report_outcome
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import leaders, score_game_end
from odyssey_sim.games.points_odyssey.engine.setup import set_up
from odyssey_sim.games.points_odyssey.engine.state import State
from odyssey_sim.games.points_odyssey.engine.tickets import claim_race_goals
from odyssey_sim.games.points_odyssey.rules.limits import MAX_MOVES, MAX_PROGRAMMES
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Moment
from odyssey_sim.games.points_odyssey.rules.vocabulary import INCOME, TURN_END


@jit
def play_game(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    set_up(rules, state, sitting)
    _announce(rules, state, sitting, Moment.SETUP)
    while table.round_number < rules.rounds and not table.team_lost:
        _play_round(rules, state, sitting)
    sitting.deciding_seat = NONE
    if not table.team_lost:
        if rarely(rules.has_extras):
            _timed_effects(rules, state, sitting, GAME_END)
        score_game_end(rules, state, sitting)
    report_outcome(rules, state, sitting)
    _announce(rules, state, sitting, Moment.GAME_END)


@inline
def _announce(rules: Rules, state: State, sitting: Sitting, moment: Moment) -> None:
    if rarely(sitting.observer):
        state.moment = moment
        notify(sitting, rules, state)


@inline
def _play_round(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    table.round_number += 1
    if rarely(rules.turn_order):
        for seat in range(table.player_count):
            table.order.scores[seat] = table.players[seat].vp
        arrange(table.order, rules.turn_order, table.round_number, table.player_count)
    if rarely(rules.has_extras):
        _timed_effects(rules, state, sitting, ROUND_START)
    for turn in range(table.player_count):
        seat = table.order.seat_at[turn]
        own = rules_of(seat, rules, sitting)
        begin_turn(rules, state, seat)
        event_phase(own, state)
        _announce(rules, state, sitting, Moment.EVENT)
        if rarely(table.team_lost):
            return
        income_phase(rules, state)
        _announce(rules, state, sitting, Moment.INCOME)
        _action_phase(own, state, sitting)
        end_turn(rules, state)
        _announce(rules, state, sitting, Moment.TURN_END)
    table.devalued_brand = NONE
    if rarely(rules.has_extras):
        _timed_effects(rules, state, sitting, ROUND_END)
    state.usage.empty_decks[table.round_number - 1] += table.tickets_in_deck == 0
    state.leaders[table.round_number - 1] = leaders(table)
    raise_meter(rules, table)


@optional
def _timed_effects(rules: Rules, state: State, sitting: Sitting, trigger: int) -> None:
    table = state.table
    if rules.effects.by_trigger[trigger]:
        note_everyone(rules, table, trigger)
    if trigger == ROUND_END:  # in between, so that what they put in force lasts through the next round
        close_round(rules.effects, table.ledger)
    if table.ledger.due_count:
        resolve(rules, table)
        state.timed_trigger = trigger
        _announce(rules, state, sitting, Moment.EFFECTS)


@inline
def begin_turn(rules: Rules, state: State, seat: int) -> None:
    table = state.table
    table.active_seat = seat
    if seat == table.order.seat_at[0] or not rules.award_tickets_shared:
        refill_award_tickets(rules, table)
    open_turn(table)
    state.usage.seat_turns[seat] += 1
    for airline in range(rules.bank_count, rules.first_brand):
        state.usage.sold_out_turns[seat, airline] += table.award_tickets[airline] == 0


@inline
def event_phase(rules: Rules, state: State) -> None:
    table = state.table
    resolve_event(rules, state, draw_event(rules, state))
    if rarely(table.round_number == 1):  # what a player starts with may earn one
        player = table.players[table.active_seat]
        check_achievements(rules, player, Counter.FUNDED_BANKS)
        check_achievements(rules, player, Counter.HUBS)
        check_achievements(rules, player, Counter.CARD_BANKS)
    if not table.team_lost:
        claim_race_goals(rules, state)
        resolve(rules, table)


@inline
def income_phase(rules: Rules, state: State) -> None:
    table = state.table
    collect_income(rules, table, table.players[table.active_seat], state.spend_rolls[table.active_seat])
    if rarely(rules.has_extras):
        note(rules, table, INCOME, 0)
        resolve(rules, table)
        fix_modifiers(rules, table)


@inline
def _action_phase(rules: Rules, state: State, sitting: Sitting) -> None:
    """Ask the bot again and again, until it names no move or says that it is done."""
    table = state.table
    me = state.seats[table.active_seat]
    answer = me.answer
    answer.ends_turn = False
    while not answer.ends_turn:
        answer.move_count = 0
        ask_bot(sitting, table.active_seat, TAKE_TURN, rules, table, me)
        if answer.move_count == 0:
            return
        if table.turn.moves_made + answer.move_count > MAX_MOVES:
            state.objection = Objection.TOO_MANY_MOVES
            raise IllegalMove
        for position in range(answer.move_count):
            if rarely(sitting.observer):
                overwrite(state.move, answer.moves[position])
            play_move(rules, state, sitting, answer.moves[position])
            _announce(rules, state, sitting, Moment.MOVE)


@inline
def end_turn(rules: Rules, state: State) -> None:
    table = state.table
    player = table.players[table.active_seat]
    player.spent_last_turn = rules.chunk_dollars > 0
    player.travelled_last_turn = table.turn.travelled
    if rarely(rules.bonuses_expire):
        player.flight_discount = player.stay_vp_bonus = 0
        store(player.transfer_bonus, 0, filled(0, MAX_PROGRAMMES, Int32))
    if rarely(rules.has_extras):
        note(rules, table, TURN_END, 0)
        close_turn(rules.effects, table.ledger, table.active_seat)
        resolve(rules, table)
    state.travel_turns[table.active_seat] += table.turn.travelled
    state.achievements[table.round_number - 1, table.active_seat] = player.achievements
    state.usage.character_turns[player.character] += 1
    state.usage.unused_travel[player.character] += table.turn.travel_left
