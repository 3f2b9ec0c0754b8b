"""Random streams (SplitMix64), keyed by seed, game, purpose and seat so that one never moves another."""

from typing import TypeVar

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import Record, Row
from odyssey_sim.compiler.vectors import Vector, positions, store

Bits = TypeVar("Bits", np.uint64, Vector)

# The runtime's purposes; a game numbers its own from FIRST_GAME_PURPOSE. Saved games depend on the numbers.
LINE_UPS, BOT_DEAL, BOT_DICE, FIRST_GAME_PURPOSE = 0, 1, 2, 4

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)
ROLLS_AT_ONCE = 4


class Dice(Record):
    position: np.uint64


@inline
def _scramble(bits: Bits) -> Bits:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    scrambled: Bits = bits ^ (bits >> np.uint64(31))
    return scrambled


@jit
def start_stream(dice: Dice, seed: int, game: int, purpose: int, seat: int) -> None:
    key = _scramble(np.uint64(seed) + _STEP)
    key = _scramble(key + np.uint64(game) * _STEP)
    dice.position = _scramble(key + np.uint64(purpose * 256 + seat + 1) * _STEP)


@inline
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1, for up to 2**32 sides."""
    dice.position += _STEP
    return int(np.int64(_face(dice.position, np.uint64(sides))))


@inline
def _face(position: Bits, sides: np.uint64) -> Bits:
    return (_scramble(position) >> np.uint64(32)) * sides >> np.uint64(32)


@inline
def roll_many(dice: Dice, sides: int, faces: Row[int], count: int) -> None:
    """What `count` calls of `roll` would give. The row needs room for a whole number of vectors."""
    places = dice.position + (positions(ROLLS_AT_ONCE, np.uint64) + 1) * _STEP
    for first in range(0, count, ROLLS_AT_ONCE):
        store(faces, first, _face(places, np.uint64(sides & 0xFFFFFFFF)))
        places += np.uint64(ROLLS_AT_ONCE) * _STEP
    dice.position += np.uint64(count) * _STEP


@jit
def shuffle(dice: Dice, cards: Row[int], count: int) -> None:
    """Shuffle the first `count` entries."""
    for place in range(count - 1):
        other = place + roll(dice, count - place)
        cards[place], cards[other] = cards[other], cards[place]
