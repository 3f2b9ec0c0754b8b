"""What the learner is taught under one set of rules, and how a game's end is scored for it."""

from typing import Any

import numpy as np

from odyssey_sim.games.frequent_flyer.bots import features
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import REDEMPTIONS
from odyssey_sim.learning.ability import Quest, Syllabus

_USUAL_FLIGHTS = 1_500_000
_AMBITION = 6.0  # in usual flights
_ROUNDS, _WAS_STOPPED = 1, 2  # among the measures
_PURCHASES = ("destinations", "upgrades", "automatic flights")


def _usual_turns(packed: Any) -> float:
    count = packed.city_count
    return max(float(packed.flight_turns[:count, :count][~np.eye(count, dtype=bool)].mean()), 1.0)


def syllabus(rules: schema.Rules, packed: Any, players: int) -> Syllabus:
    things, flight = {"cities": rules.city_order, "effects": list(rules.effects)}, _usual_turns(packed)
    quests = [
        Quest(
            f"buys {name}",
            features.REDEMPTION_HEAD + number,
            4,
            0.5 * flight,
            0.3 * flight,
            is_forecast=False,
        )
        for number, name in zip(range(len(REDEMPTIONS)), _PURCHASES, strict=True)
        if packed.offered[number]
    ]
    quests += [
        Quest(f"plays for the effect {key}", features.EFFECT_HEAD + number, 4, flight, 0.5 * flight)
        for number, key in enumerate(rules.effects)
    ]
    flights = max(rules.cities_to_visit * rules.visits_per_city, 10) * players
    return Syllabus(
        features.FEATURES.names(things),
        features.HEADS.names(things),
        quests,
        usual_games=max(int(_USUAL_FLIGHTS / flights / max(flight / 1.5, 1)), 100),
        noise=0.1 * flight,
        sides=players,
        ambition=_AMBITION * flight,
        emphasis=(1.0, 0.01, 0.03),
        is_race=True,
    )


def fill_atlas(atlas: Any, packed: Any) -> None:
    count = packed.city_count
    prices = packed.prices[packed.offered != 0]
    atlas.per_mile = 1 / max(prices.mean() if len(prices) else 10_000, 1)
    atlas.usual_turns = _usual_turns(packed)
    atlas.mean_miles[:count] = packed.flights["miles"][:count, :count].mean(axis=1)
    for rule in packed.effects.rules[: packed.effects.count]:
        atlas.named_cities |= rule.cities * (rule.cities > 0)


def payoffs(outcomes: Any) -> Any:
    """The winner's rounds, below zero. Nobody else's are known."""
    has_finished = (outcomes.win > 0) & (outcomes.measures[:, [_WAS_STOPPED]] == 0)
    return np.where(has_finished, -outcomes.measures[:, [_ROUNDS]], np.nan)
