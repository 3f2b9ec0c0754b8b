"""A bot's named, tunable numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Weight:
    index: int
    default: float
    low: float
    high: float
    meaning: str
    tunable: bool


class Weights:
    """Declared once in a bot's file, as `WEIGHTS`. A slow bot asks `tune` for fewer games per trial."""

    def __init__(self, *, trial_games: int = 1600) -> None:
        self.trial_games = trial_games
        self.declared: dict[str, Weight] = {}
        self.retired: Sequence[str] = ()
        """Those that an earlier release's bot had. A stored file may still name them."""

    def extended(self, **defaults: float) -> "Weights":
        """A copy to add to, for a bot that builds on this one."""
        copy = Weights(trial_games=self.trial_games)
        for name, weight in self.declared.items():
            copy.declared[name] = replace(weight, default=defaults.get(name, weight.default))
        return copy

    def add(
        self, name: str, default: float, low: float, high: float, meaning: str, *, tunable: bool = True
    ) -> int:
        """Declare a weight and return its place in `me.weights`. `tune` leaves untunable ones alone."""
        if not name.isidentifier() or name in self.declared:
            raise ValueError(f"a weight needs a one-word name of its own, not '{name}'")
        if not low <= default <= high or low == high:
            raise ValueError(f"weight '{name}' needs low <= default <= high, and low < high")
        self.declared[name] = Weight(len(self.declared), default, low, high, meaning, tunable)
        return self.declared[name].index
