"""The folder of saved work, and the only way from a name that the page gives to a file."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any

import tomlkit

from odyssey_sim.api.recordings import GAMES
from odyssey_sim.app.requests import Rules
from odyssey_sim.bots.identity import digest
from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.files import write_file
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.present.playable import Playable
from odyssey_sim.results.saved_runs import RESULT
from odyssey_sim.rules.fields import FORMAT
from odyssey_sim.rules.player_counts import split_key
from odyssey_sim.rules.rulesets import BASE, Ruleset, load_ruleset, recipe_files, variant_files
from odyssey_sim.rules.stacks import JOIN
from odyssey_sim.studies.rebalance.variant_file import variant_text

_NAME = re.compile(r"[^\W_][\w-]{0,59}")


class Missing(InputError):
    """The page names something that is not there."""


class Conflict(InputError):
    """It would undo someone's work, such as a move from another tab."""


def fresh_name(kind: str) -> str:
    return f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(2)}"


@dataclass(frozen=True)
class Workspace:
    folder: Path
    data: Path | None = None
    data_game: str = ""
    """The game that the app opens with, as `--game` names it. `data` holds its rules."""

    def playable(self) -> list[Game]:
        games = map(get_game, dict.fromkeys(filter(None, [self.data_game, *game_ids()])))
        return [each for each in games if isinstance(each, Playable)]

    def game(self, name: str) -> Game:
        games = {each.id: each for each in self.playable()}
        return games[choose("game", name, games)]

    def data_of(self, game: Game) -> Path | None:
        return self.data if game.argument == self.data_game else None

    def bot(self, game: Game, name: str) -> str:
        return choose("bot", name, built_in_bots(game))

    def shipped_variants(self, game: Game) -> dict[str, Path]:
        return variant_files(game, self.data_of(game)) | recipe_files(game, self.data_of(game))

    def own_variants(self, game: Game) -> dict[str, Path]:
        files = sorted((self.folder / "variants" / game.id).glob("*.toml"))
        return {each.stem: each for each in files if each.stem not in (BASE, *self.shipped_variants(game))}

    def starting_options(self, rules: Rules) -> dict[str, Any]:
        """For the public functions."""
        game = self.game(rules.game)
        if rules.players not in game.player_counts:
            raise InputError(f"{game.title} is not for {rules.players} players")
        own = self.own_variants(game)
        name = choose("variant", rules.variant, [BASE, *self.shipped_variants(game), *own])
        variant = str(own.get(name, name))
        return {
            "game": game.argument,
            "data": self.data_of(game),
            "variants": variant,
            "players": rules.players,
        }

    def options(self, rules: Rules) -> dict[str, Any]:
        """No option removes an entry, so removals go into a small variant that lies over the starting one."""
        options = self.starting_options(rules)
        if removed := [split_key(each.key)[1] for each in rules.edits if not each.values]:
            text = tomlkit.dumps({"format": FORMAT, "game": self.game(rules.game).id, "remove": removed})
            path = self.folder / "removals" / f"without-{digest(text)[:8]}.toml"
            options["variants"] += f"{JOIN}{path if path.exists() else write_file(path, text)}"
        return options | {
            "settings": {key: value for each in rules.edits for key, value in each.values.items()}
        }

    def ruleset(self, rules: Rules) -> Ruleset:
        options = self.options(rules)
        return load_ruleset(self.game(rules.game), options["variants"], options["settings"], options["data"])

    def start(self, rules: Rules) -> Ruleset:
        return self.ruleset(rules.model_copy(update={"edits": []}))

    def save_variant(self, rules: Rules, name: str, *, replaces: bool) -> Path:
        game, name = self.game(rules.game), "-".join(name.lower().split())
        if not _NAME.fullmatch(name):
            raise InputError("A name is up to 60 letters, digits, hyphens and underscores.")
        if name in (BASE, *self.shipped_variants(game)):
            raise InputError(f"The game has a variant called {name} already. Choose another name.")
        if name in self.own_variants(game) and not replaces:
            raise Conflict(f"You have a variant called {name} already.")
        printed = load_ruleset(game, data=self.data_of(game))
        text = variant_text(
            printed, self.ruleset(rules), f"From the workbench, starting with {rules.variant}."
        )
        return write_file(self.folder / "variants" / game.id / f"{name}.toml", text)

    def games(self) -> dict[str, Path]:
        """The latest first, as are `runs`."""
        return _by_name([(each.stem, each) for each in (self.folder / GAMES).glob("*.json")])

    def new_game_file(self) -> Path:
        return self.folder / GAMES / f"{fresh_name('game')}.json"

    def runs(self) -> dict[str, Path]:
        return _by_name([(each.parent.name, each) for each in (self.folder / "runs").glob(f"*/{RESULT}")])

    def new_run_folder(self, kind: str) -> Path:
        return self.folder / "runs" / fresh_name(kind)


def named(name: str, files: dict[str, Path], kind: str) -> Path:
    if name not in files:
        raise Missing(f"There is no such {kind} in the folder of saved work.")
    return files[name]


def _by_name(files: list[tuple[str, Path]]) -> dict[str, Path]:
    return dict(sorted(files, key=lambda each: -each[1].stat().st_mtime))
