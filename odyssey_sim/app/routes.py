"""The app's addresses. They are for its own page, and are not a public interface."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, cast

from jinja2 import Template
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route

import odyssey_sim
from odyssey_sim.app import aftermath, requests
from odyssey_sim.app.forms import Form
from odyssey_sim.app.jobs import Jobs
from odyssey_sim.app.tables import Tables
from odyssey_sim.app.workbench import ESTIMATE, Workbench, studies_offered
from odyssey_sim.app.workspace import Conflict, Missing, Workspace, named
from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.core.errors import InputError, OdysseyError
from odyssey_sim.engine.game import Game
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.spoken import speaker
from odyssey_sim.present.web import DOM, THEME
from odyssey_sim.results.result import without_infinities
from odyssey_sim.rules.documents import validate_document
from odyssey_sim.rules.rulesets import BASE, describe_variant

_STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise
_STATUSES = {Missing: 404, Conflict: 409, InputError: 400, OdysseyError: 500}
_APART = {
    "content-security-policy": (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
        "frame-ancestors 'none'; sandbox allow-scripts allow-modals"
    )
}
"""A report or a replay runs as if it came from nowhere, and so cannot call the app."""


class Desk:
    """Each public method answers one address, on a thread of the server's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._workbench = workspace, Workbench(workspace)
        self.tables, self.jobs = Tables(workspace), Jobs()
        own = [file for game in workspace.playable() for file in cast(Playable, game).web_files]
        files = (DOM, THEME, *own, *sorted(_STATIC.iterdir()))
        self._files = {each.name: each for each in files if each.suffix in _TYPES}

    def page(self) -> Response:
        template = Template((_STATIC / "index.html").read_text(encoding="utf-8"), autoescape=True)
        return HTMLResponse(template.render(files=list(self._files)))

    def static(self, name: str) -> Response:
        path = named(name, self._files, "file")
        return FileResponse(path, media_type=_TYPES[path.suffix])

    def catalogue(self) -> Json:
        games = [self._about(each) for each in self._workspace.playable()]
        return {"games": games, "studies": studies_offered(), "folder": str(self._workspace.folder)}

    def _about(self, game: Game) -> Json:
        variants = {BASE: "The printed rules."}
        for name, path in (
            self._workspace.own_variants(game) | self._workspace.shipped_variants(game)
        ).items():
            try:
                variants[name] = describe_variant(game, path)
            except InputError as error:
                variants[name] = str(error)
        return {
            "id": game.id,
            "title": game.title,
            "noun": game.character_noun,
            "counts": list(game.player_counts),
            "variants": list(variants.items()),
            "bots": list(built_in_bots(game)),
            "has_quick_bots": game.has_quick_bots,
            "default_bots": game.default_bots,
        }

    def form(self, body: requests.FormWanted) -> Json:
        return Form(self._workspace, body.rules).as_json(body.group)

    def entry(self, body: requests.EntryWanted) -> Json:
        return Form(self._workspace, body.rules).new_entry(body.branch, body.name).model_dump()

    def save_variant(self, body: requests.VariantWanted) -> Json:
        path = self._workspace.save_variant(body.rules, body.name, replaces=body.replaces)
        return {"name": path.stem, "path": str(path)}

    def start_job(self, body: requests.JobWanted) -> Json:
        is_estimate = body.kind == ESTIMATE
        slot = f"{'estimate' if is_estimate else 'study'} {body.tab}"
        return self.jobs.start(self._workbench.work(body), slot, needs_watcher=is_estimate).as_json()

    def job(self, name: str) -> Json:
        return self.jobs[name].as_json()

    def cancel(self, name: str, body: requests.Body) -> Json:
        self.jobs[name].cancel()
        return self.job(name)

    def runs(self) -> Json:
        listed = []
        for name, path in list(self._workspace.runs().items())[: aftermath.MOST_LISTED]:
            row = {"name": name, "saved": f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"}
            try:
                result = odyssey_sim.load(path)
            except InputError as error:
                listed.append(row | {"error": str(error)})
                continue
            finding = speaker(result)(next(iter(result.findings), ""))
            kind = result.kind + " (partial)" * result.partial
            listed.append(row | {"kind": kind, "title": result.manifest["title"], "finding": finding})
        return {"runs": listed}

    def report(self, name: str) -> Response:
        from odyssey_sim.present.page import report_page

        return HTMLResponse(
            report_page(odyssey_sim.load(named(name, self._workspace.runs(), "run"))), headers=_APART
        )

    def games(self) -> Json:
        return aftermath.saved_games(self._workspace)

    def deal(self, body: requests.GameWanted) -> Json:
        return {"name": self.tables.deal(body)}

    def fixtures(self, name: str) -> Json:
        with self.tables.at(name) as table:
            return table.fixtures()

    def look(self, name: str, body: requests.Look) -> Json:
        with self.tables.at(name) as table:
            return table.look(body.seat)

    def play(self, name: str, body: requests.Turn) -> Json:
        with self.tables.at(name) as table:
            table.play(body)
            return table.look(body.seat)

    def undo(self, name: str, body: requests.Turn) -> Json:
        with self.tables.at(name) as table:
            table.undo(body)
            return table.look(body.seat)

    def hint(self, name: str, body: requests.Turn) -> Json:
        with self.tables.at(name) as table:
            return table.hint(body)

    def review(self, name: str) -> Json:
        with self.tables.at(name) as table:
            return aftermath.review(table)

    def replay(self, name: str) -> Response:
        with self.tables.at(name) as table:
            return HTMLResponse(aftermath.replay_page(table), headers=_APART)


def application(actor: Desk, token: str) -> Starlette:
    of_a_game: tuple[Callable[..., Any], ...] = (
        actor.look,
        actor.play,
        actor.undo,
        actor.hint,
        actor.review,
        actor.replay,
    )
    answers: list[tuple[str, Callable[..., Any]]] = [
        ("/", actor.page),
        ("/static/{name}", actor.static),
        ("/api/catalogue", actor.catalogue),
        ("/api/form", actor.form),
        ("/api/entry", actor.entry),
        ("/api/variants", actor.save_variant),
        ("/api/jobs", actor.start_job),
        ("/api/jobs/{name}", actor.job),
        ("/api/jobs/{name}/cancel", actor.cancel),
        ("/api/runs", actor.runs),
        ("/api/runs/{name}/report", actor.report),
        ("/api/games", actor.games),
        ("/api/games", actor.deal),
        ("/api/games/{name}", actor.fixtures),
        *((f"/api/games/{{name}}/{each.__name__}", each) for each in of_a_game),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=[_route(*each) for each in answers])])


def _route(path: str, answer: Callable[..., Any]) -> Route:
    """One that takes a `body` is a POST."""
    kind = answer.__annotations__.get("body")

    async def endpoint(request: Request) -> Response:
        try:
            body = {"body": validate_document(_parsed(await request.body()), kind, "request")} if kind else {}
            reply = await run_in_threadpool(answer, **request.path_params, **body)
        except OdysseyError as error:
            status = next(status for each, status in _STATUSES.items() if isinstance(error, each))
            return _as_json({"error": str(error)}, status)
        return reply if isinstance(reply, Response) else _as_json(reply)

    return Route(path, endpoint, methods=["POST" if kind else "GET"])


def _as_json(document: Json, status: int = 200) -> Response:
    return Response(json.dumps(without_infinities(document)), status, media_type=JSONResponse.media_type)


def _parsed(body: bytes) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(body), dict):
            return document
    raise InputError("A request must be a JSON object.")
