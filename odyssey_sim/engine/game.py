"""What every game gives the shared layers. abilities.py has what it may give besides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from odyssey_sim.engine.wiring import Engine
from odyssey_sim.rules.rulebook import Rulebook


class Measure(NamedTuple):
    """A whole number that each game reports; results give its mean with an interval."""

    name: str
    meaning: str
    per_player: bool = False
    """It counts players, so the mean is divided by their number."""
    is_rate: bool = False
    is_headline: bool = False
    """A run states it among its findings."""


class Mode(NamedTuple):
    is_cooperative: bool = False
    """Everyone wins or loses together, so no character has a win rate of its own."""
    is_drafted: bool = False
    """Bots pick their characters, in seat order."""


class Game(Rulebook, ABC):
    """In these methods, `rules` is an instance of `schema`."""

    title: ClassVar[str]
    sources: ClassVar[Sequence[str]]
    """The parts that add up to a score."""
    bots_folder: ClassVar[Path]
    default_bots: ClassVar[Sequence[str]]
    """The quick bots. The first is the reference: a competent bot against which others are measured."""
    printed_variants: ClassVar[Sequence[str]] = ()
    """Those of the rulebook. The quick bots were written for them and the base."""
    ladder: ClassVar[Sequence[str]] = ()
    """Bots of rising skill."""
    starter_bot: ClassVar[Path | None] = None
    """The file that `bots new` copies; by default the reference bot's."""
    character_noun: ClassVar[str] = "character"
    """What sets one player apart from another at the start."""
    score_unit: ClassVar[str] = "VP"
    caveats: ClassVar[Sequence[str]] = ()
    """Sentences that every result of this game must carry."""

    @property
    @abstractmethod
    def engine(self) -> Engine: ...

    @abstractmethod
    def characters(self, rules: Any) -> list[str]: ...

    def measures(self, rules: Any) -> list[Measure]:
        return []

    def sources_in(self, rules: Any) -> Sequence[str]:
        """The first so many of `sources`, if these rules can score by no others."""
        return self.sources

    def mode(self, rules: Any) -> Mode:
        return Mode()
