"""The map replay and the report, driven in headless Chromium."""

from contextlib import contextmanager
from itertools import pairwise
from math import dist

import pytest

import odyssey_sim

pytestmark = pytest.mark.costly

MARKUP = "</script><img src=x onerror=alert(1)>"


@contextmanager
def opened(browser, path):
    """Fails if the page reports an error or asks for anything outside itself."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce"), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or faults.append(sent.url))
    page.clock.install()
    page.goto(path.as_uri())
    yield page
    page.close()
    assert faults == []


def scores(page):
    texts = page.locator("#players .vp").all_inner_texts()
    return [int(text.split()[0].replace("\N{MINUS SIGN}", "-")) for text in texts]


def itinerary(game, seat):
    actions = [action for turn in game["turns"] if turn["seat"] == seat + 1 for action in turn["actions"]]
    stops = [city for action in actions if action["do"] == "fly" for city in (action["via"], action["to"])]
    return [game["seats"][seat]["home"], *filter(None, stops)]


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_replay_steps_through_a_game(browser, tmp_path):
    names = ["cities.ATL.name", "banks.chase.name", "cards.bilt.name", "brands.hyatt.name"]
    settings = {key: f"{MARKUP} {key}" for key in names}
    game = odyssey_sim.replay(html=tmp_path / "game.html", settings=settings)
    actions = [action["do"] for turn in game["turns"] for action in turn["actions"]]
    with opened(browser, tmp_path / "game.html") as page:
        assert page.inner_text("#position") == "Setup"
        assert f"{MARKUP} banks.chase.name" in page.inner_text("#players")
        assert f"{MARKUP} brands.hyatt.name" in page.inner_text(".legend")
        assert page.locator("img, #flown path, .hotel.claimed").count() == 0

        page.click("#next")
        assert page.locator("#turn li").count() == 1
        page.keyboard.press("ArrowRight")
        assert page.locator("#turn li").count() == 2
        page.keyboard.press("Home")
        for turn in game["turns"][:8]:
            page.keyboard.press("n")
            assert scores(page)[turn["seat"] - 1] == turn["after"]["vp"]
        page.keyboard.press("Shift+ArrowRight")
        page.reload()
        assert page.inner_text("#position") == "Round 2 of 10"
        assert scores(page) == [turn["after"]["vp"] for turn in game["turns"][6:12]]

        page.click("#play")
        page.clock.run_for(2000)
        page.click("#play")
        assert page.inner_text("#position") == "Round 3 of 10"

        page.click("#last")
        assert scores(page) == [final["vp"] for final in game["final"]]
        assert page.locator(".hotel.claimed").count() == actions.count("stay")
        for seat in range(6):
            stops = itinerary(game, seat)
            page.keyboard.press(str(seat + 1))
            assert page.locator("#flown path").count() == len(set(map(frozenset, pairwise(stops))))
            pawn = page.locator(".pawn").nth(seat).bounding_box()
            city = page.locator(f".city:has(> text:text-is('{stops[-1]}')) > rect").bounding_box()
            assert dist((pawn["x"], pawn["y"]), (city["x"], city["y"])) < 70
        assert fits_a_phone(page)


def test_a_game_without_a_map_has_a_replay_page_too(browser, tmp_path):
    game = odyssey_sim.replay(game="frequent-flyer", variants="express-5", html=tmp_path / "game.html")
    with opened(browser, tmp_path / "game.html") as page:
        page.keyboard.press("n")
        assert page.locator("#turn li").count() == 1 + len(game["turns"][0]["actions"])
        page.click("#last")
        assert scores(page) == [final["vp"] for final in game["final"]]
        assert fits_a_phone(page)


def test_the_report_shows_its_verdict_and_charts(browser, tmp_path):
    result = odyssey_sim.simulate(games=50, players=[5, 6], jobs=1)
    odyssey_sim.save_report(result, tmp_path / "report.html")
    with opened(browser, tmp_path / "report.html") as page:
        assert page.is_visible("#verdict")
        widths = page.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth)")
        assert min(widths) > 0
        assert "at 5 and 6 players" in page.inner_text("#verdict")
        for count, other in ((5, 6), (6, 5)):
            page.click(f"[for=players-{count}]")
            assert f"at {count} players" in page.inner_text("#verdict")
            assert f"{other} players" not in page.inner_text("header")
            charts = page.eval_on_selector_all("img:visible", "images => images.map(image => image.alt)")
            assert len(charts) > 5 and not any(f"{other} players" in each for each in charts)
        assert fits_a_phone(page)
        # A chart is drawn anew for a phone, and not shrunk until its labels cannot be read.
        is_drawn_anew = "image => image.currentSrc != image.src && image.width > 0.85 * image.naturalWidth"
        page.wait_for_function(f"[...document.images].filter(each => each.width).every({is_drawn_anew})")
