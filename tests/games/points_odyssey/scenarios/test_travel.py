"""Flights and stays. A plain character starts in NYC."""

import pytest

from odyssey_sim import BotError


def test_a_route_costs_the_same_either_way(new_game):
    game = new_game()
    assert game.turn().flight_price("united", "ORD") == 12500
    assert game.turn().flight_price("delta", "NYC") == 12500
    assert (game.city(), game.segments()) == ("NYC", 2)


def test_a_one_stop_costs_both_legs_and_is_two_segments(new_game):
    game = new_game().turn()
    assert game.flight_price("united", "DEN", via="ORD") == 12500 + 10000
    assert (game.city(), game.segments()) == ("DEN", 2)


def test_flight_discounts_apply_in_order(new_game):
    game = new_game("consultant", routes={"NYC-ORD": {"miles": 12509}})
    game.turn("companion_certificate")
    # 12,509 x 80% = 10,007; + 10,000 = 20,007; x 50% = 10,003; x 88% = 8,802
    assert game.turn("award_space").flight_price("united", "DEN", via="ORD") == 8802


def test_the_table_shares_two_award_tickets_per_airline_and_a_one_stop_takes_one(new_game):
    game = new_game()
    game.turn(seat=1).flight_price("united", "DEN", via="ORD")
    game.turn(seat=2).flight_price("united", "BOS")
    with pytest.raises(BotError, match="no award ticket left"):
        game.turn(seat=3).flight_price("united", "BOS")


def test_award_tickets_are_per_airline_and_refill_each_round(new_game):
    game = new_game()
    for seat, airline in ((1, "united"), (2, "united"), (3, "delta")):
        game.turn(seat=seat).flight_price(airline, "BOS")
    assert game.turn(seat=3).flight_price("united", "NYC") == 5000


def test_with_award_seats_per_player_nobody_is_shut_out(new_game):
    game = new_game(award_seats="per_player")
    assert [game.turn(seat=seat).flight_price("united", "BOS") for seat in (1, 2, 3)] == [5000] * 3


@pytest.mark.parametrize(("connections_count", "ticket_vp", "cities_vp"), [(True, 5, 3), (False, 0, 2)])
def test_a_connection_is_a_landing_and_a_visit_unless_switched_off(
    new_game, connections_count, ticket_vp, cities_vp
):
    game = new_game(deck=["NYC-BOS"], connections_count=connections_count)
    game.turn().draw("NYC-BOS")
    game.hop("WAS", via="BOS")
    game.hop("WAS", seat=2)
    game.finish()
    assert (game.vp_from("tickets"), game.vp_from("most_cities")) == (ticket_vp, cities_vp)
    assert (game.segments(), game.vp_from("longest_route")) == (2, 4)


def test_a_stay_costs_three_quarters_and_scores_double_plus_one_for_a_new_city(new_game):
    game = new_game()
    assert game.turn().stay_price("hyatt") == 33750  # Park Hyatt New York: 45,000 points, 4 VP
    assert game.vp() == 2 * 4 + 1
    assert game.turn().stay_price("hilton") == 26250  # 35,000 points, 3 VP
    assert game.vp() == 9 + 2 * 3


def test_the_first_stay_bonus_is_each_players_own(new_game):
    game = new_game()
    game.night("hilton", seat=1)
    game.night("marriott", seat=2)
    assert (game.vp(1), game.vp(2)) == (7, 7)


def test_stay_discounts_apply_in_order(new_game):
    hotels = {f"ORD-{brand}": {"points": 33333} for brand in ("marriott", "hilton", "hyatt")}
    game = new_game("ann", "family", hotels=hotels)
    brand = game.turn("devaluation").devalued
    # 33,333 x 75% = 24,999; x 125% = 31,248; x 70% = 21,873; x 75% = 16,404
    assert game.turn("flash_sale", seat=2).stay_price(brand) == 16404
