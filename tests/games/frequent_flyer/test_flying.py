"""Setup, destinations, movement and the end of the game. Boston to Seattle is 2,500 miles and 33 spaces."""

from collections import Counter

import numpy as np
import pytest

from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.frequent_flyer import GAME
from tests.games.frequent_flyer.scenes import NO_CARDS, all_but, buys, match, measure, picks, scene


def test_a_player_starts_at_home_with_it_checked_off_and_5000_miles():
    played = scene("denver", rolls=["boston"], moves=[1])
    assert (played.after["city"], played.after["miles"], played.after["vp"]) == ("denver", 5000, 1)
    assert played.marks("denver") == 1


def test_extra_miles_go_only_to_whoever_lives_there():
    played = scene("denver", rolls=["boston"], moves=[1], settings={"cities.denver.extra_miles": 700})
    assert [seat["miles"] for seat in played.game["seats"]] == [5700, 5000]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_seat_1_starts_and_play_goes_round_the_table(players):
    turns = GAME.transcript(match(players=players, variant="express-5"), 0)["turns"]
    expected = [(number // players + 1, number % players + 1) for number in range(len(turns))]
    assert [(turn["round"], turn["seat"]) for turn in turns] == expected


def test_a_turn_in_a_city_sets_a_destination_and_moves_and_a_turn_in_the_air_only_moves():
    played = scene(rolls=["seattle"], moves=[5, 9], turns=2)
    assert [[action["do"] for action in turn["actions"]] for turn in played.turns] == [
        ["depart", "move"],
        ["move"],
    ]
    assert played.after["position"] == 14


def test_landing_checks_the_city_off_earns_the_miles_and_ends_the_turn():
    played = scene(rolls=["seattle"], moves=[20, 20], turns=2)
    assert played.turns[0]["after"]["miles"] == 5000
    assert played.after == {
        "vp": 2,
        "miles": 7500,
        "city": "seattle",
        "destination": None,
        "position": 0,
        "cabin": "coach",
    }


@pytest.mark.parametrize("rolled", ["boston", "miami", "denver"], ids=["home", "visited", "standing in"])
def test_rolling_a_checked_city_gives_a_free_choice(rolled):
    played = scene(
        at="denver", visited=["miami", "denver"], rolls=[rolled], moves=[1], pick_city=[picks("seattle")]
    )
    assert (played.after["destination"], played.after["miles"]) == ("seattle", 5000)


def test_a_checked_city_may_be_chosen_for_its_miles_but_earns_no_mark():
    played = scene(
        visited=["seattle"], rolls=["boston"], moves=[20, 20], turns=2, pick_city=[picks("seattle")]
    )
    assert (played.after["vp"], played.after["miles"], played.marks("seattle")) == (2, 7500, 1)


def test_the_last_city_does_not_win_until_the_player_has_flown_home_without_a_destination_roll():
    played = scene(
        at="denver", visited=all_but("boston", "dallas"), rolls=["dallas"], moves=[20, 19, 20], turns=9
    )
    assert [turn["after"]["city"] for turn in played.turns] == ["dallas", "dallas", "boston"]
    assert played.won
    assert [(final["vp"], final["win"]) for final in played.game["final"]] == [(20, 1), (1, 0)]


def test_the_game_ends_at_once():
    played = scene(at="new_york", visited=all_but("boston"), moves=[3], turns=9)
    assert played.won
    assert len(played.game["turns"]) == 1


def test_coming_home_early_does_not_win():
    played = scene(
        at="new_york",
        visited=all_but("boston", "miami"),
        rolls=["boston"],
        moves=[3],
        pick_city=[picks("boston")],
    )
    assert played.after["city"] == "boston"
    assert not played.won


@pytest.mark.parametrize(
    ("variant", "settings", "cities"),
    [
        ("express-5", {}, 5),
        ("express-10", {}, 10),
        ("express-15", {}, 15),
        ("base", {"cities_to_visit": 7}, 7),
    ],
)
def test_an_express_game_turns_for_home_at_its_count_with_home_included(variant, settings, cities):
    played = scene(
        variant=variant,
        settings=NO_CARDS | settings,
        at="atlanta",
        visited=all_but("boston", "new_york")[: cities - 2],
        rolls=["new_york"],
        moves=[20, 20],
        turns=9,
    )
    assert [step["by"] for step in played.steps("depart")] == ["rolled", "home"]
    assert (played.won, played.after["vp"]) == (True, cities)


def test_without_straight_home_the_die_still_names_the_destination_and_home_can_be_bought():
    played = scene(
        settings=NO_CARDS | {"cities_to_visit": 2, "straight_home": False},
        at="atlanta",
        visited=["atlanta"],
        rolls=["new_york"],
        moves=[20, 20],
        turns=9,
        take_turn=[None, buys("boston")],
    )
    assert [step["to"] for step in played.steps("depart")] == ["new_york", "boston"]
    assert played.won


def test_extended_home_starts_with_two_marks_and_rolling_it_is_a_free_choice():
    played = scene(variant="extended", rolls=["boston"], moves=[1], pick_city=[picks("miami")])
    assert (played.marks("boston"), played.after["destination"]) == (2, "miami")


def test_extended_a_player_standing_in_the_last_open_city_must_leave_and_come_back():
    played = scene(
        variant="extended",
        at="new_york",
        visited=[*all_but("boston", "new_york") * 2, "new_york"],
        rolls=["miami", "new_york"],
        moves=[20, 20, 20],
        turns=9,
        pick_city=[picks("philadelphia")],
    )
    assert [step["city"] for step in played.steps("land")] == ["philadelphia", "new_york", "boston"]
    assert (played.won, played.after["vp"]) == (True, 40)


def test_an_endless_game_stops_at_the_turn_limit_and_is_counted():
    endless = match(
        "miser", 3, settings={"die_sides": 1, "board.fewest_spaces": 200, "turn_limit": 50} | NO_CARDS
    )
    outcomes = endless.play(np.arange(20)).outcomes
    assert measure(endless, outcomes, "turn_limit_reached").tolist() == [1] * 20
    assert measure(endless, outcomes, "turns").tolist() == [150] * 20
    assert (outcomes.win == WHOLE_WIN // 3).all()


def test_at_the_turn_limit_the_most_marks_share_the_win():
    outcomes = match(settings={"turn_limit": 4}).play(np.arange(200)).outcomes
    ahead = outcomes.score == outcomes.score.max(axis=1, keepdims=True)
    assert len(Counter(ahead.sum(axis=1))) > 2
    assert (outcomes.win == ahead * WHOLE_WIN // ahead.sum(axis=1, keepdims=True)).all()


def test_a_win_on_the_last_allowed_turn_is_not_a_game_ended_by_the_limit():
    assert scene(at="new_york", visited=all_but("boston"), moves=[3], turns=1).won
