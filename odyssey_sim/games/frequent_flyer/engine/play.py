"""A whole game: turns, and the steps of a turn."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import close_round, close_turn, count_firings
from odyssey_sim.effects.vocabulary import GAME_END, ROUND_END, ROUND_START, SETUP
from odyssey_sim.engine.dice import roll
from odyssey_sim.engine.sitting import Sitting, ask_bot, notify, rules_of
from odyssey_sim.engine.turn_order import arrange
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.games.frequent_flyer.engine.cards import draw_card, follow_card
from odyssey_sim.games.frequent_flyer.engine.effects import note, note_card, note_everyone, settle
from odyssey_sim.games.frequent_flyer.engine.flights import (
    advance,
    is_open,
    land,
    must_fly_home,
    redirect,
    spaces_left,
)
from odyssey_sim.games.frequent_flyer.engine.legality import (
    CONSIDER_UPGRADE,
    PICK_CITY,
    TAKE_TURN,
    Objection,
    answer_objection,
    can_buy,
)
from odyssey_sim.games.frequent_flyer.engine.moves import FREE_CHOICE
from odyssey_sim.games.frequent_flyer.engine.outcome import note_leaders, report_outcome
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.setup import set_up
from odyssey_sim.games.frequent_flyer.engine.state import Player, State
from odyssey_sim.games.frequent_flyer.rules.terms import (
    AUTOMATIC_FLIGHT,
    CHOOSE_CITY,
    FIRST_CLASS,
    UPGRADE,
    Effect,
    Moment,
    Source,
)
from odyssey_sim.games.frequent_flyer.rules.vocabulary import FLIGHT, LANDING, TURN_END, TURN_START


@jit
def play_game(rules: Rules, state: State, sitting: Sitting) -> None:
    table, has_effects = state.table, rules.effects.count > 0
    set_up(rules, state, sitting)
    _announce(rules, state, sitting, Moment.SETUP)
    _timed_effects(rules, state, sitting, SETUP, has_effects)
    while table.winner == NONE and table.round_number < rules.turn_limit:
        if rarely(has_effects):  # two copies, so that the usual one has no tests for them
            _play_round(rules, state, sitting, True)
        else:
            _play_round(rules, state, sitting, False)
    sitting.deciding_seat = NONE
    _timed_effects(rules, state, sitting, GAME_END, has_effects)
    count_firings(rules.effects, table.ledger, state.usage.effects_fired)
    report_outcome(state, sitting)
    _announce(rules, state, sitting, Moment.GAME_END)


@inline
def _play_round(rules: Rules, state: State, sitting: Sitting, has_effects: bool) -> None:
    table = state.table
    table.round_number += 1
    if rarely(rules.turn_order):
        for seat in range(table.player_count):
            table.order.scores[seat] = table.players[seat].score
        arrange(table.order, rules.turn_order, table.round_number, table.player_count)
    _timed_effects(rules, state, sitting, ROUND_START, has_effects)
    for turn in range(table.player_count):
        table.active_seat = table.order.seat_at[turn]
        player = table.players[table.active_seat]
        state.counts.turns += 1
        _announce(rules, state, sitting, Moment.TURN_START)
        _effects(rules, state, sitting, TURN_START, player.city, has_effects)
        _play_turn(rules_of(table.active_seat, rules, sitting), state, sitting, player, has_effects)
        _effects(rules, state, sitting, TURN_END, player.city, has_effects)
        _announce(rules, state, sitting, Moment.TURN_END)
        if table.winner != NONE:
            break
    else:
        _timed_effects(rules, state, sitting, ROUND_END, has_effects)
    note_leaders(state)


@inline
def _timed_effects(rules: Rules, state: State, sitting: Sitting, trigger: int, has_effects: bool) -> None:
    if has_effects:
        note_everyone(rules, state.table, trigger)
        if trigger == ROUND_END:
            close_round(rules.effects, state.table.ledger)
        state.is_between_turns = True
        _settle(rules, state, sitting)
        state.is_between_turns = False


@inline
def _effects(
    rules: Rules, state: State, sitting: Sitting, trigger: int, city: int, has_effects: bool
) -> None:
    if has_effects:
        note(rules, state.table, trigger, state.table.active_seat, city, 0)
        if trigger == TURN_END:
            close_turn(rules.effects, state.table.ledger, state.table.active_seat)
        _settle(rules, state, sitting)


@jit
def _settle(rules: Rules, state: State, sitting: Sitting) -> None:
    if state.table.ledger.due_count:
        settle(rules, state.table)
        _announce(rules, state, sitting, Moment.EFFECTS)


@inline
def _announce(rules: Rules, state: State, sitting: Sitting, moment: Moment) -> None:
    state.moment = moment
    notify(sitting, rules, state)


@inline
def _play_turn(rules: Rules, state: State, sitting: Sitting, player: Player, has_effects: bool) -> None:
    if player.turns_to_lose:
        player.turns_to_lose -= 1
        state.counts.turns_lost += 1
        _announce(rules, state, sitting, Moment.TURN_LOST)
        return
    state.destination_roll = NONE
    action, city = _decide(rules, state, sitting, TAKE_TURN)
    if action == AUTOMATIC_FLIGHT:
        redirect(rules, player, city, Source.AUTOMATIC_FLIGHT)
        _announce(rules, state, sitting, Moment.DEPARTURE)
        _effects(rules, state, sitting, FLIGHT, city, has_effects)
    else:
        if player.destination == NONE:
            if action == CHOOSE_CITY:
                player.destination, player.source = city, Source.PAID_CHOICE
            elif must_fly_home(rules, player):
                player.destination, player.source = player.home, Source.HOME
            else:
                _roll_destination(rules, state, sitting, player)
            _announce(rules, state, sitting, Moment.DEPARTURE)
            _effects(rules, state, sitting, FLIGHT, player.destination, has_effects)
        while _roll_to_move(rules, state, sitting, player, has_effects):
            pass
    if spaces_left(rules, player) == 0:
        if has_effects:
            note(rules, state.table, LANDING, state.table.active_seat, player.destination, 0)
        land(rules, player)
        state.counts.flights += 1
        if player.cities_needed == 0 and player.city == player.home:
            state.table.winner = state.table.active_seat
        _announce(rules, state, sitting, Moment.ARRIVAL)
        if has_effects:
            _settle(rules, state, sitting)


@inline
def _roll_destination(rules: Rules, state: State, sitting: Sitting, player: Player) -> None:
    dice = state.destination_dice[state.table.active_seat]
    city = roll(dice, rules.city_count)
    while city == player.city and is_open(player, city):  # it needs another visit, but not from here
        city = roll(dice, rules.city_count)
    state.destination_roll = city
    if is_open(player, city):
        player.destination, player.source = city, Source.ROLLED
    else:
        _, city = _decide(rules, state, sitting, PICK_CITY)
        player.destination, player.source = city, Source.FREE_CHOICE


@inline
def _roll_to_move(rules: Rules, state: State, sitting: Sitting, player: Player, has_effects: bool) -> bool:
    """One movement roll, with the upgrade before it and the card after it. True to roll again."""
    if can_buy(rules, player, UPGRADE) and _decide(rules, state, sitting, CONSIDER_UPGRADE)[0] == UPGRADE:
        player.cabin = FIRST_CLASS
        _announce(rules, state, sitting, Moment.UPGRADE)
    state.pips = 1 + roll(state.movement_dice[state.table.active_seat], rules.die_sides)
    advance(rules, player, state.pips * rules.speed[player.cabin])
    _announce(rules, state, sitting, Moment.MOVE)
    deck = rules.decks[player.cabin]
    if not (rules.flights[player.city, player.destination].icons[player.position] and deck.card_count):
        return False
    state.card_cabin, state.card_kind = player.cabin, draw_card(deck, state.piles[player.cabin])
    state.counts.cards += 1
    state.usage.cards_drawn[state.card_cabin, state.card_kind] += 1
    card = deck.kinds[state.card_kind]
    if has_effects:
        note_card(rules, state.table, state.card_cabin, state.card_kind)
    follow_card(rules, player, card)
    _announce(rules, state, sitting, Moment.CARD)
    if has_effects:
        _settle(rules, state, sitting)
    return card.effect == Effect.ROLL_AGAIN


@inline
def _decide(rules: Rules, state: State, sitting: Sitting, hook: int) -> tuple[int, int]:
    """Ask the active seat's bot, check its answer and take the price. The action is NONE for no move."""
    table = state.table
    player, me = table.players[table.active_seat], state.seats[table.active_seat]
    answer = me.answer
    answer.move_count = 0
    ask_bot(sitting, table.active_seat, hook, rules, table, me)
    if answer.move_count == 0 and hook != PICK_CITY:
        return NONE, NONE
    state.objection = answer_objection(rules, player, hook, answer)
    if state.objection != Objection.LEGAL:
        raise IllegalMove
    if answer.action != FREE_CHOICE:
        player.miles -= rules.prices[answer.action]
        state.counts.redemptions[answer.action] += 1
        state.usage.redemptions[player.home, answer.action] += 1
    return answer.action, answer.city
