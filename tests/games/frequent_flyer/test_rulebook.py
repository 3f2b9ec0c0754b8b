"""Each example that the rulebook gives, on the shipped components."""

import pytest

from odyssey_sim.games.frequent_flyer import kit
from tests.games.frequent_flyer.scenes import BASE, CITIES, only_card, picks, scene


@pytest.mark.parametrize(
    ("face", "city"), [(2, "boston"), (6, "denver"), (7, "detroit"), (10, "los_angeles")]
)
def test_the_die_numbers_that_the_rulebook_names(face, city):
    assert CITIES[face - 1] == city


def test_the_decks_have_45_and_25_cards():
    assert [sum(card.copies for card in deck.values()) for deck in BASE.decks] == [45, 25]


def test_rolling_a_7_means_flying_to_detroit():
    assert scene(rolls=[CITIES[7 - 1]], moves=[1]).after["destination"] == "detroit"


def test_a_card_to_chicago_cancels_the_flight_to_seattle():
    played = scene(
        rolls=["seattle", "miami"], moves=[4, 1], turns=2, settings=only_card("go_to_city", city="chicago")
    )
    assert (played.marks("chicago"), played.marks("seattle")) == (1, 0)
    assert (played.after["city"], played.after["destination"]) == ("chicago", "miami")


@pytest.mark.parametrize(("roll", "lands"), [(4, False), (5, True), (6, True), (20, True)])
def test_5_spaces_from_miami_a_roll_of_5_or_more_lands(roll, lands):
    played = scene("atlanta", rolls=["miami"], moves=[3, roll], turns=2)  # 600 miles are 8 spaces
    assert (played.after["city"] == "miami") == lands


def test_san_francisco_to_denver_earns_1000_miles():
    assert scene("san_francisco", rolls=["denver"], moves=[20]).after["miles"] == 5000 + 1000


def test_a_short_flight_earns_500_miles():
    assert scene("boston", rolls=["new_york"], moves=[20]).after["miles"] == 5000 + 500


def test_a_7_moves_14_spaces_in_first_class():
    played = scene(miles=10_000, rolls=["seattle"], moves=[7], consider_upgrade=[kit.buy_upgrade])
    assert played.after["position"] == 14


@pytest.mark.parametrize("visits", [0, 1])
def test_extended_rolling_a_10_means_los_angeles_until_it_is_marked_twice(visits):
    played = scene(variant="extended", visited=["los_angeles"] * visits, rolls=[CITIES[10 - 1]], moves=[1])
    assert played.after["destination"] == "los_angeles"


@pytest.mark.parametrize(("visits", "bonus"), [(1, 0), (2, 5000)])
def test_extended_the_memphis_bonus_needs_two_marks(visits, bonus):
    memphis_alone = only_card("roll_again", copies=0) | {"coach_cards.memphis_bonus.copies": 1}
    played = scene(
        variant="extended", visited=["memphis"] * visits, rolls=["seattle"], moves=[4], settings=memphis_alone
    )
    assert played.after["miles"] == 5000 + bonus


def test_extended_rolling_denver_in_denver_with_one_mark_rolls_again():
    played = scene(
        variant="extended", at="denver", visited=["denver"], rolls=[("denver", "miami")], moves=[1]
    )
    assert played.after["destination"] == "miami"


def test_extended_rolling_denver_in_denver_with_two_marks_is_a_free_choice():
    played = scene(
        variant="extended",
        at="denver",
        visited=["denver"] * 2,
        rolls=["denver"],
        moves=[1],
        pick_city=[picks("dallas")],
    )
    assert played.after["destination"] == "dallas"


def test_extended_seattle_may_be_visited_twice_before_san_francisco():
    played = scene(variant="extended", visited=["seattle"], rolls=["seattle"], moves=[20, 20], turns=2)
    assert (played.marks("seattle"), played.marks("san_francisco")) == (2, 0)
