"""Teaches itself to win, by playing itself."""

from odyssey_sim.learning import weights
from odyssey_sim.tabletop import learner

WEIGHTS = weights.WEIGHTS
choose = learner.choose
