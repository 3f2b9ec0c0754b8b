"""Each screen, from a first click to its end."""

import subprocess
import sys
from pathlib import Path

import pytest

import odyssey_sim

pytestmark = pytest.mark.costly

MARKUP = "<img src=x onerror=alert(1)>"
PIG = str(Path(__file__).parents[2] / "docs" / "examples" / "pig.py")


def test_serve_prints_an_address_that_opens(browser, tmp_path):
    command = [sys.executable, "-m", "odyssey_sim", "serve", tmp_path, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page()
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("text=Start the game", timeout=180_000)
            page.close()
        finally:
            server.kill()


def test_edit_a_card_and_copy_the_command(app):
    app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab = app.tab("bench")
    tab.press("Executive")
    tab.type("VP at every income", MARKUP)
    tab.sees(MARKUP, ".mistakes")
    tab.type("VP at every income", "0")
    tab.wait_for_selector(".figures:not(.stale) .track .was")
    assert tab.fits_a_phone()
    tab.press("Copy")
    tab.sees("Copied")
    assert "--set characters.executive.income_vp=0" in tab.evaluate("navigator.clipboard.readText()")
    tab.type("Name", MARKUP)
    tab.sees(MARKUP, ".preview")
    tab.press("Undo")
    tab.sees("1 change to base")
    tab.press("Redo", "Play these rules")
    tab.close_primer()
    assert tab.locator("img").count() == 0


def test_edit_the_board_on_the_map_and_build_an_effect(app):
    tab = app.tab("bench")
    tab.press("Board", "New route", "Boston")
    tab.sees("Now click")
    tab.press("Seattle")
    tab.type("Price in miles", "9,000")
    tab.sees("9,000", ".changes")
    assert tab.fits_a_phone()
    tab.press("New city")
    tab.locator("#map").click(position={"x": 330, "y": 110})
    tab.name_it("Billings")
    tab.wait_for_selector("[data-city=BIL]")

    tab.press("Effects", "New effect")
    tab.name_it("Toll")
    for label, choice, wording in [
        ("When it happens", "land", "When you land"),
        ("Add a condition", "that city is a hub", "if that city is a hub"),
        ("What happens", "lose … VP", "you lose 1 VP"),
    ]:
        tab.get_by_label(label).select_option(label=choice)
        tab.sees(wording, "blockquote")
    assert tab.fits_a_phone()
    tab.get_by_label("Search all rules").fill("longest")
    tab.type("VP for the longest route", "9")
    tab.sees("5 changes to base")


def test_play_a_whole_game_and_find_it_in_the_library(app):
    tab = app.tab()
    tab.locator(".character").first.click()
    tab.sees("Scores 3 VP for each new city", "dialog")
    tab.press("Nomad")
    assert tab.fits_a_phone()
    tab.start_game("sprint")
    tab.keep_tickets(1)
    tab.press("Hint")
    tab.sees("The learner would")
    assert tab.fits_a_phone()
    tab.clock.install()
    tab.clock.pause_at(tab.evaluate("Date.now() / 1000") + 60)
    for number in range(1, 5):
        tab.sees(f"Round {number}", ".round")
        tab.press("End the turn")
        tab.sees("You have not used your", "dialog")
        tab.click("dialog .primary")
        tab.button("Skip").wait_for()
        assert tab.locator(".holdings [data-key^='tickets.']").count() == 1
        tab.sees("for each new city", ".holdings")
        tab.press("Skip")
    tab.clock.resume()
    tab.press("Review")
    tab.wait_for_selector(".turns li")
    assert tab.fits_a_phone()

    tab.click("nav >> text=Library")
    tab.sees("sprint, 4 players")
    tab.click("text=A game as Nomad")
    tab.sees("4 rounds", ".opened")
    tab.get_by_label("Compare with").select_option(label="base")
    tab.wait_for_selector(".track .was")
    assert tab.fits_a_phone()
    tab.press("Rename")
    tab.name_it("First try")
    tab.sees("First try", ".shelves")
    tab.press("Delete")
    tab.click("dialog .primary")
    tab.sees("Nothing yet")


def test_the_rules_in_play_and_the_rounds_order_are_shown(app):
    tab = app.tab()
    tab.start_game("second-edition")
    tab.click(".rules")
    tab.sees("in order of score, lowest first", "dialog")
    tab.keyboard.press("Escape")
    tab.keep_tickets()
    tab.press("End the turn")
    tab.click("dialog .primary")
    tab.get_by_label("Watch the bots' turns").uncheck()
    tab.sees("Round 2", ".round")
    tab.sees("You have your")
    (path,) = (app.folder / "games").iterdir()
    shown = [int(each.text_content()) for each in tab.locator(".players .badge").all()]
    assert shown == odyssey_sim.load_game(path).view()["turn_order"]


def test_frequent_flyer_shows_ones_own_roll_on_a_map_with_a_checklist(app):
    tab = app.tab("play/frequent-flyer")
    tab.start_game("express-5")
    assert tab.locator(".checklist li").count() == tab.locator(".city").count() == 20
    assert tab.locator(".checklist .done").count() == 1
    tab.press("Choose a city")
    tab.move(tab.locator(".offer > button").first)
    tab.get_by_label("Watch the bots' turns").uncheck()
    tab.sees("Your last turn")
    tab.sees("Pays 5,000 miles", ".side")
    assert tab.locator(".side .die").count() >= 1
    assert tab.fits_a_phone()


def test_a_game_in_one_file_has_a_table_and_a_workbench(app):
    app.restart(game=PIG)
    tab = app.tab()
    tab.get_by_label("Who plays seat 2").select_option("random")
    tab.start_game()
    tab.button("Hold").wait_for()
    assert tab.fits_a_phone()
    tab.click("nav >> text=Library")
    tab.sees("In progress")
