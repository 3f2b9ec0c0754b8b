"""From what a user types after `--bots` to bots: names, files, weights, saved weights and pins."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.functions import function_bot
from odyssey_sim.bots.reading import takes_own_chance
from odyssey_sim.bots.source import read_bot_source
from odyssey_sim.core.errors import InputError, InputWarning, choose, errors_at, suggestion, unknown
from odyssey_sim.engine.abilities import QUICK, able
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.sitting import MAX_BOTS
from odyssey_sim.learning.ability import Learns
from odyssey_sim.learning.networks import SUFFIX as NETWORKS_SUFFIX
from odyssey_sim.learning.networks import read_networks
from odyssey_sim.rules.documents import read_document
from odyssey_sim.rules.fields import FormatVersion

_SPEC = re.compile(r"(?:(?P<pin>[^=:/\\.]+)=)?(?P<bot>.+?)(?P<weights>(?::\w+=[^:=/\\]*)*)", re.DOTALL)
_SUFFIXES = (".py", ".toml")
_SEAT = "seat "  # no id has a space
LEARNER, PLANNER = "learner", "planner"


class WeightsFile(BaseModel):
    """What `tune` saves."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: FormatVersion = 1
    description: str = ""
    bot: str
    weights: dict[str, float] = {}
    characters: dict[str, dict[str, float]] = {}


@dataclass(frozen=True)
class BotMix:
    dealt: tuple[Bot, ...]
    """Repeated to fill the table; a bot listed twice is dealt twice."""
    pinned: Mapping[str, Bot] = field(default_factory=dict)
    """By character, or by a seat's name such as "seat 1". A character's pin comes first."""

    @property
    def by_seat(self) -> dict[int, Bot]:
        """From 1."""
        return {int(who[len(_SEAT) :]): bot for who, bot in self.pinned.items() if who.startswith(_SEAT)}

    @property
    def by_character(self) -> dict[str, Bot]:
        return {who: bot for who, bot in self.pinned.items() if not who.startswith(_SEAT)}

    @property
    def distinct(self) -> list[Bot]:
        return list({bot.name: bot for bot in (*self.dealt, *self.pinned.values())}.values())

    @property
    def specs(self) -> list[str]:
        return [bot.spec for bot in self.dealt] + [f"{who}={bot.spec}" for who, bot in self.pinned.items()]

    def map(self, change: Callable[[Bot], Bot]) -> "BotMix":
        changed = {bot.name: change(bot) for bot in self.distinct}
        return BotMix(
            tuple(changed[bot.name] for bot in self.dealt),
            {character: changed[bot.name] for character, bot in self.pinned.items()},
        )


def built_in_bots(game: Game) -> dict[str, Path]:
    if not game.bots_folder.is_dir():
        raise InputError(f"game '{game.id}': its bots_folder, {game.bots_folder}, is not a folder")
    files = sorted(path for path in game.bots_folder.iterdir() if path.suffix in _SUFFIXES)
    return {path.stem.replace("_", "-"): path for path in files if not path.name.startswith("_")}


def resolve_mix(game: Game, specs: Sequence[str], characters: Iterable[str]) -> BotMix:
    """With no specs, or only pins, the game's quick bots fill the table."""
    specs = [each for spec in specs for each in (game.default_bots if _is_quick(game, spec) else [spec])]
    if len(specs) > MAX_BOTS - len(game.default_bots):
        raise InputError(f"--bots takes at most {MAX_BOTS - len(game.default_bots)} entries")
    known = list(characters)
    dealt: list[Bot] = []
    pinned: dict[str, Bot] = {}
    for spec in specs:
        parts = split_spec(spec)
        bot = resolve_bot(game, parts["bot"] + parts["weights"])
        if strangers := sorted(bot.character_weights.keys() - set(known)):
            warnings.warn(
                f"bot '{bot.spec}' has weights for {', '.join(strangers)}, which these rules lack. "
                + suggestion(strangers[0], known),
                InputWarning,
                stacklevel=1,
            )
        if not parts["pin"]:
            dealt.append(bot)
        elif (character := _pinned_to(game, parts["pin"], known)) in pinned:
            raise InputError(f"--bots pins two bots to {character}")
        else:
            pinned[character] = bot
    dealt = dealt or [resolve_bot(game, name) for name in game.default_bots]
    named = _named_apart([*dealt, *pinned.values()])
    return BotMix(tuple(named[: len(dealt)]), dict(zip(pinned, named[len(dealt) :], strict=True)))


def _is_quick(game: Game, spec: str) -> bool:
    return spec.strip().lower() == QUICK and QUICK not in built_in_bots(game)


