"""The app's addresses. They are for its own page, and are not a public interface."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

from jinja2 import Template
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route

from odyssey_sim.app import requests
from odyssey_sim.app.catalogue import about, line_up
from odyssey_sim.app.designs import Designs, saved_run
from odyssey_sim.app.drafts import Drafts
from odyssey_sim.app.editor import Editor
from odyssey_sim.app.estimates import ESTIMATE, estimate
from odyssey_sim.app.jobs import Jobs
from odyssey_sim.app.library import Library
from odyssey_sim.app.refusals import refused
from odyssey_sim.app.reviews import review
from odyssey_sim.app.studies import studies_offered, study
from odyssey_sim.app.tables import Tables
from odyssey_sim.app.workspace import Conflict, Missing, Workspace, named
from odyssey_sim.core.errors import InputError, OdysseyError
from odyssey_sim.engine.abilities import QUICK
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.printing.cards import STYLE
from odyssey_sim.present.web import SHARED_FILES
from odyssey_sim.results.result import without_infinities
from odyssey_sim.rules.documents import validate_document
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.studies.errata import errata

_STATIC = Path(__file__).with_name("static")
_PACKAGE = _STATIC.parents[1]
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
        self._workspace, drafts = workspace, Drafts(workspace)
        self._designs = Designs(workspace, drafts)
        self.tables, self.jobs = Tables(workspace, self._designs), Jobs()
        self.editor = Editor(workspace, drafts, self._designs)
        self.library = Library(workspace, drafts, self._designs, self.tables)
        files = (*SHARED_FILES, STYLE, *sorted(_STATIC.glob("*.*")), *sorted(_STATIC.glob("*/*.*")))
        self._files = {each.relative_to(_PACKAGE).as_posix(): each for each in files if each.suffix in _TYPES}
        self._drawing = threading.Lock()  # matplotlib draws on one thread at a time

    def page(self) -> Response:
        template = Template((_STATIC / "index.html").read_text(encoding="utf-8"), autoescape=True)
        return HTMLResponse(template.render(files=list(self._files)))

    def static(self, name: str) -> Response:
        """By its path in the package, so that scripts import each other as they lie."""
        path = named(name, self._files, "file")
        return FileResponse(path, media_type=_TYPES[path.suffix])

    def catalogue(self) -> Json:
        games = [about(self._workspace, each) for each in self._workspace.playable()]
        return {"games": games, "studies": studies_offered(), "folder": str(self._workspace.folder)}

    def line_up(self, body: requests.Rules) -> Json:
        return line_up(self._workspace.game(body.game), self._designs.of(body).ruleset.at(body.players))

    def start_job(self, body: requests.JobWanted) -> Json:
        """What can be refused at once is."""
        workspace, rules = self._workspace, body.rules
        game, design = workspace.game(rules.game), self._designs.of(rules)
        bots = [body.bots if body.bots == QUICK else workspace.bot(game, body.bots)] if body.bots else []
        if body.kind != ESTIMATE:
            work = study(
                workspace, body, design.ruleset, workspace.options(design, rules.players) | {"bots": bots}
            )
            subject = {
                "kind": body.kind,
                "game": game.id,
                "rules": design.ruleset.name,
                "players": rules.players,
            }
            return self.jobs.start(work, about=subject).as_json()
        before = self._designs.revision(rules).start if rules.source == "draft" else design
        before = self._designs.of(body.against) if body.against else before
        options = workspace.options(before, rules.players) | {"bots": bots}
        return self.jobs.start(
            partial(estimate, workspace, before, design, options), slot=f"tab {body.tab}"
        ).as_json()

    def studies(self) -> Json:
        return {"jobs": [each.as_json() for each in self.jobs.studies()]}

    def job(self, name: str) -> Json:
        return self.jobs[name].as_json()

    def cancel(self, name: str, body: requests.Body) -> Json:
        self.jobs[name].cancel()
        return self.job(name)

    def report(self, name: str) -> Response:
        from odyssey_sim.present.page import report_page

        with self._drawing:
            page = report_page(saved_run(named(name, self._workspace.runs(), "run")))
        return HTMLResponse(page, headers=_APART)

    def chart(self, name: str, width: str) -> Response:
        """The one that answers the run's own question."""
        from odyssey_sim.charts import catalogue
        from odyssey_sim.present.spoken import in_words

        result = saved_run(named(name, self._workspace.runs(), "run"))
        if not (chart := next(iter(catalogue.names(result)), None)):
            raise Missing("That run has no chart.")
        result = in_words(result) if catalogue.is_shared(chart) else result
        view = catalogue.views(result, chart)[-1]
        with self._drawing:
            image = catalogue.encode(
                catalogue.sketch(result, chart, is_narrow=width == "narrow", **view), "svg"
            )
        return Response(image, media_type="image/svg+xml")

    def printout(self, game: str, source: str, name: str, players: str, which: str) -> Response:
        """A variant is printed for every player count, and a run's or a game's rules for its own."""
        from odyssey_sim.present.printing.page import printed_page

        wanted = {"game": game, "source": source, "name": name, "players": parse_count(players, "Players")}
        rules = validate_document(wanted, requests.Rules, "request")
        ruleset, counts = self._designs.of(rules).ruleset, [rules.players] * (source in ("run", "game"))
        against = self._workspace.printed(ruleset.game) if which == "changed" else None
        if against and not errata(against, ruleset, counts):
            raise InputError("These are the printed rules, so nothing has changed. Print everything instead.")
        return HTMLResponse(printed_page(ruleset, counts, against).html, headers=_APART)

    def deal(self, body: requests.GameWanted) -> Json:
        return {"name": self.tables.deal(body)}

    def fixtures(self, name: str) -> Json:
        with self.tables.at(name) as table:
            return table.fixtures(self._workspace.printed(table.game.match.game))

    def look(self, name: str, body: requests.Look) -> Json:
        with self.tables.at(name) as table:
            return table.look(body)

    def play(self, name: str, body: requests.Turn) -> Json:
        with self.tables.at(name) as table:
            table.play(body)
            return table.look(body)

    def undo(self, name: str, body: requests.Turn) -> Json:
        with self.tables.at(name) as table:
            table.undo(body)
            return table.look(body)

    def hint(self, name: str, body: requests.Turn) -> Json:
        with self.tables.at(name) as table:
            return table.hint(body)

    def review(self, name: str, body: requests.Body) -> Json:
        with self.tables.at(name) as table:
            return self.jobs.start(partial(review, table, table.finished()), slot=f"review {name}").as_json()

    def replay(self, name: str) -> Response:
        with self.tables.at(name) as table:
            recording = table.finished()
            page = cast(Playable, recording.game).replay_page(recording, recording.index, "")
        return HTMLResponse(page, headers=_APART)


