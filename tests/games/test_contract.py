"""The games that come with the package keep the contract that it ships."""

import importlib

import pytest

from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.sdk.testing import GameContract


class TestPointsOdyssey(GameContract):
    game = "points-odyssey"


class TestFrequentFlyer(GameContract):
    game = "frequent-flyer"


@pytest.fixture(params=["frequent-flyer", "points-odyssey"])
def game(request):
    return get_game(request.param)


def test_a_kit_has_the_names_that_it_lists(game):
    kit = importlib.import_module(f"odyssey_sim.games.{game.id.replace('-', '_')}.kit")
    assert {"Rules", "Table", "Seat", "Weights", "jit"} <= set(kit.__all__) <= set(vars(kit))


def test_run_reports_each_character_seat_and_bot(game, cli):
    (cell,) = cli("run", "--game", game.id, "--games", 100, "--json").json["cells"]
    assert list(cell["characters"]) == game.characters(load_ruleset(game).rules)
    assert set(cell["bots"]) == set(game.default_bots)
    assert sum(seat["win_rate"] for seat in cell["seats"].values()) == pytest.approx(1)


@pytest.mark.parametrize("command", [["run", "--games", 20], ["replay"]], ids=["run", "replay"])
def test_printed_results_name_the_game_and_carry_its_caveats(game, cli, command):
    finished = cli(*command, "--game", game.id)
    assert finished.code == 0
    assert all(words in " ".join(finished.out.split()) for words in (game.title, *game.caveats))
