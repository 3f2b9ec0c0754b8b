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
    assert page.client.post("api/form", data={"rules": "x"}).status_code == 415
    assert page.client.post("api/form", content=b" " * (MOST_BYTES + 1), headers=json).status_code == 413
    assert page.client.post("api/form", content=iter([b"{}"]), headers=json).status_code == 411
    for body in (b"[1]", b"{", b"[" * 100_000):
        assert page.client.post("api/form", content=body, headers=json).status_code == 400


def test_the_page_cannot_name_a_file(page, tmp_path):
    bot, variant = tmp_path / "mine.py", tmp_path / "mine.toml"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    variant.write_text("rounds = 3")
    page.ask("jobs", 400, kind="estimate", rules=RULES, bots=str(bot))
    page.ask("games", 400, rules=RULES, seats=[{"bot": str(bot)}] * 3)
    page.ask("jobs", 400, kind="estimate", rules=RULES | {"variant": str(variant)})
    page.ask("form", 400, rules=RULES | {"data": str(tmp_path)})
    page.ask("variants", 400, rules=RULES, name="../mine")
    assert page.client.get("static/..%2Froutes.py").status_code == 404
    assert page.client.get("api/runs/..%2F..%2Fother/report").status_code == 404
    assert sorted(each.name for each in tmp_path.iterdir()) == ["mine.py", "mine.toml"]


def test_a_client_that_leaves_in_the_middle_of_a_request_is_no_failure(page):
    headers = {"host": "127.0.0.1:8642", "content-type": "application/json", "content-length": "50"}
    scope = {"type": "http", "method": "POST", "path": "/token/api/form", "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    messages = [{"type": "http.request", "body": b"{", "more_body": True}, {"type": "http.disconnect"}]

    async def receive():
        return messages.pop(0)

    async def send(_):
        pass

    asyncio.run(page.client.app(scope, receive, send))
    assert messages == []
