"""A finished game gone over: each seat's chance round by round, and the turns that cost a person most.

The learner only picks the turns to look at. Every figure comes from playing the game out.
"""

from collections.abc import Callable, Iterator
from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.bots.bot import Bot
from odyssey_sim.play.answers import Answer, Playthrough, Recording
from odyssey_sim.play.playouts import Playouts
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.second_opinions import Opinion, second_opinions
from odyssey_sim.play.steps import Json, Position

PLAYOUTS = 400
_MOST_TURNS, _MOST_ROUNDS = 8, 12
_LEAST_LOSSES = 0.02, 1.0  # worth telling of, in the chance to win and in the score
_ERRORS = 2.5  # wider than the usual 2, since a review makes several comparisons


class Moment(NamedTuple):
    round: int
    """It has just ended; 0 is the deal."""
    chances: list[float]
    scores: list[float]


class Loss(NamedTuple):
    played: float
    advised: float
    margin: float
    """Of their difference."""


class CostlyTurn(NamedTuple):
    seat: int
    round: int
    played: list[str]
    advised: list[str]
    """Each has only the moves that the other lacks."""
    chance: Loss | None
    score: Loss | None
    """None where the difference is small, or could be luck."""


class Review:
    def __init__(self, recording: Recording, scene_at: Callable[[Position], Scene], learner: Bot) -> None:
        """The learner must have its networks."""
        self._recording, self._scene_at = recording, scene_at
        self._playouts = Playouts(recording.match, recording.index, learner)
        opinions = sorted(second_opinions(recording, scene_at, learner), key=lambda each: -each.stake)
        self.opinions = [each for each in opinions if each.stake > 0][:_MOST_TURNS]
        self.round_ends = self._round_ends()

    def moments(self) -> Iterator[Moment]:
        for number, answers in self.round_ends:
            endings = self._playouts.after(self._recording.answers[:answers], range(PLAYOUTS))
            yield Moment(number, endings.wins.mean(axis=0).tolist(), endings.scores.mean(axis=0).tolist())

    def measured(self, opinion: Opinion) -> CostlyTurn:
        before, seat = self._recording.answers[: opinion.answer], opinion.seat
        played, advised = (
            self._playouts.after([*before, *(Answer(seat, [move]) for move in moves)], range(PLAYOUTS))
            for moves in (opinion.played, opinion.advised)
        )
        losses = (
            _loss(own[:, seat - 1], other[:, seat - 1]) for own, other in zip(played, advised, strict=True)
        )
        chance, score = (
            each if each.advised - each.played > max(each.margin, least) else None
            for each, least in zip(losses, _LEAST_LOSSES, strict=True)
        )
        return CostlyTurn(
            seat, opinion.position.public()["round"], *self._differences(opinion), chance, score
        )

    def _differences(self, opinion: Opinion) -> tuple[list[str], list[str]]:
        scene = self._scene_at(opinion.position)

        def only(moves: list[Json], others: list[Json]) -> list[Json]:
            return [each for each in moves if each not in others]

        played, advised = only(opinion.played, opinion.advised), only(opinion.advised, opinion.played)
        main = scene.main_moves(played), scene.main_moves(advised)
        shown = main if any(main) else (played, advised) if played or advised else opinion[-2:]
        return list(map(scene.said, shown[0])), list(map(scene.said, shown[1]))

    def _round_ends(self) -> list[tuple[int, int]]:
        """A spread of the rounds but the last, each with the number of answers given by its end."""
        recording, begun = self._recording, dict[int, int]()
        playthrough = Playthrough(recording.match, recording.index, recording.answers)

        def observe(_: Any, state: Any, __: Any) -> None:
            begun.setdefault(int(state.table.round_number), playthrough.asked)

        playthrough.review(observe)
        ends = [(number - 1, max(asked, 1)) for number, asked in begun.items() if number]
        return ends[:: ceil(len(ends) / _MOST_ROUNDS) or 1] if recording.answers else []


def _loss(played: NDArray[np.float64], advised: NDArray[np.float64]) -> Loss:
    error = (advised - played).std(ddof=1) / sqrt(len(played))
    return Loss(float(played.mean()), float(advised.mean()), float(_ERRORS * error))
