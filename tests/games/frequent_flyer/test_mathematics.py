"""With no cards and no spending, the game can be worked out exactly."""

from math import comb

import numpy as np
import pytest

from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.frequent_flyer import GAME, kit
from tests.games.frequent_flyer.scenes import CITIES, NO_CARDS, match, measure


def still_short(spaces, rolls):
    """The chance that this many d20 add up to less than `spaces`, by inclusion and exclusion."""
    terms = (
        (-1) ** over * comb(rolls, over) * comb(spaces - 1 - 20 * over, rolls)
        for over in range((spaces - 1) // 20 + 1)
    )
    return sum(terms) / 20**rolls


def exact_turns(spaces):
    return sum(still_short(spaces, rolls) for rolls in range(spaces))


def assert_mean(samples, expected):
    samples = np.asarray(samples)
    assert abs(samples.mean() - expected) < 4 * samples.std() / np.sqrt(len(samples))


@pytest.mark.parametrize("spaces", [1, 3, 16, 20])
def test_up_to_20_spaces_the_exact_value_has_a_closed_form(spaces):
    assert exact_turns(spaces) == pytest.approx((21 / 20) ** (spaces - 1))


@pytest.mark.parametrize("spaces", [1, 3, 20, 21, 36, 255])
def test_the_bots_table_of_mean_turns_is_exact(spaces):
    turns = match().packed_rules.turns_to_cover
    assert turns[kit.COACH, spaces] == pytest.approx(exact_turns(spaces))
    assert turns[kit.FIRST_CLASS, spaces] == pytest.approx(exact_turns((spaces + 1) // 2))


def test_mean_turns_per_flight_match_the_exact_value_on_the_shipped_board():
    """Each player's first flight only: those that a game's end cuts short would bias the mean."""
    opening = match("miser", settings=NO_CARDS | {"turn_limit": 9})
    excess = []
    for index in range(100):
        turns = GAME.transcript(opening, index)["turns"]
        for own in (turns[seat::4] for seat in range(4)):
            taken = next(turn["round"] for turn in own if turn["after"]["destination"] is None)
            excess.append(taken - exact_turns(own[0]["actions"][0]["spaces"]))
    assert_mean(excess, 0)


@pytest.mark.parametrize(("spaces", "players"), [(3, 2), (16, 3), (36, 4)])
def test_game_length_and_each_seats_chance_match_the_exact_values(spaces, players):
    """Every flight is equally long, so a tour takes the sum of 20 independent flights' turns."""
    flight = [0, *(still_short(spaces, rolls) - still_short(spaces, rolls + 1) for rolls in range(spaces))]
    tour = np.ones(1)
    for _ in range(20):
        tour = np.convolve(tour, flight)
    later = 1 - np.cumsum(tour)
    wins = np.array([tour * later**seat * (later + tour) ** (players - 1 - seat) for seat in range(players)])

    board = NO_CARDS | {"board.miles_per_space": 1_000_000, "board.fewest_spaces": spaces}
    even = match("miser", players, settings=board)
    outcomes = even.play(np.arange(20_000)).outcomes
    rounds = np.arange(len(tour))
    turns = (rounds - 1) * players + np.arange(1, players + 1)[:, np.newaxis]
    assert_mean(measure(even, outcomes, "rounds"), (wins * rounds).sum())
    assert_mean(measure(even, outcomes, "turns"), (wins * turns).sum())
    for seat in range(players):
        assert_mean(outcomes.win[:, seat] / WHOLE_WIN, wins[seat].sum())


def test_the_destination_die_gives_a_free_choice_as_often_as_cities_are_checked_off():
    """With k of 20 checked the chance is k / 20, so a whole tour has (1 + ... + 19) / 20 free choices."""
    short_hops = NO_CARDS | {"board.miles_per_space": 1_000_000, "board.fewest_spaces": 1}
    outcomes = match("miser", 2, settings=short_hops).play(np.arange(5000)).outcomes
    assert_mean(outcomes.sources[:, 0, GAME.sources.index("free_choice")], sum(range(len(CITIES))) / 20)
