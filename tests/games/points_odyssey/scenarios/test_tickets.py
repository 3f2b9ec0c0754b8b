"""Private tickets and race goals. A plain character starts in NYC."""

import pytest


def test_a_ticket_needs_its_origin_first_and_its_destination_later(new_game):
    game = new_game(deck=["DEN-NYC"])
    game.turn().draw("DEN-NYC")
    game.tour("ORD", "DEN")  # NYC came before DEN, so it does not count
    assert (game.tickets(), game.vp_from("tickets")) == (["DEN-NYC"], 0)
    game.tour("LAX", "NYC")  # by any way round
    assert (game.tickets(), game.vp_from("tickets")) == ([], 9)


def test_one_flight_can_start_and_finish_a_ticket(new_game):
    game = new_game(deck=["LAX-LAS"])
    game.turn().draw("LAX-LAS")
    game.hop("LAS", via="LAX")
    assert game.vp() == 5


def test_a_ticket_already_travelled_completes_the_moment_it_is_kept(new_game):
    game = new_game(deck=["NYC-BOS", "NYC-WAS"])
    game.tour("BOS", "WAS")
    game.draw("NYC-BOS")
    assert (game.tickets(), game.vp()) == ([], 5)  # and nothing for the one put back


def test_without_past_landings_only_the_present_city_and_later_ones_count(new_game):
    game = new_game(deck=["NYC-BOS", "BOS-MIA"], tickets_count_past_landings=False)
    game.hop("BOS")
    game.draw("NYC-BOS", "BOS-MIA")
    game.hop("MIA", via="ATL")
    game.hop("BOS", via="ATL")
    assert (game.tickets(), game.vp()) == (["NYC-BOS"], 9)


def test_a_draw_takes_two_and_the_one_not_kept_goes_under_the_deck(new_game):
    game = new_game(deck=["SEA-MIA", "BOS-DEN", "ATL-SFO"])
    game.turn().draw("BOS-DEN")
    assert game.offers[-1] == ["SEA-MIA", "BOS-DEN"]
    assert (game.tickets(), game.deck[0], game.deck[-1]) == (["BOS-DEN"], "ATL-SFO", "SEA-MIA")


def test_the_last_ticket_is_drawn_alone_and_completed_tickets_leave_the_game(new_game):
    game = new_game(deck=["NYC-BOS", "BOS-DEN"], whole_deck=True)
    game.turn().draw("NYC-BOS")
    game.hop("BOS")
    game.draw("BOS-DEN")
    assert (game.offers[-1], game.deck) == (["BOS-DEN"], [])


def test_a_race_goal_is_worth_its_vp_plus_two_to_the_first_player_only(new_game):
    game = new_game("consultant", deck=["NYC-BOS", "SEA-MIA"], race_goals=1)
    game.hop("BOS", seat=1)
    game.hop("BOS", seat=2)
    assert (game.vp(1), game.vp(2)) == (5 + 2, 0)  # and no ticket bonus for the Consultant
    assert game.goals == {"SEA-MIA"}


def test_one_flight_claims_every_goal_that_it_completes(new_game):
    game = new_game(deck=["NYC-BOS", "SEA-MIA", "NYC-WAS", "BOS-DEN", "ATL-SFO"], race_goals=3)
    game.hop("WAS", via="BOS")
    assert (game.vp(), game.goals) == (7 + 7, {"SEA-MIA", "BOS-DEN", "ATL-SFO"})


def test_a_replacement_waits_for_the_next_moment(new_game):
    game = new_game(deck=["NYC-WAS", "NYC-BOS", "SEA-MIA"], race_goals=1)
    game.hop("WAS", via="BOS")
    game.rest("chase")
    assert (game.vp(), game.goals) == (7, {"NYC-BOS"})
    game.turn()  # right after the event
    assert (game.vp(), game.goals) == (14, {"SEA-MIA"})


def test_a_goal_goes_to_the_next_player_whose_journey_already_completes_it(new_game):
    game = new_game(deck=["NYC-WAS", "NYC-BOS", "SEA-MIA"], race_goals=1)
    game.hop("BOS", seat=2)
    game.hop("WAS", via="BOS", seat=1)
    assert game.vp(2) == 0  # not out of turn
    game.turn("weather_delay", seat=2)
    assert (game.vp(1), game.vp(2)) == (7, 7)


def test_without_past_landings_a_new_goal_ignores_earlier_travel(new_game):
    game = new_game(deck=["NYC-WAS", "NYC-BOS"], race_goals=1, tickets_count_past_landings=False)
    game.hop("WAS", via="BOS")
    assert game.turn().goals == {"NYC-BOS"}
    game.hop("BOS", seat=2)  # stood in NYC when it was dealt
    assert (game.vp(1), game.vp(2)) == (7, 7)


def test_an_empty_deck_deals_no_goal(new_game):
    game = new_game(deck=["NYC-BOS", "SEA-MIA"], whole_deck=True, race_goals=2)
    game.hop("BOS")
    assert game.goals == {"SEA-MIA"}
    assert game.turn().vp() == 7


@pytest.mark.parametrize(("kept", "penalty"), [(["ATL-SFO"], 4), (["ATL-SFO", "BOS-DEN"], 4 + 3)])
def test_open_tickets_cost_their_penalty_and_race_goals_do_not(new_game, kept, penalty):
    game = new_game(deck=["SEA-MIA", "ATL-SFO", "BOS-DEN"], race_goals=1)
    game.turn().draw(*kept)
    assert [game.finish().vp_from("penalties", seat) for seat in (1, 2)] == [-penalty, 0]
