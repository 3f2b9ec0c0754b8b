"""The app in headless Chromium, as a person meets it."""

import socket
import threading
import time

import uvicorn

from odyssey_sim.app.guard import Guard
from odyssey_sim.app.routes import Desk, application
from odyssey_sim.app.workspace import Workspace

DESKTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 800}


class App:
    """It runs in this process, so that a test can shorten or hold up its studies."""

    def __init__(self, browser, folder):
        self.folder, self.faults, self._starts = folder, [], 0
        self.context = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
        self.context.set_default_timeout(180_000)  # the engine may have to compile
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("request", self._note_if_from_elsewhere)
        self.start()

    def _note_if_from_elsewhere(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            self.faults.append(request.url)

    def start(self, port=0, game="points-odyssey"):
        listener, self._starts = socket.create_server(("127.0.0.1", port)), self._starts + 1
        self.port, token = listener.getsockname()[1], f"token{self._starts}"
        self.desk, self.address = (
            Desk(Workspace(self.folder, None, game)),
            f"http://127.0.0.1:{self.port}/{token}/",
        )
        guard = Guard(application(self.desk, token), self.port, token)
        self._server = uvicorn.Server(uvicorn.Config(guard, lifespan="off", ws="none", log_level="warning"))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self.desk.jobs.close()

    def restart(self, **options):
        """On another port, and so with nothing of what the browser kept."""
        for page in self.context.pages:
            page.close()
        self.stop()
        self.start(**options)

    def tab(self, view="play"):
        page = self.context.new_page()
        page.goto(f"{self.address}#/{view}")
        return Tab(page)


class Tab:
    """A Playwright page, with a few more words."""

    def __init__(self, page):
        self.page, self._opened = page, time.time()

    def __getattr__(self, name):
        return getattr(self.page, name)

    def button(self, name):
        return self.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def click_as(self, name, count, seconds):
        """The `count`th click in a row, at that time on the browser's clock, however busy the machine is."""
        box, session = self.button(name).bounding_box(), self.context.new_cdp_session(self.page)
        click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            session.send(
                "Input.dispatchMouseEvent", {"type": kind, "timestamp": self._opened + seconds, **click}
            )

    def sees(self, text, within="body"):
        self.locator(within).get_by_text(text).first.wait_for()

    def lacks(self, text, within="body"):
        self.locator(within).get_by_text(text).first.wait_for(state="hidden")

    def type(self, label, value):
        """Into a rule's field. It waits until the app has the value."""
        with self.expect_response("**/draft/set"):
            self.get_by_label(label, exact=True).fill(value)
            self.keyboard.press("Enter")

    def name_it(self, name):
        self.locator("dialog input").fill(name)
        self.keyboard.press("Enter")

    def fits_a_phone(self):
        self.set_viewport_size(PHONE)
        width = self.evaluate("document.documentElement.scrollWidth")
        self.set_viewport_size(DESKTOP)
        return width <= PHONE["width"]

    def start_game(self, rules="base", people=1, seed="5"):
        self.locator(".variant", has=self.get_by_text(rules, exact=True)).click()
        for seat in range(2, people + 1):
            self.get_by_label(f"Who plays seat {seat}").select_option("human")
        self.get_by_label("Seed").fill(seed)
        self.press("Start the game")
        self.close_primer()

    def close_primer(self):
        self.sees("How to play ", "dialog")
        self.keyboard.press("Escape")

    def keep_tickets(self, count=2):
        for number in range(count):
            self.locator(".keeping button").nth(number).click()
        self.move(self.button("Keep these"))

    def move(self, control):
        """It waits until the page shows where the move has led."""
        before = self.locator(".side .body").element_handle()
        control.click()
        before.wait_for_element_state("hidden")
