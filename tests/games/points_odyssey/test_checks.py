"""Mistakes that only show in the rules as a whole, and the limits."""

import pytest

from odyssey_sim.core.errors import InputError
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.largest import largest_ruleset
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME

BASE, LARGEST = load_ruleset(GAME), largest_ruleset()
LIMITS = {
    "cities": limits.MAX_CITIES,
    "routes": limits.MAX_ROUTES,
    "hotels": limits.MAX_HOTELS,
    "tickets": limits.MAX_TICKETS,
    "cards": limits.MAX_CARDS,
    "events": limits.MAX_EVENTS,
    "characters": limits.MAX_CHARACTERS,
    "achievements": limits.MAX_ACHIEVEMENTS,
    "banks": limits.MAX_BANKS,
    "airlines": limits.MAX_AIRLINES,
    "brands": limits.MAX_BRANDS,
}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"opening_keep": 4}, "cannot keep 4 when opening_deal is 3"),
        ({"opening_pool": 2}, "must be at least opening_deal"),
        ({"airlines": {"chase": {"name": "Chase Air"}}}, "'chase' names more than one programme"),
        ({"categories": [*BASE.rules.categories, "pets"]}, "no rate for pets"),
        ({"characters.nomad.spend.gas": 1000}, "the weights add up to 1100"),
        ({f"characters.{name}.home": "borrowed" for name in BASE.rules.characters}, "a home of its own"),
        ({"events.road_trip.copies": 64}, "the deck has 87 cards"),
        ({"events.road_trip.target": "hyatt"}, "unknown category 'hyatt'"),
        ({"events.weather_delay.target": "gas"}, "takes no target"),
        ({"events.flash_sale.amount": 101}, "at most 100"),
        ({"achievements.hub_master.counts": "brand_nights"}, "needs a brand"),
        ({"tickets.NYC-NYC": {"vp": 1, "penalty": 1}}, "two different cities"),
        ({"cities.BORROWED": {"latitude": 0, "longitude": 0}}, "reserved word"),
        ({"rest_points": 10**7, "bank_points_per_vp": 100}, "overflow"),
    ],
)
@pytest.mark.filterwarnings("ignore::odyssey_sim.core.errors.InputWarning")
def test_refused(settings, words):
    with pytest.raises(InputError, match=words):
        BASE.with_settings(settings)


@pytest.mark.parametrize("branch", LIMITS)
def test_the_largest_rules_have_no_room_for_one_more(branch):
    limit = LIMITS[branch]
    assert len(getattr(LARGEST.rules, branch)) == limit
    with pytest.raises(InputError, match=f"{branch}: has {limit + 1} entries; the limit is {limit}"):
        LARGEST.with_settings({f"{branch}.another": {}})


def test_the_largest_rules_are_as_long_and_wide_as_allowed():
    assert (LARGEST.rules.rounds, len(LARGEST.rules.categories)) == (limits.MAX_ROUNDS, limits.MAX_CATEGORIES)
