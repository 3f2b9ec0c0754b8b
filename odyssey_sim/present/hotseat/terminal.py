"""The keyboard and the screen, which several people may share."""

import ctypes
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from odyssey_sim.core.errors import InputError

T = TypeVar("T")

# A terminal's second screen has no scrollback, and what it showed is gone once it closes.
OPEN_PRIVATE_SCREEN, CLOSE_PRIVATE_SCREEN = "\x1b[?1049h\x1b[2J\x1b[H", "\x1b[2J\x1b[?1049l"
_WINDOWS_OUTPUT, _WINDOWS_OBEYS_ESCAPES = -11, 4  # STD_OUTPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING


class Quit(Exception):
    """The people have left, or their input has ended."""


class Terminal:
    def __init__(self, *, is_shared: bool) -> None:
        self._is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._hides = is_shared and self._is_interactive
        self._unannounced: list[str] | None = None  # a list while the private screen is open
        if self._is_interactive:
            with suppress(ImportError):
                import readline  # gives `input` line editing

                readline.set_auto_history(not is_shared)  # an entry may name a ticket

    def announce(self, line: str) -> None:
        """Something that everyone may know."""
        if self._unannounced is not None:
            self._unannounced.append(line)
        self.show([line])

    def show(self, lines: Iterable[str]) -> None:
        if self._is_interactive:
            lines = [folded(line, shutil.get_terminal_size().columns) for line in lines]
        print("\n".join(lines), flush=True)

    def hand_to(self, who: str) -> None:
        """What is shown from now until `hide` is for this person alone."""
        if self._hides and self._unannounced is None:
            self.ask(f"{who}: press Enter when only you can see the screen. ", lambda _: None)
            _switch_screen(OPEN_PRIVATE_SCREEN)
            self._unannounced = []

    def hide(self) -> None:
        if self._unannounced is not None:
            lines, self._unannounced = self._unannounced, None
            _switch_screen(CLOSE_PRIVATE_SCREEN)
            if lines:
                self.show(lines)

    def ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        """Until `understand` takes the entry without an InputError."""
        while True:
            try:
                return understand(self._read(prompt))
            except InputError as reason:
                self.show([f"  {reason}"])

    def follow_up(self, question: str, understand: Callable[[str], T]) -> T:
        """A question that may be left unanswered, which drops the command that raised it."""
        answer = self.ask(
            f"{question} Enter goes back > ", lambda entry: [understand(entry)] if entry else []
        )
        if not answer:
            raise InputError("Nothing done. Enter shows the menu again.")
        return answer[0]

    def _read(self, prompt: str) -> str:
        try:
            entry = "".join(letter if letter.isprintable() else " " for letter in input(prompt)).strip()
        except UnicodeDecodeError:
            raise InputError("That was not readable text. Type it again.") from None
        except (EOFError, OSError):
            self.show([""])
            raise Quit from None
        if not self._is_interactive:
            self.show([entry])
        if entry.lower() in ("q", "quit", "exit"):
            raise Quit
        return entry


def _switch_screen(escapes: str) -> None:
    """A Windows console obeys them only when asked to. An old one never does, and is wiped instead."""
    if sys.platform == "win32":
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(kernel.GetStdHandle(_WINDOWS_OUTPUT))
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        if not kernel.SetConsoleMode(console, mode.value | _WINDOWS_OBEYS_ESCAPES):
            os.system("cls")
            return
    print(escapes, end="", flush=True)


def aligned(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    """A row's last cell may run on under the columns to its right."""
    widths = [
        max(len(row[column]) for row in rows if column < len(row) - 1)
        for column in range(max(map(len, rows), default=1) - 1)
    ]
    return [(indent + "  ".join([*map(str.ljust, row[:-1], widths), row[-1]])).rstrip() for row in rows]


def folded(line: str, width: int) -> str:
    """A long line goes on under one of its columns."""
    if len(line) <= width:
        return line
    indent = " " * (line.rfind("  ", 0, width * 2 // 3) + 2)
    return textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)


def numbered(rows: Sequence[Sequence[str]]) -> list[str]:
    return aligned([(f"{number:>2}", *row) for number, row in enumerate(rows, 1)])
