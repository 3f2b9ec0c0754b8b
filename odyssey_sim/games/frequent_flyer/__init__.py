"""Frequent Flyer. docs/frequent-flyer.md gives the rules as they are simulated, and what is assumed.

schema.py and checks.py validate the rules, and pack.py turns them into the record in rules.py. play.py runs a
game over the records in state.py, through setup, legality, flights, cards and outcome.
"""

from odyssey_sim.games.frequent_flyer.game import FrequentFlyer

GAME = FrequentFlyer()
