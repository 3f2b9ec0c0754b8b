"""What every game gives the shared layers. abilities.py has what it may give besides."""

import hashlib
import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from odyssey_sim.compiler.records import Record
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
    is_rare: bool = False
    """As a headline, it is left out unless it happens."""
    is_for_teams: bool = False
    """As a headline, it is left out where the players are rivals."""


class Mode(NamedTuple):
    is_cooperative: bool = False
    """Everyone wins or loses together, so no character has a win rate of its own."""
    is_drafted: bool = False
    """Bots pick their characters, in seat order."""
    has_characters: bool = True
    """Otherwise each seat stands for its own character."""


class Game(Rulebook, ABC):
    """In these methods, `rules` is an instance of `schema`."""

    title: str
    sources: Sequence[str]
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
    character_noun: str = "character"
    """What sets one player apart from another at the start."""
    score_unit: str = "VP"
    has_scores: bool = True
    names_winners: bool = False
    """Its rules may give the win to a seat that lacks the highest score."""
    caveats: ClassVar[Sequence[str]] = ()
    """Sentences that every result of this game must carry."""

    @property
    @abstractmethod
    def engine(self) -> Engine: ...

    @property
    def source_files(self) -> list[Path]:
        """Its class's file, and the Python files beside it and below it, its bots aside."""
        main = Path(inspect.getfile(type(self)))
        files = (path for path in main.parent.rglob("[!.]*.py") if self.bots_folder not in path.parents)
        return sorted(files, key=lambda path: (path != main, path))

    @cached_property
    def digest(self) -> str:
        texts = (path.read_text("utf-8") for path in self.source_files)
        return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]

    @property
    def has_quick_bots(self) -> bool:
        return "learner" not in self.default_bots

    @property
    def yardstick(self) -> str:
        """A bot that needs no training, against which others are measured."""
        return self.default_bots[0] if self.has_quick_bots else self.ladder[0]

    def pack(self, rules: Any, players: int) -> Record:
        return self.engine.pack(rules)

    def require_sense(self, players: int) -> None:
        """Refuse a game whose results would mislead, before a study plays it."""

    def uncompiled(self, packed: Any, players: int) -> Record | None:
        """Packed rules under which a designer's code runs as plain Python, where a crash has a line."""
        return None

    @abstractmethod
    def characters(self, rules: Any) -> list[str]: ...

    def measures(self, rules: Any) -> list[Measure]:
        return []

    def sources_in(self, rules: Any) -> Sequence[str]:
        """The first so many of `sources`, if these rules can score by no others."""
        return self.sources

    def mode(self, rules: Any) -> Mode:
        return Mode()

    def mode_at(self, rules: Any, players: int) -> Mode:
        """One player alone is a team."""
        mode = self.mode(rules)
        return mode._replace(is_cooperative=mode.is_cooperative or players == 1)
