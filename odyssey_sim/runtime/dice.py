"""Random streams (SplitMix64), keyed by seed, game, purpose and seat so that one never moves another."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import Record, Row

# The runtime's purposes; a game numbers its own from FIRST_GAME_PURPOSE.
LINE_UPS, BOT_DEAL, BOT_DICE, ANALYSIS, FIRST_GAME_PURPOSE = range(5)

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


class Dice(Record):
    position: np.uint64


@inline
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@jit
def start_stream(dice: Dice, seed: int, game: int, purpose: int, seat: int) -> None:
    key = _scramble(np.uint64(seed) + _STEP)
    key = _scramble(key + np.uint64(game) * _STEP)
    dice.position = _scramble(key + np.uint64(purpose * 256 + seat + 1) * _STEP)


@inline
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1, for up to 2**32 sides."""
    dice.position += _STEP
    high_bits = _scramble(dice.position) >> np.uint64(32)
    return int(np.int64((high_bits * np.uint64(sides)) >> np.uint64(32)))


@jit
def shuffle(dice: Dice, cards: Row[int], count: int) -> None:
    """Shuffle the first `count` entries."""
    for place in range(count - 1):
        other = place + roll(dice, count - place)
        cards[place], cards[other] = cards[other], cards[place]
