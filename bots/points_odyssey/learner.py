"""Teaches itself whatever the rules reward, by playing itself, and plays to win."""

from odyssey_sim.games.points_odyssey.bots.learner import decisions
from odyssey_sim.learning import weights

WEIGHTS = weights.WEIGHTS
take_turn = decisions.take_turn
keep_tickets = decisions.keep_tickets
pick_character = decisions.pick_character
