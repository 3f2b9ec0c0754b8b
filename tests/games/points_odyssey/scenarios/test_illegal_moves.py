"""Every kind of illegal move stops the game, with its reason. A plain character has 3,000 Chase in NYC."""

import pytest

from odyssey_sim import BotError
from odyssey_sim.games.points_odyssey import kit

FOUR_OPEN = ["SEA-MIA", "BOS-DEN", "ATL-SFO", "ORD-MIA"]


def refused(reason):
    return pytest.raises(BotError, match=f"illegal move: .*{reason}")


@pytest.fixture
def game(new_game):
    return new_game(deck=FOUR_OPEN).turn()


@pytest.mark.parametrize(
    ("move", "arguments", "reason"),
    [
        ("transfer", ("chase", "delta", 1000), "does not transfer there"),
        ("transfer", ("chase", "amex", 1000), "wrong kind"),
        ("transfer", ("united", "hyatt", 1000), "wrong kind"),
        ("transfer", ("chase", "united", 999), "below the minimum"),
        ("transfer", ("chase", "united", -5000), "below the minimum"),
        ("transfer", ("chase", "united", 3001), "balance is too low"),
        ("fly", ("united", "DEN"), "does not fly this route"),
        ("fly", ("united", "ATL"), "does not fly this route"),
        ("fly", ("united", "MSP", "ORD"), "does not fly this route"),  # the second leg is Delta's
        ("fly", ("american", "MIA", "ATL"), "does not fly this route"),  # the first is
        ("fly", ("united", "BOS", "BOS"), "does not fly this route"),
        ("fly", ("united", "BOS", "NYC"), "does not fly this route"),
        ("fly", ("united", "NYC", "BOS"), "other than where it began"),
        ("fly", ("chase", "BOS"), "wrong kind"),
        ("stay", ("united",), "wrong kind"),
        ("apply", ("freedom_unlimited",), "already holds that card"),
        ("rest", ("amex",), "no card from that bank"),
        ("rest", ("united",), "wrong kind"),
        ("assign", ("dining", "bilt"), "does not hold that card"),
        ("draw", (), "too few or too many"),
        ("draw", ("ATL-SFO",), "not offered"),
    ],
)
def test_a_move_against_the_rules(game, move, arguments, reason):
    game.give(united=99000, american=99000)
    with refused(reason):
        getattr(game, move)(*arguments)


@pytest.mark.parametrize("number", [-2, 37, 10**12])
@pytest.mark.parametrize(
    "move",
    [
        lambda n: (kit.transfer, n, 4, 1000),
        lambda n: (kit.transfer, 0, n, 1000),
        lambda n: (kit.fly, n, kit.NONE, 1),
        lambda n: (kit.fly, 4, n, 1),
        lambda n: (kit.fly, 4, kit.NONE, n),
        lambda n: (kit.stay, n),
        lambda n: (kit.apply_for, n),
        lambda n: (kit.rest, n),
        lambda n: (kit.assign, n, 0),
        lambda n: (kit.assign, 0, n),
    ],
)
def test_a_number_that_names_nothing(game, move, number):
    with refused("do not have"):
        game.move(*move(number))


def test_the_message_names_the_move_and_the_round(game):
    with pytest.raises(BotError, match=r"(?is)seat 2.*united.*DEN.*round 2"):
        game.turn().turn(seat=2).fly("united", "DEN")


@pytest.mark.parametrize(("programme", "price"), [("united", 5000), ("marriott", 30000)])
def test_the_exact_price_is_enough_and_a_point_less_is_not(new_game, programme, price):
    def buy(balance):
        game = new_game().turn()
        game.give(chase=99000, **{programme: balance})  # bank points do not pay
        game.fly("united", "BOS") if programme == "united" else game.stay("marriott")
        return game.balances()[programme]

    assert buy(price) == 0
    with refused("balance is too low"):
        buy(price - 1)


