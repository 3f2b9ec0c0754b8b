"""The file that holds a game in progress. It needs no other file but those of a designer's own bots."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.source import code_digest, read_bot_source, read_python
from odyssey_sim.bots.specs import BotMix, built_in_bots
from odyssey_sim.core.errors import BotError, InputError, choose
from odyssey_sim.core.files import Location, write_file
from odyssey_sim.core.installed import is_game_file
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.formats.text import one_line
from odyssey_sim.learning.networks import read_networks
from odyssey_sim.play.answers import Answer, Playthrough
from odyssey_sim.play.seating import HUMAN, seated
from odyssey_sim.rules.documents import read_json, validate_document
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.numbers import MAX_GAMES
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.rules.validation import validate
from odyssey_sim.runs.match import Match

KIND, FORMAT = "odyssey-sim saved game", 1
_MOST_MEGABYTES = 32


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class _Networks(_Part):
    file: str
    sha256: str


class _Bot(_Part):
    name: str
    source: str
    """A built-in bot's name, or the path of a file."""
    sha256: str | None
    """None for a built-in bot, which a later version may have edited."""
    weights: dict[str, float]
    character_weights: dict[str, dict[str, float]]
    networks: _Networks | None = None
    """Only if they are from a designer's file; others are trained again."""


class _Seat(_Part):
    character: str
    bot: _Bot | None


class _Answer(_Part):
    seat: int
    moves: Annotated[list[Any], Field(min_length=1)]
    joined: bool = False


class _SavedGame(_Part):
    kind: str
    format: Annotated[int, Field(ge=1)]
    game: str
    """Its name, or the path of its file."""
    game_sha256: str | None = None
    variant: str
    seed: Annotated[int, Field(ge=0, lt=2**63)]
    index: Annotated[int, Field(ge=0, le=MAX_GAMES)]
    characters: list[str]
    seats: list[_Seat]
    answers: list[_Answer]
    rules: dict[str, Any]


def write_game(location: Location, match: Match, index: int, answers: Sequence[Answer]) -> Path:
    bots = {bot.name: _identify(match.game, bot) for bot in match.bots.distinct if bot.name != HUMAN}
    saved = _SavedGame(
        kind=KIND,
        format=FORMAT,
        game=str(match.game.file or match.game.id),
        game_sha256=match.game.digest if match.game.file else None,
        variant=match.ruleset.name,
        seed=match.seed,
        index=index,
        characters=list(match.characters),
        seats=[_Seat(character=character, bot=bots.get(name)) for character, name in match.seating],
        answers=[_Answer(seat=seat, moves=moves, joined=joined) for seat, moves, joined in answers],
        rules=match.ruleset.rules.model_dump(),
    )
    return write_file(location, json.dumps(saved.model_dump(exclude_defaults=True)) + "\n")


def read_game(location: Location) -> tuple[Match, int, list[Answer]]:
    path = Path(location).expanduser()
    saved = validate_document(
        read_json(path, KIND, FORMAT, "a saved game", _MOST_MEGABYTES), _SavedGame, str(path)
    )
    answers = [Answer(each.seat, each.moves, each.joined) for each in saved.answers]
    try:
        match = _match(saved, path.parent)
        _check_answers(match, saved.index, answers)
    except InputError as error:
        raise InputError("\n".join(map(one_line, f"{path}, {error}".splitlines()))) from None
    return match, saved.index, answers


def _identify(game: Game, bot: Bot) -> _Bot:
    path = Path(bot.source.path)
    built_in = {file: name for name, file in built_in_bots(game).items()}.get(path)
    return _Bot(
        name=bot.name,
        source=built_in or str(path.absolute()),
        sha256=None if built_in else bot.source.code_digest,
        weights=dict(bot.weights),
        character_weights={character: dict(each) for character, each in bot.character_weights.items()},
        networks=_Networks(file=str(bot.networks_file.absolute()), sha256=bot.networks.digest)
        if bot.networks and bot.networks_file
        else None,
    )


