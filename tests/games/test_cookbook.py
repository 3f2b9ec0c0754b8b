"""What holds for every recipe of both cookbooks. Each one's own scenario is with its game's tests."""

import re
from functools import cache
from pathlib import Path

import pytest

from tests.games.points_odyssey.matches import new_match

ROOT = Path(__file__).parents[2]
RECIPES = [(path.parts[-3], path.stem) for path in sorted(ROOT.glob("data/*/cookbook/*.toml"))]
GAMES = range(50)


@cache
def base_scores(game):
    return new_match(game=game.replace("_", "-")).play(GAMES).outcomes.score


@pytest.mark.parametrize(("game", "recipe"), RECIPES)
def test_it_passes_the_check_without_a_warning(cli, game, recipe):
    checked = cli("rules", "check", recipe, "--game", game.replace("_", "-"), "--json")
    assert (checked.code, checked.err, checked.json["warnings"]) == (0, "", [])
    assert checked.json["changes"]


@pytest.mark.parametrize(("game", "recipe"), RECIPES)
def test_it_comes_into_play_and_each_of_its_effects_fires(game, recipe):
    match = new_match(game=game.replace("_", "-"), variants=recipe)
    changed, effects = match.play(GAMES), match.ruleset.rules.effects
    assert changed.usage["effects_fired"][: len(effects)].all()
    assert (changed.outcomes.score != base_scores(game)).any()


def test_the_page_lists_every_recipe_and_each_has_a_scenario():
    page = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"data/(\w+)/cookbook/([\w-]+)\.toml", page)) == sorted(RECIPES)
    for game, recipe in RECIPES:
        scenarios = "".join(path.read_text() for path in (ROOT / "tests" / "games" / game).rglob("test_*.py"))
        assert re.search(f'variants?="{recipe}"', scenarios), recipe
