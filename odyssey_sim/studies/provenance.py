"""How a result came about: the command that gives it again, and its manifest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from importlib.metadata import version
from typing import Any

from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.shell import as_command
from odyssey_sim.results.result import Manifest
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import DEFAULT_BAND
from odyssey_sim.studies.arguments import flag_of
from odyssey_sim.studies.conclusions import Names
from odyssey_sim.studies.ranges import parse_values
from odyssey_sim.studies.request import Request


def command_line(question: Any, request: Request) -> str:
    """Everything that decides the result, and nothing that does not."""
    words = ["odyssey-sim", *question.name.split()]
    for each in fields(question):
        if each.compare and (value := getattr(question, each.name)) != each.default:
            flag = flag_of(f"no_{each.name}" if value is False else each.name)
            words += _words(flag if each.kw_only else "", value)
    shared = {
        "--game": request.game.id != DEFAULT_GAME and request.game.argument,
        "--data": request.data,
        "--variant": request.variants,
        "--set": tuple(f"{key}={as_text(value)}" for key, value in request.settings.items()),
        "--players": request.players,
        "--characters": ",".join(request.characters),
        "--bots": ",".join(request.bots),
        "--band": request.band != DEFAULT_BAND and request.band,
        "--games": question.games(request),
        "--seed": str(request.seed),
        "--retune": request.retune,
    }
    return as_command(
        words + [word for flag, value in shared.items() if value for word in _words(flag, value)]
    )


def _words(flag: str, value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        value = tuple(_as_argument(*each) for each in value.items())
    for each in value if isinstance(value, tuple) else [value]:
        if flag:
            yield flag
        if not isinstance(each, bool):
            yield f"{each:.15g}" if isinstance(each, float) else str(each)


def _as_argument(key: str, given: Any) -> str:
    if given is None:
        return key
    return f"{key}={given if isinstance(given, str) else ','.join(map(as_text, parse_values(key, given)))}"


def manifest(
    question: Any, request: Request, matches: Sequence[Match], with_learners: Sequence[Match]
) -> Manifest:
    game, bots = request.game, {bot.name: bot for match in matches for bot in match.bots.distinct}
    played = rules_played(matches)
    largest = {name: by_players[max(by_players)] for name, by_players in played.items()}
    about: Manifest = {
        "package_version": version("odyssey-sim"),
        "game": game.id,
        "title": game.title,
        "character_noun": game.character_noun,
        "characters": list(dict.fromkeys(name for match in matches for name in match.all_characters)),
        "called": Names(*largest.values()).every() if matches else {},
        "score_unit": game.score_unit,
        "caveats": list(game.caveats),
        "command": command_line(question, request),
        "seed": request.seed,
        "games": question.games(request),
        "band": request.band,
        "data": str(request.data) if request.data else None,
        "settings": {key: as_text(value) for key, value in request.settings.items()},
        "rules": {name: ruleset.rules.model_dump() for name, ruleset in largest.items()},
        "wordings": _wordings(matches),
        "bots": {
            name: {
                "source_sha256": bot.source.digest,
                "weights": dict(bot.weights),
                "character_weights": dict(bot.character_weights),
            }
            for name, bot in bots.items()
        },
        "pinned": {who: bot.name for match in matches for who, bot in match.bots.pinned.items()},
    }
    if with_learners:
        about["networks"] = list(networks_played(with_learners).values())
    for name, by_players in played.items():
        for players, ruleset in sorted(_at_every_count(by_players, request).items()):
            if ruleset.digest != largest[name].digest:
                others = about.setdefault("rules_by_players", {}).setdefault(name, {})
                others[str(players)] = ruleset.rules.model_dump()
    return about


def _at_every_count(played: dict[int, Ruleset], request: Request) -> dict[int, Ruleset]:
    """With the counts that were not played, so that the run can stand for its variant at any of them."""
    for whole in request.loaded_rulesets.values():
        is_same = (
            (whole.arguments, whole.at(players).digest) == (own.arguments, own.digest)
            for players, own in played.items()
        )
        if whole.by_players and all(is_same):
            return {players: whole.at(players) for players in request.game.player_counts}
    return played


def networks_played(matches: Sequence[Match]) -> dict[str, dict[str, Any]]:
    """By digest."""
    used = (bot.networks for match in matches for bot in match.bots.distinct if bot.networks)
    return {each.digest: each.identification() for each in used}


def rules_played(matches: Sequence[Match]) -> dict[str, dict[int, Ruleset]]:
    """By variant and player count."""
    played: dict[str, dict[int, Ruleset]] = {}
    for match in matches:
        played.setdefault(match.ruleset.name, {})[match.players] = match.ruleset
    return played


def _wordings(matches: Sequence[Match]) -> dict[str, dict[str, str]]:
    """An effect that reads differently by player count is given for the last."""
    wordings: dict[str, dict[str, str]] = {}
    for match in matches:
        if own := match.game.wordings(match.ruleset.rules):
            wordings.setdefault(match.ruleset.name, {}).update(own)
    return wordings