def application(desk: Desk, token: str) -> Starlette:
    editor, library = desk.editor, desk.library
    by_name: dict[str, list[Callable[..., Any]]] = {
        "/api": [desk.catalogue, desk.line_up, desk.studies],
        "/api/draft": [
            *(editor.show, editor.set, editor.add, editor.place, editor.remove, editor.revert),
            *(editor.undo, editor.redo, editor.start, editor.adopt, editor.load_fix, editor.save),
        ],
        "/api/library": [
            library.runs_of,
            library.differences,
            library.rename,
            library.delete,
            library.add_log,
        ],
        "/api/library/{game}": [library.shelves, library.unfinished],
        "/api/runs/{name}": [desk.report],
        "/api/games/{name}": [
            desk.fixtures,
            desk.look,
            desk.play,
            desk.undo,
            desk.hint,
            desk.review,
            desk.replay,
        ],
    }
    answers: list[tuple[str, Callable[..., Any]]] = [
        ("/", desk.page),
        ("/static/{name:path}", desk.static),
        ("/api/jobs", desk.start_job),
        ("/api/jobs/{name}", desk.job),
        ("/api/jobs/{name}/cancel", desk.cancel),
        ("/api/runs/{name}/chart/{width}", desk.chart),
        ("/api/games", desk.deal),
        ("/api/print/{game}/{source}/{name}/{players}/{which}", desk.printout),
        *((f"{path}/{each.__name__}", each) for path, own in by_name.items() for each in own),
    ]
    routes = [Mount(f"/{token}", routes=[_route(*each) for each in answers])]
    return Starlette(routes=routes, exception_handlers={HTTPException: _no_such_address})


def _no_such_address(request: Request, _: Exception) -> Response:
    return refused(request.headers, 404, "The app has no page at this address.")


def _route(path: str, answer: Callable[..., Any]) -> Route:
    """One that takes a `body` is a POST."""
    kind = answer.__annotations__.get("body")

    async def endpoint(request: Request) -> Response:
        try:
            body = {"body": validate_document(_parsed(await request.body()), kind, "request")} if kind else {}
            reply = await run_in_threadpool(answer, **request.path_params, **body)
        except OdysseyError as error:
            status = next(status for each, status in _STATUSES.items() if isinstance(error, each))
            return refused(request.headers, status, str(error))
        return reply if isinstance(reply, Response) else _as_json(reply)

    return Route(path, endpoint, methods=["POST" if kind else "GET"])


def _as_json(document: Json) -> Response:
    return Response(json.dumps(without_infinities(document)), media_type=JSONResponse.media_type)


def _parsed(body: bytes) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(body), dict):
            return document
    raise InputError("A request must be a JSON object.")
