"""Teaches itself to win, by playing itself."""

from odyssey_sim.learning import mind
from odyssey_sim.tabletop import learner

WEIGHTS = mind.WEIGHTS
choose = learner.choose
