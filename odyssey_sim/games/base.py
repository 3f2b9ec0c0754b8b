"""What a game gives the shared layers. They know a game through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from pydantic import BaseModel

from odyssey_sim.errors import InputError
from odyssey_sim.games import get_game
from odyssey_sim.inputs.fields import Problem, Tree
from odyssey_sim.inputs.tables import TableSpec
from odyssey_sim.paths import shipped

if TYPE_CHECKING:
    from odyssey_sim.analysis.result import Table
    from odyssey_sim.compiler.native import Hook
    from odyssey_sim.compiler.records import Record
    from odyssey_sim.inputs.rulesets import Ruleset
    from odyssey_sim.runtime.match import Integers, Match, Played

Rows = list[dict[str, Any]]


class IllegalMove(Exception):
    """Raised by an engine, which leaves the move and the reason in its state."""


class Measure(NamedTuple):
    """A whole number that each game reports; results give its mean with an interval."""

    name: str
    meaning: str
    per_player: bool = False
    """It counts players, so the mean is divided by their number."""
    is_rate: bool = False
    is_headline: bool = False
    """A run states it among its findings."""


class Usage(NamedTuple):
    """What a match's games used, summed over them."""

    games: int
    appearances: Mapping[str, int]
    """By character; those that never played are left out."""
    counters: Mapping[str, "Integers"]
    """The fields of the state's `usage` record."""
    measures: Mapping[str, int]


class Content(NamedTuple):
    """A component that players may or may not use. Those almost never used are reported as dead."""

    kind: str
    name: str
    uses: int


class Health(NamedTuple):
    """How well a design's parts work."""

    tables: Mapping[str, "Table"] = {}
    """By name. The caller puts `variant` and `players` in front of each row."""
    content: Sequence[Content] = ()
    remarks: Sequence[str] = ()
    """Sentences on what a designer should look at."""


class Factor(NamedTuple):
    """Something that a character has, and `explain` can take away."""

    name: str
    """The end of its key, such as `income_vp`."""
    key: str
    """As `--set` takes it."""
    value: Any
    without: Any
    meaning: str


class Reading(NamedTuple):
    """Another way to understand the rulebook."""

    name: str
    meaning: str
    settings: Mapping[str, Any]


class BotFamily(NamedTuple):
    name: str
    bots: Sequence[str]
    """As `--bots` takes them."""
    slowness: int = 1
    """About how many times longer than usual its games take. Studies give a slow one fewer."""


class Knob(NamedTuple):
    """A whole number that `rebalance` may turn: from `low` to `high`, to multiples of `step`."""

    key: str
    value: int
    low: int
    high: int
    step: int
    character: str | None = None
    """Whose number it is; None if it applies to the whole table."""
    by_default: bool = True
    """Otherwise it is turned only when the designer names it."""


@dataclass(frozen=True)
class Engine:
    """The compiled half of a game."""

    rules_record: type["Record"]
    state_record: type["Record"]
    """Has a field `usage`: a record of counters that add up over games."""
    hook_records: Sequence[type["Record"]]
    """What a bot's hooks are given: the rules, the public table and the bot's own seat."""
    hooks: Mapping[str, "Hook | None"]
    """The functions that a bot defines, each with its default; None where a bot must have its own."""
    pack: Callable[[Any], "Record"]
    play_game: "Hook"
    """Takes (rules, state, sitting)."""
    explain_illegal_move: Callable[[Any, Any], str]
    """Takes (validated rules, state)."""
    proven_bots: Mapping[str, str] = field(default_factory=dict)
    """By file, the first 16 digits of the source's digest. A bot that is edited or added is not proven."""


class Game(ABC):
    """In these methods, `rules` is an instance of `schema`."""

    id: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    character_noun: ClassVar[str]
    """What sets one player apart from another at the start."""
    score_unit: ClassVar[str]
    sources: ClassVar[Sequence[str]]
    """The parts that add up to a score."""
    default_bots: ClassVar[Sequence[str]]
    reference_bot: ClassVar[str]
    """The fast, competent bot against which others are measured."""
    ladder: ClassVar[Sequence[str]]
    """Bots of rising skill."""
    schema: ClassVar[type[BaseModel]]
    tables: ClassVar[Sequence[TableSpec]]
    caveats: ClassVar[Sequence[str]] = ()
    """Sentences that every result of this game must carry."""

    def __reduce__(self) -> tuple[Any, ...]:
        return get_game, (self.id,)

    @property
    def data_folder(self) -> Path:
        return shipped("data", self.id)

    @property
    def bots_folder(self) -> Path:
        return shipped("bots", self.id)

    @property
    @abstractmethod
    def engine(self) -> Engine: ...

    @abstractmethod
    def names(self, tree: Tree) -> Mapping[str, Sequence[str]]:
        """For each kind of thing that rules refer to, the ids that these unvalidated rules define."""

    @abstractmethod
    def cross_checks(self) -> Sequence[Callable[[Tree], Iterator[Problem]]]:
        """Checks of the rules as a whole. They also run on invalid rules, where they may raise."""

    @abstractmethod
    def characters(self, rules: Any) -> list[str]: ...

    @abstractmethod
    def measures(self, rules: Any) -> list[Measure]: ...

    @abstractmethod
    def turns_taken(self, played: "Played") -> int:
        """By all players in all these games, so that the benchmark can compare games by the turn."""

    @abstractmethod
    def replay(self, match: "Match", index: int, write: Callable[[str], None]) -> None:
        """Write one game in words, line by line as it is played."""

    @abstractmethod
    def transcript(self, match: "Match", index: int) -> dict[str, Any]:
        """One game as JSON."""

    def replay_page(self, match: "Match", index: int) -> str:
        """One game as a self-contained HTML page."""
        raise InputError(f"{self.title} has no map replay; leave out --html for the text")

    def hotseat(self, match: "Match", index: int, people: Sequence[int]) -> None:
        """Play in the terminal, with people in these seats (from 0) and the match's bots in the others."""
        raise InputError(f"{self.title} cannot be played by hand")

    def largest_ruleset(self) -> "Ruleset | None":
        """Rules at every limit, for the benchmark."""
        return None

    def charts(self) -> Mapping[str, Callable[..., Any]]:
        """The game's own charts by name, each a function like those in `odyssey_sim.charts`."""
        return {}

    def table_problems(self, rules: Any, players: int) -> Iterator[str]:
        """Why these rules cannot be played by this many."""
        return iter(())

    def is_cooperative(self, rules: Any) -> bool:
        """Everyone wins or loses together, so no character has a win rate of its own."""
        return False

    def is_drafted(self, rules: Any) -> bool:
        """Bots pick their characters, in seat order."""
        return False

    def health(self, match: "Match", usage: Usage) -> Health:
        return Health()

    def factors(self, rules: Any, character: str) -> Sequence[Factor]:
        """What sets this character apart."""
        return ()

    def readings(self, rules: Any) -> Sequence[Reading]:
        """Those that would change something in these rules."""
        return ()

    def knobs(self, rules: Any) -> Sequence[Knob]:
        return ()

    def bot_families(self) -> Sequence[BotFamily]:
        """The tables of bots at which a verdict is tested, the default mix first."""
        return [BotFamily("default", self.default_bots), BotFamily(self.reference_bot, [self.reference_bot])]
