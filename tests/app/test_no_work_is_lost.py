"""Each way in which a person could lose work, or see what is not theirs, tried in a browser."""

import json
import threading

import pytest

import odyssey_sim
from odyssey_sim.app import studies

pytestmark = pytest.mark.costly

ROUNDS, SHORTER = "Rounds in a game", "8 rounds"


@pytest.fixture
def go_ahead(monkeypatch):
    """No study plays a game until this is set."""
    event, function_for = threading.Event(), studies.function_for

    def held(study):
        return lambda **options: event.wait() and function_for(study)(**options)

    monkeypatch.setattr(studies, "function_for", held)
    yield event
    event.set()


def shorten(tab, rounds="8"):
    tab.press("Setup")
    tab.type(ROUNDS, rounds)
    tab.sees(f"{rounds} rounds", ".changes")


def saved_game(app):
    (path,) = (app.folder / "games").iterdir()
    return odyssey_sim.load_game(path)


def test_a_fix_lies_over_the_edits_made_during_its_search_and_outlives_a_restart(app, go_ahead):
    tab = app.tab("bench")
    tab.press("Look deeper", "Search for a fix")
    tab.wait_for_selector(".running li")
    shorten(tab)
    go_ahead.set()
    tab.sees("A study has finished")
    app.restart()
    tab = app.tab("bench")
    tab.press("Look deeper", "Load this fix")
    tab.sees("at every income", ".changes")
    tab.sees(SHORTER, ".changes")


def test_a_fix_leaves_alone_a_rule_that_was_edited_since(app):
    tab = app.tab("bench")
    tab.press("Look deeper", "Search for a fix")
    tab.button("Load this fix").wait_for()
    tab.press("Characters", "Executive")
    tab.type("VP at every income", "7")
    tab.press("Look deeper", "Load this fix")
    tab.sees("leaves alone 1 rule")
    tab.sees("7 VP at every income", ".changes")


def test_a_second_study_does_not_cancel_the_first(app, go_ahead):
    tab = app.tab("bench")
    tab.press("Look deeper", "Search for a fix", "Explain why it wins")
    tab.locator(".running li").nth(1).wait_for()
    tab.reload()
    tab.press("Look deeper")
    tab.locator(".running li").nth(1).wait_for()
    go_ahead.set()
    tab.locator(".found article").nth(1).wait_for()
    assert [odyssey_sim.load(each).partial for each in (app.folder / "runs").iterdir()] == [False, False]


def test_two_tabs_keep_each_others_edits(app):
    first, second = app.tab("bench"), app.tab("bench")
    second.sees("None yet")
    shorten(first)
    second.press("Travel")
    second.type("Seats on each airline in a round", "3")
    first.reload()
    first.sees("2 changes to base")


def test_an_edit_that_is_still_being_typed_is_kept(app):
    tab = app.tab("bench")
    tab.press("Setup")
    tab.get_by_label(ROUNDS).fill("8")
    tab.press("Play these rules")
    tab.sees("base (edited)", ".standings")
    assert saved_game(app).view()["rounds"] == 8


def test_a_draft_outlives_a_restart_and_its_variants_file(app):
    variant = app.folder / "variants" / "points-odyssey" / "mine.toml"
    variant.parent.mkdir(parents=True)
    variant.write_text("card_limit = 4")
    tab = app.tab("bench")
    tab.get_by_label("Start from").select_option("mine")
    shorten(tab)
    variant.rename(variant.with_stem("ours"))
    app.restart()
    tab = app.tab("bench")
    tab.sees("1 change to mine")
    tab.press("Cards")
    assert tab.get_by_label("Cards that a player may hold").input_value() == "4"


def test_a_draft_that_the_release_kept_in_the_browser_is_taken_over(app):
    edits = [{"key": "rounds", "values": {"rounds": "8"}}, {"key": "cards.double_cash", "values": {}}]
    kept = {"rules": {"game": "points-odyssey", "variant": "balanced", "players": 4, "edits": edits}}
    tab = app.tab()
    tab.evaluate("kept => localStorage.setItem('bench', kept)", json.dumps(kept))
    tab.click("nav >> text=Workbench")
    tab.sees("2 changes to balanced")


