"""The two decks and what their cards do."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.engine.dice import roll
from odyssey_sim.games.frequent_flyer.engine.flights import advance, is_open, redirect
from odyssey_sim.games.frequent_flyer.engine.rules import Card, Deck, Rules
from odyssey_sim.games.frequent_flyer.engine.state import Pile, Player
from odyssey_sim.games.frequent_flyer.rules.terms import FIRST_CLASS, Effect, Source


@inline
def draw_card(deck: Deck, pile: Pile) -> int:
    """Taking any face-down card at random is the same as a shuffle, and costs nothing for cards not drawn."""
    if pile.cards_left == 0:
        pile.cards_left = deck.card_count
    drawn = roll(pile.dice, pile.cards_left)
    pile.cards_left -= 1
    kind = pile.cards[drawn]
    pile.cards[drawn], pile.cards[pile.cards_left] = pile.cards[pile.cards_left], kind
    return kind


@jit
def follow_card(rules: Rules, player: Player, card: Card) -> None:
    """ROLL_AGAIN is left to the caller, which holds the dice."""
    if card.effect == Effect.GAIN_MILES:
        player.miles += card.amount
    elif card.effect == Effect.LOSE_MILES:
        player.miles = max(player.miles - card.amount, 0)
    elif card.effect == Effect.MOVE_FORWARD:
        advance(rules, player, card.amount)
    elif card.effect == Effect.LOSE_TURN:
        player.turns_to_lose += card.amount
    elif card.effect == Effect.GO_TO_CITY:
        redirect(rules, player, card.city, Source.CARD)
    elif card.effect == Effect.UPGRADE:
        player.cabin = FIRST_CLASS
    elif card.effect == Effect.CITY_BONUS and not is_open(player, card.city):
        player.miles += card.amount
