"""The games of a match as they would have gone without a component, or with other luck."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self, cast

from odyssey_sim.compiler.entries import Entry
from odyssey_sim.compiler.native import Hook
from odyssey_sim.compiler.records import Record, raw_bytes
from odyssey_sim.engine.auditing import Audits, Component, Denial
from odyssey_sim.engine.dice import BOT_DICE
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.runs.game_loop import GameLoop
from odyssey_sim.runs.match import Match


def _fields_of(match: Match) -> dict[str, Any]:
    return {each.name: getattr(match, each.name) for each in fields(Match)}


@dataclass(frozen=True, kw_only=True)
class Denied(Match):
    component: Component
    seat: int
    """From 0."""

    @classmethod
    def of(cls, match: Match, component: Component, seat: int) -> Self:
        return cls(**_fields_of(match), component=component, seat=seat)

    @cached_property
    def _denial(self) -> Denial:
        return cast(Audits, self.game).denial(self, self.component, self.seat)

    @cached_property
    def packed_rules(self) -> Record:
        return self._denial.table

    def game_loop(self, observer: Hook | None = None) -> GameLoop:
        """It holds the seat's rules itself: of two threads that work out `_denial`, only one's is kept."""
        game_loop, own = super().game_loop(observer), self._denial.own
        game_loop.sitting.places[self.seat].rules_at = raw_bytes(own).ctypes.data
        for guard in game_loop.guards.values():
            guard.lend(own)
        return replace(game_loop, held=(game_loop.held, own))


@dataclass(frozen=True, kw_only=True)
class Reseeded(Match):
    """The line-ups stay, and so do the streams with these purposes. All other chance is dealt afresh."""

    kept: Sequence[int]

    @classmethod
    def of(cls, match: Match, kept: Sequence[int]) -> Self:
        return cls(**_fields_of(match), kept=kept)

    def _new_sitting(self, entries: list[list[Entry]], watcher: Entry | None) -> Sitting:
        sitting = super()._new_sitting(entries, watcher)
        sitting.reseeded = -(1 << BOT_DICE) & ~sum(1 << purpose for purpose in self.kept)
        return sitting
