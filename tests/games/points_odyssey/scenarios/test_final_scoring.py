import pytest


def by_seat(game, source):
    return [game.finish().vp_from(source, seat) for seat in (1, 2, 3)]


def test_leftovers_convert_programme_by_programme_rounding_down(new_game):
    game = new_game()
    game.give(1, chase=11999, amex=11999, united=19999, delta=19999, hyatt=24999, hilton=24999)
    game.give(2, chase=12000, united=20000, hyatt=25000)
    game.give(3, citi=36000, bilt=12001, american=59999, marriott=50000)
    assert by_seat(game, "leftovers") == [0, 3, 3 + 1 + 2 + 2]


def test_most_cities_is_three_vp_and_counts_each_city_once(new_game):
    game = new_game()
    game.tour("BOS", "NYC", "BOS", seat=1)
    game.tour("BOS", "WAS", seat=2)
    assert by_seat(game, "most_cities") == [0, 3, 0]


def test_a_tie_gives_two_vp_each_for_cities_and_four_each_for_the_route(new_game):
    game = new_game()
    game.hop("BOS", seat=1)
    game.hop("WAS", seat=3)
    assert by_seat(game, "most_cities") == [2, 0, 2]
    assert by_seat(game, "longest_route") == [4, 0, 4]


def test_nobody_has_the_longest_route_if_nobody_flew(new_game):
    game = new_game()
    assert by_seat(game, "longest_route") == [0, 0, 0]
    assert by_seat(game, "most_cities") == [2, 2, 2]


def test_a_route_flown_twice_counts_once(new_game):
    game = new_game()
    game.tour("BOS", "NYC", "BOS", "NYC", seat=1)
    game.hop("WAS", via="BOS", seat=2)
    assert by_seat(game, "longest_route") == [0, 4, 0]


def test_a_walk_may_pass_a_city_twice_but_cannot_cover_a_star(new_game):
    game = new_game(rounds=20)
    game.tour("BOS", "NYC", "WAS", "NYC", "ORD", "NYC", "MIA", "NYC", "ATL", seat=1)  # 5 routes; a walk of 2
    game.tour("BOS", "WAS", "NYC", "ORD", seat=2)  # a walk of 4 through 4 cities
    game.tour("ORD", "DEN", "SEA", seat=3)  # a walk of 3 through 4 cities
    assert by_seat(game, "longest_route") == [0, 4, 0]


def test_the_longest_walk_need_not_be_flown_in_one_go(new_game):
    game = new_game()
    game.tour("BOS", "NYC", "ORD", "DEN", seat=1)  # BOS-NYC-ORD-DEN
    game.tour("ORD", "DEN", "SEA", seat=2)
    assert by_seat(game, "longest_route") == [4, 4, 0]


@pytest.fixture
def game(new_game):
    """With no final bonuses, so that the VP are as the test sets them."""
    return new_game(most_cities_vp=0, most_cities_tied_vp=0, longest_route_vp=0)


def test_most_vp_wins_whatever_the_cities(game):
    game.hop("BOS", seat=1)
    game.set_vp(10, 11, -3)
    assert game.finish().wins == [0, 1, 0]


def test_a_tie_goes_to_most_cities_before_most_segments(game):
    game.tour("BOS", "NYC", "BOS", seat=1)
    game.tour("BOS", "WAS", seat=2)
    game.tour("BOS", "WAS", "ORD", seat=3)
    game.set_vp(10, 10, 9)
    assert game.finish().wins == [0, 1, 0]


def test_then_to_most_segments(game):
    game.tour("BOS", seat=1)
    game.tour("BOS", "NYC", seat=3)
    assert game.finish().wins == [0, 0, 1]


@pytest.mark.parametrize(("vp", "wins"), [((5, 4, 5), [1 / 2, 0, 1 / 2]), ((-2, -2, -2), [1 / 3] * 3)])
def test_then_the_victory_is_shared(game, vp, wins):
    game.set_vp(*vp)
    assert game.finish().wins == pytest.approx(wins)


@pytest.mark.parametrize("players", [4, 5, 6])
def test_a_victory_can_be_shared_by_any_number(new_game, players):
    cast = ("ann", "bob", "cat", "consultant", "nomad", "foodie")[:players]
    assert new_game(*cast).finish().wins == pytest.approx([1 / players] * players)
