import pytest

import odyssey_sim
from odyssey_sim import InputError, new_game


def players(**options):
    return [name for _, name in new_game(players=4, **options).match.seating]


@pytest.mark.parametrize(
    ("bots", "expected"),
    [
        (None, ["human"] * 4),
        ("human", ["human"] * 4),
        (["greedy", "human", "random", "greedy"], ["greedy", "human", "random", "greedy"]),
        ("random, Human", ["random", "human", "random", "human"]),
    ],
)
def test_a_list_with_a_person_goes_by_seat(bots, expected):
    assert players(bots=bots) == expected


@pytest.mark.parametrize("index", range(4))
def test_a_pin_follows_its_character_even_if_the_deal_left_it_out(index):
    seating = dict(new_game(players=3, index=index, bots=["executive=human", "random"]).match.seating)
    assert seating.pop("executive") == "human"
    assert list(seating.values()) == ["random"] * 2


def test_a_pinned_bot_leaves_the_other_seats_to_people():
    seating = dict(new_game(bots="nomad=greedy").match.seating)
    assert seating.pop("nomad") == "greedy"
    assert list(seating.values()) == ["human"] * 5


def test_the_other_seats_keep_the_runs_characters_and_bots():
    dealt = [(seat["character"], seat["bot"]) for seat in odyssey_sim.replay(9, seed=4)["seats"]]
    expected = [(who, "human" if who == "foodie" else bot) for who, bot in dealt]
    assert list(new_game(seed=4, index=9, bots="foodie=human").match.seating) == expected


def test_a_bot_file_called_human_is_still_a_bot(tmp_path):
    (tmp_path / "human.py").write_text("def take_turn(rules, table, me):\n    pass\n")
    assert new_game(players=3, bots=tmp_path / "human.py").finished


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": ["human"] * 5}, "lists 5 seats, and the game has 4"),
        ({"bots": "nomadd=human"}, "Did you mean 'nomad'"),
        ({"bots": "nomad=human", "variant": "open-table"}, "has a draft"),
        ({"variant": ["base", "sprint"]}, "one variant"),
        ({"index": -1}, "--index"),
        ({"sede": 1}, "Did you mean 'seed'"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        new_game(players=4, **options)
