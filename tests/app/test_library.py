import shutil
from base64 import b64encode
from pathlib import Path

import pytest

import odyssey_sim

GAME = "points-odyssey"
BASE = {"game": GAME, "players": 4}
OLD_RUN = Path(__file__).parents[1] / "fixtures" / "saved_runs_v1" / "finished"


def items(page):
    return {each["shelf"]: each for each in page.ask(f"library/{GAME}/shelves")["items"]}


@pytest.fixture
def history(page):
    """A run, a game and a variant, each of two rounds."""
    page.set("rounds", "2")
    page.watch(page.ask("jobs", kind="explain", rules=page.draft(), character="nomad", is_quick=True))
    page.deal("human", "greedy", "greedy", "greedy", source="draft", name=page.draft()["name"])
    page.ask("draft/save", rules=page.draft(), name="short")
    return items(page)


def test_each_item_has_the_rules_that_it_used(page, history):
    assert [history[each]["rules"] for each in ("run", "game", "variant")] == [
        "base (edited)",
        "base (edited)",
        "short",
    ]
    page.set("rounds", "5")
    for shelf, item in history.items():
        rules = BASE | {"source": shelf, "name": item["name"]}
        (change,) = page.ask("library/differences", before=BASE, after=rules)["changes"]
        assert "2 rounds" in change
        assert item["changes"] == 1
        page.edit("start", rules=rules)
        assert page.rules().rounds == 2
    assert page.ask("library/frequent-flyer/shelves")["items"] == []


def test_a_study_is_current_only_for_the_rules_that_it_used(page, history):
    def is_current(**table):
        return page.ask("library/runs_of", **page.draft(**table))["runs"][0]["is_current"]

    assert is_current()
    assert not is_current(players=5)
    page.set("card_limit", "3")
    assert not is_current()


def test_a_run_has_a_chart_and_a_report_that_cannot_call_the_app(page, history):
    assert history["run"]["title"] == "Why does the Nomad win as often as it does?"
    assert "<svg" in page.client.get(f"api/runs/{history['run']['name']}/chart/narrow").text
    assert (
        "sandbox"
        in page.client.get(f"api/runs/{history['run']['name']}/report").headers["content-security-policy"]
    )


def test_items_are_renamed_and_deleted_without_loss(page, history, tmp_path):
    page.start_from("short")
    for shelf, item in history.items():
        page.ask("library/rename", shelf=shelf, game=GAME, name=item["name"], new_name="Friday's test: 1.5")
    renamed = items(page)
    assert [renamed[each]["title"] for each in ("run", "game", "variant")] == [
        "Friday's test 1.5",
        "Friday's test 1.5",
        "fridays-test-1-5",
    ]
    assert page.edit("show")["start"] == "fridays-test-1-5"
    other = page.deal("human", "greedy", "greedy").removeprefix("games/")
    page.ask("library/rename", 409, shelf="game", game=GAME, name=other, new_name="Friday's test 1.5")
    for shelf, item in renamed.items():
        page.ask("library/delete", shelf=shelf, game=GAME, name=item["name"])
    assert [each["name"] for each in items(page).values()] == [other]
    assert odyssey_sim.load(next(tmp_path.glob("deleted/*/runs/*"))).kind == "explain"
    assert page.rules().rounds == 2


def test_two_items_are_compared_on_the_same_games(page, history):
    game = BASE | {"source": "game", "name": history["game"]["name"]}
    answer = page.watch(page.ask("jobs", kind="estimate", rules=game, against=BASE, bots="quick"))["answer"]
    assert answer["is_changed"]
    assert (
        answer["before"]["characters"]["nomad"]["mean_vp"]
        > 2 * answer["after"]["characters"]["nomad"]["mean_vp"]
    )


def test_printing_starts_from_any_rules(page):
    def printed(name, which):
        return page.client.get(f"api/print/{GAME}/variant/{name}/4/{which}", headers={"accept": "text/html"})

    everything, changed = (printed("balanced", each).text.count("<article") for each in ("all", "changed"))
    assert everything > changed == 5  # the characters that it changes
    assert "nothing has changed" in printed("base", "changed").text


def test_a_run_that_the_release_saved_is_listed_with_its_rules(page, tmp_path):
    shutil.copytree(OLD_RUN, tmp_path / "runs" / "old")
    run = items(page)["run"]
    assert (run["title"], run.get("error")) == ("old", None)
    assert not page.edit("start", rules=BASE | {"source": "run", "name": "old"})["mistakes"]


def test_a_run_opens_though_its_rules_no_longer_fit_the_game(page, tmp_path):
    manifest = Path(shutil.copytree(OLD_RUN, tmp_path / "runs" / "old"), "manifest.json")
    manifest.write_text(manifest.read_text().replace('"card_limit"', '"hand_limit"'))
    run = items(page)["run"]
    assert run["is_outdated"]
    assert "Executive" in run["line"]


def test_a_sheet_that_cannot_be_read_is_explained_without_a_flag(page):
    page.ask("library/add_log", 400, name="notes.exe", base64="")
    name = page.ask(
        "library/add_log", name="Club night.csv", base64=b64encode(b"nothing,here\n1,2\n").decode()
    )["name"]
    assert page.ask(f"library/{GAME}/shelves")["logs"] == [name]
    job = page.watch(page.ask("jobs", kind="playtests", rules=BASE, log=name))
    assert job["error"].startswith("Club night.csv: ")
    assert "--" not in job["error"]
    page.client.post(f"api/jobs/{job['id']}/cancel", json={})  # as Dismiss does
    assert [each["error"] for each in page.ask("studies")["jobs"]] == [""]
