"""Each recipe of the cookbook. A plain character starts in NYC with 3,000 Chase."""

import pytest

from odyssey_sim import BotError, replay


def seats_played(rounds=3, settings=(), **options):
    game = replay(players=4, bots="random", settings={"rounds": rounds, **dict(settings)}, **options)
    return [turn["seat"] for turn in game["turns"]]


def test_snake():
    assert seats_played(variants="snake") == [1, 2, 3, 4, 4, 3, 2, 1, 1, 2, 3, 4]


def test_rotate():
    assert seats_played(variants="rotate") == [1, 2, 3, 4, 2, 3, 4, 1, 3, 4, 1, 2]


def test_trailing_first():
    far_apart = {"seats.1.start_vp": 300, "seats.3.start_vp": 450, "seats.4.start_vp": 150}
    assert seats_played(2, far_apart, variants="trailing-first") == [1, 2, 3, 4, 2, 4, 1, 3]


@pytest.mark.parametrize("bonuses", [[0, 0, 2], [0, 0, 3, 6], [0, 1, 3, 6, 11], [0, 1, 3, 6, 10, 16]])
def test_late_seats(new_game, bonuses):
    cast = ["ann", "bob", "cat", "family", "foodie", "nomad"][: len(bonuses)]
    game = new_game(*cast, variant="late-seats")
    assert [game.vp(seat + 1) for seat in range(len(cast))] == bonuses


def test_toll(new_game):
    game = new_game("landlord", variant="toll")  # who lives in LAX
    game.hop("LAX", seat=2)
    game.night("hyatt")
    assert game.vp_from("effects") == 0  # the rival came before the stay
    game.hop("SFO", via="LAX", seat=3)
    assert game.vp_from("effects") == 1
    game.tour("SFO", "LAX")
    assert [game.vp_from("effects", seat) for seat in (1, 2, 3)] == [1, 0, 0]


@pytest.mark.parametrize("seat", [2, 3])
def test_strike_grounds_delta_for_the_drawer_and_those_after(new_game, seat):
    game = new_game(variant="strike").turn("strike", seat=2)
    if seat == 3:
        assert game.flight_price("united", "BOS") == 5000
        game.turn(seat=3)
    with pytest.raises(BotError, match="an effect blocks it"):
        game.flight_price("delta", "BOS")


def test_strike_ends_with_the_round(new_game):
    assert new_game(variant="strike").turn("strike", seat=2).turn(seat=1).flight_price("delta", "BOS") == 5000


def test_windfall(new_game):
    game = new_game(variant="windfall").turn("windfall", seat=2).turn(seat=3)
    assert [game.balances(seat) for seat in (1, 2, 3)] == [{"chase": 3000 + 2000}] * 3


def test_globetrotter(new_game):
    game = new_game(variant="globetrotter")
    game.tour("BOS", "WAS", "MIA", "MSY", "IAH", "LAX", "LAS", "PHX", "LAX")
    assert "globetrotter" not in game.achievements()  # nine, with home
    before = game.vp()
    game.hop("SEA")
    assert ("globetrotter" in game.achievements(), game.vp() - before) == (True, 6)


def test_ticket_collector(new_game):
    tickets = ["NYC-BOS", "NYC-WAS", "WAS-ATL", "ATL-MIA", "BOS-MIA"]
    game = new_game(variant="ticket-collector", deck=tickets, whole_deck=True, ticket_draw=1)
    game.tour("BOS", "WAS", "ATL", "MIA")
    earned = []
    for ticket in tickets:
        game.turn().draw(ticket)
        earned.append(game.vp_from("achievements"))
    assert earned == [0, 0, 0, 0, 6]


@pytest.mark.parametrize(("card", "left"), [("amex_gold", [2000, 1000]), ("amex_platinum", [1000, 0])])
def test_annual_fee(new_game, card, left):
    game = new_game(variant="annual-fee")
    game.give(amex=3000)
    game.give(seat=2, amex=3000)
    game.turn().apply(card)
    assert [game.turn().balances()["amex"] for _ in range(2)] == left
    assert game.balances(2)["amex"] == 3000


def test_catch_up(new_game):
    game = new_game(variant="catch-up")
    game.set_vp(0, 10, 14)
    game.turn().turn()
    assert game.balances() == {"chase": 3000}
    game.turn()
    assert [game.balances(seat)["chase"] for seat in (1, 2, 3)] == [3000 + 2 * 1000, 3000, 3000]


def test_status_tiers(new_game):
    game = new_game(variant="status-tiers")
    prices = [game.turn().flight_price("delta", city) for city in ["BOS", "NYC"] * 5]
    assert prices == [5000] * 4 + [4500] * 4 + [3750] * 2


def test_hotel_sale(new_game):
    game = new_game(variant="hotel-sale").turn().turn().turn().turn()
    assert (game.round, game.stay_price("hyatt")) == (4, 45_000 * 3 // 4)
    assert game.turn().flight_price("delta", "BOS") == 5000
    assert game.turn(seat=3).stay_price("marriott") == 40_000 * 3 // 4 // 2
    assert game.turn(seat=3).stay_price("hilton") == 35_000 * 3 // 4


def test_homecoming(new_game):
    game = new_game(variant="homecoming")
    game.tour("BOS", "WAS", "ATL", "MIA", "NYC")
    game.tour("BOS", "WAS", seat=2)
    assert game.vp_from("effects") == 0
    game.finish()
    assert [game.vp_from("effects", seat) for seat in (1, 2, 3)] == [5 // 2, 0, 1 // 2]


def test_race_to_seattle(new_game):
    game = new_game(variant="race-to-seattle")
    game.hop("SEA", via="SFO", seat=2)
    game.hop("SEA", via="LAX", seat=3)
    assert [game.vp_from("effects", seat) for seat in (1, 2, 3)] == [0, 5, 0]


def test_rent(new_game):
    game = new_game("landlord", variant="rent")
    game.give(seat=3, chase=0, amex=1500)
    game.hop("LAX", seat=2)
    game.hop("LAX", seat=3)
    game.hop("SFO", seat=2)
    assert game.balances() == {"bilt": 10_000, "chase": 3000 + 2000, "amex": 1500}
    assert (game.balances(2), game.balances(3)) == ({"chase": 1000}, {})


def test_voucher(new_game):
    game = new_game(variant="voucher", deck=["NYC-BOS"], whole_deck=True)
    game.turn().draw("NYC-BOS")
    game.hop("BOS")
    assert game.turn().flight_price("delta", "NYC") == 5000
    assert game.turn().stay_price("marriott") == 40_000 * 3 // 4 * 70 // 100
    assert game.turn().stay_price("hilton") == 35_000 * 3 // 4
