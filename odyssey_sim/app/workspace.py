"""The folder of saved work, and the only way from a name that the page gives to a file."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from odyssey_sim.app.names import file_name, variant_name
from odyssey_sim.bots.identity import digest
from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.core.errors import InputError, WriteError, choose
from odyssey_sim.core.files import write_file
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.play.saved_folders import GAMES
from odyssey_sim.present.playable import Playable
from odyssey_sim.results.saved_runs import RESULT
from odyssey_sim.rules.rulesets import BASE, Ruleset, load_ruleset, recipe_files, variant_files
from odyssey_sim.studies.rebalance.variant_file import variant_text

LOG_SUFFIXES = (".csv", ".xlsx", ".ods", ".json")


class Missing(InputError):
    """The page names something that is not there."""


class Conflict(InputError):
    """It would undo someone's work, such as a move from another tab."""


class Design(NamedTuple):
    """A set of rules, and what `--variant` takes for them."""

    ruleset: Ruleset
    variant: str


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

    def data_of(self, game: Any) -> Path | None:
        return self.data if game.argument == self.data_game else None

    def bot(self, game: Game, name: str) -> str:
        return choose("bot", name, built_in_bots(game))

    def shipped_variants(self, game: Game) -> dict[str, Path]:
        return variant_files(game, self.data_of(game)) | recipe_files(game, self.data_of(game))

    def own_variants(self, game: Game) -> dict[str, Path]:
        files, taken = (
            (self.folder / "variants" / game.id).glob("*.toml"),
            (BASE, *self.shipped_variants(game)),
        )
        return _latest_first([(each.stem, each) for each in files if each.stem not in taken])

    def variants(self, game: Game) -> dict[str, Path]:
        return self.own_variants(game) | self.shipped_variants(game)

    def printed(self, game: Any) -> Ruleset:
        return self.loaded(game, BASE)

    def loaded(self, game: Any, variant: str) -> Ruleset:
        """The files are read again only once one of them has changed."""
        return _loaded(game, variant, self.data_of(game), self.stamp(game))

    def stamp(self, game: Any) -> tuple[object, ...]:
        """It changes whenever a file of this game's rules does."""
        data = self.data_of(game)
        places = [self.folder / "variants" / game.id, *([data.expanduser()] if data else [])]
        files = (each for place in places for each in (place, *place.glob("*"), *place.glob("*/*.toml")))
        return tuple((each, each.stat().st_mtime_ns, each.stat().st_size) for each in files if each.is_file())

    def variant(self, game: Game, name: str) -> Design:
        name = choose("variant", name, [BASE, *self.variants(game)])
        variant = str(self.own_variants(game).get(name, name))
        return Design(self.loaded(game, variant), variant)

    def text_of(self, ruleset: Ruleset, description: str = "") -> str:
        return variant_text(self.printed(ruleset.game), ruleset, description)

    def kept(self, name: str, text: str) -> Path:
        """Rules that are no saved variant still need a file, for the command that repeats a run of them."""
        path = self.folder / "rules" / digest(text)[:10] / f"{file_name(name)}.toml"
        return path if path.exists() else write_file(path, text)

    def design(self, ruleset: Ruleset, name: str) -> Design:
        return Design(replace(ruleset, name=name), str(self.kept(name, self.text_of(ruleset))))

    def options(self, design: Design, players: int) -> dict[str, Any]:
        """For the public functions."""
        game: Any = design.ruleset.game
        if players not in game.player_counts:
            raise InputError(f"{game.title} is not for {players} players.")
        return {
            "game": game.argument,
            "data": self.data_of(game),
            "variants": design.variant,
            "players": players,
        }

    def new_variant_file(self, game: Game, typed: str) -> Path:
        if (name := variant_name(typed)) in (BASE, *self.shipped_variants(game)):
            raise InputError(f"The game has a variant called {name} already. Choose another name.")
        return self.folder / "variants" / game.id / f"{name}.toml"

    def save_variant(self, game: Game, text: str, typed: str, replaces: str) -> Path:
        path = self.new_variant_file(game, typed)
        if path.exists():
            if variant_name(replaces or BASE) != path.stem:
                raise Conflict(f"You have a variant called {path.stem} already.")
            write_file(self._in_the_bin(path), path.read_bytes())
        return write_file(path, text)

    def games(self) -> dict[str, Path]:
        return _latest_first([(each.stem, each) for each in (self.folder / GAMES).glob("*.json")])

    def new_game_file(self) -> Path:
        return self.folder / GAMES / f"{fresh_name('game')}.json"

    def runs(self) -> dict[str, Path]:
        return _latest_first(
            [(each.parent.name, each) for each in (self.folder / "runs").glob(f"*/{RESULT}")]
        )

    def new_run_folder(self, kind: str) -> Path:
        return self.folder / "runs" / fresh_name(kind)

    @property
    def logs_folder(self) -> Path:
        return self.folder / "playtests"

    def logs(self) -> dict[str, Path]:
        files = self.logs_folder.glob("[!.]*")
        return _latest_first([(each.name, each) for each in files if each.suffix.lower() in LOG_SUFFIXES])

    def discard(self, path: Path) -> None:
        """Nothing is ever deleted outright."""
        move(path, self._in_the_bin(path))

    def _in_the_bin(self, path: Path) -> Path:
        return self.folder / "deleted" / fresh_name("deleted") / path.relative_to(self.folder)


@lru_cache(64)
def _loaded(game: Game, variant: str, data: Path | None, _stamp: object) -> Ruleset:
    return load_ruleset(game, variant, data=data)


def move(path: Path, to: Path) -> None:
    if to.exists() and not to.samefile(path):
        raise Conflict(
            f"There is one called {to.name.removesuffix(path.suffix)} already. Choose another name."
        )
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        path.rename(to)
    except OSError as error:
        raise WriteError(to, error) from None


def named(name: str, files: dict[str, Path], kind: str) -> Path:
    if name not in files:
        raise Missing(f"There is no such {kind} in the Library. It may have been renamed or deleted.")
    return files[name]


def _latest_first(files: list[tuple[str, Path]]) -> dict[str, Path]:
    return dict(sorted(files, key=lambda each: -each[1].stat().st_mtime))
