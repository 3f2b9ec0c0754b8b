"""What the learner is in any game: a value network, and the way that it weighs its options.

A game supplies features and moves. docs/learner.md gives the method.
"""

USUAL_NETWORKS, MAX_NETWORKS = 4, 16
