"""A game played on from the middle many times, with fresh luck and the learner in every seat."""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.specs import BotMix
from odyssey_sim.compiler.entries import Entry
from odyssey_sim.compiler.records import dtype_of, raw_bytes
from odyssey_sim.engine.dice import Dice
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.play.answers import Answer
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.steps import Steps
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match


class Endings(NamedTuple):
    """A row for each playout, and a column for each seat."""

    wins: NDArray[np.float64]
    scores: NDArray[np.float64]


class Playouts:
    """The engine cannot start midway, so each playout gives the old answers again, as fast as a copy."""

    def __init__(self, match: Match, index: int, learner: Bot) -> None:
        seating = tuple((character, learner.name) for character, _ in match.seating)
        self._match = replace(match, bots=BotMix((learner,)), seating=seating)
        self._index, self._humans, self._steps = index, human_seats(match), cast(Steps, match.game)
        self._loop = self._match.game_loop()
        self._hooks: Any = self._loop.sitting.entrants[0].hooks
        self._own_hooks = np.array(self._hooks)
        state: Any = self._loop.state
        self._words = raw_bytes(state).view(np.uint64)
        self._dice = np.array(list(_dice_in(state.dtype))) // self._words.itemsize

    def after(self, answers: Sequence[Answer], seeds: Sequence[int]) -> Endings:
        """Luck is as it was up to the last answer. From there, a seed always gives the same."""
        script, left = self._script(answers), list[tuple[int, bytes, int]]()

        def repeat(*_: object) -> None:
            ctypes.memmove(*left.pop())
            if not left:
                self._hand_over(seeds[len(outcomes)])

        outcomes, entry = list[Outcomes](), Entry(repeat, ())
        for _ in seeds:
            left[:], self._hooks[:] = reversed(script), entry.address
            outcomes.append(self._play())
        wins = np.concatenate([each.win for each in outcomes]) / WHOLE_WIN
        return Endings(wins, np.concatenate([each.score for each in outcomes]).astype(float))

    def _script(self, answers: Sequence[Answer]) -> list[tuple[int, bytes, int]]:
        """For each decision: where its seat's record lies, and the record with the answer in it."""
        engine, script, left = self._match.game.engine, [], list(reversed(answers))
        position_at = self._steps.positions(self._match.ruleset.rules)

        def answer(hook: str, rules: Any, table: Any, me: Any) -> None:
            position = position_at(hook, rules, table, me)
            formality = position.formality() if me.number + 1 in self._humans else None
            position.write([formality] if formality else left.pop().moves)
            record = raw_bytes(me)
            script.append((record.ctypes.data, record.tobytes(), record.size))
            if not left:
                self._hand_over(0)

        entries = [Entry(partial(answer, hook), engine.hook_records) for hook in engine.hooks]
        self._hooks[: len(entries)] = [each.address for each in entries]
        self._play()
        return script

    def _play(self) -> Outcomes:
        self._words[:] = 0  # or the last game's leavings would differ from those in the script's records
        return self._loop.play([self._index])

    def _hand_over(self, seed: int) -> None:
        generator = np.random.default_rng(seed)
        self._words[self._dice] = generator.bit_generator.random_raw(len(self._dice))
        self._steps.reshuffle(self._loop.rules, self._loop.state, generator)
        self._hooks[:] = self._own_hooks


def _dice_in(dtype: np.dtype[Any], start: int = 0) -> Iterator[int]:
    """The offset of every random stream in a record."""
    if dtype == dtype_of(Dice):
        yield start
    elif dtype.subdtype and dtype.base.names:
        for offset in range(start, start + dtype.itemsize, dtype.base.itemsize):
            yield from _dice_in(dtype.base, offset)
    else:
        for kind, offset, *_ in (dtype.fields or {}).values():
            yield from _dice_in(kind, start + offset)
