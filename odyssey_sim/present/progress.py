"""What is shown on standard error during a wait: a progress bar, a first look and the notice of compiling."""

from typing import Any

from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from odyssey_sim.compiler.loader import on_compile
from odyssey_sim.present.layout import grids
from odyssey_sim.present.terminal import new_console, print_grid
from odyssey_sim.results.result import Result

_NOTICE = "Compiling. The first run takes about half a minute, and a new bot a few seconds."
_TRAINING = "Training the learner, which can take a few minutes. It trains only once for the same rules."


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


class ProgressBar:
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
        self._step, self._done, self._has_told = ("", 0), 0, False

    def __call__(self, label: str, done: int, games: int) -> None:
        if self._progress.disable and label.startswith("training") and not self._has_told:
            self._has_told = True
            self._progress.console.print(_TRAINING, soft_wrap=True)
        if done < self._done or (label, games) != self._step or not self._progress.live.is_started:
            self._progress.reset(self._task, total=games, completed=done, description=label)
            self._progress.start()
        self._progress.update(self._task, completed=done)
        self._step, self._done = (label, games), done

    def show_first_look(self, look: Result) -> None:
        """Its first finding says what it is, and its first table has the figures."""
        console = self._progress.console
        for grid in grids(look, next(iter(look.tables.values()))):
            print_grid(grid._replace(title=f"First look. {grid.title}"), console)
        console.print(f"{look.findings[0]}\n", style="dim", soft_wrap=not console.is_terminal)

    def close(self) -> None:
        if self._progress.live.is_started:
            self._progress.stop()
        self._notice.close()
