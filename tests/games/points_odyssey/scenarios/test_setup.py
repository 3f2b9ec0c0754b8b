import pytest

# From NYC: 0 routes to the origin, then 1 to the destination (twice, so deck order decides), 0 then 2,
# 1 then 2, and 2 then 1.
NEAR_AND_FAR = ["PHX-NYC", "BOS-DEN", "NYC-MSY", "NYC-WAS", "NYC-BOS"]


@pytest.mark.parametrize(
    ("character", "home", "card", "balances"),
    [
        ("consultant", "NYC", "freedom_unlimited", {"chase": 3000}),
        ("family", "ORD", "freedom_flex", {"chase": 3000, "marriott": 8000, "hyatt": 8000, "hilton": 4000}),
        ("nomad", "DEN", "freedom_unlimited", {"chase": 3000}),
        ("foodie", "SFO", "custom_cash", {"chase": 3000}),
        ("landlord", "LAX", "bilt", {"chase": 3000, "bilt": 10000}),  # no minimum spend: paid at once
        ("executive", "ATL", "sapphire_preferred", {"chase": 13000}),
    ],
)
def test_what_each_character_starts_with(new_game, character, home, card, balances):
    game = new_game(character)
    assert (game.city(), game.cards(), game.balances(), game.vp()) == (home, [card], balances, 0)


def test_seat_one_starts_each_of_ten_rounds(new_game):
    game = new_game()
    turns = [(game.turn(seat=seat).round, game.seat) for _ in range(10) for seat in (1, 2, 3)]
    assert turns == [(round_number, seat) for round_number in range(1, 11) for seat in (1, 2, 3)]
    assert game.turn().is_over


def test_home_is_the_first_landing(new_game):
    game = new_game(deck=["NYC-BOS"])
    game.turn().draw("NYC-BOS")
    game.hop("BOS")
    assert game.vp() == 5


def test_random_homes_are_distinct_and_can_be_anywhere(new_game):
    homes = set()
    for seed in range(12):
        game = new_game("family", "nomad", "foodie", "ann", "bob", "cat", random_homes=True, seed=seed)
        table = {game.city(seat) for seat in range(1, 7)}
        assert len(table) == 6
        homes |= table
    assert len(homes) >= 14


def test_the_three_nearest_of_five_are_dealt_and_the_rest_go_under_the_deck(new_game):
    game = new_game(bare=False, deck=NEAR_AND_FAR)
    assert game.offers[0] == ["NYC-WAS", "NYC-BOS", "NYC-MSY"]
    assert game.tickets() == ["NYC-WAS", "NYC-BOS"]
    assert game.deck[-9:-6] == ["PHX-NYC", "BOS-DEN", "NYC-MSY"]


def test_nearness_to_the_origin_comes_before_nearness_to_the_destination(new_game):
    game = new_game(bare=False, deck=["PHX-NYC", "SEA-NYC", "DEN-NYC", "BOS-DEN", "NYC-MSY"])
    assert game.offers[0] == ["NYC-MSY", "BOS-DEN", "PHX-NYC"]


def test_a_pool_of_three_turns_the_preference_off(new_game):
    game = new_game(bare=False, deck=NEAR_AND_FAR, opening_pool=3)
    assert set(game.offers[0]) == set(NEAR_AND_FAR[:3])
    assert set(game.offers[1]) > set(NEAR_AND_FAR[3:])


def test_three_race_goals_are_dealt_after_everyone_has_tickets(new_game):
    order = list(new_game().rules.tickets)
    game = new_game(bare=False, deck=order)
    assert game.goals == set(order[15:18])
    assert game.deck[0] == order[18]
    assert len(game.deck) == 40 - 3 * 2 - 3


def test_sprint_is_four_rounds_with_one_of_two_tickets(new_game):
    game = new_game(variant="sprint", bare=False)
    assert [len(offer) for offer in game.offers] == [2, 2, 2]
    assert len(game.tickets()) == 1
    assert game.finish().round == 4


def test_expert_keeps_all_three_tickets(new_game):
    game = new_game(variant="expert", bare=False)
    assert game.tickets() == game.offers[0]
    assert len(game.tickets()) == 3
