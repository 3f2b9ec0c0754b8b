"""Games in progress. The file is the game: every move is saved before the page hears of it."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import cast

import odyssey_sim
from odyssey_sim.api.stepping import with_networks
from odyssey_sim.app.requests import GameWanted, Turn
from odyssey_sim.app.workspace import Conflict, Workspace, named
from odyssey_sim.bots.identity import digest
from odyssey_sim.bots.specs import LEARNER, resolve_bot
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.play.accounts import Frames
from odyssey_sim.play.scenes import Scene, as_json
from odyssey_sim.play.seating import HUMAN, human_seats, seated
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.play.steps import Json, Position
from odyssey_sim.present.playable import Playable
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.studies.request import LARGEST_SEED, Request

_FRESH_SEEDS = 10**9
_MOST_OPEN = 16  # each parks an engine on a thread


class Table:
    def __init__(self, path: Path, game: SteppedGame) -> None:
        self.path, self.game = path, game
        self.written_at = path.stat().st_mtime_ns
        self._playable = cast(Playable, game.match.game)
        self._name = self._playable.printed_names(game.match.ruleset.rules)

    def scene(self, position: Position | None = None) -> Scene:
        return self._playable.scene(position or self.game.last_position(), self._name)

    @property
    def version(self) -> str:
        """Keyed by the rules and the seed, so that nobody can try hands against it."""
        return digest([self.game.match.seed, self.game.match.ruleset.digest, list(self.game.answers)])[:16]

    def fixtures(self) -> Json:
        """What never changes."""
        match, scene = self.game.match, self.scene()
        return {
            "title": match.game.title,
            "variant": match.ruleset.name,
            "unit": match.game.score_unit,
            "bots": [name for _, name in match.seating],
            "board": scene.board(),
            "primer": [*scene.primer(), *match.game.caveats],
        }

    def look(self, seat: int | None) -> Json:
        """A hand goes only to a page which says that its own seat is at the screen."""
        game, scene, humans = self.game, self.scene(), human_seats(self.game.match)
        game.recording.play(observer=(frames := Frames(self._playable.log(game.recording, self._name))))
        return {
            "version": self.version,
            "seat": game.seat,
            "round": scene.seen["round"],
            "rounds": scene.seen.get("rounds"),
            "standings": [
                {
                    "name": scene.seat_name(number),
                    "vp": player["vp"],
                    "city": player.get("city"),
                    "panels": list(map(as_json, scene.panels(number))),
                }
                for number, player in enumerate(scene.seen["players"])
            ],
            "notices": scene.notices(),
            "frames": frames.frames,
            "can_undo": any(each.seat in humans for each in game.answers),
            "scene": _decision(scene) if self._may_see(seat) else None,
        }

    def play(self, turn: Turn) -> None:
        self._require(turn, needs_seat=True)
        if not turn.moves:
            raise InputError("There is nothing to do, as every amount is 0. Give an amount first.")
        self.game.play_together(turn.moves)
        self._save()

    def undo(self, turn: Turn) -> None:
        self._require(turn, needs_seat=False)
        self.game.undo_together()
        self._save()

    def hint(self, turn: Turn) -> Json:
        self._require(turn, needs_seat=True)
        moves = self.game.hint(LEARNER)
        return {"moves": moves, "words": list(map(self.scene().said, moves))}

    def _may_see(self, seat: int | None) -> bool:
        is_secret = self._playable.hides_hands and len(human_seats(self.game.match)) > 1
        return not self.game.finished and (seat == self.game.seat or not is_secret)

    def _require(self, turn: Turn, *, needs_seat: bool) -> None:
        if turn.version != self.version:
            raise Conflict(
                "The game has moved on in another tab, so nothing was done. This is where it stands."
            )
        if needs_seat and not self._may_see(turn.seat):
            raise Conflict("It is not that seat's turn. Pass the screen to the player whose turn it is.")

    def _save(self) -> None:
        self.written_at = 0  # if this fails, the game is read from its file again
        self.written_at = self.game.save(self.path).stat().st_mtime_ns


def _decision(scene: Scene) -> Json:
    """For the deciding seat alone."""
    hand = scene.position.private()
    return {
        "prompt": scene.prompt(),
        "menus": list(map(as_json, scene.menus())),
        "onward": as_json(scene.onward()),
        "panels": list(map(as_json, [*scene.panels(scene.position.me.number, hand), *scene.table()])),
        "journeys": scene.journeys(hand),
    }


class Tables:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._open: dict[str, Table] = {}
        self._locks: dict[str, threading.Lock] = {}

    def deal(self, wanted: GameWanted) -> str:
        game = self.dealt(wanted)
        path = game.save(self._workspace.new_game_file())
        self._keep(Table(path, game))
        return path.stem

    def dealt(self, wanted: GameWanted) -> SteppedGame:
        seed = parse_count(
            wanted.seed.strip() or secrets.randbelow(_FRESH_SEEDS), "The seed", 0, LARGEST_SEED
        )
        match = Request.of(**self._workspace.options(wanted.rules), seed=seed).only_match("a game by hand")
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
        if wanted.rules.edits:
            match = match.with_rules(replace(match.ruleset, name=f"{wanted.rules.variant} (edited)"))
        return SteppedGame(seated(match, seats), 0, (), with_networks)

    @contextmanager
    def at(self, name: str) -> Iterator[Table]:
        """One request at a time."""
        path = named(name, self._workspace.games(), "game")
        with self._locks.setdefault(name, threading.Lock()):
            table = self._open.get(name)
            if not table or table.written_at != path.stat().st_mtime_ns:
                table = Table(path, odyssey_sim.load_game(path))
            self._keep(table)
            yield table

    def _keep(self, table: Table) -> None:
        others = [each for each in list(self._open.items()) if each[0] != table.path.stem]
        self._open = dict([*others[1 - _MOST_OPEN :], (table.path.stem, table)])
