"""From an empty table to the start of round 1."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import clear
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import acquire
from odyssey_sim.effects.vocabulary import SEATS
from odyssey_sim.engine.dice import FIRST_GAME_PURPOSE
from odyssey_sim.engine.sitting import Sitting, brief_bot, start_game_stream
from odyssey_sim.engine.turn_order import in_seat_order
from odyssey_sim.games.frequent_flyer.engine.flights import add_mark
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import State
from odyssey_sim.games.frequent_flyer.rules.terms import Source
from odyssey_sim.games.frequent_flyer.rules.vocabulary import HOMES

DESTINATIONS, MOVEMENT, CARDS = range(FIRST_GAME_PURPOSE, FIRST_GAME_PURPOSE + 3)


@jit
def set_up(rules: Rules, state: State, sitting: Sitting) -> None:
    clear(state.table)
    clear(state.counts)
    state.table.player_count, state.table.winner = sitting.player_count, NONE
    in_seat_order(state.table.order)
    for cabin in range(len(state.piles)):
        deck, pile = rules.decks[cabin], state.piles[cabin]
        pile.cards_left = deck.card_count
        for position in range(deck.card_count):
            pile.cards[position] = deck.cards[position]
        start_game_stream(pile.dice, sitting, CARDS, cabin)
    for seat in range(sitting.player_count):
        _seat_player(rules, state, sitting, seat)


@inline
def _seat_player(rules: Rules, state: State, sitting: Sitting, seat: int) -> None:
    player, me = state.table.players[seat], state.seats[seat]
    player.home = player.city = sitting.places[seat].character
    player.destination, player.source = NONE, Source.HOME
    player.miles = rules.start_miles[player.home] + rules.seat_miles[seat]
    book = rules.effects
    acquire(
        book,
        state.table.ledger,
        book.everyones | book.owned[SEATS, seat] | book.owned[HOMES, player.home],
        seat,
    )
    player.open_cities, player.cities_needed = (1 << rules.city_count) - 1, rules.cities_to_visit
    for _ in range(rules.visits_per_city):
        add_mark(rules, player, player.home)
    clear(me)
    me.number = seat
    brief_bot(sitting, seat, me)
    start_game_stream(state.destination_dice[seat], sitting, DESTINATIONS, seat)
    start_game_stream(state.movement_dice[seat], sitting, MOVEMENT, seat)
