"""What the learner is taught in a one-file game, and for how long. The figures are from docs/examples/."""

from collections.abc import Mapping

import numpy as np

from odyssey_sim.learning.ability import Quest, Syllabus
from odyssey_sim.learning.buffer import MAX_BUFFER_GAMES
from odyssey_sim.learning.forecast import shared_heads
from odyssey_sim.tabletop.features import Features

_HEADS = shared_heads()
_OPTION_HEAD = _HEADS.add("option")
_AMBITION = 5.0  # times the range of scores
_NOISE = 0.025  # of that range
_USUAL_WORK = 12_000_000  # in features felt, roughly
_BUFFER_DECISIONS = 2000
_LEAST_BUFFER_GAMES = 4


def ambition(features: Features, *, can_win: bool) -> float:
    return _AMBITION * features.span * can_win


def syllabus(
    features: Features, options: Mapping[int, str], decisions: float, sides: int, *, can_win: bool
) -> Syllabus:
    """`decisions` is the mean in a game of random play."""
    noise, work = (
        _NOISE * features.span,
        (decisions + 2) * (8 + len(features.numbers) / 100 + len(options) / 10),
    )
    return Syllabus(
        features.numbers,
        _HEADS.names({}),
        [
            Quest(
                f"chooses {label}",
                _OPTION_HEAD,
                3,
                4 * noise / np.sqrt(len(options)),
                10 * noise,
                number,
                False,
            )
            for number, label in options.items()
        ],
        usual_games=max(int(_USUAL_WORK / work), 100),
        noise=noise,
        sides=sides,
        ambition=ambition(features, can_win=can_win),
        emphasis=(0.5, 0.1, float(can_win)),
        whim=0.06,
        epochs=1,
        buffer_games=int(np.clip(_BUFFER_DECISIONS / (decisions + 1), _LEAST_BUFFER_GAMES, MAX_BUFFER_GAMES)),
    )