BUILDS = {
    "apply": lambda game: game.apply("bilt" if len(game.cards()) == 1 else "amex_gold"),
    "rest": lambda game: game.rest("chase"),
    "draw": lambda game: game.draw(game.deck[0]),
    "second transfer": lambda game: game.transfer("chase", "united", 1000),
}


@pytest.mark.parametrize("first", BUILDS)
@pytest.mark.parametrize("second", BUILDS)
def test_two_builds(new_game, first, second):
    game = new_game(card_limit=3).turn()
    game.transfer("chase", "hyatt", 1000)
    BUILDS[first](game)
    with refused("needs the Build"):
        BUILDS[second](game)


def test_a_refused_application_still_takes_the_build(new_game):
    game = new_game(sure_approval_below=0, approval_percent=0).turn()
    game.apply("amex_gold")
    assert game.cards() == ["freedom_unlimited"]
    with refused("needs the Build"):
        game.rest("chase")


TRAVELS = {
    "flight": lambda game: game.flight_price("delta", "BOS" if game.city() == "NYC" else "NYC"),
    "stay": lambda game: game.stay_price("hilton" if game.vp() else "marriott"),
}


@pytest.mark.parametrize("first", TRAVELS)
@pytest.mark.parametrize("second", TRAVELS)
def test_two_travels(game, first, second):
    TRAVELS[first](game)
    with refused("Travel is used"):
        TRAVELS[second](game)


def test_a_stay_with_a_brand_that_has_no_hotel_here(game):
    game.hop("BOS")
    with refused("no hotel in this city"):
        game.night("hyatt")


@pytest.mark.parametrize("seat", [1, 2])
def test_a_stay_in_a_claimed_hotel_even_ones_own(game, seat):
    game.night("hyatt")
    with refused("already claimed"):
        game.night("hyatt", seat=seat)


@pytest.mark.parametrize(
    ("character", "settings", "limit"),
    [
        ("ann", {}, 2),
        ("executive", {}, 3),
        ("ann", {"card_limit": 3}, 3),
        ("executive", {"card_limit": 3}, 4),
    ],
)
def test_a_card_over_the_limit(new_game, character, settings, limit):
    game = new_game(character, **settings)
    for card in ["bilt", "amex_gold", "double_cash"][: limit - 1]:
        game.turn().apply(card)
    with refused("at the card limit"):
        game.turn().apply("custom_cash")


def test_expert_rules_out_applying_in_round_one(new_game):
    game = new_game(variant="expert", income=3000).turn().turn()
    game.apply("bilt")
    with refused("card spend on the previous turn"):
        new_game(variant="expert", income=3000).turn().apply("bilt")


@pytest.mark.parametrize("travel", TRAVELS)
def test_apply_needs_travel_on_the_previous_turn_not_this_one_or_an_earlier_one(new_game, travel):
    game = new_game(apply_needs_travel=True, card_limit=3).turn()
    TRAVELS[travel](game)
    game.turn().apply("bilt")
    TRAVELS["flight"](game.turn())
    with refused("a flight or a stay on the previous turn"):
        game.apply("amex_gold")


def test_a_draw_from_an_empty_deck(new_game):
    game = new_game(deck=["SEA-MIA"], whole_deck=True)
    game.turn().draw("SEA-MIA")
    with refused("deck is empty"):
        game.turn().draw()


def test_a_draw_with_four_open_tickets(game):
    game.draw(*FOUR_OPEN[:2])
    game.turn().draw(*FOUR_OPEN[2:])
    with refused("limit of open tickets"):
        game.turn().draw()


def test_keeping_a_fifth_ticket_even_one_that_would_complete_at_once(new_game):
    game = new_game(deck=[*FOUR_OPEN, "NYC-BOS", "DEN-MIA"])
    game.turn().draw(*FOUR_OPEN[:2])
    game.hop("BOS")
    game.draw(FOUR_OPEN[2])
    with refused("too few or too many"):
        game.turn().draw("NYC-BOS", "DEN-MIA")


def test_a_turn_that_never_ends(game):
    with refused("too many moves"):
        for _ in range(1000):
            game.assign("dining", None)
