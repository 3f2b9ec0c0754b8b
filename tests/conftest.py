import gc
import importlib.util
import json
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from odyssey_sim.bots.linking import CHECKED
from odyssey_sim.cli import main
from odyssey_sim.studies import study
from odyssey_sim.training import evidence, kept, plans, responses

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# An index out of bounds must fail a test. Those of the pinned games lift this, to play as users do.
os.environ[CHECKED] = "1"

gc.set_threshold(100_000)  # as the command does: compiling makes many lasting objects

# A shell's background job ignores Ctrl-C, so the tests that press it would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def quick_bots():
    """Most tests are not about who plays. Where they name no bots the quick ones do, so nothing trains."""
    seats_learner = study.seats_learner
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study, "seats_learner", lambda *_: False)
        yield seats_learner


@pytest.fixture(autouse=True)
def default_players(request, monkeypatch, quick_bots):
    if request.node.get_closest_marker("default_players"):
        monkeypatch.setattr(study, "seats_learner", quick_bots)


@pytest.fixture
def brief_training(monkeypatch, tmp_path):
    """One iteration, and a few games to test it. Its networks are kept apart from any others."""
    monkeypatch.setattr(kept, "cache_root", lambda: tmp_path / "cache")
    monkeypatch.setattr(evidence, "_TESTED_SEATS", 120)
    monkeypatch.setattr(evidence, "_EXPLORING_ITERATIONS", 1)
    for module in (plans, responses):
        monkeypatch.setattr(module, "iterations_for", lambda *_: 1)


def utf8_for_the_tests(method, place):
    """The tests' own files are UTF-8. The product gets the system's default, as it does for users."""

    def with_encoding(path, *given, **options):
        if len(given) <= place and Path(__file__).parent in Path(sys._getframe(1).f_code.co_filename).parents:
            options.setdefault("encoding", "utf-8")
        return method(path, *given, **options)

    return with_encoding


Path.read_text = utf8_for_the_tests(Path.read_text, 0)
Path.write_text = utf8_for_the_tests(Path.write_text, 1)


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run `odyssey-sim` in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Finished(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and importlib.util.find_spec("playwright")):
        stop = pytest.fail if os.environ.get("ODYSSEY_SIM_NEEDS_BROWSER") else pytest.skip
        stop("this needs the playwright package, and chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)
