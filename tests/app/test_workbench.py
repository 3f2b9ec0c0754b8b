import json
import shlex

import pytest

import odyssey_sim
from odyssey_sim.studies.compare import Compare

INCOME = "characters.executive.income_vp"


def edited(values):
    edits = [{"key": key, "values": {key: value}} for key, value in values.items()]
    return {"game": "points-odyssey", "players": 4, "edits": edits}


def test_a_mistake_is_given_with_its_field(page):
    assert not page.ask("form", rules=edited({INCOME: "0"}))["mistakes"]
    mistakes = json.dumps(page.ask("form", rules=edited({INCOME: "lots"}))["mistakes"])
    assert INCOME in mistakes
    assert "lots" in mistakes


def test_an_edit_lists_the_values_by_player_count_that_it_replaces(page):
    rules = edited({"stay_vp_multiplier": "4"}) | {"variant": "second-edition"}
    (told,) = page.ask("form", rules=rules)["edits"]
    assert told.endswith("replaces 6 with 3 players, 5 with 4 players, 4 with 5 players, 3 with 6 players.")


def test_every_rule_is_in_the_form(page, cli):
    for game in ("points-odyssey", "frequent-flyer"):
        rules = {"game": game, "players": 4}
        groups = page.ask("form", rules=rules)["groups"]
        form = json.dumps([page.ask("form", rules=rules, group=group) for group in groups])
        keys = cli("rules", "show", "--game", game, "--json").json
        assert [
            key for key, each in keys.items() if each["range"] and "<" not in key and f'"{key}"' not in form
        ] == []


@pytest.mark.default_players
def test_the_figures_shown_are_those_of_a_paired_comparison_by_the_learner(
    page, cli, brief_training, monkeypatch
):
    monkeypatch.setattr(Compare, "learner_games", 300)
    answer = page.watch(page.ask("jobs", kind="estimate", rules=edited({INCOME: "0"})))["answer"]
    compared = cli(*shlex.split(answer["after"]["command"])[1:], "--json").json
    for who, row in compared["characters"].items():
        shown = [answer[side]["characters"][who]["win_rate"] for side in ("before", "after")]
        assert shown == [row["base_win_rate"], row["win_rate"]]
    assert compared["characters"]["executive"]["difference"] < 0
    assert answer["first_look"]["seats"] == compared["first_look"]["seats"]


def test_a_new_edit_cancels_the_old_run(page):
    old = page.ask("jobs", kind="estimate", rules=edited({INCOME: "0"}), tab="a")
    page.ask("jobs", kind="estimate", rules=edited({INCOME: "1"}), tab="a")
    assert page.watch(old)["state"] == "cancelled"


def test_changes_save_as_a_variant_that_is_not_replaced_unasked(page):
    path = page.ask("variants", rules=edited({INCOME: "0"}), name="My fix")["path"]
    page.ask("variants", 409, rules=edited({INCOME: "1"}), name="My fix")
    page.ask("variants", 400, rules=edited({INCOME: "1"}), name="balanced")
    rules = odyssey_sim.simulate(variants=path, games=1).manifest["rules"]["my-fix"]
    assert rules["characters"]["executive"]["income_vp"] == 0


def test_a_study_is_saved_and_opens_as_a_report(page):
    rules = edited({"rounds": "2"})
    job = page.watch(page.ask("jobs", kind="explain", rules=rules, character="nomad", is_quick=True))
    assert [each["name"] for each in page.ask("runs")["runs"]] == [job["answer"]["run"]]
    report = page.client.get(f"api/runs/{job['answer']['run']}/report")
    assert "nomad" in report.text
    assert "sandbox" in report.headers["content-security-policy"]
