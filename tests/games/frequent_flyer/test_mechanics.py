"""Turn orders, the seat bonus, effects and the cookbook's recipes.

Everyone starts with 5,000 miles. Boston to Seattle is 2,500 miles and 33 spaces, with an icon every 4, and
Atlanta to Miami is 8 spaces. In a scene, seat 2 lives in Atlanta (or else in Boston) and sits out its turns.
"""

from itertools import groupby

import pytest

from odyssey_sim import replay
from tests.games.frequent_flyer.scenes import BASE, NO_CARDS, all_but, jets_to, only_card, scene

TO_SEATTLE = {"rolls": ["seattle"], "moves": [20, 20], "turns": 2}


def played(**options):
    return replay(game="frequent-flyer", **options)


def rounds_of(game):
    return [list(turns) for _, turns in groupby(game["turns"], lambda turn: turn["round"])]


def effect(when, do="gain_points", owner="seats.1", **keys):
    amount = {} if do == "upgrade" else {"amount": 1}
    return {"effects.test": {"owner": owner, "when": when, "do": do, **amount, **keys}}


def miles_at_the_end(scene):
    return [seat["miles"] for seat in scene.game["final"]]


@pytest.mark.parametrize(
    ("order", "seats"),
    [("fixed", "123 123 123 123"), ("rotate", "123 231 312 123"), ("snake", "123 321 123 321")],
)
def test_each_order(order, seats):
    game = played(players=3, settings={"turn_order": order, "turn_limit": 4})
    assert ["".join(str(turn["seat"]) for turn in turns) for turns in rounds_of(game)] == seats.split()


def test_trailing_first_goes_from_the_fewest_visits_and_the_later_seat_on_a_tie():
    first, *later = rounds_of(played(settings={"turn_order": "trailing_first", "turn_limit": 12}))
    assert [turn["seat"] for turn in first] == [1, 2, 3, 4]
    orders = [[turn["seat"] for turn in turns] for turns in later]
    for before, order in zip([first, *later], orders, strict=False):
        visits = {turn["seat"]: turn["after"]["vp"] for turn in before}
        assert order == sorted([4, 3, 2, 1], key=visits.get)
    assert len(set(map(tuple, orders))) > 2


def test_a_win_stops_a_backward_round_at_once():
    settings = {"turn_order": "snake", "cities_to_visit": 2}
    games = [played(settings=settings, index=index) for index in range(8)]
    for game in games:
        assert game["final"][game["turns"][-1]["seat"] - 1]["win"] == 1
    assert any(game["turns"][-1]["round"] % 2 == 0 and game["turns"][-1]["seat"] > 1 for game in games)


@pytest.mark.parametrize(
    ("when", "times"),
    [
        *[(when, 1) for when in ("setup", "flight", "landing", "game_end")],
        *[(when, 2) for when in ("round_start", "turn_start", "turn_end", "round_end")],
        ("drawn", 0),
    ],
)
def test_how_often_each_trigger_comes_up_in_a_flight_of_two_turns(when, times):
    flown = scene(**TO_SEATTLE, settings=NO_CARDS | effect(when))
    assert miles_at_the_end(flown) == [5000 + 2500 + times, 5000]


@pytest.mark.parametrize(
    ("when", "condition", "times"),
    [
        ("flight", "city == seattle", 1),
        ("flight", "city == boston", 0),
        ("landing", "new_city", 1),  # read before the landing checks it off
        ("landing", "miles > 5000", 0),  # and before it pays
        ("landing", "home", 0),
        ("turn_start", "flying", 1),
        ("turn_start", "is_here", 1),
        ("turn_start", "round >= 2", 1),
        ("turn_end", "visits == 2", 1),
        ("turn_end", "cities_needed == 19", 1),
        ("turn_end", "leading", 1),
        ("turn_end", "trailing", 0),
        ("turn_end", "first_class", 0),
        ("turn_end", "character == boston", 2),
        ("turn_end", "not character == boston or miami", 0),
    ],
)
def test_conditions(when, condition, times):
    flown = scene(**TO_SEATTLE, settings=NO_CARDS | effect(when, **{"if": [condition]}))
    assert miles_at_the_end(flown)[0] == 5000 + 2500 + times


