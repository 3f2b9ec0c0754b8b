"""What holds for every recipe of both cookbooks. Each one's own scenario is with its game's tests."""

import re
from pathlib import Path

import pytest

from odyssey_sim import replay

ROOT = Path(__file__).parents[2]
RECIPES = [(path.parts[-3], path.stem) for path in sorted(ROOT.glob("data/*/cookbook/*.toml"))]


@pytest.mark.parametrize(("game", "recipe"), RECIPES)
def test_it_passes_the_check_without_a_warning(cli, game, recipe):
    checked = cli("rules", "check", recipe, "--game", game.replace("_", "-"), "--json")
    assert (checked.code, checked.err, checked.json["warnings"]) == (0, "", [])
    assert checked.json["changes"]


@pytest.mark.parametrize(("game", "recipe"), RECIPES)
def test_it_comes_into_play_and_each_of_its_effects_fires(game, recipe):
    def play(variant, index):
        return replay(game=game.replace("_", "-"), variants=variant, index=index)

    for index in range(40):
        changed = play(recipe, index)
        fired = {each["effect"] for each in changed.get("effects", [])}
        if fired == set(changed.get("wordings", [])) and changed["final"] != play("base", index)["final"]:
            return
    pytest.fail("it was not seen in 40 games")


def test_the_page_lists_every_recipe_and_each_has_a_scenario():
    page = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"data/(\w+)/cookbook/([\w-]+)\.toml", page)) == sorted(RECIPES)
    for game, recipe in RECIPES:
        scenarios = "".join(path.read_text() for path in (ROOT / "tests" / "games" / game).rglob("test_*.py"))
        assert re.search(f'variants?="{recipe}"', scenarios), recipe
