"""A request that cannot be met: as a page for a person who opened the address, and as JSON for a script."""

from pathlib import Path

from jinja2 import Template
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, JSONResponse, Response

from odyssey_sim.app.messages import without_flags

_PAGE = Path(__file__).with_name("static") / "refusal.html"


def refused(request: Headers, status: int, message: str) -> Response:
    message = without_flags(message)
    if "text/html" not in request.get("accept", ""):
        return JSONResponse({"error": message}, status)
    return HTMLResponse(Template(_PAGE.read_text("utf-8"), autoescape=True).render(message=message), status)
