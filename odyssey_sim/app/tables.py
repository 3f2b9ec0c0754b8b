"""The games that are open, and dealing a new one."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import odyssey_sim
from odyssey_sim.api.stepping import with_networks
from odyssey_sim.app.designs import Designs
from odyssey_sim.app.requests import GameWanted
from odyssey_sim.app.table import Table
from odyssey_sim.app.workspace import Workspace, named
from odyssey_sim.bots.specs import resolve_bot
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.files import write_file
from odyssey_sim.play.saved_games import copy_of_game
from odyssey_sim.play.seating import HUMAN, seated
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.studies.request import LARGEST_SEED, Request

_FRESH_SEEDS = 10**9
_MOST_OPEN = 16  # each parks an engine on a thread


class Tables:
    def __init__(self, workspace: Workspace, designs: Designs) -> None:
        self._workspace, self._designs = workspace, designs
        self._open: dict[str, Table] = {}
        self._locks: dict[str, threading.Lock] = {}

    def deal(self, wanted: GameWanted) -> str:
        game = self.dealt(wanted)
        path, played = game.save(self._workspace.new_game_file()), game.match.game
        if played.file:  # its designer will go on editing it
            write_file(copy_of_game(path.parent, played.file.name, played.digest), played.file.read_bytes())
        self._keep(Table(path, game))
        return path.stem

    def dealt(self, wanted: GameWanted) -> SteppedGame:
        seed = parse_count(
            wanted.seed.strip() or secrets.randbelow(_FRESH_SEEDS), "The seed", 0, LARGEST_SEED
        )
        options = self._workspace.options(self._designs.of(wanted.rules), wanted.rules.players)
        match = Request.of(**options, seed=seed).only_match("a game by hand")
        game = match.game
        if len(wanted.seats) != match.players:
            raise InputError(f"A game of {match.players} needs {match.players} seats. Fill each one.")
        chosen = [
            each.character and choose(game.character_noun, each.character, match.characters)
            for each in wanted.seats
        ]
        if any(chosen) and match.mode.is_drafted:
            raise InputError(
                "These rules have a draft, so the characters are picked in the game. Choose none here."
            )
        if any(each and chosen.count(each) > 1 for each in chosen):
            raise InputError(f"Two seats have the same {game.character_noun}. Change one of them.")
        free = iter(name for name, _ in match.deal(0) if name not in chosen)
        seats = [
            (
                name or next(free),
                None if each.bot == HUMAN else resolve_bot(game, self._workspace.bot(game, each.bot)),
            )
            for name, each in zip(chosen, wanted.seats, strict=True)
        ]
        return SteppedGame(seated(match, seats), 0, (), with_networks)

    @contextmanager
    def at(self, name: str) -> Iterator[Table]:
        """One request at a time."""
        with self.lock_of(name):
            path = named(name, self._workspace.games(), "game")
            table = self._open.get(name)
            if not table or table.written_at != path.stat().st_mtime_ns:
                table = Table(path, odyssey_sim.load_game(path))
            self._keep(table)
            yield table

    def lock_of(self, name: str) -> threading.Lock:
        """While it is held, no move is made in that game."""
        return self._locks.setdefault(name, threading.Lock())

    def _keep(self, table: Table) -> None:
        others = [each for each in list(self._open.items()) if each[0] != table.path.stem]
        self._open = dict([*others[1 - _MOST_OPEN :], (table.path.stem, table)])
