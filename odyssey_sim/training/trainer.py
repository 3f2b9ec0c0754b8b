"""One network in training. An iteration is a few buffers of games, and then a descent on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.compiler.native import record_address
from odyssey_sim.compiler.records import NONE, new, raw_bytes, snapshot
from odyssey_sim.engine.sitting import MAX_PLAYERS, WHOLE_WIN
from odyssey_sim.learning import network as layout
from odyssey_sim.learning.ability import Learns, Quest
from odyssey_sim.learning.buffer import MAX_AIMS, MAX_BUFFER_GAMES, Buffer, fill_aims
from odyssey_sim.learning.forecast import CHANCE, LANES, SCORE, VALUE
from odyssey_sim.learning.network import Network
from odyssey_sim.learning.networks import Networks
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.training.descent import BUFFERS, Descent, Work, learn, scatter
from odyssey_sim.training.exploration import Exploration

_SHORT_COURSE = 250  # iterations. A longer one takes smaller steps, and chases less
_LONG_COURSE = 2000  # from here on, fresh games teach more for their cost than a second look at old ones
RATE = 4e-3
_AIM_EMPHASIS = 8.0  # with less, a short course's chasers learn their way too late to teach it anything
_NOISES_PER_UNIT = 20  # of the score's head

Spread = Callable[[Callable[[Any], None], Sequence[Any]], Iterable[None]]
"""Like `map`, perhaps on several threads."""


@dataclass(frozen=True)
class Plan:
    """All that decides how one network turns out."""

    matches: Sequence[Match]
    """They take turns at its buffers. Their seed is its own."""
    trainee: str
    """The name of the bot that it plays for."""
    iterations: int
    start: Networks | None = None
    start_number: int = 0
    quests: Sequence[Quest] | None = None
    """By default the syllabus's."""
    marks: Sequence[int] = ()
    """After so many iterations, keep a copy of the network."""
    rate: float = RATE
    """The size of a step, at its largest."""
    most_haste: float = 1.0
    """With less, even a short course takes small steps and chases little, as a long one does."""

    @property
    def iteration_games(self) -> int:
        return iteration_games(self.matches[0])


def iteration_games(match: Match) -> int:
    return BUFFERS * match.syllabus.buffer_games


def endings(match: Match, outcomes: Outcomes) -> NDArray[np.float64]:
    """By game and seat, what a forecast should have been."""
    found, wins = np.zeros((*outcomes.win.shape, LANES)), outcomes.win / WHOLE_WIN
    found[..., VALUE] = cast(Learns, match.game).payoffs(match.ruleset.rules, outcomes)
    found[..., SCORE] = outcomes.score
    if match.mode.is_cooperative:
        found[..., CHANCE], found[..., CHANCE + 1] = wins, 1 - wins
    else:
        seats = np.arange(match.players)
        found[..., CHANCE + seats] = wins[:, (seats[:, np.newaxis] + seats) % match.players]
    return found


class _Actor:
    """Where one buffer is written."""

    def __init__(self, match: Match, trainee: str, network: Network, quests: Sequence[Quest]) -> None:
        self.match, self._game_loop = match, match.game_loop()
        self.buffer: Any = new(Buffer)
        self._game_loop.room.data_of(match.bot_names.index(trainee)).ensemble.buffer_at = record_address(
            self.buffer
        )
        self.buffer.network_at, self.buffer.aim_count = record_address(network), len(quests)
        self.buffer.game_count = match.syllabus.buffer_games
        self.buffer.players, self.buffer.sides = match.players, match.syllabus.sides
        fill_aims(self.buffer.aims, quests)

    def by_seat(self, field: str, *more: int) -> NDArray[Any]:
        stories: NDArray[Any] = self.buffer[field].reshape(MAX_BUFFER_GAMES, MAX_PLAYERS, *more)
        return stories[: self.match.syllabus.buffer_games, : self.match.players]

    def write(self) -> None:
        buffer = self.buffer
        buffer.entry_count = buffer.used = buffer.cut_short[:] = buffer.reached[:] = 0
        buffer.chased[:] = NONE
        outcomes = self._game_loop.play(buffer.first_game + np.arange(buffer.game_count))
        self.by_seat("endings", LANES)[:] = endings(self.match, outcomes)
        self.characters = outcomes.character


