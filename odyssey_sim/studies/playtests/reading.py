"""Opening a log, whichever kind it is."""

import json
from collections import Counter
from pathlib import Path

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.text import excerpt, read_text
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.saved_folders import saved_games_in
from odyssey_sim.play.saved_games import KIND, read_game
from odyssey_sim.play.seating import HUMAN
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.playtests.bg_stats import read_bg_stats
from odyssey_sim.studies.playtests.log import Log, Played, Player, Remark
from odyssey_sim.studies.playtests.sheets import read_sheets
from odyssey_sim.studies.request import Request

_MOST_MEGABYTES = 100
_MOST_REASONS = 10


def read_log(path: Path, request: Request) -> Log:
    if len(request.rulesets) > 1:
        raise InputError("playtests takes one --variant: the rules that these games were played by")
    log = Log(next(iter(request.rulesets.values())), is_simulated="simulated" in path.name.lower())
    if path.is_dir():
        _read_saved(saved_games_in(path), log, request)
    elif path.suffix.lower() in (".json", ".bgsplay"):
        _read_json(path, log, request)
    else:
        read_sheets(path, log)
    if not log.games:
        reasons = "".join(f"\n  {where}: {text}" for where, text in log.left_out[:_MOST_REASONS])
        more = f"\n  and {len(log.left_out) - _MOST_REASONS} more" * (len(log.left_out) > _MOST_REASONS)
        raise InputError(
            f"{path}: " + (f"no game can be used.{reasons}{more}" if reasons else "it has no games yet")
        )
    return log


def _read_json(path: Path, log: Log, request: Request) -> None:
    try:
        tree = json.loads(read_text(path, _MOST_MEGABYTES))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not JSON, or it is damaged ({excerpt(error, 90)})") from None
    if isinstance(tree, dict) and tree.get("kind") == KIND:
        _read_saved([path], log, request)
    elif isinstance(tree, dict) and "plays" in tree:
        read_bg_stats(path, tree, log)
    else:
        raise InputError(f"{path}: this is neither a saved game nor a BG Stats export, which has 'plays'")


def _read_saved(files: list[Path], log: Log, request: Request) -> None:
    """Where no rules are named, those that most of the games were played by."""
    finished: list[tuple[Match, Played]] = []
    for file in files:
        try:
            finished.append(_finished(file, log))
        except InputError as fault:
            log.left_out.append(
                Remark(file.name, str(fault).removeprefix(f"{file}, ").removeprefix(f"{file}: "))
            )
    if finished and not (request.variants or request.settings or request.data):
        log.ruleset = _most_played([match for match, _ in finished], request)
    for match, played in finished:
        if match.ruleset.digest == log.ruleset.at(match.players).digest:
            log.games.append(played)
        else:
            log.left_out.append(Remark(played.label, f"it was played by other rules ({match.ruleset.name})"))


def _finished(file: Path, log: Log) -> tuple[Match, Played]:
    recording = Recording(*read_game(file))
    match, bots = recording.match, {bot.name: bot for bot in recording.match.bots.distinct}
    if match.game.id != log.game.id:
        raise InputError(f"it is a game of {match.game.title}, which needs --game {match.game.argument}")
    if match.mode.is_cooperative:
        raise InputError("its players were one team")
    if not (final := recording.play().final):
        raise InputError("it is not finished")
    if all(name != HUMAN for _, name in match.seating):
        raise InputError("only bots played it")
    seating = match.seating
    if match.mode.is_drafted:
        picks = (each["character"] for each in recording.transcript()["seats"])
        seating = tuple(zip(picks, (name for _, name in seating), strict=True))
    players = [
        Player(
            person="",
            character=character * match.mode.has_characters,
            seat=seat,
            score=result["vp"] if match.game.has_scores else None,
            win=result["win"],
            bot=None if name == HUMAN else bots[name],
        )
        for seat, ((character, name), result) in enumerate(zip(seating, final, strict=True))
    ]
    return match, Played(file.name, players)


def _most_played(matches: list[Match], request: Request) -> Ruleset:
    """A saved game has the rules of its own player count alone, so the variant of its name is tried first."""
    candidates = {match.ruleset.digest: match.ruleset for match in matches}
    named = []
    for name in Counter(match.ruleset.name for match in matches):
        try:
            named.append(request.load(name))
        except InputError:
            continue
    played = Counter((match.players, match.ruleset.digest) for match in matches)
    return max(
        [*named, *candidates.values()],
        key=lambda rules: sum(
            games for (count, digest), games in played.items() if rules.at(count).digest == digest
        ),
    )
