"""Teaching a learner's networks by self-play, in any game. docs/learner.md gives the method."""
