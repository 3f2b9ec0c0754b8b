"""The three ways to spend miles, and the moves that the engine refuses."""

import pytest

from odyssey_sim.core.errors import BotError
from odyssey_sim.games.frequent_flyer import kit
from tests.games.frequent_flyer.scenes import NO_CARDS, all_but, buys, jets_to, only_card, picks, scene


def test_5000_miles_replace_the_destination_roll_and_the_flight_still_earns():
    played = scene(take_turn=[buys("seattle")], moves=[20, 20], turns=2)
    assert [(turn["after"]["city"], turn["after"]["miles"]) for turn in played.turns] == [
        ("boston", 0),
        ("seattle", 2500),
    ]


def test_10000_miles_buy_first_class_for_one_flight_which_earns_the_same():
    played = scene(
        miles=10_000, rolls=["seattle", "miami"], moves=[9, 8, 3], turns=3, consider_upgrade=[kit.buy_upgrade]
    )
    assert [turn["after"]["position"] for turn in played.turns] == [18, 0, 3]
    assert played.after["miles"] == 2500


def test_an_upgrade_may_be_bought_in_mid_flight():
    played = scene(
        miles=10_000, rolls=["seattle"], moves=[5, 5], turns=2, consider_upgrade=[None, kit.buy_upgrade]
    )
    assert played.after["position"] == 15


def test_a_destination_and_an_upgrade_may_be_bought_in_one_turn():
    played = scene(miles=15_000, moves=[5], take_turn=[buys("seattle")], consider_upgrade=[kit.buy_upgrade])
    assert (played.after["position"], played.after["miles"]) == (10, 0)


@pytest.mark.parametrize(
    ("miles", "settings", "bought"),
    [(9999, {}, 0), (30_000, {}, 1), (30_000, {"redemptions.upgrade.enabled": False}, 0)],
)
def test_an_upgrade_is_offered_only_in_coach_when_allowed_and_affordable(miles, settings, bought):
    played = scene(
        miles=miles,
        rolls=["seattle"],
        moves=[1, 1],
        turns=2,
        settings=NO_CARDS | settings,
        consider_upgrade=[kit.buy_upgrade] * 2,
    )
    assert played.after["miles"] == miles - 10_000 * bought


def test_20000_miles_fly_anywhere_as_the_whole_turn_and_earn_nothing():
    played = scene(miles=20_000, take_turn=[jets_to("seattle")])
    assert (played.after["city"], played.after["miles"], played.marks("seattle")) == ("seattle", 0, 1)
    assert played.steps("move") == []


def test_an_automatic_flight_abandons_the_flight_under_way_and_its_first_class():
    played = scene(
        miles=30_000,
        rolls=["seattle"],
        moves=[1],
        turns=2,
        take_turn=[None, jets_to("miami")],
        consider_upgrade=[kit.buy_upgrade],
    )
    assert played.after == {
        "vp": 2,
        "miles": 0,
        "city": "miami",
        "destination": None,
        "position": 0,
        "cabin": "coach",
    }


def test_an_automatic_flight_back_to_the_origin_earns_no_mark():
    played = scene(
        variant="extended",
        at="denver",
        visited=["denver"],
        miles=20_000,
        rolls=["miami"],
        moves=[1],
        turns=2,
        take_turn=[None, jets_to("denver")],
    )
    assert (played.after["destination"], played.marks("denver")) == (None, 1)


def test_an_automatic_flight_home_wins():
    assert scene(at="seattle", visited=all_but("boston"), miles=20_000, take_turn=[jets_to("boston")]).won


def test_nothing_can_be_bought_on_a_lost_turn():
    settings = only_card("lose_turn", amount=1)
    played = scene(
        miles=20_000,
        rolls=["seattle"],
        moves=[4],
        turns=3,
        settings=settings,
        take_turn=[None, jets_to("miami")],
    )
    assert [turn["after"]["city"] for turn in played.turns] == ["boston", "boston", "miami"]


def test_prices_and_the_first_class_speed_are_settings():
    settings = {
        "redemptions.choose_city.price": 100,
        "redemptions.upgrade.price": 20,
        "first_class_multiplier": 3,
    }
    played = scene(
        moves=[5], settings=settings, take_turn=[buys("seattle")], consider_upgrade=[kit.buy_upgrade]
    )
    assert (played.after["miles"], played.after["position"]) == (4880, 15)


def twice(me):
    buys("miami")(me)
    buys("denver")(me)


RICH = {"miles": 50_000}
ILLEGAL = {
    "a destination too dear": (
        {"miles": 4999, "take_turn": [buys("miami")]},
        "'pay to choose miami' in round 1: too few miles",
    ),
    "a flight too dear": ({"miles": 19_999, "take_turn": [jets_to("miami")]}, "too few miles"),
    "switched off": (
        {"settings": {"redemptions.choose_city.enabled": False}, "take_turn": [buys("miami")]},
        "switch that redemption off",
    ),
    "buying this city": ({"take_turn": [buys("boston")]}, "city they stand in"),
    "jetting to this city": (RICH | {"take_turn": [jets_to("boston")]}, "city they stand in"),
    "picking this city": ({"rolls": ["boston"], "pick_city": [picks("boston")]}, "city they stand in"),
    "picking nothing": ({"rolls": ["boston"]}, "must pick a city"),
    "past the last city": ({"take_turn": [lambda me: kit.buy_destination(me, 20)]}, "city 20.*no such city"),
    "before the first city": (
        RICH | {"take_turn": [lambda me: kit.buy_automatic_flight(me, -1)]},
        "no such city",
    ),
    "a destination in mid-flight": (
        {"rolls": ["seattle"], "moves": [1], "turns": 2, "take_turn": [None, buys("miami")]},
        "round 2.*mid-flight",
    ),
    "a destination when bound for home": (
        {"at": "miami", "visited": all_but("boston"), "take_turn": [buys("denver")]},
        "bound for home",
    ),
    "picking without a roll": ({"take_turn": [picks("miami")]}, "belong in"),
    "upgrading too early": (RICH | {"take_turn": [kit.buy_upgrade]}, "belong in"),
    "jetting after the destination roll": (
        RICH | {"rolls": ["seattle"], "consider_upgrade": [jets_to("miami")]},
        "belong in",
    ),
    "two moves": (RICH | {"take_turn": [twice]}, "only one move"),
}


@pytest.mark.parametrize("case", ILLEGAL)
def test_an_illegal_move_stops_the_game_with_the_reason(case):
    options, reason = ILLEGAL[case]
    with pytest.raises(BotError, match=f"in seat 1:\n  illegal move: .*{reason}"):
        scene(**options)
