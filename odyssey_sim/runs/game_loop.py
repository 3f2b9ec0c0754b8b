"""A match made ready for the engine, and the loop that plays its games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import get_ident
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.bots.records import Room
from odyssey_sim.compiler.entries import Entry, kernel
from odyssey_sim.compiler.native import call
from odyssey_sim.compiler.records import NONE, Record
from odyssey_sim.engine.sitting import Sitting, clear_memories
from odyssey_sim.runs.guards import BotGuard
from odyssey_sim.runs.lineups import Dealer, deal_bots, deal_characters
from odyssey_sim.runs.pausing import Stop
from odyssey_sim.runs.stalls import in_play

if TYPE_CHECKING:
    from odyssey_sim.runs.blame import Blame

Integers = NDArray[np.int64]


class Outcomes(NamedTuple):
    """One row per game, and in all but `measures` one column per seat."""

    character: Integers  # positions in Match.all_characters
    bot: Integers  # positions in Match.bot_names
    win: Integers  # out of WHOLE_WIN
    score: Integers
    sources: Integers  # with a third axis, in the order of Game.sources
    measures: Integers  # in the order of Game.measures


@dataclass(frozen=True)
class GameLoop:
    """For one thread at a time. After `play`, `state` is that of the last game."""

    engine: Entry
    rules: Record
    state: Record
    sitting: Sitting
    dealer: Dealer
    room: Room
    guards: Mapping[int, BotGuard]
    """By the number of each bot that is not built in."""
    held: object
    """Hooks and records, which must outlive the addresses in the sitting."""
    is_seated: bool
    source_count: int
    measure_count: int
    blame: "Blame"

    @property
    def decision(self) -> tuple[int, int] | None:
        """The game and the deciding seat, or NONE for the engine. Another thread may ask.

        None while an observer may be at work, since it can wait on its reader for any time.
        """
        seat = int(self.sitting.deciding_seat)
        return None if seat == NONE and self.sitting.observer else (int(self.sitting.index), seat)

    def play(self, indices: Sequence[int] | Integers) -> Outcomes:
        games = np.array(indices, dtype=np.int64)
        seats = (len(games), self.sitting.player_count)
        shapes = (*[seats] * 4, (*seats, self.source_count), (len(games), self.measure_count))
        outcomes = Outcomes(*(np.zeros(shape, np.int64) for shape in shapes))
        records = (self.rules, self.state, self.sitting, self.dealer)
        in_play[get_ident()] = self
        try:
            with np.errstate(over="ignore", divide="raise"):  # uncompiled dice wrap around on purpose
                _play_games(self.engine.address, *records, self.is_seated, games, *outcomes)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.blame.require_no_write(self)
            if not isinstance(error, Stop) and (failure := self.blame.for_error(self, error)):
                raise failure from error
            raise
        finally:
            in_play.pop(get_ident(), None)
        self.blame.require_no_write(self)
        self.blame.require_sound(games, outcomes)
        return outcomes


@kernel
def _play_games(
    play_game: int,
    rules: Record,
    state: Record,
    sitting: Sitting,
    dealer: Dealer,
    already_seated: bool,
    indices: Integers,
    characters: Integers,
    bots: Integers,
    wins: Integers,
    scores: Integers,
    sources: Integers,
    measures: Integers,
) -> None:
    for row in range(len(indices)):
        sitting.index = indices[row]
        sitting.deciding_seat, sitting.decisions = NONE, 0
        if not already_seated:
            deal_characters(dealer, sitting)
            deal_bots(dealer, sitting)
        clear_memories(sitting)
        call(play_game, rules, state, sitting)
        for seat in range(sitting.player_count):
            place = sitting.places[seat]
            characters[row, seat] = place.character
            bots[row, seat] = place.bot
            wins[row, seat] = place.win
            scores[row, seat] = place.score
            for source in range(sources.shape[2]):
                sources[row, seat, source] = place.sources[source]
        for measure in range(measures.shape[1]):
            measures[row, measure] = sitting.measures[measure]
