import pytest

import odyssey_sim
from odyssey_sim import InputError, new_game
from tests.play.steps import seen

GAME = "frequent-flyer"
VERBS = {"paid_choice": "choose_city", "automatic_flight": "automatic_flight", "free_choice": "pick"}


@pytest.mark.parametrize("index", range(3))
def test_the_bots_purchases_give_the_batch_engines_game(index):
    options = {
        "game": GAME,
        "settings": {"redemptions.automatic_flight.price": 6000, "redemptions.upgrade.enabled": False},
    }
    replayed, game = (
        odyssey_sim.replay(index, bots="greedy,random", **options),
        new_game(index=index, **options),
    )
    for first in (turn["actions"][0] for turn in replayed["turns"]):
        verb = VERBS.get(first.get("by"))
        if first["do"] != "lose_turn" and verb in (None, "pick"):
            game.play({"do": "roll"})
        if verb:
            game.play({"do": verb, "to": first["to"]})
    assert game.finished
    assert [each["miles"] for each in game.view()["players"]] == [each["miles"] for each in replayed["final"]]
    assert game.scores == [each["vp"] for each in replayed["final"]]


@pytest.mark.parametrize(("miles", "count"), [(4999, 1), (5000, 1 + 19), (20_000, 1 + 19 + 19)])
def test_what_can_be_bought_is_listed_for_every_other_city(miles, count):
    assert len(new_game(game=GAME, settings={"start_miles": miles}).legal_moves()) == count


def test_an_upgrade_is_offered_once_the_destination_is_known():
    game = new_game(game=GAME, settings={"start_miles": 15_000})
    with pytest.raises(InputError, match="this decision takes roll"):
        game.play({"do": "upgrade"})
    game.play({"do": "choose_city", "to": "seattle"})
    assert (game.seat, game.legal_moves()) == (1, [{"do": "roll"}, {"do": "upgrade"}])
    game.play({"do": "upgrade"})
    assert "    pays 10,000 miles for first class" in game.log()


@pytest.mark.parametrize(
    ("verb", "to", "reason"),
    [
        ("automatic_flight", "denver", "too few miles"),
        ("choose_city", "atlanta", "the city they stand in"),
        ("choose_city", "paris", "'to' cannot be 'paris'"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(verb, to, reason):
    with pytest.raises(InputError, match=reason):
        new_game(game=GAME).play({"do": verb, "to": to})


def test_nothing_that_a_seat_sees_depends_on_the_decks_or_the_dice():
    """With two homes and two seats, every seed seats game 0 alike."""
    games = [new_game(game=GAME, seed=seed, players=2, characters="denver,miami") for seed in range(3)]
    first, *others = [(seen(game), game.hint()) for game in games]
    assert others == [first, first]
