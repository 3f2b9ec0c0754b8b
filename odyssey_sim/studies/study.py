"""A study's setting: its checked options, its matches, its runner and the manifest of its result."""

import os
import shlex
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from odyssey_sim.contract.registry import get_game
from odyssey_sim.core.errors import InputError, InputWarning, choose, unknown
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.inputs.keys import as_text, parse_settings
from odyssey_sim.inputs.numbers import parse_count, parse_number
from odyssey_sim.inputs.rulesets import BASE, Ruleset, load_ruleset
from odyssey_sim.matches.bot_specs import BotMix, resolve_mix
from odyssey_sim.matches.identity import code_version, digest
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.tallies import TallyTask
from odyssey_sim.result.result import Result, Table
from odyssey_sim.stats.intervals import DEFAULT_BAND
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.storage.checkpoint import Checkpoint, Identity
from odyssey_sim.storage.folder import RunFolder
from odyssey_sim.studies.options import Options
from odyssey_sim.workers.local import LocalWorkers
from odyssey_sim.workers.runner import Monitor, Runner, Workers

DEFAULT_SEED = 1
LARGEST_SEED = 2**63 - 1
_MOST_JOBS = 1024


class Study:
    """Use it in a `with` block. `arguments` are the command's own words, for the line that reproduces it."""

    def __init__(
        self, kind: str, options: Options, default_games: int, arguments: Sequence[str] = ()
    ) -> None:
        for name in options.keys() - Options.__annotations__.keys():
            raise InputError(unknown("option", name, Options.__annotations__))
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        self.kind, self.arguments = kind, list(arguments)
        self.game = get_game(given.get("game", DEFAULT_GAME))
        self.games = parse_count(given.get("games", default_games), "--games")
        self.seed = parse_count(given.get("seed", DEFAULT_SEED), "--seed", 0, LARGEST_SEED)
        self.band = _parse_band(given.get("band", DEFAULT_BAND))
        self.retune = bool(given.get("retune", False))
        self.data = Path(given["data"]) if "data" in given else None
        self.settings = parse_settings(given.get("settings", {}))
        self.variants = _distinct(_listed(given.get("variants", ()))) or [BASE]
        self.characters = _comma_separated(given.get("characters", ()))
        self.bot_specs = _comma_separated(given.get("bots", ()))
        counts = self.game.player_counts
        self.given_player_counts = _distinct(
            parse_count(text, "--players", counts[0], counts[-1])
            for text in _comma_separated(given.get("players", ()))
        )
        self.rulesets = _named_apart([self.load(variant) for variant in self.variants], self.variants)
        """Each variant with the settings on top."""
        self.player_counts = self.given_player_counts or [counts[-1]]
        self._given = given
        self._folder = _run_folder(kind, given)
        self._matches: list[Match] = []

    def __enter__(self) -> Self:
        with ExitStack() as held:
            workers = _workers(self._given)
            if self._folder:
                self._folder.claim()
                held.callback(self._folder.release)
            self.runner = Runner(workers, _monitor(self._given.get("progress", False)))
            held.callback(self.runner.close)
            if self._folder:
                self.runner.open_step = Checkpoint(self._folder, self._identity).open_step
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def load(self, variant: str, settings: Mapping[str, Any] | None = None) -> Ruleset:
        """With the study's settings on top, unless others are given."""
        return load_ruleset(self.game, variant, self.settings if settings is None else settings, self.data)

    def match(self, ruleset: Ruleset, players: int, bots: Sequence[str] | BotMix | None = None) -> Match:
        """Checked, and recorded in the manifest. To vary one without that, use `dataclasses.replace`."""
        game, known = self.game, self.game.characters(ruleset.rules)
        chosen = {choose(game.character_noun, name, known) for name in self.characters} or set(known)
        if len(chosen) < len(self.characters):
            raise InputError(f"--characters names a {game.character_noun} twice")
        if len(chosen) < players:
            raise InputError(
                f"{players} players need {players} to choose from, and there are only {len(chosen)}: "
                f"{', '.join(sorted(chosen))}. Name more in --characters, or lower --players."
            )
        require_playable(ruleset, players)
        if not isinstance(bots, BotMix):
            bots = resolve_mix(game, self.bot_specs if bots is None else bots, known)
        if left_out := bots.pinned.keys() - chosen:
            raise InputError(f"--bots pins a bot to {min(left_out)}, which --characters leaves out")
        if bots.pinned and game.mode(ruleset.rules).is_drafted:
            raise InputError(f"variant '{ruleset.name}': bots draft their characters, so none can be pinned")
        match = Match(ruleset, players, tuple(name for name in known if name in chosen), bots, self.seed)
        if self.retune:
            from odyssey_sim.studies.tune import retuned

            match = retuned(self.runner, match)
        self._matches.append(match)
        return match

    def matches(self) -> list[Match]:
        """One for each variant and player count."""
        return [self.match(ruleset, players) for ruleset in self.rulesets for players in self.player_counts]

    def tally(self, match: Match, stop: int, start: int = 0) -> Tally:
        """Play a match's games from `start` to `stop` - 1."""
        label = f"{match.ruleset.name}, {match.players} players"
        return self.runner.run(TallyTask(match), stop, start=start, label=label)

    def fresh_seed(self, number: int = 1) -> int:
        """For confirming what a search found on the study's own seed."""
        return (self.seed + number * 1_000_003) % (LARGEST_SEED + 1)

    def require_rivals(self, ruleset: Ruleset) -> None:
        if self.game.mode(ruleset.rules).is_cooperative:
            raise InputError(
                f"{self.kind} needs each {self.game.character_noun}'s own win rate, and in variant "
                f"'{ruleset.name}' everyone wins or loses together. 'run' gives the team's win rate."
            )

    def result(
        self,
        findings: list[str],
        tables: dict[str, Table],
        summary: dict[str, Any],
        *,
        partial: bool = False,
        files: Mapping[str, str] | None = None,
    ) -> Result:
        """The finished result, which is saved here if `out` asks for it."""
        result = Result(self.kind, findings, tables, summary, self._manifest(), partial, dict(files or {}))
        if self._folder:
            self._folder.save(result)
        return result

    def _identity(self) -> Identity:
        """What is known before the first game. The checkpoint also checks each step as it comes."""
        rulesets = [*self.rulesets, *(match.ruleset for match in self._matches)]
        return Identity(
            self._command() + " --per-game" * bool(self._given.get("per_game")),
            code_version(),
            {ruleset.name: digest(ruleset) for ruleset in rulesets},
            {bot.name: digest(bot) for match in self._matches for bot in match.bots.distinct},
        )

    def _manifest(self) -> dict[str, Any]:
        rulesets = {ruleset.name: ruleset for ruleset in (match.ruleset for match in self._matches)}
        bots = {bot.name: bot for match in self._matches for bot in match.bots.distinct}
        return {
            "package_version": version("odyssey-sim"),
            "game": self.game.id,
            "title": self.game.title,
            "character_noun": self.game.character_noun,
            "characters": _distinct(
                name for ruleset in rulesets.values() for name in self.game.characters(ruleset.rules)
            ),
            "score_unit": self.game.score_unit,
            "caveats": list(self.game.caveats),
            "command": self._command(),
            "seed": self.seed,
            "games": self.games,
            "band": self.band,
            "data": self.data and str(self.data),
            "settings": {key: as_text(value) for key, value in self.settings.items()},
            "rules": {name: ruleset.rules.model_dump() for name, ruleset in rulesets.items()},
            "bots": {
                name: {
                    "source_sha256": bot.source.digest,
                    "weights": dict(bot.weights),
                    "character_weights": dict(bot.character_weights),
                }
                for name, bot in bots.items()
            },
            "pinned": {who: bot.name for match in self._matches for who, bot in match.bots.pinned.items()},
        }

    def _command(self) -> str:
        """Everything that decides the result, and nothing that does not."""
        words = ["odyssey-sim", self.kind, *self.arguments]
        options: dict[str, Iterable[object]] = {
            "--game": [self.game.id] * (self.game.id != DEFAULT_GAME),
            "--data": [self.data] * (self.data is not None),
            "--variant": [] if self.variants == [BASE] else self.variants,
            "--set": [f"{key}={as_text(value)}" for key, value in self.settings.items()],
            "--players": self.given_player_counts,
            "--characters": [",".join(self.characters)] * bool(self.characters),
            "--bots": [",".join(self.bot_specs)] * bool(self.bot_specs),
            "--band": [self.band] * (self.band != DEFAULT_BAND),
            "--games": [self.games],
            "--seed": [self.seed],
        }
        words += [
            word for option, values in options.items() for value in values for word in (option, str(value))
        ]
        return shlex.join(words + ["--retune"] * self.retune)


