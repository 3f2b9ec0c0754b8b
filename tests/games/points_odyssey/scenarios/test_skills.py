"""The rulebook's character table, skill by skill."""

import pytest

from tests.games.points_odyssey.scenarios.stage import only


def spending_on(new_game, character, category, **changes):
    return new_game(character, income=3000, characters={character: {"spend": only(category), **changes}})


def test_consultant_pays_12_percent_less_for_every_flight(new_game):
    game = new_game("consultant")
    assert [game.turn().flight_price("united", city) for city in ("ORD", "NYC")] == [11000, 11000]


@pytest.mark.parametrize(
    ("character", "ticket", "to"), [("consultant", "NYC-BOS", "BOS"), ("family", "ORD-MSP", "MSP")]
)
def test_consultant_and_family_gain_one_vp_per_private_ticket(new_game, character, ticket, to):
    game = new_game(character, deck=[ticket])
    game.turn().draw(ticket)
    game.hop(to)
    assert (game.vp_from("tickets"), game.vp_from("skills"), game.vp()) == (5, 1, 6)


def test_family_pays_a_quarter_less_for_a_stay_and_gains_three_vp(new_game):
    game = new_game("family").turn()
    assert game.stay_price("hilton") == 18000  # Hilton Chicago: 32,000 points, 3 VP
    assert game.vp() == 2 * 3 + 1 + 3


@pytest.mark.parametrize(("character", "category"), [("family", "groceries"), ("foodie", "dining")])
def test_one_vp_for_an_income_with_any_spend_in_the_characters_category(new_game, character, category):
    game = new_game(character, income=3000, rounds=30)
    amounts = set()
    for _ in range(30):
        before = game.vp()
        dollars = game.turn().spend[category]
        assert game.vp() - before == (dollars > 0)
        amounts.add(dollars)
    assert {0, 600, 1200} <= amounts


def test_nomad_gets_40_percent_off_and_one_vp_on_the_first_flight_of_each_turn(new_game):
    game = new_game("nomad")
    assert (game.turn().flight_price("united", "ORD"), game.vp()) == (6000, 1 + 3)
    assert (game.turn().flight_price("united", "DEN"), game.vp()) == (6000, 4 + 1)  # home is not new


def test_nomad_with_first_flight_once_gets_them_once_a_game(new_game):
    game = new_game("nomad", first_flight_once=True)
    assert (game.turn().flight_price("united", "ORD"), game.vp()) == (6000, 1 + 3)
    assert (game.turn().flight_price("united", "DEN"), game.vp()) == (10000, 4)


@pytest.mark.parametrize(("connections_count", "new_cities"), [(True, 2), (False, 1)])
def test_nomad_gains_three_vp_for_each_new_city(new_game, connections_count, new_cities):
    game = new_game("nomad", connections_count=connections_count)
    game.hop("NYC", via="ORD")
    assert game.vp() == 1 + 3 * new_cities


@pytest.mark.parametrize(("category", "points"), [("dining", 3000 * 4 * 56 // 100), ("groceries", 3000)])
def test_foodie_earns_44_percent_less_on_dining(new_game, category, points):
    assert spending_on(new_game, "foodie", category).turn().balances()["citi"] == 10000 + points


def test_landlord_earns_35_percent_more_on_bilt_then_8_percent_more_on_spend_only(new_game):
    game = spending_on(new_game, "landlord", "rent").turn()
    assert game.balances()["bilt"] == 10000 + 8748  # 6,000 x 135% x 108%
    game.rest("bilt")
    assert game.balances()["bilt"] == 18748 + 3000


def test_landlord_earns_8_percent_more_in_other_banks(new_game):
    game = spending_on(new_game, "landlord", "rent", starter_card="double_cash").turn()
    assert game.balances()["citi"] == 8000 + 5184  # 4,800 x 108%: no minimum rate off Bilt


@pytest.mark.parametrize(("printed_rate", "points"), [(1, 8748), (3, 13122)])
def test_landlord_earns_at_least_double_on_rent_with_bilt(new_game, printed_rate, points):
    changes = {"characters.landlord.spend": only("rent"), "cards.bilt.rates.rent": printed_rate}
    assert new_game("landlord", income=3000, **changes).turn().balances()["bilt"] == 10000 + points


def test_executive_holds_a_third_card_and_gets_a_quarter_more_from_each_signup(new_game):
    game = new_game("executive")
    game.turn().apply("bilt")
    game.turn().apply("double_cash")
    assert game.balances() == {"chase": 13000, "bilt": 12500, "citi": 10000}


def test_executives_signup_bonus_includes_the_starter_card(new_game):
    assert spending_on(new_game, "executive", "other").turn().balances() == {"chase": 13000 + 3000 + 25000}


def test_executive_gains_two_vp_at_every_income_and_four_for_a_stay(new_game):
    game = new_game("executive", income=3000)
    assert [game.turn().vp() for _ in range(2)] == [2, 4]
    assert game.stay_price("hilton") == 21000  # Hilton Atlanta: 28,000 points, 2 VP
    assert game.vp() == 4 + 2 * 2 + 1 + 4


@pytest.mark.parametrize(("kept", "lost"), [(["BOS-DEN"], 1), (["BOS-DEN", "ORD-MIA"], 3)])
def test_executives_penalties_are_added_up_then_halved(new_game, kept, lost):
    game = new_game("executive", deck=["BOS-DEN", "ORD-MIA"])  # 3 each
    game.turn().draw(*kept)
    assert game.finish().vp_from("penalties") == -lost


def test_any_character_can_be_given_any_mix_of_skills(new_game):
    skills = {"flight_discount_percent": 12, "first_flight_discount_percent": 40, "new_city_vp": 3}
    game = new_game(characters={"ann": {**skills, "income_vp": 2, "stay_vp": 4}})
    assert game.turn().flight_price("united", "BOS") == 2640  # 5,000 x 88% x 60%
    game.night("hilton")
    assert game.vp_from("skills") == 2 + 3 + 2 + 4
