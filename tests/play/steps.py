"""Ways to drive a stepped game in a test."""

import json
import random

import odyssey_sim

GAMES = ["points-odyssey", "frequent-flyer"]


def play_randomly(game, steps=10**6, seed=0):
    """Each kind of move is as likely as another, so that card assignments do not crowd out the rest."""
    chance, played = random.Random(seed), []
    while not game.finished and len(played) < steps:
        moves = game.legal_moves()
        verb = chance.choice(sorted({move["do"] for move in moves}))
        played.append(chance.choice([move for move in moves if move["do"] == verb]))
        game.play(json.loads(json.dumps(played[-1])))
    return played


def play_first(game):
    while not game.finished:
        game.play(game.legal_moves()[0])
    return game.scores


def midgame(game, steps=25, **options):
    stepped = odyssey_sim.new_game(game=game, players=3, **options)
    play_randomly(stepped, steps)
    return stepped


def seen(game):
    return game.view(), game.legal_moves(), game.scores, game.log()
