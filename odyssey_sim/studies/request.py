"""What is to be played, and where. The command line, specs and Python all come down to a `Request`."""

import warnings
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, Unpack

from odyssey_sim.bots.functions import spec_of
from odyssey_sim.bots.specs import LEARNER, BotMix, resolve_mix, split_spec
from odyssey_sim.core.errors import InputError, InputWarning, choose, errors_at, unknown
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.results.folder import Destination
from odyssey_sim.rules.keys import parse_settings
from odyssey_sim.rules.numbers import parse_count, parse_number
from odyssey_sim.rules.player_counts import parse_players, split_key
from odyssey_sim.rules.rulesets import BASE, Ruleset, load_ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.printed import is_printed
from odyssey_sim.stats.intervals import DEFAULT_BAND
from odyssey_sim.studies.arguments import comma_separated, listed
from odyssey_sim.studies.options import Options, RequestOptions

DEFAULT_SEED = 1
LARGEST_SEED = 2**63 - 1
_MOST_JOBS = 1024


@dataclass(frozen=True)
class Request:
    """Make one with `of`. Where an option was left out, its field is empty."""

    game: Game
    data: Path | None
    variants: tuple[str, ...]
    settings: Mapping[str, Any]
    players: tuple[int, ...]
    characters: tuple[str, ...]
    bots: tuple[str, ...]
    band: float
    games: int | None
    seed: int
    retune: bool
    jobs: int | None
    scheduler: str | None
    out: Destination | None
    usual_bots: tuple[str, ...] = ()
    """Those that play where none are named; by default the game's quick ones."""

    @classmethod
    def of(cls, **options: Unpack[RequestOptions]) -> Self:
        if strangers := sorted(options.keys() - RequestOptions.__annotations__.keys()):
            raise InputError(unknown("option", strangers[0], Options.__annotations__))
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        game = get_game(given.get("game", DEFAULT_GAME))
        if "jobs" in given and "scheduler" in given:
            warnings.warn("--jobs has no effect with --scheduler", InputWarning, stacklevel=1)
        return cls(
            game=game,
            data=Path(given["data"]) if "data" in given else None,
            variants=tuple(dict.fromkeys(listed(given.get("variants", ())))),
            settings=MappingProxyType(parse_settings(given.get("settings", {}))),
            players=parse_players(listed(given.get("players", ())), game.player_counts),
            characters=comma_separated(given.get("characters", ())),
            bots=comma_separated(list(_bot_specs(given.get("bots", ())))),
            band=parse_band(given.get("band", DEFAULT_BAND)),
            games=parse_count(given["games"], "--games") if "games" in given else None,
            seed=parse_count(given.get("seed", DEFAULT_SEED), "--seed", 0, LARGEST_SEED),
            retune=bool(given.get("retune")),
            jobs=parse_count(given["jobs"], "--jobs", 1, _MOST_JOBS) if "jobs" in given else None,
            scheduler=str(given["scheduler"]).strip() if "scheduler" in given else None,
            out=_destination(given),
        )

    def but(self, rulesets: dict[str, Ruleset] | None = None, **changes: Any) -> Self:
        """With these rules or the same ones, which are not read again."""
        changed = replace(self, **changes)
        if rulesets := rulesets or self.loaded_rulesets:
            vars(changed)["rulesets"] = rulesets
        return changed

    @property
    def seats_only_learners(self) -> bool:
        bots = [split_spec(each) for each in self.bots or self.usual_bots]
        return bool(bots) and all(each["bot"] == LEARNER and not each["pin"] for each in bots)

    @property
    def is_printed(self) -> bool:
        """Whether every table that it asks for plays rules from the game's own rulebook."""
        return all(is_printed(rules, each) for rules in self.rulesets.values() for each in self.player_counts)

    @property
    def player_counts(self) -> tuple[int, ...]:
        return self.players or (self.game.player_counts[-1],)

    @cached_property
    def rulesets(self) -> dict[str, Ruleset]:
        """By variant, with the settings on top. Two files of one name go by their paths."""
        loaded = {variant: self.load(variant) for variant in self.variants or (BASE,)}
        names = [ruleset.name for ruleset in loaded.values()]
        return {
            variant: replace(ruleset, name=variant) if names.count(ruleset.name) > 1 else ruleset
            for variant, ruleset in loaded.items()
        }

    @property
    def loaded_rulesets(self) -> dict[str, Ruleset]:
        """Empty if nothing has asked for them. The settings of `check` may fit only its spec's variants."""
        return dict(vars(self).get("rulesets", {}))

    def load(self, variant: str, settings: Mapping[str, Any] | None = None) -> Ruleset:
        """With the request's settings on top, unless others are given."""
        return load_ruleset(self.game, variant, self.settings if settings is None else settings, self.data)

    def match(self, ruleset: Ruleset, players: int, bots: Sequence[str] | BotMix | None = None) -> Match:
        ruleset = ruleset.at(players)
        game, known = self.game, self.game.characters(ruleset.rules)
        chosen = {choose(game.character_noun, name, known) for name in self.characters} or set(known)
        if len(chosen) < len(self.characters):
            raise InputError(f"--characters names a {game.character_noun} twice; name each once")
        if len(chosen) < players:
            raise InputError(
                f"{players} players need {players} to choose from, and there are only {len(chosen)}: "
                f"{', '.join(sorted(chosen))}. Name more in --characters, or lower --players."
            )
        ruleset.require_playable(players)
        if not isinstance(bots, BotMix):
            bots = resolve_mix(game, (self.bots if bots is None else bots) or self.usual_bots, known)
        if left_out := bots.by_character.keys() - chosen:
            raise InputError(
                f"--bots pins a bot to {min(left_out)}, which --characters leaves out. "
                "Add it there, or drop the pin."
            )
        if absent := [seat for seat in bots.by_seat if not 1 <= seat <= players]:
            raise InputError(f"--bots pins a bot to seat {absent[0]}, and the seats are 1 to {players}")
        if bots.by_character and game.mode(ruleset.rules).is_drafted:
            raise InputError(
                f"variant '{ruleset.name}': bots draft their characters, so none can be pinned. "
                "Pin a seat instead, as in seat1=greedy."
            )
        game.require_sense(players)
        return Match(ruleset, players, tuple(name for name in known if name in chosen), bots, self.seed)

    def only_match(self, kind: str, bots: Sequence[str] | BotMix | None = None) -> Match:
        """For a command that plays at one table. Its bots are not retuned: see `Study.take`."""
        if len(self.rulesets) > 1 or len(self.player_counts) > 1:
            raise InputError(f"{kind} takes one variant at one player count; give one of each")
        (ruleset,) = self.rulesets.values()
        return self.match(ruleset, self.player_counts[0], bots)

    def warn_of_unplayed(self, played: Container[int]) -> None:
        for key in self.settings:
            if (count := split_key(key)[0]) and count not in played:
                message = f"--set {key} has no effect, as no game here has {count} players"
                warnings.warn(message, InputWarning, stacklevel=1)


