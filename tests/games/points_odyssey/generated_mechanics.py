"""Settings that lay random effects, a turn order, seat bonuses and achievements over the shipped game."""

from random import Random

from odyssey_sim.games.points_odyssey.rules.checks import defined_names
from odyssey_sim.games.points_odyssey.rules.terms import Counter, words
from odyssey_sim.games.points_odyssey.rules.vocabulary import WORDS
from tests.games.generated_effects import TURN_ORDERS, EffectWriter
from tests.games.points_odyssey.referee.book import read_book

NAMES = defined_names(read_book())
_READINGS = {
    "connections_count": False,
    "tickets_count_past_landings": False,
    "bonuses_expire": True,
    "award_seats": "per_player",
    "card_limit": 4,
    "approval_percent": 50,
    "draft_characters": True,
    "random_homes": True,
    "co_op.enabled": True,
    "co_op.meter_limit": 12,
}
_COUNTERS = [word for word in words(Counter) if word not in ("brand_nights", "funded_banks")]


def mechanics(seed):
    """The settings, and a player count."""
    random = Random(seed)
    effects = EffectWriter(random, WORDS, NAMES, extremes=random.choice([0, 0, 0.05, 0.4])).effects()
    settings = {f"effects.{name}": effect for name, effect in effects.items()}
    settings |= {key: value for key, value in _READINGS.items() if random.random() < 0.2}
    settings |= {"turn_order": random.choice(TURN_ORDERS), "rounds": random.randint(1, 10)}
    for seat in random.sample(range(1, 7), random.randint(0, 3)):
        settings[f"seats.{seat}.start_vp"] = random.randint(-3, 5)
        settings[f"seats.{seat}.start_points.{random.choice(NAMES['programme'])}"] = random.randint(0, 40_000)
    for counter in random.sample(_COUNTERS, random.choice([0, 2, 8])):
        needs = random.randint(1, {"points": 60_000, "vp": 40}.get(counter, 4))
        settings[f"achievements.{counter}"] = {"counts": counter, "needs": needs, "vp": random.randint(1, 9)}
    return settings, random.randint(3, 6)
