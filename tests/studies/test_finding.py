import json

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.studies.replay.search import winning_margins

RUN = ("--variant", "sprint", "--players", 3, "--bots", "greedy", "--seed", 4)
GAMES = 45  # more than the search's first block


def found(cli, *arguments):
    finished = cli("replay", *RUN, "--games", GAMES, "--json", *arguments)
    assert finished.code == 0, finished.err
    return [json.loads(line)["index"] for line in finished.out.splitlines()]


@pytest.fixture(scope="module")
def games():
    return [
        odyssey_sim.replay(index, variants="sprint", players=3, bots="greedy", seed=4)
        for index in range(GAMES)
    ]


def winners(game):
    return [
        seat["character"] for seat, final in zip(game["seats"], game["final"], strict=True) if final["win"]
    ]


def margin(game):
    best, second, _ = sorted((final["vp"] for final in game["final"]), reverse=True)
    return best - second


def by_margin(games):
    return [game["index"] for game in sorted(games, key=lambda game: (-margin(game), game["index"]))]


def test_a_margin_is_the_winner_less_the_best_rival_and_zero_in_a_tie():
    win, score = (
        np.array([[0, 60, 0], [30, 0, 30], [0, 0, 60]]),
        np.array([[5, 9, 7], [4, 1, 4], [-9, -8, -3]]),
    )
    assert list(winning_margins(Outcomes(None, None, win, score, None, None))) == [2, 0, 5]


def test_won_by_gives_a_characters_wins_in_order_from_the_index(cli, games):
    [winner, *_] = winners(games[-1])
    wins = [game["index"] for game in games if winner in winners(game)]
    assert found(cli, "--won-by", winner.upper()) == wins[:1]
    assert found(cli, "--won-by", winner, "--count", 100) == wins
    assert found(cli, "--won-by", winner, "--index", wins[-1]) == wins[-1:]


@pytest.mark.parametrize("jobs", [1, 3])
def test_largest_margins_come_first_whatever_the_workers(cli, games, jobs):
    assert found(cli, "--largest-margin", "--count", 12, "--jobs", jobs) == by_margin(games)[:12]


def test_both_searches_together_give_a_characters_largest_win(games):
    [winner, *_] = winners(games[by_margin(games)[-1]])
    options = {"variants": "sprint", "players": 3, "bots": "greedy", "seed": 4, "games": GAMES}
    game = odyssey_sim.replay(won_by=winner, largest_margin=True, **options)
    assert game == games[by_margin(each for each in games if winner in winners(each))[0]]


def test_the_reason_for_the_choice_goes_to_standard_error(cli, games):
    best = games[by_margin(games)[0]]
    finished = cli("replay", *RUN, "--games", GAMES, "--largest-margin")
    assert f"Game {best['index']} is the largest margin in games 0 to 44" in finished.err
    assert f"by {margin(best)} VP" in finished.err
    assert f"game {best['index']} of seed 4" in finished.out.splitlines()[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--won-by", "exective"], "Did you mean 'executive'?"),
        (["--won-by", "nomad", "--characters", "family,foodie,landlord", "--players", 3], "leaves out"),
        (["--won-by", "nomad", "--index", 10, "--games", 10], "--games must be more"),
        (["--won-by", "nomad", "--games", 3, "--set", "characters.nomad.income_vp=-500"], "wins none of"),
        (["--largest-margin", "--variant", "co-op"], "there is no margin"),
        (["--players", 3, "--players", 4], "one variant at one player count"),
    ],
)
def test_a_search_that_cannot_succeed_says_why(cli, arguments, message):
    finished = cli("replay", *arguments)
    assert (finished.code, finished.out) == (2, "")
    assert message in finished.err
