import asyncio

import pytest

from odyssey_sim.app.guard import MOST_BYTES

RULES = {"game": "points-odyssey", "players": 3}


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.test:8642"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://other.test"},
        {"origin": "null"},
    ],
)
def test_another_site_is_refused(page, headers):
    assert page.client.get("api/catalogue", headers={"origin": "http://127.0.0.1:8642"}).status_code == 200
    assert page.client.get("api/catalogue", headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/", "/toke/", "/tokens/api/catalogue", "/api/catalogue"])
def test_every_address_needs_the_token(page, path):
    reply = page.client.get(f"http://127.0.0.1:8642{path}")
    assert reply.status_code == 403
    assert "token" not in reply.text


def test_a_request_is_json_of_a_limited_size(page):
    json = {"content-type": "application/json"}
    assert page.client.post("api/line_up", data={"rules": "x"}).status_code == 415
    assert page.client.post("api/line_up", content=b" " * (MOST_BYTES + 1), headers=json).status_code == 413
    assert page.client.post("api/line_up", content=iter([b"{}"]), headers=json).status_code == 411
    for body in (b"[1]", b"{", b"[" * 100_000):
        assert page.client.post("api/line_up", content=body, headers=json).status_code == 400


def test_the_page_cannot_name_a_file(page, tmp_path):
    bot, variant = tmp_path / "mine.py", tmp_path / "mine.toml"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    variant.write_text("rounds = 3")
    page.ask("jobs", 400, kind="estimate", rules=RULES, bots=str(bot))
    page.ask("games", 400, rules=RULES, seats=[{"bot": str(bot)}] * 3)
    page.ask("jobs", 400, kind="estimate", rules=RULES | {"name": str(variant)})
    page.ask("line_up", 400, **RULES, data=str(tmp_path))
    page.ask("jobs", 404, kind="playtests", rules=RULES, log=str(variant))
    page.ask("library/delete", 404, shelf="variant", game="points-odyssey", name="../../mine")
    assert page.client.get("static/..%2Froutes.py").status_code == 404
    assert page.client.get("api/runs/..%2F..%2Fother/report").status_code == 404
    assert sorted(each.name for each in tmp_path.iterdir()) == ["mine.py", "mine.toml"]
    saved = page.ask("draft/save", rules=RULES, name="../../mine")["path"]
    assert saved == str(tmp_path / "variants" / "points-odyssey" / "mine.toml")
    assert page.ask("library/add_log", name="../../games.csv", base64="")["name"] == "games.csv"
    assert (tmp_path / "playtests" / "games.csv").exists()


@pytest.mark.parametrize("address", ["/old-token/", "/token/no-page", "/token/api/runs/gone/report"])
def test_a_person_who_opens_a_wrong_address_gets_a_page(page, address):
    reply = page.client.get(f"http://127.0.0.1:8642{address}", headers={"accept": "text/html"})
    assert reply.status_code in (403, 404)
    assert "<h1>This page cannot be shown</h1>" in reply.text


def test_a_client_that_leaves_in_the_middle_of_a_request_is_no_failure(page):
    headers = {"host": "127.0.0.1:8642", "content-type": "application/json", "content-length": "50"}
    scope = {"type": "http", "method": "POST", "path": "/token/api/line_up", "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    messages = [{"type": "http.request", "body": b"{", "more_body": True}, {"type": "http.disconnect"}]

    async def receive():
        return messages.pop(0)

    async def send(_):
        pass

    asyncio.run(page.client.app(scope, receive, send))
    assert messages == []
