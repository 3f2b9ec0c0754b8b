"""Teaches itself whatever the rules reward, by playing itself."""

from odyssey_sim.contract.learning import mind
from odyssey_sim.games.frequent_flyer.strategy import learning

WEIGHTS = mind.WEIGHTS
take_turn = learning.take_turn
pick_city = learning.pick_city
consider_upgrade = learning.consider_upgrade
