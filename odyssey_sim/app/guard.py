"""What keeps other sites, and other people on this machine, from driving the app."""

import secrets
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from odyssey_sim.app.refusals import refused

MOST_BYTES = 256 * 1024
_OUT_OF_DATE = (
    "This address is out of date: the app gets a new one each time it starts. "
    "Your games and changes are saved. Use the tab that it opened, or the address that it printed."
)
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """The token is the first part of every path. A cookie would also go to every other port of this host."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] != "http":
            return
        refusal = self._refusal(scope)
        app = refused(Headers(scope=scope), *refusal) if refusal else self._app
        with suppress(ClientDisconnect):  # a tab was closed in the middle of a request
            await app(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host"), headers.get("content-length", "")
        if host not in self._hosts:
            return 403, "This app answers only at 127.0.0.1."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Another site may not use this app."
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._token.encode()):
            return 403, _OUT_OF_DATE
        if scope["method"] in ("GET", "HEAD"):
            return None
        if headers.get("content-type", "").partition(";")[0] != "application/json":
            return 415, "A request must be JSON."
        if not length.isdecimal() or "transfer-encoding" in headers:
            return 411, "A request must state its length."
        return (
            (413, f"A request may have {MOST_BYTES:,} bytes at most.") if int(length) > MOST_BYTES else None
        )
