"""The study in which a question is answered: the workers, the matches played and the saved run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from odyssey_sim.bots.identity import code_version, digest
from odyssey_sim.bots.specs import LEARNER, BotMix, split_spec
from odyssey_sim.core.errors import Cancelled, InputError
from odyssey_sim.engine.abilities import QUICK
from odyssey_sim.engine.game import Mode
from odyssey_sim.learning.ability import Learns
from odyssey_sim.results.findings import Finding, as_findings
from odyssey_sim.results.folder import RunFolder
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.rows import FIRST_LOOK
from odyssey_sim.rules.doubts import cautions
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.rules.stacks import is_file, split_stack
from odyssey_sim.runs.checkpoint import Checkpoint, Identity
from odyssey_sim.runs.local import LocalWorkers
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.runner import Progress, Runner, Workers
from odyssey_sim.runs.tallies import TallyTask
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.first_look import labelled, seconds_left, with_first_look
from odyssey_sim.studies.precision import Stopping
from odyssey_sim.studies.provenance import command_line, manifest, rules_played
from odyssey_sim.studies.question import Answer, Preview, Question
from odyssey_sim.studies.request import LARGEST_SEED, Request
from odyssey_sim.training.adapting import training_range
from odyssey_sim.training.course import Course
from odyssey_sim.training.source import NetworkSource


class Listener(NamedTuple):
    """How a study reports to whoever waits for it. Once `cancel()` is true, it ends as on Ctrl-C."""

    progress: Progress | None = None
    cancel: Callable[[], bool] | None = None
    first_look: Callable[[Result], None] | None = None


_NOBODY = Listener()
_BY_SEAT = {"characters": "seats", "differences": "seat_differences", "overview": "seat_overview"}


def ask(question: Question[Answer], request: Request, listener: Listener = _NOBODY) -> Answer:
    """The way in."""
    study = Study(question, request, listener)
    try:
        with study:
            return question.answer(study)
    except KeyboardInterrupt:
        if study.runner.is_cancelled:
            raise Cancelled(f"{question.kind} was cancelled before it had a result") from None
        raise


def seats_learner(question: Question[Any], request: Request) -> bool:
    """--retune asks for the quick bots, since only they have weights to fit."""
    is_open = isinstance(request.game, Learns) and not (request.bots or request.retune)
    return is_open and (question.needs_learner(request) or not request.game.has_quick_bots)


class Study:
    """Use it in a `with` block."""

    first_look: Result | None = None

    def __init__(self, question: Question[Any], request: Request, listener: Listener = _NOBODY) -> None:
        if seats_learner(question, request):
            request = request.but(usual_bots=(LEARNER,))
        self.question, self.request, self._listener = question, request, listener
        self.game, self.band, self.games = request.game, request.band, question.games(request)
        self.stopping = Stopping(self.games, getattr(question, "precision", None))
        self.runner = Runner(_workers(request), listener.progress, listener.cancel)
        self._folder = (
            RunFolder(request.out, question.kind, _inputs(question, request)) if request.out else None
        )
        cluster = self.runner.workers if request.scheduler else None
        self.networks = NetworkSource(
            Course(request.jobs, listener.progress, self.runner.heeds_cancel, cluster)
        )
        self._matches: list[Match] = []
        self._learner_matches: list[Match] = []
        self._tables: list[Match] = []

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

    def take(self, match: Match, after: Match | None = None) -> Match:
        """Ready to play, and recorded in the manifest."""
        self._matches.append(match)
        self._matches[-1] = self.refitted(match, after)
        return self._matches[-1]

    def refitted(self, match: Match, after: Match | None = None) -> Match:
        """With networks for its rules, and the bots' weights fitted if the request says so.

        `after` is as in `NetworkSource.match_with_networks`.
        """
        if not self._tables and self.request.usual_bots and match.has_learner and self.game.has_quick_bots:
            self.first_look = self._look_first()
        match = self.networks.match_with_networks(match, after)
        self._tables.append(replace(match))  # a copy, which never holds packed rules
        if any(bot.networks for bot in match.bots.distinct):
            self._learner_matches.append(match)
        if not self.request.retune:
            return match
        from odyssey_sim.studies.tune.fitting import retuned  # late: its optimiser is slow to import

        return retuned(self.runner, match)

    def match(self, ruleset: Ruleset, players: int, bots: Sequence[str] | BotMix | None = None) -> Match:
        return self.take(self.request.match(ruleset, players, bots))

    def noted(self, match: Match) -> Match:
        """Recorded in the manifest, and to be refitted when it is played."""
        self._matches.append(match)
        return match

    def side_match(self, ruleset: Ruleset, players: int, bots: Sequence[str]) -> Match | None:
        """For a table that the study adds by itself. None if it would be the only one to need training."""
        match = self.request.match(ruleset, players, bots)
        is_only_one = match.has_learner and not self._learner_matches and training_range(match)[0]
        return None if is_only_one else self.take(match)

    def matches(self, bots: Sequence[str] | None = None) -> list[Match]:
        """One for each variant and player count."""
        return [self.take(each) for each in self.tables(bots)]

    def tables(self, bots: Sequence[str] | None = None) -> list[Match]:
        """The same, not yet ready to play, so that mistakes can be found before any training."""
        counts = self.request.player_counts
        return [self.request.match(ruleset, players, bots) for ruleset in self.rulesets for players in counts]

    def tally(self, match: Match, stop: int, start: int = 0) -> Tally:
        """Play a match's games from `start` to `stop` - 1."""
        return self.runner.run(TallyTask(match), stop, start=start, label=match.label)

    def cell(self, match: Match, games: int) -> Cell:
        return Cell(match, self.tally(match, games), self.band)

    def require_rivals(self, ruleset: Ruleset, counts: Iterable[int] = ()) -> None:
        if any(mode.is_cooperative for mode in self._modes(ruleset, counts)):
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

    def _modes(self, ruleset: Ruleset, counts: Iterable[int] = ()) -> list[Mode]:
        return [
            self.game.mode_at(ruleset.at(each).rules, each) for each in counts or self.request.player_counts
        ]

    def result(
        self,
        findings: Sequence[str],
        tables: dict[str, Table],
        summary: dict[str, Any],
        files: Mapping[str, str] | None = None,
        conclusions: Sequence[Finding] = (),
    ) -> Result:
        """The finished result, which is saved here if the request asks for it."""
        self.request.warn_of_unplayed({match.players for match in self._matches})
        if (look := self.first_look) and (preview := self.question.preview(self)):
            tables = with_first_look(tables, look, preview.columns)
            about = {"bots": list(look.manifest["bots"]), "games": look.manifest["games"]}
            summary = summary | {FIRST_LOOK: look.summary | about}
        if not all(each.mode.has_characters for each in self._matches):
            tables = _by_seat_alone(tables, all(each.mode.is_cooperative for each in self._matches))
        if not self.game.has_scores:
            tables = _without_scores(tables)
        result = Result(
            self.question.kind,
            as_findings(
                [*findings, *self.stopping.findings(), *cautions(match.ruleset for match in self._matches)]
            ),
            tables,
            summary,
            manifest(self.question, self.request, self._matches, self._learner_matches),
            self.stopping.interrupted,
            dict(files or {}),
            list(conclusions),
        )
        if self._folder:
            self._folder.save(result, _is_chart)
        return result

    def _look_first(self) -> Result | None:
        if not (preview := self.question.preview(self)):
            return None
        look, tables = self._ask_quick_bots(preview, self.request)
        if self._listener.first_look:
            seconds = seconds_left(tables, self.games * preview.plays, self.request.jobs)
            self._listener.first_look(labelled(look, preview.columns[0], seconds))
        return look

    def extend_first_look(self, ruleset: Ruleset) -> None:
        """To rules that were not known when the study began."""
        if (look := self.first_look) and (preview := self.question.preview(self)):
            more = self._ask_quick_bots(preview, self.request.but(rulesets={ruleset.name: ruleset}))[0].tables
            tables = {
                name: replace(each, rows=each.rows + more[name].rows)
                for name, each in look.tables.items()
                if name in more
            }
            self.first_look = replace(look, tables=tables)

    def _ask_quick_bots(self, preview: Preview, request: Request) -> tuple[Result, list[Match]]:
        """Gives their answer, and the tables that they played at."""
        games, players = min(preview.games, self.games), preview.players or request.players
        request = request.but(
            bots=(QUICK,), usual_bots=(), games=games, players=players, out=None, scheduler=None
        )
        with Study(
            preview.question, request, Listener(self.runner.progress, self.runner.heeds_cancel)
        ) as quick:
            look = preview.question.answer(quick)
        if look.partial:
            raise KeyboardInterrupt
        return look, quick._tables

    def _identity(self) -> Identity:
        """What is known before the first game. The checkpoint also checks each step as it comes."""
        per_game = " --per-game" if self._folder and self._folder.per_game else ""
        return Identity(
            command_line(self.question, self.request) + per_game,
            code_version(),
            {name: digest(by_players) for name, by_players in rules_played(self._matches).items()},
            {bot.name: digest(bot) for match in self._matches for bot in match.bots.distinct},
        )


def _by_seat_alone(tables: dict[str, Table], are_teams: bool) -> dict[str, Table]:
    """Without characters, each table by character would repeat the one by seat."""
    for name, twin in _BY_SEAT.items():
        if name in tables and twin in tables:
            seats = replace(tables[twin], note=tables[name].note, shown=tables[name].shown)
            tables = tables | {name: replace(tables[name], shown="never"), twin: seats}
    if are_teams and tables.keys() & {"bots", "team_difference"}:  # every seat would repeat the team's rate
        tables = tables | {
            name: replace(tables[name], shown="never")
            for name in tables.keys() & {"teams", "seats", "seat_differences"}
        }
    return tables


def _without_scores(tables: dict[str, Table]) -> dict[str, Table]:
    return {
        name: replace(
            table,
            formats={key: None if "vp" in key.split("_") else form for key, form in table.formats.items()},
        )
        for name, table in tables.items()
        if name not in ("sources", "scores", "against_table")
    }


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
    from odyssey_sim.runs.cluster import Cluster

    return Cluster(request.scheduler)
