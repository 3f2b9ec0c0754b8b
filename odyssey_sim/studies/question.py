"""A question, and a command: the one definition from which a study's front ends are made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from inspect import getdoc
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from odyssey_sim.results.result import Result
from odyssey_sim.studies.arguments import POINTS, TEXT, Option
from odyssey_sim.studies.options import Options

if TYPE_CHECKING:
    from odyssey_sim.studies.request import Request
    from odyssey_sim.studies.study import Study

Answer = TypeVar("Answer")
_MOST_GAMES = 1_000_000_000
USUAL_CAST = 6
"""The number of characters that the usual numbers of games were chosen for."""

Character = Annotated[str, Option(TEXT, "CHARACTER", "Such as executive.")]
Precision = Annotated[
    float | None,
    Option(
        POINTS, "POINTS", "Play until the intervals are within ± this many points; --games is then a limit."
    ),
]


class Column(NamedTuple):
    """A table's main column, and the columns that tell its rows apart within a variant and player count."""

    table: str
    name: str
    keys: Sequence[str] = ("character",)


class Preview(NamedTuple):
    """What a study asks of the quick bots first."""

    question: "Question[Result]"
    games: int
    columns: Sequence[Column]
    """The first one's table is shown at once."""
    plays: int = 1
    """About how often the study itself plays each of its games."""
    players: tuple[int, ...] = ()
    """In place of the request's."""


@dataclass(frozen=True)
class Question(ABC, Generic[Answer]):
    """Its fields are its command's own arguments, and its keyword-only ones the command's own options.

    One with `compare=False` does not decide the result, and is left out of the command that a result quotes.
    """

    name: ClassVar[str]
    """The command, as it is typed."""
    usual_games: ClassVar[int] = 0
    learner_games: ClassVar[int] = 0
    """The usual games at a table of learners, for a study that seats them when no bots are named."""

    @property
    def kind(self) -> str:
        return self.name.split()[0]

    def games(self, request: "Request") -> int:
        """With a precision, the number of games is only a limit."""
        if request.games or getattr(self, "precision", None):
            return request.games or _MOST_GAMES
        if not (self.learner_games and request.seats_only_learners):
            return self.usual_games
        # A large cast shares the games, so it gets more of them.
        cast = request.characters or request.game.characters(next(iter(request.rulesets.values())).rules)
        return min(self.learner_games * max(len(cast) // USUAL_CAST, 1), self.usual_games)

    def needs_learner(self, request: "Request") -> bool:
        """Whether the quick bots, who play every game as the printed one, could answer it wrongly."""
        return bool(self.learner_games)

    def preview(self, study: "Study") -> Preview | None:
        """What the quick bots are asked while the learner adapts."""
        return None

    @abstractmethod
    def answer(self, study: "Study") -> Answer: ...


class Ask(Protocol):
    def __call__(self, question: Question[Answer], options: Options) -> Answer: ...


class Button(NamedTuple):
    """A study in the app."""

    label: str
    rough: Mapping[str, Any]
    """The arguments of a quick and rough one."""


class Command(Question[Result]):
    """A study that users ask for by name. Its docstring is its help, and each field has an `Option`.

    It is defined in its package's `__init__.py`, which must be quick to import. The work is in `answer.py`
    beside it, which is imported when it is needed. That has `answer(question, study)`, and may have
    `preview(question, study)` and `run(question, options, ask)`.
    """

    function: ClassVar[str] = ""
    """Its name in Python, if that is another."""
    summary: ClassVar[str]
    """Its line in the list of commands."""
    title: ClassVar[str]
    """Of its report. Names in braces are filled from the result's summary."""
    returns: ClassVar[str]
    """For Python's help: where to look in the result."""
    details: ClassVar[str | None] = "Show every table."
    """The help of --details, if it has that option."""
    without: ClassVar[tuple[str, ...]] = ()
    """The shared options that its command lacks."""
    button: ClassVar[Button | None] = None

    @classmethod
    def help(cls) -> str:
        games = f"{cls.usual_games:,}"
        if cls.learner_games not in (0, cls.usual_games):
            games = f"{cls.learner_games:,} when the learner plays, and otherwise {games}"
        return f"{getdoc(cls)}" + f"\n\nBy default, --games is {games}." * bool(cls.usual_games)

    @classmethod
    def typed_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """For arguments whose default on the command line is not Python's."""
        return {}

    @property
    def work(self) -> Any:
        return import_module(f"{type(self).__module__}.answer")

    def run(self, options: Options, ask: Ask) -> Result:
        """A study with a `run` of its own looks at the options before they become a request."""
        own: Callable[[Command, Options, Ask], Result] | None = getattr(self.work, "run", None)
        return own(self, options, ask) if own else ask(self, options)

    def preview(self, study: "Study") -> Preview | None:
        return self.work.preview(self, study) if hasattr(self.work, "preview") else None

    def answer(self, study: "Study") -> Result:
        result: Result = self.work.answer(self, study)
        return result