def _match(saved: _SavedGame, folder: Path) -> Match:
    place = "game"
    try:
        game = _find_game(saved, folder)
        place = "rules"
        ruleset = Ruleset(game, one_line(saved.variant), validate(Draft(game, saved.rules)))
        place = "characters"
        pool = {
            choose(game.character_noun, name, game.characters(ruleset.rules)) for name in saved.characters
        }
        place = "seats"
        cast = [choose(game.character_noun, seat.character, pool) for seat in saved.seats]
        if len(cast) not in game.player_counts or len(set(cast)) < len(cast):
            counts = f"{game.player_counts[0]} to {game.player_counts[-1]}"
            raise InputError(f"there must be {counts}, each with a {game.character_noun} of its own")
        ruleset.require_playable(len(cast))
        bots = [_find_bot(game, seat.bot, folder) if seat.bot else None for seat in saved.seats]
    except InputError as error:
        raise InputError(f"{place}: {str(error).removeprefix('rules, ')}") from None
    characters = tuple(name for name in game.characters(ruleset.rules) if name in pool)
    match = Match(ruleset, len(cast), characters, BotMix(()), saved.seed)
    return seated(match, list(zip(cast, bots, strict=True)))


def copy_of_game(folder: Path, name: str, digest: str) -> Path:
    """Where one version of a game's file may be kept for the saved games in a folder."""
    return folder / "versions" / digest[:10] / name


def _find_game(saved: _SavedGame, folder: Path) -> Game:
    """A game's file is found as a bot's is."""
    if not is_game_file(saved.game):
        return get_game(saved.game)
    name = Path(saved.game).name
    places = [Path(saved.game), folder / name, copy_of_game(folder, name, saved.game_sha256 or "")]
    places = list(filter(os.path.isfile, places))
    for path in places:
        if code_digest(read_python(path, "game")) == saved.game_sha256:
            return get_game(path)
    fault = "has changed since the game was saved" if places else "is missing"
    raise InputError(f"{saved.game} {fault}; put the old file beside the saved game")


def _find_bot(game: Game, saved: _Bot, folder: Path) -> Bot:
    """A file is looked for where it was, then beside the saved game. It is run only if it is unchanged."""
    if saved.sha256 is None:
        code = {name: path for name, path in built_in_bots(game).items() if path.suffix == ".py"}
        source = read_bot_source(code[choose("bot", saved.source, code)])
    else:
        places = [Path(saved.source), folder / Path(saved.source).name]
        sources = [read_bot_source(path) for path in places if os.path.isfile(path)]  # noqa: PTH113 (it never raises)
        if not (unchanged := [each for each in sources if each.code_digest == saved.sha256]):
            fault = "has changed since the game was saved" if sources else "is missing"
            raise InputError(f"the bot {saved.source} {fault}; put the old file beside the saved game")
        source = unchanged[0]
    bot = Bot(one_line(saved.name), source, saved.source, saved.weights, saved.character_weights)
    bot.check_weights(f"bot '{bot.name}'")
    return _with_networks(bot, game, saved.networks, folder) if saved.networks else bot.with_data_read(game)


def _with_networks(bot: Bot, game: Game, saved: _Networks, folder: Path) -> Bot:
    places = [path for path in (Path(saved.file), folder / Path(saved.file).name) if os.path.isfile(path)]  # noqa: PTH113
    for path in places:
        if (networks := read_networks(path, game)).digest == saved.sha256:
            return replace(bot, networks=networks, networks_file=path)
    fault = "has changed since the game was saved" if places else "is missing"
    raise InputError(f"the file of networks {saved.file} {fault}; put the old file beside the saved game")


def _check_answers(match: Match, index: int, answers: list[Answer]) -> None:
    playthrough = Playthrough(match, index, answers)
    try:
        playthrough.review()
    except BotError as failure:
        if failure.cause is None:  # the bot itself could not be loaded
            raise
        cause = failure.__cause__ if isinstance(failure.__cause__, InputError) else failure.cause
        raise InputError(f"answers.{playthrough.asked - 1}: {cause}") from None
    if playthrough.asked < len(answers):
        raise InputError(f"answers.{playthrough.asked}: the game is over before this one")