def refitted(study: Study, match: Match) -> Match:
    if not study.retune:
        return match
    from odyssey_sim.studies.tune import retuned

    return retuned(study.runner, match)


def with_rules(match: Match, ruleset: Ruleset) -> Match:
    return match.with_rules(ruleset)


def require_dealt(study: Study, ruleset: Ruleset) -> None:
    if study.game.mode(ruleset.rules).is_drafted:
        raise InputError(
            f"in variant '{ruleset.name}' a change to a {study.game.character_noun} also changes who "
            f"picks it, and when. Run {study.kind} without the draft; 'compare' and 'sweep' take one."
        )


def require_playable(ruleset: Ruleset, players: int) -> None:
    for problem in ruleset.game.table_problems(ruleset.rules, players):
        raise InputError(f"variant '{ruleset.name}': {problem}")


def playable_counts(ruleset: Ruleset, characters: int) -> list[int]:
    """The player counts that these rules allow, with this many characters to choose from."""
    return [
        players
        for players in ruleset.game.player_counts
        if players <= characters and not any(ruleset.game.table_problems(ruleset.rules, players))
    ]


def _run_folder(kind: str, given: Mapping[str, Any]) -> RunFolder | None:
    flags = {name: bool(given.get(name)) for name in ("resume", "overwrite", "per_game")}
    if "out" not in given:
        for name in filter(flags.get, flags):
            raise InputError(f"--{name.replace('_', '-')} needs --out DIR")
        return None
    if kind == "replay":
        raise InputError("a replay is not saved; leave out --out")
    if flags["resume"] and flags["overwrite"]:
        raise InputError("give --resume to finish the run in --out or --overwrite to replace it, not both")
    if not str(given["out"]).strip():
        raise InputError("--out needs the name of a folder")
    return RunFolder(Path(given["out"]).expanduser(), **flags)


