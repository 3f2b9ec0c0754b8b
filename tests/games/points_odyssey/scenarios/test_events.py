"""Each of the 24 events. A plain character starts in NYC with 3,000 Chase."""

import pytest

from odyssey_sim import BotError, replay
from tests.games.points_odyssey.scenarios.stage import only


def test_the_deck_is_one_copy_of_each_of_24_events_reshuffled_when_empty():
    events = [turn["event"] for turn in replay(settings={"rounds": 8}, bots="random")["turns"]]
    assert len(events) == 48
    assert len(set(events[:24])) == 24
    assert sorted(events[:24]) == sorted(events[24:])
    assert events[:24] != events[24:]


@pytest.mark.parametrize(
    ("bank", "partner", "with_bonus", "without"),
    [
        ("chase", "united", 1301, 1001),
        ("amex", "hilton", 2602, 2002),
        ("amex", "delta", 1251, 1001),
        ("citi", "american", 1251, 1001),
        ("bilt", "hyatt", 1251, 1001),
    ],
)
def test_a_transfer_bonus_waits_for_one_transfer_to_its_partner(new_game, bank, partner, with_bonus, without):
    game = new_game()
    game.give(chase=9000, amex=9000, citi=9000, bilt=9000)
    game.turn(f"transfer_bonus_{partner}").transfer("chase", "marriott", 1000)
    assert game.balances()["marriott"] == 1000
    game.turn(f"transfer_bonus_{partner}")  # a second copy adds nothing
    game.turn().transfer(bank, partner, 1001)
    assert game.balances()[partner] == with_bonus
    game.transfer(bank, partner, 1001)
    assert game.balances()[partner] == with_bonus + without


@pytest.mark.parametrize(
    ("event", "category", "times"),
    [
        ("double_dip_dining", "dining", 2),
        ("portal_bonus", "travel", 3),
        ("grocery_run", "groceries", 3),
        ("road_trip", "gas", 3),
    ],
)
def test_a_category_event_multiplies_that_category_for_one_turn(new_game, event, category, times):
    ann, bob = ({"starter_card": "double_cash", "spend": only(name)} for name in (category, "other"))
    game = new_game(income=3000, characters={"ann": ann, "bob": bob})  # 1.6x, and 8,000 at once
    assert game.turn(event).balances()["citi"] == 8000 + 4800 * times
    assert game.turn(event, seat=2).balances(2)["citi"] == 8000 + 4800
    assert game.turn().balances()["citi"] == 8000 + 4800 * times + 4800


def test_rent_day_adds_half_to_bilt_points_in_any_category_for_one_turn(new_game):
    game = new_game(income=3000, characters={"ann": {"starter_card": "bilt"}})
    assert game.turn("rent_day").balances()["bilt"] == 10000 + 4500
    assert game.turn("rent_day", seat=2).balances(2) == {"chase": 3000 + 4200 + 10000}
    assert game.turn().balances()["bilt"] == 14500 + 3000


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"chase": 3000, "citi": 8000, "united": 50000}, {"chase": 3000, "citi": 3000, "united": 50000}),
        ({"chase": 3000, "citi": 2000}, {"citi": 2000}),
        ({"chase": 0, "amex": 6000, "bilt": 6000}, {"amex": 1000, "bilt": 6000}),
    ],
)
def test_points_audited_takes_up_to_5000_from_the_richest_bank(new_game, before, after):
    game = new_game()
    game.give(**before)
    assert game.turn("points_audited").balances() == after


@pytest.mark.parametrize(("riches", "taken"), [(9000, 3000), (1200, 1200)])
def test_account_takeover_moves_up_to_3000_from_the_leaders_richest_bank(new_game, riches, taken):
    game = new_game()
    game.set_vp(0, 1, 5)
    game.give(seat=3, chase=100, citi=riches, delta=50000)
    game.turn("account_takeover")
    assert game.balances(1) == {"chase": 3000, "citi": taken}
    assert game.balances(3)["citi"] == riches - taken


def test_account_takeover_robs_the_earliest_of_tied_leaders(new_game):
    game = new_game()
    game.set_vp(0, 5, 5)
    game.turn("account_takeover", seat=3)
    assert [game.balances(seat)["chase"] for seat in (1, 2, 3)] == [3000, 0, 6000]


def test_account_takeover_does_nothing_for_the_leader(new_game):
    game = new_game()
    game.set_vp(5, 5, 0)
    game.turn("account_takeover")
    assert [game.balances(seat) for seat in (1, 2, 3)] == [{"chase": 3000}] * 3


def test_offer_stack_pays_5000_into_the_starter_cards_bank(new_game):
    game = new_game("foodie")
    game.turn().apply("bilt")
    assert game.turn("offer_stack").balances() == {"chase": 3000, "bilt": 10000, "citi": 5000}


@pytest.mark.parametrize(("amex", "richest"), [(3001, "amex"), (3000, "chase")])
def test_forgotten_points_pays_6000_into_the_richest_bank(new_game, amex, richest):
    game = new_game()
    game.give(amex=amex, hyatt=50000)
    before = game.balances()
    assert game.turn("forgotten_points").balances() - before == {richest: 6000}