def _pinned_to(game: Game, pin: str, characters: Sequence[str]) -> str:
    seat = re.fullmatch(r"(?:seat[ _-]?)?(\d{1,3})", pin := pin.strip(), re.IGNORECASE)
    if seat and pin.casefold() not in map(str.casefold, characters):
        return f"{_SEAT}{int(seat[1])}"
    return choose(game.character_noun, pin, characters)


def resolve_bot(game: Game, spec: str) -> Bot:
    """`greedy`, `my_bot.py`, `weights.toml` or `networks.json`, each with any number of `:weight=value`."""
    parts = split_spec(spec)
    if parts["pin"]:
        raise InputError(f"'{spec}': give one bot here, without a {game.character_noun}")
    if function := function_bot(game, spec.strip()):
        return function
    name, path = _locate(game, parts["bot"].strip(), Path())
    bot = _read_weights(game, name, path) if _holds_weights(path) else _read_bot(game, name, path)
    given = dict(_weight(text, spec) for text in parts["weights"].split(":")[1:])
    bot = replace(
        bot,
        name=name + parts["weights"],
        spec=spec.strip(),
        weights={**bot.weights, **given},
        character_weights={
            character: {key: value for key, value in weights.items() if key not in given}
            for character, weights in bot.character_weights.items()
        },
    )
    if retired := [name for name in bot.retired_weights if any(name in each for each in bot.given_weights)]:
        message = f"bot '{spec}' no longer has the weights {', '.join(retired)}, and plays without them"
        warnings.warn(message, InputWarning, stacklevel=1)
    if bot.weights.get("lookahead", 0) > 1 and bot.learns(game) and PLANNER in built_in_bots(game):
        bot = replace(
            bot, source=read_bot_source(built_in_bots(game)[PLANNER])
        )  # the learner with its search
    bot.check_weights(f"bot '{spec}'")
    return bot.with_data_read(game)


def _read_bot(game: Game, name: str, path: Path) -> Bot:
    if path.suffix.lower() != NETWORKS_SUFFIX:
        source = read_bot_source(path)
        if not source.is_built_in and any(takes_own_chance(each.text) for each in source.files.values()):
            warnings.warn(
                f"{path} uses random numbers of its own, so a seed may not give the same games twice. "
                "Take chance from roll(me.dice, n).",
                InputWarning,
                stacklevel=1,
            )
        return Bot(name, source, "")
    networks = read_networks(path, game)
    return Bot(name, learner_of(game).source, "", networks=networks, networks_file=path)


def learner_of(game: Game) -> Bot:
    able(game, Learns, "be played by the learner", "Name other bots in --bots.")
    return resolve_bot(game, LEARNER)


def _holds_weights(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def split_spec(spec: str) -> re.Match[str]:
    parts = _SPEC.fullmatch(spec.strip())
    if parts is None:
        raise InputError("--bots has an empty entry")
    return parts


def _weight(text: str, spec: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise InputError(f"bot '{spec}': {name} needs a number, not '{value}'") from None


def _locate(game: Game, text: str, folder: Path) -> tuple[str, Path]:
    if text.lower().endswith((*_SUFFIXES, NETWORKS_SUFFIX)):
        path = folder / Path(text).expanduser()
        if not path.is_file():
            raise InputError(f"{path}: no such bot file")
        return path.stem, path
    built_in = built_in_bots(game)
    name = text.lower().replace("_", "-")
    if name not in built_in:
        if name == QUICK:
            raise InputError(f"'{QUICK}' is a mix of bots; here, name one: {', '.join(game.default_bots)}")
        raise InputError(
            f"{unknown('bot', text, [*built_in, QUICK])} Your own bot is the path of its .py file."
        )
    return name, built_in[name]


def _read_weights(game: Game, name: str, path: Path) -> Bot:
    saved = read_document(path, WeightsFile)
    with errors_at(f"{path}, bot"):
        _, code = _locate(game, saved.bot, path.parent)
    if _holds_weights(code):
        raise InputError(f"{path}, bot: '{saved.bot}' is a file of weights; name the bot that they are for")
    bot = _read_bot(game, name, code)
    return replace(bot, weights=saved.weights, character_weights=saved.characters, note=saved.description)


def _named_apart(bots: list[Bot]) -> list[Bot]:
    """Results pool by name, so different bots that share one (greedy, mine/greedy.py) go by their specs."""

    def identity(bot: Bot) -> object:
        return bot.source.digest, bot.weights, bot.character_weights, bot.networks and bot.networks.digest

    def clashes(bot: Bot) -> bool:
        return any(other.name == bot.name and identity(other) != identity(bot) for other in bots)

    return [replace(bot, name=bot.spec) if clashes(bot) else bot for bot in bots]