def _destination(given: Mapping[str, Any]) -> Destination | None:
    flags = {name: bool(given.get(name)) for name in ("resume", "overwrite", "per_game")}
    if "out" not in given:
        if needing := [name for name, is_set in flags.items() if is_set]:
            advice = ". In Python, simulate().per_game() needs no folder." * (needing[0] == "per_game")
            raise InputError(f"--{needing[0].replace('_', '-')} needs --out DIR{advice}")
        return None
    if flags["resume"] and flags["overwrite"]:
        raise InputError("give --resume to finish the run in --out or --overwrite to replace it, not both")
    if not str(given["out"]).strip():
        raise InputError("--out needs the name of a folder")
    if str(given["out"]).lower().endswith(".xlsx"):
        message = "--out makes a folder. For a workbook, then run: odyssey-sim report FOLDER --out FILE.xlsx"
        warnings.warn(message, InputWarning, stacklevel=1)
    return Destination(Path(given["out"]).expanduser(), **flags)


def parse_band(value: object, option: str = "--band") -> float:
    with errors_at(option, ValueError):
        band = float(parse_number(value))
    if not 0 < band < 1:
        raise InputError(
            f"{option} is a fraction of the fair share between 0 and 1, such as 0.1; not {value}"
        )
    return band


def _bot_specs(value: Any) -> Iterator[str]:
    """A mapping pins its values to its keys."""
    if isinstance(value, Mapping):
        yield from (f"{who}={spec}" for who, bot in value.items() for spec in _bot_specs(bot))
    elif callable(value):
        yield spec_of(value)
    elif isinstance(value, str | PathLike) or not isinstance(value, Iterable):
        yield str(value)
    else:
        yield from (spec for each in value for spec in _bot_specs(each))