@pytest.mark.parametrize(
    ("miles", "airline"),
    [({}, "united"), ({"american": 1}, "american"), ({"delta": 1, "american": 9}, "delta")],
)
def test_mileage_sale_pays_8000_to_the_first_airline_with_a_balance(new_game, miles, airline):
    game = new_game()
    game.give(**miles)
    before = game.balances()
    assert game.turn("mileage_sale").balances() - before == {airline: 8000}


def test_companion_certificate_waits_and_halves_one_flight(new_game):
    game = new_game()
    game.turn("companion_certificate")
    game.turn("companion_certificate")
    assert game.turn().flight_price("united", "ORD") == 6250
    assert game.turn().flight_price("united", "NYC") == 12500


@pytest.mark.parametrize(
    ("via", "to", "price"),
    [(None, "ORD", 10000), ("ORD", "DEN", 10000 + 10000), ("WAS", "ORD", 5000 + 8000)],
)
def test_award_space_takes_a_fifth_off_the_dearest_leg(new_game, via, to, price):
    assert new_game().turn("award_space").flight_price("united", to, via) == price


def test_crazy_itinerary_adds_a_segment_to_a_flight_but_no_route(new_game):
    game = new_game()
    game.hop("BOS", event="crazy_itinerary")
    game.hop("BOS", seat=2)
    game.turn("crazy_itinerary", seat=3)
    game.finish()
    assert [game.segments(seat) for seat in (1, 2, 3)] == [2, 1, 0]
    assert [game.vp_from("longest_route", seat) for seat in (1, 2, 3)] == [4, 4, 0]


@pytest.mark.parametrize("trip", [("flight_price", "united", "BOS"), ("stay_price", "hyatt")])
def test_weather_delay_forbids_travel_and_nothing_else(new_game, trip):
    game = new_game().turn("weather_delay")
    game.rest("chase")
    game.transfer("chase", "united", 6000)
    with pytest.raises(BotError, match="event forbids it"):
        getattr(game, trip[0])(*trip[1:])


def test_status_match_waits_and_adds_one_vp_to_one_stay(new_game):
    game = new_game()
    game.turn("status_match")
    game.turn("status_match")
    game.night("marriott")
    assert game.vp() == 2 * 3 + 1 + 1
    game.night("hilton")
    assert game.vp() == 8 + 2 * 3


def test_flash_sale_takes_30_percent_off_a_stay(new_game):
    assert new_game().turn("flash_sale").stay_price("marriott") == 21000


def test_free_night_needs_no_points_and_scores_as_usual(new_game):
    game = new_game().turn("free_night")
    game.stay("hyatt")
    assert (game.balances(), game.vp()) == ({"chase": 3000}, 9)


def test_elite_nights_count_toward_total_nights_and_no_brand(new_game):
    game = new_game()
    for _ in range(4):
        game.turn("elite_nights")
    assert game.achievements() == set()
    assert game.turn("elite_nights").achievements() == {"hotel_hopper"}


@pytest.mark.parametrize(
    "event", ["award_space", "crazy_itinerary", "weather_delay", "flash_sale", "free_night"]
)
def test_an_event_for_this_turn_is_gone_by_the_next(new_game, event):
    game = new_game().turn(event)
    assert game.turn().stay_price("marriott") == 30000
    assert game.turn(event).turn().flight_price("united", "ORD") == 12500
    assert game.segments() == 1


def test_with_bonuses_expiring_a_held_bonus_lasts_only_its_turn(new_game):
    game = new_game(bonuses_expire=True)
    for event in ("transfer_bonus_united", "companion_certificate", "status_match"):
        game.turn(event)
    game.night("marriott")
    game.transfer("chase", "united", 1000)
    assert (game.vp(), game.balances()["united"]) == (7, 1000)
    assert game.turn().flight_price("united", "ORD") == 12500
    assert game.turn("companion_certificate").flight_price("united", "NYC") == 6250


NYC_PRICES = {"marriott": 30000, "hilton": 26250, "hyatt": 33750}
DEVALUED_PRICES = {"marriott": 37500, "hilton": 32812, "hyatt": 42187}


def test_devaluation_makes_one_brand_dearer_for_everyone(new_game):
    game = new_game()
    brand = game.turn("devaluation").devalued
    other = min(NYC_PRICES.keys() - {brand})
    assert game.turn(seat=2).stay_price(other) == NYC_PRICES[other]
    assert game.turn(seat=3).stay_price(brand) == DEVALUED_PRICES[brand]


def test_devaluation_ends_with_the_round(new_game):
    game = new_game()
    brand = game.turn("devaluation", seat=3).devalued
    assert game.turn(seat=1).stay_price(brand) == NYC_PRICES[brand]


def test_a_second_devaluation_replaces_the_first(new_game):
    pairs = set()
    for seed in range(12):
        game = new_game(seed=seed)
        first, second = (game.turn("devaluation", seat).devalued for seat in (1, 2))
        prices = DEVALUED_PRICES if first == second else NYC_PRICES
        assert game.turn(seat=3).stay_price(first) == prices[first]
        pairs.add((first, second))
    assert {first == second for first, second in pairs} == {True, False}
    assert {brand for pair in pairs for brand in pair} == NYC_PRICES.keys()
