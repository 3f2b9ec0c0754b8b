import pytest


@pytest.fixture
def team(new_game):
    def start(*characters, meter_limit=6, target_vp=10, per_empty_seat=0, **options):
        co_op = {
            "meter_limit": meter_limit,
            "target_vp": target_vp,
            "target_vp_per_empty_seat": per_empty_seat,
        }
        return new_game(*characters, variant="co-op", co_op=co_op, **options)

    return start


def test_the_meter_starts_at_zero_and_rises_at_each_rounds_end_and_devaluation(team):
    game = team()
    assert [game.turn().meter, game.turn(seat=3).meter, game.turn().meter] == [0, 0, 1]
    assert game.turn("devaluation", seat=2).meter == 2


def test_each_race_goal_lowers_the_meter_but_not_below_zero(team):
    game = team(deck=["NYC-BOS", "NYC-WAS", "NYC-LAX"], whole_deck=True, race_goals=3)
    game.hop("LAX")
    assert game.meter == 0
    game.turn().turn().turn()
    game.hop("WAS", via="BOS", seat=2)
    assert game.meter == 3 - 2


def test_a_private_ticket_leaves_the_meter_alone(team):
    game = team(deck=["NYC-BOS"])
    game.turn().draw("NYC-BOS")
    game.hop("BOS")
    assert (game.vp(), game.meter) == (5, 1)


def test_prices_rise_two_percent_a_step_after_every_other_change(team):
    game = team("consultant", "family")
    game.turn().turn().turn()
    # 12,500 x 88% x 104%
    assert game.flight_price("united", "ORD") == 11440
    # 42,000 x 75% x 70% = 22,050; x 75% = 16,537; x 104% = 17,198, where the meter first would give 17,199.
    assert game.turn("flash_sale", seat=2).stay_price("hyatt") == 17198


def test_at_the_limit_the_team_loses_at_once_whatever_its_vp(team):
    game = team()
    game.set_vp(100, 100, 100)
    assert (game.finish().round, game.wins) == (6, [0, 0, 0])
    assert game.vp() == 100  # no final scoring


def test_a_devaluation_can_end_the_game_before_a_goal_is_claimed(team):
    game = team(meter_limit=2, deck=["NYC-WAS", "NYC-BOS"], race_goals=1)
    game.hop("WAS", via="BOS")
    assert game.turn("devaluation").is_over
    assert (game.round, game.vp(), game.wins) == (2, 7, [0, 0, 0])


def test_the_last_rounds_end_raises_the_meter_too(team):
    game = team(rounds=6)
    game.set_vp(100, 100, 100)
    assert game.finish().wins == [0, 0, 0]


@pytest.mark.parametrize(("vp", "won"), [(24, 1), (23, 0)])
def test_the_team_wins_if_its_total_after_final_scoring_reaches_the_target_per_player(team, vp, won):
    game = team(rounds=5)
    game.set_vp(vp, 0, 0)  # and 2 each for the tie on cities
    assert game.finish().wins == [won] * 3


@pytest.mark.parametrize(("vp", "won"), [(42, 1), (41, 0)])
def test_each_empty_seat_raises_the_target_per_player(team, vp, won):
    game = team(rounds=5, per_empty_seat=2)  # three players need 3 x (10 + 3 x 2)
    game.set_vp(vp, 0, 0)
    assert game.finish().wins == [won] * 3


def test_account_takeover_does_nothing(team):
    game = team()
    game.set_vp(0, 5, 0)
    game.turn("account_takeover")
    assert game.balances(1) == game.balances(2) == {"chase": 3000}


def test_other_games_have_no_meter(new_game):
    game = new_game()
    for _ in range(8):
        game.turn("devaluation")
    assert game.flight_price("united", "ORD") == 12500
