"""Icons, decks and each effect. Boston to Seattle is 2,500 miles and 33 spaces, with an icon every 4."""

from collections import Counter

import numpy as np
import pytest

from odyssey_sim.games.frequent_flyer import GAME, kit
from tests.games.frequent_flyer.scenes import BASE, all_but, match, only_card, scene


def draws(effect, *, moves=(4,), turns=1, amount=0, city="none", **options):
    settings = only_card(effect, amount=amount, city=city)
    return scene(
        rolls=options.pop("rolls", ["seattle"]), moves=moves, turns=turns, settings=settings, **options
    )


@pytest.mark.parametrize(("roll", "cards"), [(3, 0), (4, 1), (5, 0), (8, 1), (19, 0), (20, 1)])
def test_a_card_is_drawn_for_landing_on_an_icon_and_not_for_passing_it(roll, cards):
    assert len(draws("gain_miles", amount=1, moves=[roll]).steps("card")) == cards


def test_the_destination_has_no_icon():
    played = draws("gain_miles", amount=1, home="atlanta", rolls=["miami"], moves=[8])
    assert (played.after["city"], played.steps("card")) == ("miami", [])


@pytest.mark.parametrize(("home", "to", "roll"), [("boston", "seattle", 15), ("seattle", "boston", 18)])
def test_typed_icons_are_the_same_squares_in_both_directions(home, to, roll):
    settings = only_card("gain_miles", amount=1) | {"flights.boston-seattle.icons": 15}
    played = scene(home, rolls=[to], moves=[4, roll - 4], turns=2, settings=settings)
    assert [turn["after"]["miles"] for turn in played.turns] == [5000, 5001]


def test_first_class_draws_from_its_own_deck():
    settings = only_card("gain_miles", amount=1) | {"first_class_cards.elite_bonus.copies": 1}
    played = scene(
        miles=10_000,
        rolls=["seattle"],
        moves=[4, 2],
        turns=2,
        settings=settings,
        consider_upgrade=[None, kit.buy_upgrade],
    )
    drawn = [(step["deck"], step["card"]) for step in played.steps("card")]
    assert drawn == [("coach", "test"), ("first_class", "elite_bonus")]


def test_an_icon_does_nothing_when_the_deck_has_no_cards():
    played = scene(rolls=["seattle"], moves=[4], settings=only_card("roll_again", "first_class"))
    assert played.steps("card") == []


def test_a_deck_is_drawn_through_before_it_is_reshuffled():
    game = GAME.transcript(match("miser", variant="extended", settings={"board.icon_spacing": 1}), 0)
    actions = [action for turn in game["turns"] for action in turn["actions"]]
    drawn = [action["card"] for action in actions if action.get("deck") == "coach"]
    whole_deck = {key: card.copies for key, card in BASE.coach_cards.items()}
    assert Counter(drawn[:45]) == Counter(drawn[45:90]) == whole_deck
    assert drawn[:45] != drawn[45:90]


def test_every_copy_is_equally_likely_to_be_on_top():
    settings = {"turn_limit": 1, "die_sides": 1, "board.icon_spacing": 1}
    drawn = match("miser", 2, settings=settings).play(np.arange(20_000)).usage["cards_drawn"][0]
    expected = np.array([card.copies for card in BASE.coach_cards.values()]) / 45 * drawn.sum()
    assert (abs(drawn[: len(expected)] - expected) < 4 * np.sqrt(expected)).all()


def test_gain_miles():
    assert draws("gain_miles", amount=1500).after["miles"] == 6500


@pytest.mark.parametrize(("amount", "left"), [(2000, 3000), (9000, 0)])
def test_lose_miles_never_goes_below_0(amount, left):
    assert draws("lose_miles", amount=amount).after["miles"] == left


def test_move_forward_onto_an_icon_draws_no_second_card():
    played = draws("move_forward", amount=4)
    assert (played.after["position"], len(played.steps("card"))) == (8, 1)


def test_move_forward_can_land():
    played = draws("move_forward", amount=30)
    assert (played.after["city"], played.after["miles"], played.marks("seattle")) == ("seattle", 7500, 1)


def test_move_forward_is_not_doubled_in_first_class():
    settings = only_card("move_forward", "first_class", amount=5)
    played = scene(
        miles=10_000, rolls=["seattle"], moves=[2], settings=settings, consider_upgrade=[kit.buy_upgrade]
    )
    assert played.after["position"] == 4 + 5


@pytest.mark.parametrize("lost", [1, 2])
def test_lose_turn(lost):
    played = draws("lose_turn", amount=lost, moves=[4, 1], turns=lost + 2)
    assert [turn["after"]["position"] for turn in played.turns] == [4] * (lost + 1) + [5]


def test_roll_again_is_a_new_roll_that_may_draw_its_own_card():
    played = draws("roll_again", moves=[4, 8, 1])
    assert (played.after["position"], len(played.steps("card"))) == (13, 2)


def test_an_upgrade_may_be_bought_before_rolling_again():
    played = draws("roll_again", moves=[4, 3], miles=10_000, consider_upgrade=[None, kit.buy_upgrade])
    assert played.after["position"] == 4 + 6


def test_go_to_city_checks_it_off_and_earns_the_miles_from_the_origin():
    played = draws("go_to_city", city="chicago")  # 900 miles from Boston
    assert (played.after["city"], played.after["destination"], played.after["miles"]) == (
        "chicago",
        None,
        5900,
    )
    assert played.game["final"][0]["sources"]["card"] == played.marks("chicago") == 1


def test_go_to_the_origin_earns_no_miles_and_no_mark():
    played = draws("go_to_city", city="denver", variant="extended", at="denver", visited=["denver"])
    assert (played.after["destination"], played.after["miles"], played.marks("denver")) == (None, 5000, 1)


@pytest.mark.parametrize(("city", "wins"), [("boston", True), ("chicago", False)])
def test_go_to_city_on_the_way_home(city, wins):
    played = draws("go_to_city", city=city, at="seattle", visited=all_but("boston"), rolls=[])
    assert (played.after["city"], played.won) == (city, wins)


def test_upgrade_is_free_and_lasts_for_the_rest_of_that_flight():
    played = draws("upgrade", rolls=["seattle", "miami"], moves=[4, 5, 20, 1], turns=4)
    assert [turn["after"]["position"] for turn in played.turns] == [4, 14, 0, 1]
    assert played.after["miles"] == 7500


@pytest.mark.parametrize(
    ("city", "bonus"),
    [("memphis", 5000), ("boston", 5000), ("miami", 0), ("seattle", 0)],
    ids=["visited", "home", "open", "ahead"],
)
def test_city_bonus_needs_the_city_checked_off(city, bonus):
    assert draws("city_bonus", amount=5000, city=city, visited=["memphis"]).after["miles"] == 5000 + bonus
