"""The loop: tell what has happened, show the open decision, and act on what is typed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from odyssey_sim.core.errors import BotError, InputError
from odyssey_sim.core.files import require_writable
from odyssey_sim.core.shell import as_command
from odyssey_sim.engine.abilities import able
from odyssey_sim.play.answers import Answer
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.play.steps import Json
from odyssey_sim.play.undoing import why_no_undo
from odyssey_sim.present.hotseat.choosing import Chooser
from odyssey_sim.present.hotseat.entries import completions, fill_slots, one_of
from odyssey_sim.present.hotseat.game_file import GameFile
from odyssey_sim.present.hotseat.screen import Screen
from odyssey_sim.present.hotseat.terminal import Quit, Terminal, aligned
from odyssey_sim.present.playable import Playable

_HELP = [
    ("hint [BOT]", "what a bot would do next"),
    ("undo", "take back the last entry"),
    ("save [FILE]", "keep this position in a file of its own, for 'play --load FILE'"),
    ("quit", "leave the game, which is saved after every move"),
    ("Leave out any part of a move to choose from a list. The start of a word is enough.",),
]
_UNFINISHED = "The game was left unfinished."


class Session:
    def __init__(self, game: SteppedGame, file: GameFile) -> None:
        self._game, self._file = game, file
        self._kept: Sequence[Answer] = game.answers  # as the file has them, or as the seed gives them
        self._named: Path | None = None  # by the latest `save`
        self._playable = able(
            game.match.game, Playable, "be played by hand", "'replay' shows its bots' games."
        )
        self._terminal = Terminal(is_shared=len(human_seats(game.match)) > 1)
        self._told: list[str] = []

    def run(self) -> None:
        match, announce = self._game.match, self._terminal.announce
        deal = f"game {self._game.index} of seed {match.seed}"
        try:
            announce(f"{match.game.title}, variant {match.ruleset.name}: {deal}")
            announce("Answer with a number from the menu. 'help' lists what else you can type.")
            try:
                self._play()
            finally:
                self._terminal.hide()
        except Quit:
            announce(_UNFINISHED)
        except KeyboardInterrupt:
            announce(f"\n{_UNFINISHED}")
            raise
        finally:
            self._keep()  # an entry of several moves may have been cut short
            if self._file.path:
                announce(_how_to_load(self._file.path, "The game is saved. To open it again"))

    def _play(self) -> None:
        game, terminal = self._game, self._terminal
        self._tell()
        while game.position:
            seat = game.seat
            unit = game.match.game.score_unit * game.match.game.has_scores
            screen = Screen(self._playable.scene(game.position, str), unit)
            if any(game.position.private().values()):
                terminal.hand_to(screen.who)
            terminal.show(screen.lines())
            while not terminal.ask("> ", partial(self._obey, screen)):
                pass
            try:
                self._keep()
            except InputError as failure:
                terminal.announce(f"The game is not saved: {failure}. 'save FILE' saves it elsewhere.")
            if game.seat != seat:
                terminal.hide()
            self._tell()

    def _keep(self) -> None:
        if self._game.answers != self._kept:
            before, now = self._file.path, self._file.keep(self._game)
            self._kept = self._game.answers
            if before and now != before:
                self._terminal.announce(
                    f"{before} has been changed elsewhere, so this game goes on in {now}."
                )

    def _tell(self) -> None:
        """From the first line that is new: the last may have been rewritten."""
        log = self._game.log()
        known = 0
        while known < min(len(log), len(self._told)) and log[known] == self._told[known]:
            known += 1
        for line in log[known:]:
            self._terminal.announce(line)
        self._told = log

    def _obey(self, screen: Screen, entry: str) -> bool:
        """True if the game has changed."""
        if not entry:
            self._terminal.show(screen.lines())
            return False
        (first, *words), chooser, looks = entry.split(), Chooser(screen, self._terminal), screen.looks()
        if moves := chooser.answer(entry):
            return self._make(moves)
        chooser.require_timely(first.lower())
        verbs = screen.scene.position.verbs_by_hook[screen.scene.position.hook]
        word, known = first.replace("?", "help"), [*verbs, *looks, "hint", "undo", "save", "help"]
        if not (verbs[1:] or completions(word, known)) and (offers := screen.menus[0].shortlist):
            options = ", ".join(each.label for each in offers)
            raise InputError(
                f"'{first}' is not known here. The options are: {options}. 'help' lists the rest."
            )
        verb = one_of(word, known)
        if verb in verbs:
            return self._make(chooser.command(verb, words))
        if verb == "undo":
            fill_slots(words, {})
            return self._undo()
        rest = entry.removeprefix(first).strip().strip("\"'")
        if verb in ("hint", "save"):
            try:
                lines = self._hint(screen, rest) if verb == "hint" else self._save(rest)
            except (BotError, OSError, RuntimeError) as failure:  # a bad bot or path must not lose the game
                raise InputError(str(failure)) from None
        elif verb == "help":
            rows = [(each.usage, each.meaning) for each in screen.scene.commands().values()]
            rows += [(word + " [CITY]" * (word == "map"), meaning) for word, (meaning, _) in looks.items()]
            lines = aligned([*rows, *_HELP])
        else:
            places = {"place": screen.scene.places()} if verb == "map" else {}
            lines = looks[verb][1](*fill_slots(words, places).values())
        self._terminal.show(lines)
        return False

    def _make(self, moves: list[Json]) -> bool:
        self._game.play_together(moves)
        return True

    def _undo(self) -> bool:
        log = self._playable.log(self._game.recording, str)
        if self._game.last_entry() and (
            reason := why_no_undo(self._game, log, hides_hands=self._playable.hides_hands)
        ):
            raise InputError(f"Not allowed. {reason}")
        self._game.undo_together()
        self._told = self._game.log()
        self._terminal.announce("The last entry is taken back.")
        return True

    def _hint(self, screen: Screen, bot: str) -> list[str]:
        bot = bot or self._game.match.game.default_bots[0]
        moves = self._game.hint(bot)
        return [f"  {bot} would: {'; '.join(map(screen.scene.said, moves))}"]

    def _save(self, name: str) -> list[str]:
        if not (path := Path(name).expanduser() if name else self._named):
            path = self._file.keep(self._game)
        else:
            if self._file.would_lose(require_writable(path, "save")):
                question = f"{path} holds something that was not saved from here. Replace it (yes or no)?"
                if self._terminal.follow_up(question, lambda entry: one_of(entry, ["yes", "no"])) == "no":
                    return ["  Not saved."]
            self._named = self._file.save(self._game, path)
            if self._game.answers != self._kept:  # its own file could not be written
                self._file.path, self._kept = path, self._game.answers
        return [_how_to_load(path, "  Saved. To go on later")]


def _how_to_load(path: Path, opening: str) -> str:
    return f"{opening}: odyssey-sim play --load {as_command([str(path)])}"
