"""A question, and the study in which it is answered: the workers, the matches played and the saved run."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from odyssey_sim.contract.abilities import BotFamily
from odyssey_sim.contract.game import Mode
from odyssey_sim.contract.learning.ability import LEARNERS
from odyssey_sim.core.errors import Cancelled, InputError
from odyssey_sim.inputs.doubts import cautions
from odyssey_sim.inputs.rulesets import Ruleset
from odyssey_sim.inputs.stacks import is_file, split_stack
from odyssey_sim.matches.bot_specs import LEARNER, BotMix, split_spec
from odyssey_sim.matches.identity import code_version, digest
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.tallies import TallyTask
from odyssey_sim.result.result import Result, Table
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.storage.checkpoint import Checkpoint, Identity
from odyssey_sim.storage.folder import RunFolder
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.precision import Stopping
from odyssey_sim.studies.provenance import command_line, manifest, rules_played
from odyssey_sim.studies.request import LARGEST_SEED, Request
from odyssey_sim.training.course import Course
from odyssey_sim.training.school import School
from odyssey_sim.workers.local import LocalWorkers
from odyssey_sim.workers.runner import Progress, Runner, Workers

Answer = TypeVar("Answer")
_MOST_GAMES = 1_000_000_000


@dataclass(frozen=True)
class Question(ABC, Generic[Answer]):
    """Its fields are its command's own arguments, and its keyword-only ones the command's own options.

    One with `compare=False` does not decide the result, and is left out of the command that a result quotes.
    """

    kind: ClassVar[str]
    usual_games: ClassVar[int]

    def games(self, request: Request) -> int:
        """With a precision, the number of games is only a limit."""
        return request.games or (_MOST_GAMES if getattr(self, "precision", None) else self.usual_games)

    @abstractmethod
    def answer(self, study: "Study") -> Answer: ...


def ask(
    question: Question[Answer],
    request: Request,
    progress: Progress | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Answer:
    """The way in. Once `cancel()` is true, the study ends as it would on Ctrl-C."""
    study = Study(question, request, progress, cancel)
    try:
        with study:
            return question.answer(study)
    except KeyboardInterrupt:
        if study.runner.is_cancelled:
            raise Cancelled(f"{question.kind} was cancelled before it had a result") from None
        raise


class Study:
    """Use it in a `with` block."""

    def __init__(
        self,
        question: Question[Any],
        request: Request,
        progress: Progress | None = None,
        cancel: Callable[[], bool] | None = None,
    ) -> None:
        self.question, self.request = question, request
        self.game, self.band, self.games = request.game, request.band, question.games(request)
        self.stopping = Stopping(self.games, getattr(question, "precision", None))
        self.runner = Runner(_workers(request), progress, cancel)
        self._folder = (
            RunFolder(request.out, question.kind, _inputs(question, request)) if request.out else None
        )
        self.school = School(Course(request.jobs, progress, self.runner.heeds_cancel))
        self._matches: list[Match] = []
        self._schooled: list[Match] = []

    def __enter__(self) -> Self:
        self._held = ExitStack()
        if self._folder:
            self._folder.claim()
            self._held.callback(self._folder.release)
            self.runner.open_step = Checkpoint(self._folder, self._identity).open_step
        self._held.callback(self.runner.workers.close)
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    @property
    def rulesets(self) -> list[Ruleset]:
        return list(self.request.rulesets.values())

    @property
    def fresh_seed(self) -> int:
        """For confirming what a search found on the study's own seed."""
        return (self.request.seed + 1_000_003) % (LARGEST_SEED + 1)

    def take(self, match: Match, beside: Ruleset | None = None) -> Match:
        """Ready to play, and recorded in the manifest."""
        self._matches.append(match)
        self._matches[-1] = self.refitted(match, beside)
        return self._matches[-1]

    def refitted(self, match: Match, beside: Ruleset | None = None) -> Match:
        """With its learners schooled for its rules, and the bots' weights fitted if the request says so.

        `beside` is as in `School.schooled`.
        """
        match = self.school.schooled(match, beside)
        if any(bot.networks for bot in match.bots.distinct):
            self._schooled.append(match)
        if not self.request.retune:
            return match
        from odyssey_sim.studies.fitting import retuned  # late: its optimiser is slow to import

        return retuned(self.runner, match)

    def match(self, ruleset: Ruleset, players: int, bots: Sequence[str] | BotMix | None = None) -> Match:
        return self.take(self.request.match(ruleset, players, bots))

    def noted(self, match: Match) -> Match:
        """Recorded in the manifest, and to be refitted when it is played."""
        self._matches.append(match)
        return match

    def bots_of(self, family: BotFamily) -> Sequence[str]:
        return [self.briefly(LEARNER)] if family is LEARNERS else family.bots

    def briefly(self, learner: str) -> str:
        """A learner that the study adds by itself trains less if the study plays fewer games than usual."""
        share = self.games / self.question.usual_games
        return f"{learner}:training={share:.2g}" if share < 1 else learner

    def matches(self, bots: Sequence[str] | None = None) -> list[Match]:
        """One for each variant and player count."""
        counts = self.request.player_counts
        return [self.match(ruleset, players, bots) for ruleset in self.rulesets for players in counts]

    def tally(self, match: Match, stop: int, start: int = 0) -> Tally:
        """Play a match's games from `start` to `stop` - 1."""
        return self.runner.run(TallyTask(match), stop, start=start, label=match.label)

    def cell(self, match: Match, games: int) -> Cell:
        return Cell(match, self.tally(match, games), self.band)

    def require_rivals(self, ruleset: Ruleset) -> None:
        if any(mode.is_cooperative for mode in self._modes(ruleset)):
            raise InputError(
                f"{self.question.kind} needs each {self.game.character_noun}'s own win rate, and in variant "
                f"'{ruleset.name}' everyone wins or loses together. 'run' gives the team's win rate."
            )

    def require_dealt(self, ruleset: Ruleset) -> None:
        if any(mode.is_drafted for mode in self._modes(ruleset)):
            raise InputError(
                f"in variant '{ruleset.name}' a change to a {self.game.character_noun} also changes who "
                f"picks it, and when. Run {self.question.kind} without the draft; "
                "'compare' and 'sweep' take one."
            )

    def _modes(self, ruleset: Ruleset) -> list[Mode]:
        return [self.game.mode(ruleset.at(players).rules) for players in self.request.player_counts]

    def result(
        self,
        findings: list[str],
        tables: dict[str, Table],
        summary: dict[str, Any],
        files: Mapping[str, str] | None = None,
    ) -> Result:
        """The finished result, which is saved here if the request asks for it."""
        self.request.warn_of_unplayed({match.players for match in self._matches})
        result = Result(
            self.question.kind,
            findings + self.stopping.findings() + cautions(match.ruleset for match in self._matches),
            tables,
            summary,
            manifest(self.question, self.request, self._matches, self._schooled),
            self.stopping.interrupted,
            dict(files or {}),
        )
        if self._folder:
            self._folder.save(result, _is_chart)
        return result

    def _identity(self) -> Identity:
        """What is known before the first game. The checkpoint also checks each step as it comes."""
        per_game = " --per-game" if self._folder and self._folder.per_game else ""
        return Identity(
            command_line(self.question, self.request) + per_game,
            code_version(),
            {name: digest(by_players) for name, by_players in rules_played(self._matches).items()},
            {bot.name: digest(bot) for match in self._matches for bot in match.bots.distinct},
        )


def _inputs(question: Question[Any], request: Request) -> Iterator[Path]:
    """The files that the options name, be they variants, stacks or bots."""
    own = (getattr(question, each.name) for each in fields(question) if each.compare)
    texts = [*request.variants, *request.bots]
    for value in own:
        texts += [each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, str)]
    for text in filter(str.strip, texts):
        names = [*split_stack(text, is_file), split_spec(text)["bot"]]
        yield from (Path(name).expanduser() for name in names if is_file(name))


def _is_chart(path: Path) -> bool:
    from odyssey_sim.charts.catalogue import is_chart_file  # late: matplotlib is slow to import

    return is_chart_file(path)


def _workers(request: Request) -> Workers:
    if request.scheduler is None:
        return LocalWorkers(request.jobs)
    from odyssey_sim.workers.cluster import Cluster

    return Cluster(request.scheduler)
