"""The ten achievements: each is earned on reaching its count, not before, and once."""

import pytest


def test_road_warrior_at_8_segments_and_million_miler_at_12(new_game):
    game = new_game(rounds=13)
    earned = []
    for flight in range(13):
        game.hop("NYC" if flight % 2 else "BOS")
        earned.append(game.vp())
    assert earned == [0] * 7 + [5] * 4 + [5 + 10] * 2
    assert game.achievements() == {"road_warrior", "million_miler"}


def test_hotel_hopper_at_10_nights_and_the_legend_at_15(new_game):
    game = new_game(rounds=12)
    for _ in range(3):
        game.turn("elite_nights")
    game.night("hilton", event="elite_nights")
    assert game.vp_from("achievements") == 0  # 9 nights
    game.night("marriott")
    assert game.vp_from("achievements") == 6
    game.turn("elite_nights").turn("elite_nights")
    assert game.vp_from("achievements") == 6  # 14 nights
    game.night("hyatt")
    assert game.vp_from("achievements") == 6 + 12


def test_hyatt_week_at_5_hyatt_nights(new_game):
    game = new_game(rounds=12)
    game.night("marriott")
    game.night("hyatt")
    for city in ("WAS", "MIA", "DFW", "LAS"):
        assert game.achievements() == set()
        game.hop(city)
        game.night("hyatt")
    assert (game.achievements(), game.vp_from("achievements")) == ({"hyatt_week"}, 5)


@pytest.mark.parametrize("as_race_goal", [False, True])
@pytest.mark.parametrize(
    ("ticket", "journey", "vp"),
    [
        ("NYC-LAX", ["LAX"], 4),
        ("LAX-BOS", ["LAX", "NYC", "BOS"], 4),
        ("DEN-NYC", ["ORD", "DEN", "LAX", "NYC"], 4),
        ("ORD-LAX", ["ORD", "DEN", "LAX"], 0),
        ("NYC-BOS", ["LAX", "NYC", "BOS"], 0),
    ],
)
def test_coast_to_coast_takes_a_ticket_or_a_goal_either_way(new_game, as_race_goal, ticket, journey, vp):
    game = new_game(deck=[ticket], whole_deck=True, race_goals=int(as_race_goal))
    if not as_race_goal:
        game.turn().draw(ticket)
    game.tour(*journey)
    assert game.vp_from("race_goals" if as_race_goal else "tickets") > 0
    assert game.vp_from("achievements") == vp


def test_which_cities_are_coastal_and_which_are_hubs(new_game):
    cities = new_game().rules.cities.items()
    assert {name for name, city in cities if city.coast == "west"} == {
        "LAX",
        "SFO",
        "SEA",
        "LAS",
        "PHX",
        "DEN",
    }
    assert {name for name, city in cities if city.coast == "east"} == {"NYC", "BOS", "WAS", "ATL", "MIA"}
    assert {name for name, city in cities if city.hub} == {"ATL", "DFW", "ORD", "DEN", "SFO"}


def test_hub_master_at_4_different_hubs_with_home_and_connections(new_game):
    game = new_game(characters={"ann": {"home": "ATL"}})
    game.hop("DEN", via="ORD")
    game.tour("ATL", "NYC")
    assert game.vp() == 0
    game.hop("DFW")
    assert (game.achievements(), game.vp()) == ({"hub_master"}, 5)


def test_polyglot_points_needs_5000_in_all_four_banks_at_once_and_is_then_kept(new_game):
    game = new_game()
    game.give(chase=2000, amex=5000, citi=5000, bilt=4999)
    game.turn().rest("chase")
    assert game.vp() == 0
    game.give(chase=2000, bilt=5000)
    game.turn().rest("chase")
    game.transfer("chase", "united", 5000)
    assert (game.achievements(), game.vp()) == ({"polyglot_points"}, 6)


@pytest.mark.parametrize(("event", "income"), [("offer_stack", 0), ("quiet", 3000)])
def test_achievements_are_checked_after_the_event_and_after_income(new_game, event, income):
    game = new_game(income=income)
    game.give(amex=5000, citi=5000, bilt=5000)
    assert game.turn(event).achievements() == {"polyglot_points"}


def test_a_signup_bonus_can_earn_polyglot_points(new_game):
    game = new_game()
    game.give(chase=5000, amex=5000, citi=5000)
    game.turn().apply("bilt")
    assert game.achievements() == {"polyglot_points"}


def test_transfer_titan_at_6_transfers_for_every_player(new_game):
    game = new_game()
    for seat in (1, 2):
        game.give(seat, chase=8000)
        earned = []
        for _ in range(4):
            game.turn(seat=seat)
            for _ in range(2):
                game.transfer("chase", "united", 1000)
                earned.append(game.vp(seat))
        assert earned == [0] * 5 + [4] * 3


@pytest.mark.parametrize(("third_card", "vp"), [("double_cash", 5), ("freedom_flex", 0), ("amex_gold", 0)])
def test_sapphire_stacker_takes_cards_from_three_banks(new_game, third_card, vp):
    game = new_game(card_limit=3)
    game.turn().apply("delta_gold")
    game.turn().apply(third_card)
    assert game.vp() == vp


def test_sprint_halves_each_achievement_rounding_down(new_game):
    game = new_game(variant="sprint", card_limit=3)
    for card, to in (("bilt", "WAS"), ("double_cash", "NYC")) * 2:
        game.hop(to, via="BOS")
        if card not in game.cards():
            game.apply(card)
    assert game.achievements() == {"road_warrior", "sapphire_stacker"}
    assert game.vp() == 5 // 2 + 5 // 2
