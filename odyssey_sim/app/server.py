"""Starting the app: its folder, its socket and its token."""

import contextlib
import os
import secrets
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import cast

import uvicorn
from filelock import FileLock, Timeout

import odyssey_sim
from odyssey_sim.app.guard import Guard
from odyssey_sim.app.requests import GameWanted, Rules, Seat
from odyssey_sim.app.routes import Desk, application
from odyssey_sim.app.workspace import Workspace
from odyssey_sim.core.errors import InputError, OdysseyError
from odyssey_sim.engine.registry import get_game
from odyssey_sim.play.seating import HUMAN
from odyssey_sim.present.playable import Playable
from odyssey_sim.rules.rulesets import load_ruleset

HOST = "127.0.0.1"
USUAL_PORT = 8642


def serve(folder: Path, port: int | None, data: Path | None, game_id: str, *, opens_browser: bool) -> None:
    """Until Ctrl-C."""
    game = get_game(game_id)
    if not isinstance(game, Playable):
        raise InputError(f"{game.title} cannot be played in the browser; 'run' and the other studies take it")
    load_ruleset(game, data=data)
    workspace, token = Workspace(folder.expanduser(), data, game.argument), secrets.token_urlsafe(24)
    with _listening(port) as listener, _held(workspace.folder):
        desk, port = Desk(workspace), listener.getsockname()[1]
        app = Guard(application(desk, token), port, token)
        address = f"http://{HOST}:{port}/{token}/"
        print(address, flush=True)  # the socket is listening, so a request now waits for its answer
        print(f"Saved work goes to {workspace.folder}. Ctrl-C stops the app.", file=sys.stderr)
        threading.Thread(target=_warm_up, args=(workspace, desk), name="job", daemon=True).start()
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        # No access log: it would hold the token.
        config = uvicorn.Config(
            app, lifespan="off", ws="none", log_level="warning", access_log=False, timeout_graceful_shutdown=1
        )
        try:
            uvicorn.Server(config).run([listener])
        finally:
            desk.jobs.close()


def _listening(port: int | None) -> socket.socket:
    """With no port, the usual one or else any."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"--port {port}: cannot listen there ({cause}). Try another port.") from None


def _held(folder: Path) -> contextlib.AbstractContextManager[object]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return FileLock(folder / ".lock", timeout=0, thread_local=False).acquire()
    except Timeout:
        raise InputError(f"{folder}: another app is using this folder; stop it, or name another") from None
    except OSError as error:
        raise InputError(
            f"{folder}: cannot keep saved work there ({error.strerror}). Choose another folder."
        ) from None


def _warm_up(workspace: Workspace, desk: Desk) -> None:
    """Loads or compiles what the first click will need. Any fault will show again at that click."""
    game = workspace.playable()[0]
    rules = Rules(game=game.id, players=game.player_counts[0])
    with contextlib.suppress(OdysseyError):
        options = workspace.options(workspace.variant(game, rules.name), rules.players)
        odyssey_sim.simulate(**options, bots=game.yardstick, games=1)
        seats = [Seat(bot=HUMAN), *[Seat(bot=game.yardstick)] * (rules.players - 1)]
        played = desk.tables.dealt(GameWanted(rules=rules, seats=seats, seed="1"))
        for _ in range(3):
            if played.position:
                cast(Playable, game).scene(played.position, str).menus()
                played.play(played.legal_moves()[0])
