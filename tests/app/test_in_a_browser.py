"""`serve` as a person meets it, in headless Chromium."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.costly

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def tab(browser, tmp_path):
    """Fails if the page reports an error or asks for anything from elsewhere."""
    command = [sys.executable, "-m", "odyssey_sim", "serve", tmp_path, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, faults = server.stdout.readline().strip(), []
            assert address.startswith("http://127.0.0.1:")
            tab = browser.new_page(viewport={"width": 1366, "height": 650}, reduced_motion="reduce")
            tab.set_default_timeout(180_000)  # the engine may have to compile
            tab.on("pageerror", faults.append)
            tab.on("request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent.url))
            tab.goto(address)
            yield tab
            tab.close()
            assert faults == []
        finally:
            server.kill()


def fits_a_phone(tab):
    tab.set_viewport_size({"width": 390, "height": 800})
    width = tab.evaluate("document.documentElement.scrollWidth")
    tab.set_viewport_size({"width": 1366, "height": 650})
    return width <= 390


def test_edit_the_rules_and_play_them(tab):
    tab.wait_for_selector("text=None yet")
    assert fits_a_phone(tab)
    tab.click("text=Workbench")
    tab.click("summary:has-text('Executive')")
    income = tab.locator("[id='field-characters.executive.income_vp']")
    income.fill(MARKUP)
    tab.wait_for_selector("[id='field-characters.executive.income_vp'][aria-invalid]")
    assert MARKUP in tab.inner_text("main")
    assert tab.locator("img").count() == 0
    income.fill("0")
    tab.wait_for_selector(".was")
    assert fits_a_phone(tab)

    tab.click("text=Play these rules")
    tab.wait_for_selector("dialog[open]")
    tab.keyboard.press("Escape")
    tab.click("nav >> text=Play")
    tab.wait_for_selector("text=Points Odyssey, base (edited)")


def test_play_a_whole_game(tab):
    tab.get_by_label("Seed").fill("5")
    tab.click("text=Start the game")
    tab.wait_for_selector("dialog[open]")
    tab.keyboard.press("Escape")
    tab.locator(".offer button").first.press("Enter")
    tab.wait_for_selector("text=End the turn")
    tab.locator(".places button").first.click()
    assert fits_a_phone(tab)
    tab.locator(".offer > button:enabled").first.click()
    tab.wait_for_selector("text=You have your Build left")
    tab.reload()
    tab.wait_for_selector("text=You have your Build left")
    if tab.locator("dialog[open]").count():
        tab.keyboard.press("Escape")
    tab.get_by_label("Follow the bots").uncheck()
    for number in range(1, 11):
        tab.wait_for_selector(f".prompt >> text=Round {number} of")
        tab.get_by_text("End the turn").press("Enter")
    tab.wait_for_selector("text=Review the moves")
    assert fits_a_phone(tab)
    tab.click("text=Library")
    tab.wait_for_selector("text=base, 4 players")
