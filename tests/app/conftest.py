import time

import pytest
from starlette.testclient import TestClient

from odyssey_sim.app import estimates, studies
from odyssey_sim.app.guard import Guard
from odyssey_sim.app.routes import Desk, application
from odyssey_sim.app.workspace import Workspace
from odyssey_sim.engine.registry import get_game
from odyssey_sim.play import review
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.studies.compare import Compare
from tests.app.screens import App


class Page:
    """What the app's own page does, without a socket. A new one is a restart of the server."""

    def __init__(self, folder, game="points-odyssey"):
        self.desk = Desk(Workspace(folder, None, game))
        app = Guard(application(self.desk, "token"), 8642, "token")
        self.client = TestClient(app, base_url="http://127.0.0.1:8642/token/")

    def ask(self, path, status=200, **body):
        reply = self.client.post(f"api/{path}", json=body) if body else self.client.get(f"api/{path}")
        assert reply.status_code == status, reply.text
        return reply.json()

    def edit(self, verb, status=200, game="points-odyssey", players=4, view=(), **body):
        return self.ask(
            f"draft/{verb}", status, view={"game": game, "players": players, **dict(view)}, **body
        )

    def set(self, key, value, **more):
        return self.edit("set", key=key, value=value, **more)

    def start_from(self, name, game="points-odyssey", **rules):
        return self.edit("start", game=game, rules={"game": game, "name": name, "players": 4, **rules})

    def draft(self, game="points-odyssey", players=4):
        """As a request names it."""
        version = self.edit("show", game=game)["version"]
        return {"game": game, "source": "draft", "name": version, "players": players}

    def rules(self, game="points-odyssey", players=4):
        """The draft's, as a study would get them."""
        name = self.ask("draft/save", rules=self.draft(game), name="seen", replaces="seen")["path"]
        return load_ruleset(get_game(game), name).at(players).rules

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


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    """A search may change only the Executive's income, which it lowers."""
    monkeypatch.setattr(estimates, "_STAGES", (200,))
    monkeypatch.setattr(Compare, "learner_games", 60)
    monkeypatch.setattr(Compare, "usual_games", 200)
    monkeypatch.setattr(review, "PLAYOUTS", 40)
    search = {"games": 2000, "budget": 8000, "vary": ["characters.executive.income_vp=0..2"]}
    for kind, rough in {"rebalance": search, "explain": {"games": 60}}.items():
        monkeypatch.setitem(studies.BUTTONS, kind, studies.BUTTONS[kind]._replace(rough=rough))


@pytest.fixture
def start(tmp_path):
    pages = []
    yield lambda **game: pages.append(Page(tmp_path, **game)) or pages[-1]
    for each in pages:
        each.desk.jobs.close()


@pytest.fixture
def page(start):
    return start()


@pytest.fixture
def app(browser, tmp_path):
    """Fails if a page reports an error or asks for anything from elsewhere."""
    app = App(browser, tmp_path)
    yield app
    app.context.close()
    app.stop()
    assert app.faults == []
