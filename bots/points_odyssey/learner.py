"""Teaches itself whatever the rules reward, by playing itself. learner:lookahead=3 is stronger and slower."""

from odyssey_sim.games.points_odyssey.bots.learner import decisions
from odyssey_sim.learning import mind

WEIGHTS = mind.WEIGHTS
take_turn = decisions.take_turn
keep_tickets = decisions.keep_tickets
pick_character = decisions.pick_character
