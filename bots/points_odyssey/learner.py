"""Teaches itself whatever the rules reward, by playing itself. learner:lookahead=3 is stronger and slower."""

from odyssey_sim.contract.learning import mind
from odyssey_sim.games.points_odyssey.strategy.learning import decisions

WEIGHTS = mind.WEIGHTS
take_turn = decisions.take_turn
keep_tickets = decisions.keep_tickets
pick_character = decisions.pick_character
