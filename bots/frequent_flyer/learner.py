"""Teaches itself whatever the rules reward, by playing itself."""

from odyssey_sim.games.frequent_flyer.bots import learner as learning
from odyssey_sim.learning import weights

WEIGHTS = weights.WEIGHTS.extended(breadth=5)  # with more, its longer games are played worse
take_turn = learning.take_turn
pick_city = learning.pick_city
consider_upgrade = learning.consider_upgrade
