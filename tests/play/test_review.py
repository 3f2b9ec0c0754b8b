"""The review's figures, against the same games played out by other means."""

import copy

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.api.stepping import with_networks
from odyssey_sim.bots.specs import learner_of
from odyssey_sim.play import review
from odyssey_sim.play.playouts import Playouts


def learner(game):
    return with_networks(learner_of(game.match.game), game.match)


def scene_at(game):
    return lambda position: game.match.game.scene(position, str)


def test_the_last_turns_cost_is_the_difference_between_the_two_endings(monkeypatch):
    """The last seat throws its last turn away, so no luck is left."""
    monkeypatch.setattr(review, "PLAYOUTS", 8)
    costs = []
    for seed in range(4):
        game = odyssey_sim.new_game(
            seed=seed, variant="sprint", players=3, bots=["greedy", "greedy", "human"]
        )
        while game.view()["round"] < 4:
            game.play(game.hint("greedy")[0])
        other = copy.copy(game)
        game.play({"do": "end"})
        going_over = review.Review(game.recording, scene_at(game), learner(game))
        for opinion in (each for each in going_over.opinions if each.answer == len(other.answers)):
            other.play_together(opinion.advised)
            turn, cost = going_over.measured(opinion), other.scores[2] - game.scores[2]
            assert (turn.round, turn.played) == (4, [])
            assert turn.score == ((game.scores[2], other.scores[2], 0) if cost > 1 else None)
            costs.append(cost)
            break
    assert max(costs) > 1


@pytest.mark.parametrize(("name", "variant"), [("points-odyssey", "sprint"), ("frequent-flyer", "express-5")])
def test_playouts_from_the_first_answer_have_fresh_luck_and_repeat_by_seed(name, variant):
    game = odyssey_sim.new_game(game=name, variant=variant, seed=1, players=3, bots=["human", "greedy"])
    game.play(game.legal_moves()[0])
    playouts = Playouts(game.match, game.index, learner(game))
    endings = playouts.after(game.answers[:1], range(30))
    assert len(np.unique(endings.scores, axis=0)) > 5
    assert endings.wins.sum(axis=1) == pytest.approx(1)
    assert (playouts.after(game.answers[:1], [29, 3]).scores == endings.scores[[29, 3]]).all()


def test_playouts_agree_with_a_run_of_the_same_seating():
    """Frequent Flyer deals nothing but the homes, so after the first answer all its luck is still to come."""
    options = {"game": "frequent-flyer", "players": 2, "characters": "boston,denver"}
    game = odyssey_sim.new_game(variant="express-5", seed=1, bots=["human"], **options)
    game.play(game.hint("learner")[0])
    playouts = Playouts(game.match, game.index, learner(game))
    played_out = playouts.after(game.answers[:1], range(1500)).wins[:, 0].mean()
    fresh = playouts._match.play(range(1500)).outcomes.win[:, 0].mean() / 60
    assert played_out == pytest.approx(fresh, abs=0.05)
