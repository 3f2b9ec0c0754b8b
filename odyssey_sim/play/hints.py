"""The learner's next move, with what it gains and how it compares with the next best."""

from typing import NamedTuple

from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.core.words import capitalised
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.play.steps import Json

_OPTIONS_SHOWN = 3


class Hint(NamedTuple):
    moves: list[Json]
    words: str
    reasons: list[str]
    options: list[Json]
    """Its own first, each with its `words`, and the learner's estimates of the `chance` and the `score`."""


def hint_at(game: SteppedGame, scene: Scene) -> Hint:
    def in_words(moves: list[Json]) -> str:
        return capitalised(", then ".join(map(scene.said, scene.main_moves(moves) or moves[-1:])))

    moves = game.hint(LEARNER)
    revealing = (at for at, each in enumerate(moves, 1) if each["do"] in scene.position.revealing_verbs)
    moves = moves[: next(revealing, None)]  # what it shows must be answered first
    words, options = in_words(moves), dict[str, Json]()
    for each in sorted(game.hint(options=True), key=lambda each: in_words(each["moves"]) != words):
        options.setdefault(in_words(each["moves"]), each)
    rated = [
        {"words": said, "chance": each["chance"], "score": each["score"]} for said, each in options.items()
    ]
    reasons = [reason for each in scene.main_moves(moves) or moves[-1:] for reason in scene.reasons(each)]
    return Hint(moves, words, reasons, rated[:_OPTIONS_SHOWN] if words in options else [])