class Trainer:
    def __init__(self, plan: Plan) -> None:
        match = plan.matches[0]
        quests = match.syllabus.quests if plan.quests is None else plan.quests
        self.plan, self.iterations_done = plan, 0
        self.copies: list[Network] = []
        """One for each of the plan's marks that it has passed."""
        self._quests = sorted(quests, key=lambda each: -each.reward)[:MAX_AIMS]
        self._exploration = Exploration(self._quests, len(match.all_characters), match.syllabus.noise)
        self._descent = descent = new(Descent)
        descent.momentum_left = descent.variance_left = 1.0
        descent.dice.position = np.uint64(match.seed)
        if plan.start:
            plan.start.unpack(
                plan.start_number, descent.network, match.syllabus.features, match.syllabus.heads
            )
        else:
            with np.errstate(over="ignore"):  # uncompiled dice wrap around on purpose
                scatter(descent, 0, layout.SECOND_BIAS_AT, 220)
                scatter(descent, layout.HEADS_AT + layout.UNITS, layout.HEADS_AT + layout.HEAD_BIAS, 200)
                for feature in (
                    each for each in match.syllabus.features.values() if each < layout.MAX_INPUTS
                ):
                    first = layout.FEATURES_AT + feature * layout.UNITS
                    scatter(descent, first, first + layout.UNITS, 100)
        descent.network.scale = _NOISES_PER_UNIT * match.syllabus.noise
        self._keep_copy()

    @property
    def network(self) -> Network:
        return self._descent.network

    @property
    def games_done(self) -> int:
        return self.iterations_done * self.plan.iteration_games

    @property
    def is_done(self) -> bool:
        return self.iterations_done >= self.plan.iterations

    @cached_property
    def _actors(self) -> list[_Actor]:
        matches = [self.plan.matches[number % len(self.plan.matches)] for number in range(BUFFERS)]
        return [_Actor(match, self.plan.trainee, self.network, self._quests) for match in matches]

    @cached_property
    def _work(self) -> Work:
        work = new(Work)
        syllabus = self.plan.matches[0].syllabus
        np.asarray(work.emphasis)[:] = np.repeat(syllabus.emphasis, (1, 1, MAX_PLAYERS))
        np.asarray(work.direct_emphasis)[:] = np.arange(LANES) != VALUE if syllabus.is_race else 1
        work.epochs = 1 if self.plan.iterations > _LONG_COURSE else syllabus.epochs
        for number, actor in enumerate(self._actors):
            work.buffers[number] = record_address(actor.buffer)
        return work

    def explore(self, iterations: int) -> NDArray[Any]:
        """The payoffs of its first iterations' games, from which it learns nothing."""
        payoffs = []
        for _ in range(iterations):
            self._play(1.0, 1.0, map)
            self.iterations_done += 1
            payoffs += [np.nan_to_num(actor.by_seat("endings", LANES)) for actor in self._actors]
        return np.array(payoffs)

    def prizes_neared(self) -> list[Quest]:
        """The rich rewards that some character has lately reached, or come close to, when it chased them."""
        return [self._quests[each] for each in self._exploration.prizes_neared()]

    def _play(self, left: float, haste: float, spread: Spread) -> None:
        odds = self._exploration.odds() * (haste * min(1.0, 0.1 + 5 * max(left - 0.1, 0.0)))
        for number, actor in enumerate(self._actors):
            syllabus = actor.match.syllabus
            actor.buffer.first_game = self.games_done + number * syllabus.buffer_games
            actor.buffer.noise = syllabus.noise * (0.15 + 0.85 * left)
            actor.buffer.whim = syllabus.whim * (0.15 + 0.85 * left)
            actor.buffer.eagerness = 0.5 + 2 * left
            actor.buffer.odds[: len(odds), : len(self._quests)] = odds
        list(spread(_Actor.write, self._actors))
        self._exploration.note(
            [(each.characters, each.by_seat("chased"), each.by_seat("reached")) for each in self._actors]
        )

    def iterate(self, spread: Spread = map) -> None:
        """The noise, the chasers' eagerness and the size of a step all fall as the course goes on."""
        left = 1 - self.iterations_done / self.plan.iterations
        haste = min(sqrt(_SHORT_COURSE / self.plan.iterations), self.plan.most_haste)
        self._play(left, haste, spread)
        self._work.rate = self.plan.rate * sqrt(haste) * min(left + 0.01, (self.iterations_done + 1) / 4, 1.0)
        self._work.aim_emphasis = _AIM_EMPHASIS * haste * haste * haste
        with np.errstate(over="ignore"):
            learn(self._descent, self._work)
        self.iterations_done += 1
        self._keep_copy()
        if self.is_done:
            del self._actors, self._work

    def _keep_copy(self) -> None:
        if self.iterations_done in self.plan.marks:
            self.copies.append(snapshot(self.network))

    def state(self) -> dict[str, NDArray[Any]]:
        """Between two iterations, all that `take_up` needs."""
        return {
            "iterations": np.array(self.iterations_done),
            "descent": raw_bytes(self._descent).copy(),
            "exploration": self._exploration.counts.copy(),
            "copies": np.array([raw_bytes(each) for each in self.copies]),
        }

    def take_up(self, state: Mapping[str, NDArray[Any]]) -> None:
        raw_bytes(self._descent)[:], self._exploration.counts[:] = state["descent"], state["exploration"]
        self.iterations_done, self.copies = int(state["iterations"]), [new(Network) for _ in state["copies"]]
        for copy, stored in zip(self.copies, state["copies"], strict=True):
            raw_bytes(copy)[:] = stored