def test_only_the_variant_that_was_warned_of_is_replaced(app):
    folder = app.folder / "variants" / "points-odyssey"
    folder.mkdir(parents=True)
    for name in ("one", "two"):
        (folder / f"{name}.toml").write_text("rounds = 3")
    tab = app.tab("bench")
    shorten(tab)
    tab.press("Save as a variant")
    tab.name_it("one")
    tab.sees("called one already")
    tab.locator("dialog input").fill("two")
    assert tab.button("Replace it").count() == 0
    tab.name_it("one")
    tab.press("Replace it")
    tab.sees("Saved as one")
    assert ["rounds = 8" in (folder / f"{name}.toml").read_text() for name in ("one", "two")] == [True, False]
    tab.type(ROUNDS, "9")
    tab.lacks("Saved as")
    assert tab.get_by_label("Start from").input_value() == "base (edited)"  # so base can be chosen again


def test_a_change_for_one_count_leaves_the_others_alone(app):
    tab = app.tab("bench")
    tab.get_by_label("Change for 6 players only").check()
    tab.press("Cards", "Double Cash", "Remove Double Cash", "Characters", "Executive")
    tab.type("Chase", "")
    tab.sees("2 changes to base")
    tab.press("Setup")
    for rounds in ("8", "10"):
        tab.type(ROUNDS, rounds)
    tab.sees("2 changes to base")
    assert tab.locator(".changes li", has_text="With 6 players").count() == 2
    tab.reload()
    assert tab.get_by_label(ROUNDS).input_value() == "10"
    tab.press("5", "Cards")
    tab.button("Double Cash").wait_for()
    tab.press("Characters", "Executive")
    assert tab.get_by_label("Chase", exact=True).input_value() == "10,000"


def test_a_double_click_in_the_workbench_acts_once_and_a_slower_click_acts_again(app):
    tab = app.tab("bench")
    for rounds in ("6", "7", "8"):
        tab.press("Setup")
        tab.type(ROUNDS, rounds)
    tab.sees(SHORTER, ".changes")
    for count, seconds, rounds in [(1, 0, 7), (2, 0.15, 7), (3, 0.4, 6)]:
        tab.click_as("Undo", count, seconds)
        tab.sees(f"{rounds} rounds", ".changes")
    tab.button("Play these rules").dblclick()
    tab.close_primer()
    assert saved_game(app).view()["rounds"] == 6


def test_a_double_click_at_the_table_acts_once(app):
    tab = app.tab()
    tab.start_game()
    tab.keep_tickets()
    tab.press("Rest")
    tab.move(tab.locator(".offer > button:enabled").first)
    tab.clock.install()  # the bots' steps wait, and so does the Skip button
    tab.clock.pause_at(tab.evaluate("Date.now() / 1000") + 60)
    tab.press("End the turn")
    tab.locator("dialog .primary").dblclick(delay=150)
    tab.button("Skip").dblclick(delay=150)
    tab.sees("You have your")
    assert saved_game(app).view()["round"] == 2
    tab.button("Undo").dblclick(delay=150)
    tab.sees("Round 1", ".round")
    assert not saved_game(app).view()["turn"]["build_left"]


def test_a_trip_is_undone_with_its_transfer_after_a_restart(app):
    tab = app.tab()
    tab.start_game()
    tab.keep_tickets()
    before = saved_game(app).view()
    tab.move(tab.locator(".offer", has_text="Transfers").locator("> button").first)
    view = tab.url.partition("#/")[2]
    app.restart()
    tab = app.tab(view)
    tab.close_primer()
    tab.move(tab.button("Undo"))
    assert saved_game(app).view() == before


def test_at_a_shared_screen_nothing_hidden_is_unseen_or_left_in_view(app):
    tab = app.tab()
    tab.start_game(people=2)
    for seat in (1, 2):
        tab.press(f"I am seat {seat}")
        tab.keep_tickets()
    tab.press("I am seat 1", "Tickets")
    tab.move(tab.locator(".offer > button"))
    assert tab.button("Undo").is_disabled()
    tab.keep_tickets(1)
    tab.press("End the turn")
    tab.locator("dialog .primary").dblclick(delay=150)
    tab.sees("Pass the screen to")
    assert tab.locator(".holdings .component, #wanted path").count() == tab.button("Undo").count() == 0
    tab.press("I am seat 2")
    tab.sees("You have your")
    assert tab.button("Undo").is_disabled()
    assert saved_game(app).seat == 2


def test_an_old_tab_is_told_what_happened(app):
    tab = app.tab("bench")
    shorten(tab)
    app.stop()
    app.start(app.port)
    tab.evaluate("location.hash = '#/play'")
    tab.sees("This address is out of date", "dialog")
    tab.reload()
    tab.sees("This page cannot be shown", "h1")
