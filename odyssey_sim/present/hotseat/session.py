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
from odyssey_sim.present.hotseat.entries import fill_slots, one_of
from odyssey_sim.present.hotseat.game_file import GameFile
from odyssey_sim.present.hotseat.screen import PlaysByHand, Screen
from odyssey_sim.present.hotseat.terminal import Quit, Terminal, aligned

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
        self._screens = able(game.match.game, PlaysByHand, "play by hand")
        self._terminal = Terminal(is_shared=len(human_seats(game.match)) > 1)
        self._told: list[str] = []
        self._entries: list[int] = []  # how many moves each one made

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
            seat, screen = game.seat, self._screens.screen(game.position, terminal)
            if screen.is_private:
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
        first, *words = entry.split()
        if screen.is_answer(first):
            return self._make(screen.answer(entry))
        if first.lower() in screen.position.forms and (reason := screen.position.untimely(first.lower())):
            raise InputError(f"Not allowed: {reason}.")
        looks = screen.looks()
        verb = one_of(first.replace("?", "help"), [*screen.verbs, *looks, "hint", "undo", "save", "help"])
        if verb in screen.verbs:
            return self._make(screen.command(verb, words))
        if verb == "undo":
            fill_slots(words, {})
            return self._undo()
        rest = entry.removeprefix(first).strip().strip("\"'")
        if verb in ("hint", "save"):
            try:
                lines = self._hint(screen, rest) if verb == "hint" else self._save(rest)
            except (BotError, OSError, RuntimeError) as failure:  # a bad bot or path must not lose the game
                raise InputError(str(failure)) from None
        else:
            lines = aligned([*screen.help, *_HELP]) if verb == "help" else looks[verb](words)
        self._terminal.show(lines)
        return False

    def _make(self, moves: list[Json]) -> bool:
        """All of them or none."""
        for made, move in enumerate(moves):
            if self._game.position and (reason := self._game.position.objection(move)):
                for _ in range(made):
                    self._game.undo()
                raise InputError(f"Not allowed: {reason}.")
            self._game.play(move)
        self._entries.append(len(moves))
        return True

    def _undo(self) -> bool:
        for _ in range(self._entries.pop() if self._entries else 1):
            self._game.undo()
        self._told = self._game.log()
        self._terminal.announce("The last entry is taken back.")
        return True

    def _hint(self, screen: Screen, bot: str) -> list[str]:
        bot = bot or self._game.match.game.default_bots[0]
        moves = self._game.hint(bot)
        return [f"  {bot} would: {'; '.join(screen.describe(move)[0] for move in moves)}"]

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
