import time

import pytest
from starlette.testclient import TestClient

from odyssey_sim.app.guard import Guard
from odyssey_sim.app.routes import Desk, application
from odyssey_sim.app.workspace import Workspace


class Page:
    """What the app's own page does, without a socket. A new one is a restart of the server."""

    def __init__(self, folder):
        self.actor = Desk(Workspace(folder, None, "points-odyssey"))
        app = Guard(application(self.actor, "token"), 8642, "token")
        self.client = TestClient(app, base_url="http://127.0.0.1:8642/token/")

    def ask(self, path, status=200, **body):
        reply = self.client.post(f"api/{path}", json=body) if body else self.client.get(f"api/{path}")
        assert reply.status_code == status, reply.text
        return reply.json()

    def deal(self, *bots, game="points-odyssey", **rules):
        rules = {"game": game, "players": len(bots), **rules}
        return (
            "games/" + self.ask("games", rules=rules, seats=[{"bot": bot} for bot in bots], seed="5")["name"]
        )

    def look(self, game):
        return self.ask(f"{game}/look", seat=self.ask(f"{game}/look", seat=None)["seat"])

    def go_on(self, game, seen, status=200):
        scene = seen["scene"]
        offers = (offer for menu in scene["menus"] for offer in menu["offers"] if not offer["why_not"])
        moves = (scene["onward"] or next(offers))["moves"]
        return self.ask(f"{game}/play", status, seat=seen["seat"], version=seen["version"], moves=moves)

    def watch(self, job, until=lambda job: job["state"] != "running"):
        while not until(job) and job["state"] == "running":
            time.sleep(0.02)
            job = self.ask(f"jobs/{job['id']}")
        return job


@pytest.fixture
def start(tmp_path):
    pages = []
    yield lambda: pages.append(Page(tmp_path)) or pages[-1]
    for each in pages:
        each.actor.jobs.close()


@pytest.fixture
def page(start):
    return start()
