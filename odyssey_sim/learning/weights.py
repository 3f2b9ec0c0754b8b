"""What a user may set in the learner, as in any bot."""

from odyssey_sim.engine.sitting import MAX_CAST
from odyssey_sim.engine.weights import Weights
from odyssey_sim.learning.buffer import MAX_AIMS
from odyssey_sim.learning.journal import MAX_MOVES

WEIGHTS = Weights()
_FIXED = {"tunable": False}
BREADTH = WEIGHTS.add("breadth", 10, 1, 64, "the likeliest flights that it weighs", **_FIXED)
LOOKAHEAD = WEIGHTS.add("lookahead", 0, 0, 16, "close options that it searches further", **_FIXED)
FORESIGHT = WEIGHTS.add("foresight", 1, 0, 1, "weight of what is to come, against the score now", **_FIXED)
MISTAKES = WEIGHTS.add("mistakes", 0, 0, 100, "the usual error, in score, in judging an option", **_FIXED)
AMBITION = WEIGHTS.add("ambition", 1, 0, 10, "weight of its chance to win, against its score", **_FIXED)
STOP = WEIGHTS.add("stop", 0, 0, MAX_CAST, "the character, counted from 1, that it plays to stop", **_FIXED)
CHASE = WEIGHTS.add("chase", 0, 0, MAX_AIMS, "the aim, counted from 1, that it chases", **_FIXED)
OPENING = WEIGHTS.add("opening", 0, 0, MAX_MOVES, "the move, counted from 1, that it opens with", **_FIXED)
WEIGHTS.add("training", 1, 0, 100, "times the usual games; by default, as many as the rules need", **_FIXED)
