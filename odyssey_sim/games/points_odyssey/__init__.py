"""Points Odyssey. docs/rules.md gives the rules as they are simulated, and the readings chosen.

schema.py and checks.py validate the rules, and pack.py turns them into the record in rules.py. play.py runs a
game over the records in state.py, through setup, events, income, legality, actions and scoring.
"""

from odyssey_sim.games.points_odyssey.game import PointsOdyssey

GAME = PointsOdyssey()
