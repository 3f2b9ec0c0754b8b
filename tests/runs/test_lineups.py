from collections import Counter
from itertools import permutations
from math import perm

import numpy as np
import pytest
from scipy.stats import chisquare

from tests.games.points_odyssey.matches import new_match


def dealt(indices, **options):
    match = new_match(settings={"rounds": 1}, **options)
    outcomes = match.play(indices).outcomes
    return np.array(match.all_characters)[outcomes.character], np.array(match.bot_names)[outcomes.bot]


def is_uniform(*columns, kinds):
    counts = Counter(zip(*columns, strict=True))
    return len(counts) == kinds and chisquare(list(counts.values())).pvalue > 1e-4


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("start", [0, 1001, 10**11])
def test_every_ordered_line_up_comes_once_in_each_cycle(players, start):
    characters, _ = dealt(range(start, start + perm(6, players)), players=players, seed=start)
    assert sorted(map(tuple, characters)) == sorted(permutations(set(characters.flat), players))


def test_a_chosen_cast_is_cycled_too():
    cast = ["family", "foodie", "executive", "nomad"]
    characters, _ = dealt(range(24), players=3, characters=cast)
    assert sorted(map(tuple, characters)) == sorted(permutations(cast, 3))


def test_six_games_put_everyone_in_every_seat():
    characters, _ = dealt(range(6))
    assert [len(set(seat)) for seat in characters.T] == [6] * 6


@pytest.mark.parametrize("players", [3, 4, 6])
def test_bots_are_independent_of_seat_and_character(players):
    characters, bots = dealt(range(7200), players=players)
    for seat in range(players):
        assert is_uniform(characters[:, seat], bots[:, seat], kinds=6 * 3)
    assert is_uniform(characters[:, 0], bots[:, 1], kinds=6 * 3)


def test_the_mix_is_repeated_to_fill_the_table_in_any_order():
    _, bots = dealt(range(4500))
    assert all(sorted(Counter(table).values()) == [2, 2, 2] for table in bots)
    assert is_uniform(*bots.T, kinds=90)  # 6! / 2!^3


def test_a_bot_named_twice_gets_twice_the_seats():
    _, bots = dealt(range(50), bots="greedy,greedy,random")
    assert all(Counter(table) == {"greedy": 4, "random": 2} for table in bots)


def test_more_bots_than_seats_take_turns():
    _, bots = dealt(range(2400), players=3, bots="greedy,random,ticket-chaser,hotel-hoarder")
    assert is_uniform(*bots.T, kinds=perm(4, 3))


def test_a_pinned_bot_follows_its_character():
    characters, bots = dealt(range(120), players=4, bots="executive=random,greedy")
    assert ((characters == "executive") == (bots == "random")).all()
