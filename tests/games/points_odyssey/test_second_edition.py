"""Its balance is the gate's to guard."""

from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.registry import get_game
from odyssey_sim.games.points_odyssey.rules.skills import Skills
from odyssey_sim.rules.rulesets import load_ruleset

GAME = get_game("points-odyssey")


def skills(variant):
    cast = load_ruleset(GAME, variant).rules.characters
    return flatten({name: each.model_dump(include=set(Skills.model_fields)) for name, each in cast.items()})


def test_every_character_keeps_every_skill():
    after = skills("second-edition")
    assert all(value * after[key] > 0 for key, value in skills("base").items() if value)
