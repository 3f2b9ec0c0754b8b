"""Which characters and bots sit where in game i of a seed."""

from collections.abc import Mapping, Sequence
from math import gcd, perm
from typing import Annotated

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import lowest_bit
from odyssey_sim.compiler.records import NONE, Record, Row, new
from odyssey_sim.engine.dice import BOT_DEAL, LINE_UPS, Dice, roll, shuffle, start_stream
from odyssey_sim.engine.sitting import MAX_BOTS, MAX_CAST, MAX_PLAYERS, Sitting

_GOLDEN_SECTION = 0.6180339887


class Dealer(Record):
    cast_size: int
    cast: Annotated[Row[int], MAX_CAST]
    is_fixed: bool  # the cast sits in order
    arrangements: int  # of the other seats, once the first is filled
    stride: int  # coprime to `arrangements`: it visits them all, and spreads a short run over them
    mix_size: int
    mix: Annotated[Row[int], MAX_BOTS]  # the bots that are dealt, repeats included
    pinned: Annotated[Row[int], MAX_CAST]  # by character: its bot, or NONE
    seat_pins: Annotated[Row[int], MAX_PLAYERS]  # likewise by seat
    dice: Dice
    spare: Annotated[Row[int], MAX_BOTS]
    dealt: Annotated[Row[int], MAX_BOTS]


def new_dealer(
    cast: Sequence[int],
    players: int,
    mix: Sequence[int],
    pins: Mapping[int, int],
    seat_pins: Mapping[int, int],
    *,
    is_fixed: bool = False,
) -> Dealer:
    dealer = new(Dealer)
    dealer.cast_size, dealer.mix_size, dealer.is_fixed = len(cast), len(mix), is_fixed
    for position, character in enumerate(cast):
        dealer.cast[position] = character
    for position, bot in enumerate(mix):
        dealer.mix[position] = bot
    for character in range(MAX_CAST):
        dealer.pinned[character] = pins.get(character, NONE)
    for seat in range(players):
        dealer.seat_pins[seat] = seat_pins.get(seat, NONE)
    dealer.arrangements = arrangements = perm(len(cast) - 1, players - 1)
    stride = max(1, round(arrangements * _GOLDEN_SECTION))
    while gcd(stride, arrangements) != 1:
        stride += 1
    dealer.stride = stride
    return dealer


@jit
def deal_characters(dealer: Dealer, sitting: Sitting) -> None:
    """Cycle through every ordered line-up. Each run of `cast_size` games puts everyone in every seat once."""
    cycle, shift = divmod(sitting.index, dealer.cast_size)
    start_stream(dealer.dice, sitting.seed, 0, LINE_UPS, 0)
    start = roll(dealer.dice, dealer.arrangements)
    arrangement = (start + cycle % dealer.arrangements * dealer.stride) % dealer.arrangements
    if dealer.is_fixed:
        arrangement = shift = 0
    sitting.places[0].character = dealer.cast[shift]
    free_offsets = (1 << dealer.cast_size) - 2
    for seat in range(1, sitting.player_count):
        arrangement, skipped = divmod(arrangement, dealer.cast_size - seat)
        candidates = free_offsets
        for _ in range(skipped):
            candidates &= candidates - 1
        offset = lowest_bit(candidates)
        free_offsets ^= 1 << offset
        sitting.places[seat].character = dealer.cast[(shift + offset) % dealer.cast_size]


@jit
def deal_bots(dealer: Dealer, sitting: Sitting) -> None:
    """Fill the unpinned seats with whole copies of the mix, then a random part of it, in a random order."""
    start_stream(dealer.dice, sitting.seed, sitting.index, BOT_DEAL, 0)
    for position in range(dealer.mix_size):
        dealer.spare[position] = dealer.mix[position]
    shuffle(dealer.dice, dealer.spare, dealer.mix_size)
    open_seats = 0
    for seat in range(sitting.player_count):
        if dealer.pinned[sitting.places[seat].character] == NONE and dealer.seat_pins[seat] == NONE:
            dealer.dealt[open_seats] = dealer.spare[open_seats % dealer.mix_size]
            open_seats += 1
    shuffle(dealer.dice, dealer.dealt, open_seats)
    for seat in range(sitting.player_count):
        place = sitting.places[seat]
        place.bot = dealer.pinned[place.character]
        if place.bot == NONE:
            place.bot = dealer.seat_pins[seat]
        if place.bot == NONE:
            open_seats -= 1
            place.bot = dealer.dealt[open_seats]