def _workers(given: Mapping[str, Any]) -> Workers:
    jobs = parse_count(given["jobs"], "--jobs", 1, _MOST_JOBS) if "jobs" in given else None
    if "scheduler" not in given:
        return LocalWorkers(jobs)
    from odyssey_sim.workers.cluster import Cluster

    if "jobs" in given:
        warnings.warn("--jobs has no effect with --scheduler", InputWarning, stacklevel=1)
    return Cluster(str(given["scheduler"]).strip())


def _monitor(shown: bool) -> Monitor:
    if not shown:
        return Monitor()
    from odyssey_sim.report.progress import ProgressBar

    return ProgressBar()


def _parse_band(value: object) -> float:
    try:
        band = float(parse_number(value))
    except ValueError as error:
        raise InputError(f"--band: {error}") from None
    if not 0 < band < 1:
        raise InputError(f"--band is a fraction of the fair share between 0 and 1, such as 0.1; not {value}")
    return band


def _listed(value: Any) -> list[str]:
    is_single = isinstance(value, str | os.PathLike) or not isinstance(value, Iterable)
    return [str(each) for each in ([value] if is_single else value)]


def _comma_separated(value: Any) -> list[str]:
    return [part.strip() for text in _listed(value) for part in text.split(",")]


def _distinct(values: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(values))


def _named_apart(rulesets: list[Ruleset], variants: list[str]) -> list[Ruleset]:
    """Two files called variant.toml go by their paths."""
    names = [ruleset.name for ruleset in rulesets]
    return [
        replace(ruleset, name=variant) if names.count(ruleset.name) > 1 else ruleset
        for ruleset, variant in zip(rulesets, variants, strict=True)
    ]
