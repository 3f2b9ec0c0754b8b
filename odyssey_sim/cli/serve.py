"""The `serve` command."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from odyssey_sim.core.installed import DEFAULT_GAME


def serve(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="For saved games, variants and runs.")] = Path(
        "odyssey-work"
    ),
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="P", help="Default 8642, or any that is free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="A folder or workbook written by 'rules export', then edited."),
    ] = None,
    game: Annotated[
        str, Option("--game", metavar="GAME", help="The one to open with, whose rules --data holds.")
    ] = DEFAULT_GAME,
) -> None:
    """Open the app in a browser: play a game, and change rules while the win rates follow."""
    from odyssey_sim.app import server

    with contextlib.suppress(KeyboardInterrupt):
        server.serve(folder, port, data, game, opens_browser=not no_browser)
    sys.stdout.flush()
    os._exit(0)  # shutting Python down would free compiled code that a thread may still be running
