"""The progress bar and the notice while compiling, both on standard error."""

from typing import Any

from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from odyssey_sim.compiler.loader import on_compile
from odyssey_sim.report.terminal import new_console
from odyssey_sim.workers.runner import Monitor

_NOTICE = "Compiling. The first run takes about a quarter of a minute, and a new bot a few seconds."


class CompileNotice:
    """Says, once, that the compiler has started work."""

    def __init__(self, console: Any) -> None:
        self._console = console
        self._said = False
        on_compile.append(self._say)

    def _say(self) -> None:
        if not self._said:
            self._said = True
            self._console.print(_NOTICE, style="dim")

    def close(self) -> None:
        on_compile.remove(self._say)


class ProgressBar(Monitor):
    def __init__(self) -> None:
        console = new_console(stderr=True)
        self._notice = CompileNotice(console)
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.completed:,} of {task.total:,}"),
            TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=not (console.is_terminal or console.is_jupyter),
        )
        self._task = self._progress.add_task("", total=0)

    def begin(self, label: str, games: int) -> None:
        self._progress.reset(self._task, total=games, description=label)
        self._progress.start()

    def advance(self, games: int) -> None:
        self._progress.advance(self._task, games)

    def close(self) -> None:
        if self._progress.live.is_started:
            self._progress.stop()
        self._notice.close()
