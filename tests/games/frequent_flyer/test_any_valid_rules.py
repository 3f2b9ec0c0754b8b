"""Whatever Frequent Flyer's rule files accept plays to the end, with every built-in bot."""

import os
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odyssey_sim.bots.specs import built_in_bots, resolve_mix
from odyssey_sim.engine.registry import get_game
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.frequent_flyer.rules import limits
from odyssey_sim.games.frequent_flyer.rules.checks import defined_names
from odyssey_sim.games.frequent_flyer.rules.terms import EFFECTS
from odyssey_sim.games.frequent_flyer.rules.vocabulary import WORDS
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.keys import list_keys
from odyssey_sim.rules.rulesets import Ruleset, load_ruleset
from odyssey_sim.rules.shapes import range_at
from odyssey_sim.rules.validation import validate
from odyssey_sim.runs.match import Match
from tests.games.generated_effects import TURN_ORDERS, EffectWriter

pytestmark = pytest.mark.costly

GAME = get_game("frequent-flyer")
BOTS = list(built_in_bots(GAME))
TABLES = {"seats", "effects", *(spec.name for spec in GAME.tables)}
SETTINGS = [key.key for key in list_keys(load_ruleset(GAME).rules) if key.key.split(".")[0] not in TABLES]


def ends_or_between(low, high):
    return st.sampled_from([low, high]) | st.integers(low, high)


def value_for(key):
    if key == "turn_order":
        return st.sampled_from(TURN_ORDERS)
    span = range_at(GAME.schema, key)
    return ends_or_between(span.low, span.high) if span else st.booleans()


def deck(random, cities):
    effects = random.sample(list(EFFECTS), random.randint(1, len(EFFECTS)))
    cards = {}
    for number in range(random.choice([0, 1, 10, limits.MAX_CARD_KINDS])):
        card = cards[f"card{number}"] = {"effect": random.choice(effects), "copies": random.randint(0, 2)}
        if card["effect"] in ("go_to_city", "city_bonus"):
            card["city"] = random.choice(cities)
        if card["effect"] not in ("roll_again", "go_to_city", "upgrade", "none"):
            card["amount"] = random.choice([0, 1, 3, 5000, 10**6])
    return cards


@st.composite
def rule_trees(draw):
    tree = {key: draw(value_for(key)) for key in SETTINGS}
    cities = [f"city{number}" for number in range(draw(ends_or_between(2, limits.MAX_CITIES)))]
    random = Random(draw(st.integers(0, 2**32)))
    farthest = min(10**6, limits.MAX_SPACES * tree["board.miles_per_space"])
    miles = draw(st.lists(ends_or_between(0, farthest), min_size=1, max_size=5))
    tree |= {
        "cities_to_visit": min(tree["cities_to_visit"], len(cities)),
        "cities": {city: {"number": number} for number, city in enumerate(cities, start=1)},
        "flights": {"-".join(pair): {"miles": random.choice(miles)} for pair in combinations(cities, 2)},
        "coach_cards": deck(random, cities),
        "first_class_cards": deck(random, cities),
    }
    return tree | (mechanics(random, tree) if draw(st.sampled_from([True, True, False])) else {})


def mechanics(random, tree):
    seats = [str(seat + 1) for seat in range(limits.MAX_PLAYERS)]
    names = {**defined_names(tree), "seat": seats}
    return {
        "seats": {seat: {"extra_miles": random.choice([0, 2500, 10**6])} for seat in random.sample(seats, 2)},
        "effects": EffectWriter(random, WORDS, names, extremes=0.3).effects(),
    }


@settings(max_examples=int(os.environ.get("RULE_SETS", "30")))
@given(rule_trees(), st.sampled_from(GAME.player_counts))
def test_generated_rules(tree, players):
    draft = Draft(GAME)
    draft.change(tree, "generated")
    ruleset = Ruleset(GAME, "generated", validate(draft))
    homes = GAME.characters(ruleset.rules)
    players = min(players, len(homes))
    for start in range(0, len(BOTS), players):
        bots = resolve_mix(GAME, BOTS[start : start + players], homes)
        outcomes = Match(ruleset, players, tuple(homes), bots, seed=1).play(range(2)).outcomes
        assert outcomes.win.sum(axis=1).tolist() == [WHOLE_WIN] * 2
