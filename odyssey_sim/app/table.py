"""One game in progress. The file is the game: every move is saved before the page hears of it."""

from pathlib import Path
from typing import Any, cast

from odyssey_sim.app.requests import Look, Turn
from odyssey_sim.app.workspace import Conflict
from odyssey_sim.bots.identity import digest
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.play.accounts import Frames
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.hints import hint_at
from odyssey_sim.play.scenes import Scene, as_json
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.play.steps import Json, Position
from odyssey_sim.play.undoing import why_no_undo
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.printing.cards import card_html
from odyssey_sim.present.printing.components import cards_of
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.errata import errata


class Table:
    def __init__(self, path: Path, game: SteppedGame) -> None:
        self.path, self.game = path, game
        self.written_at = path.stat().st_mtime_ns
        self._playable, self._people = cast(Playable, game.match.game), human_seats(game.match)
        self._name = self._playable.printed_names(game.match.ruleset.rules)

    def scene(self, position: Position | None = None) -> Scene:
        return self._playable.scene(position or self.game.last_position(), self._name)

    @property
    def version(self) -> str:
        """Keyed by the rules and the seed, so that nobody can try hands against it."""
        return digest([self.game.match.seed, self.game.match.ruleset.digest, list(self.game.answers)])[:16]

    def finished(self) -> Recording:
        if not self.game.finished:
            raise Conflict("That would show hidden things, so it waits until the game is over.")
        return self.game.recording

    def fixtures(self, printed: Ruleset) -> Json:
        """What never changes."""
        match = self.game.match
        return {
            "game": match.game.id,
            "title": match.game.title,
            "variant": match.ruleset.name,
            "changes": errata(printed, match.ruleset, [match.players]),
            "unit": match.game.score_unit,
            "has_scores": match.game.has_scores,
            "bots": [name for _, name in match.seating],
            "board": self._playable.board(match.ruleset.rules),
            "pieces": {key: card_html(card) for key, card in cards_of(match.ruleset).items()},
            "primer": [*self.scene().primer(), *match.game.caveats],
        }

    def look(self, look: Look) -> Json:
        """A hand goes only to a page which says that its own seat is at the screen."""
        game, scene, viewer = self.game, self.scene(), self._viewer(look.seat)
        frames, hand = self._account(viewer, look.frames_shown)
        log = self._playable.log(game.recording, self._name)
        return {
            "version": self.version,
            "seat": game.seat,
            "round": scene.seen["round"],
            "rounds": scene.seen.get("rounds"),
            "standings": [
                {
                    "name": scene.seat_name(number),
                    "piece": f"characters.{player.get('character')}",
                    "vp": player["vp"],
                    "city": player.get("city"),
                    "panels": list(map(as_json, scene.panels(number))),
                }
                for number, player in enumerate(scene.seen["players"])
            ],
            "notices": scene.notices(),
            "table": _shared(scene),
            "frames": frames,
            "why_no_undo": why_no_undo(game, log, hides_hands=self._playable.hides_hands),
            "hand": _hand(scene) if viewer and viewer == game.seat else hand,
            "scene": _decision(scene) if viewer and viewer == game.seat else None,
        }

    def _viewer(self, seat: int | None) -> int | None:
        """Whose hand may be shown, from 1."""
        if len(self._people) == 1:
            return min(self._people)
        return self.game.seat if seat == self.game.seat or not self._playable.hides_hands else None

    def _account(self, viewer: int | None, shown: int | None) -> tuple[list[Json], Json | None]:
        """The frames, and a lone person's last hand. Each new step has the table and the hand it left."""
        recording = self.game.recording
        frames, hands = Frames(self._playable.log(recording, self._name)), list[Json]()
        position_at = self._playable.positions(recording.ruleset.rules)
        lone = viewer if len(self._people) == 1 else None

        def observe(rules: Any, state: Any, sitting: Sitting) -> None:
            count = len(frames.frames)
            frames(rules, state, sitting)
            if not (frame := next(iter(frames.frames[count:]), None)):
                return

            def scene_of(me: Any) -> Scene:
                return self.scene(position_at("", rules, state.table, me))

            if is_new := shown is not None and count >= shown:
                frame["shared"] = _shared(scene_of(None))
            if lone and ((is_new and frame.get("seat") == lone - 1) or "sources" in frame):
                frame["hand"] = _hand(scene_of(state.seats[lone - 1]))
                hands.append(frame["hand"])

        recording.play(observer=observe)
        return frames.frames, hands[-1] if hands else None

    def play(self, turn: Turn) -> None:
        self._require_turn(turn)
        if not turn.moves:
            raise InputError("There is nothing to do, as every amount is 0. Give an amount first.")
        self.game.play_together(turn.moves)
        self._save()

    def undo(self, turn: Turn) -> None:
        self._require_seen(turn)
        log = self._playable.log(self.game.recording, self._name)
        if reason := why_no_undo(self.game, log, hides_hands=self._playable.hides_hands):
            raise InputError(reason)
        self.game.undo_together()
        self._save()

    def hint(self, turn: Turn) -> Json:
        self._require_turn(turn)
        return hint_at(self.game, self.scene())._asdict()

    def _require_seen(self, turn: Turn) -> None:
        if turn.version != self.version:
            raise Conflict(
                "The game has moved on in another tab, so nothing was done. This is where it stands."
            )

    def _require_turn(self, turn: Turn) -> None:
        self._require_seen(turn)
        if self.game.finished or self._viewer(turn.seat) != self.game.seat:
            raise Conflict("It is not that seat's turn. Pass the screen to the player whose turn it is.")

    def _save(self) -> None:
        self.written_at = 0  # if this fails, the game is read from its file again
        self.written_at = self.game.save(self.path).stat().st_mtime_ns


def _shared(scene: Scene) -> list[Json]:
    return list(map(as_json, scene.table()))


def _hand(scene: Scene) -> Json:
    seat, secrets = int(scene.position.me.number), scene.position.private()
    panels = list(map(as_json, scene.panels(seat, secrets)))
    return {"seat": seat, "panels": panels, "journeys": scene.journeys(secrets)}


def _decision(scene: Scene) -> Json:
    """An offer that a later menu has too is left to that one."""
    menus = scene.menus()
    for at, menu in enumerate(menus):
        later = [offer.moves for each in menus[at + 1 :] for offer in each.offers]
        menu.offers, menu.shortlist = [each for each in menu.offers if each.moves not in later], ()
    return {
        "prompt": scene.prompt(),
        "menus": list(map(as_json, menus)),
        "onward": as_json(scene.onward()),
        "unused": scene.unused(),
    }