@pytest.mark.parametrize(
    ("keys", "gains"),
    [
        ({"owner": "cities.boston"}, [2, 0]),
        ({"owner": "cities.miami"}, [0, 0]),
        ({"owner": "everyone"}, [2, 2]),  # a lost turn still ends
        ({"owner": "table", "limit": "once_per_round"}, [2, 0]),
        ({"owner": "everyone", "limit": "once_per_game"}, [1, 1]),
        ({"by": "anyone"}, [4, 0]),
        ({"by": "rival", "to": "actor"}, [0, 2]),
        ({"to": "everyone"}, [2, 2]),
        ({"to": "last"}, [0, 1]),  # the table is level until the landing
        ({"per": "visits", "amount": 100}, [100 + 200, 0]),
        ({"to": "rivals", "amount": -3000}, [0, -5000]),
        ({"do": "take_points", "from": "rivals", "amount": 3000}, [5000, -5000]),
        ({"do": "take_points", "owner": "seats.2", "amount": 10}, [-20, 20]),
    ],
    ids=str,
)
def test_owners_recipients_and_limits_at_the_end_of_each_turn(keys, gains):
    flown = scene(**TO_SEATTLE, settings=NO_CARDS | effect("turn_end", **keys))
    assert miles_at_the_end(flown) == [7500 + gains[0], 5000 + gains[1]]


def test_moving_forward_on_taking_off_comes_before_the_roll():
    flown = scene(
        rolls=["seattle"], moves=[1], settings=NO_CARDS | effect("flight", "move_forward", amount=5)
    )
    assert flown.after["position"] == 5 + 1


def test_moving_forward_on_a_card_may_land():
    settings = only_card("none") | effect("drawn", "move_forward", "coach_cards.test", amount=200)
    assert scene(rolls=["seattle"], moves=[4], settings=settings).after["city"] == "seattle"


def test_moving_forward_on_the_ground_does_nothing():
    flown = scene(rolls=["seattle"], moves=[1], settings=NO_CARDS | effect("setup", "move_forward", amount=5))
    assert flown.after["position"] == 1


def test_a_card_is_its_drawers_until_the_round_ends():
    settings = only_card("none") | effect("turn_end", owner="coach_cards.test")
    flown = scene(rolls=["seattle"], moves=[1, 3, 1], turns=3, settings=settings)
    assert [turn["after"]["miles"] for turn in flown.turns] == [5000, 5001, 5001]


def test_an_automatic_flight_takes_off_and_lands():
    landing = {"effects.landing": effect("landing", amount=10)["effects.test"]}
    jetted = scene(miles=20_000, take_turn=[jets_to("miami")], settings=NO_CARDS | effect("flight") | landing)
    assert jetted.after["miles"] == 1 + 10


@pytest.mark.parametrize(("when", "times"), [("round_end", 0), ("game_end", 1)])
def test_a_round_that_ends_with_a_win_has_no_end_of_its_own(when, times):
    settings = NO_CARDS | effect(when, owner="seats.2")
    won = scene("atlanta", at="miami", visited=all_but("atlanta"), moves=[8], settings=settings)
    assert (won.won, miles_at_the_end(won)[1]) == (True, 5000 + times)


def test_late_seat_miles():
    seats = played(variants="late-seat-miles", settings={"turn_limit": 1})["seats"]
    assert [seat["miles"] for seat in seats] == [5000, 7500, 10_000, 12_500]


def test_standby_upgrade():
    game = played(variants="standby-upgrade", settings=NO_CARDS | {"redemptions.upgrade.enabled": False})
    visits, cabins = dict.fromkeys(range(1, 5), 1), set()
    for turn in game["turns"]:
        first, *later = turn["actions"]
        if first["do"] == "depart" and later[0]["do"] == "move":
            cabins.add((max(visits.values()) - visits[turn["seat"]] >= 2, later[0]["cabin"]))
        visits[turn["seat"]] = turn["after"]["vp"]
    assert cabins == {(True, "first_class"), (False, "coach")}


def test_ground_stop():
    others = {f"coach_cards.{card}.copies": 0 for card in BASE.coach_cards}
    owed, lost = dict.fromkeys(range(1, 5), 0), 0
    for turn in played(variants="ground-stop", settings=others | {"redemptions.upgrade.enabled": False})[
        "turns"
    ]:
        is_lost = turn["actions"][0]["do"] == "lose_turn"
        assert is_lost == (owed[turn["seat"]] > 0)
        owed[turn["seat"]] -= is_lost
        lost += is_lost
        if any(action["do"] == "card" for action in turn["actions"]):
            owed = {seat: count + (seat != turn["seat"]) for seat, count in owed.items()}
    assert lost >= 3


@pytest.mark.parametrize(("to", "fee"), [("atlanta", 1000), ("orlando", 0)])
def test_landing_fee(to, fee):
    flown = scene(at="miami", rolls=[to], moves=[20], variant="landing-fee")
    assert miles_at_the_end(flown) == [5000 + flown.steps("land")[0]["miles"] - fee, 5000 + fee]
