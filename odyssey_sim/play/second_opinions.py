"""Where the learner would have played a person's game otherwise, and what it thinks was at stake."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, cast

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.specs import BotMix
from odyssey_sim.compiler.records import Record, new, raw_bytes, snapshot
from odyssey_sim.learning.ability import Learns
from odyssey_sim.learning.forecast import CHANCE, SCORE
from odyssey_sim.play.answers import Playthrough, Recording, think
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.steps import Json, Position
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.pausing import Stop


class Opinion(NamedTuple):
    seat: int
    answer: int
    """The number of the answer with which the run of moves began, at `position`."""
    position: Position
    stake: float
    """What the learner expects after its own moves, less what it expects after those that were played."""
    played: list[Json]
    advised: list[Json]


class _Adviser:
    """It meets each position afresh."""

    def __init__(self, match: Match, learner: Bot) -> None:
        match = replace(match, bots=BotMix((learner,)), seating=())
        self._game_loop, self._bot, self._game = match.game_loop(), learner, match.game

    def consult(self, position: Position) -> tuple[Any, Any]:
        memory, me = new(cast(type[Record], self._bot.own_records(self._game).memory)), position.me
        data, weights = self._game_loop.room.data_of(0), list(self._bot.weights_for("").values())
        me.weights[: len(weights)] = weights
        me.own.memory_at, me.own.data_at = (raw_bytes(each).ctypes.data for each in (memory, data))
        position.write([])
        entry = self._bot.entries(self._game)[list(self._game.engine.hooks).index(position.hook)]
        think(entry.address, position.rules, position.table, me)
        return memory, data


def rated_options(match: Match, position: Position, learner: Bot) -> list[Json]:
    """Those that the learner weighs here, the best first. It must have its networks."""
    adviser, trial = _Adviser(match, learner), _copy(position)
    weighed = cast(Learns, match.game).appraisals(trial, *adviser.consult(trial))
    rated: dict[str, Json] = {}
    for moves, each in sorted(weighed, key=lambda pair: -pair[1].merit):
        chance = float(each.forecast[CHANCE]) if match.syllabus.has_chances else None
        rated.setdefault(
            repr(moves), {"moves": moves, "chance": chance, "score": float(each.forecast[SCORE])}
        )
    return list(rated.values())


def second_opinions(
    recording: Recording, scene_at: Callable[[Position], Scene], learner: Bot
) -> Iterator[Opinion]:
    """The learner must have its networks."""
    adviser = _Adviser(recording.match, learner)
    positions: dict[int, Position] = {}
    playthrough = Playthrough(recording.match, recording.index, recording.answers)
    playthrough.on_decision = positions.__setitem__
    playthrough.review()
    run: list[int] = []
    for number, position in positions.items():
        run += [number] * bool(position.public()["round"])
        if run and (closes := scene_at(position).closes)(last := recording.answers[number].moves[-1]):
            played = [move for each in run for move in recording.answers[each].moves]
            advised, reached = _advised(recording, run[0], positions[run[0]], closes, adviser)
            if advised != played:
                ends = ((reached, advised[-1]), (position, last))
                its, theirs = (scene_at(_copy(at)).worth(move, adviser.consult) for at, move in ends)
                seat = recording.answers[number].seat
                yield Opinion(seat, run[0], positions[run[0]], its - theirs, played, advised)
            run = []


def _copy(position: Position) -> Position:
    return replace(position, table=snapshot(position.table), me=snapshot(position.me))


def _advised(
    recording: Recording, number: int, position: Position, closes: Callable[[Json], bool], adviser: _Adviser
) -> tuple[list[Json], Position]:
    """The learner's own run of moves from this answer on, and the position at its closing one."""
    moves: list[Json] = []
    waiting: list[Json] = []

    def next_move(at: Position) -> Json:
        nonlocal position
        if not waiting:
            adviser.consult(trial := _copy(at))
            waiting.extend(trial.read())
        position = at
        moves.append(waiting.pop(0))
        return moves[-1]

    def ask(playthrough: Playthrough) -> Json:
        if closes(move := next_move(cast(Position, playthrough.position))):
            raise Stop
        return move

    if not closes(next_move(position)):  # otherwise the engine need not be asked
        moves.clear()
        waiting.clear()
        Playthrough(recording.match, recording.index, recording.answers[:number]).play_on(ask)
    return moves, position
