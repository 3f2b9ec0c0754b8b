"""Points Odyssey. docs/rules.md gives the rules as they are simulated, and the readings chosen."""

from odyssey_sim.games.points_odyssey.game import PointsOdyssey

GAME = PointsOdyssey()
